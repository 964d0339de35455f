// An answer that is one column of text, as from SET, SHOW and DESCRIBE FUNCTION.
#pragma once

#include "base/text.h"

typedef struct Listing {
  const char *heading; // the column's name; NULL where there is no answer
  bool prose;          // to be read as lines, and not drawn as a table
  Text *lines;
  size_t count;
} Listing;

// Keeps the view that it is given.
void listing_add(Listing *listing, Arena *arena, Text line);

// Adds each line of a text.
void listing_add_lines(Listing *listing, Arena *arena, Text text);

// Sorts by bytes, and drops repeats.
void listing_sort(Listing *listing);
