// URLs by RFC 3986, on uriparser. Relative references count as URLs here.
#pragma once

#include "url/parts.h"

// uriparser recurses as it reads, so a longer URL is refused.
enum { RFC_URL_MAX_BYTES = 64 * 1024 };

// Splits a URL into views of it, or returns false with the refusal in `parts`. The path is always
// present.
bool rfc_url_split(Arena *arena, Text url, UrlParts *parts);

// The normal form of section 6.2.2, or NULL with the reason.
Value rfc_url_normalize(Arena *arena, Text url);

// The target of `reference` by section 5.2, or NULL with the reason.
Value rfc_url_resolve(Arena *arena, Text base, Text reference);
