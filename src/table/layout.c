#include "table/layout.h"

#include "base/ascii.h"
#include "table/csv.h"
#include "table/lines.h"

enum { MOST_ROWS = 500, MOST_TITLE_ROWS = 20, LONGEST_HEADING = 120 };

// Cells

static bool has(Text text, const char *part) {
  return text_find(text, 0, text_of(part)) != TEXT_NOWHERE;
}

// A URL, encoded or not, a path, a host or an e-mail address.
static bool looks_like_address(Text cell) {
  cell = text_trim(cell);
  size_t space = text_find_byte(cell, 0, ' ');
  Text word = text_slice(cell, 0, LESSER(space, cell.length));
  if (has(word, "://") || has(word, "%2F") || has(word, "%2f") || text_starts_with(word, TEXT("/")))
    return true;
  size_t dot = text_find_byte(word, 0, '.');
  if (dot == TEXT_NOWHERE) return has(word, "=");
  return text_starts_with(word, TEXT("www.")) || has(word, "@") || has(text_from(word, dot), "/");
}

static bool is_letter(char byte) {
  return ascii_is_letter(byte) || (byte & 0x80);
}

static bool looks_like_heading(Text cell) {
  cell = text_trim(cell);
  if (!cell.length || cell.length > LONGEST_HEADING || looks_like_address(cell)) return false;
  if (text_is(cell, "\\N") || text_is(cell, "NULL")) return false;
  size_t at = 0;
  while (at + 1 < cell.length && !ascii_is_alphanumeric(cell.bytes[at]) &&
         !is_letter(cell.bytes[at]))
    at++;
  return is_letter(cell.bytes[at]) || text_is(cell, "#");
}

// Rows

// A row that is not blank.
typedef struct Row {
  Text *cells;
  size_t count;
  size_t width; // up to the last cell that is not blank
  size_t start; // in the text
  size_t end;
  bool is_padded;
} Row;

// The text as one delimiter and quote would have it.
typedef struct Reading {
  TableFormat format;
  Row *rows;
  size_t row_count;
  size_t quoted_fields;
  size_t quote_faults; // fields in which quotes are not where a CSV writer puts them
  size_t usual_count;
  size_t usual_width;
  size_t first; // the header, or else the first row
  bool has_header;
  size_t agreeing; // the rows from `first` on that have the usual number of cells
} Reading;

static bool is_padded(Text text, size_t start, CsvField field) {
  if (!text_trim(field.text).length) return false;
  return text.bytes[start] == ' ' || (!field.quoted && text_ends_with(field.text, TEXT(" ")));
}

static void read_rows(Reading *reading, Arena *arena, Text text, bool is_whole) {
  for (size_t at = 0; at < text.length && reading->row_count < MOST_ROWS;) {
    Row row = {.start = at};
    for (CsvField field = {0}; !field.ends_row;) {
      size_t start = at;
      field = csv_next_field(&reading->format, text, &at, arena);
      if (field.unclosed && !is_whole && reading->row_count) return;
      reading->quote_faults += field.unclosed || field.has_tail;
      reading->quoted_fields += field.quoted;
      row.is_padded |= is_padded(text, start, field);
      ARENA_APPEND(arena, row.cells, row.count, field.text);
      if (text_trim(field.text).length) row.width = row.count;
    }
    row.end = at;
    if (row.width) ARENA_APPEND(arena, reading->rows, reading->row_count, row);
  }
}

// The commonest count or width of the rows; of two that are as common, the later, as titles come
// first.
static size_t usual_size(const Reading *reading, Arena *arena, bool of_widths) {
  size_t most = 0;
  for (size_t i = 0; i < reading->row_count; i++) most = GREATER(most, reading->rows[i].count);
  size_t *votes = arena_allocate_zeroed(arena, (most + 1) * sizeof *votes);
  size_t usual = 0;
  for (size_t i = 0; i < reading->row_count; i++) {
    size_t size = of_widths ? reading->rows[i].width : reading->rows[i].count;
    if (++votes[size] >= votes[usual]) usual = size;
  }
  return usual;
}

// Headers

// A heading may be dotted too, as page.url is, but more often this is a host.
static bool looks_like_data(Text cell) {
  cell = text_trim(cell);
  return !looks_like_heading(cell) || (has(cell, ".") && !has(cell, " "));
}

static bool has_data_below(const Reading *reading, size_t row, size_t column) {
  size_t filled = 0;
  size_t data = 0;
  for (size_t i = row + 1; i < reading->row_count; i++) {
    const Row *below = &reading->rows[i];
    if (column >= below->width || !text_trim(below->cells[column]).length) continue;
    filled++;
    data += looks_like_data(below->cells[column]);
  }
  return 2 * data > filled;
}

