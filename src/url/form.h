// The parameters of a query string, as a browser's URLSearchParams reads them. Nothing is refused.
#pragma once

#include "base/buffer.h"

// Both are still encoded. The value has NULL bytes if there is no `=`.
typedef struct FormField {
  Text name;
  Text value;
} FormField;

// What stands between the first `?` and the fragment; NULL bytes if the URL has no query.
Text form_query_of(Text url);

// Takes the next field off a query, passing over empty ones; false when all are taken.
bool form_next_field(Text *query, FormField *field);

// Takes fields up to the next whose name is `name`, as written or once decoded.
bool form_find_field(Text *query, Text name, FormField *field);

// Valid UTF-8 with `+` as a space and the escapes read; a stray `%` stays. The result is in `arena`
// or is `text` itself. `scratch` is overwritten.
Text form_decode_leniently(Arena *arena, Buffer *scratch, Text text);
