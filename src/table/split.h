// Splits one row into fields, by the whole rules of its format. This is the plain way: rows.c takes
// a quicker one for the rows that allow it, and must agree with this.
#pragma once

#include "jdk/regex.h"
#include "table/table.h"

typedef struct RowSplitter {
  const Table *table;
  const char *source_name;
  Value *fields;
  size_t *wanted; // the columns whose fields are needed, in order
  size_t wanted_count;
  Regex *regex;
  Arena scratch;          // holds the fields that are not views of the text
  struct RowIndex *index; // made on first need
  int64_t needle_gain;    // rows that a needle has ruled out, less those that it has not
} RowSplitter;

typedef enum SplitOutcome { SPLIT_ROW, SPLIT_NO_ROW, SPLIT_FAILED } SplitOutcome;

// Sets the wanted fields from the row at `*at`, and moves that to the next row.
SplitOutcome split_row(RowSplitter *splitter, Text rows, size_t *at, Error *error);

// Compiles the pattern of a FORMAT_REGEX. NULL if it is refused, with an error of that code.
Regex *split_compile_regex(Arena *owner, const TableFormat *format, ErrorCode code, Error *error);

// The first `separator` at or after `from` that is not escaped, or the text's length.
size_t split_find_separator(const TableFormat *format, Text text, size_t from, char separator);

// A field of FORMAT_DELIMITED with its escapes read.
Text split_unescape(const TableFormat *format, Text field, Arena *arena);

extern const NullReason null_row_too_short;
extern const NullReason null_marked_in_file;
