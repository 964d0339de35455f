#include "table/row_index.h"

// The C library has already asked the processor what it can do, so start-up need not ask again.
#if defined(__x86_64__) && __has_include(<sys/platform/x86.h>)
#include <immintrin.h>
#include <sys/platform/x86.h>
#define AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#endif

#define INLINE static inline __attribute__((always_inline))

// The two questions asked of a block of 64 bytes. Bit i of the answer is for byte i.
typedef struct Matcher {
  uint64_t (*equal)(const char *block, char byte);
  bool (*has_non_ascii)(const char *block);
} Matcher;

// What one block hands on to the next.
typedef struct Carry {
  uint64_t after_return; // these three are bit 0 of the next block
  uint64_t after_separator;
  uint64_t after_close;
  uint64_t in_quotes; // all ones or all zeros
} Carry;

// The bits of `mask`, each moved on to the next byte.
INLINE uint64_t following(uint64_t mask, uint64_t *carry) {
  uint64_t moved = mask << 1 | *carry;
  *carry = mask >> (INDEX_BLOCK - 1);
  return moved;
}

// The bytes from each opening quote up to its closing one.
INLINE uint64_t quoted_bytes(uint64_t quotes, Carry *carry) {
#pragma GCC unroll 6
  for (int shift = 1; shift < INDEX_BLOCK; shift *= 2) quotes ^= quotes << shift;
  quotes ^= carry->in_quotes;
  carry->in_quotes = 0 - (quotes >> (INDEX_BLOCK - 1));
  return quotes;
}

INLINE uint64_t misplaced_quotes(uint64_t quotes, uint64_t quoted, uint64_t separators,
                                 Carry *carry) {
  return (quotes & quoted & ~following(separators, &carry->after_separator)) |
         (following(quotes & ~quoted, &carry->after_close) & ~separators);
}

// These two write several entries whether or not there are that many, which is cheaper than a loop
// whose length the processor cannot predict. The spare entries are overwritten or never read.

INLINE void add_field_ends(uint16_t *out, size_t offset, uint64_t ends) {
  do {
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++, ends &= ends - 1)
      *out++ = (uint16_t)(offset + (ends ? mask_first(ends) : INDEX_BLOCK));
  } while (ends);
}

INLINE void add_row_ends(uint16_t *out, size_t field_count, uint64_t field_ends, uint64_t ends) {
  do {
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++, ends &= ends - 1)
      *out++ =
          (uint16_t)(field_count + (size_t)__builtin_popcountll(field_ends & ~ends & (ends - 1)));
  } while (ends);
}

// A byte to look for. An absent one is LF, whose matches are dropped.
static char byte_of(Text text) {
  return text.length && text.bytes[0] != '\r' ? text.bytes[0] : '\n';
}

INLINE void build(RowIndex *index, const TableFormat *format, Text text, Matcher matcher,
                  bool has_quote, bool has_escape) {
  char delimiter = byte_of(format->delimiter);
  char quote = byte_of(format->quote);
  char escape = byte_of(format->escape);
  uint64_t returns_count = format->verbatim ? 0 : UINT64_MAX;
  uint64_t quotes_end_with_line = format->kind == FORMAT_OPEN_CSV ? UINT64_MAX : 0;
  Carry carry = {.after_separator = 1};
  size_t field_count = 0;
  size_t row_count = 0;
  uint32_t tally = index->tallies[0] = 0;
  for (size_t at = 0; at < text.length; at += INDEX_BLOCK) {
    const char *block = text.bytes + at;
    uint64_t feeds = matcher.equal(block, '\n');
    uint64_t returns = matcher.equal(block, '\r') & returns_count;
    uint64_t delimiters = matcher.equal(block, delimiter) & ~feeds;
    uint64_t row_ends = returns | (feeds & ~following(returns, &carry.after_return));
    uint64_t irregular = has_escape ? matcher.equal(block, escape) & ~feeds : 0;
    if (has_quote) {
      uint64_t quotes = matcher.equal(block, quote);
      uint64_t quoted = quoted_bytes(quotes, &carry);
      irregular |= misplaced_quotes(quotes, quoted, delimiters | feeds | returns, &carry) |
                   (row_ends & quoted & quotes_end_with_line);
      delimiters &= ~quoted;
      row_ends &= ~quoted;
    }
    uint64_t field_ends = delimiters | row_ends;
    tally += matcher.has_non_ascii(block) * INDEX_NON_ASCII + (irregular != 0) * INDEX_IRREGULAR;
    index->tallies[at / INDEX_BLOCK + 1] = tally;
    add_field_ends(index->field_ends + field_count, at, field_ends);
    add_row_ends(index->row_ends + row_count, field_count, field_ends, row_ends);
    field_count += (size_t)__builtin_popcountll(field_ends);
    row_count += (size_t)__builtin_popcountll(row_ends);
  }
  index->row_count = row_count;
}

