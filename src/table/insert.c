#include "table/insert.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/utf8.h"
#include "types/print.h"

enum { MOST_BYTES_IN_MEMORY = 1 << 20 };

// FORMAT_DELIMITED

static bool needs_escape(const TableFormat *format, char byte) {
  if (byte == format->escape.bytes[0] || byte == format->delimiter.bytes[0]) return true;
  if (byte == format->item_delimiter || byte == format->key_delimiter) return true;
  if (byte == '\n' || byte == '\r') return format->escapes_line_ends;
  return (unsigned char)byte < ' '; // the deeper separators are among these
}

static void add_string(Buffer *out, const TableFormat *format, Text text) {
  if (!format->escape.length) {
    buffer_add(out, text);
    return;
  }
  for (size_t at = 0; at < text.length; at++) {
    char byte = text.bytes[at];
    if (needs_escape(format, byte)) {
      buffer_add(out, format->escape);
      if (byte == '\n') byte = 'n';
      if (byte == '\r') byte = 'r';
    }
    buffer_add_byte(out, byte);
  }
}

static void add_value(Buffer *out, const TableFormat *format, const Type *type, Value value,
                      int level);

static void add_collection(Buffer *out, const TableFormat *format, const Type *type, Value value,
                           int level) {
  for (size_t i = 0; i < value.length; i++) {
    if (i) buffer_add_byte(out, format_separator(format, level));
    if (type->kind == TYPE_MAP) {
      add_value(out, format, type->key, value.items[2 * i], level + 2);
      buffer_add_byte(out, format_separator(format, level + 1));
      add_value(out, format, type->element, value.items[2 * i + 1], level + 2);
    } else {
      const Type *item_type = type->kind == TYPE_ARRAY ? type->element : type->fields[i].type;
      add_value(out, format, item_type, value.items[i], level + 1);
    }
  }
}

static void add_value(Buffer *out, const TableFormat *format, const Type *type, Value value,
                      int level) {
  if (value_is_null(value)) {
    buffer_add(out, format->null_text);
  } else if (type_in(type, KINDS_COLLECTION)) {
    add_collection(out, format, type, value, level);
  } else if (!type_in(type, KINDS_BYTES)) {
    value_print(out, type, value);
  } else if (!value.length && format->binary_name) {
    buffer_add(out, format->escape);
    buffer_add_byte(out, FORMAT_EMPTY_LETTER);
  } else if (type->kind == TYPE_BINARY) {
    print_base64(out, value_as_text(value));
  } else {
    add_string(out, format, value_as_text(value));
  }
}

// FORMAT_OPEN_CSV and FORMAT_CSV, where every column is a string. NULL is written as nothing.

static void add_quoted(Buffer *out, const TableFormat *format, Text text) {
  Text escape = format->kind == FORMAT_CSV ? format->quote : format->written_escape;
  buffer_add(out, format->quote);
  for (size_t at = 0; at < text.length; at++) {
    Text rest = text_from(text, at);
    if (text_starts_with(rest, format->quote) || text_starts_with(rest, escape))
      buffer_add(out, escape);
    buffer_add_byte(out, text.bytes[at]);
  }
  buffer_add(out, format->quote);
}

static void format_row(const RowWriter *writer, const Value *row, Buffer *out) {
  const Insertion *insertion = (const Insertion *)writer;
  const Table *table = insertion->table;
  const TableFormat *format = &table->format;
  for (size_t column = 0; column < table->column_count; column++) {
    size_t origin = insertion->origins ? insertion->origins[column] : column;
    Value value = origin == INSERT_NO_COLUMN ? value_null(&null_literal) : row[origin];
    if (column) buffer_add(out, format->delimiter);
    if (format->kind == FORMAT_DELIMITED) {
      add_value(out, format, table->columns[column].type, value, 1);
    } else if (!value_is_null(value)) {
      Buffer printed = {0};
      const Type *type = insertion->columns[origin].type;
      if (type->kind != TYPE_STRING) value_print(&printed, type, value);
      add_quoted(out, format,
                 type->kind == TYPE_STRING ? value_as_text(value) : buffer_text(&printed));
      buffer_free(&printed);
    }
  }
  buffer_add_byte(out, '\n');
}

// Keeping the rows

static const char *temporary_folder(void) {
  const char *folder = getenv("TMPDIR");
  return folder && *folder ? folder : "/tmp";
}

static bool cannot_spill(Error *error) {
  error_set(error, ERROR_EXECUTION, (Span){0}, "cannot keep the inserted rows in %s: %s",
            temporary_folder(), strerror(errno));
  return error_hint(error, "set TMPDIR to a folder with room for them");
}

static bool open_spill(Insertion *insertion, Error *error) {
  Buffer path = {0};
  buffer_add_format(&path, "%s/hivesh-XXXXXX", temporary_folder());
  buffer_string(&path);
  insertion->spill = mkostemp(path.bytes, O_CLOEXEC);
  bool opened = insertion->spill >= 0 || cannot_spill(error);
  if (opened) unlink(path.bytes);
  buffer_free(&path);
  return opened;
}

static bool spill(Insertion *insertion, Text rows, Error *error) {
  while (rows.length) {
    ssize_t written = write(insertion->spill, rows.bytes, rows.length);
    if (written < 0 && errno != EINTR) return cannot_spill(error);
    if (written > 0) rows = text_from(rows, (size_t)written);
  }
  return true;
}

static bool keep_rows(RowWriter *writer, Text rows, Error *error) {
  Insertion *insertion = (Insertion *)writer;
  if (insertion->spill >= 0) return spill(insertion, rows, error);
  if (insertion->rows.length + rows.length <= MOST_BYTES_IN_MEMORY) {
    buffer_add(&insertion->rows, rows);
    return true;
  }
  return open_spill(insertion, error) && spill(insertion, buffer_text(&insertion->rows), error) &&
         spill(insertion, rows, error);
}

void insertion_set_columns(Insertion *insertion, const Field *columns, size_t count) {
  insertion->columns = columns;
  insertion->column_count = count;
}

bool insertion_check_format(const TableFormat *format, Error *error) {
  return format->kind != FORMAT_REGEX || error_set(error, ERROR_EXECUTION, (Span){0},
                                                   "RegexSerDe can read rows but not write them");
}

static bool begin(RowWriter *writer, const Field *columns, size_t count, Error *error) {
  insertion_set_columns((Insertion *)writer, columns, count);
  return true;
}

static bool end(RowWriter *writer, Error *error) {
  return true;
}

static void discard(void *handle) {
  Insertion *insertion = handle;
  if (insertion->spill >= 0) close(insertion->spill);
  buffer_free(&insertion->rows);
}

void insertion_prepare(Insertion *insertion, Arena *arena) {
  insertion->writer = (RowWriter){begin, format_row, keep_rows, end};
  insertion->spill = -1;
  arena_on_reset(arena, discard, insertion);
}

void insertion_commit(Insertion *insertion) {
  SourceList *sources = &insertion->table->sources;
  if (insertion->spill >= 0) {
    source_list_add(sources, source_of_spilled_rows(insertion->spill));
    insertion->spill = -1;
  } else if (insertion->rows.length) {
    source_list_add(sources, source_of_rows(insertion->rows));
    insertion->rows = (Buffer){0};
  }
}
