// Splits a URL as java.net.URL does: by delimiters alone, and then checks only the scheme and the
// authority. The rules were found by observing Hive; plain.h is the fast path.
#include "url/hive.h"

#include <unicode/uchar.h>

#include "base/utf8.h"
#include "url/hive_authority.h"

const NullReason hive_url_no_scheme = {"the URL has no scheme",
                                       "start it with http:// or https://"};
const NullReason hive_url_unknown_scheme = {
    "Java knows only the schemes http, https, ftp, file, jar, mailto, jrt and jmod",
    "url.part reads any scheme"};

static const NullReason empty_url = {"the URL is empty"};
static const NullReason no_address = {"a mailto: URL needs an address"};
static const NullReason jar_without_entry = {"a jar: URL needs !/ after the archive's own URL"};
static const NullReason jar_in_jar = {"a jar: URL cannot hold another"};
static const NullReason jar_not_first = {"nothing may stand before jar:, not even a space"};

static const struct {
  const char *name;
  NullReason absence;
} part_table[PART_UNKNOWN] = {
    [PART_PROTOCOL] = {"PROTOCOL", {"the URL has no scheme"}},
    [PART_AUTHORITY] = {"AUTHORITY", {"the URL has no authority (no // after the scheme)"}},
    [PART_USERINFO] = {"USERINFO", {"the URL has no user (no user@ before the host)"}},
    [PART_HOST] = {"HOST", {"the URL has no host"}},
    [PART_PATH] = {"PATH", {"the URL has no path"}},
    [PART_QUERY] = {"QUERY", {"the URL has no query (no ? after the path)"}},
    [PART_REF] = {"REF", {"the URL has no fragment (no #)"}},
    [PART_FILE] = {"FILE", {"the URL has no path"}},
};

HivePart hive_part_find(Text name) {
  HivePart part = PART_PROTOCOL;
  while (part < PART_UNKNOWN && !text_is(name, part_table[part].name)) part++;
  return part;
}

const char *hive_part_name(HivePart part) {
  return part_table[part].name;
}

const NullReason *hive_part_absence(HivePart part) {
  return &part_table[part].absence;
}

static Text part_text(const UrlParts *parts, HivePart part) {
  switch (part) {
  case PART_PROTOCOL: return parts->scheme;
  case PART_AUTHORITY: return parts->authority;
  case PART_USERINFO: return parts->userinfo;
  case PART_HOST: return parts->host;
  case PART_PATH: return parts->path;
  case PART_QUERY: return parts->query;
  case PART_REF: return parts->fragment;
  default: return url_file(parts);
  }
}

Value hive_part_value(const UrlParts *parts, HivePart part) {
  if (parts->refusal) return value_null_at(parts->refusal, parts->offset);
  Text text = part_text(parts, part);
  return text.bytes ? value_text(text) : value_null(hive_part_absence(part));
}

static bool starts_ignoring_case(Text text, Text prefix) {
  return text.length >= prefix.length &&
         text_equal_ignoring_case(text_slice(text, 0, prefix.length), prefix);
}

// The scheme as a constant in lower case, or NULL bytes if Java has no handler for it.
static Text known_scheme(Text scheme, HiveVersion version) {
  static const char *const known[][9] = {
      [HIVE_4] = {"http", "https", "ftp", "file", "jar", "mailto", "jrt", "jmod"},
      [HIVE_3] = {"http", "https", "ftp", "file", "jar", "mailto", "netdoc"},
  };
  for (const char *const *name = known[version]; *name; name++)
    if (text_equal_ignoring_case(scheme, text_of(*name))) return text_of(*name);
  return (Text){0};
}

// Cuts `text` at the delimiter at `mark`, and returns what followed it.
static Text cut_at(Text *text, size_t mark) {
  if (mark == TEXT_NOWHERE) return (Text){0};
  Text after = text_from(*text, mark + 1);
  text->length = mark;
  return after;
}

static size_t offset_in(Text url, Text view) {
  return (size_t)(view.bytes - url.bytes);
}

