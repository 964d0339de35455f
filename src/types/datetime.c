// Reading and printing dates, timestamps and intervals.
#include "types/datetime.h"

#include <time.h>

#include "jdk/zone.h"

static const NullReason not_a_date = {
    "the text does not start with a date written as yyyy-MM-dd",
    "read other forms with from_unixtime(unix_timestamp(text, pattern))"};
static const NullReason no_such_date = {"the calendar has no such day"};
static const NullReason not_a_timestamp = {
    "the text is not a date and a time written as yyyy-MM-dd HH:mm:ss",
    "give the form as a pattern, as in unix_timestamp(text, 'yyyy-MM-dd')"};
static const NullReason not_years_and_months = {
    "the text is not years-months, such as '1-6', with at most 11 months"};
static const NullReason not_days_and_time = {
    "the text is not days hours:minutes:seconds, such as '1 12:30:00'"};

// Reading

static Text trimmed(Text text) {
  bool plain = text.length && text.bytes[0] > ' ' && text.bytes[text.length - 1] > ' ';
  return plain ? text : text_trim(text);
}

// "-M-d", where each number has `width` digits or two.
static inline bool take_month_and_day(DateCursor *cursor, int width, CalendarDate *date) {
  int64_t month, day;
  if (!cursor_take(cursor, '-') || !cursor_digits(cursor, width, 2, &month) ||
      !cursor_take(cursor, '-') || !cursor_digits(cursor, width, 2, &day))
    return false;
  date->month = (int)month;
  date->day = (int)day;
  return true;
}

// "y-M-d" with as few digits as will do.
static inline bool take_date(DateCursor *cursor, int year_digits, CalendarDate *date) {
  bool negative = cursor_take(cursor, '-');
  if (!cursor_digits(cursor, 1, year_digits, &date->year)) return false;
  if (date->year > CALENDAR_MAX_YEAR || (negative && date->year == 0)) return false;
  if (negative) date->year = -date->year;
  return take_month_and_day(cursor, 1, date);
}

// "yyyy-MM-dd", where a longer year needs a sign.
static bool take_iso_date(DateCursor *cursor, CalendarDate *date) {
  bool negative = cursor_take(cursor, '-');
  bool positive = !negative && cursor_take(cursor, '+');
  if (!cursor_digits(cursor, positive ? 5 : 4, negative || positive ? 9 : 4, &date->year))
    return false;
  if (negative && date->year == 0) return false;
  if (negative) date->year = -date->year;
  return take_month_and_day(cursor, 2, date);
}

typedef struct Clock {
  int64_t hour, minute, second, nanosecond;
} Clock;

static inline bool clock_is_valid(Clock clock) {
  return clock.hour < 24 && clock.minute < 60 && clock.second < 60;
}

static inline Value timestamp_at(int64_t day, Clock clock) {
  return value_time(day * SECONDS_PER_DAY + clock.hour * SECONDS_PER_HOUR +
                        clock.minute * SECONDS_PER_MINUTE + clock.second,
                    (uint32_t)clock.nanosecond);
}

// "H:m:s[.f]", where each number has `width` digits or two.
static inline bool take_clock(DateCursor *cursor, int width, Clock *clock) {
  clock->nanosecond = 0;
  return cursor_digits(cursor, width, 2, &clock->hour) && cursor_take(cursor, ':') &&
         cursor_digits(cursor, width, 2, &clock->minute) && cursor_take(cursor, ':') &&
         cursor_digits(cursor, width, 2, &clock->second) &&
         (!cursor_take(cursor, '.') || cursor_fraction(cursor, 1, 9, &clock->nanosecond));
}

// "HH:mm[:ss[.f]]" and nothing after it.
static bool read_iso_clock(DateCursor cursor, Clock *clock) {
  *clock = (Clock){0};
  if (!cursor_digits(&cursor, 2, 2, &clock->hour) || !cursor_take(&cursor, ':') ||
      !cursor_digits(&cursor, 2, 2, &clock->minute))
    return false;
  if (cursor_take(&cursor, ':')) {
    if (!cursor_digits(&cursor, 2, 2, &clock->second)) return false;
    if (cursor_take(&cursor, '.')) cursor_fraction(&cursor, 0, 9, &clock->nanosecond);
  }
  return cursor_at_end(cursor) && clock_is_valid(*clock);
}

