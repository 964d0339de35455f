// The RowWriter that prints a result, in one of the output formats.
#pragma once

#include "shell/console.h"
#include "types/row_writer.h"

typedef struct Printer Printer;

typedef struct OutputFormat {
  const char *name;
  bool for_people; // prose, such as a help page, is printed as it is
  // As in RowWriter; all but `format` may be NULL. `begin` and `end` add to what is pending.
  void (*begin)(Printer *printer);
  void (*format)(const RowWriter *writer, const Value *row, Buffer *out);
  bool (*write)(Printer *printer, Text rows, Error *error);
  void (*end)(Printer *printer, bool complete);
} OutputFormat;

struct Printer {
  RowWriter writer;

  // Set by the caller.
  const OutputFormat *format;
  Console *console;
  Arena *arena; // the statement's
  bool header;
  bool escape_line_ends;
  bool owes_ok; // "OK" is still to be noted, before any row

  const Field *columns;
  size_t count;
  size_t plain_columns; // for Hive's format: how many at the start are strings, off a terminal
  void *state;          // the format's own
};

// The formats one after another, the default first; NULL past the last.
const OutputFormat *output_format(size_t index);
const OutputFormat *output_format_find(Text name, Error *error);

// Completes a Printer whose caller's fields are set.
RowWriter *printer_writer(Printer *printer);

// Notes "OK" if that is still owed.
void printer_note_ok(Printer *printer);

// For formats: passes what was added to `out` since `start` through `filter`.
void printer_filter(Buffer *out, size_t start, void (*filter)(Buffer *out, Text text));

extern const OutputFormat hive_format, table_format, json_format, transform_format;
