// Percent-encoding: Java's rules for HTML forms, and the lenient decoding that browsers do.
#pragma once

#include "jdk/charset.h"
#include "types/value.h"

// URLDecoder.decode of valid UTF-8, or NULL at the first bad escape. `codec` may be NULL for UTF-8,
// and then so may `scratch`, which is otherwise overwritten. The result is in `arena`, or is `text`
// itself if there was nothing to decode.
Value form_decode(Arena *arena, Buffer *scratch, Codec *codec, Text text);

// The reasons that form_decode gives. Their `argument` is 0.
extern const NullReason form_bad_escape;
extern const NullReason form_cut_escape;
extern const NullReason form_unicode_escape;

// Adds URLEncoder.encode of valid UTF-8. `codec` may be NULL for UTF-8.
void form_encode(Buffer *out, Codec *codec, Text text);

// The byte that the escape at `at` stands for, or -1 if no `%` and two hex digits stand there.
int percent_escape_at(Text text, size_t at);

// Adds the bytes that `text` stands for, which may not be UTF-8. A stray `%` stays as it is.
void percent_decode(Buffer *out, Text text, bool plus_is_space);

// Adds `%XX`.
void percent_add_escape(Buffer *out, char byte);
