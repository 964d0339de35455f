// Integers in any radix from 2 to 36.
#pragma once

#include "base/ascii.h"
#include "base/text.h"

enum { RADIX_LEAST = 2, RADIX_MOST = 36 };

static inline bool radix_is_valid(int64_t radix) {
  return radix >= RADIX_LEAST && radix <= RADIX_MOST;
}

// The value of an ASCII digit or letter; RADIX_MOST for anything else.
static inline unsigned radix_digit_value(int c) {
  if (ascii_is_digit(c)) return (unsigned)(c - '0');
  return ascii_is_letter(c) ? (unsigned)(ascii_lower(c) - 'a' + 10) : RADIX_MOST;
}

// The digits of `magnitude`, after a minus if `negative`.
Text radix_print(Arena *arena, uint64_t magnitude, bool negative, unsigned radix, bool upper_case);
