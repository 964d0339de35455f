// Text to floating-point numbers, correctly rounded. Up to 19 digits with a modest exponent take
// one exact multiplication or division; the rest go to strtod.
#include "jdk/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/ascii.h"

static bool take_sign(Text *rest) {
  if (!rest->length || (rest->bytes[0] != '-' && rest->bytes[0] != '+')) return false;
  bool negative = rest->bytes[0] == '-';
  *rest = text_from(*rest, 1);
  return negative;
}

static bool take_ignoring_case(Text *rest, char lower) {
  if (!rest->length || ascii_lower(rest->bytes[0]) != lower) return false;
  *rest = text_from(*rest, 1);
  return true;
}

static inline Text take_digits(Text *rest, bool hexadecimal) {
  size_t end = 0;
  while (end < rest->length &&
         (hexadecimal ? ascii_hex_value(rest->bytes[end]) >= 0 : ascii_is_digit(rest->bytes[end])))
    end++;
  Text digits = text_slice(*rest, 0, end);
  *rest = text_from(*rest, end);
  return digits;
}

// What follows the sign, and the `0x` of a hexadecimal numeral, whose exponent may not be left out.
static inline bool read_magnitude(Text rest, bool hexadecimal, Numeral *numeral) {
  numeral->whole = take_digits(&rest, hexadecimal);
  numeral->fraction = take_ignoring_case(&rest, '.') ? take_digits(&rest, hexadecimal) : TEXT("");
  numeral->exponent = 0;
  if (!numeral->whole.length && !numeral->fraction.length) return false;
  if (!take_ignoring_case(&rest, hexadecimal ? 'p' : 'e')) return !rest.length && !hexadecimal;
  bool negative = take_sign(&rest);
  Text digits = take_digits(&rest, false);
  const int64_t beyond_any_text = 100000000000;
  for (size_t i = 0; i < digits.length && numeral->exponent < beyond_any_text; i++)
    numeral->exponent = numeral->exponent * 10 + (digits.bytes[i] - '0');
  if (negative) numeral->exponent = -numeral->exponent;
  return digits.length && !rest.length;
}

bool numeral_read(Text text, Numeral *numeral) {
  numeral->negative = take_sign(&text);
  return read_magnitude(text, false, numeral);
}

// strtod is given no decimal point, so that the locale has no say.
static double convert_with_library(const Numeral *numeral, bool hexadecimal, bool is_float) {
  // No tie between two doubles has more digits, so of any further ones it only matters whether
  // they are all zeros.
  enum { DECISIVE_DIGITS = 800 };
  char spelt[DECISIVE_DIGITS + 32] = "0x0";
  size_t first = hexadecimal ? 3 : 1;
  size_t length = first;
  int64_t places = -(int64_t)numeral->fraction.length;
  bool lost = false;
  Text runs[] = {numeral->whole, numeral->fraction};
  for (size_t run = 0; run < COUNT_OF(runs); run++) {
    for (size_t i = 0; i < runs[run].length; i++) {
      char digit = runs[run].bytes[i];
      if (length == DECISIVE_DIGITS) {
        lost |= digit != '0';
        places++;
      } else if (length > first || digit != '0') {
        spelt[length++] = digit;
      }
    }
  }
  int64_t exponent = numeral->exponent + (places - 1) * (hexadecimal ? 4 : 1);
  (void)snprintf(spelt + length, sizeof spelt - length, "%d%c%lld", lost, hexadecimal ? 'p' : 'e',
                 (long long)exponent);
  return is_float ? strtof(spelt, NULL) : strtod(spelt, NULL);
}

// With 63 bits of the exact result, and the last one set if anything was lost, converting the
// integer rounds as the exact result would.
static double convert_in_integers(uint64_t digits, int exponent, bool is_float) {
  uint64_t power = number_powers_of_five[abs(exponent)];
  if (exponent >= 0) {
    UInt128 product = (UInt128)digits * power;
    return ldexp(is_float ? (float)product : (double)product, exponent);
  }
  int shift = 62 + __builtin_clzll(digits) - __builtin_clzll(power);
  UInt128 dividend = (UInt128)digits << shift;
  uint64_t quotient = (uint64_t)(dividend / power);
  int64_t kept = (int64_t)(quotient | ((UInt128)quotient * power != dividend));
  return ldexp(is_float ? (float)kept : (double)kept, exponent - shift);
}

double number_from_digits(UInt128 digits, int exponent, bool is_float) {
  static const double exact_powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                        1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                        1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
  int distance = abs(exponent);
  if (digits == 0) return 0;
  if (digits >> (is_float ? 24 : 53) == 0 && distance <= (is_float ? 10 : 22)) {
    double exact = (double)(int64_t)digits;
    double real = exponent < 0 ? exact / exact_powers[distance] : exact * exact_powers[distance];
    return is_float ? (float)real : real;
  }
  if (digits <= UINT64_MAX && distance <= NUMBER_MAX_POWER_OF_FIVE) {
    double real = convert_in_integers((uint64_t)digits, exponent, is_float);
    return is_float ? (float)real : real;
  }
  char room[40];
  char *start = number_write_digits(room + sizeof room, digits);
  Numeral numeral = {.whole = {start, (size_t)(room + sizeof room - start)}, .exponent = exponent};
  return convert_with_library(&numeral, false, is_float);
}

static uint64_t append_digits(uint64_t digits, Text more) {
  for (size_t i = 0; i < more.length; i++) digits = digits * 10 + (unsigned)(more.bytes[i] - '0');
  return digits;
}

static double convert_decimal(const Numeral *numeral, bool is_float) {
  int64_t exponent = numeral->exponent - (int64_t)numeral->fraction.length;
  if (numeral->whole.length + numeral->fraction.length > 19 ||
      llabs(exponent) > NUMBER_MAX_POWER_OF_FIVE)
    return convert_with_library(numeral, false, is_float);
  uint64_t digits = append_digits(append_digits(0, numeral->whole), numeral->fraction);
  return number_from_digits(digits, (int)exponent, is_float);
}

static bool parse_magnitude(Text text, bool is_float, double *real) {
  if (!text.length) return false;
  char last = ascii_lower(text.bytes[text.length - 1]);
  if (last == 'n' || last == 'y') {
    *real = last == 'n' ? NAN : INFINITY;
    return text_is(text, last == 'n' ? "NaN" : "Infinity");
  }
  if (last == 'd' || last == 'f') text.length--;
  Numeral numeral;
  if (read_magnitude(text, false, &numeral)) {
    *real = convert_decimal(&numeral, is_float);
    return true;
  }
  if (!take_ignoring_case(&text, '0') || !take_ignoring_case(&text, 'x') ||
      !read_magnitude(text, true, &numeral))
    return false;
  *real = convert_with_library(&numeral, true, is_float);
  return true;
}

bool number_parse(Text text, bool is_float, double *real) {
  text = text_trim(text);
  bool negative = take_sign(&text);
  if (!parse_magnitude(text, is_float, real)) return false;
  if (negative && !isnan(*real)) *real = -*real;
  return true;
}
