#include "table/split.h"

#include "base/interrupt.h"
#include "base/utf8.h"
#include "table/csv.h"
#include "table/lines.h"
#include "table/open_csv.h"

const NullReason null_row_too_short = {
    .cause = "the row has too few fields to reach this column",
    .fix = "check that the table's delimiter is the one in the file"};
const NullReason null_marked_in_file = {
    .cause = "the field is the table's mark for NULL (\\N, unless it defines another)"};
static const NullReason null_line_unmatched = {
    .cause = "the table's input.regex does not match the whole line",
    .fix = "end the pattern with .* if the line may go on"};
static const NullReason null_group_unused = {
    .cause = "the column's group in input.regex took no part in the match"};

// Follows the wanted columns as a row's fields go by.
typedef struct FieldCursor {
  RowSplitter *splitter;
  size_t column;
  size_t filled;
} FieldCursor;

static bool wants_more(const FieldCursor *cursor) {
  return cursor->filled < cursor->splitter->wanted_count;
}

static bool wants_this(const FieldCursor *cursor) {
  return wants_more(cursor) && cursor->splitter->wanted[cursor->filled] == cursor->column;
}

static void put_field(FieldCursor *cursor, Value value) {
  cursor->splitter->fields[cursor->splitter->wanted[cursor->filled++]] = value;
}

static SplitOutcome finish_row(FieldCursor *cursor, const NullReason *reason) {
  while (wants_more(cursor)) put_field(cursor, value_null(reason));
  return SPLIT_ROW;
}

static SplitOutcome refuse_row(const RowSplitter *splitter, const char *fault, Text row,
                               const char *hint, Error *error) {
  row.length = lines_find_end(&splitter->table->format, row, 0);
  error_set(error, ERROR_FETCH, (Span){0}, "%s: %s, in the row: %.*s", splitter->source_name, fault,
            TEXT_FORMAT(error_excerpt(row)));
  error_hint(error, "%s", hint);
  return SPLIT_FAILED;
}

// FORMAT_DELIMITED

size_t split_find_separator(const TableFormat *format, Text text, size_t from, char separator) {
  if (!format->escape.length) {
    size_t found = text_find_far_byte(text, from, separator);
    return LESSER(found, text.length);
  }
  size_t at = from;
  while (at < text.length && text.bytes[at] != separator)
    at += text.bytes[at] == format->escape.bytes[0] ? 2 : 1;
  return LESSER(at, text.length);
}

Text split_unescape(const TableFormat *format, Text field, Arena *arena) {
  if (!format->escape.length || text_find_byte(field, 0, format->escape.bytes[0]) == TEXT_NOWHERE)
    return field;
  char *out = arena_allocate(arena, field.length);
  size_t length = 0;
  for (size_t at = 0; at < field.length; at++) {
    char byte = field.bytes[at];
    if (byte == format->escape.bytes[0] && at + 1 < field.length) {
      byte = field.bytes[++at];
      if (byte == FORMAT_EMPTY_LETTER && format->binary_name) continue;
      if (byte == 'n') byte = '\n';
      if (byte == 'r') byte = '\r';
    }
    out[length++] = byte;
  }
  return (Text){out, length};
}

static size_t delimited_field_end(const Table *table, Text line, size_t start, size_t column) {
  const TableFormat *format = &table->format;
  if (format->last_takes_rest && column + 1 == table->column_count) return line.length;
  if (format->delimiter.length == 1)
    return split_find_separator(format, line, start, format->delimiter.bytes[0]);
  size_t found = text_find(line, start, format->delimiter);
  return LESSER(found, line.length);
}

static Value delimited_value(RowSplitter *splitter, size_t column, Text field) {
  const Table *table = splitter->table;
  if (text_equal(field, table->format.null_text)) return value_null(&null_marked_in_file);
  // Other types keep their escapes until they are converted.
  if (table->columns[column].type->kind == TYPE_STRING)
    field = split_unescape(&table->format, field, &splitter->scratch);
  return value_unchecked_text(field);
}

static SplitOutcome split_delimited(RowSplitter *splitter, Text line) {
  FieldCursor cursor = {splitter};
  for (size_t start = 0; start <= line.length && wants_more(&cursor); cursor.column++) {
    size_t end = delimited_field_end(splitter->table, line, start, cursor.column);
    if (wants_this(&cursor))
      put_field(&cursor, delimited_value(splitter, cursor.column, text_slice(line, start, end)));
    start = end + splitter->table->format.delimiter.length;
  }
  return finish_row(&cursor, &null_row_too_short);
}

// FORMAT_OPEN_CSV

static SplitOutcome split_open_csv(RowSplitter *splitter, Text line, Error *error) {
  line = utf8_repair(&splitter->scratch, line);
  OpenCsvLine reader = open_csv_begin(&splitter->table->format, line, &splitter->scratch);
  FieldCursor cursor = {splitter};
  for (Text field; open_csv_next_field(&reader, &field); cursor.column++)
    if (wants_this(&cursor)) put_field(&cursor, value_text(field));
  if (reader.in_quotes)
    return refuse_row(
        splitter, "a quote is not closed on its line", line,
        "OpenCSVSerde cannot read line ends inside quotes, or a stray quote; .import can", error);
  return finish_row(&cursor, &null_row_too_short);
}