// Most texts have the form in which Hive prints them. A block checks all of that at once.
static inline bool has_form(Text text, const char form[BLOCK_SIZE]) {
  Block block = block_load_partial(text.bytes, text.length);
  Block wanted = block_load(form);
  BlockMatches digits = (block - '0' <= 9) & (wanted == '0');
  return (~block_mask(digits | (block == wanted)) & block_first(text.length)) == 0;
}

static inline int pair_at(Text text, size_t at) {
  return (text.bytes[at] - '0') * 10 + text.bytes[at + 1] - '0';
}

static inline CalendarDate printed_date(Text text) {
  return (CalendarDate){pair_at(text, 0) * 100 + pair_at(text, 2), pair_at(text, 5),
                        pair_at(text, 8)};
}

// These are false for any other form, and for a date or a time that does not exist.
static inline bool read_printed_date(Text text, Value *date) {
  if (text.length != strlen("yyyy-MM-dd") || !has_form(text, "0000-00-00      ")) return false;
  CalendarDate found = printed_date(text);
  if (!calendar_is_valid(found)) return false;
  *date = value_integer(calendar_days(found));
  return true;
}

static inline bool read_printed_timestamp(Text text, Value *timestamp) {
  if (text.length != strlen("yyyy-MM-dd HH:mm:ss") || !has_form(text, "0000-00-00 00:00") ||
      !has_form(text_from(text, 3), "0-00-00 00:00:00"))
    return false;
  CalendarDate date = printed_date(text);
  Clock clock = {pair_at(text, 11), pair_at(text, 14), pair_at(text, 17)};
  if (!calendar_is_valid(date) || !clock_is_valid(clock)) return false;
  *timestamp = timestamp_at(calendar_days(date), clock);
  return true;
}

static Value read_exact(Text text) {
  CalendarDate date;
  Clock clock;
  DateCursor cursor = cursor_of(text);
  bool found = take_date(&cursor, 10, &date) && cursor_take(&cursor, ' ') &&
               take_clock(&cursor, 1, &clock) && cursor_at_end(cursor) && clock_is_valid(clock);
  if (!found) {
    cursor = cursor_of(text);
    found = take_iso_date(&cursor, &date) &&
            (cursor_take(&cursor, 'T') || cursor_take(&cursor, 't')) &&
            read_iso_clock(cursor, &clock);
  }
  if (!found) return value_null(&not_a_timestamp);
  return calendar_is_valid(date) ? timestamp_at(calendar_days(date), clock)
                                 : value_null(&no_such_date);
}

static bool is_zone(DateCursor cursor) {
  DateCursor ahead = cursor;
  int offset;
  if (zone_take_fixed(&ahead, &offset)) {
    if (cursor_at_end(ahead)) return true;
    if (!ascii_is_alphanumeric(*ahead.at)) return false;
  }
  return !cursor_at_end(cursor) && ascii_is_letter(*cursor.at) && zone_exists(cursor_rest(cursor));
}

// A time with a zone after it. Hive drops the zone, and reads the rest more leniently than without
// one: 30 February is the month's last day, and 24:00:00 the next midnight.
static bool read_zoned(Text text, Value *timestamp) {
  CalendarDate date;
  Clock clock;
  DateCursor cursor = cursor_of(text);
  if (!take_iso_date(&cursor, &date) || !cursor_take(&cursor, ' ') ||
      !take_clock(&cursor, 2, &clock))
    return false;
  cursor_take(&cursor, ' ');
  if (date.day <= 31) date.day = LESSER(date.day, calendar_month_length(date.year, date.month));
  bool end_of_day = clock.hour == 24 && clock.minute + clock.second + clock.nanosecond == 0;
  if (!calendar_is_valid(date) || !(clock_is_valid(clock) || end_of_day) || !is_zone(cursor))
    return false;
  *timestamp = timestamp_at(calendar_days(date), clock);
  return true;
}

