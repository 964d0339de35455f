// Short names come from the tz database and the table below, and full names from ICU.
#include "jdk/zone_name.h"

#include <unicode/ucal.h>
#include <unicode/ustring.h>

// The zone that Hive takes each short name for, as recorded from it. The first row with a name
// wins, which is why IST is UTC and BST is Bougainville. A name gives the zone and not the offset:
// PST in July is daylight time.
static const struct NamedZone {
  const char *region;
  const char *standard;
  const char *daylight;
  const char *others; // separated by spaces
} named_zones[] = {
    {"UTC", "UTC"},
    {"GMT", "GMT"},
    {"America/New_York", "EST", "EDT", "ET"},
    {"America/Chicago", "CST", "CDT", "CT"},
    {"America/Denver", "MST", "MDT"},
    {"America/Los_Angeles", "PST", "PDT", "PT"},
    {"Africa/Abidjan", "GMT", NULL, "IST"},
    {"Africa/Johannesburg", "SAST"},
    {"Africa/Lagos", "WAT"},
    {"Africa/Maputo", "CAT"},
    {"Africa/Nairobi", "EAT"},
    {"America/Argentina/Buenos_Aires", "ART"},
    {"America/Asuncion", "PYT", "PYST"},
    {"America/Bogota", "COT"},
    {"America/Caracas", "VET"},
    {"America/Cayenne", "GFT"},
    {"America/Guayaquil", "ECT"},
    {"America/Guyana", "GYT"},
    {"America/Halifax", "AST", "ADT"},
    {"America/Juneau", "AKST", "AKDT", "AKT"},
    {"America/La_Paz", "BOT"},
    {"America/Lima", "PET"},
    {"America/Manaus", "AMT"},
    {"America/Miquelon", "PMST", "PMDT"},
    {"America/Montevideo", "UYT"},
    {"America/Noronha", "FNT"},
    {"America/Nuuk", "WGT", "WGST"},
    {"America/Paramaribo", "SRT"},
    {"America/Rio_Branco", "ACT", "ACST"},
    {"America/Sao_Paulo", "BRT", "BRST"},
    {"America/Scoresbysund", "EGT", "EGST"},
    {"America/St_Johns", "NST", "NDT"},
    {"Antarctica/Davis", "DAVT"},
    {"Antarctica/Mawson", "MAWT"},
    {"Antarctica/Palmer", "CLT", "CLST"},
    {"Antarctica/Rothera", "ROTT"},
    {"Antarctica/Vostok", "VOST"},
    {"Atlantic/South_Georgia", "GST"},
    {"Asia/Almaty", "ALMT", NULL, "QOST"},
    {"Asia/Anadyr", "ANAT"},
    {"Asia/Aqtobe", "AQTT", NULL, "ORAT QYZT"},
    {"Asia/Ashgabat", "TMT"},
    {"Asia/Baku", "AZT"},
    {"Asia/Bangkok", "ICT", NULL, "CXT"},
    {"Asia/Bishkek", "KGT"},
    {"Asia/Dhaka", "BDT"},
    {"Asia/Dili", "TLT"},
    {"Asia/Dubai", "GST", NULL, "RET SCT"},
    {"Asia/Dushanbe", "TJT"},
    {"Asia/Hong_Kong", "HKT"},
    {"Asia/Hovd", "HOVT"},
    {"Asia/Irkutsk", "IRKT"},
    {"Asia/Jakarta", "WIB"},
    {"Asia/Jayapura", "WIT"},
    {"Asia/Kabul", "AFT"},
    {"Asia/Kamchatka", "PETT"},
    {"Asia/Karachi", "PKT"},
    {"Asia/Kathmandu", "NPT"},
    {"Asia/Kolkata", "IST", "IDT"},
    {"Asia/Krasnoyarsk", "KRAT"},
    {"Asia/Kuching", "MYT", NULL, "BNT"},
    {"Asia/Magadan", "MAGT"},
    {"Asia/Makassar", "WITA"},
    {"Asia/Novosibirsk", "NOVT"},
    {"Asia/Omsk", "OMST"},
    {"Asia/Riyadh", "AST", NULL, "SYOT"},
    {"Asia/Sakhalin", "SAKT"},
    {"Asia/Seoul", "KST"},
    {"Asia/Singapore", "SGT"},
    {"Asia/Srednekolymsk", "SRET"},
    {"Asia/Tashkent", "UZT"},
    {"Asia/Tbilisi", "GET"},
    {"Asia/Tehran", "IRST"},
    {"Asia/Thimphu", "BTT"},
    {"Asia/Tokyo", "JST"},
    {"Asia/Ulaanbaatar", "ULAT", NULL, "CHOT"},
    {"Asia/Urumqi", "XJT"},
    {"Asia/Vladivostok", "VLAT"},
    {"Asia/Yakutsk", "YAKT"},
    {"Asia/Yangon", "MMT", NULL, "CCT"},
    {"Asia/Yekaterinburg", "YEKT"},
    {"Atlantic/Azores", "AZOT", "AZOST"},
    {"Atlantic/Canary", "WET", "WEST"},
    {"Atlantic/Cape_Verde", "CVT"},
    {"Atlantic/Stanley", "FKT"},
    {"Australia/Adelaide", "ACST", "ACDT"},
    {"Australia/Eucla", "ACWST"},
    {"Australia/Lord_Howe", "LHST", "LHDT"},
    {"Australia/Perth", "AWST"},
    {"Australia/Sydney", "AEST", "AEDT"},
    {"Europe/Bucharest", "EET", "EEST"},
    {"Europe/Istanbul", "TRT"},
    {"Europe/Moscow", "MSK", NULL, "MT"},
    {"Europe/Paris", "CET", "CEST", "MET MEST"},
    {"Europe/Samara", "SAMT"},
    {"Indian/Chagos", "IOT"},
    {"Indian/Maldives", "MVT", NULL, "TFT"},
    {"Indian/Mauritius", "MUT"},
    {"Pacific/Apia", "WSST"},
    {"Pacific/Auckland", "NZST", "NZDT"},
    {"Pacific/Bougainville", "BST"},
    {"Pacific/Chatham", "CHAST", "CHADT"},
    {"Pacific/Easter", "EAST", "EASST"},
    {"Pacific/Efate", "VUT"},
    {"Pacific/Fakaofo", "TKT"},
    {"Pacific/Fiji", "FJT"},
    {"Pacific/Galapagos", "GALT"},
    {"Pacific/Gambier", "GAMT"},
    {"Pacific/Guadalcanal", "SBT", NULL, "PONT"},
    {"Pacific/Guam", "ChST"},
    {"Pacific/Honolulu", "HST", NULL, "HAST HADT"},
    {"Pacific/Kanton", "PHOT"},
    {"Pacific/Kiritimati", "LINT"},
    {"Pacific/Kosrae", "KOST"},
    {"Pacific/Marquesas", "MART"},
    {"Pacific/Nauru", "NRT"},
    {"Pacific/Niue", "NUT"},
    {"Pacific/Norfolk", "NFT", "NFST"},
    {"Pacific/Noumea", "NCT"},
    {"Pacific/Pago_Pago", "SST"},
    {"Pacific/Palau", "PWT"},
    {"Pacific/Port_Moresby", "PGT", NULL, "CHUT DDUT"},
    {"Pacific/Rarotonga", "CKT"},
    {"Pacific/Tahiti", "TAHT"},
    {"Pacific/Tarawa", "GILT", NULL, "MHT TVT WAKT WFT"},
    {"Pacific/Tongatapu", "TOT"},
    {"America/Santiago", "CLT", "CLST"},
    {"Asia/Ho_Chi_Minh", "ICT"},
    {"Asia/Kuala_Lumpur", "MYT"},
    {"Asia/Shanghai", "CST"},
    {"Europe/London", "GMT", "BST"},
};

