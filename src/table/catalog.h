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
