// RLIKE, regexp_extract and regexp_replace.
#include "base/ascii.h"
#include "functions/regex_argument.h"
#include "functions/replace.h"
#include "functions/string_parameters.h"

static bool bind_pattern(Expr *call) {
  RegexArgument *argument = call->state = ARENA_NEW(call->context->statement, RegexArgument);
  argument->index = 1;
  return true;
}

// The others meet a bad pattern only on a row that reaches it.
static bool bind_rlike(Expr *call) {
  const Value *pattern = call_constant(call, 1);
  Text literal;
  if (pattern && !value_is_null(*pattern) &&
      regex_is_literal(call->context->statement, value_as_text(*pattern), &literal))
    call->needle = literal;
  return bind_pattern(call) && regex_argument_bind(call, call->state);
}

static Value rlike(Expr *call, const Value *arguments) {
  if (!arguments[1].length) return value_boolean(false);
  Regex *regex = regex_argument_get(call, call->state, value_as_text(arguments[1]));
  if (!regex) return value_failed();
  RegexOutcome outcome = regex_find(regex, value_as_text(arguments[0]));
  return outcome > REGEX_MATCH ? regex_call_fail(call, outcome) : value_boolean(outcome);
}

static Value refuse_group(Expr *call, const Regex *regex, int64_t group) {
  size_t count = regex_group_count(regex);
  call_fail(call, "there is no group %lld: the regular expression has %zu group%s",
            (long long)group, count, count == 1 ? "" : "s");
  error_hint(call->context->error, "put ( ) around the part that you want, or ask for group 0, "
                                   "which is the whole match");
  return value_failed();
}

static Value regexp_extract(Expr *call, const Value *arguments) {
  static const NullReason unused_group = {"the group took no part in the match",
                                          "use nvl(..., '') for an empty string", 1};
  for (size_t i = 0; i < 2; i++)
    if (value_is_null(arguments[i])) return arguments[i];
  Regex *regex = regex_argument_get(call, call->state, value_as_text(arguments[1]));
  if (!regex) return value_failed();
  RegexOutcome outcome = regex_find(regex, value_as_text(arguments[0]));
  if (outcome == REGEX_NO_MATCH) return value_text(TEXT(""));
  if (outcome != REGEX_MATCH) return regex_call_fail(call, outcome);
  if (call->count > 2 && value_is_null(arguments[2]))
    return call_fail(call, "the number of the group is NULL");
  int64_t group = call->count > 2 ? arguments[2].integer : 1;
  if ((uint64_t)group > regex_group_count(regex)) return refuse_group(call, regex, group);
  if (!regex_call_check_group(call, regex, (size_t)group)) return value_failed();
  Text text = regex_group(regex, (size_t)group);
  return text.bytes ? value_text(text) : value_null(&unused_group);
}

static bool refuse_replacement(Expr *call, Text replacement, const char *problem) {
  call_fail(call, "in the replacement '%.*s', %s", TEXT_FORMAT(error_excerpt(replacement)),
            problem);
  return error_hint(call->context->error,
                    "$1 is the text of group 1; write '\\\\$' for a dollar sign, and '\\\\\\\\' "
                    "for a backslash");
}

// Reads the group that follows a $, as in $1 or ${name}. Returns what is wrong with it, or NULL.
static const char *take_group(const Regex *regex, Text replacement, size_t *at, size_t *group) {
  Text rest = text_from(replacement, *at);
  if (text_starts_with(rest, TEXT("{"))) {
    size_t end = text_find_byte(rest, 0, '}');
    if (end == TEXT_NOWHERE) return "the ${ is not closed";
    *at += end + 1;
    *group = regex_group_number(regex, text_slice(rest, 1, end));
    return *group ? NULL : "${...} names no group of the regular expression";
  }
  if (!rest.length || !ascii_is_digit(rest.bytes[0])) return "a $ is not followed by a group";
  // Further digits belong to the number for as long as there is such a group.
  *group = (size_t)(replacement.bytes[(*at)++] - '0');
  for (; *at < replacement.length && ascii_is_digit(replacement.bytes[*at]); ++*at) {
    size_t longer = *group * 10 + (size_t)(replacement.bytes[*at] - '0');
    if (longer > regex_group_count(regex)) break;
    *group = longer;
  }
  return *group <= regex_group_count(regex) ? NULL : "a $ refers to a group that does not exist";
}

// Matcher.appendReplacement, which finds a fault in the replacement only when there is a match.
static bool add_replacement(Expr *call, Buffer *out, const Regex *regex, Text replacement) {
  for (size_t at = 0; at < replacement.length && out->length <= VALUE_MAX_BYTES;) {
    char byte = replacement.bytes[at++];
    if (byte == '$') {
      size_t group = 0;
      const char *problem = take_group(regex, replacement, &at, &group);
      if (problem) return refuse_replacement(call, replacement, problem);
      if (!regex_call_check_group(call, regex, group)) return false;
      buffer_add(out, regex_group(regex, group));
      continue;
    }
    if (byte == '\\' && at == replacement.length)
      return refuse_replacement(call, replacement, "the last backslash escapes nothing");
    buffer_add_byte(out, byte == '\\' ? replacement.bytes[at++] : byte);
  }
  return call_may_allocate(call, out->length);
}

Value replace_matches(Expr *call, Regex *regex, Text text, Text replacement, bool only_first) {
  if (!text.length) text = TEXT("");
  RegexOutcome outcome = regex_find(regex, text);
  if (outcome == REGEX_NO_MATCH) return value_text(text);
  Buffer *out = call_buffer(call);
  size_t done = 0;
  for (; outcome == REGEX_MATCH; outcome = only_first ? REGEX_NO_MATCH : regex_find_next(regex)) {
    Text match = regex_group(regex, 0);
    size_t start = (size_t)(match.bytes - text.bytes);
    buffer_add(out, text_slice(text, done, start));
    if (!add_replacement(call, out, regex, replacement)) return value_failed();
    done = start + match.length;
  }
  if (outcome != REGEX_NO_MATCH) return regex_call_fail(call, outcome);
  buffer_add(out, text_from(text, done));
  return call_text(call, regex_mend(regex, call->context->row, buffer_text(out)));
}

static Value regexp_replace(Expr *call, const Value *arguments) {
  Regex *regex = regex_argument_get(call, call->state, value_as_text(arguments[1]));
  if (!regex) return value_failed();
  return replace_matches(call, regex, value_as_text(arguments[0]), value_as_text(arguments[2]),
                         false);
}

static const Function functions[] = {
    {.name = "rlike",
     .synonyms = {"regexp"},
     .least = 2,
     .most = 2,
     .parameters = {STRING_ONLY},
     .result = TYPE_BOOLEAN,
     .kernel = rlike,
     .bind = bind_rlike},
    {.name = "regexp_extract",
     .overloads = OVERLOADS({{TYPE_STRING, TYPE_STRING}, TYPE_STRING},
                            {{TYPE_STRING, TYPE_STRING, TYPE_INT}, TYPE_STRING}),
     .kernel = regexp_extract,
     .bind = bind_pattern,
     .nulls = NULLS_REACH_KERNEL},
    {.name = "regexp_replace",
     .overloads = OVERLOADS({{TYPE_STRING, TYPE_STRING, TYPE_STRING}, TYPE_STRING, regexp_replace}),
     .bind = bind_pattern},
};

const Family regexp_family = {functions, COUNT_OF(functions)};
