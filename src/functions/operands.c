#include "functions/operands.h"

#include "functions/expr.h"
#include "functions/registry.h"

bool operand_is_literal(const Expr *operand) {
  if (!operand->constant || !operand->function) return operand->constant;
  return text_is(TEXT("cast"), operand->function->name) &&
         operand_is_literal(operand->arguments[0]);
}

bool operand_is_column(const Expr *operand) {
  return !operand->constant && operand->name.bytes;
}

bool operands_widen(Expr *call, size_t index, const Type **common) {
  Arena *arena = call->context->statement;
  const Type *wider = type_common(arena, *common, call_type(call, index));
  if (!wider) {
    Text wanted = text_format(arena, "%s like those before it", type_name(arena, *common));
    return call_refuse_argument(call, ERROR_ARGUMENT_TYPE, index, wanted.bytes);
  }
  *common = wider;
  return true;
}

const Type *operands_common_type(Expr *call, size_t first, size_t step) {
  const Type *common = type_of(TYPE_VOID);
  for (size_t i = first; i < call->count; i += step)
    if (!operands_widen(call, i, &common)) return NULL;
  return common;
}

void operands_convert(Expr *call, size_t first, size_t step, const Type *type) {
  for (size_t i = first; i < call->count; i += step) call_convert(call, i, type);
}

bool operands_refuse_comparison(Expr *call, ErrorCode code, const Type *a, const Type *b) {
  Arena *arena = call->context->statement;
  return call_refuse(call, code, "cannot compare %s with %s", type_name(arena, a),
                     type_name(arena, b));
}

bool operands_check_time(Expr *call, const Type *operand, const Type *common) {
  if (!type_in(operand, KINDS_DATE) || !type_in(common, KINDS_NUMBER) ||
      !call->context->settings->strict_timestamp_conversion)
    return true;
  call_refuse(call, ERROR_WRONG_ARGUMENTS, "a %s cannot be compared as a number",
              type_name(call->context->statement, operand));
  return error_hint(call->context->error,
                    "use unix_timestamp, or SET hive.strict.timestamp.conversion=false");
}

static Expr *fit_to_integer(Expr *constant, const Type *type) {
  const Type *exact_type = type_of(TYPE_DECIMAL);
  Expr *exact = expr_convert(constant, exact_type);
  Expr *integer = expr_convert(exact, type);
  if (value_is_null(*integer->slot)) return NULL;
  Value back = *expr_convert(integer, exact_type)->slot;
  return value_compare(exact_type, back, *exact->slot) == 0 ? integer : NULL;
}

Expr *operand_fit_to_column(const Expr *column, Expr *constant) {
  if (!operand_is_column(column) || !constant->constant || value_is_null(*constant->slot))
    return constant;
  const Type *type = column->type;
  if (type->kind == TYPE_CHAR && constant->type->kind == TYPE_STRING &&
      constant->slot->length <= CHAR_MAX_LENGTH)
    return expr_convert(constant, type_of(TYPE_CHAR));
  if (!type_in(constant->type, KINDS_NUMBER | KINDS_STRING)) return constant;
  if (type_in(type, KINDS_INTEGER)) return fit_to_integer(constant, type);
  if (!type_in(type, KINDS_REAL)) return constant;
  Expr *real = expr_convert(constant, type);
  return value_is_null(*real->slot) ? NULL : real;
}

Expr *operands_call(const Expr *call, const char *name, Expr *const *arguments, size_t count) {
  Expr **kept = arena_copy(call->context->statement, arguments, count * sizeof(Expr *));
  Expr *inner = expr_call(call->context, registry_find(text_of(name)), kept, count, call->span);
  return inner && expr_fold(inner) ? inner : NULL;
}
