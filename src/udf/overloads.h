// The `evaluate` methods of a UDF.
#pragma once

#include "types/method.h"
#include "udf/wire.h"

// From the reply to JAVA_LIST_METHODS.
Methods udf_take_methods(WireReader *reply);

// The type to which the chosen method needs an argument converted.
const Type *udf_argument_type(Arena *arena, const Method *method, size_t index, const Type *given);

// As in `(int, string...)`.
void udf_add_parameters(Buffer *out, const Method *method);
