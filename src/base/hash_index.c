#include "base/hash_index.h"

enum { MOST_WITHOUT_BUCKETS = 8, GROWTH = 4 };

typedef struct HashEntry {
  uint32_t hash;
  uint32_t older; // the number plus one of the entry before it in its bucket, or 0
} HashEntry;

static uint32_t shorten(uint64_t hash) {
  return (uint32_t)(hash >> 32);
}

static void put_in_bucket(HashIndex *index, size_t number) {
  HashEntry *entry = &index->entries[number];
  uint32_t *bucket = &index->buckets[entry->hash & index->mask];
  entry->older = *bucket;
  *bucket = (uint32_t)number + 1;
}

void hash_index_add(HashIndex *index, Arena *arena, uint64_t hash) {
  size_t number = index->count;
  if (number == (index->buckets ? index->mask + 1 : MOST_WITHOUT_BUCKETS)) {
    index->buckets = arena_allocate_zeroed(arena, GROWTH * number * sizeof *index->buckets);
    index->mask = GROWTH * number - 1;
    for (size_t i = 0; i < number; i++) put_in_bucket(index, i);
  }
  ARENA_APPEND(arena, index->entries, index->count, ((HashEntry){shorten(hash), (uint32_t)number}));
  if (index->buckets) put_in_bucket(index, number);
}

bool hash_index_next(const HashIndex *index, HashSearch *search) {
  uint32_t hash = shorten(search->hash);
  size_t next = index->buckets ? index->buckets[hash & index->mask] : index->count;
  if (search->started) next = index->entries[search->found].older;
  while (next && index->entries[next - 1].hash != hash) next = index->entries[next - 1].older;
  search->started = true;
  search->found = next - 1;
  return next != 0;
}
