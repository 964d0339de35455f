// The fields of a line as Hive's OpenCSVSerde reads them, which is not as RFC 4180 says.
#pragma once

#include "table/format.h"

typedef struct OpenCsvLine {
  const TableFormat *format;
  Text line;
  size_t at;
  char *out;      // where the next byte of a field goes
  bool in_quotes; // if still set after the last field, Hive refuses the line
  bool finished;
} OpenCsvLine;

// The line must be valid UTF-8. Its fields are put in `arena`.
OpenCsvLine open_csv_begin(const TableFormat *format, Text line, Arena *arena);

// False when all are taken. An empty line has none.
bool open_csv_next_field(OpenCsvLine *reader, Text *field);
