#include "table/table.h"

#include <stdlib.h>

#include "base/memory.h"

Table *table_new(Text name, const Field *columns, size_t count, const TableFormat *format) {
  Table *table = memory_allocate_zeroed(1, sizeof *table);
  Arena *arena = &table->arena;
  Field *copies = ARENA_ARRAY(arena, Field, count);
  table->texts = ARENA_ARRAY(arena, ColumnText, count);
  Buffer type = {0};
  for (size_t i = 0; i < count; i++) {
    copies[i] = (Field){text_copy(arena, columns[i].name), type_copy(arena, columns[i].type)};
    type.length = 0;
    type_add_name(&type, columns[i].type);
    table->texts[i] = (ColumnText){text_copy(arena, buffer_text(&type)), TEXT("")};
    hash_index_add(&table->columns_by_name, arena, text_hash(columns[i].name));
  }
  buffer_free(&type);
  table->name = text_copy(arena, name);
  table->columns = copies;
  table->column_count = count;
  table->format = format_copy(arena, format);
  return table;
}

void table_free(Table *table) {
  if (!table) return;
  table_clear(table);
  arena_free(&table->arena);
  free(table);
}

void table_clear(Table *table) {
  source_list_free(&table->sources);
  table->location = NULL;
}

size_t table_find_column(const Table *table, Text name) {
  for (HashSearch search = {text_hash(name)}; hash_index_next(&table->columns_by_name, &search);)
    if (text_equal(table->columns[search.found].name, name)) return search.found;
  return table->column_count;
}
