// Moving along the calendar by days and months, and the distance between two dates.
#include "functions/date_steps.h"

#include "functions/date_formats.h"

static Value datediff(Expr *call, const Value *arguments) {
  return value_integer((int32_t)(arguments[0].integer - arguments[1].integer));
}

// The variant is 1 for date_add and -1 for date_sub.
static Value date_add(Expr *call, const Value *arguments) {
  Value date = call_date(call, arguments, 0);
  if (value_is_null(date)) return date;
  return value_integer((int32_t)(date.integer + call->function->variant * arguments[1].integer));
}

static bool bind_date_add(Expr *call) {
  const Type *days = call_type(call, 1);
  if (!type_in(call_type(call, 0), KINDS_STRING | KINDS_DATE))
    return call_refuse_argument(call, ERROR_WRONG_ARGUMENTS, 0, "a date, a timestamp or a string");
  if (!type_in(days, KINDS_UP_TO_INT)) {
    call_refuse_argument(call, ERROR_WRONG_ARGUMENTS, 1, "an int");
    return error_hint(call->context->error, "convert it: CAST(days AS INT)");
  }
  call_convert_date(call, 0);
  return true;
}

static bool is_last_day(CalendarDate date) {
  return date.day == calendar_month_length(date.year, date.month);
}

static Value add_months(Expr *call, const Value *arguments) {
  for (size_t i = 0; i < 2; i++)
    if (value_is_null(arguments[i])) return arguments[i];
  int64_t day = timestamp_day(arguments[0].integer);
  CalendarDate from = calendar_date(day);
  CalendarDate to = calendar_month_after(from, arguments[1].integer);
  int length = calendar_month_length(to.year, to.month);
  to.day = is_last_day(from) ? length : LESSER(from.day, length);
  Value moved = arguments[0];
  moved.integer += (calendar_days(to) - day) * SECONDS_PER_DAY;
  bool has_pattern = call->count > 2 && !value_is_null(arguments[2]);
  return date_format_print(call, call->state,
                           has_pattern ? value_as_text(arguments[2]) : TEXT("yyyy-MM-dd"), moved);
}

static bool bind_add_months(Expr *call) {
  if (call->count > 2 && !call_constant(call, 2))
    return call_refuse(call, ERROR_ARGUMENT_TYPE, "the pattern must be a constant");
  DateFormat *format = date_format_new(call, DIALECT_SIMPLE, "UTC");
  format->fixed = true;
  call->state = format;
  return true;
}

// Every month counts as 31 days for the fraction.
static double months_apart(const Value *timestamps, bool rounded) {
  enum { SECONDS_PER_MONTH = 31 * SECONDS_PER_DAY };
  CalendarDate dates[2];
  int64_t seconds[2];
  for (size_t i = 0; i < 2; i++) {
    int64_t day = timestamp_day(timestamps[i].integer);
    dates[i] = calendar_date(day);
    seconds[i] = timestamps[i].integer + (dates[i].day - day) * SECONDS_PER_DAY;
  }
  // Hive takes each year without its era.
  int64_t years = calendar_year_of_era(dates[0].year) - calendar_year_of_era(dates[1].year);
  double months = (double)(years * 12 + dates[0].month - dates[1].month);
  if (dates[0].day == dates[1].day || (is_last_day(dates[0]) && is_last_day(dates[1])))
    return months;
  months += (double)(seconds[0] - seconds[1]) / SECONDS_PER_MONTH;
  // No such fraction lies near the middle between two numbers of eight places.
  return rounded ? (double)(int64_t)(months * 1e8 + (months < 0 ? -0.5 : 0.5)) / 1e8 : months;
}

static Value months_between(Expr *call, const Value *arguments) {
  return value_real(months_apart(arguments, true));
}

static Value months_between_unrounded(Expr *call, const Value *arguments) {
  return value_real(months_apart(arguments, false));
}

