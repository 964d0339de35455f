// A view of bytes that someone else owns. It need not end in a zero byte, and may hold some.
#pragma once

#include <string.h>

#include "base/arena.h"
#include "base/block.h"

typedef struct Text {
  const char *bytes; // NULL only where a header gives that the meaning "absent"
  size_t length;
} Text;

#define TEXT(literal) ((Text){"" literal, sizeof(literal) - 1})
// The two arguments of "%.*s".
#define TEXT_FORMAT(text) (int)(text).length, (text).bytes
// What the searches return when they find nothing.
#define TEXT_NOWHERE SIZE_MAX

static inline Text text_of(const char *string) {
  return (Text){string, strlen(string)};
}

static inline Text text_slice(Text text, size_t start, size_t end) {
  return (Text){text.bytes + start, end - start};
}

static inline Text text_from(Text text, size_t start) {
  return text_slice(text, start, text.length);
}

static inline bool text_equal(Text a, Text b) {
  return a.length == b.length && (a.length == 0 || memcmp(a.bytes, b.bytes, a.length) == 0);
}

static inline bool text_is(Text text, const char *string) {
  return text_equal(text, text_of(string));
}

static inline bool text_starts_with(Text text, Text prefix) {
  return text.length >= prefix.length && text_equal(text_slice(text, 0, prefix.length), prefix);
}

static inline bool text_ends_with(Text text, Text suffix) {
  return text.length >= suffix.length &&
         text_equal(text_from(text, text.length - suffix.length), suffix);
}

// The first `byte` at or after `from`.
static inline size_t text_find_byte(Text text, size_t from, char byte) {
  for (size_t at = from; at < text.length; at += BLOCK_SIZE) {
    Block block = block_load_partial(text.bytes + at, text.length - at);
    uint32_t found = block_mask(block == (unsigned char)byte);
    if (found) return at + mask_first(found) < text.length ? at + mask_first(found) : TEXT_NOWHERE;
  }
  return TEXT_NOWHERE;
}

// The same by a call, which is quicker where the byte may be thousands away.
size_t text_find_far_byte(Text text, size_t from, char byte);

size_t text_find_last_byte(Text text, char byte);

// The first `needle` at or after `from`, in linear time. An empty needle is found at `from`.
size_t text_find(Text text, size_t from, Text needle);

// Takes the piece before the next `separator` off `rest`; false when all are taken. An empty text
// has one piece, and one with NULL bytes has none.
bool text_next_piece(Text *rest, char separator, Text *piece);

// Orders by unsigned bytes: negative, zero or positive.
int text_compare(Text a, Text b);
bool text_equal_ignoring_case(Text a, Text b); // ASCII letters only
bool text_is_ascii(Text text);

// Without the characters up to U+0020 at both ends, as Java's String.trim.
Text text_trim(Text text);

// These copies end in a zero byte that `length` does not count.
Text text_copy(Arena *arena, Text text);
Text text_copy_lower(Arena *arena, Text text); // ASCII letters only
Text text_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);

// For hash tables, never for results.
uint64_t text_hash(Text text);

// Stirs `more`, a hash or any number, into `hash`.
static inline uint64_t hash_combine(uint64_t hash, uint64_t more) {
  const uint64_t odd = 0x9E3779B97F4A7C15U; // 2^64 divided by the golden ratio
  UInt128 product = (UInt128)((hash + 1) * odd + more) * odd;
  return ((uint64_t)product ^ (uint64_t)(product >> 64)) * odd;
}

// Finds the name that a misspelt word most likely meant. Start from `{.word = ...}`, offer each
// candidate, and read `best`, whose bytes stay NULL if none came near.
typedef struct NearestName {
  Text word;
  Text best;
  size_t distance;
} NearestName;

void nearest_name_offer(NearestName *nearest, Text candidate);
