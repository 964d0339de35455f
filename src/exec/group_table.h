// A hash table of groups. A group is its keys, followed by its state, which starts as zeros.
#pragma once

#include "types/value.h"

typedef struct GroupSlot {
  uint64_t hash;
  Value *group; // NULL if the slot is free
} GroupSlot;

typedef struct GroupTable {
  const Type **key_types;
  size_t key_count;
  size_t state_size;
  GroupSlot *slots;
  size_t mask; // one less than the number of slots
  Buffer list; // a Value * for each group, oldest first
  Arena arena; // holds the groups
} GroupTable;

// The table is freed with `owner`.
void group_table_open(GroupTable *table, Arena *owner, const Type **key_types, size_t key_count,
                      size_t state_size);

static inline size_t group_table_count(const GroupTable *table) {
  return table->list.length / sizeof(Value *);
}

static inline Value **group_table_groups(const GroupTable *table) {
  return (Value **)table->list.bytes;
}

// The memory that it holds, and needs in order to grow.
static inline size_t group_table_size(const GroupTable *table) {
  return table->arena.held + table->list.capacity + 2 * table->mask * sizeof(GroupSlot);
}

static ALWAYS_INLINE uint64_t group_table_hash(const GroupTable *table, const Value *keys) {
  uint64_t hash = 0;
  for (size_t i = 0; i < table->key_count; i++) {
    const Type *type = table->key_types[i];
    uint64_t own = type->kind == TYPE_STRING && !value_is_null(keys[i])
                       ? text_hash(value_as_text(keys[i]))
                       : value_hash(type, keys[i]);
    hash = i ? hash_combine(hash, own) : own;
  }
  return hash;
}

static ALWAYS_INLINE bool group_has_keys(const GroupTable *table, const Value *group,
                                         const Value *keys) {
  for (size_t i = 0; i < table->key_count; i++) {
    const Type *type = table->key_types[i];
    if (type->kind == TYPE_STRING && !value_is_null(keys[i]) && !value_is_null(group[i])
            ? !text_equal(value_as_text(keys[i]), value_as_text(group[i]))
            : value_compare(type, keys[i], group[i]) != 0)
      return false;
  }
  return true;
}

// The slot of the group with these keys, or the free one where it belongs.
static ALWAYS_INLINE GroupSlot *group_table_find(const GroupTable *table, uint64_t hash,
                                                 const Value *keys) {
  for (size_t at = hash;; at++) {
    GroupSlot *slot = &table->slots[at & table->mask];
    if (!slot->group || (slot->hash == hash && group_has_keys(table, slot->group, keys)))
      return slot;
  }
}

// Makes a group with copies of the keys, in the free slot that group_table_find has just given.
Value *group_table_add(GroupTable *table, GroupSlot *slot, uint64_t hash, const Value *keys);

static ALWAYS_INLINE Value *group_table_get(GroupTable *table, uint64_t hash, const Value *keys) {
  GroupSlot *slot = group_table_find(table, hash, keys);
  return slot->group ? slot->group : group_table_add(table, slot, hash, keys);
}

// Frees all but the groups and their list.
void group_table_seal(GroupTable *table);
