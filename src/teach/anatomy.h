// The anatomy of a URL: a drawing with each part labelled, the Hive expression that extracts each
// part, and the same URL as Hive, Spark, RFC 3986 and a browser read it.
#pragma once

#include "base/buffer.h"

// Adds whole lines of at most `width` columns (taken as 40 at least) to `out`. Any bytes may be
// given as the URL: control characters are shown escaped. Without `colour` the output holds no
// escape sequence.
void anatomy_render(Buffer *out, Text url, int width, bool colour);
