// Up to 32 bytes of text in two vectors, to be compared or hashed without a branch on the
// length. Hosts, keys and most other fields are that short, and their lengths are unpredictable.
#pragma once

#include "base/text.h"

enum { SHORT_TEXT_BYTES = 2 * BLOCK_SIZE };

// The bytes past the text are zeros.
typedef struct ShortText {
  Block low;
  Block high;
} ShortText;

// For short_text_load alone.
ShortText short_text_load_slowly(Text text);

// Whether the text is short, and its two vectors lie within a page, where reading past its end is
// harmless. An empty text may point to the start of a page that is not there.
static inline bool short_text_is_loadable(Text text) {
  return text.length <= SHORT_TEXT_BYTES &&
         ((uintptr_t)text.bytes - 1) % SMALLEST_PAGE < SMALLEST_PAGE - SHORT_TEXT_BYTES;
}

// The text must be loadable.
__attribute__((no_sanitize("address", "thread"))) static inline ShortText
short_text_load_at_once(Text text) {
  typedef Block UnalignedBlock __attribute__((aligned(1), may_alias));
  __asm__("" : "+r"(text.bytes)); // keeps the compiler from reasoning about the object's size
  const UnalignedBlock *blocks = (const UnalignedBlock *)text.bytes;
  const BlockMatches places = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  signed char length = (signed char)text.length;
  return (ShortText){blocks[0] & (Block)(places < length),
                     blocks[1] & (Block)(places + BLOCK_SIZE < length)};
}

// The text must have at most SHORT_TEXT_BYTES.
static inline ShortText short_text_load(Text text) {
  return LIKELY(short_text_is_loadable(text)) ? short_text_load_at_once(text)
                                              : short_text_load_slowly(text);
}

static inline bool short_text_equal(ShortText a, ShortText b) {
  return block_mask((a.low == b.low) & (a.high == b.high)) == block_first(BLOCK_SIZE);
}

static inline uint64_t short_text_fold(Block block, uint64_t left, uint64_t right) {
  typedef uint64_t Words __attribute__((vector_size(BLOCK_SIZE)));
  Words words = (Words)block;
  UInt128 product = (UInt128)(words[0] ^ left) * (words[1] ^ right);
  return (uint64_t)product ^ (uint64_t)(product >> 64);
}

// For hash tables, never for results. The constants are the fractions of the roots of 2, 3, 5, 7.
static inline uint64_t short_text_hash(ShortText text, size_t length) {
  uint64_t hash = short_text_fold(text.low, 0x6A09E667F3BCC908U, 0xBB67AE8584CAA73BU + length) +
                  short_text_fold(text.high, 0x3C6EF372FE94F82BU, 0xA54FF53A5F1D36F1U);
  return hash ^ hash >> 32;
}
