// The fast path of Hive's reading, for the URLs that fill logs: http or https in lower case, a host
// of letters, digits, dots, hyphens and underscores, perhaps a port, and no white space at the end.
// Nothing after such an authority can get a URL refused, so a part is found without reading on.
// Whatever this accepts, hive_url_split splits in the same way.
#pragma once

#include "base/ascii.h"
#include "url/scan.h"

// Offsets into the URL.
typedef struct PlainUrl {
  uint32_t host_start;
  uint32_t host_end;
  uint32_t path_start;
} PlainUrl;

enum { PLAIN_HOST_WINDOW = 2 * BLOCK_SIZE, PLAIN_PORT_DIGITS = 9 };

static inline BlockMatches plain_host_bytes(Block block) {
  return (block_letters(block) | block_within(block, '-', '9') | (block == '_')) & ~(block == '/');
}

// The end of the host, or `at` itself where the fast path does not apply.
static inline size_t plain_host_end(Text url, size_t at) {
  for (size_t next = at; window_is_loadable(url, next, PLAIN_HOST_WINDOW);
       next += PLAIN_HOST_WINDOW) {
    uint64_t host = window_bits(plain_host_bytes(window_block(url.bytes + next, 0)), 0) |
                    window_bits(plain_host_bytes(window_block(url.bytes + next, 1)), 1);
    size_t end = LESSER(next + mask_first(~host), url.length);
    if (LIKELY(end < next + PLAIN_HOST_WINDOW)) return end;
  }
  return at;
}

static inline bool plain_ends_authority(char byte) {
  const uint64_t ends = 1ULL << '/' | 1ULL << '?' | 1ULL << '#';
  return (unsigned char)byte < 64 && (ends >> byte & 1);
}

// False if the URL needs hive_url_split.
static ALWAYS_INLINE bool plain_url_open(Text url, PlainUrl *plain) {
  if (url.length < sizeof "https://" || (unsigned char)url.bytes[url.length - 1] <= ' ')
    return false;
  size_t colon = sizeof "http" - 1 + (url.bytes[4] == 's');
  if (memcmp(url.bytes, "http", 4) != 0 || memcmp(url.bytes + colon, "://", 3) != 0) return false;
  size_t host_start = colon + 3;
  size_t host_end = plain_host_end(url, host_start);
  if (UNLIKELY(host_end == host_start)) return false;
  size_t end = host_end;
  if (UNLIKELY(end < url.length && url.bytes[end] == ':')) {
    size_t limit = LESSER(end + 1 + PLAIN_PORT_DIGITS, url.length);
    for (end++; end < limit && ascii_is_digit(url.bytes[end]);) end++;
  }
  if (UNLIKELY(end < url.length && !plain_ends_authority(url.bytes[end]))) return false;
  *plain = (PlainUrl){(uint32_t)host_start, (uint32_t)host_end, (uint32_t)end};
  return true;
}

// The offset of the `?` or `#` that ends the path, or the URL's length. The authority holds
// neither, so the search need not wait to learn where that ends.
static inline size_t plain_path_end(Text url) {
  return scan_for_either(url, sizeof "http://", '?', '#');
}
