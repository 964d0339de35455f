// What completion needs to know of url.part.
#pragma once

#include <stddef.h>

// The names of the parts one after another; NULL past the last.
const char *rfc_url_part_name(size_t index);
