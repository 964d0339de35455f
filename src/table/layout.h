// Works out from a file's first lines how it is laid out: its delimiter, its quotes, any title and
// its header.
#pragma once

#include "base/text.h"

typedef enum HeaderChoice { HEADER_GUESSED, HEADER_PRESENT, HEADER_ABSENT } HeaderChoice;

// What the user has settled. The rest, where the bytes are NULL, is guessed.
typedef struct LayoutChoices {
  Text delimiter; // these two are one byte, or empty for none
  Text quote;
  HeaderChoice header;
  bool has_no_title;
} LayoutChoices;

typedef struct Layout {
  Text delimiter; // these two are one byte, or empty for none
  Text quote;
  bool trims;         // spaces around the fields are padding
  size_t title_lines; // above the header
  size_t lead_lines;  // above the first row: the title and the header
  Text *headings;     // as they are written
  size_t heading_count;
  size_t column_count;
  const char *doubt; // why the guess may be wrong and what to do then, or NULL
} Layout;

// The text is valid UTF-8. Unless it `is_whole`, its last row may be cut short.
Layout layout_guess(Arena *arena, Text text, bool is_whole, const LayoutChoices *choices);
