// java.net.URI follows RFC 2396, but lets most of Unicode stand wherever an escape may.
#include "url/spark.h"

#include <unicode/uchar.h>

#include "base/utf8.h"
#include "jdk/integer.h"
#include "url/browser_host.h"
#include "url/percent.h"
#include "url/scan.h"

static const NullReason bad_scheme = {"what stands before the first colon is not a scheme"};
static const NullReason bad_character = {
    "the URL holds a character that Spark does not allow there", "percent-encode it"};
static const NullReason bad_escape = {"a % is not followed by two hex digits",
                                      "write a percent sign as %25"};
static const NullReason cut_short = {"the URL ends right after its scheme or its //"};
static const NullReason loose_host = {
    "Spark finds a host only in a plain name (ASCII letters, digits and hyphens) or an IP address, "
    "with a port of digits",
    "ask for 'AUTHORITY'"};
static const NullReason opaque = {"with no / after the scheme, Spark gives only PROTOCOL and REF"};

// Brackets and the question mark may stand only in a query, in a fragment, and after a scheme that
// no slash follows.
typedef enum Place { BEFORE_QUERY, IN_QUERY } Place;

// For the characters that find_fault does not pass by itself.
static bool may_stand(Text text, size_t at, Place place) {
  if (text.bytes[at] == '%') return percent_escape_at(text, at) >= 0;
  if (utf8_is_continuation(text.bytes[at])) return true; // judged with its first byte
  UChar32 character = (UChar32)utf8_next(text, &at);
  if (character < 0x80)
    return character && strchr(place == IN_QUERY ? "!$@~?[]" : "!$@~", character);
  return !u_isISOControl(character) && !u_isJavaSpaceChar(character);
}

// The offset of the first character that may not stand in this place, or the length.
static size_t find_fault(Text text, Place place) {
  for (size_t at = 0; at < text.length; at += BLOCK_SIZE) {
    Block block = block_load_partial(text.bytes + at, text.length - at);
    uint32_t usual = block_mask(block_letters(block) | block_within(block, '&', ';') |
                                (block == '=') | (block == '_'));
    for (uint32_t odd = ~usual & block_first(text.length - at); odd; odd &= odd - 1)
      if (!may_stand(text, at + mask_first(odd), place)) return at + mask_first(odd);
  }
  return text.length;
}

static bool check(Text url, Text part, Place place, UrlParts *parts) {
  size_t fault = find_fault(part, place);
  return fault == part.length ||
         url_refuse(parts, part.bytes[fault] == '%' ? &bad_escape : &bad_character,
                    (size_t)(part.bytes - url.bytes) + fault);
}

// Empty text passes.
static bool is_number_up_to(Text digits, int64_t most) {
  int64_t number;
  return integer_read_up_to(digits, most, &number);
}

static bool is_ipv4(Text host) {
  size_t count = 0;
  for (Text piece; text_next_piece(&host, '.', &piece); count++)
    if (!piece.length || !is_number_up_to(piece, UINT8_MAX)) return false;
  return count == 4;
}

// Labels may not start or end with a hyphen, and the last of several starts with a letter.
static bool is_host_name(Text host) {
  size_t last_label = 0;
  char previous = '.';
  for (size_t at = 0; at < host.length; previous = host.bytes[at++]) {
    char byte = host.bytes[at];
    if (previous == '.') last_label = at;
    if (byte == '.'   ? !ascii_is_alphanumeric(previous)
        : byte == '-' ? previous == '.'
                      : !ascii_is_alphanumeric(byte))
      return false;
  }
  return host.length && previous != '-' && (!last_label || ascii_is_letter(host.bytes[last_label]));
}

static bool is_ipv6(Text address) {
  Text zone = url_cut(&address, '%');
  if (zone.bytes && !zone.length) return false;
  for (size_t at = 0; zone.bytes && at < zone.length; at++)
    if (!ascii_is_alphanumeric(zone.bytes[at])) return false;
  uint16_t groups[8];
  size_t tail = text_find_last_byte(address, ':') + 1;
  if (!is_ipv4(text_from(address, tail))) return ipv6_parse(address, groups);
  // Java lets the bytes of such a tail have leading zeros, so two groups stand in for it.
  char plain[sizeof "ffff:" * COUNT_OF(groups)];
  if (tail + sizeof "0:0" > sizeof plain) return false;
  memcpy(plain, address.bytes, tail);
  memcpy(plain + tail, "0:0", sizeof "0:0");
  return ipv6_parse((Text){plain, tail + strlen("0:0")}, groups);
}

// Splits an authority that is strictly [userinfo@]host[:port], and leaves any other alone.
static bool split_server(Text authority, UrlParts *parts) {
  Text userinfo = authority;
  Text host = url_cut(&userinfo, '@');
  bool has_userinfo = host.bytes != NULL;
  if (!has_userinfo) host = authority;
  if (has_userinfo && find_fault(userinfo, BEFORE_QUERY) < userinfo.length) return false;
  Text port = {0};
  size_t colon = text_find_last_byte(host, ':');
  if (colon != TEXT_NOWHERE && !text_ends_with(host, TEXT("]"))) {
    port = text_from(host, colon + 1);
    host.length = colon;
  }
  bool bracketed = text_starts_with(host, TEXT("[")) && text_ends_with(host, TEXT("]"));
  if (bracketed ? !is_ipv6(text_slice(host, 1, host.length - 1))
                : !is_host_name(host) && !is_ipv4(host))
    return false;
  if (!is_number_up_to(port, INT32_MAX)) return false;
  if (has_userinfo) url_set_userinfo(parts, userinfo);
  parts->host = host;
  parts->port = port;
  return true;
}

static bool split_hierarchy(Text url, Text rest, UrlParts *parts) {
  parts->query = url_cut(&rest, '?');
  if (text_starts_with(rest, TEXT("//"))) {
    size_t slash = text_find_byte(rest, 2, '/');
    Text authority = text_slice(rest, 2, LESSER(slash, rest.length));
    if (authority.bytes == url.bytes + url.length) return url_refuse(parts, &cut_short, url.length);
    if (authority.length) parts->authority = authority;
    if (!split_server(authority, parts) && !check(url, authority, BEFORE_QUERY, parts))
      return false;
    rest = text_from(rest, 2 + authority.length);
  }
  parts->path = rest;
  return check(url, rest, BEFORE_QUERY, parts) && check(url, parts->query, IN_QUERY, parts);
}

bool spark_url_split(Text url, UrlParts *parts) {
  if (!url.bytes) url = TEXT("");
  Text rest = url;
  *parts = (UrlParts){.fragment = url_cut(&rest, '#')};
  size_t length = url_scheme_length(rest);
  if (length) {
    parts->scheme = text_slice(rest, 0, length);
    rest = text_from(rest, length + 1);
    if (!rest.length) return url_refuse(parts, &cut_short, length + 1);
  }
  for (size_t at = 0; !length && at < rest.length && rest.bytes[at] != '/' && rest.bytes[at] != '?';
       at++)
    if (rest.bytes[at] == ':') return url_refuse(parts, &bad_scheme, 0);
  bool is_opaque = length && rest.bytes[0] != '/';
  return (is_opaque ? check(url, rest, IN_QUERY, parts) : split_hierarchy(url, rest, parts)) &&
         check(url, parts->fragment, IN_QUERY, parts);
}

const NullReason *spark_url_gap(const UrlParts *parts) {
  if (parts->refusal) return NULL;
  if (!parts->path.bytes) return &opaque;
  return parts->authority.bytes && !parts->host.bytes ? &loose_host : NULL;
}
