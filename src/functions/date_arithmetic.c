// INTERVAL, and + and - on dates, timestamps and intervals.
#include "functions/date_arithmetic.h"

#include "types/cast.h"
#include "types/datetime.h"

// + and -

// One pair of operand types. A date counts as its midnight where `as_timestamps` is set.
typedef struct Operation {
  TypeSet left;
  TypeSet right;
  TypeKind result;
  Value (*apply)(Value left, Value right, int64_t sign);
  enum { ADDS = 1, SUBTRACTS = 2, COMMUTES = 4 } uses;
  bool as_timestamps;
} Operation;

typedef struct Arithmetic {
  const Operation *operation;
  int64_t sign;
  bool swapped;
} Arithmetic;

static Value add_counts(Value left, Value right, int64_t sign) {
  return value_integer((int32_t)(left.integer + sign * right.integer));
}

static Value add_times(Value left, Value right, int64_t sign) {
  return time_normalize(left.integer + sign * right.integer,
                        left.nanoseconds + sign * right.nanoseconds);
}

// Hive rounds milliseconds to seconds towards zero, so before 1970 a fraction adds a second.
static Value as_subtracted(Value timestamp) {
  timestamp.integer +=
      timestamp.integer < 0 && timestamp.nanoseconds >= NANOSECONDS_PER_SECOND / 1000;
  return timestamp;
}

static Value subtract_timestamps(Value left, Value right, int64_t sign) {
  return add_times(as_subtracted(left), as_subtracted(right), sign);
}

static Value add_months_to_date(Value date, Value months, int64_t sign) {
  return value_integer((int32_t)calendar_hybrid_add_months(date.integer, sign * months.integer));
}

static Value add_months_to_timestamp(Value timestamp, Value months, int64_t sign) {
  int64_t day = timestamp_day(timestamp.integer);
  int64_t moved = calendar_hybrid_add_months(day, sign * months.integer) - day;
  return value_time(timestamp.integer + moved * SECONDS_PER_DAY, timestamp.nanoseconds);
}

enum {
  MONTHS = KIND(TYPE_INTERVAL_YEAR_MONTH),
  SECONDS = KIND(TYPE_INTERVAL_DAY_TIME),
};

static const Operation operations[] = {
    {MONTHS, MONTHS, TYPE_INTERVAL_YEAR_MONTH, add_counts, ADDS | SUBTRACTS},
    {SECONDS, SECONDS, TYPE_INTERVAL_DAY_TIME, add_times, ADDS | SUBTRACTS},
    {KIND(TYPE_DATE), KIND(TYPE_INT), TYPE_DATE, add_counts, ADDS | SUBTRACTS},
    {KIND(TYPE_DATE), MONTHS, TYPE_DATE, add_months_to_date, ADDS | SUBTRACTS | COMMUTES},
    {KIND(TYPE_TIMESTAMP), MONTHS, TYPE_TIMESTAMP, add_months_to_timestamp,
     ADDS | SUBTRACTS | COMMUTES},
    {KINDS_DATE, SECONDS, TYPE_TIMESTAMP, add_times, ADDS | SUBTRACTS | COMMUTES, true},
    {KINDS_DATE, KINDS_DATE, TYPE_INTERVAL_DAY_TIME, subtract_timestamps, SUBTRACTS, true},
};

static Value date_arithmetic(Expr *call, const Value *arguments) {
  const Arithmetic *arithmetic = call->state;
  return arithmetic->operation->apply(arguments[arithmetic->swapped],
                                      arguments[!arithmetic->swapped], arithmetic->sign);
}

static bool refuse_operands(Expr *call, bool subtract) {
  Arena *arena = call->context->statement;
  const Type *left = call_type(call, 0);
  const Type *right = call_type(call, 1);
  call_refuse(call, ERROR_WRONG_ARGUMENTS, "there is no %s %c %s", type_name(arena, left),
              subtract ? '-' : '+', type_name(arena, right));
  if (type_in(left, KINDS_STRING) || type_in(right, KINDS_STRING))
    return error_hint(call->context->error, "convert the string first: CAST(text AS TIMESTAMP)");
  if (type_in(left, KINDS_NUMBER) || type_in(right, KINDS_NUMBER))
    return error_hint(call->context->error, "give the number a unit, as in INTERVAL (n) DAY");
  return false;
}

bool bind_date_arithmetic(Expr *call, bool subtract) {
  for (size_t i = 0; i < 2 * COUNT_OF(operations); i++) {
    const Operation *operation = &operations[i / 2];
    bool swapped = i % 2;
    bool allowed = swapped ? !subtract && (operation->uses & COMMUTES)
                           : operation->uses & (subtract ? SUBTRACTS : ADDS);
    if (!allowed || !type_in(call_type(call, swapped), operation->left) ||
        !type_in(call_type(call, !swapped), operation->right))
      continue;
    for (size_t side = 0; side < 2; side++)
      if (operation->as_timestamps && call_type(call, side)->kind == TYPE_DATE)
        call_convert(call, side, type_of(TYPE_TIMESTAMP));
    Arithmetic arithmetic = {operation, subtract ? -1 : 1, swapped};
    call->state = arena_copy(call->context->statement, &arithmetic, sizeof arithmetic);
    call->type = type_of(operation->result);
    call->kernel = date_arithmetic;
    return true;
  }
  return refuse_operands(call, subtract);
}

