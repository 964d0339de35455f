// hash and murmur_hash, by which Hive puts rows into buckets. They differ only on single values.
#include "functions/function.h"
#include "jdk/hash_code.h"

enum { NANOSECONDS = 1000000000, NANOSECOND_DIGITS = 9 };

// Sheds the zeros that end a fraction, and returns the scale that is left.
static int normalize_decimal(Int128 *unscaled, int scale) {
  for (; scale && *unscaled % 10 == 0; scale--) *unscaled /= 10;
  return scale;
}

// As BigDecimal's.
static uint32_t hash_decimal(Int128 unscaled, int scale) {
  scale = normalize_decimal(&unscaled, scale);
  UInt128 magnitude = (UInt128)(unscaled < 0 ? -unscaled : unscaled);
  uint32_t hash = 0;
  for (int shift = 96; shift >= 0; shift -= 32) hash = hash * 31 + (uint32_t)(magnitude >> shift);
  return (unscaled < 0 ? 0 - hash : hash) * 31 + (uint32_t)scale;
}

// Hive gives the seconds and the nanoseconds of an interval the same sign.
static uint32_t hash_day_time(Value interval) {
  bool borrows = interval.integer < 0 && interval.nanoseconds;
  return (17 * 37 + hash_code_long(interval.integer + borrows)) * 37 + interval.nanoseconds -
         (borrows ? NANOSECONDS : 0);
}

static uint32_t plain_hash(const Type *type, Value value) {
  switch (type->kind) {
  case TYPE_BIGINT: return hash_code_long(value.integer);
  case TYPE_FLOAT: return (uint32_t)java_float_bits((float)value.real);
  case TYPE_DOUBLE: return hash_code_long(java_double_bits(value.real));
  case TYPE_DECIMAL: return hash_decimal(*value.decimal, type->scale);
  case TYPE_STRING: return hash_code_bytes(0, value_as_text(value));
  case TYPE_VARCHAR:
  case TYPE_CHAR:
  case TYPE_BINARY: return hash_code_bytes(1, value_as_text(value));
  case TYPE_TIMESTAMP:
    return hash_code_long((int64_t)((uint64_t)value.integer << 30 | value.nanoseconds));
  case TYPE_INTERVAL_DAY_TIME: return hash_day_time(value);
  default: return (uint32_t)value.integer;
  }
}

// MurmurHash3 for x86, 32 bits

static uint32_t rotate(uint32_t bits, int distance) {
  return bits << distance | bits >> (32 - distance);
}

static uint32_t scramble(uint32_t word) {
  return rotate(word * 0xCC9E2D51U, 15) * 0x1B873593U;
}

static uint32_t murmur_bytes(Text text) {
  enum { HIVE_SEED = 104729 };
  const unsigned char *bytes = (const unsigned char *)text.bytes;
  uint32_t hash = HIVE_SEED;
  size_t at = 0;
  for (; at + 4 <= text.length; at += 4) {
    uint32_t word =
        bytes[at] | bytes[at + 1] << 8 | bytes[at + 2] << 16 | (uint32_t)bytes[at + 3] << 24;
    hash = rotate(hash ^ scramble(word), 13) * 5 + 0xE6546B64U;
  }
  // Unlike the original, Hive takes the last bytes as signed.
  uint32_t tail = 0;
  for (int shift = 0; at < text.length; shift += 8) tail ^= (uint32_t)(int8_t)bytes[at++] << shift;
  hash ^= scramble(tail) ^ (uint32_t)text.length;
  hash = (hash ^ hash >> 16) * 0x85EBCA6BU;
  hash = (hash ^ hash >> 13) * 0xC2B2AE35U;
  return hash ^ hash >> 16;
}

// The bytes by which murmur_hash knows a number or a time.
typedef struct Serial {
  char bytes[24];
  size_t length;
} Serial;

static void add_big_endian(Serial *serial, Int128 number, int size) {
  while (size--) serial->bytes[serial->length++] = (char)(number >> 8 * size);
}

