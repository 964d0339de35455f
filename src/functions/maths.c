// Functions of one or two numbers: abs, sign, powers, logarithms, trigonometry, factorial, rand.
#include "functions/numeric.h"
#include "jdk/math.h"

static Value abs_integer(Expr *call, const Value *arguments) {
  uint64_t bits = (uint64_t)arguments[0].integer;
  return numeric_integer(call, arguments[0].integer < 0 ? 0 - bits : bits);
}

static Value abs_real(Expr *call, const Value *arguments) {
  return value_real(fabs(arguments[0].real));
}

static Value abs_decimal(Expr *call, const Value *arguments) {
  if (*arguments[0].decimal >= 0) return arguments[0];
  return value_decimal(call->context->row, -*arguments[0].decimal);
}

static bool bind_abs(Expr *call) {
  static const NumericKernels kernels = {abs_integer, abs_real, abs_decimal};
  if (type_in(call_type(call, 0), KINDS_UP_TO_INT)) call_convert(call, 0, type_of(TYPE_INT));
  if (type_in(call_type(call, 0), KINDS_REAL | KINDS_STRING))
    call_convert(call, 0, type_of(TYPE_DOUBLE));
  call->type = call_type(call, 0);
  call->kernel = numeric_kernel(&kernels, call->type);
  return true;
}

static Value sign_integer(Expr *call, const Value *arguments) {
  return value_real((arguments[0].integer > 0) - (arguments[0].integer < 0));
}

static Value sign_real(Expr *call, const Value *arguments) {
  return value_real((arguments[0].real > 0) - !(arguments[0].real >= 0)); // -1 for NaN
}

static Value sign_decimal(Expr *call, const Value *arguments) {
  return value_integer((*arguments[0].decimal > 0) - (*arguments[0].decimal < 0));
}

static Value maths_pow(Expr *call, const Value *arguments) {
  return value_real(java_pow(arguments[0].real, arguments[1].real));
}

static Value maths_sqrt(Expr *call, const Value *arguments) {
  static const NullReason negative = {"a negative number has no square root"};
  return arguments[0].real < 0 ? value_null(&negative) : value_real(sqrt(arguments[0].real));
}

static const NullReason no_logarithm = {"only a number above zero has a logarithm"};

static Value maths_ln(Expr *call, const Value *arguments) {
  return arguments[0].real <= 0 ? value_null(&no_logarithm) : value_real(log(arguments[0].real));
}

// Hive divides two logarithms, and so misses some powers of two that log2 would hit.
static Value maths_log2(Expr *call, const Value *arguments) {
  if (arguments[0].real <= 0) return value_null(&no_logarithm);
  return value_real(log(arguments[0].real) / M_LN2);
}

static Value maths_log10(Expr *call, const Value *arguments) {
  return arguments[0].real <= 0 ? value_null(&no_logarithm) : value_real(log10(arguments[0].real));
}

static Value maths_log(Expr *call, const Value *arguments) {
  static const NullReason small_base = {"the base must be above 1",
                                        "for a base below 1, write ln(x) / ln(base)"};
  static const NullReason not_positive = {"only a number above zero has a logarithm", NULL, 1};
  if (arguments[0].real <= 1) return value_null(&small_base);
  if (arguments[1].real <= 0) return value_null(&not_positive);
  return value_real(log(arguments[1].real) / log(arguments[0].real));
}

static const NullReason beyond_one = {"the number is not between -1 and 1"};

static Value maths_asin(Expr *call, const Value *arguments) {
  return fabs(arguments[0].real) > 1 ? value_null(&beyond_one)
                                     : value_real(asin(arguments[0].real));
}

static Value maths_acos(Expr *call, const Value *arguments) {
  return fabs(arguments[0].real) > 1 ? value_null(&beyond_one)
                                     : value_real(acos(arguments[0].real));
}

static Value maths_exp(Expr *call, const Value *arguments) {
  return value_real(exp(arguments[0].real));
}

static Value maths_sin(Expr *call, const Value *arguments) {
  return value_real(sin(arguments[0].real));
}

static Value maths_cos(Expr *call, const Value *arguments) {
  return value_real(cos(arguments[0].real));
}

static Value maths_tan(Expr *call, const Value *arguments) {
  return value_real(tan(arguments[0].real));
}

static Value maths_atan(Expr *call, const Value *arguments) {
  return value_real(atan(arguments[0].real));
}

static Value maths_sinh(Expr *call, const Value *arguments) {
  return value_real(sinh(arguments[0].real));
}

static Value maths_cosh(Expr *call, const Value *arguments) {
  return value_real(cosh(arguments[0].real));
}

static Value maths_tanh(Expr *call, const Value *arguments) {
  return value_real(tanh(arguments[0].real));
}

static Value maths_cbrt(Expr *call, const Value *arguments) {
  return value_real(java_cbrt(arguments[0].real));
}

static Value maths_degrees(Expr *call, const Value *arguments) {
  return value_real(java_to_degrees(arguments[0].real));
}

static Value maths_radians(Expr *call, const Value *arguments) {
  return value_real(java_to_radians(arguments[0].real));
}

