// = <> < <= > >= <=>, BETWEEN, greatest and least.
#include "functions/operands.h"
#include "types/cast.h"
#include "types/order.h"

// A row's variant is the set of outcomes for which it is true.
enum { LESS = 1, EQUAL = 2, MORE = 4, UNEQUAL = LESS | MORE };

static Value truth_of(const Expr *call, int order) {
  return value_boolean(call->function->variant >> (1 + (order > 0) - (order < 0)) & 1);
}

static Value compare_integers(Expr *call, const Value *arguments) {
  int64_t a = arguments[0].integer;
  int64_t b = arguments[1].integer;
  return value_boolean(call->function->variant >> ((a >= b) + (a > b)) & 1);
}

static Value equal_texts(Expr *call, const Value *arguments) {
  return value_boolean(text_equal(value_as_text(arguments[0]), value_as_text(arguments[1])));
}

static Value unequal_texts(Expr *call, const Value *arguments) {
  return value_boolean(!equal_texts(call, arguments).integer);
}

static Value compare_values(Expr *call, const Value *arguments) {
  return truth_of(call, value_compare(call_type(call, 0), arguments[0], arguments[1]));
}

static Value compare_collections(Expr *call, const Value *arguments) {
  Arena *arena = call->context->row;
  const Type *type = call_type(call, 0);
  return truth_of(call, value_compare(type, value_with_sorted_maps(arena, type, arguments[0]),
                                      value_with_sorted_maps(arena, type, arguments[1])));
}

static Kernel *comparison_kernel(const Function *function, const Type *type) {
  if (type_in(type, KINDS_COLLECTION)) return compare_collections;
  if (function->nulls == NULLS_REACH_KERNEL) return compare_values;
  if (type_in(type, KIND(TYPE_BOOLEAN) | KINDS_INTEGER | KIND(TYPE_DATE))) return compare_integers;
  if (type_in(type, KINDS_BYTES) && function->variant == EQUAL) return equal_texts;
  if (type_in(type, KINDS_BYTES) && function->variant == UNEQUAL) return unequal_texts;
  return compare_values;
}

// Whether a double, in which the two would be compared, may not hold the first exactly.
static bool loses_digits(const Type *exact, const Type *other) {
  if (exact->kind == TYPE_BIGINT) return type_in(other, KINDS_STRING | KIND(TYPE_DOUBLE));
  return exact->kind == TYPE_DECIMAL && type_in(other, KINDS_STRING);
}

static bool check_type_safety(Expr *call, const Type *a, const Type *b) {
  if (!call->context->settings->strict_type_safety || !(loses_digits(a, b) || loses_digits(b, a)))
    return true;
  Arena *arena = call->context->statement;
  call_refuse(call, ERROR_WRONG_ARGUMENTS, "comparing %s with %s is unsafe, as it can lose digits",
              type_name(arena, a), type_name(arena, b));
  return error_hint(
      call->context->error,
      "CAST one side to the other's type, or SET hive.strict.checks.type.safety=false");
}

// NULL, having refused the call, if there is none.
static const Type *common_type(Expr *call, const Type *a, const Type *b) {
  const Type *common = type_common_for_comparison(call->context->statement, a, b);
  if (!common) operands_refuse_comparison(call, ERROR_WRONG_ARGUMENTS, a, b);
  return common;
}

// Types that have nothing else in common, such as a boolean and a string, meet as doubles.
static const Type *common_or_double(Expr *call, const Type *a, const Type *b) {
  bool as_doubles = type_in(a, KINDS_TRUTH) && type_in(b, KINDS_TRUTH) &&
                    !type_common_for_comparison(call->context->statement, a, b);
  return as_doubles ? type_of(TYPE_DOUBLE) : common_type(call, a, b);
}

static bool check_collections(Expr *call, const Type *a, const Type *b) {
  if (!type_equal(a, b)) return operands_refuse_comparison(call, ERROR_WRONG_ARGUMENTS, a, b);
  int outcomes = call->function->variant;
  return outcomes == EQUAL || outcomes == UNEQUAL ||
         call_refuse(call, ERROR_WRONG_ARGUMENTS, "collections can be compared only with = and <>");
}

static bool bind_comparison(Expr *call) {
  const Type *a = call_type(call, 0);
  const Type *b = call_type(call, 1);
  if ((type_in(a, KINDS_COLLECTION) || type_in(b, KINDS_COLLECTION)) &&
      !check_collections(call, a, b))
    return false;
  if (!check_type_safety(call, a, b)) return false;
  for (size_t i = 0; i < 2; i++) {
    Expr *fitted = operand_fit_to_column(call->arguments[1 - i], call->arguments[i]);
    if (fitted) call->arguments[i] = fitted;
  }
  const Type *common = common_or_double(call, call_type(call, 0), call_type(call, 1));
  if (!common || !operands_check_time(call, a, common) || !operands_check_time(call, b, common))
    return false;
  operands_convert(call, 0, 1, common);
  call->kernel = comparison_kernel(call->function, common);
  const Value *constant = call_constant(call, call->arguments[0]->constant ? 0 : 1);
  if (call->kernel == equal_texts && constant && !value_is_null(*constant))
    call->needle = value_as_text(*constant);
  return true;
}