// FORMAT_REGEX

Regex *split_compile_regex(Arena *owner, const TableFormat *format, ErrorCode code, Error *error) {
  RegexProblem problem;
  Regex *regex = regex_compile(owner, format->pattern, format->regex_flags, &problem);
  if (!regex)
    error_set(error, problem.unsupported ? ERROR_UNSUPPORTED : code, (Span){0},
              "input.regex cannot be used: %s, at character %zu", problem.message,
              utf8_count(text_slice(format->pattern, 0, problem.offset)) + 1);
  return regex;
}

static SplitOutcome split_by_regex(RowSplitter *splitter, Text line, Error *error) {
  size_t groups = regex_group_count(splitter->regex);
  if (groups != splitter->table->column_count) {
    error_set(error, ERROR_FETCH, (Span){0},
              "input.regex has %zu capturing group(s), but table %.*s has %zu column(s)", groups,
              TEXT_FORMAT(splitter->table->name), splitter->table->column_count);
    error_hint(error, "each column takes one group; write (?:...) for a group that is no column");
    return SPLIT_FAILED;
  }
  FieldCursor cursor = {splitter};
  if (!wants_more(&cursor)) return SPLIT_ROW;
  RegexOutcome outcome = regex_match_whole(splitter->regex, utf8_repair(&splitter->scratch, line));
  if (!interrupt_check(error)) return SPLIT_FAILED;
  if (outcome == REGEX_RUNAWAY)
    return refuse_row(splitter, REGEX_RUNAWAY_MESSAGE, line, REGEX_RUNAWAY_HINT, error);
  if (outcome == REGEX_HALF_CHARACTER)
    return refuse_row(splitter, REGEX_HALF_MESSAGE, line, REGEX_HALF_HINT, error);
  while (outcome == REGEX_MATCH && wants_more(&cursor)) {
    size_t number = splitter->wanted[cursor.filled] + 1;
    const char *doubt = regex_group_doubt(splitter->regex, number);
    if (UNLIKELY(doubt)) {
      error_set(error, ERROR_UNSUPPORTED, (Span){0},
                "hivesh cannot give group %zu of input.regex as Hive would: it is %s", number,
                doubt);
      return SPLIT_FAILED;
    }
    Text group = regex_group(splitter->regex, number);
    put_field(&cursor, group.bytes ? value_text(group) : value_null(&null_group_unused));
  }
  return finish_row(&cursor, &null_line_unmatched);
}

// FORMAT_CSV

static SplitOutcome split_csv(RowSplitter *splitter, Text rows, size_t *at, Error *error) {
  const Table *table = splitter->table;
  FieldCursor cursor = {splitter};
  size_t start = *at;
  size_t width = 0; // up to the last field that is not blank
  CsvField field = {0};
  bool has_stray_quote = false; // which has swallowed rows, up to the next quote
  for (; !field.ends_row; cursor.column++) {
    field = csv_next_field(&table->format, rows, at, &splitter->scratch);
    if (field.has_tail && lines_find_end(&table->format, field.text, 0) < field.text.length)
      has_stray_quote = true;
    if (text_trim(field.text).length) width = cursor.column + 1;
    if (wants_this(&cursor)) put_field(&cursor, value_text(field.text));
  }
  Text row = text_slice(rows, start, *at);
  if (!utf8_is_valid(row))
    return refuse_row(splitter, "the text is not UTF-8", row,
                      "import it with its encoding named, as in --encoding=windows-1252", error);
  if (field.unclosed || has_stray_quote)
    return refuse_row(splitter, "a quote is left open", row,
                      "close it, or import with --quote=none to read quotes as text", error);
  if (width > table->column_count && table->format.refuses_extra_fields)
    return refuse_row(splitter, "there are more fields than the table has columns", row,
                      "quote the field that holds the delimiter, or import with --columns=NAME,... "
                      "to take those columns and drop the rest",
                      error);
  return width ? finish_row(&cursor, &null_row_too_short) : SPLIT_NO_ROW;
}

SplitOutcome split_row(RowSplitter *splitter, Text rows, size_t *at, Error *error) {
  const TableFormat *format = &splitter->table->format;
  if (format->kind == FORMAT_CSV) return split_csv(splitter, rows, at, error);
  size_t end = lines_find_end(format, rows, *at);
  Text line = text_slice(rows, *at, end);
  *at = lines_skip_end(rows, end);
  if (format->kind == FORMAT_OPEN_CSV) return split_open_csv(splitter, line, error);
  if (format->kind == FORMAT_REGEX) return split_by_regex(splitter, line, error);
  return split_delimited(splitter, line);
}
