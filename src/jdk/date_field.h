// What the letters of a date pattern stand for: each field's value at a moment, and its names.
#pragma once

#include "base/text.h"
#include "jdk/calendar.h"

// Weeks are counted as in the United States: from Sunday, and week 1 holds the first day.
typedef enum DateField {
  FIELD_ERA, // 0 is BC
  FIELD_YEAR,
  FIELD_YEAR_OF_ERA,
  FIELD_WEEK_YEAR,
  FIELD_QUARTER,
  FIELD_MONTH,
  FIELD_WEEK_OF_YEAR,
  FIELD_WEEK_OF_MONTH,
  FIELD_ALIGNED_WEEK, // of the month: days 1 to 7 are week 1
  FIELD_DAY_OF_YEAR,
  FIELD_DAY_OF_MONTH,
  FIELD_WEEKDAY,    // 1 is Monday
  FIELD_US_WEEKDAY, // 1 is Sunday
  FIELD_JULIAN_DAY, // the modified one, since 17 November 1858

  FIELD_HALF_DAY, // 0 is AM
  FIELD_DAY_PERIOD,
  FIELD_HOUR,                // 0 to 23
  FIELD_CLOCK_HOUR,          // 1 to 24
  FIELD_HALF_DAY_HOUR,       // 0 to 11
  FIELD_HALF_DAY_CLOCK_HOUR, // 1 to 12
  FIELD_MINUTE,
  FIELD_SECOND,
  FIELD_MILLISECOND,
  FIELD_NANOSECOND,
  FIELD_MILLISECOND_OF_DAY,
  FIELD_NANOSECOND_OF_DAY,

  FIELD_OFFSET,
  FIELD_COUNT,
} DateField;

enum { JULIAN_DAY_OF_1970 = 40587, NANOSECONDS_PER_MILLISECOND = 1000000 };

// A reading of the clock and the calendar.
typedef struct Moment {
  int64_t day;       // since 1970
  CalendarDate date; // the same day
  uint32_t second;   // of the day
  uint32_t nanosecond;
  int offset;
} Moment;

static inline Moment moment_at(int64_t local_seconds, uint32_t nanosecond, int offset) {
  int64_t day = floor_divide(local_seconds, SECONDS_PER_DAY);
  return (Moment){day, calendar_date(day), (uint32_t)(local_seconds - day * SECONDS_PER_DAY),
                  nanosecond, offset};
}

// For moment_field alone.
int64_t moment_rare_field(const Moment *moment, DateField field);

static inline int64_t moment_field(const Moment *moment, DateField field) {
  switch (field) {
  case FIELD_YEAR: return moment->date.year;
  case FIELD_YEAR_OF_ERA: return calendar_year_of_era(moment->date.year);
  case FIELD_MONTH: return moment->date.month;
  case FIELD_DAY_OF_MONTH: return moment->date.day;
  case FIELD_HOUR: return moment->second / SECONDS_PER_HOUR;
  case FIELD_MINUTE: return moment->second / SECONDS_PER_MINUTE % 60;
  case FIELD_SECOND: return moment->second % SECONDS_PER_MINUTE;
  default: return moment_rare_field(moment, field);
  }
}

// Whether some moment has this value, or Java lets it pass for one.
bool date_field_allows(DateField field, int64_t value);

typedef enum NameStyle { NAME_SHORT, NAME_FULL, NAME_NARROW } NameStyle;
enum { DATE_NAME_COUNT = 13 }; // no greater value has a name

// In English, for a value of the era, quarter, month, weekday, half day or day period.
// NULL bytes if the value has no name.
Text date_field_name(DateField field, NameStyle style, int64_t value);

// The minutes of the day that a value of FIELD_DAY_PERIOD covers. The night passes midnight, and
// noon and midnight end where they begin.
typedef struct DayPeriod {
  int from;
  int until;
} DayPeriod;

DayPeriod day_period(int64_t value);
bool day_period_holds(DayPeriod period, int64_t minute_of_day);
