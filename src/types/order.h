// Sorting values, and giving maps one order so that they can be compared.
#pragma once

#include "types/value.h"

// Negative, zero or positive, as `a` goes before, with or after `b`.
typedef int ValueOrder(const void *rule, const Value *a, const Value *b);

// Sorts `count` records of `width` values each. Equal records keep their order.
void values_sort(Arena *arena, Value *records, size_t count, size_t width, ValueOrder *order,
                 const void *rule);

// A ValueOrder whose rule is the type of the values.
int order_by_type(const void *type, const Value *a, const Value *b);

bool type_holds_map(const Type *type);

// The value with every map in it sorted by key: value_compare and value_hash go by position.
Value value_with_sorted_maps(Arena *arena, const Type *type, Value value);
