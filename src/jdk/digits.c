#include "jdk/digits.h"

#include <gmp.h>
#include <math.h>

#include "jdk/number.h"

enum { SIGNIFICAND_BITS = 53, LEAST_EXPONENT = -1074 };

Digits digits_of(UInt128 magnitude, int exponent) {
  Digits digits = {0};
  if (!magnitude) return digits;
  char *end = digits.bytes + sizeof digits.bytes;
  char *start = number_write_digits(end, magnitude);
  digits.point = (int)(end - start) + exponent;
  while (end[-1] == '0') end--;
  digits.count = (int)(end - start);
  memmove(digits.bytes, start, (size_t)digits.count);
  return digits;
}

Digits digits_shortest(double real) {
  ShortestDecimal decimal = number_shortest(real, false);
  return digits_of(decimal.digits, decimal.exponent);
}

// Steele and White's way: digits are made until what is left lies strictly within a margin, which
// is the smaller half of the gap to a neighbouring double.
static Digits digits_within_margin(double real, int gap_exponent) {
  mpq_t rest;
  mpq_t margin;
  mpq_t step;
  mpq_t other;
  mpq_inits(rest, margin, step, other, NULL);
  int exponent = digits_shortest(real).point;
  mpq_set_d(rest, real);
  mpq_set_d(margin, ldexp(1, gap_exponent));
  mpq_div_2exp(margin, margin, 1);
  mpz_ui_pow_ui(mpq_numref(step), 10, (unsigned long)(exponent < 0 ? -exponent : exponent));
  if (exponent < 0) mpq_inv(step, step);
  uint64_t number = 0;
  for (bool low = false, high = false; number < 10 || !(low || high); exponent--) {
    mpq_set_ui(other, 1, 10);
    mpq_mul(step, step, other);
    for (number *= 10; mpq_cmp(rest, step) >= 0; number++) mpq_sub(rest, rest, step);
    mpq_sub(other, step, rest);
    low = mpq_cmp(rest, margin) < 0;
    high = mpq_cmp(other, margin) < 0;
    int nearer = mpq_cmp(rest, other);
    if (number >= 10 && high && (!low || nearer > 0 || (nearer == 0 && number % 2))) number++;
  }
  mpq_clears(rest, margin, step, other, NULL);
  return digits_of(number, exponent);
}

Digits digits_legacy(double real) {
  real = fabs(real);
  int exponent = 0;
  bool power_of_two = frexp(real, &exponent) == 0.5;
  int gap_exponent = exponent - SIGNIFICAND_BITS;
  if (real >= 0x1p53 && real < 0x1p63) {
    // A whole number loses only the last digits that are all within a quarter of the gap.
    uint64_t unit = 1;
    while (gap_exponent > 2 && unit * 10 <= (uint64_t)1 << (gap_exponent - 2)) unit *= 10;
    uint64_t rounded = ((uint64_t)real + unit / 2) / unit * unit;
    return digits_of(rounded, 0);
  }
  if (real >= 0x1p63 || (power_of_two && real < 0x1p-20))
    return digits_within_margin(real, GREATER(gap_exponent - power_of_two, LEAST_EXPONENT));
  return digits_shortest(real);
}

bool digits_tie(const Digits *digits, int64_t kept) {
  return digits->count == kept + 1 && digits_at(digits, kept) == '5';
}

void digits_round(Digits *digits, int64_t kept, bool tie_up) {
  if (kept >= digits->count) return;
  bool up = digits_tie(digits, kept) ? tie_up : digits_at(digits, kept) >= '5';
  int count = (int)GREATER(kept, 0);
  while (count && digits->bytes[count - 1] == (up ? '9' : '0')) count--;
  if (up && count) {
    digits->bytes[count - 1]++;
  } else if (up) {
    digits->bytes[count++] = '1';
    digits->point++;
  }
  digits->count = count;
  if (!count) digits->point = 0;
}

void digits_add(Buffer *out, const Digits *digits, int64_t start, int64_t end, int group) {
  for (int64_t index = start; index < end; index++) {
    if (group && index > start && (end - index) % group == 0) buffer_add_byte(out, ',');
    buffer_add_byte(out, digits_at(digits, index));
  }
}
