// Where the rows of a result go: to the user in some format, or into a table.
// Put one first in a larger struct to give it state.
#pragma once

#include "base/error.h"
#include "types/value.h"

typedef struct RowWriter RowWriter;

struct RowWriter {
  // Called once, before any row. The columns stay valid until `end` has returned.
  bool (*begin)(RowWriter *writer, const Field *columns, size_t count, Error *error);
  // Adds one row's bytes. Many threads call this at once, and some rows are then dropped.
  void (*format)(const RowWriter *writer, const Value *row, Buffer *out);
  // Takes whole formatted rows, in order, from one thread at a time.
  bool (*write)(RowWriter *writer, Text rows, Error *error);
  // Called if `begin` succeeded, after a failure too; `error` then holds it.
  bool (*end)(RowWriter *writer, Error *error);
};
