// Counts findings by their step and cause, and words the counts.
#pragma once

#include "teach/note.h"

// The rows that reach one place in a query: a filter, a grouping or a select list.
typedef struct Population {
  uint64_t rows;
  bool is_result;
} Population;

// `Tallies tallies = {arena}` is empty.
typedef struct Tallies {
  Arena *arena;
  struct Tally **items;
  size_t count;
} Tallies;

// Counts a finding of the population's latest row.
void tallies_count(Tallies *tallies, Inquiry *inquiry, const Finding *finding,
                   const Population *population);

// A quiet line for each trap, mistake, and NULL of the result.
void tallies_add_lines(const Tallies *tallies, const Display *display, Buffer *out);

// Under each call, a count and a sample for each cause; or, of a single row, just the lines.
void tallies_add_report(const Tallies *tallies, const Display *display, Buffer *out);
