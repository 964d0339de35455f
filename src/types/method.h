// Chooses among overloads as Hive does, for built-in functions and for a UDF's `evaluate` methods.
#pragma once

#include "types/type.h"

typedef struct Method {
  const Type **parameters; // one that takes anything has the kind TYPE_NONE
  size_t count;
  bool variadic; // the last parameter takes any number of arguments
} Method;

typedef struct Methods {
  Method *items;
  size_t count;
} Methods;

// The parameter that takes the argument at `index`.
static inline const Type *method_parameter(const Method *method, size_t index) {
  return method->parameters[LESSER(index, method->count - 1)];
}

// NULL if no method fits, or if several fit equally well, which sets `ambiguous`.
const Method *method_choose(Arena *arena, Methods methods, const Type *const *arguments,
                            size_t count, bool *ambiguous);
