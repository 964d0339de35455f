// A URL as Spark's parse_url reads it, which is as java.net.URI does.
#pragma once

#include "url/parts.h"

// Splits valid UTF-8 into views of it, or returns false with the refusal in `parts`.
bool spark_url_split(Text url, UrlParts *parts);

// Why an accepted URL has no host although it has an authority, or no path; else NULL.
const NullReason *spark_url_gap(const UrlParts *parts);
