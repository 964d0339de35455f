// What an explanation of parse_url and parse_url_tuple needs to know of them.
#pragma once

#include "types/value.h"

extern const NullReason parse_url_unknown_part;
extern const NullReason parse_url_key_without_query;
// Given without reading the URL, which may also be refused or have no query.
extern const NullReason parse_url_key_nowhere;

// What stands before the key in a part name of parse_url_tuple.
#define PARSE_URL_KEY_PREFIX "QUERY:"
