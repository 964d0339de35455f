#include "session/tables.h"

#include "base/ascii.h"
#include "base/utf8.h"
#include "jdk/regex.h"
#include "session/session.h"
#include "session/tables_statement.h"

enum { ERROR_NOT_MANAGED = 10146, DESCRIBE_WIDTH = 20 };

static bool is_in_default_database(TableName name) {
  return !name.database.text.bytes || text_is(name.database.text, "default");
}

Table *tables_find(const TableStatement *statement, TableName name) {
  Catalog *catalog = statement->run->catalog;
  Table *table = is_in_default_database(name) ? catalog_find(catalog, name.table.text) : NULL;
  if (!table) catalog_report_missing(catalog, name.table.text, name.table.span, statement->error);
  return table;
}

static bool drop(const TableStatement *statement) {
  TableName name = statement->tree->table;
  if (is_in_default_database(name)) catalog_drop(statement->run->catalog, name.table.text);
  return true;
}

static bool truncate_table(const TableStatement *statement) {
  Table *table = tables_find(statement, statement->tree->table);
  if (!table) return false;
  if (table->external)
    return error_set(statement->error, (ErrorCode)ERROR_NOT_MANAGED,
                     statement->tree->table.table.span, "Cannot truncate the external table %.*s",
                     TEXT_FORMAT(error_excerpt(table->name)));
  table_clear(table);
  return true;
}

// Answers

// Rows of strings, on their way to the statement's writer.
typedef struct Answer {
  const TableStatement *statement;
  Buffer *rows;
} Answer;

static bool answer_begin(Answer *answer, const TableStatement *statement,
                         const char *const *headings, size_t count, const Type *type) {
  *answer = (Answer){statement, buffer_new(statement->arena)};
  Field *columns = ARENA_ARRAY(statement->arena, Field, count);
  for (size_t i = 0; i < count; i++) columns[i] = (Field){text_of(headings[i]), type};
  RowWriter *writer = statement->run->writer;
  return writer->begin(writer, columns, count, statement->error);
}

static void answer_add(const Answer *answer, const Value *row) {
  QueryRun *run = answer->statement->run;
  run->writer->format(run->writer, row, answer->rows);
  run->rows_written++;
}

static bool answer_end(const Answer *answer) {
  RowWriter *writer = answer->statement->run->writer;
  Error *error = answer->statement->error;
  bool written = writer->write(writer, buffer_text(answer->rows), error);
  return writer->end(writer, error) && written;
}

// A tab would start another column.
static Value cell(Text text) {
  size_t tab = text_find_byte(text, 0, '\t');
  return value_text(text_slice(text, 0, LESSER(tab, text.length)));
}

static Text blanked(Arena *arena, Text text) {
  return text_format(arena, "%*s", (int)utf8_count(text), "");
}

// Each further line of a comment has a row of its own.
static void describe_column(const Answer *answer, const Table *table, size_t column) {
  Arena *arena = answer->statement->arena;
  Text name = table->columns[column].name;
  Text type = table->texts[column].type;
  const char *note = table->format.column_note;
  Text comment = note ? text_of(note) : table->texts[column].comment;
  for (Text line; text_next_piece(&comment, '\n', &line);) {
    answer_add(answer, (Value[]){cell(name), cell(type), cell(line)});
    name = blanked(arena, name);
    type = blanked(arena, type);
  }
}

static bool describe(const TableStatement *statement) {
  static const char *const headings[] = {"col_name", "data_type", "comment"};
  const Table *table = tables_find(statement, statement->tree->table);
  Answer answer;
  const Type *padded = type_characters(statement->arena, TYPE_CHAR, DESCRIBE_WIDTH);
  if (!table || !answer_begin(&answer, statement, headings, COUNT_OF(headings), padded))
    return false;
  for (size_t column = 0; column < table->column_count; column++)
    describe_column(&answer, table, column);
  return answer_end(&answer);
}

// SHOW TABLES takes the wildcards of LIKE, and also `*`, `.`, `.*` and `|`.
static Regex *compile_pattern(Arena *arena, Text pattern, Error *error) {
  Buffer *regex = buffer_new(arena);
  for (size_t at = 0; at < pattern.length; at++) {
    char byte = pattern.bytes[at];
    if (byte == '*' || byte == '%') {
      buffer_add_string(regex, text_ends_with(text_slice(pattern, 0, at), TEXT(".")) ? "*" : ".*");
    } else if (byte == '_' || byte == '.' || byte == '|') {
      buffer_add_byte(regex, byte == '|' ? '|' : '.');
    } else {
      if (byte == '\\' && at + 1 < pattern.length) byte = pattern.bytes[++at];
      if (!ascii_is_alphanumeric(byte) && !(byte & 0x80)) buffer_add_byte(regex, '\\');
      buffer_add_byte(regex, byte);
    }
  }
  RegexProblem problem;
  Regex *compiled = regex_compile(arena, buffer_text(regex), REGEX_CASE_INSENSITIVE, &problem);
  if (!compiled)
    error_set(error, ERROR_SEMANTIC, (Span){0}, "the pattern cannot be used: %s", problem.message);
  return compiled;
}

static bool show_tables(const TableStatement *statement) {
  static const char *const headings[] = {"tab_name"};
  Text pattern = statement->tree->text;
  Regex *regex =
      pattern.bytes ? compile_pattern(statement->arena, pattern, statement->error) : NULL;
  Answer answer;
  if ((pattern.bytes && !regex) ||
      !answer_begin(&answer, statement, headings, COUNT_OF(headings), type_of(TYPE_STRING)))
    return false;
  const Table *table = NULL;
  for (size_t i = 0; (table = catalog_table(statement->run->catalog, i)); i++)
    if (!regex || regex_match_whole(regex, table->name) == REGEX_MATCH)
      answer_add(&answer, (Value[]){value_text(table->name)});
  return answer_end(&answer);
}

bool tables_run(QueryRun *run, const Statement *statement, Buffer *progress, Buffer *warnings,
                Error *error) {
  TableStatement table_statement = {run, statement, run->arena, progress, warnings, error};
  Name database = statement->table.database;
  run->rows_written = 0;
  bool needs_database =
      statement->kind == STATEMENT_CREATE_TABLE || statement->kind == STATEMENT_SHOW_TABLES;
  if (needs_database && database.text.bytes && !session_check_database(database, error))
    return false;
  switch (statement->kind) {
  case STATEMENT_CREATE_TABLE: return tables_create(&table_statement);
  case STATEMENT_DROP_TABLE: return drop(&table_statement);
  case STATEMENT_TRUNCATE_TABLE: return truncate_table(&table_statement);
  case STATEMENT_LOAD: return tables_load(&table_statement);
  case STATEMENT_INSERT: return tables_insert(&table_statement);
  case STATEMENT_DESCRIBE_TABLE: return describe(&table_statement);
  default: return show_tables(&table_statement);
  }
}
