// Puts parsed fields together into an instant. A field is spent once it has served, and those that
// are left at the end must agree with the result.
#include "jdk/date_pattern.h"

#define BIT(field) (1U << (field))
enum {
  DATE_FIELDS = BIT(FIELD_HALF_DAY) - 1,
  TIME_FIELDS = BIT(FIELD_OFFSET) - BIT(FIELD_HALF_DAY),
};

static bool has(const ParsedFields *fields, uint32_t wanted) {
  return (fields->present & wanted) == wanted;
}

static int64_t spend(ParsedFields *fields, DateField field) {
  fields->present &= ~BIT(field);
  return fields->values[field];
}

// Gives a field the value that another implies, unless it has one: then the other is checked later.
static void imply(ParsedFields *fields, DateField field, int64_t value) {
  if (has(fields, BIT(field))) return;
  fields->present |= BIT(field);
  fields->values[field] = value;
}

static bool all_agree(const ParsedFields *fields, uint32_t among, const Moment *moment) {
  for (uint32_t left = fields->present & among; left; left &= left - 1) {
    DateField field = (DateField)mask_first(left);
    if (moment_field(moment, field) != fields->values[field]) return false;
  }
  return true;
}

// The date

// From the fields that count weeks or days. False if there are too few.
static bool count_to_day(ParsedFields *fields, int64_t *day) {
  const int64_t *values = fields->values;
  if (has(fields, BIT(FIELD_JULIAN_DAY))) {
    *day = spend(fields, FIELD_JULIAN_DAY) - JULIAN_DAY_OF_1970;
    return true;
  }
  if (has(fields, BIT(FIELD_YEAR) | BIT(FIELD_DAY_OF_YEAR))) {
    *day = calendar_days((CalendarDate){values[FIELD_YEAR], 1, 1}) + values[FIELD_DAY_OF_YEAR] - 1;
    return true;
  }
  if (has(fields, BIT(FIELD_WEEKDAY)))
    imply(fields, FIELD_US_WEEKDAY, values[FIELD_WEEKDAY] % 7 + 1);
  if (!has(fields, BIT(FIELD_US_WEEKDAY))) return false;
  int64_t since_sunday = values[FIELD_US_WEEKDAY] - 1;
  if (has(fields, BIT(FIELD_WEEK_YEAR) | BIT(FIELD_WEEK_OF_YEAR)) &&
      !has(fields, BIT(FIELD_YEAR))) {
    // Week 53 of a year that has 52 is its last.
    int64_t year = values[FIELD_WEEK_YEAR];
    int64_t first = calendar_first_week(calendar_days((CalendarDate){year, 1, 1}), WEEKS_US);
    int64_t last = calendar_first_week(calendar_days((CalendarDate){year + 1, 1, 1}), WEEKS_US) - 7;
    int64_t sunday = first + 7 * (spend(fields, FIELD_WEEK_OF_YEAR) - 1);
    *day = LESSER(sunday, last) + since_sunday;
    return true;
  }
  if (!has(fields, BIT(FIELD_YEAR) | BIT(FIELD_MONTH))) return false;
  int64_t first =
      calendar_days((CalendarDate){spend(fields, FIELD_YEAR), (int)spend(fields, FIELD_MONTH), 1});
  if (has(fields, BIT(FIELD_WEEK_OF_MONTH))) {
    int64_t weeks = spend(fields, FIELD_WEEK_OF_MONTH) - 1;
    *day = calendar_first_week(first, WEEKS_US) + 7 * weeks + since_sunday;
    return true;
  }
  if (!has(fields, BIT(FIELD_ALIGNED_WEEK))) return false;
  int64_t start = first + 7 * (spend(fields, FIELD_ALIGNED_WEEK) - 1);
  *day = start + floor_modulo(since_sunday - calendar_weekday(start), 7);
  return true;
}

