// Integers as bits and digits: & | ^ ~, the shifts, bin and conv.
#include "functions/numeric.h"
#include "jdk/integer.h"

static Value bit_and(Expr *call, const Value *arguments) {
  return value_integer(arguments[0].integer & arguments[1].integer);
}

static Value bit_or(Expr *call, const Value *arguments) {
  return value_integer(arguments[0].integer | arguments[1].integer);
}

static Value bit_xor(Expr *call, const Value *arguments) {
  return value_integer(arguments[0].integer ^ arguments[1].integer);
}

static Value bit_not(Expr *call, const Value *arguments) {
  return value_integer(~arguments[0].integer);
}

// Java looks only at the low five or six bits of the distance.
static int shift_distance(const Expr *call, const Value *arguments) {
  return (int)(arguments[1].integer & (call->type->kind == TYPE_BIGINT ? 63 : 31));
}

static Value shiftleft(Expr *call, const Value *arguments) {
  return numeric_integer(call, (uint64_t)arguments[0].integer << shift_distance(call, arguments));
}

static Value shiftright(Expr *call, const Value *arguments) {
  return value_integer(arguments[0].integer >> shift_distance(call, arguments));
}

static Value shiftrightunsigned(Expr *call, const Value *arguments) {
  uint64_t bits = (uint64_t)arguments[0].integer;
  if (call->type->kind == TYPE_INT) bits = (uint32_t)bits;
  return numeric_integer(call, bits >> shift_distance(call, arguments));
}

static Value bin(Expr *call, const Value *arguments) {
  return value_text(
      radix_print(call->context->row, (uint64_t)arguments[0].integer, false, 2, true));
}

// Up to the first character that is no digit. What does not fit is the greatest number.
static uint64_t read_digits(Text digits, unsigned radix) {
  uint64_t number = 0;
  for (size_t i = 0; i < digits.length; i++) {
    unsigned digit = radix_digit_value(digits.bytes[i]);
    if (digit >= radix) break;
    if (__builtin_mul_overflow(number, radix, &number) ||
        __builtin_add_overflow(number, digit, &number))
      return UINT64_MAX;
  }
  return number;
}

static Value conv(Expr *call, const Value *arguments) {
  enum { MOST_DIGITS = 64 };
  static const NullReason empty = {"the number is empty"};
  static const NullReason bad_from = {"the base to read must be 2 to 36", NULL, 1};
  static const NullReason bad_to = {"the base to write must be 2 to 36, or -2 to -36", NULL, 2};
  Text digits = value_as_text(arguments[0]);
  bool is_signed = arguments[2].integer < 0;
  int64_t to = is_signed ? -arguments[2].integer : arguments[2].integer;
  if (!radix_is_valid(arguments[1].integer)) return value_null(&bad_from);
  if (!radix_is_valid(to)) return value_null(&bad_to);
  if (!digits.length) return value_null(&empty);

  bool negative = digits.bytes[0] == '-';
  digits = text_from(digits, negative);
  if (digits.length > MOST_DIGITS)
    return call_fail(call, "the number has %zu bytes, and Hive fails on more than %d",
                     digits.length, MOST_DIGITS);
  uint64_t number = read_digits(digits, (unsigned)arguments[1].integer);
  bool top_bit = number > INT64_MAX;
  if (is_signed && top_bit) number = 0 - number;
  if (!is_signed && negative) number = top_bit ? UINT64_MAX : 0 - number;
  return value_text(radix_print(call->context->row, number, is_signed && (negative || top_bit),
                                (unsigned)to, true));
}

#define SAME_WIDTH                                                                                 \
  OVERLOADS({{TYPE_TINYINT, TYPE_TINYINT}, TYPE_TINYINT},                                          \
            {{TYPE_SMALLINT, TYPE_SMALLINT}, TYPE_SMALLINT}, {{TYPE_INT, TYPE_INT}, TYPE_INT},     \
            {{TYPE_BIGINT, TYPE_BIGINT}, TYPE_BIGINT})
#define SHIFT OVERLOADS({{TYPE_INT, TYPE_INT}, TYPE_INT}, {{TYPE_BIGINT, TYPE_INT}, TYPE_BIGINT})

static const Function functions[] = {
    {.name = "&", .page = "bit_and", .overloads = SAME_WIDTH, .kernel = bit_and},
    {.name = "|", .page = "bit_or", .overloads = SAME_WIDTH, .kernel = bit_or},
    {.name = "^", .page = "bit_xor", .overloads = SAME_WIDTH, .kernel = bit_xor},
    {.name = "~",
     .page = "bit_not",
     .overloads = OVERLOADS({{TYPE_TINYINT}, TYPE_TINYINT}, {{TYPE_SMALLINT}, TYPE_SMALLINT},
                            {{TYPE_INT}, TYPE_INT}, {{TYPE_BIGINT}, TYPE_BIGINT}),
     .kernel = bit_not},
    {.name = "shiftleft", .overloads = SHIFT, .kernel = shiftleft},
    {.name = "shiftright", .overloads = SHIFT, .kernel = shiftright},
    {.name = "shiftrightunsigned", .overloads = SHIFT, .kernel = shiftrightunsigned},
    {.name = "bin", .overloads = OVERLOADS({{TYPE_BIGINT}, TYPE_STRING, bin})},
    {.name = "conv",
     .overloads = OVERLOADS({{TYPE_STRING, TYPE_INT, TYPE_INT}, TYPE_STRING, conv})},
};

const Family bits_family = {functions, COUNT_OF(functions)};
