// Hive first rounds every decimal result to 38 digits, and only then to the scale of its type.
// Rounding twice can differ from rounding once, so the same two steps are taken here.
#include "types/decimal.h"

#include <gmp.h>
#include <math.h>

#include "base/ascii.h"
#include "jdk/number.h"

enum { MAX_DIGITS = DECIMAL_MAX_PRECISION, MAX_EXPONENT = 99 };

#define E19 ((Int128)10000000000000000000U)
static const Int128 powers_of_ten[MAX_DIGITS + 1] = {1,
                                                     10,
                                                     100,
                                                     1000,
                                                     10000,
                                                     100000,
                                                     1000000,
                                                     10000000,
                                                     100000000,
                                                     1000000000,
                                                     10000000000,
                                                     100000000000,
                                                     1000000000000,
                                                     10000000000000,
                                                     100000000000000,
                                                     1000000000000000,
                                                     10000000000000000,
                                                     100000000000000000,
                                                     1000000000000000000,
                                                     E19,
                                                     E19 * 10,
                                                     E19 * 100,
                                                     E19 * 1000,
                                                     E19 * 10000,
                                                     E19 * 100000,
                                                     E19 * 1000000,
                                                     E19 * 10000000,
                                                     E19 * 100000000,
                                                     E19 * 1000000000,
                                                     E19 * 10000000000,
                                                     E19 * 100000000000,
                                                     E19 * 1000000000000,
                                                     E19 * 10000000000000,
                                                     E19 * 100000000000000,
                                                     E19 * 1000000000000000,
                                                     E19 * 10000000000000000,
                                                     E19 * 100000000000000000,
                                                     E19 * 1000000000000000000,
                                                     E19 *E19};

Int128 decimal_power_of_ten(int exponent) {
  return powers_of_ten[exponent];
}

static UInt128 magnitude_of(Int128 number) {
  return number < 0 ? -(UInt128)number : (UInt128)number;
}

static bool has_at_most(Int128 number, int digits) {
  return magnitude_of(number) < (UInt128)powers_of_ten[digits];
}

int decimal_digit_count(Int128 unscaled) {
  UInt128 magnitude = magnitude_of(unscaled) | 1;
  uint64_t high = (uint64_t)(magnitude >> 64);
  int bits = high ? 128 - __builtin_clzll(high) : 64 - __builtin_clzll((uint64_t)magnitude);
  int estimate = bits * 1233 / 4096; // times log10(2)
  return estimate + (magnitude >= (UInt128)powers_of_ten[estimate]);
}

static inline Int128 divide_rounding(UInt128 dividend, UInt128 divisor, bool negative,
                                     Rounding rounding) {
  bool narrow = (dividend | divisor) >> 64 == 0;
  UInt128 quotient = narrow ? (uint64_t)dividend / (uint64_t)divisor : dividend / divisor;
  UInt128 lost = dividend - quotient * divisor;
  switch (rounding) {
  case ROUND_HALF_UP: quotient += lost >= divisor - lost; break;
  case ROUND_HALF_EVEN: quotient += lost + (quotient & 1) > divisor - lost; break;
  case ROUND_FLOOR: quotient += lost && negative; break;
  case ROUND_CEILING: quotient += lost && !negative; break;
  }
  return (Int128)(negative ? -quotient : quotient);
}

Int128 decimal_drop_digits(Int128 unscaled, int64_t places, Rounding rounding) {
  // Any divisor of more than twice the number rounds it alike.
  UInt128 divisor = places > MAX_DIGITS ? ~(UInt128)0 : (UInt128)powers_of_ten[places];
  return divide_rounding(magnitude_of(unscaled), divisor, unscaled < 0, rounding);
}

// False if the result would have more than 38 digits.
static inline bool add_zeros(Int128 *number, int zeros) {
  if (zeros == 0 || *number == 0) return true;
  if (zeros > MAX_DIGITS || !has_at_most(*number, MAX_DIGITS - zeros)) return false;
  *number *= powers_of_ten[zeros];
  return true;
}

bool decimal_convert(Int128 unscaled, int scale, const Type *to, Int128 *result) {
  if (scale > to->scale)
    unscaled = decimal_drop_digits(unscaled, scale - to->scale, ROUND_HALF_UP);
  else if (!add_zeros(&unscaled, to->scale - scale))
    return false;
  *result = unscaled;
  return has_at_most(unscaled, to->precision);
}

// Reading and printing

// A number of at most 38 digits. Its scale is at most 38, and may be negative.
typedef struct Scaled {
  Int128 unscaled;
  int scale;
} Scaled;

static Scaled limit_scale(Int128 unscaled, int scale) {
  if (scale <= MAX_DIGITS) return (Scaled){unscaled, scale};
  return (Scaled){decimal_drop_digits(unscaled, scale - MAX_DIGITS, ROUND_HALF_UP), MAX_DIGITS};
}

