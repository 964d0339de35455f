// The array_* functions.
#include "functions/value_class.h"
#include "types/order.h"
#include "types/print.h"
#include "types/value_set.h"

static const NullReason no_items = {"the array is empty"};
static const NullReason only_nulls = {"the array holds nothing but NULL"};

static const char mixed_origins[] = "items of mixed origins, such as a column and a constant";

static const Type *element_type(const Expr *call) {
  return call_type(call, 0)->element;
}

static bool bind_same_type(Expr *call) {
  call->type = call_type(call, 0);
  return true;
}

// As type_equal, but the names of fields do not count.
static bool same_shape(const Type *a, const Type *b) {
  if (a->kind != b->kind || !type_in(a, KINDS_COLLECTION)) return type_equal(a, b);
  if (a->kind != TYPE_STRUCT)
    return type_equal(a->key, b->key) && same_shape(a->element, b->element);
  for (size_t i = 0; i < LESSER(a->field_count, b->field_count); i++)
    if (!same_shape(a->fields[i].type, b->fields[i].type)) return false;
  return a->field_count == b->field_count;
}

// The second argument is an item, or another array, and Hive converts neither.
static bool require_second(Expr *call, const Type *wanted) {
  if (!call->type) call->type = call_type(call, 0);
  if (same_shape(wanted, call_type(call, 1))) return true;
  call_refuse_argument(call, ERROR_ARGUMENT_TYPE, 1, type_name(call->context->statement, wanted));
  return error_hint(call->context->error, "nothing is converted here: use CAST to make them match");
}

// Makes the state the classes of the first and the last argument.
static void note_classes(Expr *call) {
  ValueClass classes[] = {value_class_of(call->arguments[0]),
                          value_class_of(call->arguments[call->count - 1])};
  call->state = arena_copy(call->context->statement, classes, sizeof classes);
}

static ValueClass class_of(const Expr *call, size_t argument) {
  return ((const ValueClass *)call->state)[argument];
}

// Whether Hive can find an item of one argument equal to one of the other.
static bool classes_alike(const Expr *call) {
  return class_of(call, 0) == class_of(call, 1);
}

// Whether Hive can read an item of the second argument once it is in the first.
static bool classes_mix(const Expr *call) {
  return classes_alike(call) || class_of(call, 0) == CLASS_PLAIN;
}

static Value fail_on_classes(Expr *call, const char *what) {
  call_fail(call, "Hive fails on %s", what);
  error_hint(call->context->error,
             "compute them anew: concat(item, ''), or split(concat_ws(',', array), ',')");
  return value_failed();
}

static bool bind_item(Expr *call) {
  note_classes(call);
  return require_second(call, element_type(call));
}

static bool bind_two_arrays(Expr *call) {
  note_classes(call);
  return require_second(call, call_type(call, 0));
}

static bool bind_array_contains(Expr *call) {
  return bind_item(call) && (!type_holds_map(element_type(call)) ||
                             call_refuse(call, ERROR_WRONG_ARGUMENTS, "cannot search for a map"));
}

static Value array_contains(Expr *call, const Value *arguments) {
  Value array = arguments[0];
  if (value_is_null(array) || value_is_null(arguments[1])) return value_boolean(false);
  size_t at = values_find(element_type(call), array.items, array.length, 1, arguments[1]);
  return value_boolean(at < array.length);
}

static Value array_position(Expr *call, const Value *arguments) {
  Arena *arena = call->context->row;
  Value array = value_with_sorted_maps(arena, call_type(call, 0), arguments[0]);
  Value item = value_with_sorted_maps(arena, element_type(call), arguments[1]);
  size_t at = values_find(element_type(call), array.items, array.length, 1, item);
  return value_integer(at < array.length ? (int64_t)at + 1 : 0);
}

static Value concatenate(Expr *call, Value first, Value second) {
  size_t count = (size_t)first.length + second.length;
  Value *items = ARENA_ARRAY(call->context->row, Value, count);
  for (size_t i = 0; i < count; i++)
    items[i] = i < first.length ? first.items[i] : second.items[i - first.length];
  return value_items(items, count);
}

static Value array_append(Expr *call, const Value *arguments) {
  Value array = arguments[0];
  if (value_is_null(array) || array.length == 0) return array; // Hive adds nothing to []
  if (!classes_mix(call) && !value_is_null(arguments[1]))
    return fail_on_classes(call, mixed_origins);
  return concatenate(call, array, value_items(&arguments[1], 1));
}

static ValueSet set_of(Expr *call, Value array) {
  Arena *arena = call->context->row;
  ValueSet set = value_set_new(arena, element_type(call), array.length);
  for (size_t i = 0; i < array.length; i++) value_set_add(&set, arena, array.items[i]);
  return set;
}

