// java.lang.String, for reflect2 and reflect. Java counts in UTF-16 units, from 0.
#include <unicode/uchar.h>

#include "base/utf8.h"
#include "functions/java_lang.h"
#include "functions/occurrence.h"
#include "functions/regex_argument.h"
#include "functions/replace.h"
#include "functions/string_parameters.h"
#include "jdk/letter_case.h"
#include "jdk/utf16.h"

static Value value_of(Expr *call, const Value *arguments) {
  if (value_is_null(arguments[0])) return value_text(TEXT("null"));
  return reflect_as_text(call, call_type(call, 2), arguments[0]);
}

static Value length(Expr *call, const Value *arguments) {
  return value_integer((int64_t)utf16_length(reflect_target(call, arguments)));
}

static Value is_empty(Expr *call, const Value *arguments) {
  return value_boolean(!reflect_target(call, arguments).length);
}

static Value trim(Expr *call, const Value *arguments) {
  return value_text(text_trim(reflect_target(call, arguments)));
}

static Value to_lower_case(Expr *call, const Value *arguments) {
  return string_result(call, case_lower(call->context->row, reflect_target(call, arguments)));
}

static Value to_upper_case(Expr *call, const Value *arguments) {
  return string_result(call, case_upper(call->context->row, reflect_target(call, arguments)));
}

static Value substring(Expr *call, const Value *arguments) {
  static const NullReason outside = {"the range is not inside the string", "substr never fails", 2};
  Text text = reflect_target(call, arguments);
  int64_t units = (int64_t)utf16_length(text);
  int64_t start = arguments[0].integer;
  int64_t end = call->count > 3 ? arguments[1].integer : units;
  if (start < 0 || start > end || end > units) return value_null(&outside);
  return value_text(utf16_slice(call->context->row, text, (size_t)start, (size_t)(end - start)));
}

static Value index_at(Text text, size_t offset) {
  if (offset == TEXT_NOWHERE) return value_integer(-1);
  return value_integer((int64_t)utf16_length(text_slice(text, 0, offset)));
}

static Value index_of(Expr *call, const Value *arguments) {
  Text text = reflect_target(call, arguments);
  return index_at(text, text_find(text, 0, value_as_text(arguments[0])));
}

static Value last_index_of(Expr *call, const Value *arguments) {
  Text text = reflect_target(call, arguments);
  Text needle = value_as_text(arguments[0]);
  return index_at(text, needle.length ? occurrence_from_end(call->context->row, text, needle, 1)
                                      : text.length);
}

static Value contains(Expr *call, const Value *arguments) {
  Text text = reflect_target(call, arguments);
  return value_boolean(text_find(text, 0, value_as_text(arguments[0])) != TEXT_NOWHERE);
}

static Value starts_with(Expr *call, const Value *arguments) {
  Text text = reflect_target(call, arguments);
  return value_boolean(text_starts_with(text, value_as_text(arguments[0])));
}

static Value ends_with(Expr *call, const Value *arguments) {
  Text text = reflect_target(call, arguments);
  return value_boolean(text_ends_with(text, value_as_text(arguments[0])));
}

static Value equals(Expr *call, const Value *arguments) {
  return value_boolean(!value_is_null(arguments[0]) &&
                       text_equal(reflect_target(call, arguments), value_as_text(arguments[0])));
}

static UChar32 next_without_case(Text text, size_t *at) {
  return u_tolower(u_toupper((UChar32)utf8_next(text, at)));
}

static Value equals_ignore_case(Expr *call, const Value *arguments) {
  if (value_is_null(arguments[0])) return value_boolean(false);
  Text a = reflect_target(call, arguments);
  Text b = value_as_text(arguments[0]);
  size_t in_a = 0;
  size_t in_b = 0;
  while (in_a < a.length && in_b < b.length)
    if (next_without_case(a, &in_a) != next_without_case(b, &in_b)) return value_boolean(false);
  return value_boolean(in_a == a.length && in_b == b.length);
}

