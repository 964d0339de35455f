// Replacing within a string, for Hive's functions and for Java's methods of the same kind.
#pragma once

#include "functions/function.h"
#include "jdk/regex.h"

// Matcher.replaceAll, or replaceFirst: in `replacement`, $1 is a group and a backslash escapes.
Value replace_matches(Expr *call, Regex *regex, Text text, Text replacement, bool only_first);

// String.replace. The arguments are the text, what to find in it, and the replacement.
Value replace_literal(Expr *call, const Value *arguments);
