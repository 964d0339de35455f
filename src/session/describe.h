// SHOW FUNCTIONS, SHOW DATABASES and DESCRIBE FUNCTION. Hints for standard error are added to
// `warnings` as lines.
#pragma once

#include "functions/function.h"
#include "plan/macro.h"
#include "session/listing.h"

// The names of all functions, synonyms and macros, sorted.
Listing describe_function_names(Arena *arena, const Macros *macros);

// A pattern with NULL bytes matches every name.
Listing describe_show_functions(Arena *arena, const Macros *macros, Text pattern, Buffer *warnings);
Listing describe_show_databases(Arena *arena, Text pattern);

Listing describe_function(Arena *arena, const Macros *macros, Text typed, bool extended,
                          Buffer *warnings);
