#include "types/value_set.h"

#include "types/order.h"

enum { MOST_UNHASHED = 8 };

ValueSet value_set_new(Arena *arena, const Type *type, size_t capacity) {
  ValueSet set = {type, ARENA_ARRAY(arena, Value, capacity)};
  if (capacity <= MOST_UNHASHED) return set;
  size_t size = MOST_UNHASHED;
  while (size < 2 * capacity) size *= 2;
  set.slots = arena_allocate_zeroed(arena, size * sizeof *set.slots);
  set.mask = size - 1;
  return set;
}

// The slot that holds the value, or the empty one where it belongs.
static uint32_t *slot_for(const ValueSet *set, Value value) {
  size_t at = value_hash(set->type, value) & set->mask;
  while (set->slots[at] && value_compare(set->type, set->members[set->slots[at] - 1], value) != 0)
    at = (at + 1) & set->mask;
  return &set->slots[at];
}

static Value as_member(const ValueSet *set, Arena *arena, Value value) {
  return type_in(set->type, KINDS_COLLECTION) ? value_with_sorted_maps(arena, set->type, value)
                                              : value;
}

size_t value_set_find(const ValueSet *set, Arena *arena, Value value) {
  value = as_member(set, arena, value);
  if (!set->slots) return values_find(set->type, set->members, set->count, 1, value);
  uint32_t slot = *slot_for(set, value);
  return slot ? slot - 1 : set->count;
}

size_t value_set_add(ValueSet *set, Arena *arena, Value value) {
  value = as_member(set, arena, value);
  size_t number = 0;
  if (set->slots) {
    uint32_t *slot = slot_for(set, value);
    if (!*slot) *slot = (uint32_t)set->count + 1;
    number = *slot - 1;
  } else {
    number = values_find(set->type, set->members, set->count, 1, value);
  }
  if (number == set->count) set->members[set->count++] = value;
  return number;
}
