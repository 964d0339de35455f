// Dates, timestamps and intervals: Hive's own text forms of them.
#pragma once

#include "jdk/calendar.h"
#include "types/value.h"

// What CAST makes of a string: a value of that type, or NULL.
Value date_parse(Text text);
Value timestamp_parse(Text text);
Value interval_parse(Text text, TypeKind interval_kind);

// Hive's Date.valueOf: the y-M-d that the text starts with, or NULL.
Value date_parse_start(Text text);

// Hive's Timestamp.valueOf: a date and a time of day with no zone, or NULL.
Value timestamp_parse_exact(Text text);

// The day on which a timestamp's second falls.
static inline int64_t timestamp_day(int64_t seconds) {
  return floor_divide(seconds, SECONDS_PER_DAY);
}

// A timestamp or a day-time interval from parts whose nanoseconds may be negative or too many.
static inline Value time_normalize(int64_t seconds, int64_t nanoseconds) {
  return value_time(seconds + floor_divide(nanoseconds, NANOSECONDS_PER_SECOND),
                    (uint32_t)floor_modulo(nanoseconds, NANOSECONDS_PER_SECOND));
}

// As Hive prints a date, a timestamp or an interval.
void datetime_print(Buffer *out, TypeKind kind, Value value);

// The same into memory with room for DATETIME_MAX_TEXT bytes. Returns the end of the text.
enum { DATETIME_MAX_TEXT = 64 };
char *datetime_write(char *out, TypeKind kind, Value value);
