// Between instants and text, by a pattern: from_unixtime, unix_timestamp and date_format.
#include "functions/date_formats.h"

#include "types/datetime.h"

static const NullReason bad_pattern = {
    "the pattern is not valid",
    "put letters that are no fields in quotes, as in \"yyyy-MM-dd'T'HH:mm:ss\"", 1};
static const NullReason old_pattern = {
    "the pattern worked in Hive 3, but Hive 4 has stricter patterns and refuses it",
    "write a for aa and dd for ddd, and put #, {, } and ] in quotes", 1};
static const NullReason too_wide = {"a field is wider than the padding (p) before it", NULL, 1};

static const NullReason parse_reasons[] = {
    [PARSE_WANTED_LITERAL] = {"the text does not have the pattern's next character here",
                              "spaces count, and a [ or ] in the text needs quotes in the pattern, "
                              "as in \"'['dd/MMM/yyyy\"; Hive 3 was more lenient"},
    [PARSE_WANTED_NUMBER] = {"the text does not have a number of the pattern's width here",
                             "dd takes exactly two digits, and d one or more; Hive 3 took any "
                             "width. A [ in the text needs quotes in the pattern"},
    [PARSE_WANTED_NAME] = {"the text does not have the English name that the pattern wants here",
                           "MMM takes Mar and MMMM takes March; Hive 3 took either"},
    [PARSE_WANTED_OFFSET] = {"the text does not have an offset in the pattern's form here",
                             "Z takes +0100, XXX takes +01:00 or Z, and z takes UTC; Hive 3's Z "
                             "took names too"},
    [PARSE_WANTED_ZONE] = {"the text does not have a time zone that hivesh knows here",
                           "z takes UTC, PST, +01:00 or Europe/Paris; for +0100 write Z"},
    [PARSE_TEXT_LEFT] =
        {"the text goes on after the pattern has ended",
         "extend the pattern, or cut the text with substr; Hive 3 ignored the rest"},
    [PARSE_NO_DATE] = {"the pattern gives no full date",
                       "it needs a year (yyyy, not YYYY), a month and a day; Hive 3 took what was "
                       "missing from 1970-01-01"},
    [PARSE_OUT_OF_RANGE] = {"a field is out of its range, such as the month 13",
                            "MM is the month and mm the minute, HH counts to 23 and hh to 12; "
                            "Hive 3 carried the excess over"},
    [PARSE_CONFLICT] = {"two fields contradict each other, such as a weekday and its date",
                        "MM is the month and mm the minute, and dd the day of the month and DD of "
                        "the year; Hive 3 let the last field win"},
};

static void free_arena(void *arena) {
  arena_free(arena);
}

DateFormat *date_format_new(Expr *call, DateDialect dialect, const char *zone_setting) {
  Arena *statement = call->context->statement;
  DateFormat *format = ARENA_NEW(statement, DateFormat);
  format->dialect = dialect;
  format->zone = zone_open_setting(statement, zone_setting);
  format->names.zones.arena = statement;
  arena_on_reset(statement, free_arena, &format->memory);
  return format;
}

static const DatePattern *pattern_for(DateFormat *format, Text text) {
  if (format->pattern && (format->fixed || text_equal(format->text, text))) return format->pattern;
  arena_reset(&format->memory);
  format->text = text_copy(&format->memory, text);
  format->pattern = date_pattern_compile(&format->memory, text, format->dialect);
  return format->pattern;
}

static Value fail_on_pattern(Expr *call, const DateFormat *format) {
  const DatePattern *pattern = format->pattern;
  Text excerpt = error_excerpt(format->text);
  Error *error = call->context->error;
  if (pattern->unsupported)
    error_set(error, ERROR_UNSUPPORTED, call->span, "%s: in the pattern '%.*s', %s",
              call->function->name, TEXT_FORMAT(excerpt), pattern->problem);
  else
    call_fail(call, "in the pattern '%.*s', at '%.*s': %s", TEXT_FORMAT(excerpt),
              TEXT_FORMAT(error_excerpt(text_from(format->text, pattern->problem_at))),
              pattern->problem);
  if (pattern->simple_only) error_hint(error, "%s: %s", old_pattern.cause, old_pattern.fix);
  return value_failed();
}

static Value refuse_pattern(Expr *call, const DateFormat *format) {
  const DatePattern *pattern = format->pattern;
  if (!format->forgiving || pattern->unsupported) return fail_on_pattern(call, format);
  return value_null_at(pattern->simple_only ? &old_pattern : &bad_pattern, pattern->problem_at);
}

Value date_format_print(Expr *call, DateFormat *format, Text text, Value instant) {
  const DatePattern *pattern = pattern_for(format, text);
  if (UNLIKELY(pattern->problem)) return refuse_pattern(call, format);
  char *start = call_allocate(call, pattern->longest);
  char *end = start;
  switch (date_pattern_print(pattern, &end, instant.integer, instant.nanoseconds, format->zone,
                             &format->names)) {
  case PRINT_DONE: return value_text((Text){start, (size_t)(end - start)});
  case PRINT_TOO_WIDE:
    return format->forgiving ? value_null(&too_wide) : call_fail(call, "%s", too_wide.cause);
  default:
    error_set(call->context->error, ERROR_UNSUPPORTED, call->span,
              "%s: hivesh does not know Hive's name for the time zone %.*s", call->function->name,
              TEXT_FORMAT(format->zone->id));
    error_hint(call->context->error, "print the offset with XXX, or the region with VV");
    return value_failed();
  }
}

