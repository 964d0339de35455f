// An error as the user sees it: Hive's line, then the source with a caret, a hint and the place.
#pragma once

#include "base/display.h"
#include "base/error.h"

// Where a statement came from. All of it may be left out.
typedef struct Origin {
  Text source;      // what the error's span points into
  Text leading;     // what stood between the previous statement and this one
  const char *file; // the script's name
  size_t line;      // of the script, on which `source` starts
} Origin;

// Adds whole lines that are safe for a terminal; none if the error is to pass quietly.
void report_error(Buffer *out, const Display *display, const Error *error, const Origin *origin);

// Hive's exit status for the error; never 0.
int report_status(const Error *error);
