// The session's tables by name. `dual` and `src` are there until the user replaces or drops them.
#pragma once

#include "table/table.h"

typedef struct Catalog Catalog;

Catalog *catalog_new(void);
void catalog_free(Catalog *catalog);

// The table of this name (in lower case); NULL if there is none.
Table *catalog_find(Catalog *catalog, Text name);

// The tables one after another, by name; NULL past the last.
const Table *catalog_table(Catalog *catalog, size_t index);

// Takes over the table. A temporary table hides a permanent one of its name, and a permanent one
// goes beneath a temporary one; otherwise it replaces what was there.
void catalog_add(Catalog *catalog, Table *table);

// Frees the table of this name, if there is one, and uncovers any that it hid.
void catalog_drop(Catalog *catalog, Text name);

// Sets ERROR_TABLE_NOT_FOUND, with a near name or the way to make a table as its hint. False.
bool catalog_report_missing(Catalog *catalog, Text name, Span span, Error *error);