// Hadoop's integer of variable length: itself, or a byte for its sign and size, and then its bytes.
static void add_variable(Serial *serial, int64_t number) {
  if (number >= -112 && number <= 127) return add_big_endian(serial, number, 1);
  int64_t magnitude = number < 0 ? ~number : number;
  int size = 8 - __builtin_clzll((uint64_t)magnitude) / 8;
  add_big_endian(serial, (number < 0 ? -120 : -112) - size, 1);
  add_big_endian(serial, magnitude, size);
}

// 31 bits of seconds; then, if need be, the nanoseconds' digits backwards and the other seconds.
static void add_timestamp(Serial *serial, Value time) {
  bool wide = time.integer < 0 || time.integer > INT32_MAX;
  bool more = wide || time.nanoseconds;
  add_big_endian(serial, (time.integer & INT32_MAX) | (int64_t)more << 31, 4);
  int64_t reversed = 0;
  for (uint32_t i = 0, rest = time.nanoseconds; i < NANOSECOND_DIGITS; i++, rest /= 10)
    reversed = reversed * 10 + rest % 10;
  if (more) add_variable(serial, wide ? -reversed - 1 : reversed);
  if (wide) add_variable(serial, time.integer >> 31);
}

// The fewest bytes that hold its digits in two's complement.
static void add_decimal(Serial *serial, Int128 unscaled, int scale) {
  normalize_decimal(&unscaled, scale);
  int size = 1;
  while ((unscaled < 0 ? ~unscaled : unscaled) >> (8 * size - 1)) size++;
  add_big_endian(serial, unscaled, size);
}

static uint32_t murmur_hash(const Type *type, Value value) {
  if (type_in(type, KINDS_BYTES)) return murmur_bytes(value_as_text(value));
  Serial serial = {0};
  switch (type->kind) {
  case TYPE_BOOLEAN:
  case TYPE_TINYINT: return (uint32_t)value.integer;
  case TYPE_SMALLINT: add_big_endian(&serial, value.integer, 2); break;
  case TYPE_BIGINT: add_big_endian(&serial, value.integer, 8); break;
  // Hive turns the bits of a real number into a real number again.
  case TYPE_FLOAT:
    add_big_endian(&serial, java_float_bits((float)java_float_bits((float)value.real)), 4);
    break;
  case TYPE_DOUBLE:
    add_big_endian(&serial, java_double_bits((double)java_double_bits(value.real)), 8);
    break;
  case TYPE_DECIMAL: add_decimal(&serial, *value.decimal, type->scale); break;
  case TYPE_TIMESTAMP: add_timestamp(&serial, value); break;
  default: add_big_endian(&serial, plain_hash(type, value), 4);
  }
  return murmur_bytes((Text){serial.bytes, serial.length});
}

enum { PLAIN, MURMUR };

static uint32_t hash_any(int variant, const Type *type, Value value) {
  if (value_is_null(value)) return 0;
  if (!type_in(type, KINDS_COLLECTION))
    return variant == MURMUR ? murmur_hash(type, value) : plain_hash(type, value);
  uint32_t sum = 0;
  for (size_t i = 0; i < value.length; i++) {
    if (type->kind == TYPE_MAP)
      sum += hash_any(variant, type->key, value.items[2 * i]) ^
             hash_any(PLAIN, type->element, value.items[2 * i + 1]); // in murmur_hash too
    else
      sum = sum * 31 + hash_any(variant, type_of_item(type, i), value.items[i]);
  }
  return sum;
}

static Value hash(Expr *call, const Value *arguments) {
  uint32_t sum = 0;
  for (size_t i = 0; i < call->count; i++)
    sum = sum * 31 + hash_any(call->function->variant, call_type(call, i), arguments[i]);
  return value_integer((int32_t)sum);
}

#define HASH                                                                                       \
  .most = ANY_NUMBER, .result = TYPE_INT, .kernel = hash, .nulls = NULLS_REACH_KERNEL,             \
  .raw_bytes = true

static const Function functions[] = {
    {.name = "hash", HASH, .variant = PLAIN},
    {.name = "murmur_hash", HASH, .variant = MURMUR},
};

const Family hash_family = {functions, COUNT_OF(functions)};
