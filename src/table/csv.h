// FORMAT_CSV: RFC 4180, as leniently as spreadsheets read it. A quote opens a field only at the
// field's start, perhaps after spaces; any other outside quotes is text. The delimiter and the
// quote are single bytes.
#pragma once

#include "table/format.h"

typedef struct CsvField {
  Text text;
  bool quoted;
  bool has_tail; // something follows the closing quote
  bool unclosed; // the quote runs to the end of the text
  bool ends_row;
} CsvField;

// Reads the field at `*at`, and moves that past its delimiter or line end. The field's text is a
// view of `text` or is put in `arena`.
CsvField csv_next_field(const TableFormat *format, Text text, size_t *at, Arena *arena);

// Whether a quote is open after these whole lines, given whether one was before them. It seldom
// needs more than their last quote, so chunks can be told apart without being parsed.
bool csv_is_open_after(const TableFormat *format, Text lines, bool was_open);

// Whether rows of this format can hold line ends.
static inline bool csv_spans_lines(const TableFormat *format) {
  return format->kind == FORMAT_CSV && format->quote.length;
}
