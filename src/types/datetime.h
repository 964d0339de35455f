// Dates, timestamps and intervals: the calendar, and Hive's own text forms of them.
#pragma once

#include "types/value.h"

enum { SECONDS_PER_DAY = 86400, NANOSECONDS_PER_SECOND = 1000000000 };

// What CAST makes of a string: a value of that type, or NULL.
Value date_parse(Text text);
Value timestamp_parse(Text text);
Value interval_parse(Text text, TypeKind interval_kind);

// The day on which a timestamp's second falls.
int64_t timestamp_day(int64_t seconds);

// As Hive prints a date, a timestamp or an interval.
void datetime_print(Buffer *out, TypeKind kind, Value value);
