// Years are counted from March here, which puts the leap day last.
#include "jdk/calendar.h"

enum {
  DAYS_PER_400_YEARS = 146097,
  DAYS_PER_4_YEARS = 1461,
  GREGORIAN_EPOCH = 719468, // days from 1 March of the year 0 to 1970
  JULIAN_EPOCH = 719470,
  FIRST_GREGORIAN_DAY = -141427, // 15 October 1582
};

// Whole 400-year cycles added to make every date positive, since unsigned division is cheaper.
static const int64_t CYCLES_AHEAD = (int64_t)1 << 32;

static CalendarDate date_from_march(int64_t year, uint32_t day_of_year) {
  uint32_t month = (5 * day_of_year + 2) / 153;
  int day = (int)(day_of_year - (153 * month + 2) / 5 + 1);
  bool next_year = month >= 10;
  return (CalendarDate){year + next_year, (int)month + (next_year ? -9 : 3), day};
}

static int64_t days_from_march(CalendarDate date) {
  uint32_t month = (uint32_t)(date.month > 2 ? date.month - 3 : date.month + 9);
  return (int64_t)((153 * month + 2) / 5) + date.day - 1;
}

CalendarDate calendar_date(int64_t days) {
  uint64_t quarters =
      4 * (uint64_t)(days + GREGORIAN_EPOCH + CYCLES_AHEAD * DAYS_PER_400_YEARS) + 3;
  int64_t century = (int64_t)(quarters / DAYS_PER_400_YEARS) - 4 * CYCLES_AHEAD;
  uint32_t in_century = (uint32_t)(quarters % DAYS_PER_400_YEARS) | 3;
  return date_from_march(100 * century + in_century / DAYS_PER_4_YEARS,
                         in_century % DAYS_PER_4_YEARS / 4);
}

int64_t calendar_days(CalendarDate date) {
  uint64_t year = (uint64_t)(date.year - (date.month <= 2) + CYCLES_AHEAD * 400);
  uint64_t century = year / 100;
  int64_t before = (int64_t)(year * DAYS_PER_4_YEARS / 4 - century + century / 4);
  return before - CYCLES_AHEAD * DAYS_PER_400_YEARS - GREGORIAN_EPOCH + days_from_march(date);
}

static int64_t julian_days(CalendarDate date) {
  int64_t year = date.year - (date.month <= 2);
  return floor_divide(year * DAYS_PER_4_YEARS, 4) - JULIAN_EPOCH + days_from_march(date);
}

CalendarDate calendar_hybrid_date(int64_t days) {
  if (days >= FIRST_GREGORIAN_DAY) return calendar_date(days);
  int64_t quarters = 4 * (days + JULIAN_EPOCH) + 3;
  return date_from_march(floor_divide(quarters, DAYS_PER_4_YEARS),
                         (uint32_t)floor_modulo(quarters, DAYS_PER_4_YEARS) / 4);
}

int64_t calendar_hybrid_days(CalendarDate date) {
  int64_t days = calendar_days(date);
  return days >= FIRST_GREGORIAN_DAY ? days : julian_days(date);
}

CalendarDate calendar_month_after(CalendarDate date, int64_t months) {
  int64_t total = date.year * 12 + date.month - 1 + months;
  return (CalendarDate){floor_divide(total, 12), (int)floor_modulo(total, 12) + 1, 1};
}

int64_t calendar_hybrid_add_months(int64_t days, int64_t months) {
  CalendarDate from = calendar_hybrid_date(days);
  CalendarDate to = calendar_month_after(from, months);
  bool julian_leap_month = to.year < 1582 && to.month == 2 && (to.year & 3) == 0;
  int length = julian_leap_month ? 29 : calendar_month_length(to.year, to.month);
  to.day = LESSER(from.day, length);
  return calendar_hybrid_days(to);
}

int64_t calendar_first_week(int64_t first_day, WeekRule rule) {
  int64_t surely_inside = first_day + rule.least_days - 1;
  return surely_inside - floor_modulo(calendar_weekday(surely_inside) - rule.first_weekday, 7);
}

CalendarWeek calendar_week(int64_t days, WeekRule rule) {
  // A week belongs to the year that holds its last `least_days` days.
  int64_t start = days - floor_modulo(calendar_weekday(days) - rule.first_weekday, 7);
  int64_t deciding_day = start + 7 - rule.least_days;
  int64_t year = calendar_date(deciding_day).year;
  return (CalendarWeek){year,
                        (int)(deciding_day - calendar_days((CalendarDate){year, 1, 1})) / 7 + 1};
}
