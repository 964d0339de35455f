// Text for people to read in a terminal: made harmless, measured in columns, coloured and wrapped.
#pragma once

#include "base/buffer.h"

typedef enum Style {
  STYLE_PLAIN,
  STYLE_BOLD,
  STYLE_DIM,
  STYLE_RED,
  STYLE_GREEN,
  STYLE_YELLOW,
  STYLE_BLUE,
  STYLE_MAGENTA,
  STYLE_CYAN,
} Style;

// Where the text will be shown.
typedef struct Display {
  bool colour;
  size_t columns;
} Display;

// Adds the text so that it cannot steer a terminal: control characters, those that reorder a line
// and malformed bytes are spelt out, as in \n, \x1B and \u202E.
void display_add(Buffer *out, Text text);

// The same, but tabs and line feeds stay.
void display_add_lines(Buffer *out, Text text);

// The columns that display_add fills with this text.
size_t display_width(Text text);

// The longest start of the text that display_add fits into `columns`.
Text display_prefix(Text text, size_t columns);

// Switches to a style, if the display has colour. STYLE_PLAIN ends any other.
void display_set_style(Buffer *out, const Display *display, Style style);

// display_add in a style.
void display_add_styled(Buffer *out, const Display *display, Style style, Text text);

// display_add, broken at spaces to fit the display. The text starts at `column`, further lines
// start at `indent`, and the last line is not ended.
void display_add_wrapped(Buffer *out, const Display *display, Text text, size_t column,
                         size_t indent);
