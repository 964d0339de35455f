// Collects a query's rows for a table. As in Hive they are written in the table's own format, so a
// value that holds the delimiter comes back split. They stay in memory until they are many, and
// then go to a private temporary file that has no name.
#pragma once

#include "table/table.h"
#include "types/row_writer.h"

// For a column of the table that the query does not fill.
#define INSERT_NO_COLUMN SIZE_MAX

typedef struct Insertion {
  RowWriter writer;
  Table *table;          // must be set before the first row
  const size_t *origins; // for each of its columns, the query's; NULL if they are the same
  const Field *columns;  // the query's, once it has begun
  size_t column_count;
  Buffer rows;
  int spill; // the temporary file, or -1
} Insertion;

// Sets up a zeroed insertion. Rows that are not committed are dropped when the arena is reset.
void insertion_prepare(Insertion *insertion, Arena *arena);

// What the writer's `begin` does, for one that takes its place.
void insertion_set_columns(Insertion *insertion, const Field *columns, size_t count);

// Refuses a format in which rows cannot be written.
bool insertion_check_format(const TableFormat *format, Error *error);

// Gives the rows to the table, which until now has not changed.
void insertion_commit(Insertion *insertion);
