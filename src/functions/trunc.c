// trunc, which cuts a date to the start of its month, quarter or year, and a number to some places.
#include <math.h>

#include "functions/date_steps.h"
#include "functions/numeric.h"
#include "jdk/number.h"

// Dates

// 1, 3 or 12, or 0 for no unit.
static int months_in_unit(Text unit) {
  if (text_is(unit, "MM") || text_is(unit, "MON") || text_is(unit, "MONTH")) return 1;
  if (text_is(unit, "Q") || text_is(unit, "QUARTER")) return 3;
  return text_is(unit, "YY") || text_is(unit, "YYYY") || text_is(unit, "YEAR") ? 12 : 0;
}

static Value trunc_date(Expr *call, const Value *arguments) {
  static const NullReason no_unit = {
      "the unit is not one of MM, MON, MONTH, Q, QUARTER, YY, YYYY and YEAR, in upper case",
      "for a day or less use to_date, or floor(timestamp TO HOUR)", 1};
  Value date = call_date(call, arguments, 0);
  if (value_is_null(date)) return date;
  int months = months_in_unit(value_as_text(arguments[1]));
  if (!months) return value_null(&no_unit);
  return call_date_text(call,
                        calendar_days(calendar_period_start(calendar_date(date.integer), months)));
}

// Numbers. Hive keeps the digits that remain in 64 bits, and so do we, even when they do not fit.

static int64_t places_wanted(const Expr *call, const Value *arguments) {
  return call->count > 1 ? arguments[1].integer : 0;
}

// digits * 10^exponent without its fraction, in 64 bits.
static int64_t shift_digits(Int128 digits, int64_t exponent) {
  if (exponent < -DECIMAL_MAX_PRECISION) return 0;
  if (exponent < 0) return (int64_t)(digits / decimal_power_of_ten((int)-exponent));
  uint64_t bits = (uint64_t)digits;
  for (int64_t i = 0; i < exponent && bits; i++) bits *= 10;
  return (int64_t)bits;
}

static Value trunc_integer(Expr *call, const Value *arguments) {
  int64_t places = places_wanted(call, arguments);
  if (places >= 0) return arguments[0];
  return value_integer(shift_digits(shift_digits(arguments[0].integer, places), -places));
}

static Value trunc_decimal(Expr *call, const Value *arguments) {
  int64_t places = places_wanted(call, arguments);
  Int128 kept = shift_digits(*arguments[0].decimal, places - call_type(call, 0)->scale);
  int scale = kept ? (int)places : 0;
  return numeric_decimal(call, decimal_convert(kept, scale, call->type, &kept), &kept);
}

// It starts from the double's exact value, so 0.29D, which is 0.28999..., is cut to 0.28.
static Value trunc_real(Expr *call, const Value *arguments) {
  double real = arguments[0].real;
  int64_t places = places_wanted(call, arguments);
  if (!isfinite(real)) return call_fail(call, "Hive cannot cut NaN or an infinity");
  if (places > NUMBER_MAX_POWER_OF_FIVE || (places < 0 && fabs(real) >= 1e38))
    return call_fail(call, "the digits to keep overflow Hive's arithmetic; use round or floor");
  int64_t kept;
  if (places < 0) {
    kept = shift_digits((Int128)real, places);
  } else {
    int exponent;
    UInt128 scaled = (uint64_t)(frexp(fabs(real), &exponent) * 0x1p53);
    scaled *= number_powers_of_five[places];
    int shift = exponent - 53 + (int)places;
    uint64_t bits = 0;
    if (shift > -128 && shift < 64)
      bits = (uint64_t)(shift < 0 ? scaled >> -shift : scaled << shift);
    kept = (int64_t)(real < 0 ? -bits : bits);
  }
  if (!kept) return value_real(0);
  double size = number_from_digits((UInt128)(kept < 0 ? -(Int128)kept : kept), (int)-places,
                                   call->type->kind == TYPE_FLOAT);
  return value_real(kept < 0 ? -size : size);
}

static bool bind_number(Expr *call) {
  static const NumericKernels kernels = {trunc_integer, trunc_real, trunc_decimal};
  if (call->count > 1 && !type_in(call_type(call, 1), KINDS_INTEGER))
    return call_refuse_argument(call, ERROR_WRONG_ARGUMENTS, 1, "an integer");
  const Value *places = call_constant(call, 1);
  if (places && (value_is_null(*places) || places->integer != (int32_t)places->integer))
    return call_refuse(call, ERROR_WRONG_ARGUMENTS, "the number of places must fit an int");
  if (call->count > 1) call_convert(call, 1, type_of(TYPE_INT));
  call->type = call_type(call, 0);
  call->kernel = numeric_kernel(&kernels, call->type);
  if (call->type->kind != TYPE_DECIMAL) return true;
  int64_t scale = places ? GREATER(places->integer, 0) : 0;
  int64_t precision = call->type->precision - call->type->scale + scale;
  if (precision < 1 || precision > DECIMAL_MAX_PRECISION)
    return call_refuse(call, ERROR_SEMANTIC,
                       "Hive fails here, as the result would be a decimal of %lld digits",
                       (long long)precision);
  call->type = type_decimal(call->context->statement, (int)precision, (int)scale);
  return true;
}

static bool bind_trunc(Expr *call) {
  if (type_in(call_type(call, 0), KINDS_NUMBER)) return bind_number(call);
  if (call->count < 2 || !type_in(call_type(call, 1), KINDS_STRING))
    return call_refuse(call, ERROR_WRONG_ARGUMENTS, "a date needs a unit, such as 'MM' or 'YEAR'");
  call_convert_date(call, 0);
  call->type = type_of(TYPE_STRING);
  return true;
}

static const Function functions[] = {
    {.name = "trunc",
     .least = 1,
     .most = 2,
     .parameters = {{KINDS_NUMBER | KINDS_STRING | KINDS_DATE}, {KINDS_ANY}},
     .count_error = ERROR_WRONG_ARGUMENTS,
     .type_error = ERROR_WRONG_ARGUMENTS,
     .kernel = trunc_date,
     .bind = bind_trunc},
};

const Family trunc_family = {functions, COUNT_OF(functions)};
