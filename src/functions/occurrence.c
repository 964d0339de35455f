#include "functions/occurrence.h"

// Up to this length, comparing the needle afresh at each candidate is as good as linear.
enum { SHORT_NEEDLE = 32 };

static char byte_at(Text text, size_t index, bool backwards) {
  return text.bytes[backwards ? text.length - 1 - index : index];
}

// Knuth, Morris and Pratt's search: borders[i] is how much of a match of i bytes survives a shift.
static size_t find_long(Arena *arena, Text text, Text needle, size_t nth, bool backwards) {
  if (needle.length > text.length) return TEXT_NOWHERE;
  uint32_t *borders = ARENA_ARRAY(arena, uint32_t, needle.length + 1);
  borders[0] = borders[1] = 0;
  for (uint32_t i = 1, matched = 0; i < needle.length; borders[++i] = matched) {
    char byte = byte_at(needle, i, backwards);
    while (matched && byte_at(needle, matched, backwards) != byte) matched = borders[matched];
    matched += byte_at(needle, matched, backwards) == byte;
  }
  for (size_t i = 0, matched = 0; i < text.length; i++) {
    char byte = byte_at(text, i, backwards);
    while (matched && byte_at(needle, matched, backwards) != byte) matched = borders[matched];
    matched += byte_at(needle, matched, backwards) == byte;
    if (matched < needle.length) continue;
    if (--nth == 0) return backwards ? text.length - 1 - i : i + 1 - needle.length;
    matched = borders[matched];
  }
  return TEXT_NOWHERE;
}

size_t occurrence_from_start(Arena *arena, Text text, Text needle, size_t nth) {
  if (needle.length > SHORT_NEEDLE && nth > 1) return find_long(arena, text, needle, nth, false);
  size_t at = text_find(text, 0, needle);
  while (--nth && at != TEXT_NOWHERE) at = text_find(text, at + 1, needle);
  return at;
}

size_t occurrence_from_end(Arena *arena, Text text, Text needle, size_t nth) {
  if (needle.length > SHORT_NEEDLE) return find_long(arena, text, needle, nth, true);
  for (size_t starts = text.length + 1 - LESSER(needle.length, text.length + 1); starts;) {
    const char *start = memrchr(text.bytes, needle.bytes[0], starts);
    if (!start) break;
    starts = (size_t)(start - text.bytes);
    if ((needle.length == 1 || memcmp(start, needle.bytes, needle.length) == 0) && --nth == 0)
      return starts;
  }
  return TEXT_NOWHERE;
}
