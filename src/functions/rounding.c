// round, bround, floor and ceil. A row's variant is its Rounding.
#include "functions/numeric.h"
#include "jdk/math.h"
#include "jdk/number.h"

static int64_t places_wanted(const Expr *call, const Value *arguments) {
  return call->count > 1 ? (int32_t)arguments[1].integer : 0;
}

static Value round_integer(Expr *call, const Value *arguments) {
  int64_t dropped = -places_wanted(call, arguments);
  if (dropped <= 0) return arguments[0];
  Int128 kept = decimal_drop_digits(arguments[0].integer, dropped, call->function->variant);
  return numeric_integer(call, kept ? (uint64_t)(kept * decimal_power_of_ten((int)dropped)) : 0);
}

// Hive rounds the shortest decimal form of a double, so 1.005D goes up though it is 1.00499...
static double round_magnitude(double magnitude, int64_t places, Rounding rounding) {
  // Away from a tie, the little that scaling loses cannot change which way it goes.
  if (places >= 0 && places <= 15) {
    double unit = (double)(int64_t)decimal_power_of_ten((int)places);
    double scaled = magnitude * unit;
    if (scaled < 1e12) {
      double nearest = (double)(int64_t)(scaled + 0.5);
      if (fabs(scaled - nearest) < 0.499) return nearest / unit;
    }
  }
  ShortestDecimal decimal = number_shortest(magnitude, false);
  int64_t dropped = -places - decimal.exponent;
  if (dropped <= 0) return magnitude;
  Int128 kept = decimal_drop_digits(decimal.digits, dropped, rounding);
  return kept ? number_from_digits((UInt128)kept, (int)-places, false) : 0;
}

static Value round_real(Expr *call, const Value *arguments) {
  double real = arguments[0].real;
  if (!isfinite(real)) return arguments[0];
  double rounded =
      round_magnitude(fabs(real), places_wanted(call, arguments), call->function->variant);
  return numeric_real(call, rounded == 0 ? 0 : copysign(rounded, real));
}

static Value round_decimal(Expr *call, const Value *arguments) {
  Int128 number = *arguments[0].decimal;
  int scale = call_type(call, 0)->scale;
  int64_t places = places_wanted(call, arguments);
  if (places < scale) {
    number = decimal_drop_digits(number, scale - places, call->function->variant);
    scale = number ? (int)places : 0;
  }
  return numeric_decimal(call, decimal_convert(number, scale, call->type, &number), &number);
}

static bool bind_round_decimal(Expr *call) {
  const Type *type = call->type;
  int64_t places = 0;
  if (call->count > 1) {
    const Value *constant = call_constant(call, 1);
    if (!constant)
      return call_refuse(call, ERROR_ARGUMENT_TYPE,
                         "the places of a decimal must be a constant, as they decide its type");
    if (!value_is_null(*constant))
      places = constant->integer;
    else if (call_type(call, 1)->kind != TYPE_VOID)
      return call_refuse(call, ERROR_SEMANTIC, "Hive fails on a decimal with NULL places");
  }
  int whole = type->precision - type->scale + (places < type->scale); // 9.9 may become 10
  int scale = (int)LESSER(GREATER(places, 0), DECIMAL_MAX_PRECISION);
  call->type =
      type_decimal(call->context->statement, LESSER(whole + scale, DECIMAL_MAX_PRECISION), scale);
  return true;
}

static bool bind_round(Expr *call) {
  static const NumericKernels kernels = {round_integer, round_real, round_decimal};
  const Value *places = call_constant(call, 1);
  if (places && !value_is_null(*places) && places->integer != (int32_t)places->integer)
    return call_refuse(call, ERROR_WRONG_ARGUMENTS, "the number of places does not fit an int");
  if (type_in(call_type(call, 0), KINDS_STRING)) call_convert(call, 0, type_of(TYPE_DOUBLE));
  call->type = call_type(call, 0);
  call->kernel = numeric_kernel(&kernels, call->type);
  return call->type->kind != TYPE_DECIMAL || bind_round_decimal(call);
}

static Value floor_real(Expr *call, const Value *arguments) {
  return value_integer(java_to_long(floor(arguments[0].real)));
}

static Value ceil_real(Expr *call, const Value *arguments) {
  return value_integer(java_to_long(ceil(arguments[0].real)));
}

// All but a decimal go through a double, a bigint too.
static bool bind_floor_or_ceil(Expr *call) {
  const Type *type = call_type(call, 0);
  if (type->kind != TYPE_DECIMAL) {
    call_convert(call, 0, type_of(TYPE_DOUBLE));
    call->type = type_of(TYPE_BIGINT);
    return true;
  }
  int precision = type->precision - type->scale + 1;
  if (precision > DECIMAL_MAX_PRECISION)
    return call_refuse(call, ERROR_SEMANTIC,
                       "Hive fails on decimal(38,0), as the result's type would need 39 digits");
  call->type = type_decimal(call->context->statement, precision, 0);
  call->kernel = round_decimal;
  return true;
}

#define TO_PLACES(rounding)                                                                        \
  .least = 1, .most = 2, .parameters = {{KINDS_NUMERIC_OPERAND}, {KINDS_INTEGER | KINDS_VOID}},    \
  .bind = bind_round, .variant = (rounding)
#define TO_WHOLE(rounding)                                                                         \
  .least = 1, .most = 1, .count_error = ERROR_WRONG_ARGUMENTS,                                     \
  .parameters = {{KINDS_NUMERIC_OPERAND}}, .bind = bind_floor_or_ceil, .variant = (rounding)

static const Function functions[] = {
    {.name = "round", TO_PLACES(ROUND_HALF_UP)},
    {.name = "bround", TO_PLACES(ROUND_HALF_EVEN)},
    {.name = "floor", TO_WHOLE(ROUND_FLOOR), .kernel = floor_real},
    {.name = "ceil", .synonyms = {"ceiling"}, TO_WHOLE(ROUND_CEILING), .kernel = ceil_real},
};

const Family rounding_family = {functions, COUNT_OF(functions)};
