// java.lang.Math, for reflect.
#include "functions/java_lang.h"
#include "jdk/math.h"

typedef enum Operation {
  FLOOR,
  CEIL,
  RINT,
  SQRT,
  CBRT,
  EXP,
  LOG,
  LOG10,
  SIN,
  COS,
  TAN,
  ABS
} Operation;

static Value of_real(Expr *call, const Value *arguments) {
  static double (*const operations[])(double) = {
      [FLOOR] = floor,    [CEIL] = ceil, [RINT] = rint, [SQRT] = sqrt,
      [CBRT] = java_cbrt, [EXP] = exp,   [LOG] = log,   [LOG10] = log10,
      [SIN] = sin,        [COS] = cos,   [TAN] = tan,   [ABS] = fabs,
  };
  return value_real(operations[reflect_method(call)->variant](arguments[0].real));
}

// The least integer is its own absolute value.
static Value abs_integer(Expr *call, const Value *arguments) {
  uint64_t bits = (uint64_t)arguments[0].integer;
  uint64_t magnitude = arguments[0].integer < 0 ? 0 - bits : bits;
  return value_integer(integer_wrap(reflect_method(call)->result, (int64_t)magnitude));
}

enum { LEAST, GREATEST };

static Value extreme_integer(Expr *call, const Value *arguments) {
  bool rising = arguments[0].integer < arguments[1].integer;
  return arguments[rising == (reflect_method(call)->variant == GREATEST)];
}

// NaN wins, and -0.0 is less than 0.0.
static Value extreme_real(Expr *call, const Value *arguments) {
  double a = arguments[0].real;
  double b = arguments[1].real;
  if (isnan(a) || isnan(b)) return value_real(NAN);
  bool rising = a < b || (a == b && signbit(a));
  return arguments[rising == (reflect_method(call)->variant == GREATEST)];
}

// Halves go up. Adding 0.5 first would round twice.
static Value round_real(Expr *call, const Value *arguments) {
  double whole = floor(arguments[0].real);
  whole += arguments[0].real - whole >= 0.5;
  bool to_int = reflect_method(call)->result == TYPE_INT;
  return value_integer(to_int ? java_to_int(whole) : java_to_long(whole));
}

static Value power(Expr *call, const Value *arguments) {
  return value_real(java_pow(arguments[0].real, arguments[1].real));
}

static Value floor_mod(Expr *call, const Value *arguments) {
  static const NullReason by_zero = {"the divisor is zero", NULL, 3};
  int64_t divisor = arguments[1].integer;
  if (!divisor) return value_null(&by_zero);
  int64_t rest = java_remainder(arguments[0].integer, divisor);
  return value_integer(rest && (rest < 0) != (divisor < 0) ? rest + divisor : rest);
}

static Value random_real(Expr *call, const Value *arguments) {
  void **state = reflect_state(call);
  if (!*state) {
    JavaRandom seeded = java_random_unseeded();
    *state = arena_copy(call->context->statement, &seeded, sizeof seeded);
  }
  return value_real(java_random_next_double(*state));
}

static const JavaMethod methods[] = {
    {"abs", {JAVA_INT}, TYPE_INT, abs_integer},
    {"abs", {JAVA_LONG}, TYPE_BIGINT, abs_integer},
    {"abs", {JAVA_FLOAT}, TYPE_FLOAT, of_real, ABS},
    {"abs", {JAVA_DOUBLE}, TYPE_DOUBLE, of_real, ABS},
    {"max", {JAVA_INT, JAVA_INT}, TYPE_INT, extreme_integer, GREATEST},
    {"max", {JAVA_LONG, JAVA_LONG}, TYPE_BIGINT, extreme_integer, GREATEST},
    {"max", {JAVA_FLOAT, JAVA_FLOAT}, TYPE_FLOAT, extreme_real, GREATEST},
    {"max", {JAVA_DOUBLE, JAVA_DOUBLE}, TYPE_DOUBLE, extreme_real, GREATEST},
    {"min", {JAVA_INT, JAVA_INT}, TYPE_INT, extreme_integer, LEAST},
    {"min", {JAVA_LONG, JAVA_LONG}, TYPE_BIGINT, extreme_integer, LEAST},
    {"min", {JAVA_FLOAT, JAVA_FLOAT}, TYPE_FLOAT, extreme_real, LEAST},
    {"min", {JAVA_DOUBLE, JAVA_DOUBLE}, TYPE_DOUBLE, extreme_real, LEAST},
    {"round", {JAVA_FLOAT}, TYPE_INT, round_real},
    {"round", {JAVA_DOUBLE}, TYPE_BIGINT, round_real},
    {"floor", {JAVA_DOUBLE}, TYPE_DOUBLE, of_real, FLOOR},
    {"ceil", {JAVA_DOUBLE}, TYPE_DOUBLE, of_real, CEIL},
    {"rint", {JAVA_DOUBLE}, TYPE_DOUBLE, of_real, RINT},
    {"sqrt", {JAVA_DOUBLE}, TYPE_DOUBLE, of_real, SQRT},
    {"cbrt", {JAVA_DOUBLE}, TYPE_DOUBLE, of_real, CBRT},
    {"exp", {JAVA_DOUBLE}, TYPE_DOUBLE, of_real, EXP},
    {"log", {JAVA_DOUBLE}, TYPE_DOUBLE, of_real, LOG},
    {"log10", {JAVA_DOUBLE}, TYPE_DOUBLE, of_real, LOG10},
    {"sin", {JAVA_DOUBLE}, TYPE_DOUBLE, of_real, SIN},
    {"cos", {JAVA_DOUBLE}, TYPE_DOUBLE, of_real, COS},
    {"tan", {JAVA_DOUBLE}, TYPE_DOUBLE, of_real, TAN},
    {"pow", {JAVA_DOUBLE, JAVA_DOUBLE}, TYPE_DOUBLE, power},
    {"floorMod", {JAVA_INT, JAVA_INT}, TYPE_INT, floor_mod},
    {"floorMod", {JAVA_LONG, JAVA_INT | JAVA_LONG}, TYPE_BIGINT, floor_mod},
    {"random", {0}, TYPE_DOUBLE, random_real, .nondeterministic = true},
};

const JavaClass java_math = {"java.lang.Math", methods, COUNT_OF(methods)};
