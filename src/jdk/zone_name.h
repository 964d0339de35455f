// What people call a time zone in a date: "PST" or "Pacific Standard Time".
#pragma once

#include "jdk/zone.h"

typedef enum ZoneSpelling {
  SPELLING_ID,
  SPELLING_SHORT,
  SPELLING_FULL,
  SPELLING_COUNT
} ZoneSpelling;

// The names that have been looked up, for one thread. Start from `{.zones.arena = ...}`.
typedef struct ZoneNames {
  ZoneCache zones;
  struct SpellingList *lists[SPELLING_COUNT];
  Text printed[2][2]; // by daylight, then by fullness
} ZoneNames;

// At most ZONE_MAX_NAME bytes, and empty if the name is not known. All calls with the same `names`
// must be for one zone.
Text zone_name(ZoneNames *names, const Zone *zone, bool daylight, bool full);

// Reads an offset or a region in any case, or a name of that spelling. NULL if none comes next.
Zone *zone_name_take(ZoneNames *names, DateCursor *cursor, ZoneSpelling spelling);
