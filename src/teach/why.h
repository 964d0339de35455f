// Explains a statement's NULLs, and the traps that give a wrong value without one.
//
// Make a Why for a statement, run its query with why_watcher() as the watcher, and then ask for the
// notes or the tree. A Why keeps copies of all it needs, so it may outlive the statement. For
// `.why EXPRESSION`, run `SELECT EXPRESSION` that way and drop the rows.
#pragma once

#include "base/display.h"
#include "exec/query.h"

typedef struct Why Why;

typedef enum WhyScope {
  WHY_SMALL_RESULTS, // for the prompt: gives up after a few rows, and then has no notes
  WHY_ALL_ROWS,      // for --why: counts every NULL by its reason
} WhyScope;

// `*source` is the text that the query was parsed from, which its spans point into. It is read only
// while the query runs, so it may be the `source` of an Outcome that is yet to be filled in.
Why *why_new(const Text *source, WhyScope scope);
void why_free(Why *why); // takes NULL too

RowWatcher *why_watcher(Why *why);

// These add whole lines that are safe for a terminal, and belong on standard error.

// A line for each cause, with its fix; over several rows, also a count and a sample. Often nothing.
void why_add_notes(const Why *why, const Display *display, Buffer *out);

// One row's expressions as trees, with each step's value and type, and a caret at each cause. The
// row is the first that had something to explain, or else the first.
void why_add_tree(const Why *why, const Display *display, Buffer *out);
