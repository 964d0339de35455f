// java.lang.Integer and java.lang.Long, for reflect.
#include <unicode/uchar.h>

#include "base/utf8.h"
#include "functions/java_lang.h"
#include "jdk/integer.h"

enum { DECIMAL = 10, RADIX_ARGUMENT = 3 };

static int64_t radix_of(const Expr *call, const Value *arguments) {
  return call->count > RADIX_ARGUMENT ? arguments[1].integer : DECIMAL;
}

// Java reads the digits of any script, if they fit one UTF-16 unit.
static unsigned digit_value(uint32_t code) {
  if (code < 0x80) return radix_digit_value((int)code);
  int32_t digit = code <= 0xFFFF ? u_digit((UChar32)code, RADIX_MOST) : -1;
  return digit < 0 ? RADIX_MOST : (unsigned)digit;
}

static Value parse(Expr *call, const Value *arguments) {
  static const NullReason bad_radix = {"the radix is not from 2 to 36", NULL, RADIX_ARGUMENT};
  static const NullReason no_digit = {"a digit is needed here", "Java takes no spaces, point or 0x",
                                      2};
  static const NullReason too_large = {"the number does not fit the type", NULL, 2};
  Text text = value_as_text(arguments[0]);
  int64_t radix = radix_of(call, arguments);
  if (!radix_is_valid(radix)) return value_null(&bad_radix);
  bool negative = text_starts_with(text, TEXT("-"));
  size_t at = negative || text_starts_with(text, TEXT("+"));
  if (at == text.length) return value_null_at(&no_digit, at);
  UInt128 limit =
      (UInt128)(reflect_method(call)->result == TYPE_INT ? INT32_MAX : INT64_MAX) + negative;
  UInt128 magnitude = 0;
  while (at < text.length) {
    size_t start = at;
    unsigned digit = digit_value(utf8_next(text, &at));
    if (digit >= radix) return value_null_at(&no_digit, start);
    magnitude = magnitude * (uint64_t)radix + digit;
    if (magnitude > limit) return value_null(&too_large);
  }
  return value_integer((int64_t)(uint64_t)(negative ? 0 - magnitude : magnitude));
}

static Value to_string(Expr *call, const Value *arguments) {
  int64_t radix = radix_of(call, arguments);
  bool negative = arguments[0].integer < 0;
  uint64_t bits = (uint64_t)arguments[0].integer;
  return value_text(radix_print(call->context->row, negative ? 0 - bits : bits, negative,
                                radix_is_valid(radix) ? (unsigned)radix : DECIMAL, false));
}

static uint64_t bits_of(const Expr *call, Value value) {
  return call_type(call, 2)->kind == TYPE_INT ? (uint32_t)value.integer : (uint64_t)value.integer;
}

// The variant is the radix.
static Value to_unsigned_string(Expr *call, const Value *arguments) {
  return value_text(radix_print(call->context->row, bits_of(call, arguments[0]), false,
                                (unsigned)reflect_method(call)->variant, false));
}

static Value bit_count(Expr *call, const Value *arguments) {
  return value_integer(__builtin_popcountll(bits_of(call, arguments[0])));
}

static const JavaMethod integer_methods[] = {
    {"parseInt", {JAVA_STRING}, TYPE_INT, parse},
    {"parseInt", {JAVA_STRING, JAVA_INT}, TYPE_INT, parse},
    {"valueOf", {JAVA_STRING}, TYPE_INT, parse},
    {"valueOf", {JAVA_STRING, JAVA_INT}, TYPE_INT, parse},
    {"toString", {JAVA_INT}, TYPE_STRING, to_string},
    {"toString", {JAVA_INT, JAVA_INT}, TYPE_STRING, to_string},
    {"toHexString", {JAVA_INT}, TYPE_STRING, to_unsigned_string, 16},
    {"toOctalString", {JAVA_INT}, TYPE_STRING, to_unsigned_string, 8},
    {"toBinaryString", {JAVA_INT}, TYPE_STRING, to_unsigned_string, 2},
    {"bitCount", {JAVA_INT}, TYPE_INT, bit_count},
};

static const JavaMethod long_methods[] = {
    {"parseLong", {JAVA_STRING}, TYPE_BIGINT, parse},
    {"parseLong", {JAVA_STRING, JAVA_INT}, TYPE_BIGINT, parse},
    {"valueOf", {JAVA_STRING}, TYPE_BIGINT, parse},
    {"valueOf", {JAVA_STRING, JAVA_INT}, TYPE_BIGINT, parse},
    {"toString", {JAVA_LONG}, TYPE_STRING, to_string},
    {"toString", {JAVA_LONG, JAVA_INT}, TYPE_STRING, to_string},
    {"toHexString", {JAVA_LONG}, TYPE_STRING, to_unsigned_string, 16},
    {"toOctalString", {JAVA_LONG}, TYPE_STRING, to_unsigned_string, 8},
    {"toBinaryString", {JAVA_LONG}, TYPE_STRING, to_unsigned_string, 2},
    {"bitCount", {JAVA_LONG}, TYPE_INT, bit_count},
};

const JavaClass java_integer = {"java.lang.Integer", integer_methods, COUNT_OF(integer_methods)};
const JavaClass java_long = {"java.lang.Long", long_methods, COUNT_OF(long_methods)};
