// AND, OR, NOT and the IS tests, in three-valued logic.
#include "functions/expr.h"
#include "functions/operands.h"

// AND is decided by the first false operand, and OR by the first true one: the row's variant.
static Value connective(Expr *call, const Value *unused) {
  int decisive = call->function->variant;
  Value result = value_boolean(!decisive);
  for (size_t i = 0; i < call->count; i++) {
    Value operand = expr_evaluate(call->arguments[i]);
    if (LIKELY(operand.state == VALUE_PRESENT)) {
      if (operand.integer == decisive) return operand;
    } else if (operand.state == VALUE_FAILED) {
      return operand;
    } else if (!value_is_null(result)) {
      result = operand;
    }
  }
  return result;
}

static Value negation(Expr *call, const Value *arguments) {
  return value_boolean(!arguments[0].integer);
}

// An operand of another type is cast to boolean, and a collection is true unless it is NULL.
static bool bind_operands(Expr *call) {
  for (size_t i = 0; i < call->count; i++) {
    Expr *operand = call->arguments[i];
    if (type_in(operand->type, KINDS_COLLECTION)) {
      call->arguments[i] = operands_call(call, "isnotnull", &operand, 1);
      continue;
    }
    if (!expr_cast(operand, type_of(TYPE_BOOLEAN), operand->span)) return false;
    call_convert(call, i, type_of(TYPE_BOOLEAN));
  }
  return true;
}

// The variant of an IS test is the set of operands for which it is true.
enum { IF_FALSE = 1, IF_TRUE = 2, IF_NULL = 4 };

static Value is_null(Expr *call, const Value *arguments) {
  return value_boolean(value_is_null(arguments[0]));
}

static Value is_not_null(Expr *call, const Value *arguments) {
  return value_boolean(!value_is_null(arguments[0]));
}

static Value test_truth(Expr *call, const Value *arguments) {
  int operand = value_is_null(arguments[0]) ? IF_NULL : IF_FALSE << arguments[0].integer;
  return value_boolean(call->function->variant & operand);
}

#define CONNECTIVE(name, decisive)                                                                 \
  {                                                                                                \
    name, .least = 2, .most = ANY_NUMBER, .result = TYPE_BOOLEAN, .kernel = connective,            \
          .bind = bind_operands, .variant = (decisive), .nulls = ARGUMENTS_ON_DEMAND               \
  }
#define NULL_TEST(name, test)                                                                      \
  {                                                                                                \
    name, .least = 1, .most = 1, .result = TYPE_BOOLEAN, .kernel = (test),                         \
          .nulls = NULLS_REACH_KERNEL, .raw_bytes = true                                           \
  }
#define TRUTH_TEST(name, operands)                                                                 \
  {                                                                                                \
    name, .least = 1, .most = 1, .parameters = {{KINDS_TRUTH, TYPE_BOOLEAN}},                      \
          .result = TYPE_BOOLEAN, .kernel = test_truth, .variant = (operands),                     \
          .nulls = NULLS_REACH_KERNEL                                                              \
  }

static const Function functions[] = {
    CONNECTIVE("and", false),
    CONNECTIVE("or", true),
    {"not", .synonyms = {"!"}, .least = 1, .most = 1, .result = TYPE_BOOLEAN, .kernel = negation,
     .bind = bind_operands},
    NULL_TEST("isnull", is_null),
    NULL_TEST("isnotnull", is_not_null),
    TRUTH_TEST("istrue", IF_TRUE),
    TRUTH_TEST("isnottrue", IF_FALSE | IF_NULL),
    TRUTH_TEST("isfalse", IF_FALSE),
    TRUTH_TEST("isnotfalse", IF_TRUE | IF_NULL),
};

const Family logic_family = {functions, COUNT_OF(functions)};
