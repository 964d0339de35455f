// Writes part of a document as JSON again; see json_document.h.
#include <math.h>

#include "functions/json_document.h"
#include "jdk/number.h"
#include "types/print.h"
#include "types/value_set.h"

static const NullReason json_null = {"the value in the JSON is null"};

// JSON has no infinity, so inside a document it is written as a string.
static void write_real(Buffer *out, const JsonNode *node, bool in_document) {
  double real = 0;
  number_parse((Text){node->bytes, node->length}, false, &real);
  bool quoted = in_document && isinf(real);
  if (quoted) buffer_add_byte(out, '"');
  number_print(out, real, false);
  if (quoted) buffer_add_byte(out, '"');
}

static void write_array(Arena *arena, Buffer *out, const JsonNode *array) {
  buffer_add_byte(out, '[');
  for (const JsonNode *item = array + 1; item < json_next(array); item = json_next(item)) {
    if (item > array + 1) buffer_add_byte(out, ',');
    json_write(arena, out, item);
  }
  buffer_add_byte(out, ']');
}

// A repeated key keeps its first place and takes its last value.
static void write_object(Arena *arena, Buffer *out, const JsonNode *object) {
  const JsonNode *end = json_next(object);
  size_t count = 0;
  for (const JsonNode *key = object + 1; key < end; key = json_next(key + 1)) count++;
  ValueSet keys = value_set_new(arena, type_of(TYPE_STRING), count);
  const JsonNode **values = ARENA_ARRAY(arena, const JsonNode *, count);
  for (const JsonNode *key = object + 1; key < end; key = json_next(key + 1))
    values[value_set_add(&keys, arena, value_text(json_string(arena, key)))] = key + 1;
  buffer_add_byte(out, '{');
  for (size_t i = 0; i < keys.count; i++) {
    if (i) buffer_add_byte(out, ',');
    print_jackson_string(out, value_as_text(keys.members[i]));
    buffer_add_byte(out, ':');
    json_write(arena, out, values[i]);
  }
  buffer_add_byte(out, '}');
}

void json_write(Arena *arena, Buffer *out, const JsonNode *node) {
  switch (node->kind) {
  case JSON_NULL:
  case JSON_VERBATIM: buffer_add(out, (Text){node->bytes, node->length}); break;
  case JSON_REAL: write_real(out, node, true); break;
  case JSON_STRING:
  case JSON_ESCAPED_STRING: print_jackson_string(out, json_string(arena, node)); break;
  case JSON_ARRAY: write_array(arena, out, node); break;
  case JSON_OBJECT: write_object(arena, out, node); break;
  }
}

Value json_to_text(Expr *call, const JsonNode *node) {
  Arena *arena = call->context->row;
  if (node->kind == JSON_NULL) return value_null(&json_null);
  if (node->kind == JSON_STRING || node->kind == JSON_VERBATIM)
    return value_text((Text){node->bytes, node->length});
  if (node->kind == JSON_ESCAPED_STRING) return value_text(json_string(arena, node));
  Buffer *out = call_buffer(call);
  if (node->kind == JSON_REAL)
    write_real(out, node, false);
  else
    json_write(arena, out, node);
  return call_text(call, buffer_text(out));
}
