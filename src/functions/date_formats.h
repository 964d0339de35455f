// A call's date pattern, compiled again only when its text changes.
#pragma once

#include "functions/function.h"
#include "jdk/date_pattern.h"

typedef struct DateFormat {
  bool fixed;     // the pattern is the same on every row
  bool forgiving; // a bad pattern gives NULL, and does not fail the statement

  DateDialect dialect;
  Zone *zone;
  ZoneNames names;
  Arena memory; // holds the next two
  Text text;
  const DatePattern *pattern;
} DateFormat;

// For a bind hook. The zone is named as in Settings.
DateFormat *date_format_new(Expr *call, DateDialect dialect, const char *zone_setting);

// Prints by the pattern `text`. `instant` has the form of a timestamp, in UTC.
Value date_format_print(Expr *call, DateFormat *format, Text text, Value instant);
