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

// The double, or the float if `is_float`, that is nearest to digits * 10^exponent.
double number_from_digits(UInt128 digits, int exponent, bool is_float);

// A number as it is written: `-12.50e3`. Either run of digits may be empty, but not both.
typedef struct Numeral {
  bool negative;
  Text whole;
  Text fraction;
  int64_t exponent; // cut to about 10^12 either way
} Numeral;

// False unless all of the text is one numeral.
bool numeral_read(Text text, Numeral *numeral);

// 5 to the power of 0 to NUMBER_MAX_POWER_OF_FIVE, which is the last that fits 63 bits.
enum { NUMBER_MAX_POWER_OF_FIVE = 27 };
extern const uint64_t number_powers_of_five[];

// Writes `digits` in decimal so that it ends just before `end`, and returns where it starts.
char *number_write_digits(char *end, UInt128 digits);
