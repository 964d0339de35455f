// The groups within which Hive prefers to convert when it chooses among overloads.
#pragma once

#include "types/type.h"

static inline bool type_same_group(TypeKind a, TypeKind b) {
  static const TypeSet groups[] = {KINDS_NUMBER, KINDS_STRING, KINDS_DATE};
  for (size_t i = 0; i < COUNT_OF(groups); i++)
    if (KIND(a) & groups[i]) return (KIND(b) & groups[i]) != 0;
  return a == b;
}