static Value compare_to(Expr *call, const Value *arguments) {
  size_t a_count = 0;
  size_t b_count = 0;
  const uint16_t *a = utf16_units(call->context->row, reflect_target(call, arguments), &a_count);
  const uint16_t *b = utf16_units(call->context->row, value_as_text(arguments[0]), &b_count);
  for (size_t i = 0; i < LESSER(a_count, b_count); i++)
    if (a[i] != b[i]) return value_integer(a[i] - b[i]);
  return value_integer((int64_t)a_count - (int64_t)b_count);
}

static Value concat(Expr *call, const Value *arguments) {
  Buffer *out = call_buffer(call);
  buffer_add(out, reflect_target(call, arguments));
  buffer_add(out, value_as_text(arguments[0]));
  return call_text(call, buffer_text(out));
}

static Value replace(Expr *call, const Value *arguments) {
  Value target = value_text(reflect_target(call, arguments));
  return replace_literal(call, (Value[]){target, arguments[0], arguments[1]});
}

static Regex *pattern_of(Expr *call, const Value *arguments) {
  void **state = reflect_state(call);
  if (!*state)
    *state = arena_copy(call->context->statement, &(RegexArgument){2}, sizeof(RegexArgument));
  return regex_argument_get(call, *state, value_as_text(arguments[0]));
}

static Value matches(Expr *call, const Value *arguments) {
  Regex *regex = pattern_of(call, arguments);
  if (!regex) return value_failed();
  RegexOutcome outcome = regex_match_whole(regex, reflect_target(call, arguments));
  return outcome > REGEX_MATCH ? regex_call_fail(call, outcome) : value_boolean(outcome);
}

enum { EVERY_MATCH, FIRST_MATCH };

static Value replace_regex(Expr *call, const Value *arguments) {
  Regex *regex = pattern_of(call, arguments);
  if (!regex) return value_failed();
  return replace_matches(call, regex, reflect_target(call, arguments), value_as_text(arguments[1]),
                         reflect_method(call)->variant == FIRST_MATCH);
}

enum {
  PRINTED_AS_IN_HIVE = KINDS_VOID | KIND(TYPE_BOOLEAN) | KINDS_NUMBER | JAVA_STRING | KINDS_DATE
};

static const JavaMethod methods[] = {
    {"valueOf", {PRINTED_AS_IN_HIVE}, TYPE_STRING, value_of, .takes_null = true},
    {"length", {0}, TYPE_INT, length},
    {"isEmpty", {0}, TYPE_BOOLEAN, is_empty},
    {"trim", {0}, TYPE_STRING, trim},
    {"toLowerCase", {0}, TYPE_STRING, to_lower_case},
    {"toUpperCase", {0}, TYPE_STRING, to_upper_case},
    {"substring", {JAVA_INT}, TYPE_STRING, substring},
    {"substring", {JAVA_INT, JAVA_INT}, TYPE_STRING, substring},
    {"indexOf", {JAVA_STRING}, TYPE_INT, index_of},
    {"lastIndexOf", {JAVA_STRING}, TYPE_INT, last_index_of},
    {"contains", {JAVA_STRING}, TYPE_BOOLEAN, contains},
    {"startsWith", {JAVA_STRING}, TYPE_BOOLEAN, starts_with},
    {"endsWith", {JAVA_STRING}, TYPE_BOOLEAN, ends_with},
    {"equals", {JAVA_STRING}, TYPE_BOOLEAN, equals, .takes_null = true},
    {"equalsIgnoreCase", {JAVA_STRING}, TYPE_BOOLEAN, equals_ignore_case, .takes_null = true},
    {"compareTo", {JAVA_STRING}, TYPE_INT, compare_to},
    {"concat", {JAVA_STRING}, TYPE_STRING, concat},
    {"replace", {JAVA_STRING, JAVA_STRING}, TYPE_STRING, replace},
    {"matches", {JAVA_STRING}, TYPE_BOOLEAN, matches},
    {"replaceAll", {JAVA_STRING, JAVA_STRING}, TYPE_STRING, replace_regex, EVERY_MATCH},
    {"replaceFirst", {JAVA_STRING, JAVA_STRING}, TYPE_STRING, replace_regex, FIRST_MATCH},
};

const JavaClass java_string = {"java.lang.String", methods, COUNT_OF(methods)};
