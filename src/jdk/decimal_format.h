// java.text.DecimalFormat, with the symbols of English and no currency.
#pragma once

#include "base/buffer.h"

// The text around a number.
typedef struct Affixes {
  Text prefix;
  Text suffix;
} Affixes;

typedef struct DecimalFormat {
  Affixes positive;
  Affixes negative;
  int least_whole; // digits before the point
  int most_whole;  // matters only with an exponent
  int least_fraction;
  int most_fraction;
  int least_exponent; // digits; 0 for no exponent
  int group;          // digits between commas; 0 for no commas
  int shift;          // powers of ten to multiply by, for % and the per mille sign
  bool always_point;
} DecimalFormat;

// With commas, and exactly this many places.
DecimalFormat decimal_format_fixed(int places);

// Reads a pattern in valid UTF-8, such as `#,##0.00`. Returns what is wrong with it, or NULL.
const char *decimal_format_parse(Arena *arena, Text pattern, DecimalFormat *format);

// Each rounds half to even.
void decimal_format_add_real(Buffer *out, const DecimalFormat *format, double real);
void decimal_format_add_integer(Buffer *out, const DecimalFormat *format, int64_t integer);
void decimal_format_add_decimal(Buffer *out, const DecimalFormat *format, Int128 unscaled,
                                int scale);