// Each kind of format gets a loop without the work that it does not need.
INLINE void build_for_format(RowIndex *index, const TableFormat *format, Text text,
                             Matcher matcher) {
  if (format->quote.length)
    build(index, format, text, matcher, true, true);
  else if (format->escape.length)
    build(index, format, text, matcher, false, true);
  else
    build(index, format, text, matcher, false, false);
}

static inline uint64_t portable_equal(const char *block, char byte) {
  uint64_t mask = 0;
#pragma GCC unroll 4
  for (int at = 0; at < INDEX_BLOCK; at += BLOCK_SIZE)
    mask |= (uint64_t)block_mask(block_load(block + at) == (unsigned char)byte) << at;
  return mask;
}

static inline bool portable_has_non_ascii(const char *block) {
  Block all = {0};
#pragma GCC unroll 4
  for (int at = 0; at < INDEX_BLOCK; at += BLOCK_SIZE) all |= block_load(block + at);
  return block_non_ascii(all) != 0;
}

void row_index_build_portable(RowIndex *index, const TableFormat *format, Text text) {
  build_for_format(index, format, text, (Matcher){portable_equal, portable_has_non_ascii});
}

#ifdef AVX2
AVX2 static inline __m256i avx2_half(const char *block, int half) {
  return _mm256_loadu_si256((const __m256i *)block + half);
}

AVX2 static inline uint64_t avx2_equal(const char *block, char byte) {
  __m256i sought = _mm256_set1_epi8(byte);
  uint64_t low = (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(avx2_half(block, 0), sought));
  uint64_t high = (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(avx2_half(block, 1), sought));
  return low | high << (INDEX_BLOCK / 2);
}

AVX2 static inline bool avx2_has_non_ascii(const char *block) {
  return _mm256_movemask_epi8(_mm256_or_si256(avx2_half(block, 0), avx2_half(block, 1))) != 0;
}

AVX2 static void build_with_avx2(RowIndex *index, const TableFormat *format, Text text) {
  build_for_format(index, format, text, (Matcher){avx2_equal, avx2_has_non_ascii});
}
#endif

void row_index_build(RowIndex *index, const TableFormat *format, Text text) {
#ifdef AVX2
  if (CPU_FEATURE_ACTIVE(AVX2) && CPU_FEATURE_ACTIVE(BMI2)) {
    build_with_avx2(index, format, text);
    return;
  }
#endif
  row_index_build_portable(index, format, text);
}

bool row_index_supports(const TableFormat *format) {
  Text marks[] = {format->delimiter, format->quote, format->escape};
  for (size_t i = 0; i < COUNT_OF(marks); i++)
    if (marks[i].length > 1 || !text_is_ascii(marks[i])) return false;
  if (format->quote.length && byte_of(format->quote) == '\n') return false;
  return format->kind != FORMAT_REGEX && !format->last_takes_rest && !format->trims;
}
