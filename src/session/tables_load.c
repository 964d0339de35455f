// LOAD DATA and LOCATION. Both only take note of where files are.
#include <errno.h>
#include <glob.h>
#include <sys/stat.h>

#include "base/ascii.h"
#include "session/tables_statement.h"
#include "table/doubts.h"

enum { ERROR_ILLEGAL_PATH = 10028 };

static bool has_scheme(Text path) {
  size_t at = 0;
  while (at < path.length && ascii_is_alphanumeric(path.bytes[at])) at++;
  return at && text_starts_with(text_from(path, at), TEXT(":/"));
}

// A path without any `file:`. NULL with the error set if it is on another file system.
static const char *local_path(const TableStatement *statement, Text path, ErrorCode code) {
  Span span = statement->tree->text_span;
  if (text_starts_with(path, TEXT("file:/"))) {
    path = text_from(path, strlen(text_starts_with(path, TEXT("file:///")) ? "file://" : "file:"));
  } else if (has_scheme(path)) {
    error_set(statement->error, code, span, "hivesh reads only local files, and '%.*s' is not one",
              TEXT_FORMAT(error_excerpt(path)));
    error_hint(statement->error, "copy a sample here first, as with hadoop fs -get");
    return NULL;
  }
  if (path.length && text_find_byte(path, 0, '\0') == TEXT_NOWHERE)
    return text_copy(statement->arena, path).bytes;
  error_set(statement->error, ERROR_SEMANTIC, span, "Invalid path: it is empty or has a zero byte");
  return NULL;
}

static bool is_folder(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool refuse_binary(const TableStatement *statement, const Table *table) {
  error_set(statement->error, ERROR_UNSUPPORTED, statement->tree->text_span,
            "Hive reads %s files, but hivesh reads only text", table->format.binary_name);
  return error_hint(statement->error, "load text into a table that is STORED AS TEXTFILE, and "
                                      "INSERT from there");
}

// The first file that has any text speaks for them all.
static void add_doubts(const TableStatement *statement, const Table *table, SourceList files) {
  for (size_t i = 0; i < files.count; i++)
    if (doubts_about_file(statement->warnings, table, &files.items[i])) return;
}

bool tables_locate(const TableStatement *statement, Table *table, Text location) {
  const char *path = local_path(statement, location, ERROR_UNSUPPORTED);
  if (!path) return false;
  SourceList files = {0};
  bool succeeded = true;
  if (!source_list_add_path(&files, path)) {
    buffer_add_format(statement->warnings, "The table is empty, since %s cannot be read: %s.\n",
                      path, strerror(errno));
  } else if (!is_folder(path)) {
    error_set(statement->error, ERROR_EXECUTION, (Span){0},
              "LOCATION must be a folder, and %s is a file", path);
    succeeded = error_hint(statement->error, "name its folder, or use LOAD DATA LOCAL INPATH");
  } else if (files.count && table->format.binary_name) {
    succeeded = refuse_binary(statement, table);
  } else {
    add_doubts(statement, table, files);
  }
  source_list_free(&files);
  table->location = text_copy(&table->arena, text_of(path)).bytes;
  return succeeded;
}

static bool invalid_path(const TableStatement *statement, const char *path, const char *cause) {
  error_set(statement->error, ERROR_SEMANTIC, statement->tree->text_span, "Invalid path '%s': %s",
            path, cause);
  if (path[0] != '~') return false;
  return error_hint(statement->error, "Hive does not expand ~; write ${env:HOME} in its place");
}

static bool find_files(const TableStatement *statement, const char *path, SourceList *files) {
  if (source_list_add_path(files, path)) return true;
  if (errno != ENOENT) return invalid_path(statement, path, strerror(errno));
  glob_t matches = {0};
  bool succeeded = true;
  if (glob(path, GLOB_BRACE, NULL, &matches) == 0) {
    for (size_t i = 0; succeeded && i < matches.gl_pathc; i++) {
      const char *match = matches.gl_pathv[i];
      succeeded = source_path_is_hidden(match) || source_list_add_path(files, match) ||
                  invalid_path(statement, match, strerror(errno));
    }
  }
  globfree(&matches);
  return succeeded;
}

static bool check_files(const TableStatement *statement, const char *path, SourceList files) {
  if (!files.count) return invalid_path(statement, path, "No files matching path");
  for (size_t i = 0; i < files.count; i++)
    if (is_folder(files.items[i].name))
      return invalid_path(statement, files.items[i].name, "a folder inside a folder is not loaded");
  return true;
}

bool tables_load(const TableStatement *statement) {
  const Statement *tree = statement->tree;
  Table *table = tables_find(statement, tree->table);
  if (!table) return false;
  if (table->format.binary_name) return refuse_binary(statement, table);
  const char *path = local_path(statement, tree->text,
                                tree->local ? (ErrorCode)ERROR_ILLEGAL_PATH : ERROR_UNSUPPORTED);
  SourceList files = {0};
  if (!path || !find_files(statement, path, &files) || !check_files(statement, path, files)) {
    source_list_free(&files);
    return false;
  }
  add_doubts(statement, table, files);
  if (tree->overwrite) table_clear(table);
  source_list_move(&table->sources, &files);
  buffer_add_format(statement->progress, "Loading data to table default.%.*s\n",
                    TEXT_FORMAT(table->name));
  return true;
}
