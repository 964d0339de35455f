// Scanning URLs several blocks at a time. Hosts and queries vary in length from row to row, so a
// loop over single blocks ends in a mispredicted branch; one wide step mostly covers them whole.
#pragma once

#include "base/text.h"

enum { WINDOW_BLOCKS = 4, WINDOW_SIZE = WINDOW_BLOCKS * BLOCK_SIZE };

static inline BlockMatches block_within(Block block, unsigned char lowest, unsigned char highest) {
  // Shifted to the bottom of the signed range, where one comparison tests both ends.
  BlockMatches shifted = (BlockMatches)(block + (unsigned char)(0x80 - lowest));
  return shifted < (signed char)(highest - lowest + 1 - 0x80);
}

static inline BlockMatches block_letters(Block block) {
  return block_within(block | 0x20, 'a', 'z');
}

// Whether `size` bytes can be loaded from `at`, though the text may end before them.
static inline bool window_is_loadable(Text text, size_t at, size_t size) {
  uintptr_t last_byte = (uintptr_t)text.bytes + text.length - 1;
  return (uintptr_t)text.bytes + at + size - 1 <= (last_byte | (SMALLEST_PAGE - 1));
}

// Whether `size` bytes can be loaded from anywhere in the text, or at the start of an empty one.
static inline bool window_fits_after(Text text, size_t size) {
  return ((uintptr_t)text.bytes + text.length - 1) % SMALLEST_PAGE < SMALLEST_PAGE - size;
}

// A block of a loadable window. The bytes past the text's end are arbitrary.
__attribute__((no_sanitize("address", "thread"))) static inline Block
window_block(const char *window, size_t index) {
  typedef Block UnalignedBlock __attribute__((aligned(1), may_alias));
  __asm__("" : "+r"(window)); // keeps the compiler from reasoning about the object's size
  return ((const UnalignedBlock *)window)[index];
}

static inline uint64_t window_bits(BlockMatches matches, size_t index) {
  return (uint64_t)block_mask(matches) << (index * BLOCK_SIZE);
}

// The index of a window's first match, or WINDOW_SIZE if it has none. It takes no branch.
static inline size_t window_first(uint64_t matches) {
  return mask_first(matches | 1ULL << (WINDOW_SIZE - 1)) + (matches == 0);
}

static inline uint64_t window_either(const char *window, char one, char other) {
  uint64_t found = 0;
#pragma GCC unroll 4
  for (size_t i = 0; i < WINDOW_BLOCKS; i++) {
    Block block = window_block(window, i);
    found |= window_bits((block == (unsigned char)one) | (block == (unsigned char)other), i);
  }
  return found;
}

// The first `one` or `other` at or after `at`, or else the text's length.
static inline size_t scan_for_either(Text text, size_t at, char one, char other) {
  for (; LIKELY(at < text.length && window_is_loadable(text, at, WINDOW_SIZE)); at += WINDOW_SIZE) {
    // One test for both a match and the text's end, as either alone is hard to predict.
    size_t end = LESSER(at + window_first(window_either(text.bytes + at, one, other)), text.length);
    if (LIKELY(end < at + WINDOW_SIZE)) return end;
  }
  while (at < text.length && text.bytes[at] != one && text.bytes[at] != other) at++;
  return LESSER(at, text.length);
}
