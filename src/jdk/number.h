// Floating-point numbers to text and back, as Java 21 does it.
#pragma once

#include "base/buffer.h"

// The shortest decimal that reads back as a finite number: digits * 10^exponent, without its sign.
typedef struct ShortestDecimal {
  uint64_t digits;
  int exponent;
} ShortestDecimal;

ShortestDecimal number_shortest(double real, bool is_float);

// Double.toString, or Float.toString if `is_float`.
void number_print(Buffer *out, double real, bool is_float);

// Double.parseDouble, or Float.parseFloat if `is_float`; false where Java throws.
bool number_parse(Text text, bool is_float, double *real);
