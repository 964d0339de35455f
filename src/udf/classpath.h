// The jar that stands in for Hive's when a UDF is compiled.
#pragma once

#include "base/error.h"

// Puts it in the user's cache folder, and gives its path.
bool classpath_write(Arena *arena, Text *path, Error *error);
