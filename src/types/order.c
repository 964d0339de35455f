#include "types/order.h"

typedef struct Sort {
  Value *spare; // room for half the records
  size_t width;
  ValueOrder *order;
  const void *rule;
} Sort;

static void merge_sort(const Sort *sort, Value *records, size_t count) {
  if (count < 2) return;
  size_t width = sort->width;
  size_t half = count / 2;
  const Value *right = records + half * width;
  const Value *right_end = records + count * width;
  merge_sort(sort, records, half);
  merge_sort(sort, records + half * width, count - half);
  for (size_t i = 0; i < half * width; i++) sort->spare[i] = records[i];
  const Value *left = sort->spare;
  while (left < sort->spare + half * width) {
    bool right_first = right < right_end && sort->order(sort->rule, right, left) < 0;
    for (size_t i = 0; i < width; i++) *records++ = right_first ? *right++ : *left++;
  }
}

void values_sort(Arena *arena, Value *records, size_t count, size_t width, ValueOrder *order,
                 const void *rule) {
  Sort sort = {ARENA_ARRAY(arena, Value, count / 2 * width), width, order, rule};
  merge_sort(&sort, records, count);
}

int order_by_type(const void *type, const Value *a, const Value *b) {
  return value_compare(type, *a, *b);
}

bool type_holds_map(const Type *type) {
  for (size_t i = 0; i < type->field_count; i++)
    if (type_holds_map(type->fields[i].type)) return true;
  return type->kind == TYPE_MAP || (type->kind == TYPE_ARRAY && type_holds_map(type->element));
}

Value value_with_sorted_maps(Arena *arena, const Type *type, Value value) {
  if (!type_in(type, KINDS_COLLECTION) || value_is_missing(value) || !type_holds_map(type))
    return value;
  size_t count = value_item_count(type, value);
  Value *items = ARENA_ARRAY(arena, Value, count);
  for (size_t i = 0; i < count; i++)
    items[i] = value_with_sorted_maps(arena, type_of_item(type, i), value.items[i]);
  if (type->kind == TYPE_MAP) values_sort(arena, items, value.length, 2, order_by_type, type->key);
  return value_items(items, value.length);
}
