// Time zones by the names that Java's ZoneId knows, from the system's tz database.
#pragma once

#include "jdk/date_text.h"
#include "jdk/zone_file.h"

enum { ZONE_MAX_OFFSET = 18 * 3600, ZONE_MAX_NAME = 64 };

// It remembers its last look-up, so it belongs to one thread.
typedef struct Zone {
  Text id;                // as Java prints it: "Europe/Paris", "GMT+08:00", "Z"
  const ZoneRules *rules; // NULL for a fixed offset
  ZoneSpan recent;
} Zone;

// Whether ZoneId.of takes the name: a region, an offset, or GMT, UTC or UT with an offset.
bool zone_exists(Text name);

// The names of all the regions.
Text *zone_list_regions(Arena *arena, size_t *count);

// The zone of that name, or NULL.
Zone *zone_open(Arena *arena, Text name);

// The same, where "PST" and Java's other old three-letter names also count.
Zone *zone_open_with_short_names(Arena *arena, Text name);

// The zone that a setting names. NULL or "LOCAL" is the system's: $TZ, or else /etc/localtime.
// What cannot be found is UTC.
Zone *zone_open_setting(Arena *arena, const char *name);

// The stretch of time with one offset in which an instant lies. Valid until the next look-up.
static inline const ZoneSpan *zone_span(Zone *zone, int64_t instant) {
  if (instant < zone->recent.from || instant >= zone->recent.until)
    zone->recent = zone_rules_span(zone->rules, instant);
  return &zone->recent;
}

// What the zone's clocks show at an instant. Both count seconds since 1970.
static inline int64_t zone_to_local(Zone *zone, int64_t instant) {
  return instant + zone_span(zone, instant)->offset;
}

// The reverse. A time that the clocks skipped or showed twice is read with the earlier offset.
int64_t zone_to_instant(Zone *zone, int64_t local);

// Reads "+01:00" or "+01:00:30" and moves past it, or stays where it is.
bool zone_take_offset(DateCursor *cursor, int *offset);

// Reads "Z", such an offset, or GMT, UTC or UT and perhaps such an offset; or stays where it is.
bool zone_take_fixed(DateCursor *cursor, int *offset);

// Zones that were named in the data, kept so that each is read once. Start from `{.arena = ...}`.
typedef struct ZoneCache {
  Arena *arena;
  bool short_names; // as zone_open_with_short_names
  struct ZoneCacheEntry *entries;
  size_t count;
  Arena *overflow; // holds the one zone for which there was no room
} ZoneCache;

// The zone of that name, or NULL. Valid until the next call.
Zone *zone_cache_find(ZoneCache *cache, Text name);