// What the cells of a row that might be the header are like.
typedef struct Candidate {
  size_t filled;
  size_t headings;
  size_t single_words;
  bool has_address;
  bool says_url;
  bool stands_out; // a word is above a column of URLs, numbers or the like
} Candidate;

static Candidate examine(const Reading *reading, size_t index) {
  const Row *row = &reading->rows[index];
  Candidate candidate = {0};
  for (size_t column = 0; column < row->width; column++) {
    Text cell = text_trim(row->cells[column]);
    if (!cell.length) continue;
    candidate.filled++;
    candidate.headings += looks_like_heading(cell);
    candidate.single_words += !has(cell, " ");
    candidate.has_address |= looks_like_address(cell);
    candidate.says_url |= text_equal_ignoring_case(cell, TEXT("url"));
    candidate.stands_out = candidate.stands_out || candidate.says_url ||
                           (!looks_like_data(cell) && has_data_below(reading, index, column));
  }
  return candidate;
}

// Whether a header might yet prove to be a title, when the row after it is as good.
static bool may_be_title(const Reading *reading, size_t index, Candidate candidate) {
  const Row *row = &reading->rows[index];
  return 2 * candidate.single_words < candidate.filled || row->end != row[1].start;
}

// The header is the fullest of the rows of words above the data. Where the data is words too, it
// is the first row that spans the table.
static void find_header(Reading *reading, size_t most_titles) {
  Candidate best = {0};
  for (size_t i = 0; i <= most_titles && i < reading->row_count; i++) {
    size_t width = reading->rows[i].width;
    bool spans = width >= reading->usual_width;
    Candidate next = examine(reading, i);
    bool is_evident = !next.has_address && next.stands_out && 2 * next.headings >= next.filled;
    bool is_plausible = next.headings == next.filled && width > 1 && !best.filled && spans;
    bool is_better = next.filled > best.filled || (next.says_url && !best.says_url) ||
                     (next.filled == best.filled && may_be_title(reading, reading->first, best));
    if (((is_evident && (spans || width > 1)) || is_plausible) && is_better) {
      best = next;
      reading->first = i;
    }
    bool is_note = width == 1 && has(text_trim(reading->rows[i].cells[0]), " ") && !best.filled;
    if (spans && !is_evident && !is_note) break;
  }
  reading->has_header = best.filled != 0;
}

static Reading read_as(Arena *arena, Text text, bool is_whole, const LayoutChoices *choices,
                       Text delimiter, Text quote) {
  Reading reading = {.format = {.kind = FORMAT_CSV, .delimiter = delimiter, .quote = quote}};
  read_rows(&reading, arena, text, is_whole);
  reading.usual_count = usual_size(&reading, arena, false);
  reading.usual_width = usual_size(&reading, arena, true);
  if (choices->header != HEADER_ABSENT)
    find_header(&reading, choices->has_no_title ? 0 : MOST_TITLE_ROWS);
  if (choices->header == HEADER_PRESENT) reading.has_header = reading.row_count != 0;
  for (size_t i = reading.first; i < reading.row_count; i++)
    reading.agreeing += reading.rows[i].count == reading.usual_count;
  return reading;
}

// Delimiters

// Whether every row that a delimiter splits is, without it, one address.
static bool splits_addresses(const Reading *reading, Text text) {
  for (size_t i = 0; i < reading->row_count; i++) {
    const Row *row = &reading->rows[i];
    if (row->count == 1) continue;
    if (!looks_like_address(row->cells[0]) || text.bytes[row->start] == '"') return false;
  }
  return !text_is(reading->format.delimiter, "\t");
}

// Whether the delimiter is in half of the rows, and in more than one unless that is all there is.
static bool splits_most_rows(const Reading *reading) {
  size_t split = 0;
  for (size_t i = 0; i < reading->row_count; i++) split += reading->rows[i].count > 1;
  return split == reading->row_count || (2 * split >= reading->row_count && split > 1);
}

// How well a reading explains the text; 0 if its delimiter is none.
static size_t merit(const Reading *reading, Text text) {
  if (!reading->row_count) return 0;
  size_t rows = reading->row_count - reading->first;
  bool has_split_header = reading->has_header && reading->rows[reading->first].count > 1;
  if (!has_split_header && !splits_most_rows(reading)) return 0;
  if (reading->usual_count < 2) return !splits_addresses(reading, text);
  if (!has_split_header && reading->usual_width > 1 && splits_addresses(reading, text) &&
      (reading->agreeing < rows || rows == 1))
    return 0;
  size_t points = 2 * (reading->agreeing + has_split_header) + (reading->usual_width > 1);
  return points > 2 * reading->quote_faults ? points - 2 * reading->quote_faults : 1;
}