// The items of `array` that are among `others`, or else those that are not.
static Value filter(Expr *call, Value array, Value others, bool among) {
  Arena *arena = call->context->row;
  ValueSet set = set_of(call, others);
  Value *items = ARENA_ARRAY(arena, Value, array.length);
  size_t count = 0;
  for (size_t i = 0; i < array.length; i++)
    if ((value_set_find(&set, arena, array.items[i]) < set.count) == among)
      items[count++] = array.items[i];
  return value_items(items, count);
}

static Value array_remove(Expr *call, const Value *arguments) {
  if (value_is_null(arguments[0]) || arguments[0].length == 0) return arguments[0];
  if (value_is_null(arguments[1])) return arguments[1];
  return filter(call, arguments[0], value_items(&arguments[1], classes_alike(call)), false);
}

// The NULL items of an array, or else the others.
static Value filter_nulls(Expr *call, Value array, bool nulls) {
  Value *items = ARENA_ARRAY(call->context->row, Value, array.length);
  size_t count = 0;
  for (size_t i = 0; i < array.length; i++)
    if (value_is_null(array.items[i]) == nulls) items[count++] = array.items[i];
  return value_items(items, count);
}

static Value array_compact(Expr *call, const Value *arguments) {
  return filter_nulls(call, arguments[0], false);
}

// The items of some arrays in turn, each only the first time.
static Value distinct_items(Expr *call, const Value *arrays, size_t array_count) {
  Arena *arena = call->context->row;
  size_t total = 0;
  for (size_t i = 0; i < array_count; i++) total += arrays[i].length;
  ValueSet seen = value_set_new(arena, element_type(call), total);
  Value *items = ARENA_ARRAY(arena, Value, total);
  for (const Value *array = arrays; array < arrays + array_count; array++) {
    for (size_t i = 0; i < array->length; i++) {
      size_t next = seen.count;
      if (value_set_add(&seen, arena, array->items[i]) == next) items[next] = array->items[i];
    }
  }
  return value_items(items, seen.count);
}

static Value array_distinct(Expr *call, const Value *arguments) {
  return distinct_items(call, arguments, 1);
}

static Value array_union(Expr *call, const Value *arguments) {
  if (classes_alike(call)) return distinct_items(call, arguments, 2);
  Value first = distinct_items(call, &arguments[0], 1);
  Value second =
      filter(call, distinct_items(call, &arguments[1], 1), filter_nulls(call, first, true), false);
  if (!classes_mix(call) && filter_nulls(call, second, false).length)
    return fail_on_classes(call, mixed_origins);
  return concatenate(call, first, second);
}

// array_intersect, whose variant is true, and array_except.
static Value distinct_filtered(Expr *call, const Value *arguments) {
  Value others = classes_alike(call) ? arguments[1] : filter_nulls(call, arguments[1], true);
  Value kept = filter(call, arguments[0], others, call->function->variant);
  return distinct_items(call, &kept, 1);
}

// The variant is 1 for the greatest and -1 for the least.
static Value array_extreme(Expr *call, const Value *arguments) {
  Value best = value_null(arguments[0].length ? &only_nulls : &no_items);
  for (size_t i = 0; i < arguments[0].length; i++) {
    Value item = arguments[0].items[i];
    if (value_is_null(item)) continue;
    if (!value_is_null(best) && class_of(call, 0) == CLASS_FROM_FILE)
      return fail_on_classes(call, "the items of a text table's array");
    if (value_is_null(best) || value_compare(call->type, item, best) * call->function->variant >= 0)
      best = item;
  }
  return best;
}

static bool bind_array_extreme(Expr *call) {
  note_classes(call);
  call->type = element_type(call);
  return type_in(call->type, KINDS_PRIMITIVE) ||
         call_refuse_argument(call, ERROR_ARGUMENT_TYPE, 0, "an array of single values");
}

static Value array_slice(Expr *call, const Value *arguments) {
  Value array = arguments[0];
  if (value_is_null(array)) return array;
  if (value_is_null(arguments[1]) || value_is_null(arguments[2]))
    return call_fail(call, "the start and the length cannot be NULL");
  int64_t start = arguments[1].integer;
  int64_t length = arguments[2].integer;
  if (start + length > array.length) return value_items(array.items, 0);
  if (start < 0 || length < 0)
    return call_fail(call, "the start and the length cannot be negative");
  return value_items(array.items + start, (size_t)length);
}

static void print_as_java(Buffer *out, const Type *type, Value value);

