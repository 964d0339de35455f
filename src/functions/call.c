// What bind hooks and kernels may ask of their call; see function.h.
#include <stdarg.h>
#include <stdio.h>

#include "functions/expr.h"

void call_convert(Expr *call, size_t index, const Type *type) {
  call->arguments[index] = expr_convert(call->arguments[index], type);
}

static const char *words_for(ErrorCode code) {
  switch (code) {
  case ERROR_WRONG_ARGUMENTS: return "Wrong arguments to ";
  case ERROR_ARGUMENT_COUNT: return "Arguments length mismatch in ";
  case ERROR_ARGUMENT_TYPE: return "Argument type mismatch in ";
  default: return "";
  }
}

static void report(Expr *call, ErrorCode code, Span span, const char *format, va_list arguments) {
  char detail[sizeof call->context->error->message];
  (void)vsnprintf(detail, sizeof detail, format, arguments);
  error_set(call->context->error, code, span, "%s%s: %s", words_for(code), call->function->name,
            detail);
}

bool call_refuse(Expr *call, ErrorCode code, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(call, code, call->span, format, arguments);
  va_end(arguments);
  return false;
}

bool call_refuse_argument(Expr *call, ErrorCode code, size_t index, const char *wanted) {
  const Type *type = call_type(call, index);
  Error *error = call->context->error;
  error_set(error, code, call->arguments[index]->span, "%s%s: argument %zu must be %s, not %s",
            words_for(code), call->function->name, index + 1, wanted,
            type_name(call->context->statement, type));
  if (type->kind == TYPE_VOID)
    error_hint(error, "a bare NULL has no type; write CAST(NULL AS type)");
  return false;
}

Value call_fail(Expr *call, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(call, call->context->folding ? ERROR_WRONG_ARGUMENTS : ERROR_FETCH, call->span, format,
         arguments);
  va_end(arguments);
  return value_failed();
}

bool call_may_allocate(Expr *call, size_t size) {
  if (size <= VALUE_MAX_BYTES) return true;
  call_fail(call, "the result would be larger than hivesh's limit of 1 GiB for one value");
  return false;
}

Value call_text(Expr *call, Text text) {
  if (!call_may_allocate(call, text.length)) return value_failed();
  return value_text((Text){arena_copy(call->context->row, text.bytes, text.length), text.length});
}
