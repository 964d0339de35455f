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

// Reads the decimal digits that `text` starts with, and returns how many there are. With none the
// number is 0, and one that is too large is INT64_MAX.
static inline size_t integer_read_digits(Text text, int64_t *number) {
  size_t count = 0;
  for (*number = 0; count < text.length && ascii_is_digit(text.bytes[count]); count++)
    if (__builtin_mul_overflow(*number, 10, number) ||
        __builtin_add_overflow(*number, text.bytes[count] - '0', number))
      *number = INT64_MAX;
  return count;
}

// Whether the text is nothing but decimal digits, worth at most `most`. Empty text is 0.
static inline bool integer_read_up_to(Text text, int64_t most, int64_t *number) {
  return integer_read_digits(text, number) == text.length && *number <= most;
}

// The digits of `magnitude`, after a minus if `negative`.
Text radix_print(Arena *arena, uint64_t magnitude, bool negative, unsigned radix, bool upper_case);
