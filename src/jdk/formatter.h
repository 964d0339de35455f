// java.util.Formatter, as String.format uses it in English.
#pragma once

#include "base/buffer.h"

typedef enum ArgumentKind {
  ARGUMENT_NULL,
  ARGUMENT_BOOLEAN, // `integer`
  ARGUMENT_INTEGER, // `integer`, of `bits`
  ARGUMENT_REAL,    // `real`, of `bits`
  ARGUMENT_STRING,  // `text`
  ARGUMENT_OBJECT,  // `text` is what toString gives
} ArgumentKind;

typedef struct FormatArgument {
  ArgumentKind kind;
  int bits;
  int64_t integer;
  double real;
  Text text;
} FormatArgument;

typedef struct FormatProblem {
  bool unsupported;    // Java would do it; otherwise Java refuses it too
  Text specifier;      // a view of the format
  const char *message; // static, to follow the specifier, as in "needs a width"
} FormatProblem;

// Adds the formatted text. All texts are valid UTF-8, and `arena` is for short-lived memory.
// A result that would be longer than `limit` is a problem.
bool formatter_add(Buffer *out, Arena *arena, Text format, const FormatArgument *arguments,
                   size_t count, size_t limit, FormatProblem *problem);
