#include "table/row_index.h"

// The C library has already asked the processor what it can do, so start-up need not ask again.
#if defined(__x86_64__) && __has_include(<sys/platform/x86.h>)
#include <immintrin.h>
#include <sys/platform/x86.h>
#define AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt,pclmul")))
#endif

// What a processor may do with wider instructions. A block is 64 bytes, and bit i is for byte i.
typedef struct Matcher {
  uint64_t (*equal)(const char *block, char byte);
  bool (*has_non_ascii)(const char *block);
  bool (*has_rare)(const char *block, char escape); // that, a CR, or a byte that is not ASCII
  size_t (*first)(uint64_t mask);                   // anything if no bit is set
  uint64_t (*running_parity)(uint64_t mask);
} Matcher;

// The bytes to look for. One that the format lacks repeats LF or CR.
typedef struct Marks {
  char delimiter;
  char quote;
  char escape;
  // These three are all ones or all zeros.
  uint64_t has_escape;
  uint64_t returns_end_rows;
  uint64_t quotes_end_with_line;
} Marks;

static Marks marks_of(const TableFormat *format) {
  bool has_delimiter = format->delimiter.length && format->delimiter.bytes[0] != '\r';
  return (Marks){.delimiter = has_delimiter ? format->delimiter.bytes[0] : '\n',
                 .quote = format->quote.length ? format->quote.bytes[0] : '\n',
                 .escape = format->escape.length ? format->escape.bytes[0] : '\r',
                 .has_escape = format->escape.length ? UINT64_MAX : 0,
                 .returns_end_rows = format->verbatim ? 0 : UINT64_MAX,
                 .quotes_end_with_line = format->kind == FORMAT_OPEN_CSV ? UINT64_MAX : 0};
}

// What one block hands on to the next.
typedef struct Carry {
  uint64_t after_return; // these three are bit 0 of the next block
  uint64_t after_separator;
  uint64_t after_close;
  uint64_t in_quotes; // all ones or all zeros
} Carry;

// The bits of `mask`, each moved on to the next byte.
static ALWAYS_INLINE uint64_t following(uint64_t mask, uint64_t *carry) {
  uint64_t moved = mask << 1 | *carry;
  *carry = mask >> (INDEX_BLOCK - 1);
  return moved;
}

// The bytes from each opening quote up to its closing one.
static ALWAYS_INLINE uint64_t quoted_bytes(uint64_t quotes, Carry *carry, Matcher matcher) {
  uint64_t quoted = matcher.running_parity(quotes) ^ carry->in_quotes;
  carry->in_quotes = 0 - (quoted >> (INDEX_BLOCK - 1));
  return quoted;
}

static ALWAYS_INLINE uint64_t misplaced_quotes(uint64_t quotes, uint64_t quoted,
                                               uint64_t separators, Carry *carry) {
  return (quotes & quoted & ~following(separators, &carry->after_separator)) |
         (following(quotes & ~quoted, &carry->after_close) & ~separators);
}

// Writes four entries whether or not there are that many, which is cheaper than a loop whose
// length the processor cannot predict. The spare entries are overwritten or never read.
static ALWAYS_INLINE uint16_t *add_field_ends(uint16_t *out, size_t offset, uint64_t ends,
                                              Matcher matcher) {
  uint16_t *after = out + __builtin_popcountll(ends);
  do {
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++, ends &= ends - 1) {
      size_t end = offset + matcher.first(ends);
      __asm__("" : "+r"(end)); // gathering the four into a vector would be slower
      *out++ = (uint16_t)end;
    }
  } while (UNLIKELY(ends));
  return after;
}

// Rows nearly always have the same number of fields, and then only their last need be looked at.
static void find_row_ends(RowIndex *index, const char *text, size_t field_count, char delimiter) {
  const uint16_t *ends = index->field_ends;
  size_t rows = index->row_count;
  if (!rows) return;
  if (delimiter == '\n') delimiter = '\0'; // there is none, and every field ends its row
  while (text[ends[field_count - 1]] == delimiter) field_count--;
  size_t width = field_count / rows;
  size_t row = 0;
  for (size_t last = width - 1; row < rows && text[ends[last]] != delimiter; last += width)
    index->row_ends[row++] = (uint16_t)last;
  if (row == rows) return;
  row = 0;
  for (size_t field = 0; field < field_count; field++) {
    index->row_ends[row] = (uint16_t)field;
    row += text[ends[field]] != delimiter;
  }
}

// Unless it `heeds_rare` bytes this only watches for them, and is false if there were any.
static ALWAYS_INLINE bool build(RowIndex *index, Marks marks, Text text, Matcher matcher,
                                bool has_quote, bool heeds_rare) {
  Carry carry = {.after_separator = 1};
  uint16_t *out = index->field_ends;
  uint32_t *tallies = index->tallies;
  uint32_t tally = *tallies = 0;
  uint64_t oddities = 0;
  size_t row_count = 0;
  for (size_t at = 0; at < text.length; at += INDEX_BLOCK) {
    const char *block = text.bytes + at;
    uint64_t feeds = matcher.equal(block, '\n');
    uint64_t delimiters = matcher.equal(block, marks.delimiter);
    uint64_t separators = feeds | delimiters;
    uint64_t field_ends = separators;
    uint64_t row_ends = feeds;
    uint64_t irregular = 0;
    if (heeds_rare) {
      uint64_t returns = matcher.equal(block, '\r') & marks.returns_end_rows;
      row_ends = returns | (feeds & ~following(returns, &carry.after_return));
      field_ends = (delimiters & ~feeds) | row_ends;
      separators |= returns;
      irregular = matcher.equal(block, marks.escape) & marks.has_escape;
    } else if (UNLIKELY(matcher.has_rare(block, marks.escape))) {
      return false;
    }
    uint64_t quotes = has_quote ? matcher.equal(block, marks.quote) : 0;
    if (!(quotes | carry.in_quotes | carry.after_close)) {
      following(separators, &carry.after_separator);
    } else {
      uint64_t quoted = quoted_bytes(quotes, &carry, matcher);
      irregular |= misplaced_quotes(quotes, quoted, separators, &carry) |
                   (row_ends & quoted & marks.quotes_end_with_line);
      field_ends &= ~quoted;
      row_ends &= ~quoted;
    }
    oddities |= irregular;
    if (heeds_rare) {
      tally += matcher.has_non_ascii(block) * INDEX_NON_ASCII + (irregular != 0) * INDEX_IRREGULAR;
      *++tallies = tally;
    }
    out = add_field_ends(out, at, field_ends, matcher);
    row_count += (size_t)__builtin_popcountll(row_ends);
  }
  index->row_count = row_count;
  find_row_ends(index, text.bytes, (size_t)(out - index->field_ends), marks.delimiter);
  return heeds_rare || !oddities;
}

