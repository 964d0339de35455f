// How each of Java's charsets is described. For the files of the codec alone.
#pragma once

#include "base/common.h"

// How bytes group into characters, and how many of them one U+FFFD stands for.
typedef enum CharsetForm {
  FORM_UNSUPPORTED,
  FORM_UTF8,
  FORM_UTF16,
  FORM_UTF32,
  // The rest keep ASCII as it is, and look other codes up.
  FORM_SINGLE_BYTE,
  FORM_DOUBLE_BYTE, // the second byte of a bad pair is read again, if a character can start with it
  FORM_STRICT_PAIRS, // a bad pair is dropped whole
  FORM_EUC_JP,       // the same, with triples after 0x8F
  FORM_GB18030,      // pairs, and fours whose second byte is a digit
} CharsetForm;

// Maps the keys from `first` to `last` to `value` and onwards, or all to nothing if `value` is 0.
// A code is its bytes read as one big-endian number.
typedef struct CharsetRun {
  uint32_t first;
  uint32_t last;
  uint32_t value;
} CharsetRun;

// A list of runs in order, ended by one of zeros.
#define RUNS(...) ((const CharsetRun[]){__VA_ARGS__, {0, 0, 0}})

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the order is that of the table's rows
typedef struct Charset {
  const char *name;
  const char *aliases; // separated by spaces
  CharsetForm form;

  // Charsets with a table. A list that would be empty is NULL.
  const char *converter;      // ICU's name for the table that comes nearest
  const CharsetRun *leads;    // the bytes that start a pair, for FORM_DOUBLE_BYTE
  const CharsetRun *readings; // from codes to code points, where Java differs from the converter
  const CharsetRun *writings; // from code points to codes, where not the lowest code that reads so

  // UTF-16 and UTF-32.
  bool little_endian;
  bool reads_mark; // a byte order mark at the start decides the order
  bool writes_mark;
} Charset;

extern const Charset charsets[];
extern const size_t charset_count;
