#include "jdk/letter_case.h"

#include <unicode/uchar.h>
#include <unicode/ustring.h>

#include "base/utf8.h"

enum { DOTTED_CAPITAL_I = 0x130, CAPITAL_SIGMA = 0x3A3, FINAL_SIGMA = 0x3C2 };

// The next character in one direction that is no mark or format character, or else 0.
static UChar32 step(Text text, size_t *at, bool forwards) {
  while (forwards ? *at < text.length : *at > 0) {
    if (!forwards)
      while (utf8_is_continuation(text.bytes[--*at])) {
      }
    size_t end = *at;
    UChar32 code = (UChar32)utf8_next(text, &end);
    if (forwards) *at = end;
    if (!(U_GET_GC_MASK(code) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK))) return code;
  }
  return 0;
}

static bool is_letter(UChar32 code) {
  return (U_GET_GC_MASK(code) & (U_GC_L_MASK | U_GC_MC_MASK)) &&
         !u_hasBinaryProperty(code, UCHAR_IDEOGRAPHIC) && (code < 0x3040 || code > 0x30FF);
}

static bool is_number(UChar32 code) {
  return U_GET_GC_MASK(code) & U_GC_N_MASK;
}

// Whether punctuation leaves a word whole, as in "don't" and "1,000".
static bool joins(UChar32 one_side, UChar32 mark, UChar32 other_side) {
  bool joins_any = mark == '.' || mark == '\'' || mark == '"';
  if (is_number(one_side) && is_number(other_side)) return joins_any || mark == ',';
  return is_letter(one_side) && is_letter(other_side) &&
         (joins_any || mark == 0x2027 || (U_GET_GC_MASK(mark) & (U_GC_PD_MASK | U_GC_PC_MASK)));
}

// Whether the word that a sigma is in has a cased letter on one side of it.
static bool word_has_cased(Text text, size_t at, bool forwards) {
  for (UChar32 previous = CAPITAL_SIGMA;;) {
    UChar32 code = step(text, &at, forwards);
    if (!is_letter(code) && !is_number(code)) {
      UChar32 mark = code;
      code = step(text, &at, forwards);
      if (!joins(previous, mark, code)) return false;
    }
    if (u_hasBinaryProperty(code, UCHAR_CASED)) return true;
    previous = code;
  }
}

// Each writes the character at `*at` in its case, moves past it, and returns the bytes written.
typedef size_t CaseWriter(Text text, size_t *at, char *out);

// Java finds a final sigma by words, where ICU looks only at its neighbours.
static size_t write_lower(Text text, size_t *at, char *out) {
  size_t start = *at;
  uint32_t code = utf8_next(text, at);
  bool final = code == CAPITAL_SIGMA && word_has_cased(text, start, false) &&
               !word_has_cased(text, *at, true);
  size_t length = utf8_encode(final ? FINAL_SIGMA : (uint32_t)u_tolower((UChar32)code), out);
  return length + (code == DOTTED_CAPITAL_I ? utf8_encode(0x307, out + length) : 0);
}

// Holds every character whose upper case is several, by Unicode's SpecialCasing.txt.
static bool may_expand(uint32_t code) {
  return code == 0xDF || code == 0x149 || code == 0x1F0 || code == 0x390 || code == 0x3B0 ||
         code == 0x587 || (code >= 0x1E96 && code <= 0x1FFF) || (code >= 0xFB00 && code <= 0xFB17);
}

static size_t write_upper(Text text, size_t *at, char *out) {
  uint32_t code = utf8_next(text, at);
  if (LIKELY(!may_expand(code))) return utf8_encode((uint32_t)u_toupper((UChar32)code), out);
  UChar units[4];
  UErrorCode status = U_ZERO_ERROR;
  int32_t count = u_strToUpper(units, COUNT_OF(units), &(UChar){(UChar)code}, 1, "", &status);
  size_t length = 0;
  for (int32_t i = 0; i < count; i++) length += utf8_encode(units[i], out + length);
  return length;
}

// Flips the case of the 26 letters from `first`, up to the first byte that is not ASCII, and
// returns how far that is. It writes whole blocks.
static inline size_t flip_ascii(Text text, unsigned char first, char *out) {
  for (size_t at = 0; at < text.length; at += BLOCK_SIZE) {
    Block block = block_load_partial(text.bytes + at, text.length - at);
    block ^= (Block)((Block)(block - first) < 26) & ('a' - 'A');
    memcpy(out + at, &block, sizeof block);
    uint32_t others = block_non_ascii(block);
    if (others) return LESSER(at + mask_first(others), text.length);
  }
  return text.length;
}

static Text change_case(Arena *arena, Text text, unsigned char first, CaseWriter *write) {
  char *out = arena_allocate(arena, text.length + BLOCK_SIZE);
  size_t at = flip_ascii(text, first, out);
  if (LIKELY(at == text.length)) return (Text){out, at};
  out = memcpy(arena_allocate(arena, at + 3 * (text.length - at) + BLOCK_SIZE), out, at);
  size_t length = at;
  while (at < text.length) {
    while (at < text.length && (text.bytes[at] & 0x80)) length += write(text, &at, out + length);
    size_t flipped = flip_ascii(text_from(text, at), first, out + length);
    at += flipped;
    length += flipped;
  }
  return (Text){out, length};
}

Text case_lower(Arena *arena, Text text) {
  return change_case(arena, text, 'A', write_lower);
}

Text case_upper(Arena *arena, Text text) {
  return change_case(arena, text, 'a', write_upper);
}
