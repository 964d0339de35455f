#include "url/browser_host.h"

#include <arpa/inet.h>
#include <unicode/uidna.h>

#include "base/ascii.h"
#include "url/percent.h"

static const NullReason bad_character = {"the host holds a character that no host may hold"};
static const NullReason bad_name = {"the host breaks the rules for international names (IDNA)"};
static const NullReason bad_ipv4 = {"the host ends in a number, but is not an IPv4 address"};
static const NullReason bad_ipv6 = {"the host in brackets is not an IPv6 address"};

enum { IPV6_GROUPS = 8, IPV4_BYTES = 4 };

bool ipv6_parse(Text address, uint16_t groups[IPV6_GROUPS]) {
  char string[INET6_ADDRSTRLEN] = {0};
  if (address.length >= sizeof string || memchr(address.bytes, '\0', address.length)) return false;
  memcpy(string, address.bytes, address.length);
  if (inet_pton(AF_INET6, string, groups) != 1) return false;
  for (size_t i = 0; i < IPV6_GROUPS; i++) groups[i] = ntohs(groups[i]);
  return true;
}

// Not inet_ntop, which would write some addresses with dots.
static const NullReason *add_ipv6(Buffer *out, Text host) {
  uint16_t groups[IPV6_GROUPS];
  if (!text_ends_with(host, TEXT("]")) || !ipv6_parse(text_slice(host, 1, host.length - 1), groups))
    return &bad_ipv6;
  size_t gap = IPV6_GROUPS;
  size_t gap_length = 1;
  for (size_t i = 0, run = 0; i < IPV6_GROUPS; i++) {
    run = groups[i] ? 0 : run + 1;
    if (run <= gap_length) continue;
    gap_length = run;
    gap = i + 1 - run;
  }
  buffer_add_byte(out, '[');
  for (size_t i = 0; i < IPV6_GROUPS; i += i == gap ? gap_length : 1) {
    if (i == gap)
      buffer_add_string(out, i ? ":" : "::");
    else
      buffer_add_format(out, "%x%s", groups[i], i + 1 < IPV6_GROUPS ? ":" : "");
  }
  buffer_add_byte(out, ']');
  return NULL;
}

// Decimal, octal after 0, or hexadecimal after 0x; -1 if none. It stops growing past 32 bits.
static int64_t ipv4_number(Text text) {
  if (!text.length) return -1;
  int base = text.bytes[0] == '0' ? 8 : 10;
  if (base == 8 && text.length > 1 && ascii_lower(text.bytes[1]) == 'x') {
    base = 16;
    text = text_from(text, 2);
  }
  int64_t number = 0;
  for (size_t at = 0; at < text.length; at++) {
    int digit = ascii_hex_value(text.bytes[at]);
    if (digit < 0 || digit >= base) return -1;
    if (number <= UINT32_MAX) number = number * base + digit;
  }
  return number;
}

static Text without_final_dot(Text host) {
  return text_slice(host, 0, host.length - text_ends_with(host, TEXT(".")));
}

bool browser_host_ends_in_number(Text host) {
  host = without_final_dot(host);
  size_t start = host.length;
  bool all_digits = true;
  for (; start && host.bytes[start - 1] != '.'; start--)
    all_digits = all_digits && ascii_is_digit(host.bytes[start - 1]);
  return start < host.length && (all_digits || ipv4_number(text_from(host, start)) >= 0);
}

// The last number fills all the bytes that are left, so 127.1 is 127.0.0.1.
static int64_t ipv4_parse(Text host) {
  Text rest = without_final_dot(host);
  int64_t address = 0;
  int left = IPV4_BYTES;
  for (Text piece; text_next_piece(&rest, '.', &piece);) {
    int64_t number = ipv4_number(piece);
    int bytes = rest.bytes ? 1 : left;
    if (!left || number < 0 || number >> (8 * bytes)) return -1;
    address = address << (8 * bytes) | number;
    left -= bytes;
  }
  return address;
}

static bool opaque_host_allows(char byte) {
  static const bool forbidden[256] = {
      ['\0'] = true, ['\t'] = true, ['\n'] = true, ['\r'] = true, [' '] = true, ['#'] = true,
      ['/'] = true,  [':'] = true,  ['<'] = true,  ['>'] = true,  ['?'] = true, ['@'] = true,
      ['['] = true,  ['\\'] = true, [']'] = true,  ['^'] = true,  ['|'] = true};
  return !forbidden[(unsigned char)byte];
}

