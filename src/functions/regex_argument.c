#include "functions/regex_argument.h"

#include "base/interrupt.h"
#include "base/utf8.h"

static void refuse(Expr *call, ErrorCode code, Text pattern, const RegexProblem *problem) {
  if (problem->unsupported) {
    call_refuse(call, ERROR_UNSUPPORTED,
                "Hive takes the regular expression '%.*s', but hivesh "
                "cannot match %s",
                TEXT_FORMAT(error_excerpt(pattern)), problem->message);
    return;
  }
  call_refuse(call, code, "in the regular expression '%.*s', at character %zu: %s",
              TEXT_FORMAT(error_excerpt(pattern)),
              utf8_count(text_slice(pattern, 0, problem->offset)) + 1, problem->message);
  Error *error = call->context->error;
  bool delimiter = type_in(call->type, KINDS_COLLECTION);
  if (pattern.length == 1)
    error_hint(error, "the %s is a regex; try '\\\\%s%c'", delimiter ? "delimiter" : "pattern",
               pattern.bytes[0] == '\\' ? "\\" : "", pattern.bytes[0]);
  error_hint(error, "to match one of ( ) [ { ? * + itself, put two backslashes before it");
}

static Regex *compile(Expr *call, RegexArgument *argument, Text pattern, ErrorCode code) {
  Arena *arena = call->context->statement;
  RegexProblem problem;
  Regex *regex = NULL;
  if (argument->index >= call->count || call_constant(call, argument->index)) {
    regex = argument->fixed = regex_compile(arena, pattern, 0, &problem);
  } else {
    if (!argument->cache) argument->cache = regex_cache_new(arena);
    regex = regex_cache_get(argument->cache, pattern, &problem);
  }
  if (!regex) refuse(call, code, pattern, &problem);
  return regex;
}

Regex *regex_argument_compile(Expr *call, RegexArgument *argument, Text pattern) {
  return compile(call, argument, pattern, call->context->folding ? ERROR_SEMANTIC : ERROR_FETCH);
}

bool regex_argument_bind(Expr *call, RegexArgument *argument) {
  const Value *pattern = call_constant(call, argument->index);
  return !pattern || value_is_null(*pattern) ||
         compile(call, argument, value_as_text(*pattern), ERROR_SEMANTIC);
}

bool regex_call_check_group(Expr *call, const Regex *regex, size_t group) {
  const char *doubt = regex_group_doubt(regex, group);
  if (LIKELY(!doubt)) return true;
  call_refuse(call, ERROR_UNSUPPORTED, "hivesh cannot give group %zu as Hive would: it is %s",
              group, doubt);
  return false;
}

Value regex_call_fail(Expr *call, RegexOutcome outcome) {
  if (outcome == REGEX_INTERRUPTED) {
    interrupt_check(call->context->error);
    return value_failed();
  }
  if (outcome == REGEX_HALF_CHARACTER) {
    call_refuse(call, ERROR_UNSUPPORTED, REGEX_HALF_MESSAGE);
    error_hint(call->context->error, REGEX_HALF_HINT);
    return value_failed();
  }
  call_fail(call, REGEX_RUNAWAY_MESSAGE);
  error_hint(call->context->error, REGEX_RUNAWAY_HINT);
  return value_failed();
}