static ParseProblem resolve_date(ParsedFields *fields, int64_t *day) {
  if (has(fields, BIT(FIELD_YEAR_OF_ERA)) && !has(fields, BIT(FIELD_YEAR))) {
    int64_t year = spend(fields, FIELD_YEAR_OF_ERA);
    bool before_christ = has(fields, BIT(FIELD_ERA)) && !spend(fields, FIELD_ERA);
    imply(fields, FIELD_YEAR, before_christ ? 1 - year : year);
  }
  if (has(fields, BIT(FIELD_YEAR) | BIT(FIELD_MONTH) | BIT(FIELD_DAY_OF_MONTH))) {
    CalendarDate date = {spend(fields, FIELD_YEAR), (int)spend(fields, FIELD_MONTH),
                         (int)spend(fields, FIELD_DAY_OF_MONTH)};
    // 30 February is the month's last day.
    if (date.day > 28) date.day = LESSER(date.day, calendar_month_length(date.year, date.month));
    *day = calendar_days(date);
  } else if (!count_to_day(fields, day)) {
    return PARSE_NO_DATE;
  }
  if (!(fields->present & DATE_FIELDS)) return PARSE_DONE;
  Moment moment = moment_at(*day * SECONDS_PER_DAY, 0, 0);
  return all_agree(fields, DATE_FIELDS, &moment) ? PARSE_DONE : PARSE_CONFLICT;
}

// The time of day

static void imply_clock(ParsedFields *fields, int64_t seconds, int64_t nanosecond) {
  imply(fields, FIELD_HOUR, seconds / SECONDS_PER_HOUR);
  imply(fields, FIELD_MINUTE, seconds / SECONDS_PER_MINUTE % 60);
  imply(fields, FIELD_SECOND, seconds % SECONDS_PER_MINUTE);
  imply(fields, FIELD_NANOSECOND, nanosecond);
}

// "In the evening" chooses between 7 and 19, and alone it stands for its middle.
static void imply_from_period(ParsedFields *fields) {
  enum { MINUTES_PER_DAY = 24 * 60 };
  DayPeriod period = day_period(fields->values[FIELD_DAY_PERIOD]);
  if (has(fields, BIT(FIELD_HOUR))) return;
  if (has(fields, BIT(FIELD_HALF_DAY_HOUR))) {
    int64_t hour = fields->values[FIELD_HALF_DAY_HOUR];
    int64_t minute = has(fields, BIT(FIELD_MINUTE)) ? fields->values[FIELD_MINUTE] : 0;
    imply(fields, FIELD_HOUR,
          day_period_holds(period, (hour + 12) * 60 + minute) ? hour + 12 : hour);
    spend(fields, FIELD_DAY_PERIOD);
  } else if ((fields->present & TIME_FIELDS) == BIT(FIELD_DAY_PERIOD)) {
    int64_t length = floor_modulo(period.until - period.from, MINUTES_PER_DAY);
    imply_clock(fields, (period.from + length / 2) % MINUTES_PER_DAY * SECONDS_PER_MINUTE, 0);
  }
}

// Turns the other ways to give a time into hour, minute, second and nanosecond.
static void imply_plain_time(ParsedFields *fields) {
  int64_t *values = fields->values;
  if (has(fields, BIT(FIELD_CLOCK_HOUR))) {
    imply(fields, FIELD_HOUR, values[FIELD_CLOCK_HOUR] % 24);
    if (!values[FIELD_CLOCK_HOUR]) values[FIELD_CLOCK_HOUR] = 24;
  }
  if (has(fields, BIT(FIELD_HALF_DAY_CLOCK_HOUR))) {
    imply(fields, FIELD_HALF_DAY_HOUR, values[FIELD_HALF_DAY_CLOCK_HOUR] % 12);
    if (!values[FIELD_HALF_DAY_CLOCK_HOUR]) values[FIELD_HALF_DAY_CLOCK_HOUR] = 12;
  }
  if (has(fields, BIT(FIELD_HALF_DAY) | BIT(FIELD_HALF_DAY_HOUR)))
    imply(fields, FIELD_HOUR, values[FIELD_HALF_DAY] * 12 + values[FIELD_HALF_DAY_HOUR]);
  if (has(fields, BIT(FIELD_NANOSECOND_OF_DAY)))
    imply_clock(fields, values[FIELD_NANOSECOND_OF_DAY] / NANOSECONDS_PER_SECOND,
                values[FIELD_NANOSECOND_OF_DAY] % NANOSECONDS_PER_SECOND);
  if (has(fields, BIT(FIELD_MILLISECOND_OF_DAY)))
    imply_clock(fields, values[FIELD_MILLISECOND_OF_DAY] / 1000,
                values[FIELD_MILLISECOND_OF_DAY] % 1000 * NANOSECONDS_PER_MILLISECOND);
  if (has(fields, BIT(FIELD_DAY_PERIOD))) imply_from_period(fields);
  // AM or PM alone stands for its middle too.
  if ((fields->present & TIME_FIELDS) == BIT(FIELD_HALF_DAY))
    imply(fields, FIELD_HOUR, values[FIELD_HALF_DAY] * 12 + 6);
}

