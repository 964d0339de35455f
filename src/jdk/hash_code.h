// The hashCode of Java's numbers and strings.
#pragma once

#include <math.h>

#include "base/text.h"

static inline uint32_t hash_code_long(int64_t integer) {
  return (uint32_t)((uint64_t)integer ^ (uint64_t)integer >> 32);
}

// Float.floatToIntBits and Double.doubleToLongBits, to which all NaNs are one.
static inline int32_t java_float_bits(float real) {
  int32_t bits = 0x7FC00000;
  if (!isnan(real)) memcpy(&bits, &real, sizeof bits);
  return bits;
}

static inline int64_t java_double_bits(double real) {
  int64_t bits = 0x7FF8000000000000;
  if (!isnan(real)) memcpy(&bits, &real, sizeof bits);
  return bits;
}

// Of signed bytes, going on from `hash`.
static inline uint32_t hash_code_bytes(uint32_t hash, Text bytes) {
  for (size_t i = 0; i < bytes.length; i++) hash = hash * 31 + (uint32_t)(int8_t)bytes.bytes[i];
  return hash;
}

static inline uint32_t hash_code_units(const uint16_t *units, size_t count) {
  uint32_t hash = 0;
  for (size_t i = 0; i < count; i++) hash = hash * 31 + units[i];
  return hash;
}