static Value maths_pi(Expr *call, const Value *arguments) {
  return value_real(M_PI);
}

static Value maths_e(Expr *call, const Value *arguments) {
  return value_real(M_E);
}

static Value factorial(Expr *call, const Value *arguments) {
  static const NullReason out_of_range = {"only 0 to 20 have a factorial that fits a bigint"};
  if (arguments[0].integer < 0 || arguments[0].integer > 20) return value_null(&out_of_range);
  int64_t product = 1;
  for (int64_t factor = 2; factor <= arguments[0].integer; factor++) product *= factor;
  return value_integer(product);
}

// Only the first row's seed counts, and NULL counts as 0.
static Value maths_rand(Expr *call, const Value *arguments) {
  if (!call->state) {
    JavaRandom *random = call->state = ARENA_NEW(call->context->statement, JavaRandom);
    if (call->count == 0)
      *random = java_random_unseeded();
    else
      *random = java_random_seeded(value_is_null(arguments[0]) ? 0 : arguments[0].integer);
  }
  return value_real(java_random_next_double(call->state));
}

// Without a seed there is no order to keep, so the statement may use every thread.
static bool bind_rand(Expr *call) {
  static const Function unseeded = {.name = "rand", .kernel = maths_rand, .nondeterministic = true};
  if (call->count == 0) call->function = &unseeded;
  return true;
}

#define OF_DOUBLE(kernel) OVERLOADS({{TYPE_DOUBLE}, TYPE_DOUBLE, kernel})

static const Function functions[] = {
    {.name = "abs",
     .least = 1,
     .most = 1,
     .parameters = {{KINDS_NUMBER | KIND(TYPE_STRING)}},
     .type_error = ERROR_WRONG_ARGUMENTS,
     .bind = bind_abs},
    {.name = "sign",
     .overloads = OVERLOADS({{TYPE_BIGINT}, TYPE_DOUBLE, sign_integer},
                            {{TYPE_DECIMAL}, TYPE_INT, sign_decimal},
                            {{TYPE_DOUBLE}, TYPE_DOUBLE, sign_real})},
    {.name = "pow",
     .synonyms = {"power"},
     .least = 2,
     .most = 2,
     .parameters = {{KINDS_NUMERIC_OPERAND, TYPE_DOUBLE}},
     .count_error = ERROR_WRONG_ARGUMENTS,
     .result = TYPE_DOUBLE,
     .kernel = maths_pow},
    {.name = "cbrt",
     .least = 1,
     .most = 1,
     .parameters = {{KINDS_NUMBER | KINDS_VOID, TYPE_DOUBLE}},
     .result = TYPE_DOUBLE,
     .kernel = maths_cbrt},
    {.name = "log",
     .overloads = OVERLOADS({{TYPE_DOUBLE}, TYPE_DOUBLE, maths_ln},
                            {{TYPE_DOUBLE, TYPE_DOUBLE}, TYPE_DOUBLE, maths_log})},
    {.name = "sqrt", .overloads = OF_DOUBLE(maths_sqrt)},
    {.name = "exp", .overloads = OF_DOUBLE(maths_exp)},
    {.name = "ln", .overloads = OF_DOUBLE(maths_ln)},
    {.name = "log2", .overloads = OF_DOUBLE(maths_log2)},
    {.name = "log10", .overloads = OF_DOUBLE(maths_log10)},
    {.name = "sin", .overloads = OF_DOUBLE(maths_sin)},
    {.name = "cos", .overloads = OF_DOUBLE(maths_cos)},
    {.name = "tan", .overloads = OF_DOUBLE(maths_tan)},
    {.name = "asin", .overloads = OF_DOUBLE(maths_asin)},
    {.name = "acos", .overloads = OF_DOUBLE(maths_acos)},
    {.name = "atan", .overloads = OF_DOUBLE(maths_atan)},
    {.name = "sinh", .overloads = OF_DOUBLE(maths_sinh)},
    {.name = "cosh", .overloads = OF_DOUBLE(maths_cosh)},
    {.name = "tanh", .overloads = OF_DOUBLE(maths_tanh)},
    {.name = "degrees", .overloads = OF_DOUBLE(maths_degrees)},
    {.name = "radians", .overloads = OF_DOUBLE(maths_radians)},
    {.name = "pi", .overloads = OVERLOADS({{TYPE_NONE}, TYPE_DOUBLE, maths_pi})},
    {.name = "e", .overloads = OVERLOADS({{TYPE_NONE}, TYPE_DOUBLE, maths_e})},
    {.name = "factorial",
     .least = 1,
     .most = 1,
     .parameters = {{KINDS_UP_TO_INT | KINDS_VOID}},
     .result = TYPE_BIGINT,
     .kernel = factorial},
    {.name = "rand",
     .overloads = OVERLOADS({{TYPE_NONE}, TYPE_DOUBLE}, {{TYPE_BIGINT}, TYPE_DOUBLE}),
     .kernel = maths_rand,
     .bind = bind_rand,
     .nulls = NULLS_REACH_KERNEL,
     .nondeterministic = true,
     .sequential = true},
};

const Family maths_family = {functions, COUNT_OF(functions)};
