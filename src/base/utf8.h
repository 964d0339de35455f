// UTF-8 as Java reads and writes it. Every function is safe on malformed text.
#pragma once

#include "base/buffer.h"

enum { UTF8_REPLACEMENT = 0xFFFD };

// For utf8_next alone.
uint32_t utf8_next_multibyte(Text text, size_t *at);

// The code point at `*at`, which must be inside the text and is moved past it. Malformed bytes
// give one U+FFFD for each longest valid prefix or stray byte; an encoded surrogate counts once.
static inline uint32_t utf8_next(Text text, size_t *at) {
  unsigned char first = (unsigned char)text.bytes[*at];
  if (UNLIKELY(first >= 0x80)) return utf8_next_multibyte(text, at);
  ++*at;
  return first;
}

static inline bool utf8_is_continuation(char byte) {
  return (byte & 0xC0) == 0x80;
}

// Writes one to four bytes and returns how many. Half a surrogate pair becomes '?', as in Java.
size_t utf8_encode(uint32_t code_point, char *out);
void utf8_add(Buffer *out, uint32_t code_point);

// The offset of the first malformed byte, or the text's length.
size_t utf8_valid_prefix(Text text);

static inline bool utf8_is_valid(Text text) {
  return utf8_valid_prefix(text) == text.length;
}

// With U+FFFD in place of what is malformed. utf8_repair returns valid text as it is.
void utf8_add_repaired(Buffer *out, Text text);
Text utf8_repair(Arena *arena, Text text);

// Code points, counted as the bytes that are not continuations.
size_t utf8_count(Text text);

// The first `count` code points, or all the text if it has fewer.
Text utf8_prefix(Text text, size_t count);
