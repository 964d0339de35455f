#include "types/cast.h"

#include <math.h>

#include "base/ascii.h"
#include "base/utf8.h"
#include "jdk/number.h"
#include "types/datetime.h"
#include "types/decimal.h"
#include "types/print.h"

static const NullReason not_an_integer = {"the text is not a whole number"};
static const NullReason not_a_number = {"the text is not a number"};
static const NullReason out_of_range = {"the number does not fit the type", "cast to a wider type"};
static const NullReason no_conversion = {"Hive gives no value for a cast between these types"};

enum { NANOSECOND_DIGITS = 9 };

Value cast_parse_integer(Text text, TypeKind kind) {
  bool negative = text.length && text.bytes[0] == '-';
  size_t start = negative || (text.length && text.bytes[0] == '+');
  if (start == text.length || text_equal(text, TEXT(".")))
    return value_null_at(&not_an_integer, start);
  int64_t negated = 0; // the negative range is the larger
  size_t at = start;
  for (; at < text.length && ascii_is_digit(text.bytes[at]); at++)
    if (__builtin_mul_overflow(negated, 10, &negated) ||
        __builtin_sub_overflow(negated, text.bytes[at] - '0', &negated))
      return value_null(&out_of_range);
  if (at < text.length && text.bytes[at] == '.')
    for (at++; at < text.length && ascii_is_digit(text.bytes[at]);) at++;
  if (at < text.length) return value_null_at(&not_an_integer, at);
  if (!negative && negated == INT64_MIN) return value_null(&out_of_range);
  int64_t integer = negative ? negated : -negated;
  return integer_wrap(kind, integer) == integer ? value_integer(integer)
                                                : value_null(&out_of_range);
}

static double timestamp_seconds(Value timestamp) {
  return (double)timestamp.integer + (double)timestamp.nanoseconds / NANOSECONDS_PER_SECOND;
}

static bool text_is_true(Text text) {
  static const char *const falsehoods[] = {"", "0", "false", "no", "off"};
  for (size_t i = 0; i < COUNT_OF(falsehoods); i++)
    if (text_equal_ignoring_case(text, text_of(falsehoods[i]))) return false;
  return true;
}

static Value to_boolean(Value value, const Type *from) {
  if (type_in(from, KINDS_STRING)) return value_boolean(text_is_true(value_as_text(value)));
  if (type_in(from, KINDS_REAL)) return value_boolean(value.real != 0);
  if (from->kind == TYPE_DECIMAL) return value_boolean(*value.decimal != 0);
  if (!type_in(from, KINDS_INTEGER | KIND(TYPE_TIMESTAMP))) return value_null(&no_conversion);
  return value_boolean(value.integer || value.nanoseconds);
}

// Java saturates to a long or an int, and reaches the narrower types by wrapping the int.
static int64_t real_to_integer(double real, TypeKind kind) {
  int64_t greatest = kind == TYPE_BIGINT ? INT64_MAX : INT32_MAX;
  if (isnan(real)) return 0;
  if (real >= (double)greatest) return integer_wrap(kind, greatest);
  return integer_wrap(kind, real < -(double)greatest ? -greatest - 1 : (int64_t)real);
}

static Value to_integer(Value value, const Type *from, TypeKind kind) {
  if (type_in(from, KINDS_STRING)) {
    Text trimmed = text_trim(value_as_text(value));
    Value integer = cast_parse_integer(trimmed, kind);
    if (value_is_null(integer) && integer.offset != VALUE_NO_OFFSET)
      integer.offset += (uint32_t)(trimmed.bytes - value.bytes);
    return integer;
  }
  if (type_in(from, KINDS_REAL)) return value_integer(real_to_integer(value.real, kind));
  if (from->kind == TYPE_DECIMAL) {
    Int128 whole = *value.decimal / decimal_power_of_ten(from->scale);
    bool fits = integer_wrap(kind, (int64_t)whole) == whole;
    return fits ? value_integer((int64_t)whole) : value_null(&out_of_range);
  }
  if (!type_in(from, KIND(TYPE_BOOLEAN) | KINDS_INTEGER | KIND(TYPE_TIMESTAMP)))
    return value_null(&no_conversion);
  return value_integer(integer_wrap(kind, value.integer));
}

static Value to_real(Value value, const Type *from, bool is_float) {
  double real = value.real;
  if (type_in(from, KINDS_STRING)) {
    if (!number_parse(value_as_text(value), is_float, &real)) return value_null(&not_a_number);
  } else if (type_in(from, KIND(TYPE_BOOLEAN) | KINDS_INTEGER)) {
    real = is_float ? (float)value.integer : (double)value.integer;
  } else if (from->kind == TYPE_DECIMAL) {
    real = is_float ? decimal_to_float(*value.decimal, from->scale)
                    : decimal_to_double(*value.decimal, from->scale);
  } else if (from->kind == TYPE_TIMESTAMP) {
    real = timestamp_seconds(value);
  } else if (!type_in(from, KINDS_REAL)) {
    return value_null(&no_conversion);
  }
  return value_real(is_float ? (float)real : real);
}

static Value to_decimal(Arena *arena, Value value, const Type *from, const Type *to) {
  static const NullReason not_a_decimal = {"the text is not a number that fits the decimal type"};
  Int128 result = 0;
  bool fits = false;
  if (type_in(from, KINDS_STRING)) {
    if (!decimal_parse(value_as_text(value), to, &result)) return value_null(&not_a_decimal);
    fits = true;
  } else if (type_in(from, KIND(TYPE_BOOLEAN) | KINDS_INTEGER)) {
    fits = decimal_convert(value.integer, 0, to, &result);
  } else if (from->kind == TYPE_DECIMAL) {
    fits = decimal_convert(*value.decimal, from->scale, to, &result);
  } else if (type_in(from, KINDS_REAL)) {
    fits = isfinite(value.real) &&
           decimal_from_real(value.real, from->kind == TYPE_FLOAT, to, &result);
  } else if (from->kind == TYPE_TIMESTAMP) {
    fits = decimal_from_real(timestamp_seconds(value), false, to, &result);
  } else {
    return value_null(&no_conversion);
  }
  return fits ? value_decimal(arena, result) : value_null(&out_of_range);
}

