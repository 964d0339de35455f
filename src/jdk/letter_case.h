// String.toLowerCase and String.toUpperCase, in a locale with no rules of its own. The text must be
// valid UTF-8; the result is put in the arena, and is at most three times as long.
#pragma once

#include "base/text.h"

Text case_lower(Arena *arena, Text text);
Text case_upper(Arena *arena, Text text);
