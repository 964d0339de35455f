#include "types/value.h"

#include <math.h>

#include "base/utf8.h"

const NullReason null_literal = {"NULL is written in the statement"};

Value value_unchecked_text(Text text) {
  Value value = value_text(text);
  if (!utf8_is_valid(text)) value.state = VALUE_MALFORMED;
  return value;
}

size_t value_item_count(const Type *type, Value collection) {
  return (size_t)collection.length * (type->kind == TYPE_MAP ? 2 : 1);
}

const Type *type_of_item(const Type *type, size_t index) {
  if (type->kind == TYPE_STRUCT) return type->fields[index].type;
  return type->kind == TYPE_MAP && index % 2 == 0 ? type->key : type->element;
}

Value value_repair(Arena *arena, Value value) {
  return value.state == VALUE_MALFORMED ? value_text(utf8_repair(arena, value_as_text(value)))
                                        : value;
}

Value value_copy(Arena *arena, const Type *type, Value value) {
  if (value_is_missing(value)) return value;
  if (type_in(type, KINDS_BYTES)) {
    value.bytes = arena_copy(arena, value.bytes, value.length);
  } else if (type->kind == TYPE_DECIMAL) {
    value = value_decimal(arena, *value.decimal);
  } else if (type_in(type, KINDS_COLLECTION)) {
    size_t count = value_item_count(type, value);
    Value *items = ARENA_ARRAY(arena, Value, count);
    for (size_t i = 0; i < count; i++)
      items[i] = value_copy(arena, type_of_item(type, i), value.items[i]);
    value.items = items;
  }
  return value;
}

#define ORDER_OF(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_items(const Type *type, Value a, Value b) {
  size_t shared = LESSER(value_item_count(type, a), value_item_count(type, b));
  for (size_t i = 0; i < shared; i++) {
    int order = value_compare(type_of_item(type, i), a.items[i], b.items[i]);
    if (order) return order;
  }
  return ORDER_OF(a.length, b.length);
}

int value_compare(const Type *type, Value a, Value b) {
  if (value_is_missing(a) || value_is_missing(b)) return value_is_missing(b) - value_is_missing(a);
  if (type_in(type, KINDS_BYTES)) return text_compare(value_as_text(a), value_as_text(b));
  if (type_in(type, KINDS_COLLECTION)) return compare_items(type, a, b);
  if (type->kind == TYPE_DECIMAL) return ORDER_OF(*a.decimal, *b.decimal);
  if (type_in(type, KINDS_REAL))
    return isunordered(a.real, b.real) ? !!isnan(a.real) - !!isnan(b.real)
                                       : ORDER_OF(a.real, b.real);
  return a.integer != b.integer ? ORDER_OF(a.integer, b.integer)
                                : ORDER_OF(a.nanoseconds, b.nanoseconds);
}

uint64_t value_hash(const Type *type, Value value) {
  if (value_is_missing(value)) return 0;
  if (type_in(type, KINDS_BYTES)) return text_hash(value_as_text(value));
  if (type->kind == TYPE_DECIMAL) return text_hash((Text){value.bytes, sizeof *value.decimal});
  if (type_in(type, KINDS_COLLECTION)) {
    uint64_t hash = value.length;
    for (size_t i = 0; i < value_item_count(type, value); i++)
      hash = hash_combine(hash, value_hash(type_of_item(type, i), value.items[i]));
    return hash;
  }
  // Both zeros are equal, and so are all NaNs.
  if (type_in(type, KINDS_REAL) && !islessgreater(value.real, 0)) return 1;
  return hash_combine(value.nanoseconds, (uint64_t)value.integer);
}
