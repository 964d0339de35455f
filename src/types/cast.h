// Conversion between types, asked for or implicit.
#pragma once

#include "types/value.h"

// Converts any value, a missing one too. What does not fit or parse becomes NULL. Collections are
// converted item by item. `scratch` is overwritten. Whether Hive allows a cast is not decided here.
Value value_cast(Arena *arena, Buffer *scratch, Value value, const Type *from, const Type *to);

// Whether value_cast would return every value as it is.
bool cast_changes_nothing(const Type *from, const Type *to);

// A whole number of the integer type `kind` as Hive reads one from text: a sign, digits, and a
// fraction that is dropped; no white space. Otherwise NULL.
Value cast_parse_integer(Text text, TypeKind kind);
