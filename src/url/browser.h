// A URL as a browser reads it, by the WHATWG URL Standard. A browser repairs what it reads, so the
// parts are views into the URL that it makes, not into the one it was given.
#pragma once

#include "url/parts.h"

typedef struct BrowserUrl {
  Text href;
  UrlParts parts;
  bool has_opaque_path; // as mailto: has: not a list of segments
} BrowserUrl;

// Reads valid UTF-8, relative to `base` unless that is NULL, or returns false with the refusal in
// the parts. The result is in `arena`, and `scratch` is overwritten.
bool browser_url_parse(Arena *arena, Buffer *scratch, Text input, const BrowserUrl *base,
                       BrowserUrl *url);

// The host and any port, as in location.host.
Text browser_url_host(const BrowserUrl *url);

// As location.origin, which is "null" for most schemes.
Text browser_url_origin(Arena *arena, Buffer *scratch, const BrowserUrl *url);

// The port that a scheme in any case implies, or 0 if browsers know none.
int browser_default_port(Text scheme);
