// Sixteen bytes at a time. Compare a Block with a byte (`block == '/'`, `block <= ' '`), join the
// results with | and &, and take block_mask() of that: bit i is set where byte i matched.
// The compiler turns this into SSE2, NEON or plain integer code.
#pragma once

#include <string.h>

#include "base/common.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { BLOCK_SIZE = 16, SMALLEST_PAGE = 4096 };

typedef unsigned char Block __attribute__((vector_size(BLOCK_SIZE)));
typedef signed char BlockMatches __attribute__((vector_size(BLOCK_SIZE)));

static inline Block block_load(const char *bytes) {
  Block block;
  memcpy(&block, bytes, sizeof block);
  return block;
}

// Loads a block of which only the first `length` bytes (at least one) need exist. The others are
// arbitrary: drop their matches with block_first(). Reading past the end is harmless within a page.
__attribute__((no_sanitize("address", "thread"))) static inline Block
block_load_partial(const char *bytes, size_t length) {
  typedef Block UnalignedBlock __attribute__((aligned(1), may_alias));
  if (LIKELY((uintptr_t)bytes % SMALLEST_PAGE <= SMALLEST_PAGE - BLOCK_SIZE)) {
    __asm__("" : "+r"(bytes)); // keeps the compiler from reasoning about the object's size
    return *(const UnalignedBlock *)bytes;
  }
  Block block = {0};
  memcpy(&block, bytes, LESSER(length, sizeof block));
  return block;
}

static inline uint32_t block_mask(BlockMatches matches) {
#ifdef __SSE2__
  return (uint32_t)_mm_movemask_epi8((__m128i)matches);
#else
  uint32_t mask = 0;
  for (int i = 0; i < BLOCK_SIZE; i++) mask |= (uint32_t)(matches[i] < 0) << i;
  return mask;
#endif
}

// The mask of the bytes that are not ASCII.
static inline uint32_t block_non_ascii(Block block) {
  return block_mask((BlockMatches)block);
}

// The mask of the first `length` bytes of a block.
static inline uint32_t block_first(size_t length) {
  return (1U << LESSER(length, (size_t)BLOCK_SIZE)) - 1;
}

// The index of the lowest bit of a mask that is not zero.
static inline size_t mask_first(uint64_t mask) {
  return (size_t)__builtin_ctzll(mask);
}
