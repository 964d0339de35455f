// Which names are time zones, and what they stand for.
#include "jdk/zone.h"

#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "jdk/calendar.h"

static const struct {
  char name[4];
  const char *meaning;
} short_names[] = {
    {"ACT", "Australia/Darwin"},
    {"AET", "Australia/Sydney"},
    {"AGT", "America/Argentina/Buenos_Aires"},
    {"ART", "Africa/Cairo"},
    {"AST", "America/Anchorage"},
    {"BET", "America/Sao_Paulo"},
    {"BST", "Asia/Dhaka"},
    {"CAT", "Africa/Harare"},
    {"CNT", "America/St_Johns"},
    {"CST", "America/Chicago"},
    {"CTT", "Asia/Shanghai"},
    {"EAT", "Africa/Addis_Ababa"},
    {"ECT", "Europe/Paris"},
    {"EST", "-05:00"},
    {"HST", "-10:00"},
    {"IET", "America/Indiana/Indianapolis"},
    {"IST", "Asia/Kolkata"},
    {"JST", "Asia/Tokyo"},
    {"MIT", "Pacific/Apia"},
    {"MST", "-07:00"},
    {"NET", "Asia/Yerevan"},
    {"NST", "Pacific/Auckland"},
    {"PLT", "Asia/Karachi"},
    {"PNT", "America/Phoenix"},
    {"PRT", "America/Puerto_Rico"},
    {"PST", "America/Los_Angeles"},
    {"SST", "Pacific/Guadalcanal"},
    {"VST", "Asia/Ho_Chi_Minh"},
};

// Offsets

static bool join_offset(int sign, int64_t hours, int64_t minutes, int64_t seconds, int *offset) {
  int64_t size = hours * SECONDS_PER_HOUR + minutes * SECONDS_PER_MINUTE + seconds;
  *offset = sign * (int)size;
  return size <= ZONE_MAX_OFFSET;
}

bool zone_take_offset(DateCursor *cursor, int *offset) {
  DateCursor ahead = *cursor;
  int sign;
  int64_t hours, minutes, seconds = 0;
  if (!cursor_sign(&ahead, &sign) || !cursor_digits(&ahead, 2, 2, &hours) ||
      !cursor_sixtieths(&ahead, true, &minutes))
    return false;
  cursor_sixtieths(&ahead, true, &seconds);
  if (!join_offset(sign, hours, minutes, seconds, offset)) return false;
  *cursor = ahead;
  return true;
}

static size_t prefix_length(Text name) {
  if (text_starts_with(name, TEXT("UTC")) || text_starts_with(name, TEXT("GMT"))) return 3;
  return text_starts_with(name, TEXT("UT")) ? 2 : 0;
}

bool zone_take_fixed(DateCursor *cursor, int *offset) {
  size_t prefix = prefix_length(cursor_rest(*cursor));
  cursor->at += prefix;
  if (zone_take_offset(cursor, offset)) return true;
  *offset = 0;
  return prefix || cursor_take(cursor, 'Z');
}

// A whole name of a fixed zone, in which the offset may also be +h, +hh, +hhmm or +hhmmss.
static bool parse_fixed(Text name, int *offset) {
  size_t prefix = prefix_length(name);
  *offset = 0;
  if (text_is(name, "Z") || (prefix && prefix == name.length)) return true;
  DateCursor cursor = cursor_of(text_from(name, prefix));
  int sign;
  int64_t hours, minutes = 0, seconds = 0;
  if (!cursor_sign(&cursor, &sign)) return false;
  Text digits = cursor_rest(cursor);
  if (!cursor_digits(&cursor, digits.length == 1 ? 1 : 2, 2, &hours)) return false;
  bool colon = digits.length > 2 && digits.bytes[2] == ':';
  if (cursor_sixtieths(&cursor, colon, &minutes)) cursor_sixtieths(&cursor, colon, &seconds);
  return cursor_at_end(cursor) && join_offset(sign, hours, minutes, seconds, offset);
}

static Text fixed_id(Arena *arena, Text prefix, int offset) {
  if (offset == 0) return prefix.length ? text_copy(arena, prefix) : TEXT("Z");
  int size = abs(offset);
  Text id = text_format(arena, "%.*s%c%02d:%02d:%02d", TEXT_FORMAT(prefix), offset < 0 ? '-' : '+',
                        size / SECONDS_PER_HOUR, size / 60 % 60, size % 60);
  return size % 60 ? id : text_slice(id, 0, id.length - 3);
}

static Zone *fixed_zone(Arena *arena, Text id, int offset) {
  Zone *zone = ARENA_NEW(arena, Zone);
  zone->id = id;
  zone->recent = (ZoneSpan){.from = INT64_MIN, .until = INT64_MAX, .offset = offset};
  return zone;
}

// Regions

// A region starts with a capital and has no dot, so it can name nothing outside the database, nor
// its tables and its posix/ and right/ copies.
static bool may_be_region(Text name) {
  static const char *const not_in_java[] = {"EST", "HST", "MST", "ROC", "Factory"};
  if (name.length == 0 || name.length > ZONE_MAX_NAME || !ascii_is_upper(name.bytes[0]))
    return false;
  for (size_t at = 1; at < name.length; at++) {
    char c = name.bytes[at];
    bool separator = c == '/' && name.bytes[at - 1] != '/';
    if (!ascii_is_alphanumeric(c) && !separator && c != '_' && c != '+' && c != '-') return false;
  }
  for (size_t i = 0; i < COUNT_OF(not_in_java); i++)
    if (text_is(name, not_in_java[i])) return false;
  return true;
}

