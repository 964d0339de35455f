// The statements that make, fill, list and drop tables.
#pragma once

#include "exec/query.h"

// Runs CREATE TABLE, DROP TABLE, TRUNCATE, LOAD, INSERT, DESCRIBE or SHOW TABLES. `run` is set up
// as for a query, and its writer takes the rows of DESCRIBE and SHOW. Lines for standard error are
// added to `progress` (Hive's own, which -S hides) and to `warnings` (ours).
bool tables_run(QueryRun *run, const Statement *statement, Buffer *progress, Buffer *warnings,
                Error *error);
