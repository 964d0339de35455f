// A finding in words, kept after its row has gone.
#pragma once

#include "base/display.h"
#include "teach/finding.h"

typedef struct Note {
  Text subject; // the function or column
  Text cause;
  const char *advice; // or NULL
  Text suggestion;    // an expression to try; may be empty
} Note;

Note note_of(Arena *arena, const Finding *finding);

// The fewest columns in which neither the cause nor the fix is broken.
size_t note_width(const Note *note);

// Adds "cause; try suggestion" and ends the line. It starts at `column`, and goes on at `indent`.
// A suggestion is never broken, so that it can be copied.
void note_add(Buffer *out, const Display *display, const Note *note, size_t column, size_t indent);

// Adds the same after the subject, as a quiet line of its own. `remark` follows the cause.
void note_add_line(Buffer *out, const Display *display, const Note *note, Text remark);