// Hive heeds the third argument only if it is a constant, and takes NULL for false.
static bool bind_months_between(Expr *call) {
  const Value *rounded = call_constant(call, 2);
  if (rounded && (value_is_null(*rounded) || !rounded->integer))
    call->kernel = months_between_unrounded;
  call->count = 2;
  return true;
}

static Value last_day(Expr *call, const Value *arguments) {
  CalendarDate date = calendar_date(arguments[0].integer);
  int days_left = calendar_month_length(date.year, date.month) - date.day;
  return call_date_text(call, arguments[0].integer + days_left);
}

// From MONDAY to SUNDAY, or 0.
static int weekday_named(Text name) {
  for (int weekday = MONDAY; weekday <= SUNDAY; weekday++) {
    Text full = date_field_name(FIELD_WEEKDAY, NAME_FULL, weekday);
    bool abbreviated = name.length == 2 || name.length == 3;
    if (text_equal_ignoring_case(name, abbreviated ? text_slice(full, 0, name.length) : full))
      return weekday;
  }
  return 0;
}

static Value next_day(Expr *call, const Value *arguments) {
  static const NullReason no_weekday = {"the second argument is not the name of a weekday",
                                        "write two letters, three or all: 'MO', 'Mon', 'Monday'",
                                        1};
  const int *fixed = call->state;
  int weekday = fixed ? *fixed : weekday_named(value_as_text(arguments[1]));
  if (!weekday) return value_null(&no_weekday);
  int64_t tomorrow = arguments[0].integer + 1;
  return call_date_text(call, tomorrow + floor_modulo(weekday - calendar_weekday(tomorrow), 7));
}

static bool bind_next_day(Expr *call) {
  const Value *name = call_constant(call, 1);
  if (!name || value_is_null(*name)) return true;
  int weekday = weekday_named(value_as_text(*name));
  call->state = arena_copy(call->context->statement, &weekday, sizeof weekday);
  return true;
}

enum { KINDS_TIME = KINDS_STRING | KINDS_DATE };

#define ADD_DAYS(sign)                                                                             \
  .least = 2, .most = 2, .parameters = {{KINDS_PRIMITIVE}}, .result = TYPE_DATE,                   \
  .kernel = date_add, .bind = bind_date_add, .variant = (sign)

static const Function functions[] = {
    {.name = "datediff",
     .least = 2,
     .most = 2,
     .parameters = {{KINDS_TIME, TYPE_DATE}},
     .result = TYPE_INT,
     .kernel = datediff},
    {.name = "date_add", ADD_DAYS(1)},
    {.name = "date_sub", ADD_DAYS(-1)},
    {.name = "add_months",
     .least = 2,
     .most = 3,
     .parameters = {{KINDS_TIME | KINDS_VOID, TYPE_TIMESTAMP},
                    {KINDS_UP_TO_INT | KINDS_VOID},
                    {KINDS_STRING}},
     .result = TYPE_STRING,
     .kernel = add_months,
     .bind = bind_add_months,
     .nulls = NULLS_REACH_KERNEL},
    {.name = "months_between",
     .least = 2,
     .most = 3,
     .parameters = {{KINDS_TIME, TYPE_TIMESTAMP},
                    {KINDS_TIME, TYPE_TIMESTAMP},
                    {KIND(TYPE_BOOLEAN)}},
     .result = TYPE_DOUBLE,
     .kernel = months_between,
     .bind = bind_months_between},
    {.name = "last_day",
     .least = 1,
     .most = 1,
     .parameters = {{KINDS_TIME | KINDS_VOID, TYPE_DATE}},
     .result = TYPE_STRING,
     .kernel = last_day},
    {.name = "next_day",
     .least = 2,
     .most = 2,
     .parameters = {{KINDS_TIME | KINDS_VOID, TYPE_DATE}, {KINDS_STRING | KINDS_VOID}},
     .result = TYPE_STRING,
     .kernel = next_day,
     .bind = bind_next_day},
};

const Family date_steps_family = {functions, COUNT_OF(functions)};
