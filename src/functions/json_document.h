// JSON as Hive's parser, Jackson, reads it: strictly, except that a string may hold control
// characters and any character may be escaped, and what follows the document is ignored.
#pragma once

#include "functions/function.h"

typedef enum JsonKind {
  JSON_NULL,
  JSON_VERBATIM, // true, false or an integer: it prints as it is written
  JSON_REAL,
  JSON_STRING,
  JSON_ESCAPED_STRING,
  JSON_ARRAY,
  JSON_OBJECT,
} JsonKind;

// A document is an array of nodes in the order of the text. An array's items follow it, and so do
// an object's keys and values, in turn.
typedef struct JsonNode {
  const char *bytes; // of a scalar; a string's are those between the quotes
  uint32_t length;   // of a scalar in bytes; of an array or an object, the nodes inside it
  JsonKind kind;
} JsonNode;

// The node after this one and all that it holds.
static inline const JsonNode *json_next(const JsonNode *node) {
  return node + 1 + (node->kind >= JSON_ARRAY ? node->length : 0);
}

// Reads the text into `nodes`, whose content is replaced. Returns the root, or else NULL and the
// NULL that says why in `*failure`.
const JsonNode *json_read(Text text, Buffer *nodes, Value *failure);

// A string's characters, with the escapes read.
Text json_string(Arena *arena, const JsonNode *string);

// The value of an object's last member of this name, or NULL.
const JsonNode *json_member(Arena *arena, const JsonNode *object, Text name);

// Writes a node anew: without spaces, with each key once, and with reals as Java prints them.
void json_write(Arena *arena, Buffer *out, const JsonNode *node);

// As json_write, but a string is bare and null is NULL.
Value json_to_text(Expr *call, const JsonNode *node);
