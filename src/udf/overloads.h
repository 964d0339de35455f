// Chooses among the `evaluate` methods of a UDF, as Hive does. Built-in functions have simpler
// parameters, for which functions/signature.c does it.
#pragma once

#include "udf/wire.h"

typedef struct UdfMethod {
  const Type **parameters; // one that takes anything has the kind TYPE_NONE
  size_t count;
  bool variadic; // the last parameter takes any number of arguments
} UdfMethod;

typedef struct UdfMethods {
  UdfMethod *items;
  size_t count;
} UdfMethods;

// From the reply to JAVA_LIST_METHODS.
UdfMethods udf_take_methods(WireReader *reply);

// NULL if no method fits, or if several fit equally well, which sets `ambiguous`.
const UdfMethod *udf_choose_method(Arena *arena, UdfMethods methods, const Type *const *arguments,
                                   size_t count, bool *ambiguous);

// The type to which the chosen method needs an argument converted.
const Type *udf_argument_type(Arena *arena, const UdfMethod *method, size_t index,
                              const Type *given);

// As in `(int, string...)`.
void udf_add_parameters(Buffer *out, const UdfMethod *method);
