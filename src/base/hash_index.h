// Finds items by a hash. The items stay in their owner's array, and are known here by their
// numbers, from 0 in the order in which they were added. `HashIndex index = {0}` is empty.
#pragma once

#include "base/text.h"

typedef struct HashIndex {
  struct HashEntry *entries;
  size_t count;
  uint32_t *buckets; // the newest entry's number plus one; NULL while the entries are few
  size_t mask;
} HashIndex;

static inline uint64_t hash_pointer(const void *pointer) {
  return hash_combine(0, (uintptr_t)pointer);
}

// Adds the next item. Every call on one index must name the same arena.
void hash_index_add(HashIndex *index, Arena *arena, uint64_t hash);

// Visits the items that have a hash, newest first. The caller compares them with what it wants.
//
//   for (HashSearch search = {hash}; hash_index_next(index, &search);) ... items[search.found]
typedef struct HashSearch {
  uint64_t hash;
  size_t found;
  bool started;
} HashSearch;

bool hash_index_next(const HashIndex *index, HashSearch *search);
