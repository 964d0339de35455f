#include "functions/query_key.h"

#include "functions/regex_argument.h"
#include "url/query.h"

const NullReason query_key_absent = {"the query has no such key"};
const NullReason query_key_unmatched_group = {
    "the key is a regex, and matched without reaching the value",
    "put alternatives in a group that does not capture, as in (?:a|b)"};

// The only text that the key matches, if the fast search can look for it; else NULL bytes.
static Text literal_of(Arena *arena, Text text) {
  Text literal;
  // An open \Q would quote the rest of the regex too.
  if (text_find(text, 0, TEXT("\\Q")) != TEXT_NOWHERE) return (Text){0};
  if (!regex_is_literal(arena, text, &literal) || !query_can_find(literal)) return (Text){0};
  return literal.length ? literal : TEXT("");
}

void query_key_fix(Expr *call, QueryKey *key, Text text) {
  key->literal = literal_of(call->context->statement, text);
}

void query_key_add_pattern(Buffer *out, Text text) {
  buffer_add_string(out, "(&|^)");
  buffer_add(out, text);
  buffer_add_string(out, "=([^&]*)");
}

static Value refuse_key(Expr *call, Text text, const RegexProblem *problem) {
  ErrorCode code = call->context->folding ? ERROR_SEMANTIC : ERROR_FETCH;
  call_refuse(call, problem->unsupported ? ERROR_UNSUPPORTED : code,
              "the key '%.*s' is read as a regular expression, and %s",
              TEXT_FORMAT(error_excerpt(text)), problem->message);
  if (!problem->unsupported)
    error_hint(call->context->error, "put \\\\ before each of [ ] ( ) { } * + ? in the key, or "
                                     "use url.param, whose name is plain text");
  return value_failed();
}

static Value find_by_regex(Expr *call, QueryKey *key, Text query, Text text) {
  if (!key->regexes) key->regexes = regex_cache_new(call->context->statement);
  Buffer *pattern = call_buffer(call);
  query_key_add_pattern(pattern, text);
  RegexProblem problem;
  Regex *regex = regex_cache_get(key->regexes, buffer_text(pattern), &problem);
  if (!regex) return refuse_key(call, text, &problem);
  RegexOutcome outcome = regex_find(regex, query);
  if (outcome == REGEX_NO_MATCH) return value_null(&query_key_absent);
  if (outcome != REGEX_MATCH) return regex_call_fail(call, outcome);
  if (regex_group_count(regex) < 2)
    return call_fail(call, "the key '%.*s' hides the group that would hold the value",
                     TEXT_FORMAT(error_excerpt(text)));
  if (!regex_call_check_group(call, regex, 2)) return value_failed();
  Text value = regex_group(regex, 2);
  return value.bytes ? value_text(value) : value_null(&query_key_unmatched_group);
}

Value query_key_find(Expr *call, QueryKey *key, Text query, Text text) {
  Text literal = key->literal.bytes ? key->literal : literal_of(call->context->row, text);
  if (!literal.bytes) return find_by_regex(call, key, query, text);
  Text value = query_find(query, literal);
  return value.bytes ? value_text(value) : value_null(&query_key_absent);
}
