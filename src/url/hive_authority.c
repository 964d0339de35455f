#include "url/hive_authority.h"

#include <unicode/uchar.h>

#include "base/ascii.h"
#include "base/utf8.h"

const NullReason hive_url_bad_host = {"the host holds a character that Java does not allow there"};
const NullReason hive_url_bad_port = {"the port is not a number from 0 to 2147483647"};

static const NullReason bad_user = {"the user holds a character that Java does not allow there",
                                    "percent-encode it"};
static const NullReason open_bracket = {"the IPv6 address has no closing ]"};
static const NullReason bad_ipv6 = {"the host in brackets is not an IPv6 address"};
static const NullReason after_ipv6 = {"only :port may follow an IPv6 address"};

// Characters that become a delimiter when a host is normalised, as U+FF0F becomes a slash.
static bool looks_like_delimiter(uint32_t code_point) {
  static const uint16_t look_alikes[] = {0x2047, 0x2048, 0x2049, 0x2100, 0x2101, 0x2105,
                                         0x2106, 0x2A74, 0xFE55, 0xFE56, 0xFE5F, 0xFE6B,
                                         0xFF03, 0xFF0F, 0xFF1A, 0xFF1F, 0xFF20};
  for (size_t i = 0; i < COUNT_OF(look_alikes); i++)
    if (code_point == look_alikes[i]) return true;
  return false;
}

// What a piece of the authority may not hold, besides control characters.
typedef struct Forbidden {
  const char *marks;
  bool look_alikes;
} Forbidden;

static const Forbidden in_host[] = {[HIVE_4] = {" \"<>[\\]^`{|}", true}, [HIVE_3] = {"", true}};
static const Forbidden in_zone[] = {[HIVE_4] = {"[\\", false}, [HIVE_3] = {"", true}};
static const Forbidden in_userinfo = {"[\\]", false};
static const Forbidden in_unsplit_authority = {"\\", false};

// The first forbidden character, or NULL.
static const char *find_forbidden(Text text, Forbidden forbidden) {
  for (size_t at = 0; at < text.length;) {
    const char *start = text.bytes + at;
    uint32_t code_point = utf8_next(text, &at);
    if (ascii_is_alphanumeric((int)code_point)) continue;
    if (code_point < ' ' || code_point == 0x7F) return start;
    if (code_point < 0x80 ? strchr(forbidden.marks, (int)code_point) != NULL
                          : forbidden.look_alikes && looks_like_delimiter(code_point))
      return start;
  }
  return NULL;
}

// Whether `text` is ASCII digits of `base`, at least one, for a number up to `most`.
static bool is_number(Text text, int base, int most) {
  int number = 0;
  for (size_t at = 0; at < text.length; at++) {
    int digit = ascii_hex_value(text.bytes[at]);
    number = number * base + digit;
    if (digit < 0 || digit >= base || number > most) return false;
  }
  return text.length > 0;
}

static bool is_ipv4(Text text) {
  if (text.length > TEXT("255.255.255.255").length) return false;
  size_t count = 0;
  for (Text piece; text_next_piece(&text, '.', &piece); count++)
    if (!is_number(piece, 10, 0xFF)) return false;
  return count == 4;
}

enum { IPV6_GROUPS = 8 };

// The 16-bit groups between single colons, or more than an address has if one is malformed.
static size_t count_groups(Text text, bool ends_address) {
  if (!text.length) return 0;
  size_t count = 0;
  for (Text group; text_next_piece(&text, ':', &group); count++) {
    if (ends_address && !text.bytes && is_ipv4(group)) return count + 2;
    if (!is_number(group, 16, 0xFFFF)) return IPV6_GROUPS + 1;
  }
  return count;
}

