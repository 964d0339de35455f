// Turns one stream of bytes into another, a piece at a time: gzip, or a character encoding.
// Put one first in a larger struct to give it state. Whoever opens one calls `close`.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

typedef struct Filter Filter;

struct Filter {
  // Takes bytes off `in` and adds up to `most` to `out`; `is_last` says that nothing follows `in`.
  // Adding nothing means that it has used up `in`. Returns what is wrong with the data, or NULL.
  const char *(*run)(Filter *filter, Text *in, bool is_last, Buffer *out, size_t most);
  void (*close)(Filter *filter);
};

// Unpacks gzip, of any number of members.
Filter *gzip_filter_open(void);

// Converts to UTF-8; NULL if the encoding is unknown. Bytes that are not of the encoding are a
// fault if `strict`, and otherwise become U+FFFD.
Filter *encoding_filter_open(const char *encoding, bool strict);

bool encoding_is_known(const char *encoding);
bool encoding_is_utf8(const char *encoding);

static inline bool gzip_has_magic(Text start) {
  return text_starts_with(start, TEXT("\x1F\x8B"));
}
