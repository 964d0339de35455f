#include "jdk/utf16.h"

#include <unicode/utf16.h>

#include "base/utf8.h"

size_t utf16_length(Text text) {
  if (text_is_ascii(text)) return text.length;
  size_t length = 0;
  for (size_t at = 0; at < text.length; at++)
    length += (size_t)!utf8_is_continuation(text.bytes[at]) + utf16_is_pair(text.bytes[at]);
  return length;
}

Utf16Place utf16_place(Text text, size_t unit) {
  if (unit >= text.length) return (Utf16Place){text.length};
  if (text_is_ascii(text_slice(text, 0, unit))) return (Utf16Place){unit};
  size_t at = 0;
  for (; unit && at < text.length; unit--) {
    if (utf16_is_pair(text.bytes[at]) && !--unit) return (Utf16Place){at, true};
    utf8_next(text, &at);
  }
  return (Utf16Place){at};
}

Text utf16_slice(Arena *arena, Text text, size_t start, size_t count) {
  if (!count) return TEXT("");
  Utf16Place first = utf16_place(text, start);
  text = text_from(text, utf16_offset_after(first));
  Utf16Place end = utf16_place(text, count - first.second_half);
  text.length = end.offset;
  if (LIKELY(!first.second_half && !end.second_half)) return text;
  char *bytes = arena_allocate(arena, text.length + 2);
  bytes[0] = '?';
  memcpy(bytes + first.second_half, text.bytes, text.length);
  bytes[first.second_half + text.length] = '?';
  return (Text){bytes, text.length + first.second_half + end.second_half};
}

uint16_t *utf16_units(Arena *arena, Text text, size_t *count) {
  uint16_t *units = ARENA_ARRAY(arena, uint16_t, text.length);
  size_t length = 0;
  for (size_t at = 0; at < text.length;) {
    uint32_t code = utf8_next(text, &at);
    U16_APPEND_UNSAFE(units, length, code);
  }
  *count = length;
  return units;
}
