// A TZif file lists past changes, and ends with a POSIX TZ rule for all later ones.
#include "jdk/zone_file.h"

#include <fcntl.h>
#include <unistd.h>

#include "jdk/calendar.h"
#include "jdk/date_text.h"

enum { HEADER_SIZE = 44, TYPE_SIZE = 6, MAX_FILE_SIZE = 32768 };

// "M3.5.0/2": in March, on the last Sunday, at two by the clock.
typedef struct YearlyChange {
  int64_t month;
  int64_t week; // 5 is the last
  int64_t weekday;
  int time;
} YearlyChange;

struct ZoneRules {
  ZoneSpan *spans; // in order, and covering all time
  size_t count;

  // The closing rule. Each pair is for standard time, then for daylight time.
  bool recurs;
  Text names[2];
  int offsets[2];
  YearlyChange ends[2];
};

// The closing rule

static Text take_name(DateCursor *cursor) {
  bool quoted = cursor_take(cursor, '<');
  const char *start = cursor->at;
  while (!cursor_at_end(*cursor) && (quoted ? *cursor->at != '>' : ascii_is_letter(*cursor->at)))
    cursor->at++;
  Text name = {start, (size_t)(cursor->at - start)};
  cursor_take(cursor, '>');
  return name;
}

// [-]h[:mm[:ss]]
static bool take_time(DateCursor *cursor, int *time) {
  bool negative = cursor_take(cursor, '-');
  int64_t hours, minutes = 0, seconds = 0;
  if (!cursor_digits(cursor, 1, 3, &hours)) return false;
  if (cursor_take(cursor, ':')) cursor_digits(cursor, 2, 2, &minutes);
  if (cursor_take(cursor, ':')) cursor_digits(cursor, 2, 2, &seconds);
  *time = (int)(hours * SECONDS_PER_HOUR + minutes * 60 + seconds) * (negative ? -1 : 1);
  return true;
}

static bool take_change(DateCursor *cursor, YearlyChange *change) {
  change->time = 2 * SECONDS_PER_HOUR;
  return cursor_take(cursor, ',') && cursor_take(cursor, 'M') &&
         cursor_digits(cursor, 1, 2, &change->month) && change->month >= 1 && change->month <= 12 &&
         cursor_take(cursor, '.') && cursor_digits(cursor, 1, 1, &change->week) &&
         cursor_take(cursor, '.') && cursor_digits(cursor, 1, 1, &change->weekday) &&
         (!cursor_take(cursor, '/') || take_time(cursor, &change->time));
}

// Without a rule that changes twice a year, the last offset lasts.
static void read_closing_rule(ZoneRules *rules, DateCursor cursor) {
  int west;
  cursor_take(&cursor, '\n');
  rules->names[0] = take_name(&cursor);
  if (!take_time(&cursor, &west)) return;
  rules->offsets[0] = -west;
  rules->names[1] = take_name(&cursor);
  rules->offsets[1] = take_time(&cursor, &west) ? -west : rules->offsets[0] + SECONDS_PER_HOUR;
  rules->recurs = take_change(&cursor, &rules->ends[0]) && take_change(&cursor, &rules->ends[1]);
}

static int64_t end_instant(const ZoneRules *rules, bool daylight, int64_t year) {
  YearlyChange change = rules->ends[daylight];
  int64_t first = calendar_days((CalendarDate){year, (int)change.month, 1});
  int64_t day = floor_modulo(change.weekday - calendar_weekday(first), 7) + 7 * (change.week - 1);
  if (day >= calendar_month_length(year, (int)change.month)) day -= 7;
  return (first + day) * SECONDS_PER_DAY + change.time - rules->offsets[daylight];
}

// Cuts the last listed span down to the changes on either side of the instant.
static ZoneSpan recurring_span(const ZoneRules *rules, ZoneSpan span, int64_t instant) {
  int64_t year = calendar_date(floor_divide(instant, SECONDS_PER_DAY)).year;
  for (int i = 0; i < 6; i++) {
    bool daylight = i % 2;
    int64_t change = end_instant(rules, daylight, year - 1 + i / 2);
    if (change > instant)
      span.until = LESSER(span.until, change);
    else if (change > span.from)
      span = (ZoneSpan){change, span.until, rules->offsets[!daylight], !daylight};
  }
  return span;
}

