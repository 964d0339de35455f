// Finds a parameter in a query string, as the regex `(&|^)KEY=([^&]*)` does when KEY is plain text.
#pragma once

#include "url/scan.h"

// Whether query_find can look for this key.
static inline bool query_can_find(Text key) {
  return scan_for_either(key, 0, '&', '#') == key.length;
}

static inline bool query_has_key_at(Text query, size_t at, Text key) {
  if (query.length - at <= key.length || query.bytes[at + key.length] != '=') return false;
  for (size_t i = 0; i < key.length; i++)
    if (query.bytes[at + i] != key.bytes[i]) return false;
  return true;
}

// The positions in a window where `&KEY=` may start, judged by its two ends, or where a `#` is.
static inline uint64_t query_candidates(Text query, size_t at, Text key) {
  size_t equals = key.length + 1;
  if (UNLIKELY(!window_is_loadable(query, at + equals, WINDOW_SIZE))) return UINT64_MAX;
  uint64_t found = 0;
#pragma GCC unroll 4
  for (size_t i = 0; i < WINDOW_BLOCKS; i++) {
    Block block = window_block(query.bytes + at, i);
    Block after_key = window_block(query.bytes + at + equals, i);
    found |= window_bits(((block == '&') & (after_key == '=')) | (block == '#'), i);
  }
  return found;
}

static inline size_t query_find_key(Text query, Text key) {
  if (query_has_key_at(query, 0, key)) return 0;
  for (size_t at = 0; at < query.length; at += WINDOW_SIZE) {
    for (uint64_t found = query_candidates(query, at, key); found; found &= found - 1) {
      size_t mark = at + mask_first(found);
      if (mark >= query.length || query.bytes[mark] == '#') return TEXT_NOWHERE;
      if (query.bytes[mark] == '&' && query_has_key_at(query, mark + 1, key)) return mark + 1;
    }
  }
  return TEXT_NOWHERE;
}

// The first value of `key`, undecoded, or NULL bytes if there is none. `query` starts after the `?`
// and may run on into the fragment, which is not searched.
static inline Text query_find(Text query, Text key) {
  size_t start = query_find_key(query, key);
  if (start == TEXT_NOWHERE) return (Text){0};
  start += key.length + 1;
  return text_slice(query, start, scan_for_either(query, start, '&', '#'));
}

// False if `KEY=` is nowhere in the URL, judged by its two ends. Most rows lack a given key, and
// this is much quicker than finding their query. The last blocks overlap, so as to stay in the URL.
static inline bool query_may_have(Text url, Text key) {
  enum { BLOCKS_A_STEP = 8 };
  if (UNLIKELY(url.length < key.length + BLOCK_SIZE || !key.length)) return true;
  size_t last = url.length - key.length - BLOCK_SIZE;
  BlockMatches found = {0};
  for (size_t start = 0; start <= last + BLOCK_SIZE - 1; start += BLOCKS_A_STEP * BLOCK_SIZE) {
#pragma GCC unroll 8
    for (size_t i = 0; i < BLOCKS_A_STEP; i++) {
      const char *bytes = url.bytes + LESSER(start + i * BLOCK_SIZE, last);
      found |= (block_load(bytes) == (unsigned char)key.bytes[0]) &
               (block_load(bytes + key.length) == '=');
    }
  }
  return block_mask(found) != 0;
}