// The state of a call whose pattern is its second argument, if it has one.
static DateFormat *bind_format(Expr *call, bool forgiving) {
  DateFormat *format = date_format_new(call, DIALECT_FORMATTER, call->context->settings->time_zone);
  format->fixed = call->count < 2 || call_constant(call, 1);
  format->forgiving = forgiving;
  call->state = format;
  return format;
}

static Value from_unixtime(Expr *call, const Value *arguments) {
  static const int64_t limit = (int64_t)CALENDAR_MAX_YEAR * 365 * SECONDS_PER_DAY;
  int64_t seconds = arguments[0].integer;
  if (seconds > limit || seconds < -limit)
    return call_fail(call, "%lld seconds is beyond the year 999,999,999", (long long)seconds);
  Text pattern = call->count > 1 ? value_as_text(arguments[1]) : TEXT("uuuu-MM-dd HH:mm:ss");
  return date_format_print(call, call->state, pattern, value_time(seconds, 0));
}

static bool bind_from_unixtime(Expr *call) {
  if (!type_in(call_type(call, 0), KIND(TYPE_INT) | KIND(TYPE_BIGINT))) {
    call_refuse_argument(call, ERROR_WRONG_ARGUMENTS, 0, "int or bigint");
    return error_hint(call->context->error, "convert it: CAST(seconds AS BIGINT)");
  }
  bind_format(call, false);
  return true;
}

static Value date_format(Expr *call, const Value *arguments) {
  DateFormat *format = call->state;
  Value instant =
      value_time(zone_to_instant(format->zone, arguments[0].integer), arguments[0].nanoseconds);
  return date_format_print(call, format, value_as_text(arguments[1]), instant);
}

static bool bind_date_format(Expr *call) {
  if (!call_constant(call, 1))
    return call_refuse(call, ERROR_ARGUMENT_TYPE, "the pattern must be a constant");
  bind_format(call, true);
  return true;
}

static Value unix_timestamp_by_pattern(Expr *call, const Value *arguments) {
  DateFormat *format = call->state;
  const DatePattern *pattern = pattern_for(format, value_as_text(arguments[1]));
  if (UNLIKELY(pattern->problem)) return refuse_pattern(call, format);
  ParsedFields fields;
  size_t stop;
  ParseProblem problem =
      date_pattern_parse(pattern, value_as_text(arguments[0]), &format->names, &fields, &stop);
  if (problem) return value_null_at(&parse_reasons[problem], stop);
  int64_t instant;
  problem = date_fields_resolve(&fields, format->zone, &instant);
  return problem ? value_null(&parse_reasons[problem]) : value_integer(instant);
}

static Value unix_timestamp_of_timestamp(Expr *call, const Value *arguments) {
  const DateFormat *format = call->state;
  return value_integer(zone_to_instant(format->zone, arguments[0].integer));
}

static Value unix_timestamp_of_text(Expr *call, const Value *arguments) {
  Value timestamp = timestamp_parse_exact(value_as_text(arguments[0]));
  return value_is_null(timestamp) ? timestamp : unix_timestamp_of_timestamp(call, &timestamp);
}

static Value unix_timestamp_now(Expr *call, const Value *arguments) {
  return value_integer(floor_divide(call->context->settings->now_milliseconds, 1000));
}

static bool bind_unix_timestamp(Expr *call) {
  if (call->count == 0) return true;
  bool is_text = type_in(call_type(call, 0), KINDS_STRING);
  // Hive does not look at the arguments that it has no use for.
  call->count = is_text ? LESSER(call->count, 2) : 1;
  if (call->count == 2 && !type_in(call_type(call, 1), KINDS_STRING))
    return call_refuse_argument(call, ERROR_WRONG_ARGUMENTS, 1, "a string");
  if (!is_text) call_convert(call, 0, type_of(TYPE_TIMESTAMP));
  call->kernel = call->count == 2 ? unix_timestamp_by_pattern
                 : is_text        ? unix_timestamp_of_text
                                  : unix_timestamp_of_timestamp;
  bind_format(call, true);
  return true;
}

static Value to_epoch_milli(Expr *call, const Value *arguments) {
  return value_integer((int64_t)((uint64_t)arguments[0].integer * 1000 +
                                 arguments[0].nanoseconds / NANOSECONDS_PER_MILLISECOND));
}

#define TO_SECONDS                                                                                 \
  .most = ANY_NUMBER, .parameters = {{KINDS_STRING | KINDS_DATE}, {KINDS_ANY}},                    \
  .type_error = ERROR_WRONG_ARGUMENTS, .result = TYPE_BIGINT, .bind = bind_unix_timestamp

static const Function functions[] = {
    {.name = "from_unixtime",
     .least = 1,
     .most = 2,
     .parameters = {{KINDS_PRIMITIVE}, {KINDS_STRING}},
     .result = TYPE_STRING,
     .kernel = from_unixtime,
     .bind = bind_from_unixtime},
    {.name = "date_format",
     .least = 2,
     .most = 2,
     .parameters = {{KINDS_STRING | KINDS_DATE, TYPE_TIMESTAMP}, {KINDS_STRING}},
     .result = TYPE_STRING,
     .kernel = date_format,
     .bind = bind_date_format},
    {.name = "unix_timestamp", TO_SECONDS, .kernel = unix_timestamp_now},
    {.name = "to_unix_timestamp", .least = 1, TO_SECONDS},
    {.name = "to_epoch_milli",
     .least = 1,
     .most = 1,
     .parameters = {{KIND(TYPE_TIMESTAMP)}},
     .result = TYPE_BIGINT,
     .kernel = to_epoch_milli},
};

const Family date_formats_family = {functions, COUNT_OF(functions)};
