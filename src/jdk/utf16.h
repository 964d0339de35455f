// Valid UTF-8, measured and cut in the UTF-16 units that Java's strings are made of. A character
// beyond U+FFFF is two units, and half of one is written as '?'.
#pragma once

#include "base/text.h"

// Whether a character that starts with this byte is two units.
static inline bool utf16_is_pair(char first_byte) {
  return (unsigned char)first_byte >= 0xF0;
}

size_t utf16_length(Text text);

// Where a unit lies.
typedef struct Utf16Place {
  size_t offset;    // of the character that holds it; the text's length if there is no such unit
  bool second_half; // of a pair
} Utf16Place;

Utf16Place utf16_place(Text text, size_t unit);

// The offset of the first whole character at or after a place.
static inline size_t utf16_offset_after(Utf16Place place) {
  return place.offset + (place.second_half ? 4 : 0);
}

// Up to `count` units from `start`: a view, unless a pair is cut.
Text utf16_slice(Arena *arena, Text text, size_t start, size_t count);

// The units themselves.
uint16_t *utf16_units(Arena *arena, Text text, size_t *count);