// Java's String.isBlank: the spaces that do not break count as text.
static bool is_blank(Text text, HiveVersion version) {
  enum { MONGOLIAN_VOWEL_SEPARATOR = 0x180E };
  for (size_t at = 0; at < text.length;) {
    uint32_t code_point = utf8_next(text, &at);
    if (version == HIVE_3 && code_point == MONGOLIAN_VOWEL_SEPARATOR) continue;
    if (!u_isWhitespace((UChar32)code_point)) return false;
  }
  return true;
}

// mailto: and jar: have no authority, and their query follows the last question mark.
static bool split_opaque(Text rest, UrlParts *parts) {
  parts->query = cut_at(&rest, text_find_last_byte(rest, '?'));
  parts->path = rest;
  return true;
}

static bool split_mailto(Text url, Text rest, HiveVersion version, UrlParts *parts) {
  if (is_blank(rest, version)) return url_refuse(parts, &no_address, offset_in(url, rest));
  parts->fragment = (Text){0};
  return split_opaque(rest, parts);
}

static size_t last_entry_mark(Text text) {
  for (size_t end = text.length; end >= 2; end--)
    if (text.bytes[end - 2] == '!' && text.bytes[end - 1] == '/') return end - 2;
  return TEXT_NOWHERE;
}

static bool split_url(Text url, HiveVersion version, bool in_jar, UrlParts *parts);

// Java's handler for jar: goes back to the untrimmed text.
static bool split_jar(Text url, Text rest, HiveVersion version, UrlParts *parts) {
  if (parts->fragment.bytes) parts->fragment = text_from(url, offset_in(url, parts->fragment));
  if (offset_in(url, rest) != parts->scheme.length + 1) {
    bool only_fragment = !rest.length && parts->fragment.bytes;
    return only_fragment || url_refuse(parts, &jar_not_first, 0);
  }
  size_t mark = last_entry_mark(rest);
  if (mark == TEXT_NOWHERE) return url_refuse(parts, &jar_without_entry, VALUE_NO_OFFSET);
  UrlParts archive;
  if (split_url(text_slice(rest, 0, mark), version, true, &archive))
    return split_opaque(rest, parts);
  size_t offset = archive.offset == VALUE_NO_OFFSET ? 0 : archive.offset;
  return url_refuse(parts, archive.refusal, offset_in(url, rest) + offset);
}

static bool split_hierarchical(Text url, Text rest, HiveVersion version, UrlParts *parts) {
  parts->query = cut_at(&rest, text_find_byte(rest, 0, '?'));
  parts->path = rest;
  if (!text_starts_with(rest, TEXT("//")) || text_starts_with(rest, TEXT("////"))) return true;
  size_t slash = text_find_byte(rest, 2, '/');
  size_t end = LESSER(slash, rest.length);
  parts->authority = text_slice(rest, 2, end);
  parts->path = text_from(rest, end);
  return hive_authority_split(url, version, parts);
}

static bool split_url(Text url, HiveVersion version, bool in_jar, UrlParts *parts) {
  Text rest = text_trim(url);
  if (!rest.length) return url_refuse(parts, &empty_url, VALUE_NO_OFFSET);
  if (starts_ignoring_case(rest, TEXT("url:"))) rest = text_from(rest, TEXT("url:").length);
  size_t start = offset_in(url, rest);
  size_t length = url_scheme_length(rest);
  if (!length) return url_refuse(parts, &hive_url_no_scheme, start);
  *parts = (UrlParts){.scheme = known_scheme(text_slice(rest, 0, length), version)};
  if (!parts->scheme.bytes) return url_refuse(parts, &hive_url_unknown_scheme, start);

  rest = text_from(rest, length + 1);
  parts->host = text_slice(rest, 0, 0);
  parts->fragment = cut_at(&rest, text_find_byte(rest, 0, '#'));
  if (text_is(parts->scheme, "mailto")) return split_mailto(url, rest, version, parts);
  if (!text_is(parts->scheme, "jar")) return split_hierarchical(url, rest, version, parts);
  return in_jar ? url_refuse(parts, &jar_in_jar, start) : split_jar(url, rest, version, parts);
}

bool hive_url_split(Text url, HiveVersion version, UrlParts *parts) {
  return split_url(url, version, false, parts);
}
