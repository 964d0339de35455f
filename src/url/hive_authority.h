// The part of Hive's reading that splits and checks user@host:port. For hive.c alone.
#pragma once

#include "url/hive.h"

// Splits `parts->authority`, a view into `url`, or returns false with the refusal in `parts`.
bool hive_authority_split(Text url, HiveVersion version, UrlParts *parts);