// The listed changes

typedef struct Counts {
  size_t universal, standard, leaps, changes, types, letters;
} Counts;

static uint64_t big_endian(const char *bytes, int size) {
  uint64_t number = 0;
  for (int i = 0; i < size; i++) number = number << 8 | (unsigned char)bytes[i];
  return number;
}

// Reads the header at the start of `file`. Returns the size of the block it heads, or 0.
static size_t read_header(Text file, size_t time_size, Counts *counts) {
  if (file.length < HEADER_SIZE || !text_starts_with(file, TEXT("TZif"))) return 0;
  const char *at = file.bytes + 20;
  *counts = (Counts){big_endian(at, 4),      big_endian(at + 4, 4),  big_endian(at + 8, 4),
                     big_endian(at + 12, 4), big_endian(at + 16, 4), big_endian(at + 20, 4)};
  uint64_t size = HEADER_SIZE + counts->changes * (time_size + 1) + counts->types * TYPE_SIZE +
                  counts->letters + counts->leaps * (time_size + 4) + counts->standard +
                  counts->universal;
  return size <= file.length ? size : 0;
}

static bool read_spans(ZoneSpan *spans, const char *instants, Counts counts) {
  const char *type_indexes = instants + 8 * counts.changes;
  const char *types = type_indexes + counts.changes;
  int64_t from = INT64_MIN;
  for (size_t i = 0; i <= counts.changes; i++) {
    size_t type = i ? (unsigned char)type_indexes[i - 1] : 0;
    int64_t until = i < counts.changes ? (int64_t)big_endian(instants + 8 * i, 8) : INT64_MAX;
    if (type >= counts.types || until <= from) return false;
    int offset = (int32_t)big_endian(types + TYPE_SIZE * type, 4);
    if (offset <= -SECONDS_PER_DAY || offset >= SECONDS_PER_DAY) return false;
    spans[i] = (ZoneSpan){from, until, offset, types[TYPE_SIZE * type + 4] != 0};
    from = until;
  }
  return true;
}

const ZoneRules *zone_rules_parse(Arena *arena, Text file) {
  Counts counts;
  // The first block repeats the second with 32-bit times.
  size_t size = read_header(file, 4, &counts);
  if (!size) return NULL;
  file = text_from(file, size);
  size = read_header(file, 8, &counts);
  if (!size) return NULL;
  ZoneRules *rules = ARENA_NEW(arena, ZoneRules);
  rules->count = counts.changes + 1;
  rules->spans = ARENA_ARRAY(arena, ZoneSpan, rules->count);
  if (!read_spans(rules->spans, file.bytes + HEADER_SIZE, counts)) return NULL;
  read_closing_rule(rules, cursor_of(text_from(file, size)));
  return rules;
}

const ZoneRules *zone_rules_read(Arena *arena, const char *path) {
  int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) return NULL;
  char bytes[MAX_FILE_SIZE];
  ssize_t length = read(descriptor, bytes, sizeof bytes);
  close(descriptor);
  if (length <= 0) return NULL;
  return zone_rules_parse(arena, text_copy(arena, (Text){bytes, (size_t)length}));
}

ZoneSpan zone_rules_span(const ZoneRules *rules, int64_t instant) {
  const ZoneSpan *span = rules->spans;
  for (size_t left = rules->count; left > 1; left -= left / 2)
    span = span[left / 2].from <= instant ? span + left / 2 : span;
  return span->until == INT64_MAX && rules->recurs ? recurring_span(rules, *span, instant) : *span;
}

Text zone_rules_abbreviation(const ZoneRules *rules, bool daylight) {
  return rules->names[daylight];
}

bool zone_rules_inverted(const ZoneRules *rules) {
  return rules->recurs && rules->offsets[1] < rules->offsets[0];
}
