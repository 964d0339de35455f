// A boxed table. Rows are first formatted as escaped cells between tabs. The first rows are held
// back to measure the columns, and the rest stream through those widths.
#include "base/utf8.h"
#include "shell/printer.h"
#include "types/print.h"

enum {
  MEASURED_BYTES = 256 << 10,
  BORDER_WIDTH = 3,     // "| " before a cell and " " after it
  NARROWEST_COLUMN = 6, // when the table is squeezed into a terminal
};

typedef struct Box {
  Display display;
  Buffer *held; // the names and the first rows; NULL once they are drawn
  size_t *widths;
  Text *cells; // what is left to draw of one row
  bool wraps;
  bool has_rows;
} Box;

// Only NULL is shown as NULL, and only a quoted string starts with a quote.
static bool is_ambiguous(Text cell) {
  return !cell.length || text_is(cell, "NULL") || cell.bytes[0] == '\'' || cell.bytes[0] == ' ' ||
         cell.bytes[cell.length - 1] == ' ';
}

static void add_value_cell(Buffer *out, Text text) {
  bool quoted = is_ambiguous(text);
  if (quoted) buffer_add_byte(out, '\'');
  display_add(out, text);
  if (quoted) buffer_add_byte(out, '\'');
}

static void format_row(const RowWriter *writer, const Value *row, Buffer *out) {
  const Printer *printer = (const Printer *)writer;
  for (size_t i = 0; i < printer->count; i++) {
    size_t start = out->length;
    const Type *type = printer->columns[i].type;
    value_print(out, type->kind == TYPE_CHAR ? type_of(TYPE_STRING) : type, row[i]); // unpadded
    if (!value_is_missing(row[i])) printer_filter(out, start, add_value_cell);
    buffer_add_byte(out, i + 1 < printer->count ? '\t' : '\n');
  }
}

static void begin(Printer *printer) {
  Box *box = printer->state = ARENA_NEW(printer->arena, Box);
  box->display = stream_display(&printer->console->results);
  box->wraps = printer->console->results.terminal;
  box->held = buffer_new(printer->arena);
  box->widths = arena_allocate_zeroed(printer->arena, printer->count * sizeof *box->widths);
  box->cells = ARENA_ARRAY(printer->arena, Text, printer->count);
  for (size_t i = 0; i < printer->count; i++) {
    display_add(box->held, printer->columns[i].name);
    buffer_add_byte(box->held, i + 1 < printer->count ? '\t' : '\n');
  }
}

// Moves the first of `rows` into the box's cells; false if there is none.
static bool take_row(const Printer *printer, Text *rows) {
  Box *box = printer->state;
  Text row;
  if (!rows->length) return false;
  text_next_piece(rows, '\n', &row);
  for (size_t i = 0; i < printer->count; i++) text_next_piece(&row, '\t', &box->cells[i]);
  return true;
}

static size_t total_width(const Printer *printer, size_t widest) {
  const Box *box = printer->state;
  size_t total = 1;
  for (size_t i = 0; i < printer->count; i++)
    total += LESSER(box->widths[i], widest) + BORDER_WIDTH;
  return total;
}

static void measure(Printer *printer, Text rows) {
  Box *box = printer->state;
  while (take_row(printer, &rows))
    for (size_t i = 0; i < printer->count; i++)
      box->widths[i] = GREATER(box->widths[i], display_width(box->cells[i]));
  if (!box->wraps) return;
  size_t widest = box->display.columns;
  while (widest > NARROWEST_COLUMN && total_width(printer, widest) > box->display.columns) widest--;
  for (size_t i = 0; i < printer->count; i++) box->widths[i] = LESSER(box->widths[i], widest);
}

static void draw_rule(Printer *printer) {
  const Box *box = printer->state;
  Buffer *out = &printer->console->results.pending;
  for (size_t i = 0; i < printer->count; i++) {
    buffer_add_byte(out, '+');
    buffer_add_repeated(out, '-', box->widths[i] + 2);
  }
  buffer_add(out, TEXT("+\n"));
}

// Draws as much of a cell as fits, and at least one character.
static void draw_cell(Printer *printer, size_t column, Style style, bool right) {
  Box *box = printer->state;
  Buffer *out = &printer->console->results.pending;
  Text cell = box->cells[column];
  Text part = box->wraps ? display_prefix(cell, box->widths[column]) : cell;
  if (!part.length) part = utf8_prefix(cell, 1);
  box->cells[column] = text_from(cell, part.length);
  size_t width = display_width(part);
  size_t padding = GREATER(box->widths[column], width) - width;
  buffer_add_byte(out, '|');
  buffer_add_repeated(out, ' ', 1 + (right ? padding : 0));
  display_add_styled(out, &box->display, style, part);
  buffer_add_repeated(out, ' ', 1 + (right ? 0 : padding));
}

static void draw_row(Printer *printer, bool names) {
  Box *box = printer->state;
  for (bool first = true, more = true; more; first = false) {
    more = false;
    for (size_t i = 0; i < printer->count; i++) {
      bool null = first && text_is(box->cells[i], "NULL");
      Style style = names ? STYLE_BOLD : null ? STYLE_DIM : STYLE_PLAIN;
      draw_cell(printer, i, style, !names && type_in(printer->columns[i].type, KINDS_NUMBER));
      more = more || box->cells[i].length;
    }
    buffer_add(&printer->console->results.pending, TEXT("|\n"));
  }
}

static void draw_held(Printer *printer) {
  Box *box = printer->state;
  Text rows = buffer_text(box->held);
  box->held = NULL;
  measure(printer, rows);
  draw_rule(printer);
  take_row(printer, &rows);
  draw_row(printer, true);
  draw_rule(printer);
  while (take_row(printer, &rows)) draw_row(printer, false);
}

static bool write_rows(Printer *printer, Text rows, Error *error) {
  Box *box = printer->state;
  box->has_rows = box->has_rows || rows.length;
  if (box->held) {
    buffer_add(box->held, rows);
    if (box->held->length < MEASURED_BYTES) return true;
    draw_held(printer);
  } else {
    while (take_row(printer, &rows)) draw_row(printer, false);
  }
  return console_write(printer->console, TEXT(""), error);
}

// A table that was cut short stays open at the bottom, so that it does not look whole.
static void end(Printer *printer, bool complete) {
  Box *box = printer->state;
  if (!complete || !box->has_rows) return;
  if (box->held) draw_held(printer);
  draw_rule(printer);
}

const OutputFormat table_format = {.name = "table",
                                   .for_people = true,
                                   .begin = begin,
                                   .format = format_row,
                                   .write = write_rows,
                                   .end = end};