static void print_collection_as_java(Buffer *out, const Type *type, Value value) {
  bool is_map = type->kind == TYPE_MAP;
  buffer_add_byte(out, is_map ? '{' : '[');
  for (size_t i = 0; i < value_item_count(type, value); i++) {
    if (i) buffer_add_string(out, is_map && i % 2 ? "=" : ", ");
    print_as_java(out, type_of_item(type, i), value.items[i]);
  }
  buffer_add_byte(out, is_map ? '}' : ']');
}

// array_join uses the toString of Hive's Java objects, not a cast.
static void print_as_java(Buffer *out, const Type *type, Value value) {
  if (value_is_null(value) || type->kind == TYPE_DECIMAL) {
    value_print_item(out, type, value);
  } else if (type->kind == TYPE_BINARY) {
    for (size_t i = 0; i < value.length; i++)
      buffer_add_format(out, i ? " %02x" : "%02x", (unsigned char)value.bytes[i]);
  } else if (type_in(type, KINDS_COLLECTION)) {
    print_collection_as_java(out, type, value);
  } else {
    value_print(out, type, value);
  }
}

static inline void print_piece(Buffer *out, const Type *type, Value value) {
  if (type->kind == TYPE_STRING)
    buffer_add(out, value_as_text(value));
  else
    print_as_java(out, type, value);
}

static Value array_join(Expr *call, const Value *arguments) {
  Value array = arguments[0];
  if (value_is_null(array)) return array;
  if (array.length == 0) return value_null(&no_items);
  if (value_is_null(arguments[1])) return call_fail(call, "the separator cannot be NULL");
  bool replaces_null = call->count == 3 && !value_is_null(arguments[2]);
  Buffer *out = call_buffer(call);
  size_t joined = 0;
  for (size_t i = 0; i < array.length && out->length <= VALUE_MAX_BYTES; i++) {
    bool is_null = value_is_null(array.items[i]);
    if (is_null && !replaces_null) continue;
    if (joined++) print_piece(out, call_type(call, 1), arguments[1]);
    print_piece(out, is_null ? call_type(call, 2) : element_type(call),
                is_null ? arguments[2] : array.items[i]);
  }
  return call_text(call, buffer_text(out));
}

#define ONE_ARRAY .least = 1, .most = 1, .parameters = {{KIND(TYPE_ARRAY)}}
#define ARRAY_AND_MORE .least = 2, .most = 2, .parameters = {{KIND(TYPE_ARRAY)}, {KINDS_ANY}}

static const Function functions[] = {
    {"array_append", ARRAY_AND_MORE, .kernel = array_append, .bind = bind_item,
     .nulls = NULLS_REACH_KERNEL},
    {"array_compact", ONE_ARRAY, .kernel = array_compact, .bind = bind_same_type},
    {"array_contains", ARRAY_AND_MORE, .count_error = ERROR_WRONG_ARGUMENTS, .result = TYPE_BOOLEAN,
     .kernel = array_contains, .bind = bind_array_contains, .nulls = NULLS_REACH_KERNEL},
    {"array_distinct", ONE_ARRAY, .kernel = array_distinct, .bind = bind_same_type},
    {"array_except", ARRAY_AND_MORE, .kernel = distinct_filtered, .bind = bind_two_arrays},
    {"array_intersect", ARRAY_AND_MORE, .kernel = distinct_filtered, .bind = bind_two_arrays,
     .variant = true},
    {"array_join", .least = 2, .most = 3, .parameters = {{KIND(TYPE_ARRAY)}, {KINDS_ANY}},
     .result = TYPE_STRING, .kernel = array_join, .nulls = NULLS_REACH_KERNEL},
    {"array_max", ONE_ARRAY, .kernel = array_extreme, .bind = bind_array_extreme, .variant = 1},
    {"array_min", ONE_ARRAY, .kernel = array_extreme, .bind = bind_array_extreme, .variant = -1},
    {"array_position", ARRAY_AND_MORE, .result = TYPE_INT, .kernel = array_position,
     .bind = bind_item},
    {"array_remove", ARRAY_AND_MORE, .kernel = array_remove, .bind = bind_item,
     .nulls = NULLS_REACH_KERNEL},
    {"array_slice", .least = 3, .most = 3, .parameters = {{KIND(TYPE_ARRAY)}, {KIND(TYPE_INT)}},
     .kernel = array_slice, .bind = bind_same_type, .nulls = NULLS_REACH_KERNEL},
    {"array_union", ARRAY_AND_MORE, .kernel = array_union, .bind = bind_two_arrays},
};

const Family arrays_family = {functions, COUNT_OF(functions)};
