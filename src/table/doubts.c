#include "table/doubts.h"

#include "base/utf8.h"
#include "table/input.h"
#include "table/layout.h"
#include "table/lines.h"
#include "table/names.h"
#include "table/split.h"

enum { MOST_LINES = 100 };

typedef struct Review {
  Buffer *notes;
  const Table *table;
  const char *name;
  Arena *arena;
  Text text;              // from the first line that is not skipped
  Text lines[MOST_LINES]; // without the blank ones
  size_t line_count;
} Review;

static void take_lines(Review *review, Text text) {
  const TableFormat *format = &review->table->format;
  size_t at = 0;
  for (size_t i = 0; i < format->header_lines && at < text.length; i++)
    at = lines_next_start(format, text, at);
  review->text = text_from(text, at);
  while (at < text.length && review->line_count < MOST_LINES) {
    size_t end = lines_find_end(format, text, at);
    if (end > at) review->lines[review->line_count++] = text_slice(text, at, end);
    at = lines_skip_end(text, end);
  }
}

// Whether the bytes are text at all.
static bool review_bytes(const Review *review, Text text) {
  if (gzip_has_magic(text)) {
    buffer_add_format(review->notes,
                      "%s is gzip data, which Hive unpacks only under a name that "
                      "ends in .gz.\n",
                      review->name);
    return false;
  }
  if (text_starts_with(text, TEXT("\xFF\xFE")) || text_starts_with(text, TEXT("\xFE\xFF"))) {
    buffer_add_format(review->notes,
                      "%s is UTF-16, which Hive cannot split into rows. Save it as "
                      "UTF-8, or use .import --encoding=UTF-16.\n",
                      review->name);
    return false;
  }
  if (!utf8_is_valid(text_slice(text, 0, lines_last_start(&review->table->format, text))))
    buffer_add_format(review->notes,
                      "%s is not UTF-8, so some characters are lost. Name its encoding, as in "
                      "TBLPROPERTIES ('serialization.encoding'='windows-1252').\n",
                      review->name);
  return true;
}

static void add_literal(Buffer *out, Text text) {
  buffer_add_byte(out, '\'');
  for (size_t i = 0; i < text.length; i++) {
    unsigned char byte = (unsigned char)text.bytes[i];
    if (byte == '\t')
      buffer_add_string(out, "\\t");
    else if (byte < ' ' || byte == '\'' || byte == '\\' || (byte > '~' && text.length == 1))
      buffer_add_format(out, "\\%03o", byte);
    else
      buffer_add_byte(out, (char)byte);
  }
  buffer_add_byte(out, '\'');
}

static void review_delimiter(const Review *review) {
  const Table *table = review->table;
  if (table->column_count == 1 ||
      text_find(review->text, 0, table->format.delimiter) != TEXT_NOWHERE)
    return;
  Buffer *notes = review->notes;
  buffer_add_string(notes, "The table's delimiter, ");
  add_literal(notes, table->format.delimiter);
  buffer_add_format(notes, ", is not in the first lines of %s, so all columns after %.*s are NULL.",
                    review->name, TEXT_FORMAT(error_excerpt(table->columns[0].name)));
  Layout layout = layout_guess(review->arena, review->text, true, &(LayoutChoices){0});
  if (layout.delimiter.length) {
    buffer_add_string(notes, table->format.kind == FORMAT_OPEN_CSV
                                 ? " Try the SerDe property 'separatorChar' = "
                                 : " Try ROW FORMAT DELIMITED FIELDS TERMINATED BY ");
    add_literal(notes, layout.delimiter);
    buffer_add_byte(notes, '.');
  }
  buffer_add_byte(notes, '\n');
}

// Takes the next field off a line, whose bytes become NULL after the last. Ignores quotes.
static bool next_field(const Review *review, Text *line, Text *field) {
  if (!line->bytes) return false;
  Text delimiter = review->table->format.delimiter;
  size_t end = text_find(*line, 0, delimiter);
  *field = text_slice(*line, 0, LESSER(end, line->length));
  *line = end == TEXT_NOWHERE ? (Text){0} : text_from(*line, end + delimiter.length);
  return true;
}

static void review_quotes(const Review *review) {
  const Table *table = review->table;
  size_t quoted_lines = 0;
  size_t first_column = table->column_count;
  for (size_t i = 0; i < review->line_count; i++) {
    Text line = review->lines[i];
    Text field;
    for (size_t column = 0; column < table->column_count && next_field(review, &line, &field);
         column++) {
      if (!text_starts_with(field, TEXT("\""))) continue;
      // One quoted field in a CSV file is enough: its writer quotes whatever holds a comma.
      quoted_lines += text_is(table->format.delimiter, ",") ? review->line_count : 1;
      first_column = LESSER(first_column, column);
      break;
    }
  }
  if (4 * quoted_lines < review->line_count) return;
  buffer_add_format(review->notes,
                    "%s has quoted fields, and the quotes stay on the values of %.*s. To read "
                    "them, use ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde', or "
                    ".import.\n",
                    review->name, TEXT_FORMAT(error_excerpt(table->columns[first_column].name)));
}

static void review_header(const Review *review) {
  const Table *table = review->table;
  Text line = review->lines[0];
  size_t named = 0;
  Text field;
  for (size_t column = 0; column < table->column_count && next_field(review, &line, &field);
       column++)
    named += text_equal(name_from_words(review->arena, field), table->columns[column].name);
  if (2 * named <= table->column_count) return;
  buffer_add_format(review->notes,
                    "The header of %s is read as a row. To leave it out, add TBLPROPERTIES "
                    "('skip.header.line.count'='%zu').\n",
                    review->name, table->format.header_lines + 1);
}

static void review_regex(const Review *review) {
  Error ignored = {0};
  Regex *regex = split_compile_regex(review->arena, &review->table->format, ERROR_FETCH, &ignored);
  bool matches_part = false;
  for (size_t i = 0; i < review->line_count; i++) {
    Text line = utf8_repair(review->arena, review->lines[i]);
    if (!regex || regex_match_whole(regex, line) != REGEX_NO_MATCH) return;
    matches_part = matches_part || (i == 0 && regex_find(regex, line) == REGEX_MATCH);
  }
  buffer_add_format(review->notes,
                    "input.regex matches none of the first lines of %s, so their columns are all "
                    "NULL.%s\n",
                    review->name, matches_part ? " It must match a whole line, not a part." : "");
}

static void review_lines(const Review *review) {
  FormatKind kind = review->table->format.kind;
  if (kind == FORMAT_REGEX) review_regex(review);
  if (kind != FORMAT_DELIMITED && kind != FORMAT_OPEN_CSV) return;
  review_delimiter(review);
  if (kind == FORMAT_DELIMITED) review_quotes(review);
  review_header(review);
}

bool doubts_about_file(Buffer *notes, const Table *table, Source *file) {
  if (file->kind != SOURCE_PATH) return false; // a pipe may keep us waiting
  Arena arena = {0};
  Error ignored = {0}; // a query will meet it again
  Sample sample;
  Review review = {.notes = notes, .table = table, .name = file->name, .arena = &arena};
  bool has_text =
      input_sample(&arena, file, &table->format, &sample, &ignored) && sample.text.length;
  // Part of one long line says nothing of the fields that follow.
  bool has_line = has_text && (sample.is_whole || lines_last_start(&table->format, sample.text));
  if (has_text && review_bytes(&review, sample.text) && has_line)
    take_lines(&review, lines_without_mark(sample.text));
  if (review.line_count) review_lines(&review);
  arena_free(&arena);
  return has_text;
}
