#include "exec/short_counts.h"

#include <stdlib.h>

#include "base/memory.h"

void short_counts_open(ShortCounts *counts, Arena *owner) {
  counts->entries = memory_allocate_zeroed(SHORT_COUNT_ENTRIES, sizeof(ShortCount));
  counts->used = ARENA_ARRAY(owner, ShortCount *, SHORT_COUNT_ENTRIES / 2);
  arena_on_reset(owner, free, counts->entries);
}