// Smaller units may be left out, but only from the end.
static bool has_time(const ParsedFields *fields) {
  if (has(fields, BIT(FIELD_NANOSECOND)) && !has(fields, BIT(FIELD_SECOND))) return false;
  if (has(fields, BIT(FIELD_SECOND)) && !has(fields, BIT(FIELD_MINUTE))) return false;
  return has(fields, BIT(FIELD_HOUR));
}

static int64_t spend_or_zero(ParsedFields *fields, DateField field) {
  return has(fields, BIT(field)) ? spend(fields, field) : 0;
}

static ParseProblem resolve_time(ParsedFields *fields, int64_t *seconds) {
  *seconds = spend(fields, FIELD_HOUR) * SECONDS_PER_HOUR +
             spend_or_zero(fields, FIELD_MINUTE) * SECONDS_PER_MINUTE +
             spend_or_zero(fields, FIELD_SECOND);
  int64_t nanosecond = spend_or_zero(fields, FIELD_NANOSECOND);
  // Of the hour 24 only its very start exists: the next midnight.
  if (*seconds + (nanosecond > 0) > SECONDS_PER_DAY) return PARSE_OUT_OF_RANGE;
  if (!(fields->present & TIME_FIELDS)) return PARSE_DONE;
  Moment moment = moment_at(*seconds, (uint32_t)nanosecond, 0);
  if (has(fields, BIT(FIELD_DAY_PERIOD)) &&
      !day_period_holds(day_period(spend(fields, FIELD_DAY_PERIOD)), moment.second / 60))
    return PARSE_CONFLICT;
  return all_agree(fields, TIME_FIELDS, &moment) ? PARSE_DONE : PARSE_CONFLICT;
}

ParseProblem date_fields_resolve(ParsedFields *fields, Zone *zone, int64_t *instant) {
  static const uint32_t plain_time =
      BIT(FIELD_HOUR) | BIT(FIELD_MINUTE) | BIT(FIELD_SECOND) | BIT(FIELD_NANOSECOND);
  for (uint32_t left = fields->present; left; left &= left - 1) {
    DateField field = (DateField)mask_first(left);
    if (!date_field_allows(field, fields->values[field])) return PARSE_OUT_OF_RANGE;
  }
  int64_t day = 0;
  ParseProblem problem = resolve_date(fields, &day);
  if (problem) return problem;
  if (fields->present & TIME_FIELDS & ~plain_time) imply_plain_time(fields);
  if (!has_time(fields)) {
    *instant = zone_to_instant(zone, day * SECONDS_PER_DAY);
    return PARSE_DONE;
  }
  int64_t seconds;
  problem = resolve_time(fields, &seconds);
  int64_t local = day * SECONDS_PER_DAY + seconds;
  *instant = has(fields, BIT(FIELD_OFFSET))
                 ? local - fields->values[FIELD_OFFSET]
                 : zone_to_instant(fields->zone ? fields->zone : zone, local);
  return problem;
}
