// A table of the session: columns, a format, and the files and inserted rows that hold its data.
#pragma once

#include "base/error.h"
#include "base/hash_index.h"
#include "table/format.h"
#include "table/source.h"
#include "types/value.h"

// What DESCRIBE shows of a column besides its name.
typedef struct ColumnText {
  Text type;    // with the fields of a struct as they were spelt
  Text comment; // perhaps empty
} ColumnText;

typedef struct Table {
  Text name;
  const Field *columns; // as declared: see table_column_type
  size_t column_count;
  HashIndex columns_by_name;
  ColumnText *texts; // one for each column
  TableFormat format;
  const char *location; // a folder whose files are read before `sources`, or NULL
  SourceList sources;
  bool temporary;
  bool external;
  bool built_in;        // `dual` or `src`, which give way to a user's table of that name
  struct Table *hidden; // the permanent table that this temporary one hides
  Arena arena;          // holds the names, types and format
} Table;

// An empty table, with copies of all that it is given.
Table *table_new(Text name, const Field *columns, size_t count, const TableFormat *format);
void table_free(Table *table);

// Forgets the table's rows. Its files stay as they are.
void table_clear(Table *table);

// The index of the column of this name (in lower case), or the number of columns.
size_t table_find_column(const Table *table, Text name);
