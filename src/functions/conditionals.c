// CASE, if, coalesce, nullif, assert_true and typeof.
#include "functions/expr.h"
#include "functions/operands.h"

static const NullReason no_branch = {"no WHEN holds, and there is no ELSE", "add an ELSE"};
static const NullReason arguments_equal = {"the two arguments are equal"};
static const NullReason no_arguments = {"there are no arguments"};
static const NullReason assertion_holds = {"the condition holds, and there is no other result"};

// The arguments are a condition and a result in turn, and perhaps a last result for no match.
static Value when(Expr *call, const Value *unused) {
  size_t i = 0;
  for (; i + 1 < call->count; i += 2) {
    Value condition = expr_evaluate(call->arguments[i]);
    if (condition.state == VALUE_PRESENT && condition.integer)
      return expr_evaluate(call->arguments[i + 1]);
    if (UNLIKELY(condition.state == VALUE_FAILED)) return condition;
  }
  return i < call->count ? expr_evaluate(call->arguments[i]) : value_null(&no_branch);
}

static bool bind_results(Expr *call) {
  bool has_else = call->count % 2;
  call->type = operands_common_type(call, 1, 2);
  if (!call->type || (has_else && !operands_widen(call, call->count - 1, &call->type)))
    return false;
  operands_convert(call, 1, 2, call->type);
  if (has_else) call_convert(call, call->count - 1, call->type);
  return true;
}

static bool bind_when(Expr *call) {
  for (size_t i = 0; i + 1 < call->count; i += 2)
    if (call_type(call, i)->kind != TYPE_BOOLEAN)
      return call_refuse_argument(call, ERROR_ARGUMENT_TYPE, i, "a boolean condition");
  return bind_results(call);
}

// CASE x WHEN a ... is CASE WHEN x = a ...
static bool bind_case(Expr *call) {
  Expr *subject = call->arguments[0];
  expr_share(subject);
  call->arguments++;
  call->count--;
  for (size_t i = 0; i + 1 < call->count; i += 2) {
    call->arguments[i] = operands_call(call, "=", (Expr *[]){subject, call->arguments[i]}, 2);
    if (!call->arguments[i]) return false;
  }
  return bind_results(call);
}

static Value coalesce(Expr *call, const Value *unused) {
  Value value = value_null(&no_arguments);
  for (size_t i = 0; i < call->count && value_is_null(value); i++)
    value = expr_evaluate(call->arguments[i]);
  return value;
}

static bool bind_coalesce(Expr *call) {
  call->type = operands_common_type(call, 0, 1);
  if (call->type) operands_convert(call, 0, 1, call->type);
  return call->type;
}

static Value nullif(Expr *call, const Value *arguments) {
  if (value_is_null(arguments[0]) || value_compare(call->type, arguments[0], arguments[1]) != 0)
    return arguments[0];
  return value_null(&arguments_equal);
}

static TypeSet group_of(const Type *type) {
  static const TypeSet groups[] = {KINDS_NUMBER, KINDS_STRING, KINDS_DATE, KINDS_INTERVAL};
  for (size_t i = 0; i < COUNT_OF(groups); i++)
    if (type_in(type, groups[i])) return groups[i];
  return KIND(type->kind);
}

// The second argument is converted to the type of the first, even if that changes it.
static bool bind_nullif(Expr *call) {
  const Type *other = call_type(call, 1);
  call->type = call_type(call, 0);
  bool comparable = type_in(call->type, KINDS_COLLECTION)
                        ? type_equal(call->type, other)
                        : type_in(other, group_of(call->type) | KINDS_VOID);
  if (!comparable) return operands_refuse_comparison(call, ERROR_ARGUMENT_TYPE, call->type, other);
  call_convert(call, 1, call->type);
  return true;
}

static Value assert_true(Expr *call, const Value *arguments) {
  if (value_is_null(arguments[0]))
    return call_fail(call, "assertion failed: the condition is NULL");
  return arguments[0].integer ? value_null(&assertion_holds) : call_fail(call, "assertion failed");
}

static Value type_as_text(Expr *call, const Value *unused) {
  return *(const Value *)call->state;
}

static bool bind_typeof(Expr *call) {
  Arena *arena = call->context->statement;
  Value name = value_text(text_of(type_name(arena, call_type(call, 0))));
  call->state = arena_copy(arena, &name, sizeof name);
  return true;
}

static const Function functions[] = {
    {"when", .least = 2, .most = ANY_NUMBER, .kernel = when, .bind = bind_when,
     .nulls = ARGUMENTS_ON_DEMAND},
    {"case", .least = 3, .most = ANY_NUMBER, .kernel = when, .bind = bind_case,
     .nulls = ARGUMENTS_ON_DEMAND, .internal = true},
    {"if", .least = 3, .most = 3, .parameters = {{KIND(TYPE_BOOLEAN) | KINDS_VOID}, {KINDS_ANY}},
     .kernel = when, .bind = bind_results, .nulls = ARGUMENTS_ON_DEMAND},
    {"coalesce", .synonyms = {"nvl"}, .most = ANY_NUMBER, .kernel = coalesce, .bind = bind_coalesce,
     .nulls = ARGUMENTS_ON_DEMAND},
    {"nullif", .least = 2, .most = 2, .parameters = {{KINDS_ANY & ~KINDS_VOID}, {KINDS_ANY}},
     .kernel = nullif, .bind = bind_nullif, .nulls = NULLS_REACH_KERNEL},
    {"assert_true", .least = 1, .most = 1, .parameters = {{KINDS_TRUTH, TYPE_BOOLEAN}},
     .result = TYPE_VOID, .kernel = assert_true, .nulls = NULLS_REACH_KERNEL, .never_folded = true},
    {"typeof", .least = 1, .most = 1, .result = TYPE_STRING, .kernel = type_as_text,
     .bind = bind_typeof, .nulls = ARGUMENTS_ON_DEMAND},
};

const Family conditionals_family = {functions, COUNT_OF(functions)};
