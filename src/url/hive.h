// A URL as parse_url reads it, which is as java.net.URL does.
#pragma once

#include "url/parts.h"

typedef enum HiveVersion {
  HIVE_4, // on Java 21
  HIVE_3, // on Java 8, which checks less of the authority
} HiveVersion;

// Splits valid UTF-8, or returns false with the refusal in `parts`. A URL that has no host has an
// empty one, as in Java.
bool hive_url_split(Text url, HiveVersion version, UrlParts *parts);

// The refusals that have causes worth telling apart.
extern const NullReason hive_url_no_scheme;
extern const NullReason hive_url_unknown_scheme;
extern const NullReason hive_url_bad_host;
extern const NullReason hive_url_bad_port;

// What parse_url's second argument can name.
typedef enum HivePart {
  PART_PROTOCOL,
  PART_AUTHORITY,
  PART_USERINFO,
  PART_HOST,
  PART_PATH,
  PART_QUERY,
  PART_REF,
  PART_FILE,
  PART_UNKNOWN, // also the number of parts
} HivePart;

// Names are exact and in upper case.
HivePart hive_part_find(Text name);
const char *hive_part_name(HivePart part);

// A part of any reading's result, or NULL with the reason: the refusal, or the part's absence.
Value hive_part_value(const UrlParts *parts, HivePart part);

// The reason why a part is NULL in a URL that was accepted.
const NullReason *hive_part_absence(HivePart part);
