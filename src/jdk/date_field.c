#include "jdk/date_field.h"

static const DayPeriod day_periods[] = {
    {0, 0},             // midnight
    {12 * 60, 12 * 60}, // noon
    {6 * 60, 12 * 60},
    {12 * 60, 18 * 60},
    {18 * 60, 21 * 60},
    {21 * 60, 6 * 60},
};

DayPeriod day_period(int64_t value) {
  return day_periods[value];
}

bool day_period_holds(DayPeriod period, int64_t minute_of_day) {
  if (period.from > period.until)
    return minute_of_day >= period.from || minute_of_day < period.until;
  return minute_of_day == period.from ||
         (minute_of_day > period.from && minute_of_day < period.until);
}

static int64_t day_period_at(int64_t minute_of_day) {
  size_t i = 0;
  while (i + 1 < COUNT_OF(day_periods) && !day_period_holds(day_periods[i], minute_of_day)) i++;
  return (int64_t)i;
}

int64_t moment_rare_field(const Moment *moment, DateField field) {
  CalendarDate date = moment->date;
  int64_t day = moment->day;
  int64_t hour = moment->second / SECONDS_PER_HOUR;
  int64_t nanoseconds = (int64_t)moment->second * NANOSECONDS_PER_SECOND + moment->nanosecond;
  switch (field) {
  case FIELD_ERA: return date.year > 0;
  case FIELD_WEEK_YEAR: return calendar_week(day, WEEKS_US).year;
  case FIELD_QUARTER: return (date.month + 2) / 3;
  case FIELD_WEEK_OF_YEAR: return calendar_week(day, WEEKS_US).week;
  case FIELD_WEEK_OF_MONTH:
    return (day - calendar_first_week(day - date.day + 1, WEEKS_US)) / 7 + 1;
  case FIELD_ALIGNED_WEEK: return (date.day + 6) / 7;
  case FIELD_DAY_OF_YEAR: return day - calendar_days((CalendarDate){date.year, 1, 1}) + 1;
  case FIELD_WEEKDAY: return calendar_weekday(day);
  case FIELD_US_WEEKDAY: return calendar_weekday(day) % 7 + 1;
  case FIELD_JULIAN_DAY: return day + JULIAN_DAY_OF_1970;
  case FIELD_HALF_DAY: return hour / 12;
  case FIELD_DAY_PERIOD: return day_period_at(moment->second / SECONDS_PER_MINUTE);
  case FIELD_CLOCK_HOUR: return hour ? hour : 24;
  case FIELD_HALF_DAY_HOUR: return hour % 12;
  case FIELD_HALF_DAY_CLOCK_HOUR: return hour % 12 ? hour % 12 : 12;
  case FIELD_MILLISECOND: return moment->nanosecond / NANOSECONDS_PER_MILLISECOND;
  case FIELD_NANOSECOND: return moment->nanosecond;
  case FIELD_MILLISECOND_OF_DAY: return nanoseconds / NANOSECONDS_PER_MILLISECOND;
  case FIELD_NANOSECOND_OF_DAY: return nanoseconds;
  default: return moment->offset;
  }
}

bool date_field_allows(DateField field, int64_t value) {
  static const int64_t last_day = (int64_t)CALENDAR_MAX_YEAR * 365;
  static const struct {
    int64_t least, most;
  } ranges[FIELD_COUNT] = {
      [FIELD_ERA] = {0, 1},
      [FIELD_YEAR] = {-CALENDAR_MAX_YEAR, CALENDAR_MAX_YEAR},
      [FIELD_YEAR_OF_ERA] = {1, CALENDAR_MAX_YEAR},
      [FIELD_WEEK_YEAR] = {-CALENDAR_MAX_YEAR, CALENDAR_MAX_YEAR},
      [FIELD_QUARTER] = {1, 4},
      [FIELD_MONTH] = {1, 12},
      [FIELD_WEEK_OF_YEAR] = {1, 53},
      [FIELD_WEEK_OF_MONTH] = {0, 6},
      [FIELD_ALIGNED_WEEK] = {1, 5},
      [FIELD_DAY_OF_YEAR] = {1, 366},
      [FIELD_DAY_OF_MONTH] = {1, 31},
      [FIELD_WEEKDAY] = {1, 7},
      [FIELD_US_WEEKDAY] = {1, 7},
      [FIELD_JULIAN_DAY] = {-last_day, last_day},
      [FIELD_HALF_DAY] = {0, 1},
      [FIELD_DAY_PERIOD] = {0, COUNT_OF(day_periods) - 1},
      [FIELD_HOUR] = {0, 24},
      [FIELD_CLOCK_HOUR] = {0, 24},
      [FIELD_HALF_DAY_HOUR] = {0, 11},
      [FIELD_HALF_DAY_CLOCK_HOUR] = {0, 12},
      [FIELD_MINUTE] = {0, 59},
      [FIELD_SECOND] = {0, 59},
      [FIELD_MILLISECOND] = {0, 999},
      [FIELD_NANOSECOND] = {0, NANOSECONDS_PER_SECOND - 1},
      [FIELD_MILLISECOND_OF_DAY] = {0, SECONDS_PER_DAY * 1000 - 1},
      [FIELD_NANOSECOND_OF_DAY] = {0, (int64_t)SECONDS_PER_DAY * NANOSECONDS_PER_SECOND - 1},
      [FIELD_OFFSET] = {-(int64_t)18 * SECONDS_PER_HOUR, (int64_t)18 * SECONDS_PER_HOUR},
  };
  return value >= ranges[field].least && value <= ranges[field].most;
}

// A month's or a weekday's shorter names are the start of its full one.
static Text cut_name(const char *full, NameStyle style) {
  return style == NAME_FULL ? text_of(full) : (Text){full, style == NAME_SHORT ? 3 : 1};
}

Text date_field_name(DateField field, NameStyle style, int64_t value) {
  static const char *const months[] = {"January",   "February", "March",    "April",
                                       "May",       "June",     "July",     "August",
                                       "September", "October",  "November", "December"};
  static const char *const weekdays[] = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                         "Friday", "Saturday", "Sunday"};
  static const char *const eras[][3] = {{"BC", "Before Christ", "B"}, {"AD", "Anno Domini", "A"}};
  static const char *const quarters[][3] = {{"Q1", "1st quarter", "1"},
                                            {"Q2", "2nd quarter", "2"},
                                            {"Q3", "3rd quarter", "3"},
                                            {"Q4", "4th quarter", "4"}};
  static const char *const periods[] = {"midnight",         "noon",           "in the morning",
                                        "in the afternoon", "in the evening", "at night"};
  if (!date_field_allows(field, value)) return (Text){0};
  switch (field) {
  case FIELD_MONTH: return cut_name(months[value - 1], style);
  case FIELD_WEEKDAY: return cut_name(weekdays[value - 1], style);
  case FIELD_ERA: return text_of(eras[value][style]);
  case FIELD_QUARTER: return text_of(quarters[value - 1][style]);
  case FIELD_HALF_DAY: return value ? TEXT("PM") : TEXT("AM");
  default:
    if (style == NAME_NARROW && value < 2) return value ? TEXT("n") : TEXT("mi");
    return text_of(periods[value]);
  }
}