static Reading best_reading(Arena *arena, Text text, bool is_whole, const LayoutChoices *choices,
                            Text quote) {
  static const char candidates[] = "\t\001;,|"; // of two that are as good, the first
  if (choices->delimiter.bytes)
    return read_as(arena, text, is_whole, choices, choices->delimiter, quote);
  Reading best = read_as(arena, text, is_whole, choices, TEXT(""), quote);
  if (text_starts_with(text, TEXT("{\""))) return best; // JSON Lines, for get_json_object
  size_t best_merit = 0;
  for (const char *candidate = candidates; *candidate; candidate++) {
    if (text_find_byte(text, 0, *candidate) == TEXT_NOWHERE) continue;
    Reading reading = read_as(arena, text, is_whole, choices, (Text){candidate, 1}, quote);
    size_t points = merit(&reading, text);
    if (points <= best_merit) continue;
    best = reading;
    best_merit = points;
  }
  return best;
}

// The whole layout

static bool is_mostly_padded(const Reading *reading) {
  size_t padded = 0;
  for (size_t i = reading->first; i < reading->row_count; i++) padded += reading->rows[i].is_padded;
  return 2 * padded >= reading->row_count - reading->first;
}

static size_t count_columns(const Reading *reading) {
  if (reading->has_header)
    return GREATER(reading->rows[reading->first].width, reading->usual_width);
  size_t widest = 1;
  for (size_t i = 0; i < reading->row_count; i++) widest = GREATER(widest, reading->rows[i].width);
  return widest;
}

static const char *find_doubt(const Reading *reading, Text text, bool is_whole,
                              const LayoutChoices *choices) {
  if (reading->row_count == reading->first + reading->has_header)
    return is_whole ? "has no rows" : NULL;
  if (reading->quote_faults)
    return "has quotes where CSV has none; if they are text, add --quote=none";
  if (reading->usual_width > 1 && !choices->delimiter.bytes && splits_addresses(reading, text))
    return "may be a list of URLs that hold the delimiter; if so, add --format=lines";
  if (reading->has_header && reading->rows[reading->first].width < reading->usual_width)
    return "has fewer headings than fields; check the columns with DESCRIBE";
  bool starts_short = reading->rows[0].width == 1 && reading->usual_width > 2;
  if (!reading->has_header && (starts_short || reading->agreeing < reading->row_count))
    return "has rows with differing numbers of fields; if it starts with a title, add --skip=LINES";
  return NULL;
}

// Excel writes a first line such as `sep=;` to name the delimiter.
static bool names_delimiter(Text text) {
  return text.length > strlen("sep=;") && text_starts_with(text, TEXT("sep=")) &&
         ascii_is_space(text.bytes[strlen("sep=;")]);
}

Layout layout_guess(Arena *arena, Text text, bool is_whole, const LayoutChoices *choices) {
  if (names_delimiter(text) && !choices->has_no_title) {
    LayoutChoices named = *choices;
    if (!named.delimiter.bytes) named.delimiter = text_slice(text, strlen("sep="), strlen("sep=;"));
    Text rest = text_from(text, lines_next_start(&(TableFormat){0}, text, 0));
    Layout layout = layout_guess(arena, names_delimiter(rest) ? TEXT("") : rest, is_whole, &named);
    layout.title_lines++;
    layout.lead_lines++;
    return layout;
  }
  Reading reading = best_reading(arena, text, is_whole, choices,
                                 choices->quote.bytes ? choices->quote : TEXT("\""));
  // Logs and lists are not quoted, and their fields may start with a quote all the same.
  Text delimiter = reading.format.delimiter;
  if (4 * reading.quote_faults > reading.quoted_fields && !choices->quote.bytes &&
      !has(delimiter, ",") && !has(delimiter, ";"))
    reading = best_reading(arena, text, is_whole, choices, TEXT(""));

  Layout layout = {.delimiter = reading.format.delimiter,
                   .quote = reading.format.quote,
                   .trims = reading.row_count && is_mostly_padded(&reading),
                   .column_count = count_columns(&reading),
                   .doubt = find_doubt(&reading, text, is_whole, choices)};
  if (!reading.has_header) return layout;
  const Row *header = &reading.rows[reading.first];
  layout.headings = header->cells;
  layout.heading_count = header->width;
  layout.title_lines = lines_count(&reading.format, text_slice(text, 0, header->start));
  layout.lead_lines = lines_count(&reading.format, text_slice(text, 0, header->end));
  return layout;
}
