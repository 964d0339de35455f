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

// Whether most cells of a column, below a row, could not be headings.
static bool has_data_below(const Reading *reading, size_t row, size_t column) {
  size_t filled = 0;
  size_t data = 0;
  for (size_t i = row + 1; i < reading->row_count; i++) {
    const Row *below = &reading->rows[i];
    if (column >= below->width || !text_trim(below->cells[column]).length) continue;
    filled++;
    data += !looks_like_heading(below->cells[column]);
  }
  return 2 * data > filled;
}

typedef enum HeaderEvidence {
  HEADER_IMPLAUSIBLE,
  HEADER_PLAUSIBLE, // its cells are words, but so are those below
  HEADER_EVIDENT,   // a word stands above a column of URLs, numbers or the like
} HeaderEvidence;

static HeaderEvidence header_evidence(const Reading *reading, size_t index) {
  const Row *row = &reading->rows[index];
  size_t filled = 0;
  size_t headings = 0;
  bool stands_out = false;
  for (size_t column = 0; column < row->width; column++) {
    Text cell = row->cells[column];
    if (looks_like_address(cell)) return HEADER_IMPLAUSIBLE;
    filled += text_trim(cell).length != 0;
    if (!looks_like_heading(cell)) continue;
    headings++;
    stands_out = stands_out || has_data_below(reading, index, column);
  }
  if (stands_out && 2 * headings >= filled) return HEADER_EVIDENT;
  return headings == filled ? HEADER_PLAUSIBLE : HEADER_IMPLAUSIBLE;
}

static bool holds_address(const Row *row) {
  for (size_t column = 0; column < row->width; column++)
    if (looks_like_address(row->cells[column])) return true;
  return false;
}

// The header is the last row that stands out from the data. Failing that it is the first row of
// words that spans the table.
static void find_header(Reading *reading, size_t most_titles) {
  size_t evident = SIZE_MAX;
  size_t plausible = SIZE_MAX;
  for (size_t i = 0; i <= most_titles && i < reading->row_count; i++) {
    const Row *row = &reading->rows[i];
    bool spans = row->width >= reading->usual_width;
    HeaderEvidence evidence = header_evidence(reading, i);
    if (evidence == HEADER_IMPLAUSIBLE && holds_address(row) && (spans || evident != SIZE_MAX))
      break;
    if (evident != SIZE_MAX && row->width < reading->rows[evident].width) continue;
    if (evidence == HEADER_IMPLAUSIBLE && spans && evident != SIZE_MAX) break;
    if (evidence == HEADER_EVIDENT && (spans || row->width > 1)) evident = i;
    if (evidence == HEADER_PLAUSIBLE && spans && row->width > 1) plausible = LESSER(plausible, i);
    if (evidence != HEADER_EVIDENT && spans && row->width > 1 && evident == SIZE_MAX) break;
    // Only a heading that is unlike any other can take the place of a full one above it.
    if (evident == i && row->width > 1 && row->count == reading->usual_count &&
        row->width > reading->usual_width / 2 + 1)
      break;
  }
  size_t header = evident != SIZE_MAX ? evident : plausible;
  reading->has_header = header != SIZE_MAX;
  reading->first = reading->has_header ? header : 0;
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

// How well a reading explains the text; 0 if its delimiter is none.
static size_t merit(const Reading *reading, Text text) {
  if (!reading->row_count) return 0;
  size_t rows = reading->row_count - reading->first;
  bool has_split_header = reading->has_header && reading->rows[reading->first].count > 1;
  if (reading->usual_count < 2) return has_split_header && reading->rows[reading->first].width > 1;
  if (!has_split_header && reading->usual_width > 1 && splits_addresses(reading, text) &&
      (reading->agreeing < rows || rows == 1))
    return 0;
  if (!has_split_header && 2 * reading->agreeing <= rows) return 0;
  size_t points = 2 * (reading->agreeing + has_split_header) + (reading->usual_width > 1);
  return points > 2 * reading->quote_faults ? points - 2 * reading->quote_faults : 1;
}

static Reading best_reading(Arena *arena, Text text, bool is_whole, const LayoutChoices *choices,
                            Text quote) {
  static const char candidates[] = "\t\001;,|"; // of two that are as good, the first
  if (choices->delimiter.bytes)
    return read_as(arena, text, is_whole, choices, choices->delimiter, quote);
  Reading best = read_as(arena, text, is_whole, choices, TEXT(""), quote);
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

static const char *find_doubt(const Reading *reading, Text text, const LayoutChoices *choices) {
  if (reading->quote_faults)
    return "has quotes where CSV has none; if they are text, add --quote=none";
  if (reading->usual_width > 1 && !choices->delimiter.bytes && splits_addresses(reading, text))
    return "may be a list of URLs that hold the delimiter; if so, add --format=lines";
  if (reading->has_header && reading->rows[reading->first].width < reading->usual_width)
    return "has fewer headings than fields; check the columns with DESCRIBE";
  if (reading->first + reading->agreeing < reading->row_count && !reading->has_header)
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
  if (reading.quote_faults && !choices->quote.bytes && !has(delimiter, ",") && !has(delimiter, ";"))
    reading = best_reading(arena, text, is_whole, choices, TEXT(""));

  Layout layout = {.delimiter = reading.format.delimiter,
                   .quote = reading.format.quote,
                   .trims = reading.row_count && is_mostly_padded(&reading),
                   .column_count = count_columns(&reading),
                   .doubt = find_doubt(&reading, text, choices)};
  if (!reading.has_header) return layout;
  const Row *header = &reading.rows[reading.first];
  layout.headings = header->cells;
  layout.heading_count = header->width;
  layout.title_lines = lines_count(&reading.format, text_slice(text, 0, header->start));
  layout.lead_lines = lines_count(&reading.format, text_slice(text, 0, header->end));
  return layout;
}