static Int128 append_digits(Int128 number, Text digits) {
  for (size_t i = 0; i < digits.length; i++) number = number * 10 + (digits.bytes[i] - '0');
  return number;
}

static bool is_blank(char c) {
  return ascii_is_space(c) && c != '\n' && c != '\r';
}

// Hive keeps 38 digits as they are written, and looks at the exponent only afterwards.
static bool read_scaled(Text text, Scaled *number) {
  while (text.length && is_blank(text.bytes[0])) text = text_from(text, 1);
  while (text.length && is_blank(text.bytes[text.length - 1])) text.length--;
  Numeral numeral;
  if (!numeral_read(text, &numeral)) return false;
  Text whole = numeral.whole;
  while (whole.length && whole.bytes[0] == '0') whole = text_from(whole, 1);
  if (whole.length > MAX_DIGITS || numeral.exponent < -MAX_EXPONENT ||
      numeral.exponent > MAX_EXPONENT)
    return false;
  size_t places = LESSER(numeral.fraction.length, MAX_DIGITS - whole.length);
  Int128 digits = append_digits(append_digits(0, whole), text_slice(numeral.fraction, 0, places));
  digits += places < numeral.fraction.length && numeral.fraction.bytes[places] >= '5';
  *number = limit_scale(numeral.negative ? -digits : digits, (int)places - (int)numeral.exponent);
  return true;
}

bool decimal_parse(Text text, const Type *to, Int128 *result) {
  Scaled number;
  return read_scaled(text, &number) && decimal_convert(number.unscaled, number.scale, to, result);
}

bool decimal_parse_literal(Arena *arena, Text text, const Type **type, Int128 *result) {
  Scaled number;
  if (!read_scaled(text, &number)) return false;
  for (; number.scale > 0 && number.unscaled % 10 == 0; number.scale--) number.unscaled /= 10;
  int scale = GREATER(number.scale, 0);
  *result = number.unscaled;
  if (!add_zeros(result, scale - number.scale) || !has_at_most(*result, MAX_DIGITS)) return false;
  *type = type_decimal(arena, GREATER(decimal_digit_count(*result), scale), scale);
  return true;
}

bool decimal_from_real(double real, bool is_float, const Type *to, Int128 *result) {
  if (!isfinite(real)) return false;
  ShortestDecimal shortest = number_shortest(real, is_float);
  // Hive reads the printed form, so the limit on exponents makes NULL of a tiny number too.
  if (shortest.exponent + decimal_digit_count(shortest.digits) - 1 < -MAX_EXPONENT) return false;
  Int128 digits = shortest.digits;
  Scaled number = limit_scale(real < 0 ? -digits : digits, -shortest.exponent);
  return decimal_convert(number.unscaled, number.scale, to, result);
}

static double to_real(Int128 unscaled, int scale, bool is_float) {
  double magnitude = number_from_digits(magnitude_of(unscaled), -scale, is_float);
  return unscaled < 0 ? -magnitude : magnitude;
}

double decimal_to_double(Int128 unscaled, int scale) {
  return to_real(unscaled, scale, false);
}

float decimal_to_float(Int128 unscaled, int scale) {
  return (float)to_real(unscaled, scale, true);
}

void decimal_print(Buffer *out, Int128 unscaled, int scale, bool trimmed) {
  char room[MAX_DIGITS + 2];
  memset(room, '0', sizeof room);
  char *end = room + sizeof room;
  char *point = end - scale;
  char *start = number_write_digits(end, magnitude_of(unscaled));
  if (start >= point) start = point - 1;
  while (trimmed && end > point && end[-1] == '0') end--;
  if (unscaled < 0) buffer_add_byte(out, '-');
  buffer_add(out, (Text){start, (size_t)(point - start)});
  if (end == point) return;
  buffer_add_byte(out, '.');
  buffer_add(out, (Text){point, (size_t)(end - point)});
}

// Arithmetic. Each operation tries 128 bits first, and turns to GMP where those might not do.

// Initialises `wide` to number * 10^zeros.
static void wide_start(mpz_t wide, Int128 number, int zeros) {
  UInt128 magnitude = magnitude_of(number);
  mpz_t digits;
  mp_limb_t limbs[] = {(mp_limb_t)magnitude, (mp_limb_t)(magnitude >> 64)};
  mpz_init(wide);
  mpz_ui_pow_ui(wide, 10, (unsigned)zeros);
  mpz_mul(wide, wide, mpz_roinit_n(digits, limbs, number < 0 ? -2 : 2));
}

