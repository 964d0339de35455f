// The arithmetic operators: + - * / % DIV, pmod, and the signs.
#include "functions/date_arithmetic.h"
#include "functions/expr.h"
#include "functions/numeric.h"
#include "jdk/math.h"
#include "types/datetime.h"

typedef enum Operation { ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER, PMOD } Operation;

static const NullReason zero_divisor = {"the divisor is zero", NULL, 1};

// Integers

static Value add_integers(Expr *call, const Value *arguments) {
  return numeric_integer(call, (uint64_t)arguments[0].integer + (uint64_t)arguments[1].integer);
}

static Value subtract_integers(Expr *call, const Value *arguments) {
  return numeric_integer(call, (uint64_t)arguments[0].integer - (uint64_t)arguments[1].integer);
}

static Value multiply_integers(Expr *call, const Value *arguments) {
  return numeric_integer(call, (uint64_t)arguments[0].integer * (uint64_t)arguments[1].integer);
}

static Value mod_integers(Expr *call, const Value *arguments) {
  if (arguments[1].integer == 0) return value_null(&zero_divisor);
  return value_integer(java_remainder(arguments[0].integer, arguments[1].integer));
}

// (a % b + b) % b, where the sum may overflow. Java adds nothing narrower than an int.
static Value pmod_integers(Expr *call, const Value *arguments) {
  int64_t divisor = arguments[1].integer;
  if (divisor == 0) return value_null(&zero_divisor);
  uint64_t sum = (uint64_t)java_remainder(arguments[0].integer, divisor) + (uint64_t)divisor;
  int64_t wrapped = integer_wrap(GREATER(call->type->kind, TYPE_INT), (int64_t)sum);
  return value_integer(java_remainder(wrapped, divisor));
}

static Value div_integers(Expr *call, const Value *arguments) {
  if (arguments[1].integer == 0)
    return call_fail(call, "division by zero, which is an error in DIV though / and %% give NULL");
  return value_integer(java_divide(arguments[0].integer, arguments[1].integer));
}

// Floats and doubles. A double has room enough that rounding it again gives the float's result.

static Value add_reals(Expr *call, const Value *arguments) {
  return numeric_real(call, arguments[0].real + arguments[1].real);
}

static Value subtract_reals(Expr *call, const Value *arguments) {
  return numeric_real(call, arguments[0].real - arguments[1].real);
}

static Value multiply_reals(Expr *call, const Value *arguments) {
  return numeric_real(call, arguments[0].real * arguments[1].real);
}

static Value divide_reals(Expr *call, const Value *arguments) {
  if (arguments[1].real == 0) return value_null(&zero_divisor);
  return value_real(arguments[0].real / arguments[1].real);
}

static Value mod_reals(Expr *call, const Value *arguments) {
  if (arguments[1].real == 0) return value_null(&zero_divisor);
  return value_real(fmod(arguments[0].real, arguments[1].real));
}

static Value pmod_reals(Expr *call, const Value *arguments) {
  double divisor = arguments[1].real;
  if (divisor == 0) return value_null(&zero_divisor);
  double sum = numeric_real(call, fmod(arguments[0].real, divisor) + divisor).real;
  return value_real(fmod(sum, divisor));
}

// Decimals

typedef bool DecimalOperation(Int128 a, int a_scale, Int128 b, int b_scale, const Type *to,
                              Int128 *result);

static inline Value compute(Expr *call, DecimalOperation *operation, Int128 a, Int128 b) {
  Int128 result = 0;
  bool fits =
      operation(a, call_type(call, 0)->scale, b, call_type(call, 1)->scale, call->type, &result);
  return numeric_decimal(call, fits, &result);
}

static Value add_decimals(Expr *call, const Value *arguments) {
  return compute(call, decimal_add, *arguments[0].decimal, *arguments[1].decimal);
}

static Value subtract_decimals(Expr *call, const Value *arguments) {
  return compute(call, decimal_add, *arguments[0].decimal, -*arguments[1].decimal);
}

static Value multiply_decimals(Expr *call, const Value *arguments) {
  return compute(call, decimal_multiply, *arguments[0].decimal, *arguments[1].decimal);
}

static Value divide_decimals(Expr *call, const Value *arguments) {
  if (*arguments[1].decimal == 0) return value_null(&zero_divisor);
  return compute(call, decimal_divide, *arguments[0].decimal, *arguments[1].decimal);
}

