#include "table/catalog.h"

#include <stdlib.h>

#include "base/memory.h"

struct Catalog {
  Table **tables; // ordered by name
  size_t count;
};

static void add_built_in(Catalog *catalog, Text name, const Field *columns, size_t count,
                         Text row) {
  TableFormat format = format_default();
  Table *table = table_new(name, columns, count, &format);
  Buffer rows = {0};
  buffer_add(&rows, row);
  source_list_add(&table->sources, source_of_rows(rows));
  table->built_in = true;
  catalog_add(catalog, table);
}

Catalog *catalog_new(void) {
  Catalog *catalog = memory_allocate_zeroed(1, sizeof *catalog);
  const Type *string = type_of(TYPE_STRING);
  Field dual[] = {{TEXT("dummy"), string}};
  Field src[] = {{TEXT("key"), string}, {TEXT("value"), string}};
  add_built_in(catalog, TEXT("dual"), dual, COUNT_OF(dual), TEXT("X\n"));
  add_built_in(catalog, TEXT("src"), src, COUNT_OF(src), TEXT("238\001val_238\n"));
  return catalog;
}

void catalog_free(Catalog *catalog) {
  if (!catalog) return;
  for (size_t i = 0; i < catalog->count; i++) {
    table_free(catalog->tables[i]->hidden);
    table_free(catalog->tables[i]);
  }
  free((void *)catalog->tables);
  free(catalog);
}

// Where the name is, or would go.
static size_t position_of(const Catalog *catalog, Text name) {
  size_t low = 0;
  size_t high = catalog->count;
  while (low < high) {
    size_t middle = low + (high - low) / 2;
    if (text_compare(catalog->tables[middle]->name, name) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

Table *catalog_find(Catalog *catalog, Text name) {
  size_t at = position_of(catalog, name);
  bool found = at < catalog->count && text_equal(catalog->tables[at]->name, name);
  return found ? catalog->tables[at] : NULL;
}

const Table *catalog_table(Catalog *catalog, size_t index) {
  return index < catalog->count ? catalog->tables[index] : NULL;
}

// The table that is seen once `added` has joined `present`, which has the same name.
static Table *stack_tables(Table *present, Table *added) {
  if (present->temporary == added->temporary) {
    added->hidden = present->hidden;
    table_free(present);
    return added;
  }
  Table *upper = added->temporary ? added : present;
  table_free(upper->hidden);
  upper->hidden = added->temporary ? present : added;
  return upper;
}

void catalog_add(Catalog *catalog, Table *table) {
  size_t at = position_of(catalog, table->name);
  if (catalog_find(catalog, table->name)) {
    catalog->tables[at] = stack_tables(catalog->tables[at], table);
    return;
  }
  Table **tables =
      (Table **)memory_resize((void *)catalog->tables, (catalog->count + 1) * sizeof(Table *));
  for (size_t i = catalog->count++; i > at; i--) tables[i] = tables[i - 1];
  tables[at] = table;
  catalog->tables = tables;
}

void catalog_drop(Catalog *catalog, Text name) {
  Table *table = catalog_find(catalog, name);
  if (!table) return;
  size_t at = position_of(catalog, name);
  catalog->tables[at] = table->hidden;
  if (!table->hidden) {
    catalog->count--;
    for (size_t i = at; i < catalog->count; i++) catalog->tables[i] = catalog->tables[i + 1];
  }
  table_free(table);
}

bool catalog_report_missing(Catalog *catalog, Text name, Span span, Error *error) {
  Text shown = error_excerpt(name);
  error_set(error, ERROR_TABLE_NOT_FOUND, span, "Table not found '%.*s'", TEXT_FORMAT(shown));
  NearestName nearest = {.word = name};
  for (size_t i = 0; i < catalog->count; i++)
    nearest_name_offer(&nearest, catalog->tables[i]->name);
  if (nearest.best.bytes)
    return error_hint(error, "did you mean %.*s? Or make the table from a file: .import FILE %.*s",
                      TEXT_FORMAT(nearest.best), TEXT_FORMAT(shown));
  return error_hint(error, "make it from a file with .import FILE %.*s, or with CREATE TABLE",
                    TEXT_FORMAT(shown));
}
