// from_utc_timestamp and to_utc_timestamp.
#include "functions/function.h"
#include "jdk/zone.h"

typedef struct ZoneChoice {
  Zone *fixed; // where the argument is a constant that names one
  ZoneCache cache;
} ZoneChoice;

static Value fail_on_zone(Expr *call, Text name) {
  Arena *arena = call->context->row;
  call_fail(call, "there is no time zone '%.*s'", TEXT_FORMAT(error_excerpt(name)));
  size_t count;
  const Text *regions = zone_list_regions(arena, &count);
  NearestName nearest = {.word = name};
  for (size_t i = 0; i < count; i++) nearest_name_offer(&nearest, regions[i]);
  Error *error = call->context->error;
  if (!count) error_hint(error, "the system has no tz database: install tzdata, or set TZDIR");
  if (name.length > strlen("PDT")) error_suggest(error, &nearest);
  error_hint(error, "write a region or an offset, such as 'America/New_York', 'UTC' or '+08:00'");
  return value_failed();
}

// The variant is true for the way to UTC.
static Value shift_timestamp(Expr *call, const Value *arguments) {
  ZoneChoice *choice = call->state;
  Text name = value_as_text(arguments[1]);
  Zone *zone = choice->fixed ? choice->fixed : zone_cache_find(&choice->cache, name);
  if (!zone) return fail_on_zone(call, name);
  int64_t seconds = arguments[0].integer;
  seconds = call->function->variant ? zone_to_instant(zone, seconds) : zone_to_local(zone, seconds);
  return value_time(seconds, arguments[0].nanoseconds);
}

static bool bind_shift(Expr *call) {
  Arena *arena = call->context->statement;
  ZoneChoice *choice = ARENA_NEW(arena, ZoneChoice);
  choice->cache = (ZoneCache){.arena = arena, .short_names = true};
  const Value *name = call_constant(call, 1);
  if (name && !value_is_null(*name))
    choice->fixed = zone_open_with_short_names(arena, value_as_text(*name));
  call->state = choice;
  return true;
}

#define SHIFT(to_utc)                                                                              \
  .least = 2, .most = 2,                                                                           \
  .parameters = {{KINDS_PRIMITIVE & ~(KINDS_INTERVAL | KIND(TYPE_BINARY)), TYPE_TIMESTAMP},        \
                 {KINDS_PRIMITIVE, TYPE_STRING}},                                                  \
  .type_error = ERROR_WRONG_ARGUMENTS, .result = TYPE_TIMESTAMP, .kernel = shift_timestamp,        \
  .bind = bind_shift, .variant = (to_utc)

static const Function functions[] = {
    {.name = "from_utc_timestamp", SHIFT(false)},
    {.name = "to_utc_timestamp", SHIFT(true)},
};

const Family time_zones_family = {functions, COUNT_OF(functions)};
