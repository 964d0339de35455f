// One specifier of java.util.Formatter: %[index$][flags][width][.precision]conversion.
#pragma once

#include "base/text.h"

// In the order of their marks, "-#+ 0,(<".
enum {
  FLAG_LEFT = 1,
  FLAG_ALTERNATE = 2,
  FLAG_PLUS = 4,
  FLAG_SPACE = 8,
  FLAG_ZEROS = 16,
  FLAG_GROUPS = 32,
  FLAG_PARENTHESES = 64,
  FLAG_PREVIOUS = 128,
  FLAGS_OF_SIGN = FLAG_PLUS | FLAG_SPACE | FLAG_PARENTHESES,
};

// A number that is left out is -1.
typedef struct Specifier {
  int64_t index; // from 1
  unsigned flags;
  int64_t width;
  int64_t precision;
  char conversion; // in lower case
  bool upper_case;
} Specifier;

// Reads the specifier whose % is just before `*at`. Returns what is wrong with it, or NULL.
const char *specifier_read(Text format, size_t *at, Specifier *specifier);
