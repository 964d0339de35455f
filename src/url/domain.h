// Registrable domains, by the Public Suffix List that libpsl was built with.
#pragma once

#include "types/value.h"

// The host of a URL with any scheme or none, found by delimiters alone; NULL bytes if it has none.
Text domain_find_host(Text url);

// The public suffix of `host` and one label more, in lower case, or NULL with the reason.
// `scratch` is overwritten.
Value domain_of_host(Arena *arena, Buffer *scratch, Text host);
