// What the files that run statements on tables share. Others use tables.h.
#pragma once

#include "exec/query.h"
#include "table/insert.h"

typedef struct TableStatement {
  QueryRun *run;
  const Statement *tree;
  Arena *arena;
  Buffer *progress;
  Buffer *warnings;
  Error *error;
} TableStatement;

// NULL with the error set if there is no such table.
Table *tables_find(const TableStatement *statement, TableName name);

bool tables_create(const TableStatement *statement);
bool tables_load(const TableStatement *statement);
bool tables_insert(const TableStatement *statement);

// Has a new table read the folder that LOCATION names.
bool tables_locate(const TableStatement *statement, Table *table, Text location);

// Runs the statement's query into an insertion, converting to `target` if that is not NULL.
bool tables_run_query(const TableStatement *statement, Insertion *insertion, const Field *target,
                      size_t target_count);
