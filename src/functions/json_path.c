#include "functions/json_path.h"

#include "base/ascii.h"
#include "jdk/integer.h"

static const NullReason no_dollar = {"a path must be $, or start with $. or $[", "write '$.key'",
                                     1};
static const NullReason bad_key = {
    "a key in a path must start with an ASCII letter, a digit, _, - or :",
    "json_tuple takes any key; there is no * or .. here", 1};
static const NullReason bad_index = {"only [0], [1], ... and [*] may stand in brackets",
                                     "write a key as .key", 1};
static const NullReason scalar_document = {"the JSON is neither an object nor an array"};
static const NullReason array_document = {"the JSON is an array, and the path starts with a key",
                                          "start the path with $[0] or $[*]", 1};
static const NullReason key_absent = {"the JSON has no such key there", NULL, 1};
static const NullReason index_absent = {"the JSON has no array with such an item there", NULL, 1};

enum { EVERY_ITEM = -1 };

typedef struct JsonStep {
  Text key;         // NULL bytes in an index
  int64_t index;    // or EVERY_ITEM
  bool after_index; // follows another index with no dot between them
  size_t offset;    // in the path's text
} JsonStep;

static bool is_key_byte(char c) {
  return ascii_is_alphanumeric(c) || ascii_is_space(c) || c == '_' || c == '-' || c == ':';
}

// What stands between a `[`, which is just before `text`, and the next `]`.
static bool read_index(Text text, int64_t *index) {
  *index = EVERY_ITEM;
  if (text_starts_with(text, TEXT("*]"))) return true;
  size_t at = integer_read_digits(text, index);
  return at > 0 && text_starts_with(text_from(text, at), TEXT("]"));
}

// Reads the text between two dots. Hive takes the key that it starts with and every index in it,
// and ignores the rest.
static const NullReason *read_segment(Arena *arena, Text segment, size_t offset, JsonPath *path) {
  if (path->count || !path->from_array) {
    size_t length = 0;
    while (length < segment.length && is_key_byte(segment.bytes[length])) length++;
    if (!length) return &bad_key;
    JsonStep step = {.key = text_slice(segment, 0, length), .offset = offset};
    ARENA_APPEND(arena, path->steps, path->count, step);
  }
  size_t before = path->count;
  bool has_bracket = false;
  for (size_t at = 0; (at = text_find_byte(segment, at, '[')) != TEXT_NOWHERE; at++) {
    has_bracket = true;
    JsonStep step = {.after_index = path->count > before, .offset = offset + at};
    if (read_index(text_from(segment, at + 1), &step.index))
      ARENA_APPEND(arena, path->steps, path->count, step);
  }
  return has_bracket && path->count == before ? &bad_index : NULL;
}

bool json_path_read(Arena *arena, Text text, JsonPath *path, Value *failure) {
  *path = (JsonPath){0};
  if (text_equal(text, TEXT("$"))) return true;
  bool dotted = text_starts_with(text, TEXT("$."));
  if (!dotted && !text_starts_with(text, TEXT("$["))) {
    *failure = value_null_at(&no_dollar, 0);
    return false;
  }
  Text rest = text_from(text, 1 + (size_t)dotted);
  path->from_array = text_starts_with(rest, TEXT("["));
  for (Text segment; text_next_piece(&rest, '.', &segment);) {
    size_t offset = (size_t)(segment.bytes - text.bytes);
    const NullReason *reason = read_segment(arena, segment, offset, path);
    if (!reason) continue;
    *failure = value_null_at(reason, offset);
    return false;
  }
  return true;
}

// One node, or several that stand for an array of them.
typedef struct Found {
  const JsonNode **nodes;
  size_t count;
  bool is_list;
} Found;

static void add_items(Arena *arena, Found *found, const JsonNode *array, int64_t index) {
  if (array->kind != JSON_ARRAY) return;
  int64_t at = 0;
  for (const JsonNode *item = array + 1; item < json_next(array); item = json_next(item))
    if (index == EVERY_ITEM || index == at++) ARENA_APPEND(arena, found->nodes, found->count, item);
}

static Found follow_index(Arena *arena, Found from, const JsonStep *step) {
  Found found = {0};
  if (from.is_list && !step->after_index) {
    if (step->index == EVERY_ITEM)
      found = from;
    else if ((size_t)step->index < from.count)
      found = (Found){from.nodes + step->index, 1};
  } else {
    for (size_t i = 0; i < from.count; i++) add_items(arena, &found, from.nodes[i], step->index);
  }
  found.is_list = found.count > 1;
  return found;
}

// A key of an array gives a list of what its objects hold, with arrays flattened and no nulls.
static Found follow_key_of_each(Arena *arena, Found from, Text key) {
  if (!from.is_list) from = follow_index(arena, from, &(JsonStep){.index = EVERY_ITEM});
  Found found = {.is_list = true};
  for (size_t i = 0; i < from.count; i++) {
    const JsonNode *item = from.nodes[i];
    const JsonNode *value = item->kind == JSON_OBJECT ? json_member(arena, item, key) : NULL;
    if (!value || value->kind == JSON_NULL) continue;
    if (value->kind == JSON_ARRAY)
      add_items(arena, &found, value, EVERY_ITEM);
    else
      ARENA_APPEND(arena, found.nodes, found.count, value);
  }
  return found;
}

static Value list_to_text(Expr *call, Found list) {
  Buffer *out = call_buffer(call);
  for (size_t i = 0; i < list.count; i++) {
    buffer_add_byte(out, i ? ',' : '[');
    json_write(call->context->row, out, list.nodes[i]);
  }
  buffer_add_byte(out, ']');
  return call_text(call, buffer_text(out));
}

Value json_path_follow(Expr *call, const JsonPath *path, const JsonNode *root) {
  if (root->kind < JSON_ARRAY) return value_null(&scalar_document);
  if (root->kind == JSON_ARRAY && path->count && !path->from_array)
    return value_null(&array_document);
  Arena *arena = call->context->row;
  Found found = {&root, 1};
  for (size_t i = 0; i < path->count; i++) {
    const JsonStep *step = &path->steps[i];
    if (!step->key.bytes) {
      if (step->index > INT32_MAX) return call_fail(call, "an index in the path is too large");
      found = follow_index(arena, found, step);
    } else if (!found.is_list && found.nodes[0]->kind == JSON_OBJECT) {
      found.nodes[0] = json_member(arena, found.nodes[0], step->key);
      found.count = found.nodes[0] != NULL;
    } else {
      found = follow_key_of_each(arena, found, step->key);
    }
    if (!found.count)
      return value_null_at(step->key.bytes ? &key_absent : &index_absent, step->offset);
  }
  return found.is_list ? list_to_text(call, found) : json_to_text(call, found.nodes[0]);
}
