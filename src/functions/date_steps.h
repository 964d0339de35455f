// What the functions that move along the calendar share.
#pragma once

#include "functions/function.h"
#include "types/datetime.h"

// For a bind hook: makes a date of a timestamp, and leaves a string to call_date.
static inline void call_convert_date(Expr *call, size_t index) {
  if (call_type(call, index)->kind == TYPE_TIMESTAMP) call_convert(call, index, type_of(TYPE_DATE));
}

// Such an argument as a date, or NULL. Unlike CAST, it takes no time of day without a date.
static inline Value call_date(const Expr *call, const Value *arguments, size_t index) {
  return call_type(call, index)->kind == TYPE_DATE
             ? arguments[index]
             : date_parse_start(value_as_text(arguments[index]));
}

// A day since 1970 as a string.
static inline Value call_date_text(Expr *call, int64_t day) {
  char *start = call_allocate(call, DATETIME_MAX_TEXT);
  char *end = datetime_write(start, TYPE_DATE, value_integer(day));
  return value_text((Text){start, (size_t)(end - start)});
}
