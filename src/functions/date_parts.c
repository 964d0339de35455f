// One part of a date or a timestamp, and a timestamp cut down to a whole unit.
#include "functions/function.h"
#include "types/datetime.h"

static Value to_date(Expr *call, const Value *arguments) {
  return arguments[0];
}

static Value year(Expr *call, const Value *arguments) {
  return value_integer(calendar_year_of_era(calendar_date(arguments[0].integer).year));
}

static Value quarter(Expr *call, const Value *arguments) {
  return value_integer((calendar_date(arguments[0].integer).month + 2) / 3);
}

static Value month(Expr *call, const Value *arguments) {
  return value_integer(calendar_date(arguments[0].integer).month);
}

static Value day(Expr *call, const Value *arguments) {
  return value_integer(calendar_date(arguments[0].integer).day);
}

static Value hour(Expr *call, const Value *arguments) {
  return value_integer(floor_modulo(arguments[0].integer, SECONDS_PER_DAY) / SECONDS_PER_HOUR);
}

static Value minute(Expr *call, const Value *arguments) {
  return value_integer(floor_modulo(arguments[0].integer, SECONDS_PER_HOUR) / SECONDS_PER_MINUTE);
}

static Value second(Expr *call, const Value *arguments) {
  return value_integer(floor_modulo(arguments[0].integer, SECONDS_PER_MINUTE));
}

// A unit of an interval: its size in months or seconds, and how many make the next unit.
typedef enum Unit { UNIT_YEAR, UNIT_MONTH, UNIT_DAY, UNIT_HOUR, UNIT_MINUTE, UNIT_SECOND } Unit;
static const struct {
  int64_t size, count;
} units[] = {
    [UNIT_YEAR] = {12, INT64_MAX},
    [UNIT_MONTH] = {1, 12},
    [UNIT_DAY] = {SECONDS_PER_DAY, INT64_MAX},
    [UNIT_HOUR] = {SECONDS_PER_HOUR, 24},
    [UNIT_MINUTE] = {SECONDS_PER_MINUTE, 60},
    [UNIT_SECOND] = {1, 60},
};

// Each part of a negative interval is negative.
static Value interval_part(Expr *call, const Value *arguments) {
  Unit unit = call->function->variant;
  int64_t amount = arguments[0].integer;
  if (unit >= UNIT_DAY && amount < 0 && arguments[0].nanoseconds) amount++;
  return value_integer((int32_t)(amount / units[unit].size % units[unit].count));
}

static bool bind_part(Expr *call) {
  if (type_in(call_type(call, 0), KINDS_INTERVAL))
    call->kernel = interval_part;
  else
    call_convert(call, 0,
                 type_of(call->function->variant <= UNIT_DAY ? TYPE_DATE : TYPE_TIMESTAMP));
  return true;
}

static Value dayofweek(Expr *call, const Value *arguments) {
  return value_integer(calendar_weekday(arguments[0].integer) % 7 + 1);
}

static Value dayofweek_of_text(Expr *call, const Value *arguments) {
  Value date = date_parse_start(value_as_text(arguments[0]));
  return value_is_null(date) ? date : dayofweek(call, &date);
}

static Value weekofyear(Expr *call, const Value *arguments) {
  return value_integer(calendar_week(arguments[0].integer, WEEKS_ISO).week);
}

// Hive has three forms of these two, among which a bare NULL could not choose.
static bool bind_week_part(Expr *call) {
  const Type *type = call_type(call, 0);
  if (call->kernel == dayofweek && type_in(type, KINDS_STRING | KINDS_NUMBER)) {
    call_convert(call, 0, type_of(TYPE_STRING));
    call->kernel = dayofweek_of_text;
    return true;
  }
  if (type_in(type, KINDS_NUMBER))
    return call_refuse_argument(call, ERROR_SEMANTIC, 0, "a date, a timestamp or a string");
  call_convert(call, 0, type_of(TYPE_DATE));
  return true;
}

// The variant of these is the unit's size, in seconds or in months.

