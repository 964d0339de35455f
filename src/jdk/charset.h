// Java's charsets: its names for them, its tables, and what it does with bytes that fit no table.
#pragma once

#include "base/buffer.h"

// Converts between UTF-8 and one charset at a time. It belongs to one thread.
typedef struct Codec Codec;

typedef enum CharsetStatus {
  CHARSET_FOUND,
  CHARSET_UNKNOWN,     // Java has no charset of this name
  CHARSET_UNSUPPORTED, // Java has it and hivesh does not
} CharsetStatus;

// A codec for UTF-8, freed with the arena.
Codec *codec_new(Arena *owner);

// Switches to the charset with this name or alias, in any case. Asking for the same name again
// costs one comparison. Unless the charset is found, the codec must not be used to convert.
CharsetStatus codec_select(Codec *codec, Text name);

// Java's own name for the selected charset: "ISO-8859-1" after "latin1".
const char *codec_name(const Codec *codec);
bool codec_is_utf8(const Codec *codec);

// Adds `bytes` as valid UTF-8, as `new String(bytes, charset)`: what cannot be read becomes U+FFFD.
// Returns the offset of the first such byte, or TEXT_NOWHERE. A byte adds at most three.
size_t codec_decode(Codec *codec, Buffer *out, Text bytes);

// Adds valid UTF-8 in the charset, as `text.getBytes(charset)`: a character that the charset lacks
// becomes '?'. Returns the offset of the first such character, or TEXT_NOWHERE. A byte adds at most
// four, after a byte order mark.
size_t codec_encode(Codec *codec, Buffer *out, Text text);

// Java's own names of the supported charsets, one after another; NULL past the last.
const char *charset_name(size_t index);

// The name of the supported charset that a wrong name most likely meant, or NULL.
const char *charset_nearest_name(Text name);
