// Spells out the conversions in an XPath expression, so that ours are used and not libxml2's, which
// read 1e3 as a number, miss the nearest double, and print fifteen digits.
#pragma once

#include <libxml/xpath.h>

#include "base/buffer.h"

enum { XPATH_MAX_LENGTH = 65536, XPATH_MAX_DEPTH = 64 };

typedef enum PathStatus { PATH_SOUND, PATH_MALFORMED, PATH_UNSUPPORTED } PathStatus;

// `a * 2` becomes `number(a) * number(2)`, and `concat(a, 1)` `concat(string(a), string(1))`.
// It finds the faults that libxml2 would not, or not before evaluation, and declares the path's
// prefixes in `context`, for a namespace that no node has. `sideways` is set if a step to
// following or preceding nodes may start from many.
PathStatus xpath_rewrite(Buffer *out, Text path, xmlXPathContext *context, bool *sideways);
