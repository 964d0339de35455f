#include "jdk/math.h"

#include <stdlib.h>

static const uint64_t multiplier = 0x5DEECE66D;
static const uint64_t state_mask = ((uint64_t)1 << 48) - 1;

JavaRandom java_random_seeded(int64_t seed) {
  return (JavaRandom){((uint64_t)seed ^ multiplier) & state_mask};
}

JavaRandom java_random_unseeded(void) {
  int64_t seed = 0;
  arc4random_buf(&seed, sizeof seed);
  return java_random_seeded(seed);
}

static uint64_t next_bits(JavaRandom *random, int count) {
  random->state = (random->state * multiplier + 11) & state_mask;
  return random->state >> (48 - count);
}

double java_random_next_double(JavaRandom *random) {
  uint64_t high = next_bits(random, 26);
  return (double)(int64_t)(high << 27 | next_bits(random, 27)) * 0x1p-53;
}