static Value floor_seconds(Expr *call, const Value *arguments) {
  static const int64_t a_monday = (int64_t)4 * SECONDS_PER_DAY; // where weeks start
  int64_t seconds = arguments[0].integer;
  return value_time(seconds - floor_modulo(seconds - a_monday, call->function->variant), 0);
}

static Value floor_months(Expr *call, const Value *arguments) {
  CalendarDate date = calendar_date(timestamp_day(arguments[0].integer));
  return value_time(
      calendar_days(calendar_period_start(date, call->function->variant)) * SECONDS_PER_DAY, 0);
}

enum { KINDS_DATE_LIKE = KINDS_STRING | KINDS_DATE | KINDS_VOID };

#define PART(unit, interval_kind)                                                                  \
  .least = 1, .most = 1, .parameters = {{KINDS_DATE_LIKE | KIND(interval_kind)}},                  \
  .result = TYPE_INT, .bind = bind_part, .variant = (unit)
#define WEEK_PART                                                                                  \
  .least = 1, .most = 1, .parameters = {{KINDS_DATE_LIKE | KINDS_NUMBER}},                         \
  .count_error = ERROR_WRONG_ARGUMENTS, .type_error = ERROR_WRONG_ARGUMENTS, .result = TYPE_INT,   \
  .bind = bind_week_part
#define FLOOR(size)                                                                                \
  .least = 1, .most = 1, .parameters = {{KIND(TYPE_TIMESTAMP) | KINDS_VOID}},                      \
  .count_error = ERROR_WRONG_ARGUMENTS, .type_error = ERROR_WRONG_ARGUMENTS,                       \
  .result = TYPE_TIMESTAMP, .variant = (size)

static const Function functions[] = {
    {.name = "to_date",
     .least = 1,
     .most = 1,
     .parameters = {{KINDS_DATE_LIKE, TYPE_DATE}},
     .type_error = ERROR_WRONG_ARGUMENTS,
     .result = TYPE_DATE,
     .kernel = to_date},
    {.name = "year", PART(UNIT_YEAR, TYPE_INTERVAL_YEAR_MONTH), .kernel = year},
    {.name = "quarter",
     .least = 1,
     .most = 1,
     .parameters = {{KINDS_DATE_LIKE, TYPE_DATE}},
     .result = TYPE_INT,
     .kernel = quarter},
    {.name = "month", PART(UNIT_MONTH, TYPE_INTERVAL_YEAR_MONTH), .kernel = month},
    {.name = "day",
     .synonyms = {"dayofmonth"},
     PART(UNIT_DAY, TYPE_INTERVAL_DAY_TIME),
     .kernel = day},
    {.name = "hour", PART(UNIT_HOUR, TYPE_INTERVAL_DAY_TIME), .kernel = hour},
    {.name = "minute", PART(UNIT_MINUTE, TYPE_INTERVAL_DAY_TIME), .kernel = minute},
    {.name = "second", PART(UNIT_SECOND, TYPE_INTERVAL_DAY_TIME), .kernel = second},
    {.name = "dayofweek", WEEK_PART, .kernel = dayofweek},
    {.name = "weekofyear", WEEK_PART, .kernel = weekofyear},
    {.name = "floor_year", FLOOR(12), .kernel = floor_months},
    {.name = "floor_quarter", FLOOR(3), .kernel = floor_months},
    {.name = "floor_month", FLOOR(1), .kernel = floor_months},
    {.name = "floor_week", FLOOR(7 * SECONDS_PER_DAY), .kernel = floor_seconds},
    {.name = "floor_day", FLOOR(SECONDS_PER_DAY), .kernel = floor_seconds},
    {.name = "floor_hour", FLOOR(SECONDS_PER_HOUR), .kernel = floor_seconds},
    {.name = "floor_minute", FLOOR(SECONDS_PER_MINUTE), .kernel = floor_seconds},
    {.name = "floor_second", FLOOR(1), .kernel = floor_seconds},
};

const Family date_parts_family = {functions, COUNT_OF(functions)};