static Value mod_decimals(Expr *call, const Value *arguments) {
  if (*arguments[1].decimal == 0) return value_null(&zero_divisor);
  return compute(call, decimal_remainder, *arguments[0].decimal, *arguments[1].decimal);
}

static Value pmod_decimals(Expr *call, const Value *arguments) {
  Int128 divisor = *arguments[1].decimal;
  if (divisor == 0) return value_null(&zero_divisor);
  int divisor_scale = call_type(call, 1)->scale;
  // The remainder is no larger than either operand, so it fits the finer one's scale.
  Type exact = {TYPE_DECIMAL, DECIMAL_MAX_PRECISION,
                GREATER(call_type(call, 0)->scale, divisor_scale)};
  Int128 rest = 0;
  decimal_remainder(*arguments[0].decimal, call_type(call, 0)->scale, divisor, divisor_scale,
                    &exact, &rest);
  // Hive goes on to (rest + divisor) % divisor, and rounds that sum to 38 digits.
  Type sum_type = exact;
  Int128 sum = 0;
  while (!decimal_add(rest, exact.scale, divisor, divisor_scale, &sum_type, &sum))
    if (sum_type.scale-- == 0) return numeric_decimal(call, false, &sum);
  bool fits = decimal_remainder(sum, sum_type.scale, divisor, divisor_scale, call->type, &rest);
  return numeric_decimal(call, fits, &rest);
}

// Binding

// Whether Hive's planner sees an integer literal: it reads through a sign and a cast to the
// literal's own type, but computes nothing else.
static bool is_integer_literal(const Expr *expr) {
  if (!expr->constant || !type_in(expr->type, KINDS_INTEGER) || value_is_null(*expr->slot))
    return false;
  if (!expr->function) return true;
  Text name = text_of(expr->function->name);
  if (expr->count != 1 || expr->arguments[0]->type->kind != expr->type->kind) return false;
  return (expr->function->internal || text_is(name, "negative")) &&
         is_integer_literal(expr->arguments[0]);
}

static const Type *convert_to_decimal(Expr *call, size_t index) {
  Arena *arena = call->context->statement;
  const Expr *operand = call->arguments[index];
  call_convert(call, index,
               is_integer_literal(operand)
                   ? type_decimal(arena, decimal_digit_count(operand->slot->integer), 0)
                   : type_as_decimal(arena, operand->type));
  return call_type(call, index);
}

static const Type *decimal_result(Arena *arena, Operation operation, const Type *a, const Type *b) {
  enum { LEAST_SCALE = 6 };
  int a_whole = a->precision - a->scale;
  int b_whole = b->precision - b->scale;
  int whole = GREATER(a_whole, b_whole);
  int scale = GREATER(a->scale, b->scale);
  switch (operation) {
  case ADD:
  case SUBTRACT: whole++; break;
  case MULTIPLY:
    whole = a_whole + b_whole + 1;
    scale = a->scale + b->scale;
    break;
  case DIVIDE:
    whole = a_whole + b->scale;
    scale = GREATER(LEAST_SCALE, a->scale + b->precision + 1);
    break;
  case REMAINDER: whole = LESSER(a_whole, b_whole); break;
  case PMOD: return type_decimal(arena, LESSER(whole + scale, DECIMAL_MAX_PRECISION), scale);
  }
  if (whole + scale <= DECIMAL_MAX_PRECISION) return type_decimal(arena, whole + scale, scale);
  scale = GREATER(DECIMAL_MAX_PRECISION - whole, LESSER(scale, LEAST_SCALE));
  return type_decimal(arena, DECIMAL_MAX_PRECISION, scale);
}

// The kind in which two numbers, strings or bare NULLs are combined.
static TypeKind common_kind(Operation operation, TypeKind a, TypeKind b) {
  TypeKind wider = GREATER(a, b);
  if (wider == TYPE_DECIMAL) return LESSER(a, b) == TYPE_VOID ? TYPE_DOUBLE : TYPE_DECIMAL;
  return operation == DIVIDE || wider > TYPE_DOUBLE ? TYPE_DOUBLE : wider;
}

