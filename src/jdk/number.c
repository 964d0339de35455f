// Floating-point numbers to text. number_parse.c reads them.
//
// Every real number in some interval reads back as a given double. Scaled by the power of ten that
// makes the interval 1 to 10 wide, it holds at least one integer and at most one multiple of ten.
// The multiple of ten is the shortest decimal if there is one, and otherwise the nearest integer
// is. The scaling is exact: in 128 bits from about 10^-11 to 10^16, and with GMP outside that.
#include "jdk/number.h"

#include <gmp.h>
#include <math.h>

const uint64_t number_powers_of_five[] = {1,
                                          5,
                                          25,
                                          125,
                                          625,
                                          3125,
                                          15625,
                                          78125,
                                          390625,
                                          1953125,
                                          9765625,
                                          48828125,
                                          244140625,
                                          1220703125,
                                          6103515625,
                                          30517578125,
                                          152587890625,
                                          762939453125,
                                          3814697265625,
                                          19073486328125,
                                          95367431640625,
                                          476837158203125,
                                          2384185791015625,
                                          11920928955078125,
                                          59604644775390625,
                                          298023223876953125,
                                          1490116119384765625,
                                          7450580596923828125};

// significand * 2^exponent
typedef struct Binary {
  uint64_t significand;
  int exponent;
  bool lopsided; // a power of two, whose lower neighbour is half as far away as its upper one
} Binary;

static Binary decompose(double real, bool is_float) {
  int fraction_bits = is_float ? 23 : 52;
  int least_exponent = is_float ? -149 : -1074;
  uint64_t bits = 0;
  if (is_float) {
    float narrow = fabsf((float)real);
    uint32_t narrow_bits = 0;
    memcpy(&narrow_bits, &narrow, sizeof narrow);
    bits = narrow_bits;
  } else {
    real = fabs(real);
    memcpy(&bits, &real, sizeof real);
  }
  uint64_t hidden_bit = (uint64_t)1 << fraction_bits;
  uint64_t fraction = bits & (hidden_bit - 1);
  int biased = (int)(bits >> fraction_bits);
  if (biased == 0) return (Binary){fraction, least_exponent, false};
  return (Binary){hidden_bit | fraction, least_exponent + biased - 1, fraction == 0 && biased > 1};
}

// The interval and the number in it, in quarters. Each is rounded down and then made odd if
// anything was lost, so it compares with any even number as the exact value would.
typedef struct Interval {
  uint64_t low;
  uint64_t middle;
  uint64_t high;
} Interval;

static uint64_t scale_narrow(uint64_t quarters, int twos, uint64_t power_of_five) {
  UInt128 product = (UInt128)quarters * power_of_five;
  if (twos >= 0) return (uint64_t)(product << twos);
  UInt128 kept = product >> -twos;
  return (uint64_t)kept | (kept << -twos != product);
}

static NEVER_INLINE Interval scale_wide(Interval interval, int twos, int fives) {
  mpz_t above, below, scaled, lost;
  mpz_inits(above, below, scaled, lost, NULL);
  mpz_ui_pow_ui(above, 5, (unsigned)GREATER(fives, 0));
  mpz_ui_pow_ui(below, 5, (unsigned)GREATER(-fives, 0));
  mpz_mul_2exp(above, above, (unsigned)GREATER(twos, 0));
  mpz_mul_2exp(below, below, (unsigned)GREATER(-twos, 0));
  uint64_t *points[] = {&interval.low, &interval.middle, &interval.high};
  for (size_t i = 0; i < COUNT_OF(points); i++) {
    mpz_mul_ui(scaled, above, *points[i]);
    mpz_tdiv_qr(scaled, lost, scaled, below);
    *points[i] = mpz_get_ui(scaled) | (mpz_sgn(lost) != 0);
  }
  mpz_clears(above, below, scaled, lost, NULL);
  return interval;
}

// In units of 10^exponent. Inlined, so that the interval stays in registers.
static ALWAYS_INLINE Interval interval_of(Binary binary, int exponent) {
  uint64_t middle = 4 * binary.significand;
  Interval interval = {middle - (binary.lopsided ? 1 : 2), middle, middle + 2};
  int twos = binary.exponent - exponent;
  if (exponent <= 0 && -exponent <= NUMBER_MAX_POWER_OF_FIVE) {
    uint64_t power = number_powers_of_five[-exponent];
    interval = (Interval){scale_narrow(interval.low, twos, power),
                          scale_narrow(interval.middle, twos, power),
                          scale_narrow(interval.high, twos, power)};
  } else {
    interval = scale_wide(interval, twos, -exponent);
  }
  // A tie is read as the even neighbour, so an odd significand does not own its interval's ends.
  interval.low += binary.significand & 1;
  interval.high -= binary.significand & 1;
  return interval;
}

static bool interval_holds(Interval interval, uint64_t integer) {
  return interval.low <= 4 * integer && 4 * integer <= interval.high;
}

