// A zone's changes of offset, from a file of the tz database (TZif, RFC 8536).
//
// The C library reads these files too, but only for one zone a process. ICU's copy of the data is
// as old as its release, while the system's follows changes in the law.
#pragma once

#include "base/text.h"

typedef struct ZoneRules ZoneRules;

// A stretch of time with one offset. Instants count seconds since 1970, UTC.
typedef struct ZoneSpan {
  int64_t from;
  int64_t until; // the first instant after it
  int offset;    // seconds east of Greenwich
  bool daylight;
} ZoneSpan;

// NULL if the file is missing or is no TZif file of version 2 or later.
const ZoneRules *zone_rules_read(Arena *arena, const char *path);

// The same from a file's bytes, which must last as long as the rules.
const ZoneRules *zone_rules_parse(Arena *arena, Text file);

ZoneSpan zone_rules_span(const ZoneRules *rules, int64_t instant);

// What the zone calls its standard or its daylight time today, such as "CET" or "+0545"; empty if
// it has none.
Text zone_rules_abbreviation(const ZoneRules *rules, bool daylight);

// Whether what the database calls daylight time is the winter's, as in Ireland.
bool zone_rules_inverted(const ZoneRules *rules);
