// Looking for plain text: instr, locate, replace, find_in_set, field, and its reverse, elt.
#include "base/utf8.h"
#include "functions/occurrence.h"
#include "functions/replace.h"
#include "functions/string_parameters.h"
#include "jdk/utf16.h"

static Value instr_of_nothing(Text text, int64_t start, int64_t nth) {
  int64_t length = (int64_t)utf16_length(text);
  int64_t index = start > 0 ? start - 1 + (nth - 1) : length + start - (nth - 1);
  return value_integer(index < 0 || (start > 0 && index >= length) ? 0 : index + 1);
}

static size_t find_from_unit(Arena *row, Text text, Text needle, int64_t start, size_t nth) {
  if (start > 0) {
    size_t from = utf16_offset_after(utf16_place(text, (size_t)start - 1));
    size_t at = occurrence_from_start(row, text_from(text, from), needle, nth);
    return at == TEXT_NOWHERE ? at : from + at;
  }
  int64_t last = (int64_t)utf16_length(text) + start;
  if (last < 0) return TEXT_NOWHERE;
  size_t end = LESSER(utf16_place(text, (size_t)last).offset + needle.length, text.length);
  return occurrence_from_end(row, text_slice(text, 0, end), needle, nth);
}

static Value instr(Expr *call, const Value *arguments) {
  static const NullReason no_such_occurrence = {"the occurrence is less than 1", NULL, 3};
  Text text = value_as_text(arguments[0]);
  Text needle = value_as_text(arguments[1]);
  int64_t start = call->count > 2 ? arguments[2].integer : 1;
  int64_t nth = call->count > 3 ? arguments[3].integer : 1;
  if (nth < 1) return value_null(&no_such_occurrence);
  if (!needle.length) return instr_of_nothing(text, start, nth);
  size_t at = find_from_unit(call->context->row, text, needle, start, (size_t)nth);
  return value_integer(at == TEXT_NOWHERE ? 0 : (int64_t)utf16_length(text_slice(text, 0, at)) + 1);
}

static bool bind_instr(Expr *call) {
  const Value *nth = call_constant(call, 3);
  return !nth || value_is_null(*nth) || nth->integer > 0 ||
         call_refuse(call, ERROR_WRONG_ARGUMENTS, "occurrences are counted from 1");
}

// Hive checks the start against bytes, searches from it in UTF-16 units, and answers in characters.
static Value locate(Expr *call, const Value *arguments) {
  for (size_t i = 0; i < 2; i++)
    if (value_is_null(arguments[i])) return arguments[i];
  Text needle = value_as_text(arguments[0]);
  Text text = value_as_text(arguments[1]);
  int64_t start = call->count < 3 ? 1 : value_is_null(arguments[2]) ? 0 : arguments[2].integer;
  if (start < 1 || (size_t)start - 1 + needle.length > text.length) return value_integer(0);
  if (!needle.length) return value_integer(1);
  size_t at = find_from_unit(call->context->row, text, needle, start, 1);
  return value_integer(at == TEXT_NOWHERE ? 0 : (int64_t)utf8_count(text_slice(text, 0, at)) + 1);
}

// The empty text is found between any two UTF-16 units.
static Value replace_nothing(Expr *call, Text text, Text replacement) {
  if (!replacement.length) return value_text(text);
  if (!call_may_allocate(call, (utf16_length(text) + 1) * replacement.length))
    return value_failed();
  Buffer *out = call_buffer(call);
  buffer_add(out, replacement);
  for (size_t at = 0; at < text.length;) {
    bool pair = utf16_is_pair(text.bytes[at]);
    uint32_t code = utf8_next(text, &at);
    for (int unit = 0; unit <= pair; unit++) {
      utf8_add(out, pair ? '?' : code);
      buffer_add(out, replacement);
    }
  }
  return call_text(call, buffer_text(out));
}