static uint64_t choose_digits(Interval interval) {
  uint64_t below = interval.middle / 4;
  if (below >= 100) { // Java prints two digits anyway, so it takes the best two
    uint64_t tens = below / 10 * 10;
    if (interval_holds(interval, tens)) return tens;
    if (interval_holds(interval, tens + 10)) return tens + 10;
  }
  if (!interval_holds(interval, below)) return below + 1;
  if (!interval_holds(interval, below + 1)) return below;
  uint64_t halfway = 4 * below + 2;
  return below + (interval.middle == halfway ? below & 1 : interval.middle > halfway);
}

static void shed_zeros(ShortestDecimal *decimal, int zeros, uint64_t power_of_ten) {
  if (decimal->digits % power_of_ten != 0) return;
  decimal->digits /= power_of_ten;
  decimal->exponent += zeros;
}

ShortestDecimal number_shortest(double real, bool is_float) {
  if (real == 0) return (ShortestDecimal){0, 0};
  Binary binary = decompose(real, is_float);
  // log10 of the interval's width, rounded down. The constants are times 2^32.
  const int64_t log_of_two = 1292913986;
  const int64_t log_of_three_quarters = -536607788;
  int exponent =
      (int)((binary.exponent * log_of_two + (binary.lopsided ? log_of_three_quarters : 0)) >> 32);
  Interval interval = interval_of(binary, exponent);
  if (interval.middle / 4 < 10) interval = interval_of(binary, --exponent);
  ShortestDecimal decimal = {choose_digits(interval), exponent};
  if (decimal.digits % 10 == 0) {
    shed_zeros(&decimal, 16, 10000000000000000);
    shed_zeros(&decimal, 8, 100000000);
    shed_zeros(&decimal, 4, 10000);
    shed_zeros(&decimal, 2, 100);
    shed_zeros(&decimal, 1, 10);
  }
  return decimal;
}

char *number_write_digits(char *end, UInt128 digits) {
  static const char pairs[] = "00010203040506070809101112131415161718192021222324"
                              "25262728293031323334353637383940414243444546474849"
                              "50515253545556575859606162636465666768697071727374"
                              "75767778798081828384858687888990919293949596979899";
  const uint64_t nineteen_zeros = 10000000000000000000U;
  while (UNLIKELY(digits > UINT64_MAX)) {
    memset(end - 19, '0', 19);
    number_write_digits(end, digits % nineteen_zeros);
    digits /= nineteen_zeros;
    end -= 19;
  }
  uint64_t rest = (uint64_t)digits;
  // Eight digits at a time, as divisions that do not wait for each other.
  for (; rest >= 100000000; rest /= 100000000) {
    uint32_t eight = (uint32_t)(rest % 100000000);
    size_t parts[] = {eight / 1000000, eight / 10000 % 100, eight / 100 % 100, eight % 100};
    end -= 8;
#pragma GCC unroll 4
    for (size_t i = 0; i < COUNT_OF(parts); i++) memcpy(end + 2 * i, pairs + 2 * parts[i], 2);
  }
  for (; rest >= 100; rest /= 100) memcpy(end -= 2, pairs + 2 * (rest % 100), 2);
  end[-1] = pairs[2 * rest + 1];
  if (rest < 10) return end - 1;
  end[-2] = pairs[2 * rest];
  return end - 2;
}

// With the point after `point` digits, from -2 to 7, and at least one digit on each side of it.
static void print_plain(Buffer *out, Text digits, int point) {
  enum { COPIED = 24 }; // a fixed size is copied without a call; number_print leaves room for it
  char *start = buffer_reserve(out, (size_t)2 * COPIED);
  int length = (int)digits.length;
  memset(start, '0', COPIED);
  if (point <= 0) {
    start[1] = '.';
    memcpy(start + 2 - point, digits.bytes, COPIED);
    out->length += (size_t)(2 - point + length);
  } else {
    memcpy(start, digits.bytes, COPIED);
    start[point] = '.';
    memcpy(start + point + 1, digits.bytes + point, COPIED);
    out->length += (size_t)GREATER(length, point + 1) + 1;
  }
}

void number_print(Buffer *out, double real, bool is_float) {
  if (signbit(real) && !isnan(real)) buffer_add_byte(out, '-');
  if (!isfinite(real)) {
    buffer_add_string(out, isnan(real) ? "NaN" : "Infinity");
    return;
  }
  ShortestDecimal decimal = number_shortest(real, is_float);
  char room[64]; // the digits, then zeros
  memset(room, '0', sizeof room);
  char *end = room + sizeof room / 2;
  char *start = number_write_digits(end, decimal.digits);
  Text digits = {start, (size_t)(end - start)};
  int point = (int)digits.length + decimal.exponent;
  bool plain = point > -3 && point <= 7;
  print_plain(out, digits, plain ? point : 1);
  if (plain) return;
  buffer_add_byte(out, 'E');
  buffer_add_integer(out, point - 1);
}
