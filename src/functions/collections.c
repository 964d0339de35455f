// Making arrays, maps and structs, and looking into them.
#include "base/ascii.h"
#include "functions/expr.h"
#include "functions/nesting.h"
#include "functions/operands.h"
#include "types/value_set.h"

static const NullReason index_outside = {"the array has no item at this index",
                                         "indexes run from 0 to size(array) - 1", 1};
static const NullReason key_absent = {"the map has no such key", "map_keys lists those it has", 1};

static Value list_arguments(Expr *call, const Value *arguments) {
  return value_items(arena_copy(call->context->row, arguments, call->count * sizeof *arguments),
                     call->count);
}

// Converts every `step`th argument to their common type, which is string if none has a type.
static const Type *unify_items(Expr *call, size_t first, size_t step) {
  const Type *type = operands_common_type(call, first, step);
  if (!type) return NULL;
  if (type->kind == TYPE_VOID) type = type_of(TYPE_STRING);
  operands_convert(call, first, step, type);
  return type;
}

static bool bind_array(Expr *call) {
  const Type *element = unify_items(call, 0, 1);
  if (element) call->type = type_array(call->context->statement, element);
  return element && nesting_limit(call);
}

// A repeated key keeps its first place and takes its last value.
static Value map(Expr *call, const Value *arguments) {
  Arena *arena = call->context->row;
  Value *items = ARENA_ARRAY(arena, Value, call->count);
  ValueSet keys = value_set_new(arena, call->type->key, call->count / 2);
  for (size_t i = 0; i < call->count; i += 2) {
    size_t entry = value_set_add(&keys, arena, arguments[i]);
    items[2 * entry] = keys.members[entry];
    items[2 * entry + 1] = arguments[i + 1];
  }
  return value_items(items, keys.count);
}

static bool check_pairs(Expr *call, const char *first) {
  return call->count % 2 == 0 || call_refuse(call, ERROR_ARGUMENT_COUNT,
                                             "takes pairs of a %s and a value, not %zu argument%s",
                                             first, call->count, call->count == 1 ? "" : "s");
}

static bool bind_map(Expr *call) {
  if (!check_pairs(call, "key")) return false;
  for (size_t i = 0; i < call->count; i += 2)
    if (type_in(call_type(call, i), KINDS_COLLECTION))
      return call_refuse_argument(call, ERROR_ARGUMENT_TYPE, i, "a single value, to be a key");
  const Type *key = unify_items(call, 0, 2);
  const Type *value = key ? unify_items(call, 1, 2) : NULL;
  if (value) call->type = type_map(call->context->statement, key, value);
  return value && nesting_limit(call);
}

static bool bind_struct(Expr *call) {
  Arena *arena = call->context->statement;
  Field *fields = ARENA_ARRAY(arena, Field, call->count);
  for (size_t i = 0; i < call->count; i++)
    fields[i] = (Field){text_format(arena, "col%zu", i + 1), call_type(call, i)};
  call->type = type_struct(arena, fields, call->count);
  return nesting_limit(call);
}

// The first or the second `half` of each pair.
static Value every_second(Expr *call, const Value *pairs, size_t count, size_t half) {
  Value *items = ARENA_ARRAY(call->context->row, Value, count);
  for (size_t i = 0; i < count; i++) items[i] = pairs[2 * i + half];
  return value_items(items, count);
}

static Value named_struct(Expr *call, const Value *arguments) {
  return every_second(call, arguments, call->count / 2, 1);
}

// Hive spells the struct's type out and reads it back, which other characters would spoil.
static bool is_field_name(Text name) {
  for (size_t i = 0; i < name.length; i++) {
    char c = name.bytes[i];
    if (!ascii_is_alphanumeric(c) && !(c & 0x80) && c != '_' && c != '.' && c != ' ' && c != '$')
      return false;
  }
  return name.length > 0;
}

static bool bind_named_struct(Expr *call) {
  if (!check_pairs(call, "name")) return false;
  Arena *arena = call->context->statement;
  Field *fields = ARENA_ARRAY(arena, Field, call->count / 2);
  for (size_t i = 0; i < call->count; i += 2) {
    Expr *literal = call->arguments[i];
    if (!operand_is_literal(literal) || value_is_null(*literal->slot))
      return call_refuse(call, ERROR_ARGUMENT_TYPE,
                         "argument %zu names a field, so it must be a string in quotes", i + 1);
    Text name = value_as_text(*expr_convert(literal, type_of(TYPE_STRING))->slot);
    if (!is_field_name(name))
      return call_refuse(call, ERROR_SEMANTIC,
                         "'%.*s' cannot name a field: use letters, digits, spaces, _, . and $",
                         TEXT_FORMAT(error_excerpt(name)));
    fields[i / 2] = (Field){text_copy_lower(arena, name), call_type(call, i + 1)};
  }
  call->type = type_struct(arena, fields, call->count / 2);
  return nesting_limit(call);
}

