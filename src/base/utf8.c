#include "base/utf8.h"

enum { MALFORMED = 0x110000 };

static bool is_surrogate(uint32_t code_point) {
  return code_point >= 0xD800 && code_point <= 0xDFFF;
}

static uint32_t decode_multibyte(Text text, size_t *at) {
  unsigned first = (unsigned char)text.bytes[(*at)++];
  if (first < 0xC2 || first > 0xF4) return MALFORMED;
  int following = first < 0xE0 ? 1 : first < 0xF0 ? 2 : 3;
  // The second byte's range rules out overlong forms and anything past U+10FFFF.
  unsigned lowest = first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80;
  unsigned highest = first == 0xF4 ? 0x8F : 0xBF;
  uint32_t code_point = first & (0x3FU >> following);
  for (; following; following--, lowest = 0x80, highest = 0xBF) {
    unsigned byte = *at < text.length ? (unsigned char)text.bytes[*at] : 0;
    if (byte < lowest || byte > highest) return MALFORMED;
    code_point = code_point << 6 | (byte & 0x3F);
    ++*at;
  }
  return is_surrogate(code_point) ? MALFORMED : code_point;
}

uint32_t utf8_next_multibyte(Text text, size_t *at) {
  uint32_t code_point = decode_multibyte(text, at);
  return code_point == MALFORMED ? UTF8_REPLACEMENT : code_point;
}

size_t utf8_encode(uint32_t code_point, char *out) {
  if (code_point < 0x80 || is_surrogate(code_point)) {
    *out = (char)(code_point < 0x80 ? code_point : '?');
    return 1;
  }
  size_t length = code_point < 0x800 ? 2 : code_point < 0x10000 ? 3 : 4;
  for (size_t i = length - 1; i > 0; i--, code_point >>= 6)
    out[i] = (char)(0x80 | (code_point & 0x3F));
  out[0] = (char)(0xFF00U >> length | code_point);
  return length;
}

void utf8_add(Buffer *out, uint32_t code_point) {
  char *end = buffer_reserve(out, 4);
  out->length += utf8_encode(code_point, end);
}

enum { MOST_FOLLOWING = 3, STRIDE = 4 * BLOCK_SIZE };

// The bytes of a block that cannot stand after the three bytes before them.
static BlockMatches misplaced_bytes(const char *bytes) {
  Block block = block_load(bytes);
  Block before = block_load(bytes - 1);
  BlockMatches must_continue =
      (before >= 0xC0) | (block_load(bytes - 2) >= 0xE0) | (block_load(bytes - 3) >= 0xF0);
  // Each second byte rules out one first byte of three, and one of four.
  Block not_of_three = 0xE0 | ((Block)(block >= 0xA0) & 0xED);
  Block not_of_four = 0xF0 | ((Block)(block >= 0x90) & 0xF4);
  return (must_continue ^ ((block & 0xC0) == 0x80)) | ((block & 0xFE) == 0xC0) | (block >= 0xF5) |
         (before == not_of_three) | (before == not_of_four);
}

// Passes whole strides of valid text, and returns the start of the last character passed, which may
// be cut short. The text before `at` must be valid, and at least three bytes.
static size_t skip_valid_strides(Text text, size_t at) {
  for (; at + STRIDE <= text.length; at += STRIDE) {
    const char *bytes = text.bytes + at;
    Block seen = block_load(bytes - MOST_FOLLOWING);
#pragma GCC unroll 4
    for (size_t i = 0; i < STRIDE; i += BLOCK_SIZE) seen |= block_load(bytes + i);
    if (!block_non_ascii(seen)) continue;
    BlockMatches faults = {0};
    for (size_t i = 0; i < STRIDE; i += BLOCK_SIZE) faults |= misplaced_bytes(bytes + i);
    if (block_mask(faults)) break;
  }
  do at--;
  while (utf8_is_continuation(text.bytes[at]));
  return at;
}

size_t utf8_valid_prefix(Text text) {
  size_t at = 0;
  if (text.length > 2 * (size_t)STRIDE) {
    for (size_t start = 0; at < MOST_FOLLOWING; start = at) {
      if (!(text.bytes[at] & 0x80))
        at++;
      else if (decode_multibyte(text, &at) == MALFORMED)
        return start;
    }
    at = skip_valid_strides(text, at);
  }
  while (at < text.length) {
    size_t left = text.length - at;
    uint32_t high = block_non_ascii(block_load_partial(text.bytes + at, left));
    at += high ? mask_first(high) : BLOCK_SIZE;
    while (high && at < text.length && (text.bytes[at] & 0x80)) {
      size_t start = at;
      if (decode_multibyte(text, &at) == MALFORMED) return start;
    }
  }
  return text.length;
}

void utf8_add_repaired(Buffer *out, Text text) {
  for (;;) {
    size_t at = utf8_valid_prefix(text);
    buffer_add(out, text_slice(text, 0, at));
    if (at == text.length) return;
    utf8_add(out, utf8_next(text, &at));
    text = text_from(text, at);
  }
}

Text utf8_repair(Arena *arena, Text text) {
  if (utf8_is_valid(text)) return text;
  Buffer repaired = {0};
  utf8_add_repaired(&repaired, text);
  text = text_copy(arena, buffer_text(&repaired));
  buffer_free(&repaired);
  return text;
}

size_t utf8_count(Text text) {
  size_t count = text.length;
  for (size_t at = 0; at < text.length; at += BLOCK_SIZE) {
    Block block = block_load_partial(text.bytes + at, text.length - at);
    uint32_t continuations = block_mask((block & 0xC0) == 0x80) & block_first(text.length - at);
    if (continuations) count -= (size_t)__builtin_popcount(continuations);
  }
  return count;
}

Text utf8_prefix(Text text, size_t count) {
  if (count >= text.length) return text;
  if (text_is_ascii(text_slice(text, 0, count))) return text_slice(text, 0, count);
  size_t at = 0;
  for (; count && at < text.length; count--) utf8_next(text, &at);
  return text_slice(text, 0, at);
}
