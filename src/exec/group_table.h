// A hash table of groups. A group is its keys, followed by its state, which starts as zeros.
#pragma once

#include "base/short_text.h"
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

// A table whose one key is a string is the usual kind, and callers have a version for it. They pass
// this as the constant `by_string`.
static inline bool group_table_is_by_string(const GroupTable *table) {
  return table->key_count == 1 && table->key_types[0]->kind == TYPE_STRING;
}

static ALWAYS_INLINE uint64_t string_key_hash(Value key) {
  if (value_is_null(key)) return 0;
  if (key.length > SHORT_TEXT_BYTES) return text_hash(value_as_text(key));
  return short_text_hash(short_text_load(value_as_text(key)), key.length);
}

static ALWAYS_INLINE bool string_keys_equal(Value a, Value b) {
  if (value_is_null(a) || value_is_null(b)) return a.state == b.state;
  if (a.length != b.length) return false;
  if (a.length > SHORT_TEXT_BYTES) return text_equal(value_as_text(a), value_as_text(b));
  return short_text_equal(short_text_load(value_as_text(a)),
                          short_text_load((Text){b.bytes, a.length}));
}

static ALWAYS_INLINE uint64_t key_hash(const Type *type, Value key) {
  return type->kind == TYPE_STRING ? string_key_hash(key) : value_hash(type, key);
}

static ALWAYS_INLINE uint64_t group_table_hash(const GroupTable *table, const Value *keys,
                                               bool by_string) {
  if (by_string) return string_key_hash(keys[0]);
  uint64_t hash = 0;
  for (size_t i = 0; i < table->key_count; i++) {
    uint64_t own = key_hash(table->key_types[i], keys[i]);
    hash = i ? hash_combine(hash, own) : own;
  }
  return hash;
}

static ALWAYS_INLINE bool group_has_keys(const GroupTable *table, const Value *group,
                                         const Value *keys, bool by_string) {
  if (by_string) return string_keys_equal(keys[0], group[0]);
  for (size_t i = 0; i < table->key_count; i++) {
    const Type *type = table->key_types[i];
    if (type->kind == TYPE_STRING ? !string_keys_equal(keys[i], group[i])
                                  : value_compare(type, keys[i], group[i]) != 0)
      return false;
  }
  return true;
}

// As value_copy, but quicker for a short string.
static ALWAYS_INLINE Value group_copy_value(Arena *arena, const Type *type, Value value) {
  if (type->kind != TYPE_STRING || value_is_null(value) || value.length > BLOCK_SIZE)
    return value_copy(arena, type, value);
  Block bytes = short_text_load(value_as_text(value)).low;
  value.bytes = memcpy(arena_allocate(arena, BLOCK_SIZE), &bytes, BLOCK_SIZE);
  return value;
}

// The slot of the group with these keys, or the free one where it belongs.
static ALWAYS_INLINE GroupSlot *group_table_find(const GroupTable *table, uint64_t hash,
                                                 const Value *keys, bool by_string) {
  for (size_t at = hash;; at++) {
    GroupSlot *slot = &table->slots[at & table->mask];
    if (!slot->group || (slot->hash == hash && group_has_keys(table, slot->group, keys, by_string)))
      return slot;
  }
}

static ALWAYS_INLINE void group_table_prefetch_slot(const GroupTable *table, uint64_t hash) {
  __builtin_prefetch(&table->slots[hash & table->mask]);
}

static ALWAYS_INLINE void group_table_prefetch_group(const GroupTable *table, uint64_t hash) {
  const GroupSlot *slot = &table->slots[hash & table->mask];
  while (slot->group && slot->hash != hash)
    slot = &table->slots[(size_t)(slot - table->slots + 1) & table->mask];
  if (!slot->group) return;
  __builtin_prefetch(slot->group);
  __builtin_prefetch((const char *)(slot->group + table->key_count) + table->state_size +
                     BLOCK_SIZE);
}

// Makes a group with copies of the keys, in the free slot that group_table_find has just given.
Value *group_table_add(GroupTable *table, GroupSlot *slot, uint64_t hash, const Value *keys);

static ALWAYS_INLINE Value *group_table_get(GroupTable *table, uint64_t hash, const Value *keys,
                                            bool by_string) {
  GroupSlot *slot = group_table_find(table, hash, keys, by_string);
  return slot->group ? slot->group : group_table_add(table, slot, hash, keys);
}

// Frees all but the groups and their list.
void group_table_seal(GroupTable *table);
