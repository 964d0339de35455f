// Shows the plain text of a help page or a lesson, with a little colour.
#pragma once

#include "base/display.h"

// Adds the lines as they are, with examples, traps and headings picked out.
void page_add(Buffer *out, const Display *display, Text text);

// Adds one line in a style.
void page_add_line(Buffer *out, const Display *display, Style style, Text text);

// Adds a label in a style, and the text wrapped beside it, on whole lines.
void page_add_labelled(Buffer *out, const Display *display, Style style, Text label, Text text);
