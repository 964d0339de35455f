// An argument that is a regular expression: compiled once if it is constant, and else cached.
#pragma once

#include "functions/function.h"
#include "jdk/regex.h"

// `RegexArgument argument = {.index = ...}` is ready. One belongs to one call.
typedef struct RegexArgument {
  size_t index;
  Regex *fixed;
  RegexCache *cache;
} RegexArgument;

// For regex_argument_get alone.
Regex *regex_argument_compile(Expr *call, RegexArgument *argument, Text pattern);

// The regex for `pattern`, the argument's value on this row. NULL if the statement has failed.
static inline Regex *regex_argument_get(Expr *call, RegexArgument *argument, Text pattern) {
  return LIKELY(argument->fixed) ? argument->fixed
                                 : regex_argument_compile(call, argument, pattern);
}

// For a bind hook: compiles the argument now if it is a constant, so that a bad one is refused
// before any row is read.
bool regex_argument_bind(Expr *call, RegexArgument *argument);

// Fails the statement, after an outcome past REGEX_MATCH.
Value regex_call_fail(Expr *call, RegexOutcome outcome);

// Whether the group may be read. If Java could give it another text, fails the statement.
bool regex_call_check_group(Expr *call, const Regex *regex, size_t group);