static bool bind_operator(Expr *call) {
  static const NumericKernels kernels[] = {
      [ADD] = {add_integers, add_reals, add_decimals},
      [SUBTRACT] = {subtract_integers, subtract_reals, subtract_decimals},
      [MULTIPLY] = {multiply_integers, multiply_reals, multiply_decimals},
      [DIVIDE] = {NULL, divide_reals, divide_decimals},
      [REMAINDER] = {mod_integers, mod_reals, mod_decimals},
      [PMOD] = {pmod_integers, pmod_reals, pmod_decimals},
  };
  Operation operation = call->function->variant;
  TypeSet given = KIND(call_type(call, 0)->kind) | KIND(call_type(call, 1)->kind);
  if (operation <= SUBTRACT && (given & (KINDS_DATE | KINDS_INTERVAL)))
    return bind_date_arithmetic(call, operation == SUBTRACT);
  for (size_t i = 0; i < 2; i++)
    if (!type_in(call_type(call, i), KINDS_NUMERIC_OPERAND))
      return call_refuse_argument(call, ERROR_WRONG_ARGUMENTS, i, "a number or a string");

  TypeKind kind = common_kind(operation, call_type(call, 0)->kind, call_type(call, 1)->kind);
  if (kind == TYPE_DECIMAL) {
    call->type = decimal_result(call->context->statement, operation, convert_to_decimal(call, 0),
                                convert_to_decimal(call, 1));
  } else {
    call->type = type_of(kind);
    for (size_t i = 0; i < 2; i++)
      call->arguments[i] = expr_convert(expr_narrow_decimal(call->arguments[i]), call->type);
  }
  call->kernel = numeric_kernel(&kernels[operation], call->type);
  return true;
}

// Signs

static Value negative_integer(Expr *call, const Value *arguments) {
  return numeric_integer(call, 0 - (uint64_t)arguments[0].integer);
}

static Value negative_real(Expr *call, const Value *arguments) {
  return value_real(-arguments[0].real);
}

static Value negative_decimal(Expr *call, const Value *arguments) {
  return value_decimal(call->context->row, -*arguments[0].decimal);
}

static Value negative_interval(Expr *call, const Value *arguments) {
  if (call->type->kind == TYPE_INTERVAL_YEAR_MONTH)
    return value_integer(integer_wrap(TYPE_INT, -arguments[0].integer));
  return time_normalize((int64_t)(0 - (uint64_t)arguments[0].integer),
                        -(int64_t)arguments[0].nanoseconds);
}

static bool bind_negative(Expr *call) {
  static const NumericKernels kernels = {negative_integer, negative_real, negative_decimal};
  if (type_in(call_type(call, 0), KINDS_STRING)) call_convert(call, 0, type_of(TYPE_DOUBLE));
  call->type = call_type(call, 0);
  call->kernel = type_in(call->type, KINDS_INTERVAL) ? negative_interval
                                                     : numeric_kernel(&kernels, call->type);
  return true;
}

static Value positive(Expr *call, const Value *arguments) {
  return arguments[0];
}

static bool bind_positive(Expr *call) {
  call->type = call_type(call, 0);
  return true;
}

#define BINARY(which)                                                                              \
  .least = 2, .most = 2, .count_error = ERROR_WRONG_ARGUMENTS, .parameters = {{KINDS_PRIMITIVE}},  \
  .bind = bind_operator, .variant = (which)
#define UNARY                                                                                      \
  .least = 1, .most = 1, .count_error = ERROR_WRONG_ARGUMENTS,                                     \
  .parameters = {{KINDS_NUMERIC_OPERAND | KINDS_INTERVAL}}

static const Function functions[] = {
    {.name = "+", .page = "plus", BINARY(ADD)},
    {.name = "-", .page = "minus", BINARY(SUBTRACT)},
    {.name = "*", .page = "multiply", BINARY(MULTIPLY)},
    {.name = "/", .page = "divide", BINARY(DIVIDE)},
    {.name = "%", .synonyms = {"mod"}, .page = "mod", BINARY(REMAINDER)},
    {.name = "pmod", BINARY(PMOD)},
    {.name = "div",
     .overloads = OVERLOADS({{TYPE_BIGINT, TYPE_BIGINT}, TYPE_BIGINT, div_integers})},
    {.name = "negative", UNARY, .bind = bind_negative},
    {.name = "positive", UNARY, .kernel = positive, .bind = bind_positive},
};

const Family arithmetic_family = {functions, COUNT_OF(functions)};
