// INSERT INTO and INSERT OVERWRITE.
#include "session/tables_statement.h"
#include "table/scan.h"

bool tables_run_query(const TableStatement *statement, Insertion *insertion, const Field *target,
                      size_t target_count) {
  QueryRun run = *statement->run;
  run.writer = &insertion->writer;
  run.watcher = NULL;
  run.target = target;
  run.target_count = target_count;
  if (!query_run(&run, statement->tree->query, statement->error)) return false;
  // Where headers are on, Hive prints the query's, above no rows.
  RowWriter *writer = statement->run->writer;
  return writer->begin(writer, insertion->columns, insertion->column_count, statement->error) &&
         writer->end(writer, statement->error);
}

static bool refuse_column(const TableStatement *statement, const Table *table, Name name,
                          bool is_repeated) {
  Error *error = statement->error;
  error_set(error, ERROR_SEMANTIC, name.span, "Column %.*s %s",
            TEXT_FORMAT(error_excerpt(name.text)),
            is_repeated ? "is listed twice" : "is not in the table");
  NearestName nearest = {.word = name.text};
  for (size_t i = 0; i < table->column_count && !is_repeated; i++)
    nearest_name_offer(&nearest, table->columns[i].name);
  return error_suggest(error, &nearest);
}

// For each of the table's columns, which of the query's fills it. NULL on failure.
static size_t *find_origins(const TableStatement *statement, const Table *table) {
  NameList listed = statement->tree->insert_columns;
  size_t *origins = ARENA_ARRAY(statement->arena, size_t, table->column_count);
  for (size_t i = 0; i < table->column_count; i++) origins[i] = listed.count ? INSERT_NO_COLUMN : i;
  for (size_t i = 0; i < listed.count; i++) {
    size_t column = table_find_column(table, listed.items[i].text);
    bool exists = column < table->column_count;
    if (!exists || origins[column] != INSERT_NO_COLUMN) {
      refuse_column(statement, table, listed.items[i], exists);
      return NULL;
    }
    origins[column] = i;
  }
  return origins;
}

bool tables_insert(const TableStatement *statement) {
  Table *table = tables_find(statement, statement->tree->table);
  if (!table || !insertion_check_format(&table->format, statement->error)) return false;
  const size_t *origins = find_origins(statement, table);
  if (!origins) return false;
  Field *target = ARENA_ARRAY(statement->arena, Field, table->column_count);
  size_t count = 0;
  for (size_t i = 0; i < table->column_count; i++) {
    if (origins[i] == INSERT_NO_COLUMN) continue;
    target[origins[i]] = (Field){table->columns[i].name, table_column_type(table, i)};
    count++;
  }

  Insertion *insertion = ARENA_NEW(statement->arena, Insertion);
  insertion_prepare(insertion, statement->arena);
  insertion->table = table;
  insertion->origins = origins;
  if (!tables_run_query(statement, insertion, target, count)) return false;
  if (statement->tree->overwrite) table_clear(table);
  insertion_commit(insertion);
  buffer_add_format(statement->progress, "Loading data to table default.%.*s\n",
                    TEXT_FORMAT(table->name));
  return true;
}