// INTERVAL

typedef struct Unit {
  const char *name;
  TypeKind kind;
  int size; // in months or seconds
  Kernel *kernel;
} Unit;

static Value refuse_amount(Expr *call, Value amount, const char *wanted) {
  if (value_is_null(amount)) return call_fail(call, "the amount of an INTERVAL is NULL");
  return call_fail(call, "the amount '%.*s' is not %s",
                   TEXT_FORMAT(error_excerpt(value_as_text(amount))), wanted);
}

static Value interval_of_count(Expr *call, const Value *arguments) {
  const Unit *unit = call->state;
  Value count = arguments[1];
  if (!value_is_null(count)) {
    Text text = value_as_text(count);
    bool fraction = text_find_byte(text, 0, '.') != TEXT_NOWHERE;
    if (!fraction) count = cast_parse_integer(text, TYPE_INT);
    if (!fraction && !value_is_null(count)) {
      int64_t size = count.integer * unit->size;
      return unit->kind == TYPE_INTERVAL_YEAR_MONTH ? value_integer((int32_t)size)
                                                    : value_time(size, 0);
    }
  }
  return refuse_amount(call, arguments[1], "a whole number that fits an int");
}

static Value interval_of_seconds(Expr *call, const Value *arguments) {
  // Places beyond the ninth are dropped, not rounded.
  static const Type exact = {.kind = TYPE_DECIMAL, .precision = 38, .scale = 27};
  static const int64_t per_nanosecond = 1000000000000000000;
  Context *context = call->context;
  Value seconds =
      value_cast(context->row, context->scratch, arguments[1], type_of(TYPE_STRING), &exact);
  if (!value_is_missing(seconds)) {
    Int128 nanoseconds = *seconds.decimal / per_nanosecond;
    Int128 whole = nanoseconds / NANOSECONDS_PER_SECOND;
    if (whole >= INT32_MIN && whole <= INT32_MAX) return time_normalize(0, (int64_t)nanoseconds);
  }
  return refuse_amount(call, arguments[1], "a number of seconds that fits an int");
}

static Value interval_of_fields(Expr *call, const Value *arguments) {
  TypeKind kind = call->type->kind;
  if (!value_is_null(arguments[1])) {
    Text text = value_as_text(arguments[1]);
    Value interval = interval_parse(text, kind);
    if (!value_is_null(interval) && text_trim(text).length == text.length) return interval;
  }
  return refuse_amount(call, arguments[1],
                       kind == TYPE_INTERVAL_YEAR_MONTH
                           ? "years-months, such as '1-6', with at most 11 months"
                           : "days hours:minutes:seconds, such as '1 12:30:00'");
}

static const Unit units[] = {
    {"year", TYPE_INTERVAL_YEAR_MONTH, 12, interval_of_count},
    {"month", TYPE_INTERVAL_YEAR_MONTH, 1, interval_of_count},
    {"year to month", TYPE_INTERVAL_YEAR_MONTH, 0, interval_of_fields},
    {"day", TYPE_INTERVAL_DAY_TIME, SECONDS_PER_DAY, interval_of_count},
    {"hour", TYPE_INTERVAL_DAY_TIME, SECONDS_PER_HOUR, interval_of_count},
    {"minute", TYPE_INTERVAL_DAY_TIME, SECONDS_PER_MINUTE, interval_of_count},
    {"second", TYPE_INTERVAL_DAY_TIME, 1, interval_of_seconds},
    {"day to second", TYPE_INTERVAL_DAY_TIME, 0, interval_of_fields},
};

static bool bind_interval(Expr *call) {
  const Value *name = call_constant(call, 0);
  for (size_t i = 0; name && !value_is_null(*name) && i < COUNT_OF(units); i++) {
    if (!text_is(value_as_text(*name), units[i].name)) continue;
    call->state = (void *)&units[i];
    call->type = type_of(units[i].kind);
    call->kernel = units[i].kernel;
    return true;
  }
  return call_refuse(call, ERROR_ARGUMENT_TYPE, "the unit of an INTERVAL is not known");
}

// interval_year_month(text) and interval_day_time(text), which give NULL where INTERVAL fails.
static Value interval_from_text(Expr *call, const Value *arguments) {
  return interval_parse(value_as_text(arguments[0]), call->type->kind);
}

static const Function functions[] = {
    {.name = "internal_interval",
     .least = 2,
     .most = 2,
     .parameters = {{KIND(TYPE_STRING)},
                    {KINDS_STRING | KINDS_INTEGER | KIND(TYPE_DECIMAL), TYPE_STRING}},
     .bind = bind_interval,
     .nulls = NULLS_REACH_KERNEL,
     .internal = true},
    {.name = "interval_year_month",
     .least = 1,
     .most = 1,
     .parameters = {{KINDS_PRIMITIVE, TYPE_STRING}},
     .result = TYPE_INTERVAL_YEAR_MONTH,
     .kernel = interval_from_text,
     .internal = true},
    {.name = "interval_day_time",
     .least = 1,
     .most = 1,
     .parameters = {{KINDS_PRIMITIVE, TYPE_STRING}},
     .result = TYPE_INTERVAL_DAY_TIME,
     .kernel = interval_from_text,
     .internal = true},
};

const Family date_arithmetic_family = {functions, COUNT_OF(functions)};
