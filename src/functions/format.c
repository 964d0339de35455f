// printf and format_number.
#include "functions/string_parameters.h"
#include "jdk/decimal_format.h"
#include "jdk/formatter.h"
#include "types/decimal.h"
#include "types/print.h"

// What Java's toString gives for a value that is neither a number nor a plain string.
static Text object_text(Expr *call, const Type *type, Value value) {
  Buffer *out = call_buffer(call);
  if (type->kind != TYPE_BINARY) value_print(out, type, value);
  for (size_t i = 0; type->kind == TYPE_BINARY && i < value.length; i++)
    buffer_add_format(out, i ? " %02x" : "%02x", (unsigned char)value.bytes[i]);
  return text_copy(call->context->row, buffer_text(out));
}

static FormatArgument format_argument(Expr *call, const Type *type, Value value) {
  if (value_is_null(value)) return (FormatArgument){ARGUMENT_NULL};
  if (type_in(type, KINDS_INTEGER))
    return (FormatArgument){ARGUMENT_INTEGER, 8 << (type->kind - TYPE_TINYINT), value.integer};
  switch (type->kind) {
  case TYPE_BOOLEAN: return (FormatArgument){ARGUMENT_BOOLEAN, .integer = value.integer};
  case TYPE_FLOAT: return (FormatArgument){ARGUMENT_REAL, 32, .real = value.real};
  case TYPE_DOUBLE: return (FormatArgument){ARGUMENT_REAL, 64, .real = value.real};
  case TYPE_DECIMAL:
    return (FormatArgument){ARGUMENT_REAL, 64,
                            .real = decimal_to_double(*value.decimal, type->scale)};
  case TYPE_STRING:
  case TYPE_VARCHAR: return (FormatArgument){ARGUMENT_STRING, .text = value_as_text(value)};
  default: return (FormatArgument){ARGUMENT_OBJECT, .text = object_text(call, type, value)};
  }
}

static Value hive_printf(Expr *call, const Value *arguments) {
  if (value_is_null(arguments[0])) return arguments[0];
  Arena *row = call->context->row;
  FormatArgument *items = ARENA_ARRAY(row, FormatArgument, call->count - 1);
  for (size_t i = 1; i < call->count; i++)
    items[i - 1] = format_argument(call, call_type(call, i), arguments[i]);
  Buffer *out = call_buffer(call);
  FormatProblem problem;
  if (formatter_add(out, row, value_as_text(arguments[0]), items, call->count - 1, VALUE_MAX_BYTES,
                    &problem))
    return call_text(call, buffer_text(out));
  ErrorCode code = call->context->folding ? ERROR_SEMANTIC : ERROR_FETCH;
  call_refuse(call, problem.unsupported ? ERROR_UNSUPPORTED : code, "%s'%.*s'%s %s",
              problem.unsupported ? "hivesh lacks Hive's " : "",
              TEXT_FORMAT(error_excerpt(problem.specifier)), problem.unsupported ? ", which" : "",
              problem.message);
  return value_failed();
}

// The state is the pattern, if there is one.
static Value format_number(Expr *call, const Value *arguments) {
  const Type *type = call_type(call, 0);
  const DecimalFormat *format = call->state;
  DecimalFormat fixed;
  if (type_in(type, KIND(TYPE_TINYINT) | KIND(TYPE_SMALLINT)))
    return call_fail(call, "Hive fails on a tinyint or a smallint; cast it to INT");
  if (!format) {
    if (call_type(call, 1)->kind != TYPE_INT)
      return call_fail(call, "Hive fails unless the number of places is an int");
    int64_t places = arguments[1].integer;
    if (places < 0) return call_fail(call, "the number of places must not be negative");
    if (!call_may_allocate(call, (size_t)places)) return value_failed();
    fixed = decimal_format_fixed((int)places);
    format = &fixed;
  }
  Buffer *out = call_buffer(call);
  if (type->kind == TYPE_DECIMAL)
    decimal_format_add_decimal(out, format, *arguments[0].decimal, type->scale);
  else if (type_in(type, KINDS_REAL))
    decimal_format_add_real(out, format, arguments[0].real);
  else
    decimal_format_add_integer(out, format, arguments[0].integer);
  return call_text(call, buffer_text(out));
}

static bool bind_format_number(Expr *call) {
  if (call_type(call, 1)->kind != TYPE_STRING) return true;
  const Value *pattern = call_constant(call, 1);
  if (!pattern) return call_refuse(call, ERROR_ARGUMENT_TYPE, "the pattern must be a constant");
  if (value_is_null(*pattern))
    return call_refuse(call, ERROR_SEMANTIC, "the pattern must not be NULL");
  Arena *arena = call->context->statement;
  Text text = value_as_text(*pattern);
  call->state = ARENA_NEW(arena, DecimalFormat);
  const char *problem = decimal_format_parse(arena, text, call->state);
  return !problem || call_refuse(call, ERROR_SEMANTIC, "'%.*s' is no pattern for a number: %s",
                                 TEXT_FORMAT(error_excerpt(text)), problem);
}

static const Function functions[] = {
    {.name = "printf",
     .least = 1,
     .most = ANY_NUMBER,
     .parameters = {STRING_OR_NULL, {KINDS_PRIMITIVE}},
     .result = TYPE_STRING,
     .kernel = hive_printf,
     .nulls = NULLS_REACH_KERNEL},
    {.name = "format_number",
     .least = 2,
     .most = 2,
     .parameters = {{KINDS_NUMBER | KINDS_VOID}, {KINDS_INTEGER | KIND(TYPE_STRING) | KINDS_VOID}},
     .result = TYPE_STRING,
     .kernel = format_number,
     .bind = bind_format_number},
};

const Family format_family = {functions, COUNT_OF(functions)};
