// How often each short string occurs. The strings lie in the table itself, so counting one that is
// known touches a single cache line or two. `ShortCounts counts = {0}` is empty.
#pragma once

#include "base/short_text.h"

typedef struct ShortCount {
  ShortText text;
  size_t length;
  int64_t count; // 0 while the entry is free
} ShortCount;

enum { SHORT_COUNT_ENTRIES = 1 << 15 };

typedef struct ShortCounts {
  ShortCount *entries; // NULL until short_counts_open
  ShortCount **used;
  size_t used_count;
} ShortCounts;

// The table is freed with `owner`.
void short_counts_open(ShortCounts *counts, Arena *owner);

// False if the text is new and the table is full.
static ALWAYS_INLINE bool short_counts_add(ShortCounts *counts, ShortText text, size_t length) {
  for (size_t at = short_text_hash(text, length);; at++) {
    ShortCount *entry = &counts->entries[at % SHORT_COUNT_ENTRIES];
    if (UNLIKELY(!entry->count)) {
      if (counts->used_count == SHORT_COUNT_ENTRIES / 2) return false;
      *entry = (ShortCount){text, length};
      counts->used[counts->used_count++] = entry;
    } else if (UNLIKELY(entry->length != length || !short_text_equal(entry->text, text))) {
      continue;
    }
    entry->count++;
    return true;
  }
}
