// The paths of get_json_object: `$`, then `.key`, `[n]` and `[*]`.
#pragma once

#include "functions/json_document.h"

typedef struct JsonPath {
  struct JsonStep *steps;
  size_t count;
  bool from_array; // the path starts with an index, so the document must be an array
} JsonPath;

// False if Hive gives NULL for this path whatever the document; `*failure` then says why. The path
// keeps views into the text.
bool json_path_read(Arena *arena, Text text, JsonPath *path, Value *failure);

// What the path finds in the document, as text.
Value json_path_follow(Expr *call, const JsonPath *path, const JsonNode *root);