Value replace_literal(Expr *call, const Value *arguments) {
  Text text = value_as_text(arguments[0]);
  Text needle = value_as_text(arguments[1]);
  Text replacement = value_as_text(arguments[2]);
  if (!needle.length) return replace_nothing(call, text, replacement);
  size_t at = text_find(text, 0, needle);
  if (at == TEXT_NOWHERE) return arguments[0];
  Buffer *out = call_buffer(call);
  size_t done = 0;
  for (; at != TEXT_NOWHERE && out->length <= VALUE_MAX_BYTES; at = text_find(text, done, needle)) {
    buffer_add(out, text_slice(text, done, at));
    buffer_add(out, replacement);
    done = at + needle.length;
  }
  buffer_add(out, text_from(text, done));
  return call_text(call, buffer_text(out));
}

static Value find_in_set(Expr *call, const Value *arguments) {
  Text rest = arguments[1].length ? value_as_text(arguments[1]) : TEXT("");
  Text item;
  for (int64_t position = 1; text_next_piece(&rest, ',', &item); position++)
    if (text_equal(item, value_as_text(arguments[0]))) return value_integer(position);
  return value_integer(0);
}

// Decimals are equal whatever their scales, and so are brought to one.
static bool bind_field(Expr *call) {
  const Type *type = call_type(call, 0);
  if (type->kind != TYPE_DECIMAL) return true;
  Arena *arena = call->context->statement;
  for (size_t i = 1; i < call->count; i++)
    if (call_type(call, i)->kind == TYPE_DECIMAL)
      type = type_common(arena, type, call_type(call, i));
  for (size_t i = 0; i < call->count; i++)
    if (call_type(call, i)->kind == TYPE_DECIMAL) call_convert(call, i, type);
  return true;
}

static Value field(Expr *call, const Value *arguments) {
  const Type *type = call_type(call, 0);
  for (size_t i = 1; i < call->count && !value_is_null(arguments[0]); i++)
    if (call_type(call, i)->kind == type->kind && !value_compare(type, arguments[0], arguments[i]))
      return value_integer((int64_t)i);
  return value_integer(0);
}

static Value elt(Expr *call, const Value *arguments) {
  static const NullReason outside = {"no argument has this number", "the choices count from 1"};
  Value index = expr_evaluate(call->arguments[0]);
  if (value_is_missing(index)) return index;
  if (index.integer < 1 || index.integer >= (int64_t)call->count) return value_null(&outside);
  return expr_evaluate(call->arguments[index.integer]);
}

static const Function functions[] = {
    {.name = "instr",
     .least = 2,
     .most = 4,
     .parameters = {ANY_AS_STRING, ANY_AS_STRING, {KINDS_UP_TO_INT | KINDS_VOID}},
     .result = TYPE_INT,
     .kernel = instr,
     .bind = bind_instr},
    {.name = "locate",
     .synonyms = {"position"},
     .least = 2,
     .most = 3,
     .parameters = {ANY_AS_STRING, ANY_AS_STRING, ANY_AS_INT},
     .result = TYPE_INT,
     .kernel = locate,
     .nulls = NULLS_REACH_KERNEL},
    {.name = "replace",
     .overloads =
         OVERLOADS({{TYPE_STRING, TYPE_STRING, TYPE_STRING}, TYPE_STRING, replace_literal})},
    {.name = "find_in_set",
     .overloads = OVERLOADS({{TYPE_STRING, TYPE_STRING}, TYPE_INT, find_in_set}),
     .raw_bytes = true},
    {.name = "field",
     .least = 2,
     .most = ANY_NUMBER,
     .parameters = {{KINDS_PRIMITIVE}},
     .count_error = ERROR_WRONG_ARGUMENTS,
     .result = TYPE_INT,
     .kernel = field,
     .bind = bind_field,
     .nulls = NULLS_REACH_KERNEL},
    {.name = "elt",
     .least = 2,
     .most = ANY_NUMBER,
     .parameters = {ANY_AS_INT, ANY_AS_STRING},
     .result = TYPE_STRING,
     .kernel = elt,
     .nulls = ARGUMENTS_ON_DEMAND},
};

const Family string_search_family = {functions, COUNT_OF(functions)};
