// Long texts cut to fit a line, keeping the byte that matters in view.
#pragma once

#include "base/display.h"

typedef struct Excerpt {
  Text text;
  size_t offset; // of the byte that matters, in `text`
} Excerpt;

// At most `columns` wide (at least eight), with … where it was cut. An offset past the text's end
// keeps its start.
Excerpt excerpt_around(Arena *arena, Text text, size_t offset, size_t columns);

// The longest end of the text that display_add fits into `columns`.
Text excerpt_end(Text text, size_t columns);

// On one line, with each run of white space as one space, and cut at the end.
Text excerpt_of_source(Arena *arena, Text source, size_t columns);
