// Strings that are put together from others: concat, concat_ws, repeat, space, the pads and quote.
#include "base/utf8.h"
#include "functions/string_parameters.h"
#include "jdk/utf16.h"

static Value concat(Expr *call, const Value *arguments) {
  size_t size = 0;
  for (size_t i = 0; i < call->count; i++) size += arguments[i].length;
  if (!call_may_allocate(call, size)) return value_failed();
  char *bytes = call_allocate(call, size);
  char *end = bytes;
  for (size_t i = 0; i < call->count; i++) end = string_append(end, value_as_text(arguments[i]));
  return value_text((Text){bytes, size});
}

// Chars give a char, and chars and varchars a varchar, for as long as their lengths fit one.
static const Type *concat_type(const Expr *call) {
  TypeKind kind = call->count ? TYPE_CHAR : TYPE_STRING;
  int length = 0;
  for (size_t i = 0; i < call->count && kind != TYPE_STRING; i++) {
    const Type *type = call_type(call, i);
    if (type->kind != TYPE_CHAR) kind = type->kind == TYPE_VARCHAR ? TYPE_VARCHAR : TYPE_STRING;
    length += type->length;
    if (length > (kind == TYPE_CHAR ? CHAR_MAX_LENGTH : VARCHAR_MAX_LENGTH)) kind = TYPE_STRING;
  }
  return kind == TYPE_STRING ? type_of(kind) : string_bounded_type(call, kind, length);
}

static bool bind_concat(Expr *call) {
  call->type = concat_type(call);
  for (size_t i = 0; i < call->count; i++) {
    // With one argument, Hive makes a cast of the call.
    if (call->count > 1 && type_in(call_type(call, i), KINDS_COLLECTION))
      return call_refuse_argument(call, ERROR_WRONG_ARGUMENTS, i, "a single value");
    call_convert(call, i, type_of(TYPE_STRING));
  }
  return true;
}

// Within an array, Hive spells a NULL out and keeps a char's padding.
static void add_item(Buffer *out, const Type *type, Value item) {
  if (value_is_null(item)) return buffer_add(out, TEXT("null"));
  Text text = value_as_text(item);
  buffer_add(out, text);
  if (type->kind == TYPE_CHAR) buffer_add_repeated(out, ' ', type->length - utf8_count(text));
}

static Value concat_ws(Expr *call, const Value *arguments) {
  if (value_is_null(arguments[0])) return arguments[0];
  Text separator = value_as_text(arguments[0]);
  Buffer *out = call_buffer(call);
  bool first = true;
  for (size_t i = 1; i < call->count && out->length <= VALUE_MAX_BYTES; i++) {
    if (value_is_null(arguments[i])) continue;
    if (!first) buffer_add(out, separator);
    first = false;
    const Type *element = call_type(call, i)->element;
    if (!element) buffer_add(out, value_as_text(arguments[i]));
    for (size_t k = 0; element && k < arguments[i].length && out->length <= VALUE_MAX_BYTES; k++) {
      if (k) buffer_add(out, separator);
      add_item(out, element, arguments[i].items[k]);
    }
  }
  return call_text(call, buffer_text(out));
}

static bool bind_concat_ws(Expr *call) {
  for (size_t i = 1; i < call->count; i++) {
    const Type *type = call_type(call, i);
    if (type_in(type->kind == TYPE_ARRAY ? type->element : type, KINDS_STRING | KINDS_VOID))
      continue;
    call_refuse_argument(call, ERROR_ARGUMENT_TYPE, i, "a string or an array of strings");
    return error_hint(call->context->error, "write CAST(... AS STRING)");
  }
  return true;
}

static Value repeated(Expr *call, Text text, int64_t times) {
  size_t size = text.length * (size_t)GREATER(times, 0);
  if (!call_may_allocate(call, size)) return value_failed();
  char *bytes = call_allocate(call, size);
  string_fill(bytes, size, text);
  return value_text((Text){bytes, size});
}