static Text full_name(Arena *arena, Text region, bool daylight) {
  UChar id[ZONE_MAX_NAME], wide[ZONE_MAX_NAME];
  char name[ZONE_MAX_NAME];
  int32_t length = 0;
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(id, ZONE_MAX_NAME, &length, region.bytes, (int32_t)region.length, &status);
  UCalendar *calendar = ucal_open(id, length, "en", UCAL_GREGORIAN, &status);
  length = ucal_getTimeZoneDisplayName(calendar, daylight ? UCAL_DST : UCAL_STANDARD, "en", wide,
                                       ZONE_MAX_NAME, &status);
  ucal_close(calendar);
  u_strToUTF8(name, ZONE_MAX_NAME, &length, wide, length, &status);
  if (U_FAILURE(status)) return TEXT("");
  // For want of a name ICU gives an offset.
  Text found = {name, (size_t)length};
  return text_starts_with(found, TEXT("GMT")) ? TEXT("") : text_copy(arena, found);
}

static Text short_name(const Zone *zone, bool daylight) {
  Text name = zone_rules_abbreviation(zone->rules, daylight);
  if (name.length && name.length <= ZONE_MAX_NAME && ascii_is_letter(name.bytes[0])) return name;
  for (size_t i = 0; i < COUNT_OF(named_zones); i++) {
    const char *listed = daylight ? named_zones[i].daylight : named_zones[i].standard;
    if (listed && text_is(zone->id, named_zones[i].region)) return text_of(listed);
  }
  return TEXT("");
}