static const char *database_folder(void) {
  const char *folder = getenv("TZDIR");
  return folder && *folder ? folder : "/usr/share/zoneinfo";
}

static bool region_path(Text name, char path[PATH_MAX]) {
  return may_be_region(name) &&
         snprintf(path, PATH_MAX, "%s/%.*s", database_folder(), TEXT_FORMAT(name)) < PATH_MAX;
}

static Zone *zone_from_file(Arena *arena, Text id, const char *path) {
  const ZoneRules *rules = zone_rules_read(arena, path);
  if (!rules) return NULL;
  Zone *zone = ARENA_NEW(arena, Zone);
  zone->id = text_copy(arena, id);
  zone->rules = rules;
  return zone;
}

bool zone_exists(Text name) {
  int offset;
  char path[PATH_MAX];
  struct stat status;
  return parse_fixed(name, &offset) ||
         (region_path(name, path) && stat(path, &status) == 0 && S_ISREG(status.st_mode));
}

Text *zone_list_regions(Arena *arena, size_t *count) {
  const char *folder = database_folder();
  Text *regions = NULL;
  *count = 0;
  glob_t found = {0};
  glob(text_format(arena, "%s/[A-Z]{*,*/*,*/*/*}", folder).bytes, GLOB_BRACE, NULL, &found);
  for (size_t i = 0; i < found.gl_pathc; i++) {
    Text name = text_of(found.gl_pathv[i] + strlen(folder) + 1);
    if (zone_exists(name)) ARENA_APPEND(arena, regions, *count, text_copy(arena, name));
  }
  globfree(&found);
  return regions;
}

Zone *zone_open(Arena *arena, Text name) {
  int offset;
  if (parse_fixed(name, &offset))
    return fixed_zone(arena, fixed_id(arena, text_slice(name, 0, prefix_length(name)), offset),
                      offset);
  char path[PATH_MAX];
  return region_path(name, path) ? zone_from_file(arena, name, path) : NULL;
}

Zone *zone_open_with_short_names(Arena *arena, Text name) {
  for (size_t i = 0; i < COUNT_OF(short_names); i++)
    if (text_is(name, short_names[i].name))
      return zone_open(arena, text_of(short_names[i].meaning));
  return zone_open(arena, name);
}

// "Europe/Paris" from a path that leads into the database.
static Text region_in_path(Text path) {
  size_t at = text_find(path, 0, TEXT("zoneinfo/"));
  return at == TEXT_NOWHERE ? path : text_from(path, at + strlen("zoneinfo/"));
}

static Zone *open_system_zone(Arena *arena) {
  const char *name = getenv("TZ");
  if (name && *name == ':') name++;
  if (name && *name && *name != '/') return zone_open_with_short_names(arena, text_of(name));
  const char *path = name && *name ? name : "/etc/localtime";
  char target[PATH_MAX];
  ssize_t length = readlink(path, target, sizeof target);
  Text id = region_in_path(length > 0 ? (Text){target, (size_t)length} : text_of(path));
  return zone_from_file(arena, id, path);
}

Zone *zone_open_setting(Arena *arena, const char *name) {
  bool system = !name || !*name || text_equal_ignoring_case(text_of(name), TEXT("LOCAL"));
  Zone *zone = system ? open_system_zone(arena) : zone_open(arena, text_of(name));
  return zone ? zone : fixed_zone(arena, TEXT("UTC"), 0);
}

int64_t zone_to_instant(Zone *zone, int64_t local) {
  const ZoneSpan *span = zone_span(zone, local - SECONDS_PER_DAY);
  while (span->until < local + SECONDS_PER_DAY) {
    int64_t change = span->until;
    int before = span->offset;
    span = zone_span(zone, change);
    if (local < change + GREATER(before, span->offset)) return local - before;
  }
  return local - span->offset;
}

// The cache

// Room for every region, at most half full.
enum { CACHE_SLOTS = 2048 };

typedef struct ZoneCacheEntry {
  Text name; // NULL bytes in a free slot
  Zone *zone;
} ZoneCacheEntry;

static void free_overflow(void *arena) {
  arena_free(arena);
}

static Zone *open_for_cache(const ZoneCache *cache, Arena *arena, Text name) {
  return cache->short_names ? zone_open_with_short_names(arena, name) : zone_open(arena, name);
}

Zone *zone_cache_find(ZoneCache *cache, Text name) {
  if (name.length == 0 || name.length > ZONE_MAX_NAME) return NULL;
  if (!cache->entries) {
    cache->entries = arena_allocate_zeroed(cache->arena, CACHE_SLOTS * sizeof(ZoneCacheEntry));
    cache->overflow = ARENA_NEW(cache->arena, Arena);
    arena_on_reset(cache->arena, free_overflow, cache->overflow);
  }
  size_t slot = text_hash(name) % CACHE_SLOTS;
  for (; cache->entries[slot].name.bytes; slot = (slot + 1) % CACHE_SLOTS)
    if (text_equal(cache->entries[slot].name, name)) return cache->entries[slot].zone;
  if (cache->count == CACHE_SLOTS / 2) {
    arena_reset(cache->overflow);
    return open_for_cache(cache, cache->overflow, name);
  }
  cache->count++;
  cache->entries[slot] =
      (ZoneCacheEntry){text_copy(cache->arena, name), open_for_cache(cache, cache->arena, name)};
  return cache->entries[slot].zone;
}
