// What the sections of a URL's anatomy share. For the anatomy*.c files alone.
#pragma once

#include "base/display.h"
#include "url/browser.h"

typedef enum Reader {
  READER_HIVE_4,
  READER_HIVE_3,
  READER_SPARK,
  READER_RFC,
  READER_BROWSER,
  READER_COUNT
} Reader;

typedef struct Sheet {
  Buffer *out;
  Display display;
  Arena *arena;
  Buffer *scratch;
  Text url;  // valid UTF-8
  Text href; // what a browser makes of it
  UrlParts readings[READER_COUNT];
  Reader drawn; // whose reading is drawn and listed
} Sheet;

typedef enum Part {
  SHOWN_SCHEME,
  SHOWN_USER,
  SHOWN_PASSWORD,
  SHOWN_HOST,
  SHOWN_PORT,
  SHOWN_PATH,
  SHOWN_QUERY,
  SHOWN_FRAGMENT,
  SHOWN_COUNT
} Part;

const char *part_name(Part part);
Style part_style(Part part);
Text part_in(const UrlParts *parts, Part part);

// Absent is not the same as empty.
static inline bool parts_agree(Text a, Text b) {
  return a.bytes && b.bytes ? text_equal(a, b) : a.bytes == b.bytes;
}

// Neighbouring parameters differ in colour.
Style parameter_style(size_t index);

typedef struct Cell {
  Text text;
  Style style;
} Cell;

enum { SHEET_MARGIN = 2 };

// A line of a table, or several where a cell is long. The value is shown as "(absent)" or "(empty)"
// if it is. The aside may have NULL bytes; it is broken at its line feeds if it has to be.
void sheet_add_row(Sheet *sheet, Cell label, Cell value, Cell aside);

// A label and a sentence, which is broken between words.
void sheet_add_remark(Sheet *sheet, Cell label, Cell sentence);

// A paragraph at the margin.
void sheet_add_note(Sheet *sheet, Style style, Text text);

// An empty line and the titles of a table's columns.
void sheet_add_heading(Sheet *sheet, const char *label, const char *value, const char *aside);

// The text, cut short with an ellipsis if it is wider than `columns`.
Text sheet_clip(Sheet *sheet, Text text, size_t columns);

// The sections.
void anatomy_add_drawing(Sheet *sheet);
void anatomy_add_parts(Sheet *sheet);
void anatomy_add_readers(Sheet *sheet);