static bool is_ipv6(Text address) {
  size_t gap = text_find(address, 0, TEXT("::"));
  if (gap == TEXT_NOWHERE) return count_groups(address, true) == IPV6_GROUPS;
  return count_groups(text_slice(address, 0, gap), false) +
             count_groups(text_from(address, gap + 2), true) <
         IPV6_GROUPS;
}

static int java_digit(uint32_t code_point, HiveVersion version) {
  bool after_java_8 = (code_point >= 0x0DE6 && code_point <= 0x0DEF) ||
                      (code_point >= 0xA9F0 && code_point <= 0xA9F9);
  if (code_point > 0xFFFF || (version == HIVE_3 && after_java_8)) return -1;
  return u_digit((UChar32)code_point, 10);
}

// Java reads the port with Integer.parseInt, and takes -1 for "none". The byte at fault, or NULL.
static const char *find_port_fault(Text port, HiveVersion version) {
  if (!port.length) return NULL;
  bool negative = port.bytes[0] == '-';
  size_t at = negative || port.bytes[0] == '+';
  if (at == port.length) return port.bytes;
  for (int64_t number = 0; at < port.length;) {
    const char *start = port.bytes + at;
    int digit = java_digit(utf8_next(port, &at), version);
    if (digit < 0) return start;
    number = number * 10 + digit;
    if (number > (negative ? 1 : INT32_MAX)) return port.bytes;
  }
  return NULL;
}

// True if there is no `fault`; otherwise refuses the URL there.
static bool check(Text url, UrlParts *parts, const char *fault, const NullReason *refusal) {
  return !fault || url_refuse(parts, refusal, (size_t)(fault - url.bytes));
}

static bool take_ipv6_host(Text url, Text rest, HiveVersion version, UrlParts *parts) {
  size_t close = text_find_byte(rest, 0, ']');
  if (close == TEXT_NOWHERE) return check(url, parts, rest.bytes, &open_bracket);
  parts->host = text_slice(rest, 0, close + 1);
  Text zone = text_slice(rest, 1, close);
  Text address;
  text_next_piece(&zone, '%', &address);
  if (!is_ipv6(address) || (zone.bytes && !zone.length))
    return check(url, parts, address.bytes, &bad_ipv6);
  if (close + 1 < rest.length && rest.bytes[close + 1] != ':')
    return check(url, parts, rest.bytes + close + 1, &after_ipv6);
  return check(url, parts, find_forbidden(zone, in_zone[version]), &hive_url_bad_host);
}

static bool split_host_and_port(Text url, Text rest, HiveVersion version, UrlParts *parts) {
  if (text_starts_with(rest, TEXT("["))) {
    if (!take_ipv6_host(url, rest, version, parts)) return false;
  } else {
    size_t colon = text_find_byte(rest, 0, ':');
    parts->host = text_slice(rest, 0, LESSER(colon, rest.length));
    if (!check(url, parts, find_forbidden(parts->host, in_host[version]), &hive_url_bad_host))
      return false;
  }
  if (parts->host.length == rest.length) return true;
  parts->port = text_from(rest, parts->host.length + 1);
  return check(url, parts, find_port_fault(parts->port, version), &hive_url_bad_port);
}

bool hive_authority_split(Text url, HiveVersion version, UrlParts *parts) {
  Text authority = parts->authority;
  size_t mark = text_find_byte(authority, 0, '@');
  if (mark == TEXT_NOWHERE) return split_host_and_port(url, authority, version, parts);
  // With a second @, Java gives up on the user, the host and the port.
  if (text_find_byte(authority, mark + 1, '@') != TEXT_NOWHERE)
    return version == HIVE_3 ||
           check(url, parts, find_forbidden(authority, in_unsplit_authority), &bad_user);
  url_set_userinfo(parts, text_slice(authority, 0, mark));
  if (version == HIVE_4 &&
      !check(url, parts, find_forbidden(parts->userinfo, in_userinfo), &bad_user))
    return false;
  return split_host_and_port(url, text_from(authority, mark + 1), version, parts);
}