static Value printed(Arena *arena, Buffer *scratch, Value value, const Type *type) {
  scratch->length = 0;
  value_print(scratch, type, value);
  return value_text(text_copy(arena, buffer_text(scratch)));
}

static Value to_string(Arena *arena, Buffer *scratch, Value value, const Type *from) {
  if (type_in(from, KINDS_STRING)) return value;
  if (from->kind == TYPE_BINARY) return value_unchecked_text(value_as_text(value));
  if (from->kind == TYPE_BOOLEAN) return value_text(value.integer ? TEXT("TRUE") : TEXT("FALSE"));
  return printed(arena, scratch, value, from);
}

static Value to_characters(Arena *arena, Value string, const Type *to) {
  Text text = utf8_prefix(value_as_text(value_repair(arena, string)), (size_t)to->length);
  while (to->kind == TYPE_CHAR && text.length && text.bytes[text.length - 1] == ' ') text.length--;
  return value_text(text);
}

static Value timestamp_of_nanoseconds(Int128 nanoseconds) {
  Int128 fraction = nanoseconds % NANOSECONDS_PER_SECOND;
  if (fraction < 0) fraction += NANOSECONDS_PER_SECOND;
  Int128 seconds = (nanoseconds - fraction) / NANOSECONDS_PER_SECOND;
  if (seconds != (int64_t)seconds) return value_null(&out_of_range);
  return value_time((int64_t)seconds, (uint32_t)fraction);
}

static Value to_timestamp(Arena *arena, Value value, const Type *from) {
  static const Type seconds = {TYPE_DECIMAL, DECIMAL_MAX_PRECISION, NANOSECOND_DIGITS};
  if (type_in(from, KINDS_STRING)) return timestamp_parse(value_as_text(value));
  if (from->kind == TYPE_DATE) return value_time(value.integer * SECONDS_PER_DAY, 0);
  // An integer counts milliseconds, and the other numbers count seconds.
  if (type_in(from, KIND(TYPE_BOOLEAN) | KINDS_INTEGER))
    return timestamp_of_nanoseconds((Int128)value.integer * (NANOSECONDS_PER_SECOND / 1000));
  Value exact = to_decimal(arena, value, from, &seconds);
  return value_is_null(exact) ? exact : timestamp_of_nanoseconds(*exact.decimal);
}

static Value to_collection(Arena *arena, Buffer *scratch, Value value, const Type *from,
                           const Type *to) {
  size_t count = value_item_count(from, value);
  Value *items = ARENA_ARRAY(arena, Value, count);
  for (size_t i = 0; i < count; i++) {
    Value item =
        value_cast(arena, scratch, value.items[i], type_of_item(from, i), type_of_item(to, i));
    items[i] = value_repair(arena, item);
  }
  return value_items(items, value.length);
}

Value value_cast(Arena *arena, Buffer *scratch, Value value, const Type *from, const Type *to) {
  if (value_is_missing(value) || from == to) return value;
  bool from_string = type_in(from, KINDS_STRING);
  switch (to->kind) {
  case TYPE_TINYINT:
  case TYPE_SMALLINT:
  case TYPE_INT:
  case TYPE_BIGINT: return to_integer(value, from, to->kind);
  case TYPE_FLOAT:
  case TYPE_DOUBLE: return to_real(value, from, to->kind == TYPE_FLOAT);
  case TYPE_DECIMAL: return to_decimal(arena, value, from, to);
  case TYPE_STRING: return to_string(arena, scratch, value, from);
  case TYPE_VARCHAR:
  case TYPE_CHAR: return to_characters(arena, to_string(arena, scratch, value, from), to);
  default: break;
  }
  if (from->kind == to->kind) {
    if (!type_in(to, KINDS_COLLECTION)) return value;
    if (from->field_count == to->field_count) return to_collection(arena, scratch, value, from, to);
  }
  if (to->kind == TYPE_BOOLEAN) return to_boolean(value, from);
  if (to->kind == TYPE_TIMESTAMP) return to_timestamp(arena, value, from);
  if (to->kind == TYPE_DATE && from->kind == TYPE_TIMESTAMP)
    return value_integer(timestamp_day(value.integer));
  if (from_string && to->kind == TYPE_DATE) return date_parse(value_as_text(value));
  if (from->kind == TYPE_CHAR && to->kind == TYPE_BINARY)
    return printed(arena, scratch, value, from); // with its padding
  if (from_string && to->kind == TYPE_BINARY) return value_text(value_as_text(value));
  if (from_string && type_in(to, KINDS_INTERVAL))
    return interval_parse(value_as_text(value), to->kind);
  return value_null(&no_conversion);
}

bool cast_changes_nothing(const Type *from, const Type *to) {
  if (from->kind == TYPE_VOID || type_equal(from, to)) return true;
  if (type_in(from, KINDS_INTEGER)) return type_in(to, KINDS_INTEGER) && from->kind <= to->kind;
  if (from->kind == TYPE_FLOAT) return to->kind == TYPE_DOUBLE;
  return type_in(from, KINDS_STRING) && to->kind == TYPE_STRING;
}
