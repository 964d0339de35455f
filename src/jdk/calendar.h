// The calendar: days since 1970 as year, month and day, and back.
#pragma once

#include "base/common.h"

enum {
  SECONDS_PER_MINUTE = 60,
  SECONDS_PER_HOUR = 3600,
  SECONDS_PER_DAY = 86400,
  NANOSECONDS_PER_SECOND = 1000000000,
  CALENDAR_MAX_YEAR = 999999999, // and its negative: the range of java.time
};

// Weekdays are numbered as in ISO 8601.
enum { MONDAY = 1, SUNDAY = 7 };

typedef struct CalendarDate {
  int64_t year; // 0 is 1 BC
  int month;    // from 1
  int day;      // from 1
} CalendarDate;

// For a positive divisor.
static inline int64_t floor_divide(int64_t dividend, int64_t divisor) {
  return dividend / divisor - (dividend % divisor < 0);
}

static inline int64_t floor_modulo(int64_t dividend, int64_t divisor) {
  int64_t remainder = dividend % divisor;
  return remainder < 0 ? remainder + divisor : remainder;
}

static inline bool calendar_is_leap(int64_t year) {
  return (year & 3) == 0 && (year % 100 != 0 || year % 400 == 0);
}

static inline int calendar_month_length(int64_t year, int month) {
  if (month == 2) return calendar_is_leap(year) ? 29 : 28;
  return 30 + ((month + (month >> 3)) & 1);
}

static inline bool calendar_is_valid(CalendarDate date) {
  return date.month >= 1 && date.month <= 12 && date.day >= 1 &&
         date.day <= calendar_month_length(date.year, date.month);
}

static inline int calendar_weekday(int64_t days) {
  return (int)floor_modulo(days + 3, 7) + 1;
}

static inline int64_t calendar_year_of_era(int64_t year) {
  return year > 0 ? year : 1 - year;
}

// The Gregorian calendar, extended backwards without end, as in java.time.
CalendarDate calendar_date(int64_t days);
int64_t calendar_days(CalendarDate date);

// As java.util.GregorianCalendar has it: Julian before 15 October 1582.
CalendarDate calendar_hybrid_date(int64_t days);
int64_t calendar_hybrid_days(CalendarDate date);

// The first day of the month that lies `months` after the date's.
CalendarDate calendar_month_after(CalendarDate date, int64_t months);

// The first day of the date's month, quarter or year, for a period of 1, 3 or 12 months.
static inline CalendarDate calendar_period_start(CalendarDate date, int months) {
  return (CalendarDate){date.year, date.month - (date.month - 1) % months, 1};
}

// Adds months in the hybrid calendar. A day that the new month lacks becomes its last.
int64_t calendar_hybrid_add_months(int64_t days, int64_t months);

// How weeks are counted: the day they start on, and how many days of a year its first week needs.
typedef struct WeekRule {
  int first_weekday;
  int least_days;
} WeekRule;

#define WEEKS_ISO ((WeekRule){MONDAY, 4})
#define WEEKS_US ((WeekRule){SUNDAY, 1})

typedef struct CalendarWeek {
  int64_t year; // which may differ from the calendar year around New Year
  int week;     // from 1
} CalendarWeek;

// The day on which week 1 begins, in the year or month that begins on `first_day`.
int64_t calendar_first_week(int64_t first_day, WeekRule rule);
CalendarWeek calendar_week(int64_t days, WeekRule rule);