bool browser_host_allows(char byte) {
  return (unsigned char)byte > ' ' && byte != '%' && byte != 0x7F && opaque_host_allows(byte);
}

static const NullReason *add_opaque_host(Buffer *out, Text host) {
  for (size_t at = 0; at < host.length; at++) {
    char byte = host.bytes[at];
    if (!opaque_host_allows(byte)) return &bad_character;
    if (byte >= ' ' && byte <= '~')
      buffer_add_byte(out, byte);
    else
      percent_add_escape(out, byte);
  }
  return NULL;
}

typedef int32_t NameConversion(const UIDNA *idna, const char *name, int32_t length, char *out,
                               int32_t capacity, UIDNAInfo *info, UErrorCode *status);

// UTS #46 with the standard's options, under which hyphens and lengths are no faults.
static Text convert_name(Arena *arena, Text name, NameConversion *convert) {
  enum { LONGEST_NAME = 1 << 16 }; // far past DNS's 253, and short of ICU's quadratic time
  const uint32_t harmless = UIDNA_ERROR_EMPTY_LABEL | UIDNA_ERROR_LABEL_TOO_LONG |
                            UIDNA_ERROR_DOMAIN_NAME_TOO_LONG | UIDNA_ERROR_LEADING_HYPHEN |
                            UIDNA_ERROR_TRAILING_HYPHEN | UIDNA_ERROR_HYPHEN_3_4;
  if (name.length > LONGEST_NAME) return (Text){0};
  UErrorCode status = U_ZERO_ERROR;
  UIDNA *idna =
      uidna_openUTS46(UIDNA_CHECK_BIDI | UIDNA_CHECK_CONTEXTJ | UIDNA_NONTRANSITIONAL_TO_ASCII |
                          UIDNA_NONTRANSITIONAL_TO_UNICODE,
                      &status);
  if (U_FAILURE(status)) return (Text){0};
  UIDNAInfo info = UIDNA_INFO_INITIALIZER;
  char *out;
  int32_t length = (int32_t)name.length * 2;
  do {
    status = U_ZERO_ERROR;
    out = arena_allocate(arena, (size_t)length + 1);
    length = convert(idna, name.bytes, (int32_t)name.length, out, length + 1, &info, &status);
  } while (status == U_BUFFER_OVERFLOW_ERROR);
  uidna_close(idna);
  return U_FAILURE(status) || (info.errors & ~harmless) ? (Text){0} : (Text){out, (size_t)length};
}

Text browser_host_to_unicode(Arena *arena, Text domain) {
  return convert_name(arena, domain, uidna_nameToUnicodeUTF8);
}

static const NullReason *add_domain(Arena *arena, Buffer *out, Text host) {
  size_t start = out->length;
  percent_decode(out, host, false);
  Text domain = text_from(buffer_text(out), start);
  if (!text_is_ascii(domain)) {
    Text ascii = convert_name(arena, domain, uidna_nameToASCII_UTF8);
    if (!ascii.length) return &bad_name;
    out->length = start;
    buffer_add(out, ascii);
    domain = text_from(buffer_text(out), start);
  }
  for (size_t at = start; at < out->length; at++) {
    if (!browser_host_allows(out->bytes[at])) return &bad_character;
    out->bytes[at] = ascii_lower(out->bytes[at]);
  }
  if (!browser_host_ends_in_number(domain)) return NULL;
  int64_t address = ipv4_parse(domain);
  if (address < 0) return &bad_ipv4;
  out->length = start;
  for (int byte = IPV4_BYTES - 1; byte >= 0; byte--) {
    buffer_add_integer(out, address >> (8 * byte) & 0xFF);
    if (byte) buffer_add_byte(out, '.');
  }
  return NULL;
}

const NullReason *browser_host_add(Arena *arena, Buffer *out, Text host, bool special) {
  if (text_starts_with(host, TEXT("["))) return add_ipv6(out, host);
  return special ? add_domain(arena, out, host) : add_opaque_host(out, host);
}
