// Java's arithmetic, where it is not C's.
#pragma once

#include <math.h>

#include "base/common.h"

// The divisor is not zero. The least integer divided by -1 wraps around, where C would trap.
static inline int64_t java_divide(int64_t a, int64_t b) {
  return b == -1 ? (int64_t)(0 - (uint64_t)a) : a / b;
}

static inline int64_t java_remainder(int64_t a, int64_t b) {
  return b == -1 ? 0 : a % b;
}

// The cast to long: it saturates, and NaN is 0.
static inline int64_t java_to_long(double real) {
  if (fabs(real) < 0x1p63) return (int64_t)real;
  if (isnan(real)) return 0;
  return real < 0 ? INT64_MIN : INT64_MAX;
}

static inline int32_t java_to_int(double real) {
  int64_t wide = java_to_long(real);
  return (int32_t)LESSER(GREATER(wide, INT32_MIN), INT32_MAX);
}

// C makes 1 of 1^NaN and of 1^Infinity.
static inline double java_pow(double base, double exponent) {
  return fabs(base) == 1 && !isfinite(exponent) ? NAN : pow(base, exponent);
}

// C's cbrt may miss the root of a perfect cube, so one step of Newton's method follows it.
static inline double java_cbrt(double real) {
  long double root = cbrt(real);
  if (root == 0 || !isfinite(real)) return real;
  return (double)(root - (root - real / (root * root)) / 3);
}

static inline double java_to_degrees(double radians) {
  return radians * (180 / M_PI);
}

static inline double java_to_radians(double degrees) {
  return degrees * (M_PI / 180);
}

// The generator that the documentation of java.util.Random specifies.
typedef struct JavaRandom {
  uint64_t state;
} JavaRandom;

JavaRandom java_random_seeded(int64_t seed);
JavaRandom java_random_unseeded(void);
double java_random_next_double(JavaRandom *random);
