// Parts of a string: substr, substring_index and the trims. Hive counts them in UTF-16 units.
#include <stdlib.h>

#include "functions/occurrence.h"
#include "functions/signature.h"
#include "functions/string_parameters.h"
#include "jdk/utf16.h"

static Value substr(Expr *call, const Value *arguments) {
  static const NullReason wide_position = {"the position does not fit an int", NULL, 1};
  static const NullReason wide_length = {"the length does not fit an int", NULL, 2};
  Text text = value_as_text(arguments[0]);
  int64_t position = arguments[1].integer;
  int64_t length = call->count > 2 ? arguments[2].integer : INT32_MAX;
  if (position != (int32_t)position) return value_null(&wide_position);
  if (length != (int32_t)length) return value_null(&wide_length);
  if (length <= 0) return value_text(TEXT(""));
  if (position == INT32_MIN) return call_fail(call, "Hive fails on the least int as a position");

  bool binary = call->type->kind == TYPE_BINARY;
  int64_t start = GREATER(position - 1, 0);
  if (position < 0) start = position + (int64_t)(binary ? text.length : utf16_length(text));
  if (start < 0 || start >= (int64_t)text.length) return value_text(TEXT(""));
  if (binary)
    return value_text(text_slice(text, start, LESSER(start + length, arguments[0].length)));
  return value_text(utf16_slice(call->context->row, text, (size_t)start, (size_t)length));
}

static Value substring_index(Expr *call, const Value *arguments) {
  // Hive answers for an empty argument before it looks at the next for a NULL.
  for (size_t i = 0; i < 2; i++)
    if (value_is_null(arguments[i]) || !arguments[i].length) return arguments[i];
  if (value_is_null(arguments[2])) return arguments[2];
  Arena *row = call->context->row;
  Text text = value_as_text(arguments[0]);
  Text delimiter = value_as_text(arguments[1]);
  int64_t count = arguments[2].integer;
  if (count == 0) return value_text(TEXT(""));
  size_t at = count > 0 ? occurrence_from_start(row, text, delimiter, (size_t)count)
                        : occurrence_from_end(row, text, delimiter, (size_t)-count);
  if (at == TEXT_NOWHERE) return arguments[0];
  if (count > 0) return value_text(text_slice(text, 0, at));
  // Hive drops one unit of the delimiter, however long that is.
  if (!(delimiter.bytes[0] & 0x80)) return value_text(text_from(text, at + 1));
  return value_text(utf16_slice(row, text_from(text, at), 1, text.length));
}

enum { TRIM_START = 1, TRIM_END = 2 };

static Value trim_byte(const Expr *call, Text text, char byte) {
  int ends = call->function->variant;
  while ((ends & TRIM_START) && text.length && text.bytes[0] == byte) text = text_from(text, 1);
  while ((ends & TRIM_END) && text.length && text.bytes[text.length - 1] == byte) text.length--;
  return value_text(text);
}

static int compare_units(const void *a, const void *b) {
  return *(const uint16_t *)a - *(const uint16_t *)b;
}

static Value trim(Expr *call, const Value *arguments) {
  Text text = value_as_text(arguments[0]);
  Text unwanted = call->count > 1 ? value_as_text(arguments[1]) : TEXT(" ");
  if (unwanted.length == 1) return trim_byte(call, text, unwanted.bytes[0]);

  Arena *row = call->context->row;
  size_t count = 0;
  uint16_t *set = utf16_units(row, unwanted, &count);
  qsort(set, count, sizeof *set, compare_units);
  size_t start = 0;
  size_t end = 0;
  const uint16_t *units = utf16_units(row, text, &end);
  if (call->function->variant & TRIM_START)
    while (start < end && bsearch(&units[start], set, count, sizeof *set, compare_units)) start++;
  if (call->function->variant & TRIM_END)
    while (start < end && bsearch(&units[end - 1], set, count, sizeof *set, compare_units)) end--;
  return value_text(utf16_slice(row, text, start, end - start));
}

#define SUBSTR_OF(kind)                                                                            \
  {{kind, TYPE_INT}, kind}, {{kind, TYPE_INT, TYPE_INT}, kind}, {{kind, TYPE_BIGINT}, kind}, {     \
    {kind, TYPE_BIGINT, TYPE_BIGINT}, kind                                                         \
  }

// Under this name, Hive casts the first argument to a string, whatever it is.
static bool bind_substring(Expr *call) {
  const Function *own = call->function;
  Function overloaded = {own->name, .overloads = OVERLOADS(SUBSTR_OF(TYPE_STRING)),
                         .kernel = substr};
  if (call->count) call_convert(call, 0, type_of(TYPE_STRING));
  call->function = &overloaded;
  bool matches = signature_match(call);
  call->function = own;
  return matches;
}

#define TRIM                                                                                       \
  .least = 1, .most = 2, .parameters = {STRING_OR_NULL}, .count_error = ERROR_WRONG_ARGUMENTS,     \
  .type_error = ERROR_WRONG_ARGUMENTS, .result = TYPE_STRING, .kernel = trim

static const Function functions[] = {
    {.name = "substr",
     .synonyms = {"mid"},
     .overloads = OVERLOADS(SUBSTR_OF(TYPE_STRING), SUBSTR_OF(TYPE_BINARY)),
     .kernel = substr},
    {.name = "substring", .most = ANY_NUMBER, .kernel = substr, .bind = bind_substring},
    {.name = "substring_index",
     .least = 3,
     .most = 3,
     .parameters = {STRING_ONLY, STRING_ONLY, {KINDS_UP_TO_INT}},
     .result = TYPE_STRING,
     .kernel = substring_index,
     .nulls = NULLS_REACH_KERNEL},
    {.name = "trim", TRIM, .variant = TRIM_START | TRIM_END},
    {.name = "ltrim", TRIM, .variant = TRIM_START},
    {.name = "rtrim", TRIM, .variant = TRIM_END},
};

const Family substrings_family = {functions, COUNT_OF(functions)};