// As `x >= low AND x <= high`, but Hive gives up at a NULL `low` that is not a constant.
static Value between(Expr *call, const Value *arguments) {
  const Type *type = call_type(call, 0);
  Value x = arguments[0];
  Value low = arguments[1];
  Value high = arguments[2];
  if (value_is_null(x)) return x;
  if (value_is_null(low) && !call_constant(call, 1)) return low;
  if ((!value_is_null(low) && value_compare(type, x, low) < 0) ||
      (!value_is_null(high) && value_compare(type, x, high) > 0))
    return value_boolean(false);
  if (value_is_null(low)) return low;
  return value_is_null(high) ? high : value_boolean(true);
}

static Value between_integers(Expr *call, const Value *arguments) {
  if (UNLIKELY(arguments[0].state | arguments[1].state | arguments[2].state))
    return between(call, arguments);
  int64_t x = arguments[0].integer;
  return value_boolean(x >= arguments[1].integer && x <= arguments[2].integer);
}

static bool bind_between(Expr *call) {
  const Type *bounds = common_type(call, call_type(call, 1), call_type(call, 2));
  const Type *common = bounds ? common_or_double(call, call_type(call, 0), bounds) : NULL;
  if (!common) return false;
  for (size_t i = 0; i < call->count; i++)
    if (!operands_check_time(call, call_type(call, i), common)) return false;
  operands_convert(call, 0, 1, common);
  if (type_in(common, KINDS_INTEGER | KIND(TYPE_DATE))) call->kernel = between_integers;
  return true;
}

// Converts here, because Hive passes over arguments that fail to convert until one succeeds.
static Value extreme(Expr *call, const Value *arguments) {
  Context *context = call->context;
  Value best = value_null(&null_literal);
  for (size_t i = 0; i < call->count; i++) {
    Value value =
        value_cast(context->row, context->scratch, arguments[i], call_type(call, i), call->type);
    if (value_is_null(value) && !value_is_null(best)) return value;
    if (value_is_null(best) || truth_of(call, value_compare(call->type, value, best)).integer)
      best = value;
  }
  return best;
}

static Value extreme_integer(Expr *call, const Value *arguments) {
  bool greatest = call->function->variant == MORE;
  int64_t best = arguments[0].integer;
  for (size_t i = 1; i < call->count; i++)
    best = greatest ? GREATER(best, arguments[i].integer) : LESSER(best, arguments[i].integer);
  return value_integer(best);
}

static bool bind_extreme(Expr *call) {
  for (size_t i = 0; i < call->count; i++)
    if (type_in(call_type(call, i), KINDS_COLLECTION))
      return call_refuse_argument(call, i ? ERROR_ARGUMENT_TYPE : ERROR_WRONG_ARGUMENTS, i,
                                  "a single value");
  call->type = call_type(call, 0);
  for (size_t i = 1; call->type && i + 1 < call->count; i++)
    call->type = common_type(call, call->type, call_type(call, i));
  if (call->type) call->type = common_or_double(call, call->type, call_type(call, call->count - 1));
  if (call->type && type_in(call->type, KINDS_INTEGER)) call->kernel = extreme_integer;
  return call->type;
}

#define COMPARISON(symbol, page_name, outcomes, ...)                                               \
  {                                                                                                \
    symbol, .page = page_name, .least = 2, .most = 2, .count_error = ERROR_WRONG_ARGUMENTS,        \
            .result = TYPE_BOOLEAN, .bind = bind_comparison, .variant = (outcomes),                \
            .raw_bytes = true, __VA_ARGS__                                                         \
  }

static const Function functions[] = {
    COMPARISON("=", "equal", EQUAL, .synonyms = {"=="}),
    COMPARISON("<>", "not_equal", UNEQUAL, .synonyms = {"!="}),
    COMPARISON("<", "less", LESS),
    COMPARISON("<=", "less_or_equal", LESS | EQUAL),
    COMPARISON(">", "greater", MORE),
    COMPARISON(">=", "greater_or_equal", MORE | EQUAL),
    COMPARISON("<=>", "is_not_distinct_from", EQUAL, .synonyms = {"is_not_distinct_from"},
               .nulls = NULLS_REACH_KERNEL),
    {"between", .least = 3, .most = 3, .parameters = {{KINDS_PRIMITIVE}},
     .type_error = ERROR_WRONG_ARGUMENTS, .result = TYPE_BOOLEAN, .kernel = between,
     .bind = bind_between, .nulls = NULLS_REACH_KERNEL, .raw_bytes = true},
    {"greatest", .least = 2, .most = ANY_NUMBER, .kernel = extreme, .bind = bind_extreme,
     .variant = MORE},
    {"least", .least = 2, .most = ANY_NUMBER, .kernel = extreme, .bind = bind_extreme,
     .variant = LESS},
};

const Family comparison_family = {functions, COUNT_OF(functions)};
