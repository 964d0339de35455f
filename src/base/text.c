#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/ascii.h"

size_t text_find_last_byte(Text text, char byte) {
  for (size_t at = text.length; at > 0; at--)
    if (text.bytes[at - 1] == byte) return at - 1;
  return TEXT_NOWHERE;
}

size_t text_find(Text text, size_t from, Text needle) {
  if (from > text.length || needle.length > text.length - from) return TEXT_NOWHERE;
  if (needle.length == 0) return from;
  if (needle.length == 1) return text_find_byte(text, from, needle.bytes[0]);

  // Testing the first and last byte together beats memmem's set-up on short text, but is quadratic
  // on repetitive text, so memmem takes over after a few false starts.
  enum { FALSE_STARTS_ALLOWED = 16 };
  size_t last = needle.length - 1;
  size_t starts = text.length - last;
  int false_starts = 0;
  for (; from < starts && false_starts < FALSE_STARTS_ALLOWED; from += BLOCK_SIZE) {
    Block heads = block_load_partial(text.bytes + from, starts - from);
    Block tails = block_load_partial(text.bytes + from + last, starts - from);
    uint32_t candidates = block_mask((heads == (unsigned char)needle.bytes[0]) &
                                     (tails == (unsigned char)needle.bytes[last]));
    for (; candidates; candidates &= candidates - 1, false_starts++) {
      size_t at = from + mask_first(candidates);
      if (at >= starts) return TEXT_NOWHERE;
      if (memcmp(text.bytes + at, needle.bytes, last) == 0) return at;
    }
  }
  if (from >= starts) return TEXT_NOWHERE;
  const char *found = memmem(text.bytes + from, text.length - from, needle.bytes, needle.length);
  return found ? (size_t)(found - text.bytes) : TEXT_NOWHERE;
}

bool text_next_piece(Text *rest, char separator, Text *piece) {
  if (!rest->bytes) return false;
  size_t end = text_find_byte(*rest, 0, separator);
  *piece = end == TEXT_NOWHERE ? *rest : text_slice(*rest, 0, end);
  *rest = end == TEXT_NOWHERE ? (Text){0} : text_from(*rest, end + 1);
  return true;
}

int text_compare(Text a, Text b) {
  size_t shared = LESSER(a.length, b.length);
  int order = shared ? memcmp(a.bytes, b.bytes, shared) : 0;
  return order ? order : (a.length > b.length) - (a.length < b.length);
}

bool text_equal_ignoring_case(Text a, Text b) {
  if (a.length != b.length) return false;
  for (size_t i = 0; i < a.length; i++)
    if (ascii_lower(a.bytes[i]) != ascii_lower(b.bytes[i])) return false;
  return true;
}

bool text_is_ascii(Text text) {
  Block seen = {0};
  size_t at = 0;
  for (; at + BLOCK_SIZE < text.length; at += BLOCK_SIZE) seen |= block_load(text.bytes + at);
  if (at == text.length) return true;
  Block last = block_load_partial(text.bytes + at, text.length - at);
  return !(block_non_ascii(seen) | (block_non_ascii(last) & block_first(text.length - at)));
}

Text text_trim(Text text) {
  while (text.length && (unsigned char)text.bytes[text.length - 1] <= ' ') text.length--;
  while (text.length && (unsigned char)text.bytes[0] <= ' ') text = text_from(text, 1);
  return text;
}

Text text_copy(Arena *arena, Text text) {
  char *copy = arena_allocate(arena, text.length + 1);
  if (text.length) memcpy(copy, text.bytes, text.length);
  copy[text.length] = '\0';
  return (Text){copy, text.length};
}

Text text_copy_lower(Arena *arena, Text text) {
  char *copy = arena_allocate(arena, text.length + 1);
  for (size_t i = 0; i < text.length; i++) copy[i] = ascii_lower(text.bytes[i]);
  copy[text.length] = '\0';
  return (Text){copy, text.length};
}

Text text_format(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
  va_end(arguments);
  char *bytes = arena_allocate(arena, length + 1);
  va_start(arguments, format);
  (void)vsnprintf(bytes, length + 1, format, arguments);
  va_end(arguments);
  return (Text){bytes, length};
}

uint64_t text_hash(Text text) {
  return XXH3_64bits(text.bytes, text.length);
}

enum { LONGEST_NAME = 48 };

// Edits between two short names, where swapping neighbours counts as one and case as none.
static size_t typing_distance(Text a, Text b) {
  unsigned char edits[LONGEST_NAME + 1][LONGEST_NAME + 1];
  for (size_t i = 0; i <= a.length; i++) {
    for (size_t j = 0; j <= b.length; j++) {
      int least = (int)(i + j);
      if (i && j) {
        char x = ascii_lower(a.bytes[i - 1]);
        char y = ascii_lower(b.bytes[j - 1]);
        least = LESSER(edits[i - 1][j], edits[i][j - 1]) + 1;
        least = LESSER(least, edits[i - 1][j - 1] + (x != y));
        if (i > 1 && j > 1 && x == ascii_lower(b.bytes[j - 2]) && y == ascii_lower(a.bytes[i - 2]))
          least = LESSER(least, edits[i - 2][j - 2] + 1);
      }
      edits[i][j] = (unsigned char)least;
    }
  }
  return edits[a.length][b.length];
}

void nearest_name_offer(NearestName *nearest, Text candidate) {
  if (nearest->word.length > LONGEST_NAME || candidate.length > LONGEST_NAME) return;
  size_t distance = typing_distance(nearest->word, candidate);
  if (distance > LESSER(nearest->word.length / 3, 3U)) return;
  if (nearest->best.bytes && distance >= nearest->distance) return;
  nearest->best = candidate;
  nearest->distance = distance;
}
