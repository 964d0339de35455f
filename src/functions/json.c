// get_json_object and json_tuple.
#include "functions/json_path.h"

static const NullReason not_an_object = {"the JSON is not an object",
                                         "get_json_object can look into an array"};
static const NullReason key_absent = {"the JSON object has no such key",
                                      "json_tuple takes plain keys, not paths such as $.key"};

// The document that was read last on this thread, for the next call on the same row.
typedef struct OpenDocument {
  Text text;
  uint64_t epoch;
  Buffer *nodes;
  const JsonNode *root; // or NULL, because of
  Value failure;
} OpenDocument;

typedef struct JsonCall {
  JsonPath path; // of get_json_object, if it is constant
  Value *keys;   // of json_tuple; NULL until the first row that has a document
} JsonCall;

static const OpenDocument *open_document(const Expr *call, Value value) {
  OpenDocument *document = call->context->json_cache;
  Text text = value_as_text(value);
  if (document->epoch == call->context->epoch && document->text.bytes == text.bytes &&
      document->text.length == text.length)
    return document;
  document->text = text;
  document->epoch = call->context->epoch;
  document->root = json_read(text, document->nodes, &document->failure);
  return document;
}

static JsonCall *prepare(Expr *call) {
  Context *context = call->context;
  if (!context->json_cache) {
    OpenDocument *document = ARENA_NEW(context->statement, OpenDocument);
    document->text.length = SIZE_MAX; // like no value
    document->nodes = buffer_new(context->statement);
    context->json_cache = document;
  }
  call->state = ARENA_NEW(context->statement, JsonCall);
  return call->state;
}

static Value follow(Expr *call, Value json, const JsonPath *path) {
  const OpenDocument *document = open_document(call, json);
  return document->root ? json_path_follow(call, path, document->root) : document->failure;
}

static Value get_json_object(Expr *call, const Value *arguments) {
  JsonPath path;
  Value failure;
  return json_path_read(call->context->row, value_as_text(arguments[1]), &path, &failure)
             ? follow(call, arguments[0], &path)
             : failure;
}

static Value get_json_object_at_constant(Expr *call, const Value *arguments) {
  return follow(call, arguments[0], &((JsonCall *)call->state)->path);
}

static bool bind_get_json_object(Expr *call) {
  JsonCall *state = prepare(call);
  const Value *path = call_constant(call, 1);
  Value failure;
  if (path && !value_is_null(*path) &&
      json_path_read(call->context->statement, value_as_text(*path), &state->path, &failure))
    call->kernel = get_json_object_at_constant;
  return true;
}

// Hive reads the keys once, and keeps them even if they come from a column.
static const Value *tuple_keys(Expr *call, const Value *given) {
  JsonCall *state = call->state;
  if (state->keys) return state->keys;
  Arena *arena = call->context->statement;
  state->keys = ARENA_ARRAY(arena, Value, call->count - 1);
  for (size_t i = 0; i < call->count - 1; i++)
    state->keys[i] = value_copy(arena, type_of(TYPE_STRING), given[i]);
  return state->keys;
}

static Value tuple_cell(Expr *call, const OpenDocument *document, Value key) {
  if (!document->root) return document->failure;
  if (document->root->kind != JSON_OBJECT) return value_null(&not_an_object);
  if (value_is_null(key)) return key;
  const JsonNode *member = json_member(call->context->row, document->root, value_as_text(key));
  return member ? json_to_text(call, member) : value_null(&key_absent);
}

static Value json_tuple(Expr *call, const Value *arguments) {
  size_t count = call->count - 1;
  Value *cells = ARENA_ARRAY(call->context->row, Value, count);
  if (value_is_null(arguments[0])) {
    for (size_t i = 0; i < count; i++) cells[i] = arguments[0];
    return value_items(cells, 1);
  }
  const Value *keys = tuple_keys(call, arguments + 1);
  const OpenDocument *document = open_document(call, arguments[0]);
  for (size_t i = 0; i < count; i++) {
    cells[i] = tuple_cell(call, document, keys[i]);
    if (UNLIKELY(cells[i].state == VALUE_FAILED)) return cells[i];
  }
  return value_items(cells, 1);
}

// With keys from a column, the first row decides, so rows must come in order.
static const Function tuple_with_varying_keys = {"json_tuple", .nulls = NULLS_REACH_KERNEL,
                                                 .sequential = true, .table_function = true};

static bool bind_json_tuple(Expr *call) {
  Arena *arena = call->context->statement;
  for (size_t i = 1; i < call->count; i++)
    if (!call_constant(call, i)) call->function = &tuple_with_varying_keys;
  call->type = type_string_tuple(arena, call->count - 1);
  prepare(call);
  return true;
}

static const Function functions[] = {
    {"get_json_object",
     .overloads = OVERLOADS({{TYPE_STRING, TYPE_STRING}, TYPE_STRING, get_json_object}),
     .bind = bind_get_json_object},
    {"json_tuple", .least = 2, .most = ANY_NUMBER, .parameters = {{KIND(TYPE_STRING)}},
     .count_error = ERROR_SEMANTIC, .type_error = ERROR_SEMANTIC, .kernel = json_tuple,
     .bind = bind_json_tuple, .nulls = NULLS_REACH_KERNEL, .table_function = true},
};

const Family json_family = {functions, COUNT_OF(functions)};