// Without the digits of a fraction beyond the ninth, if the text ends in them.
static Text without_excess_digits(Text text) {
  size_t start = text.length;
  while (start > 0 && ascii_is_digit(text.bytes[start - 1])) start--;
  bool excess = text.length - start > 9 && start > 0 && text.bytes[start - 1] == '.';
  return excess ? text_slice(text, 0, start + 9) : text;
}

static int64_t today(void) {
  time_t now = time(NULL);
  struct tm local;
  return timestamp_day(now + (localtime_r(&now, &local) ? local.tm_gmtoff : 0));
}

Value date_parse_start(Text text) {
  Value printed;
  if (read_printed_date(text, &printed)) return printed;
  CalendarDate date;
  DateCursor cursor = cursor_of(trimmed(text));
  if (!take_date(&cursor, 4, &date) || cursor_at_digit(cursor))
    return value_null_at(&not_a_date, (size_t)(cursor.at - text.bytes));
  return calendar_is_valid(date) ? value_integer(calendar_days(date)) : value_null(&no_such_date);
}

Value timestamp_parse_exact(Text text) {
  Value printed;
  return read_printed_timestamp(text, &printed) ? printed : read_exact(trimmed(text));
}

static Value read_any_timestamp(Text text) {
  Text content = trimmed(text);
  if (content.length > strlen("yyyy-MM-dd")) {
    if (content.length > strlen("y-M-d H:m:s.123456789")) content = without_excess_digits(content);
    Value timestamp = read_exact(content);
    if (!value_is_null(timestamp) || read_zoned(content, &timestamp)) return timestamp;
  }
  Value date = date_parse_start(text);
  if (!value_is_null(date)) return value_time(date.integer * SECONDS_PER_DAY, 0);
  Clock clock;
  return read_iso_clock(cursor_of(content), &clock) ? timestamp_at(today(), clock) : date;
}

Value timestamp_parse(Text text) {
  Value printed;
  return read_printed_timestamp(text, &printed) ? printed : read_any_timestamp(text);
}

Value date_parse(Text text) {
  // Only a text that ends in a zone can name another day than the one it starts with.
  Value date = date_parse_start(text);
  if (!value_is_null(date) && text.length <= strlen("yyyy-MM-dd HH:mm:ss")) return date;
  Value timestamp = timestamp_parse(text);
  return value_is_null(timestamp) ? timestamp : value_integer(timestamp_day(timestamp.integer));
}

// Any number of digits, with a value of at most `limit`.
static bool take_bounded(DateCursor *cursor, int64_t limit, int64_t *number) {
  if (!cursor_at_digit(*cursor)) return false;
  for (*number = 0; cursor_at_digit(*cursor) && *number <= limit; cursor->at++)
    *number = *number * 10 + (*cursor->at - '0');
  return *number <= limit;
}

static Value read_years_and_months(DateCursor cursor, int sign) {
  int64_t years, months;
  if (!take_bounded(&cursor, INT32_MAX, &years) || !cursor_take(&cursor, '-') ||
      !take_bounded(&cursor, 11, &months) || !cursor_at_end(cursor))
    return value_null(&not_years_and_months);
  return value_integer((int32_t)(sign * (years * 12 + months)));
}

static Value read_days_and_time(DateCursor cursor, int sign) {
  int64_t days = 0;
  Clock clock = {0};
  bool found = take_bounded(&cursor, INT32_MAX, &days) && cursor_take(&cursor, ' ') &&
               take_bounded(&cursor, 23, &clock.hour) && cursor_take(&cursor, ':') &&
               take_bounded(&cursor, 59, &clock.minute) && cursor_take(&cursor, ':') &&
               take_bounded(&cursor, INT32_MAX, &clock.second) &&
               (!cursor_take(&cursor, '.') || cursor_fraction(&cursor, 1, 9, &clock.nanosecond));
  while (cursor_at_digit(cursor)) cursor.at++;
  if (!found || !cursor_at_end(cursor)) return value_null(&not_days_and_time);
  return time_normalize(sign * timestamp_at(days, clock).integer, sign * clock.nanosecond);
}

