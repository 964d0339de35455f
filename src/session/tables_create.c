// CREATE TABLE: with columns, LIKE another table, or AS a query.
#include "session/tables_format.h"
#include "session/tables_statement.h"
#include "table/names.h"

enum { ERROR_NO_COLUMNS = 10043, ERROR_COLUMNS_WITH_QUERY = 10065, ERROR_VOID_COLUMN = 10305 };

static Table *new_table(const TableStatement *statement, const Field *columns, size_t count,
                        const TableFormat *format) {
  if (!tables_check_columns(statement->arena, format, columns, count, statement->error))
    return NULL;
  return table_new(statement->tree->table.table.text, columns, count, format);
}

static void set_comment(Table *table, size_t column, Text comment) {
  if (comment.length) table->texts[column].comment = text_copy(&table->arena, comment);
}

static Table *create_with_columns(const TableStatement *statement, const TableFormat *format) {
  ColumnList definitions = statement->tree->create->columns;
  if (!definitions.count) {
    error_set(statement->error, (ErrorCode)ERROR_NO_COLUMNS, statement->tree->table.table.span,
              "The table needs a list of columns, as in (url STRING)");
    return NULL;
  }
  Field *columns = ARENA_ARRAY(statement->arena, Field, definitions.count);
  NameSet taken = {statement->arena};
  for (size_t i = 0; i < definitions.count; i++) {
    Name name = definitions.items[i].name;
    columns[i] = (Field){name.text, definitions.items[i].type};
    if (name_set_add(&taken, name.text)) continue;
    error_set(statement->error, ERROR_DUPLICATE_COLUMN, name.span, "Duplicate column name: %.*s",
              TEXT_FORMAT(error_excerpt(name.text)));
    return NULL;
  }
  Table *table = new_table(statement, columns, definitions.count, format);
  for (size_t i = 0; table && i < definitions.count; i++)
    set_comment(table, i, definitions.items[i].comment);
  return table;
}

// The model's format is taken unless the statement has one, but never its lines to skip.
static Table *create_like(const TableStatement *statement, const TableFormat *stated) {
  const CreateTable *create = statement->tree->create;
  const Table *model = tables_find(statement, create->like);
  if (!model) return NULL;
  bool has_format =
      create->serde.bytes || create->serde_properties.count || create->stored_as.text.bytes;
  TableFormat format = has_format ? *stated : model->format;
  format.header_lines = stated->header_lines;
  format.footer_lines = stated->footer_lines;
  Table *table = new_table(statement, model->columns, model->column_count, &format);
  for (size_t i = 0; table && i < model->column_count; i++) {
    table->texts[i].type = text_copy(&table->arena, model->texts[i].type);
    set_comment(table, i, model->texts[i].comment);
  }
  return table;
}

// An insertion that makes its table once the query's columns are known.
typedef struct Creation {
  Insertion insertion;
  const TableStatement *statement;
  const TableFormat *format;
} Creation;

static bool begin_creation(RowWriter *writer, const Field *columns, size_t count, Error *error) {
  Creation *creation = (Creation *)writer;
  Arena *arena = creation->statement->arena;
  Field *named = arena_copy(arena, columns, count * sizeof *columns);
  NameSet taken = {arena};
  for (size_t i = 0; i < count; i++) {
    named[i].name = name_set_add_numbered(&taken, named[i].name);
    if (named[i].type->kind != TYPE_VOID) continue;
    error_set(error, (ErrorCode)ERROR_VOID_COLUMN, (Span){0}, "Column %.*s has no type",
              TEXT_FORMAT(error_excerpt(named[i].name)));
    return error_hint(error, "give it one, as in CAST(NULL AS STRING)");
  }
  insertion_set_columns(&creation->insertion, named, count);
  creation->insertion.table = new_table(creation->statement, named, count, creation->format);
  return creation->insertion.table != NULL;
}

static Table *create_from_query(const TableStatement *statement, const TableFormat *format) {
  ColumnList columns = statement->tree->create->columns;
  if (columns.count) {
    error_set(statement->error, (ErrorCode)ERROR_COLUMNS_WITH_QUERY, columns.items[0].name.span,
              "CREATE TABLE AS takes its columns from the query, and cannot list them");
    return NULL;
  }
  if (!insertion_check_format(format, statement->error)) return NULL;
  Creation *creation = ARENA_NEW(statement->arena, Creation);
  *creation = (Creation){.statement = statement, .format = format};
  Insertion *insertion = &creation->insertion;
  insertion_prepare(insertion, statement->arena);
  insertion->writer.begin = begin_creation;
  statement->run->bare_names = true;
  if (!tables_run_query(statement, insertion, NULL, 0)) {
    table_free(insertion->table);
    return NULL;
  }
  insertion_commit(insertion);
  return insertion->table;
}

// A temporary table and a permanent one may share a name.
static bool name_is_taken(const Table *present, bool temporary) {
  if (present && present->temporary != temporary) present = present->hidden;
  return present && !present->built_in;
}

static bool refuse_taken_name(const TableStatement *statement) {
  Name name = statement->tree->table.table;
  error_set(statement->error, statement->tree->query ? ERROR_SEMANTIC : ERROR_EXECUTION, name.span,
            "Table %.*s already exists", TEXT_FORMAT(error_excerpt(name.text)));
  return error_hint(statement->error, "DROP TABLE it first, or write CREATE TABLE IF NOT EXISTS");
}

bool tables_create(const TableStatement *statement) {
  const Statement *tree = statement->tree;
  const CreateTable *create = tree->create;
  Catalog *catalog = statement->run->catalog;
  const Table *present = catalog_find(catalog, tree->table.table.text);
  if (tree->if_clause && present && !present->built_in) return true;
  if (name_is_taken(present, create->temporary)) return refuse_taken_name(statement);

  TableFormat format;
  if (!tables_read_format(statement->arena, create, &format, statement->error)) return false;
  Table *table = tree->query                     ? create_from_query(statement, &format)
                 : create->like.table.text.bytes ? create_like(statement, &format)
                                                 : create_with_columns(statement, &format);
  if (!table) return false;
  // The rows of a query stand in for the files that Hive would write to the location.
  if (create->location.bytes && !tree->query &&
      !tables_locate(statement, table, create->location)) {
    table_free(table);
    return false;
  }
  table->temporary = create->temporary;
  table->external = create->external && !tables_property_is_true(create, "external.table.purge");
  catalog_add(catalog, table);
  return true;
}