// Each kind of text gets a loop without the work that it does not need.
static ALWAYS_INLINE void build_for_format(RowIndex *index, const TableFormat *format, Text text,
                                           Matcher matcher) {
  Marks marks = marks_of(format);
  bool has_quote = format->quote.length;
  if (index->is_plain)
    index->is_plain = has_quote ? build(index, marks, text, matcher, true, false)
                                : build(index, marks, text, matcher, false, false);
  if (index->is_plain) return;
  if (has_quote)
    build(index, marks, text, matcher, true, true);
  else
    build(index, marks, text, matcher, false, true);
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

static inline bool portable_has_rare(const char *block, char escape) {
  Block all = {0};
#pragma GCC unroll 4
  for (int at = 0; at < INDEX_BLOCK; at += BLOCK_SIZE) {
    Block bytes = block_load(block + at);
    all |= bytes | (Block)((bytes == '\r') | (bytes == (unsigned char)escape));
  }
  return block_non_ascii(all) != 0;
}

static inline size_t portable_first(uint64_t mask) {
  return mask_first(mask | (uint64_t)1 << (INDEX_BLOCK - 1));
}

static inline uint64_t portable_running_parity(uint64_t mask) {
#pragma GCC unroll 6
  for (int shift = 1; shift < INDEX_BLOCK; shift *= 2) mask ^= mask << shift;
  return mask;
}

void row_index_build_portable(RowIndex *index, const TableFormat *format, Text text) {
  build_for_format(index, format, text,
                   (Matcher){portable_equal, portable_has_non_ascii, portable_has_rare,
                             portable_first, portable_running_parity});
}

#ifdef AVX2
AVX2 static inline __m256i avx2_half(const char *block, int half) {
  return _mm256_loadu_si256((const __m256i *)block + half);
}

AVX2 static inline __m256i avx2_matches(const char *block, int half, char byte) {
  return _mm256_cmpeq_epi8(avx2_half(block, half), _mm256_set1_epi8(byte));
}

AVX2 static inline uint64_t avx2_equal(const char *block, char byte) {
  uint64_t low = (uint32_t)_mm256_movemask_epi8(avx2_matches(block, 0, byte));
  uint64_t high = (uint32_t)_mm256_movemask_epi8(avx2_matches(block, 1, byte));
  return low | high << (INDEX_BLOCK / 2);
}

AVX2 static inline bool avx2_has_non_ascii(const char *block) {
  return _mm256_movemask_epi8(avx2_half(block, 0) | avx2_half(block, 1)) != 0;
}

AVX2 static inline bool avx2_has_rare(const char *block, char escape) {
  return _mm256_movemask_epi8(avx2_half(block, 0) | avx2_half(block, 1) |
                              avx2_matches(block, 0, '\r') | avx2_matches(block, 1, '\r') |
                              avx2_matches(block, 0, escape) | avx2_matches(block, 1, escape)) != 0;
}

AVX2 static inline size_t avx2_first(uint64_t mask) {
  return _tzcnt_u64(mask);
}

// A carry-less product with all ones.
AVX2 static inline uint64_t avx2_running_parity(uint64_t mask) {
  return (uint64_t)_mm_cvtsi128_si64(
      _mm_clmulepi64_si128(_mm_cvtsi64_si128((int64_t)mask), _mm_set1_epi8(-1), 0));
}

AVX2 static void build_with_avx2(RowIndex *index, const TableFormat *format, Text text) {
  build_for_format(
      index, format, text,
      (Matcher){avx2_equal, avx2_has_non_ascii, avx2_has_rare, avx2_first, avx2_running_parity});
  _mm256_zeroupper(); // gcc leaves it out here, and all later SSE code would stall
}
#endif

void row_index_build(RowIndex *index, const TableFormat *format, Text text) {
#ifdef AVX2
  if (CPU_FEATURE_ACTIVE(AVX2) && CPU_FEATURE_ACTIVE(BMI2) && CPU_FEATURE_ACTIVE(PCLMULQDQ)) {
    build_with_avx2(index, format, text);
    return;
  }
#endif
  row_index_build_portable(index, format, text);
}

static bool is_indexable(Text mark) {
  return !mark.length || (mark.length == 1 && mark.bytes[0] && text_is_ascii(mark));
}

bool row_index_supports(const TableFormat *format) {
  if (!is_indexable(format->delimiter) || !is_indexable(format->quote) ||
      !is_indexable(format->escape) || text_is(format->quote, "\n") || text_is(format->quote, "\r"))
    return false;
  return format->kind != FORMAT_REGEX && !format->last_takes_rest && !format->trims;
}