static Value size(Expr *call, const Value *arguments) {
  return value_integer(value_is_null(arguments[0]) ? -1 : (int64_t)arguments[0].length);
}

// The variant is 0 for the keys and 1 for the values.
static Value map_column(Expr *call, const Value *arguments) {
  return every_second(call, arguments[0].items, arguments[0].length,
                      (size_t)call->function->variant);
}

static bool bind_map_column(Expr *call) {
  call->type = type_array(call->context->statement,
                          type_of_item(call_type(call, 0), (size_t)call->function->variant));
  return true;
}

static Value array_item(Expr *call, const Value *arguments) {
  uint64_t index = (uint64_t)arguments[1].integer;
  return index < arguments[0].length ? arguments[0].items[index] : value_null(&index_outside);
}

static Value map_item(Expr *call, const Value *arguments) {
  size_t count = 2 * (size_t)arguments[0].length;
  size_t at = values_find(call_type(call, 1), arguments[0].items, count, 2, arguments[1]);
  return at < count ? arguments[0].items[at + 1] : value_null(&key_absent);
}

static bool bind_array_index(Expr *call) {
  call->kernel = array_item;
  return type_in(call_type(call, 1), KINDS_UP_TO_INT | KINDS_VOID) ||
         call_refuse(call, ERROR_SEMANTIC, "the index of an array must be an int, not %s",
                     type_name(call->context->statement, call_type(call, 1)));
}

static bool bind_map_index(Expr *call) {
  Arena *arena = call->context->statement;
  const Type *key = call_type(call, 0)->key;
  if (!type_converts_implicitly(call_type(call, 1), key))
    return call_refuse(call, ERROR_MAP_INDEX_TYPE, "the map's keys are %s, and this one is %s",
                       type_name(arena, key), type_name(arena, call_type(call, 1)));
  call_convert(call, 1, key);
  call->kernel = map_item;
  return true;
}

static bool bind_index(Expr *call) {
  const Type *type = call_type(call, 0);
  call->type = type->element;
  if (type->kind == TYPE_ARRAY) return bind_array_index(call);
  if (type->kind == TYPE_MAP) return bind_map_index(call);
  call_refuse(call, ERROR_NOT_A_COLLECTION, "[] needs an array or a map, not %s",
              type_name(call->context->statement, type));
  if (type_in(type, KINDS_STRING))
    error_hint(call->context->error, "use substr, or split it first");
  if (type->kind == TYPE_STRUCT) error_hint(call->context->error, "name a field, as in s.name");
  return false;
}

static const Function functions[] = {
    {"array", .most = ANY_NUMBER, .kernel = list_arguments, .bind = bind_array,
     .nulls = NULLS_REACH_KERNEL},
    {"map", .most = ANY_NUMBER, .kernel = map, .bind = bind_map, .nulls = NULLS_REACH_KERNEL},
    {"struct", .most = ANY_NUMBER, .kernel = list_arguments, .bind = bind_struct,
     .nulls = NULLS_REACH_KERNEL},
    {"named_struct", .most = ANY_NUMBER, .kernel = named_struct, .bind = bind_named_struct,
     .nulls = NULLS_REACH_KERNEL},
    {"size", .least = 1, .most = 1,
     .parameters = {{KIND(TYPE_ARRAY) | KIND(TYPE_MAP) | KINDS_VOID}}, .result = TYPE_INT,
     .kernel = size, .nulls = NULLS_REACH_KERNEL},
    {"map_keys", .least = 1, .most = 1, .parameters = {{KIND(TYPE_MAP)}}, .kernel = map_column,
     .bind = bind_map_column, .variant = 0},
    {"map_values", .least = 1, .most = 1, .parameters = {{KIND(TYPE_MAP)}}, .kernel = map_column,
     .bind = bind_map_column, .variant = 1},
    {"index", .least = 2, .most = 2, .bind = bind_index},
};

const Family collections_family = {functions, COUNT_OF(functions)};