Value interval_parse(Text text, TypeKind interval_kind) {
  DateCursor cursor = cursor_of(text_trim(text));
  int sign = cursor_take(&cursor, '-') ? -1 : 1;
  if (sign > 0) cursor_take(&cursor, '+');
  return interval_kind == TYPE_INTERVAL_YEAR_MONTH ? read_years_and_months(cursor, sign)
                                                   : read_days_and_time(cursor, sign);
}

// Printing

static char *write_date(char *out, CalendarDate date) {
  if (date.year < 0) *out++ = '-';
  if (date.year > 9999) *out++ = '+';
  out = digits_write(out, (uint64_t)(date.year < 0 ? -date.year : date.year), 4);
  *out++ = '-';
  out = digits_write_pair(out, (unsigned)date.month);
  *out++ = '-';
  return digits_write_pair(out, (unsigned)date.day);
}

// " HH:mm:ss"
static char *write_clock(char *out, int64_t seconds) {
  unsigned of_day = (unsigned)floor_modulo(seconds, SECONDS_PER_DAY);
  *out++ = ' ';
  out = digits_write_pair(out, of_day / SECONDS_PER_HOUR);
  *out++ = ':';
  out = digits_write_pair(out, of_day / 60 % 60);
  *out++ = ':';
  return digits_write_pair(out, of_day % 60);
}

static char *write_plain_timestamp(char *out, CalendarDate date, Value timestamp) {
  out = write_clock(write_date(out, date), timestamp.integer);
  if (timestamp.nanoseconds == 0) return out;
  *out++ = '.';
  out = digits_write(out, timestamp.nanoseconds, 9);
  while (out[-1] == '0') out--;
  return out;
}

static char *write_timestamp(char *out, Value timestamp) {
  CalendarDate date = calendar_date(timestamp_day(timestamp.integer));
  if (LIKELY(date.year >= 1 && date.year <= 9999))
    return write_plain_timestamp(out, date, timestamp);
  // Hive prints the year without its era, and takes all after the 19th character for the fraction.
  char plain[DATETIME_MAX_TEXT];
  size_t length = (size_t)(write_plain_timestamp(plain, date, timestamp) - plain);
  date.year = calendar_year_of_era(date.year);
  return mempcpy(write_clock(write_date(out, date), timestamp.integer), plain + 19, length - 19);
}

static char *write_years_and_months(char *out, int64_t months) {
  if (months < 0) *out++ = '-';
  uint64_t size = (uint64_t)(months < 0 ? -months : months);
  out = digits_write(out, size / 12, 1);
  *out++ = '-';
  return digits_write(out, size % 12, 1);
}

static char *write_days_and_time(char *out, Value interval) {
  if (interval.integer < 0) {
    *out++ = '-';
    interval = time_normalize(-interval.integer, -(int64_t)interval.nanoseconds);
  }
  out = digits_write(out, (uint64_t)interval.integer / SECONDS_PER_DAY, 1);
  out = write_clock(out, interval.integer);
  *out++ = '.';
  return digits_write(out, interval.nanoseconds, 9);
}

char *datetime_write(char *out, TypeKind kind, Value value) {
  switch (kind) {
  case TYPE_DATE: return write_date(out, calendar_date(value.integer));
  case TYPE_TIMESTAMP: return write_timestamp(out, value);
  case TYPE_INTERVAL_YEAR_MONTH: return write_years_and_months(out, value.integer);
  default: return write_days_and_time(out, value);
  }
}

void datetime_print(Buffer *out, TypeKind kind, Value value) {
  char *start = buffer_reserve(out, DATETIME_MAX_TEXT);
  out->length += (size_t)(datetime_write(start, kind, value) - start);
}
