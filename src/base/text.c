#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/ascii.h"

size_t text_find_far_byte(Text text, size_t from, char byte) {
  const char *found =
      from < text.length ? memchr(text.bytes + from, byte, text.length - from) : NULL;
  return found ? (size_t)(found - text.bytes) : TEXT_NOWHERE;
}

size_t text_find_last_byte(Text text, char byte) {
  for (size_t at = text.length; at > 0; at--)
    if (text.bytes[at - 1] == byte) return at - 1;
  return TEXT_NOWHERE;
}

// The places in a block where the needle's first, middle and last bytes all stand.
static ALWAYS_INLINE uint64_t likely_starts(Block heads, Block middles, Block tails,
                                            const Block wanted[3]) {
  return block_mask((heads == wanted[0]) & (middles == wanted[1]) & (tails == wanted[2]));
}

size_t text_find(Text text, size_t from, Text needle) {
  if (from > text.length || needle.length > text.length - from) return TEXT_NOWHERE;
  if (needle.length == 0) return from;
  if (needle.length == 1) return text_find_byte(text, from, needle.bytes[0]);

  // Testing three bytes together beats memmem, but is quadratic on repetitive text, so memmem takes
  // over once false starts have cost more than reading the text.
  enum { FREE_FALSE_STARTS = 16, STEP = 4 * BLOCK_SIZE };
  size_t last = needle.length - 1;
  size_t middle = needle.length / 2;
  const Block wanted[] = {(Block){0} + (unsigned char)needle.bytes[0],
                          (Block){0} + (unsigned char)needle.bytes[middle],
                          (Block){0} + (unsigned char)needle.bytes[last]};
  size_t starts = text.length - last;
  for (size_t wasted = 0, allowed = FREE_FALSE_STARTS * last; from < starts && wasted <= allowed;) {
    const char *bytes = text.bytes + from;
    size_t left = starts - from;
    size_t step = left >= STEP ? STEP : BLOCK_SIZE;
    uint64_t candidates = 0;
    if (left >= STEP) {
#pragma GCC unroll 4
      for (size_t i = 0; i < STEP; i += BLOCK_SIZE)
        candidates |= likely_starts(block_load(bytes + i), block_load(bytes + i + middle),
                                    block_load(bytes + i + last), wanted)
                      << i;
    } else {
      candidates =
          likely_starts(block_load_partial(bytes, left), block_load_partial(bytes + middle, left),
                        block_load_partial(bytes + last, left), wanted) &
          block_first(left);
    }
    for (; candidates; candidates &= candidates - 1, wasted += last)
      if (memcmp(bytes + mask_first(candidates), needle.bytes, last) == 0)
        return from + mask_first(candidates);
    from += step;
    allowed += step;
  }
  if (from >= starts) return TEXT_NOWHERE;
  const char *found = memmem(text.bytes + from, text.length - from, needle.bytes, needle.length);
  return found ? (size_t)(found - text.bytes) : TEXT_NOWHERE;
}

bool text_next_piece(Text *rest, char separator, Text *piece) {
  if (!rest->bytes) return false;
  size_t end = text_find_far_byte(*rest, 0, separator);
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
