#include "url/domain.h"

#include <libpsl.h>

#include "url/browser_host.h"
#include "url/parts.h"
#include "url/percent.h"
#include "url/plain.h"

static const NullReason is_address = {"the host is an IP address, which has no domain"};
static const NullReason not_a_name = {"the host is not a domain name"};
static const NullReason only_suffix = {
    "the host is one word or a public suffix such as co.uk, so nobody registered it"};

static bool ends_authority(char byte) {
  return byte == '/' || byte == '\\' || byte == '?' || byte == '#';
}

// Tells example.com:8080/a from mailto:ann@example.com.
static bool starts_with_port(Text text) {
  size_t end = 0;
  while (end < text.length && ascii_is_digit(text.bytes[end])) end++;
  return end && (end == text.length || ends_authority(text.bytes[end]));
}

Text domain_find_host(Text url) {
  PlainUrl plain;
  if (LIKELY(plain_url_open(url, &plain))) return text_slice(url, plain.host_start, plain.host_end);
  Text rest = text_trim(url);
  size_t scheme = url_scheme_length(rest);
  if (scheme && !starts_with_port(text_from(rest, scheme + 1))) {
    rest = text_from(rest, scheme + 1);
    if (!text_starts_with(rest, TEXT("//"))) return (Text){0};
  }
  if (text_starts_with(rest, TEXT("//"))) rest = text_from(rest, 2);
  size_t start = 0;
  size_t end = 0;
  for (; end < rest.length && !ends_authority(rest.bytes[end]); end++)
    if (rest.bytes[end] == '@') start = end + 1;
  if (start == end) return (Text){0};
  Text host = text_slice(rest, start, end);
  if (host.bytes[0] != '[') url_cut(&host, ':');
  return host;
}

Value domain_of_host(Arena *arena, Buffer *scratch, Text host) {
  enum { LONGEST_HOST = 1024 }; // DNS stops at 253 bytes, but Unicode takes more
  if (text_starts_with(host, TEXT("["))) return value_null(&is_address);
  scratch->length = 0;
  percent_decode(scratch, host, false);
  Text name = buffer_text(scratch);
  if (name.length > LONGEST_HOST) return value_null(&not_a_name);
  if (!text_is_ascii(name)) name = browser_host_to_unicode(arena, name);
  if (text_ends_with(name, TEXT("."))) name.length--;
  for (size_t at = 0; at < name.length; at++) {
    bool ends_empty_label =
        name.bytes[at] == '.' && (!at || at + 1 == name.length || name.bytes[at - 1] == '.');
    if (ends_empty_label || !browser_host_allows(name.bytes[at])) return value_null(&not_a_name);
  }
  if (!name.length) return value_null(&not_a_name);
  if (browser_host_ends_in_number(name)) return value_null(&is_address);
  const char *domain = psl_registrable_domain(psl_builtin(), text_copy_lower(arena, name).bytes);
  return domain ? value_text(text_of(domain)) : value_null(&only_suffix);
}
