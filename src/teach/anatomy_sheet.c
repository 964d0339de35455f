#include "teach/anatomy_sheet.h"

static const struct {
  const char *name;
  Style style;
  size_t field;
} shown_parts[SHOWN_COUNT] = {
    [SHOWN_SCHEME] = {"scheme", STYLE_MAGENTA, offsetof(UrlParts, scheme)},
    [SHOWN_USER] = {"user", STYLE_YELLOW, offsetof(UrlParts, user)},
    [SHOWN_PASSWORD] = {"password", STYLE_RED, offsetof(UrlParts, password)},
    [SHOWN_HOST] = {"host", STYLE_GREEN, offsetof(UrlParts, host)},
    [SHOWN_PORT] = {"port", STYLE_YELLOW, offsetof(UrlParts, port)},
    [SHOWN_PATH] = {"path", STYLE_BLUE, offsetof(UrlParts, path)},
    [SHOWN_QUERY] = {"query", STYLE_CYAN, offsetof(UrlParts, query)},
    [SHOWN_FRAGMENT] = {"fragment", STYLE_MAGENTA, offsetof(UrlParts, fragment)},
};

const char *part_name(Part part) {
  return shown_parts[part].name;
}

Style part_style(Part part) {
  return shown_parts[part].style;
}

Text part_in(const UrlParts *parts, Part part) {
  return *(const Text *)((const char *)parts + shown_parts[part].field);
}

Style parameter_style(size_t index) {
  return index % 2 ? STYLE_YELLOW : STYLE_CYAN;
}

Text sheet_clip(Sheet *sheet, Text text, size_t columns) {
  if (display_prefix(text, columns).length == text.length) return text;
  return text_format(sheet->arena, "%.*s…", TEXT_FORMAT(display_prefix(text, columns - 1)));
}

// The aside has room for the longest piece of an expression.
enum {
  VALUE_COLUMN = 15,
  ASIDE_WIDTH = 44,
  FIRST_ASIDE_COLUMN = 36,
  LAST_ASIDE_COLUMN = 56,
  GAP = 2
};

typedef struct Pen {
  Sheet *sheet;
  size_t column;
} Pen;

// Goes on to the next line if the column is not ahead.
static void move_to(Pen *pen, size_t column) {
  if (pen->column && pen->column >= column) {
    buffer_add_byte(pen->sheet->out, '\n');
    pen->column = 0;
  }
  buffer_add_repeated(pen->sheet->out, ' ', column - pen->column);
  pen->column = column;
}

// What does not fit goes on at `indent`.
static void write_cell(Pen *pen, Cell cell, size_t indent) {
  const Display *display = &pen->sheet->display;
  for (Text rest = cell.text; rest.length;) {
    Text line = display_prefix(rest, display->columns - pen->column);
    display_add_styled(pen->sheet->out, display, cell.style, line);
    pen->column += display_width(line);
    rest = text_from(rest, line.length);
    if (rest.length) move_to(pen, indent);
  }
}

static void write_aside(Pen *pen, Cell aside) {
  size_t columns = pen->sheet->display.columns;
  size_t column = VALUE_COLUMN + GAP;
  if (columns >= FIRST_ASIDE_COLUMN + ASIDE_WIDTH)
    column = LESSER(columns - ASIDE_WIDTH, (size_t)LAST_ASIDE_COLUMN);
  if (pen->column + GAP > column) pen->column = columns;
  move_to(pen, column);
  size_t space = 0;
  for (Text piece; text_next_piece(&aside.text, '\n', &piece);) {
    if (pen->column > column && pen->column + space + display_width(piece) > columns)
      move_to(pen, column + GAP);
    else if (space)
      move_to(pen, pen->column + space);
    write_cell(pen, (Cell){piece, aside.style}, column + GAP);
    space = !text_ends_with(piece, TEXT("("));
  }
}

static Pen write_label(Sheet *sheet, Cell label) {
  Pen pen = {sheet};
  // A mark hangs in the margin.
  move_to(&pen, text_starts_with(label.text, TEXT("≠")) ? 0 : SHEET_MARGIN);
  write_cell(&pen, label, VALUE_COLUMN);
  return pen;
}

void sheet_add_row(Sheet *sheet, Cell label, Cell value, Cell aside) {
  if (!value.text.length)
    value = (Cell){value.text.bytes ? TEXT("(empty)") : TEXT("(absent)"), STYLE_DIM};
  Pen pen = write_label(sheet, label);
  bool pushed = pen.column >= VALUE_COLUMN &&
                pen.column + GAP + display_width(value.text) <= sheet->display.columns;
  move_to(&pen, pushed ? pen.column + GAP : VALUE_COLUMN);
  write_cell(&pen, value, VALUE_COLUMN);
  if (aside.text.bytes) write_aside(&pen, aside);
  buffer_add_byte(sheet->out, '\n');
}

static void write_words(Pen *pen, Cell sentence) {
  size_t indent = pen->column;
  size_t columns = pen->sheet->display.columns;
  for (Text rest = sentence.text; rest.length;) {
    Text line = display_prefix(rest, columns - indent);
    size_t space =
        text_find_last_byte(text_slice(rest, 0, LESSER(line.length + 1, rest.length)), ' ');
    bool breaks_at_space = line.length < rest.length && space != TEXT_NOWHERE;
    if (breaks_at_space) line.length = space;
    write_cell(pen, (Cell){line, sentence.style}, indent);
    rest = text_from(rest, line.length + breaks_at_space);
    if (rest.length) move_to(pen, indent);
  }
  buffer_add_byte(pen->sheet->out, '\n');
}

void sheet_add_remark(Sheet *sheet, Cell label, Cell sentence) {
  Pen pen = write_label(sheet, label);
  move_to(&pen, VALUE_COLUMN);
  write_words(&pen, sentence);
}

void sheet_add_note(Sheet *sheet, Style style, Text text) {
  Pen pen = {sheet};
  move_to(&pen, SHEET_MARGIN);
  write_words(&pen, (Cell){text, style});
}

void sheet_add_heading(Sheet *sheet, const char *label, const char *value, const char *aside) {
  buffer_add_byte(sheet->out, '\n');
  sheet_add_row(sheet, (Cell){text_of(label), STYLE_BOLD}, (Cell){text_of(value), STYLE_BOLD},
                (Cell){aside ? text_of(aside) : (Text){0}, STYLE_BOLD});
}