// Gives wide / 10^scale the type `to`, and clears `wide`.
static bool wide_finish(mpz_t wide, int scale, const Type *to, Int128 *result) {
  bool negative = mpz_sgn(wide) < 0;
  int excess = GREATER(scale - MAX_DIGITS, 0);
  mpz_t power;
  mpz_init(power);
  mpz_abs(wide, wide);
  int digits = (int)mpz_sizeinbase(wide, 10); // perhaps one too many
  mpz_ui_pow_ui(power, 10, (unsigned)digits - 1);
  digits -= mpz_cmp(wide, power) < 0;
  excess = GREATER(excess, digits - MAX_DIGITS);
  if (excess > 0) {
    mpz_ui_pow_ui(power, 10, (unsigned)excess - 1);
    mpz_tdiv_q(wide, wide, power);
    mpz_add_ui(wide, wide, 5);
    mpz_tdiv_q_ui(wide, wide, 10);
  }
  Int128 magnitude = (Int128)((UInt128)mpz_getlimbn(wide, 1) << 64 | mpz_getlimbn(wide, 0));
  mpz_clears(wide, power, NULL);
  return decimal_convert(negative ? -magnitude : magnitude, scale - excess, to, result);
}

typedef void WideOperation(mpz_ptr result, mpz_srcptr a, mpz_srcptr b);

// operation(a * 10^a_zeros, b * 10^b_zeros), which has the scale `scale`.
static bool compute_wide(WideOperation *operation, Int128 a, int a_zeros, Int128 b, int b_zeros,
                         int scale, const Type *to, Int128 *result) {
  mpz_t left, right;
  wide_start(left, a, a_zeros);
  wide_start(right, b, b_zeros);
  operation(left, left, right);
  mpz_clear(right);
  return wide_finish(left, scale, to, result);
}

bool decimal_add(Int128 a, int a_scale, Int128 b, int b_scale, const Type *to, Int128 *result) {
  int scale = GREATER(a_scale, b_scale);
  Int128 left = a;
  Int128 right = b;
  Int128 sum = 0;
  if (add_zeros(&left, scale - a_scale) && add_zeros(&right, scale - b_scale) &&
      !__builtin_add_overflow(left, right, &sum) && has_at_most(sum, MAX_DIGITS))
    return decimal_convert(sum, scale, to, result);
  return compute_wide(mpz_add, a, scale - a_scale, b, scale - b_scale, scale, to, result);
}

// Divides the product of two factors by ten, if that is exact.
static bool cancel_ten(Int128 *a, Int128 *b) {
  Int128 *even = *a % 2 == 0 ? a : b;
  Int128 *fives = *a % 5 == 0 ? a : b;
  if (*even % 2 != 0 || *fives % 5 != 0) return false;
  *even /= 2;
  *fives /= 5;
  return true;
}

bool decimal_multiply(Int128 a, int a_scale, Int128 b, int b_scale, const Type *to,
                      Int128 *result) {
  int scale = a_scale + b_scale;
  Int128 product = 0;
  for (; __builtin_mul_overflow(a, b, &product) || !has_at_most(product, MAX_DIGITS) ||
         scale > MAX_DIGITS;
       scale--)
    if (scale == 0 || !cancel_ten(&a, &b)) return false;
  return decimal_convert(product, scale, to, result);
}

bool decimal_divide(Int128 a, int a_scale, Int128 b, int b_scale, const Type *to, Int128 *result) {
  // A quotient falls short of a tie by at least 1 / (2 * divisor) of its last place. With up to 36
  // digits in the dividend, and in the divisor and the scale together, 38 digits show that.
  int zeros = to->scale - a_scale + b_scale;
  Int128 dividend = a;
  if (zeros >= 0 && add_zeros(&dividend, zeros) && has_at_most(dividend, MAX_DIGITS - 2) &&
      has_at_most(b, GREATER(MAX_DIGITS - 2 - to->scale, 0))) {
    *result =
        divide_rounding(magnitude_of(dividend), magnitude_of(b), (a < 0) != (b < 0), ROUND_HALF_UP);
    return has_at_most(*result, to->precision);
  }
  enum { SCALE = MAX_DIGITS + 1 }; // one more place than is kept decides the rounding
  return compute_wide(mpz_tdiv_q, a, SCALE - a_scale + b_scale, b, 0, SCALE, to, result);
}

bool decimal_remainder(Int128 a, int a_scale, Int128 b, int b_scale, const Type *to,
                       Int128 *result) {
  int scale = GREATER(a_scale, b_scale);
  Int128 left = a;
  Int128 right = b;
  if (add_zeros(&left, scale - a_scale) && add_zeros(&right, scale - b_scale))
    return decimal_convert(left % right, scale, to, result);
  return compute_wide(mpz_tdiv_r, a, scale - a_scale, b, scale - b_scale, scale, to, result);
}
