// width_bucket(x, start, end, buckets), worked out in the common type of the first three.
#include "functions/numeric.h"
#include "jdk/math.h"

enum { NUMBER, START, END, BUCKETS };

// Each of these is buckets * (x - start) / (end - start) + 1, for an x inside the range.

// Hive lets the products overflow, in an int unless the numbers are bigints.
static Value bucket_of_integer(Expr *call, const Value *arguments) {
  TypeKind kind = GREATER(call_type(call, NUMBER)->kind, TYPE_INT);
  uint64_t start = (uint64_t)arguments[START].integer;
  uint64_t offset = (uint64_t)arguments[NUMBER].integer - start;
  uint64_t width = (uint64_t)arguments[END].integer - start;
  if (arguments[END].integer < arguments[START].integer) {
    offset = 0 - offset;
    width = 0 - width;
  }
  int64_t product = integer_wrap(kind, (int64_t)(offset * (uint64_t)arguments[BUCKETS].integer));
  return numeric_integer(call,
                         (uint64_t)java_divide(product, integer_wrap(kind, (int64_t)width)) + 1);
}

static Value bucket_of_real(Expr *call, const Value *arguments) {
  double offset = arguments[NUMBER].real - arguments[START].real;
  double width = arguments[END].real - arguments[START].real;
  double buckets = (double)arguments[BUCKETS].integer;
  double place = call_type(call, NUMBER)->kind == TYPE_FLOAT
                     ? (float)buckets * (float)offset / (float)width + 1
                     : buckets * offset / width + 1;
  return value_integer(java_to_int(floor(place)));
}

static Value bucket_of_decimal(Expr *call, const Value *arguments) {
  // The three have one scale, which cancels. The quotient is below 2^31, so it has ten digits.
  static const Type whole = {TYPE_DECIMAL, DECIMAL_MAX_PRECISION, 0};
  static const Type fine = {TYPE_DECIMAL, DECIMAL_MAX_PRECISION, DECIMAL_MAX_PRECISION - 10};
  Int128 start = *arguments[START].decimal;
  Int128 offset = 0;
  Int128 width = 0;
  Int128 place = 0;
  if (!decimal_add(*arguments[NUMBER].decimal, 0, -start, 0, &whole, &offset) ||
      !decimal_add(*arguments[END].decimal, 0, -start, 0, &whole, &width) ||
      !decimal_multiply(offset, 0, arguments[BUCKETS].integer, 0, &whole, &offset) ||
      !decimal_divide(offset, 0, width, 0, &fine, &place))
    return call_fail(call, "the calculation needs more than 38 digits; cast the number to DOUBLE");
  return numeric_integer(call, (uint64_t)decimal_drop_digits(place, fine.scale, ROUND_FLOOR) + 1);
}

// Negative, zero or positive; and for NaN, which has no order, NaN.
static double compare(const Type *type, Value a, Value b) {
  if (!type_in(type, KINDS_REAL)) return value_compare(type, a, b);
  return a.real == b.real ? 0 : a.real - b.real;
}

static Value width_bucket(Expr *call, const Value *arguments) {
  static const NumericKernels kernels = {bucket_of_integer, bucket_of_real, bucket_of_decimal};
  const Type *type = call_type(call, NUMBER);
  double direction = compare(type, arguments[END], arguments[START]);
  if (arguments[BUCKETS].integer <= 0) return call_fail(call, "there must be at least one bucket");
  if (direction == 0) return call_fail(call, "the range starts where it ends");
  direction = direction > 0 ? 1 : -1;
  if (direction * compare(type, arguments[NUMBER], arguments[START]) < 0) return value_integer(0);
  if (direction * compare(type, arguments[NUMBER], arguments[END]) >= 0)
    return numeric_integer(call, (uint64_t)arguments[BUCKETS].integer + 1);
  return numeric_kernel(&kernels, type)(call, arguments);
}

static bool bind_width_bucket(Expr *call) {
  const Type *common = call_type(call, NUMBER);
  for (size_t i = START; i <= END; i++)
    common = type_common(call->context->statement, common, call_type(call, i));
  for (size_t i = NUMBER; i <= END; i++) call_convert(call, i, common);
  call_convert(call, BUCKETS, type_of(TYPE_INT));
  return true;
}

static const Function functions[] = {
    {.name = "width_bucket",
     .least = 4,
     .most = 4,
     .parameters = {{KINDS_NUMBER | KINDS_VOID}},
     .result = TYPE_INT,
     .kernel = width_bucket,
     .bind = bind_width_bucket},
};

const Family width_bucket_family = {functions, COUNT_OF(functions)};
