// From the clauses of CREATE TABLE to the format of the table's files.
#pragma once

#include "syntax/tree.h"
#include "table/table.h"

// The value of a SerDe or table property, of which the table's wins; NULL bytes if it is not set.
Text tables_property(const CreateTable *create, const char *key);

// Whether a property is `true`, in any case.
bool tables_property_is_true(const CreateTable *create, const char *key);

// The format points into `arena` and the tree.
bool tables_read_format(Arena *arena, const CreateTable *create, TableFormat *format, Error *error);

// Refuses columns that the format cannot hold.
bool tables_check_columns(Arena *arena, const TableFormat *format, const Field *columns,
                          size_t count, Error *error);
