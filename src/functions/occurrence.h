// Finds the nth occurrence of one text in another, from either end, in linear time.
#pragma once

#include "base/text.h"

// The offset of occurrence number `nth`, counted from 1, or TEXT_NOWHERE. Occurrences may overlap.
// The needle is not empty.
size_t occurrence_from_start(Arena *arena, Text text, Text needle, size_t nth);
size_t occurrence_from_end(Arena *arena, Text text, Text needle, size_t nth);
