// Distinct values of one type, numbered from 0 in the order in which they came. NULL is a value.
#pragma once

#include "types/value.h"

typedef struct ValueSet {
  const Type *type;
  Value *members;
  size_t count;
  uint32_t *slots; // a member's number plus one; NULL in a set small enough to search in order
  size_t mask;
} ValueSet;

// An empty set with room for `capacity` members. It keeps views of them, not copies.
ValueSet value_set_new(Arena *arena, const Type *type, size_t capacity);

// The number of the member that equals `value`, or else the set's count. Only a value that holds a
// map needs the arena.
size_t value_set_find(const ValueSet *set, Arena *arena, Value value);

// The same, but a value that is not there is added.
size_t value_set_add(ValueSet *set, Arena *arena, Value value);

// The index of the first of every `step`th item that equals `value`, or `count` if there is none.
// Maps must be in the same order to be equal.
static inline size_t values_find(const Type *type, const Value *items, size_t count, size_t step,
                                 Value value) {
  if (type_in(type, KINDS_BYTES) && !value_is_null(value)) {
    for (size_t i = 0; i < count; i += step)
      if (items[i].length == value.length && !value_is_null(items[i]) &&
          text_equal(value_as_text(items[i]), value_as_text(value)))
        return i;
  } else if (type_in(type, KINDS_INTEGER) && !value_is_null(value)) {
    for (size_t i = 0; i < count; i += step)
      if (items[i].integer == value.integer && !value_is_null(items[i])) return i;
  } else {
    for (size_t i = 0; i < count; i += step)
      if (value_compare(type, items[i], value) == 0) return i;
  }
  return count;
}
