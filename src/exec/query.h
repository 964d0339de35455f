// Runs one query, from its syntax tree to its last row.
#pragma once

#include "functions/function.h"
#include "plan/macro.h"
#include "table/catalog.h"
#include "types/row_writer.h"

// Looks at rows while the expressions that made them can still be evaluated, to explain them.
// Put one first in a larger struct to give it state.
typedef struct RowWatcher RowWatcher;
struct RowWatcher {
  // Called for each row that reaches a filter, a select list, a grouping (its keys and the
  // arguments of its aggregates) or a sort. `is_result` marks the outermost select list, whose
  // first expressions are the result's columns; DISTINCT, ORDER BY and LIMIT may yet drop the row.
  // Any node of the trees may be evaluated, and all that is kept must be copied. The query runs on
  // one thread until this returns false, and it is not called again after that.
  bool (*watch)(RowWatcher *watcher, Expr *const *expressions, size_t count, bool is_result);
};

typedef struct QueryRun {
  Arena *arena; // the statement's; the caller resets it afterwards
  Catalog *catalog;
  const Macros *macros;
  const Settings *settings;
  RowWriter *writer;
  RowWatcher *watcher; // may be NULL

  // For INSERT: the types that the columns are converted to, or NULL. A query with another number
  // of columns is ERROR_INSERT_MISMATCH.
  const Field *target;
  size_t target_count;
  // For CREATE TABLE AS: the writer gets `url` where a header would show `t.url`.
  bool bare_names;

  // Called now and then during a scan, from one thread at a time; may be NULL. `done` runs from 0
  // to 1, or is negative if the size is unknown.
  void (*progress)(void *listener, double done);
  void *listener;

  uint64_t rows_written; // set by query_run
} QueryRun;

bool query_run(QueryRun *run, const Query *query, Error *error);
