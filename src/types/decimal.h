// Decimal numbers as unscaled 128-bit integers; the scale is in their type.
// A function that returns false found that the result does not fit `to`.
#pragma once

#include "types/value.h"

// The number that a text spells, rounded half up to the scale of `to`, as CAST reads it.
bool decimal_parse(Text text, const Type *to, Int128 *result);

// A literal such as `1.50` or `1e3`, in the narrowest type that holds it once trailing zeros are
// shed. Fractions are rounded to fit 38 digits.
bool decimal_parse_literal(Arena *arena, Text text, const Type **type, Int128 *result);

// Changes the scale, rounding half up. An integer is a decimal of scale 0.
bool decimal_convert(Int128 unscaled, int scale, const Type *to, Int128 *result);

// From the shortest digits of a double, or of a float if `is_float`.
bool decimal_from_real(double real, bool is_float, const Type *to, Int128 *result);

double decimal_to_double(Int128 unscaled, int scale);
float decimal_to_float(Int128 unscaled, int scale);

// 10 to the power of 0 to 38.
Int128 decimal_power_of_ten(int exponent);

// The digits of the magnitude; 1 for zero.
int decimal_digit_count(Int128 unscaled);

// Plain digits with exactly `scale` places, or without trailing zeros if `trimmed`.
void decimal_print(Buffer *out, Int128 unscaled, int scale, bool trimmed);

// Each rounds half up to the scale of `to`. The divisor is not zero. As in Hive, a product of more
// than 38 digits does not fit, even if most of them would be rounded away.
bool decimal_add(Int128 a, int a_scale, Int128 b, int b_scale, const Type *to, Int128 *result);
bool decimal_multiply(Int128 a, int a_scale, Int128 b, int b_scale, const Type *to, Int128 *result);
bool decimal_divide(Int128 a, int a_scale, Int128 b, int b_scale, const Type *to, Int128 *result);

// With the sign of `a`. The divisor is not zero.
bool decimal_remainder(Int128 a, int a_scale, Int128 b, int b_scale, const Type *to,
                       Int128 *result);

typedef enum Rounding { ROUND_HALF_UP, ROUND_HALF_EVEN, ROUND_FLOOR, ROUND_CEILING } Rounding;

// unscaled / 10^places, for any `places` from 0.
Int128 decimal_drop_digits(Int128 unscaled, int64_t places, Rounding rounding);
