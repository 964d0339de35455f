// A table of the session: columns, a format, and the files and inserted rows that hold its data.
#pragma once

#include "base/error.h"
#include "types/value.h"

typedef struct Table {
  Text name;
  const Field *columns;
  size_t column_count;
} Table;
