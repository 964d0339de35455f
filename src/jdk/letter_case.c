#include "jdk/letter_case.h"

#include <unicode/ucasemap.h>
#include <unicode/uchar.h>

#include "base/utf8.h"

enum { DOTTED_CAPITAL_I = 0x130, CAPITAL_SIGMA = 0x3A3, FINAL_SIGMA = 0x3C2 };

// Flips the case of the 26 letters from `first`. NULL bytes unless the text is ASCII.
static Text flip_ascii(Arena *arena, Text text, unsigned char first) {
  char *flipped = arena_allocate(arena, text.length + BLOCK_SIZE);
  for (size_t at = 0; at < text.length; at += BLOCK_SIZE) {
    Block block = block_load_partial(text.bytes + at, text.length - at);
    if (block_non_ascii(block) & block_first(text.length - at)) return (Text){0};
    block ^= (Block)((Block)(block - first) < 26) & ('a' - 'A');
    memcpy(flipped + at, &block, sizeof block);
  }
  return (Text){flipped, text.length};
}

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

// Java finds a final sigma by words, where ICU looks only at its neighbours.
Text case_lower(Arena *arena, Text text) {
  Text ascii = flip_ascii(arena, text, 'A');
  if (LIKELY(ascii.bytes)) return ascii;
  char *lower = arena_allocate(arena, text.length + text.length / 2);
  size_t length = 0;
  for (size_t at = 0; at < text.length;) {
    size_t start = at;
    uint32_t code = utf8_next(text, &at);
    bool final = code == CAPITAL_SIGMA && word_has_cased(text, start, false) &&
                 !word_has_cased(text, at, true);
    length += utf8_encode(final ? FINAL_SIGMA : (uint32_t)u_tolower((UChar32)code), lower + length);
    if (code == DOTTED_CAPITAL_I) length += utf8_encode(0x307, lower + length);
  }
  return (Text){lower, length};
}

Text case_upper(Arena *arena, Text text) {
  Text ascii = flip_ascii(arena, text, 'a');
  if (LIKELY(ascii.bytes)) return ascii;
  int32_t room = (int32_t)LESSER(text.length * 3, (size_t)INT32_MAX);
  char *upper = arena_allocate(arena, (size_t)room);
  UErrorCode status = U_ZERO_ERROR;
  UCaseMap *map = ucasemap_open("", 0, &status);
  int32_t length =
      ucasemap_utf8ToUpper(map, upper, room, text.bytes, (int32_t)text.length, &status);
  ucasemap_close(map);
  return (Text){upper, U_SUCCESS(status) ? (size_t)length : (size_t)room};
}