static Value repeat(Expr *call, const Value *arguments) {
  Value result = repeated(call, value_as_text(arguments[0]), arguments[1].integer);
  if (arguments[0].state == VALUE_MALFORMED && !value_is_missing(result))
    return value_unchecked_text(value_as_text(result));
  return result;
}

static Value space(Expr *call, const Value *arguments) {
  return repeated(call, TEXT(" "), arguments[0].integer);
}

enum { PAD_LEFT, PAD_RIGHT };

static Value pad(Expr *call, const Value *arguments) {
  static const NullReason empty_pad = {"the text to pad with is empty",
                                       "give at least one character, such as ' '", 2};
  Arena *row = call->context->row;
  Text text = value_as_text(arguments[0]);
  Text filler = value_as_text(arguments[2]);
  if (!filler.length) return value_null(&empty_pad);
  if (arguments[1].integer < 0) return call_fail(call, "the length must not be negative");
  size_t wanted = (size_t)arguments[1].integer;
  // A unit takes at most three bytes, so a long text need not be measured to its end.
  size_t length = text.length / 3 >= wanted ? wanted : utf16_length(text);
  if (wanted <= length) return value_text(utf16_slice(row, text, 0, wanted));

  size_t filler_length = utf16_length(filler);
  size_t whole_size = (wanted - length) / filler_length * filler.length;
  Text part = utf16_slice(row, filler, 0, (wanted - length) % filler_length);
  size_t size = text.length + whole_size + part.length;
  if (!call_may_allocate(call, size)) return value_failed();
  char *bytes = call_allocate(call, size);
  bool left = call->function->variant == PAD_LEFT;
  string_append(left ? bytes + size - text.length : bytes, text);
  string_append(string_fill(left ? bytes : bytes + text.length, whole_size, filler), part);
  return value_text((Text){bytes, size});
}

static Value quote(Expr *call, const Value *arguments) {
  Buffer *out = call_buffer(call);
  buffer_add_byte(out, '\'');
  for (size_t i = 0; i < arguments[0].length; i++) {
    if (arguments[0].bytes[i] == '\'') buffer_add_byte(out, '\\');
    buffer_add_byte(out, arguments[0].bytes[i]);
  }
  buffer_add_byte(out, '\'');
  return call_text(call, buffer_text(out));
}

#define PAD                                                                                        \
  .least = 3, .most = 3, .parameters = {ANY_AS_STRING, {KINDS_UP_TO_INT}, ANY_AS_STRING},          \
  .count_error = ERROR_WRONG_ARGUMENTS, .result = TYPE_STRING, .kernel = pad

static const Function functions[] = {
    {.name = "concat", .most = ANY_NUMBER, .kernel = concat, .bind = bind_concat},
    {.name = "concat_ws",
     .least = 2,
     .most = ANY_NUMBER,
     .parameters = {STRING_OR_NULL, {KINDS_ANY}},
     .result = TYPE_STRING,
     .kernel = concat_ws,
     .bind = bind_concat_ws,
     .nulls = NULLS_REACH_KERNEL},
    {.name = "repeat",
     .overloads = OVERLOADS({{TYPE_STRING, TYPE_INT}, TYPE_STRING, repeat}),
     .raw_bytes = true},
    {.name = "space", .overloads = OVERLOADS({{TYPE_INT}, TYPE_STRING, space})},
    {.name = "lpad", PAD, .variant = PAD_LEFT},
    {.name = "rpad", PAD, .variant = PAD_RIGHT},
    {.name = "quote",
     .least = 1,
     .most = 1,
     .parameters = {ANY_AS_STRING},
     .count_error = ERROR_WRONG_ARGUMENTS,
     .type_error = ERROR_WRONG_ARGUMENTS,
     .result = TYPE_STRING,
     .kernel = quote},
};

const Family concat_family = {functions, COUNT_OF(functions)};
