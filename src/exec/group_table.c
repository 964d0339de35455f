#include "exec/group_table.h"

#include <stdlib.h>

#include "base/memory.h"

enum { FIRST_SLOTS = 128, SPARSE_SLOTS = 16384, MANY_SLOTS = 1 << 20 };

void group_table_seal(GroupTable *table) {
  free(table->slots);
  table->slots = NULL;
}

static void free_table(void *handle) {
  GroupTable *table = handle;
  group_table_seal(table);
  buffer_free(&table->list);
  arena_free(&table->arena);
}

void group_table_open(GroupTable *table, Arena *owner, const Type **key_types, size_t key_count,
                      size_t state_size) {
  *table = (GroupTable){key_types, key_count, state_size,
                        memory_allocate_zeroed(FIRST_SLOTS, sizeof(GroupSlot)), FIRST_SLOTS - 1};
  arena_on_reset(owner, free_table, table);
}

static void grow(GroupTable *table) {
  size_t mask = (table->mask + 1) * (table->mask < MANY_SLOTS ? 4 : 2) - 1;
  GroupSlot *slots = memory_allocate_zeroed(mask + 1, sizeof *slots);
  for (size_t i = 0; i <= table->mask; i++) {
    if (!table->slots[i].group) continue;
    size_t at = table->slots[i].hash & mask;
    while (slots[at].group) at = (at + 1) & mask;
    slots[at] = table->slots[i];
  }
  free(table->slots);
  table->slots = slots;
  table->mask = mask;
}

Value *group_table_add(GroupTable *table, GroupSlot *slot, uint64_t hash, const Value *keys) {
  Value *group = arena_allocate(&table->arena, table->key_count * sizeof *keys + table->state_size);
  memset(group + table->key_count, 0, table->state_size);
  for (size_t i = 0; i < table->key_count; i++)
    group[i] = group_copy_value(&table->arena, table->key_types[i], keys[i]);
  *slot = (GroupSlot){hash, group};
  buffer_add(&table->list, (Text){(const char *)&group, sizeof(Value *)});
  // A small table can afford to be so empty that a second probe is rare.
  if (group_table_count(table) > table->mask / (table->mask < SPARSE_SLOTS ? 8 : 2)) grow(table);
  return group;
}