Text zone_name(ZoneNames *names, const Zone *zone, bool daylight, bool full) {
  Text *name = &names->printed[daylight][full];
  if (name->bytes) return *name;
  if (full && (zone->rules || text_is(zone->id, "UTC") || text_is(zone->id, "GMT")))
    *name = full_name(names->zones.arena, zone->id,
                      daylight != (zone->rules && zone_rules_inverted(zone->rules)));
  else
    *name = zone->rules ? short_name(zone, daylight) : zone->id;
  return *name;
}

// Reading names

typedef struct Spelling {
  Text name;
  Text region;
} Spelling;

typedef struct SpellingList {
  Spelling *spellings;
  size_t count;
  const Spelling *recent;
} SpellingList;

static void add_spelling(Arena *arena, SpellingList *list, Text name, Text region) {
  if (name.length) ARENA_APPEND(arena, list->spellings, list->count, ((Spelling){name, region}));
}

static void add_names(Arena *arena, SpellingList *list, const struct NamedZone *zone, bool full) {
  Text region = text_of(zone->region);
  add_spelling(arena, list, full ? full_name(arena, region, false) : text_of(zone->standard),
               region);
  if (zone->daylight)
    add_spelling(arena, list, full ? full_name(arena, region, true) : text_of(zone->daylight),
                 region);
  if (full || !zone->others) return;
  Text rest = text_of(zone->others);
  for (Text name; text_next_piece(&rest, ' ', &name);) add_spelling(arena, list, name, region);
}

static SpellingList *list_spellings(Arena *arena, ZoneSpelling spelling) {
  SpellingList *list = ARENA_NEW(arena, SpellingList);
  for (size_t i = 0; spelling != SPELLING_ID && i < COUNT_OF(named_zones); i++)
    add_names(arena, list, &named_zones[i], spelling == SPELLING_FULL);
  size_t count;
  const Text *regions = zone_list_regions(arena, &count);
  for (size_t i = 0; i < count; i++) add_spelling(arena, list, regions[i], regions[i]);
  return list;
}

// The longest spelling that comes next, or NULL.
static const Spelling *find_spelling(SpellingList *list, DateCursor cursor) {
  DateCursor ahead = cursor;
  if (list->recent && cursor_take_word(&ahead, list->recent->name) &&
      (cursor_at_end(ahead) || *ahead.at == ' '))
    return list->recent;
  list->recent = NULL;
  for (size_t i = 0; i < list->count; i++) {
    const Spelling *spelling = &list->spellings[i];
    ahead = cursor;
    if ((!list->recent || spelling->name.length > list->recent->name.length) &&
        cursor_take_word(&ahead, spelling->name))
      list->recent = spelling;
  }
  return list->recent;
}

// An offset, or GMT, UTC or UT and perhaps an offset.
static Zone *take_fixed(ZoneNames *names, DateCursor *cursor) {
  if (cursor_take_word(cursor, TEXT("GMT0"))) return zone_cache_find(&names->zones, TEXT("Z"));
  bool prefix = cursor_take_word(cursor, TEXT("GMT")) || cursor_take_word(cursor, TEXT("UTC")) ||
                cursor_take_word(cursor, TEXT("UT"));
  const char *start = cursor->at;
  int offset;
  if (zone_take_offset(cursor, &offset))
    return zone_cache_find(&names->zones, (Text){start, (size_t)(cursor->at - start)});
  return prefix ? zone_cache_find(&names->zones, TEXT("Z")) : NULL;
}

Zone *zone_name_take(ZoneNames *names, DateCursor *cursor, ZoneSpelling spelling) {
  Zone *zone = take_fixed(names, cursor);
  if (zone || cursor_at_end(*cursor) || !ascii_is_letter(*cursor->at)) return zone;
  // Zulu is the only name that starts with a Z.
  if (cursor_take_word(cursor, TEXT("Zulu")) || cursor_take_word(cursor, TEXT("Z")))
    return zone_cache_find(&names->zones, TEXT("Z"));
  if (!names->lists[spelling])
    names->lists[spelling] = list_spellings(names->zones.arena, spelling);
  const Spelling *found = find_spelling(names->lists[spelling], *cursor);
  if (!found) return NULL;
  cursor->at += found->name.length;
  return zone_cache_find(&names->zones, found->region);
}
