#include "session/listing.h"

#include <stdlib.h>

void listing_add(Listing *listing, Arena *arena, Text line) {
  ARENA_APPEND(arena, listing->lines, listing->count, line);
}

void listing_add_lines(Listing *listing, Arena *arena, Text text) {
  if (!text.length) return;
  if (text_ends_with(text, TEXT("\n"))) text.length--;
  for (Text line; text_next_piece(&text, '\n', &line);) listing_add(listing, arena, line);
}

static int compare_lines(const void *a, const void *b) {
  return text_compare(*(const Text *)a, *(const Text *)b);
}

void listing_sort(Listing *listing) {
  if (!listing->count) return;
  Text *lines = listing->lines;
  qsort(lines, listing->count, sizeof *lines, compare_lines);
  size_t kept = 1;
  for (size_t i = 1; i < listing->count; i++)
    if (!text_equal(lines[i], lines[kept - 1])) lines[kept++] = lines[i];
  listing->count = kept;
}
