// What the families that work on numbers share.
#pragma once

#include "functions/function.h"
#include "types/decimal.h"

// What may stand for a number: strings are read as doubles.
enum { KINDS_NUMERIC_OPERAND = KINDS_NUMBER | KINDS_STRING | KINDS_VOID };

// An integer in the call's type, wrapped around if it does not fit.
static inline Value numeric_integer(const Expr *call, uint64_t bits) {
  return value_integer(integer_wrap(call->type->kind, (int64_t)bits));
}

// A real in the call's type, which is float or double.
static inline Value numeric_real(const Expr *call, double real) {
  return value_real(call->type->kind == TYPE_FLOAT ? (float)real : real);
}

// A decimal in the call's type, or NULL unless it `fits`.
static inline Value numeric_decimal(Expr *call, bool fits, const Int128 *unscaled) {
  static const NullReason too_large = {"the result has more digits than its decimal type holds",
                                       "cast to DOUBLE, or to a DECIMAL with a smaller scale"};
  return fits ? value_decimal(call->context->row, *unscaled) : value_null(&too_large);
}

// The bind hooks' choice of a kernel by the kind of number.
typedef struct NumericKernels {
  Kernel *integer;
  Kernel *real;
  Kernel *decimal;
} NumericKernels;

static inline Kernel *numeric_kernel(const NumericKernels *kernels, const Type *type) {
  if (type->kind == TYPE_DECIMAL) return kernels->decimal;
  return type_in(type, KINDS_REAL) ? kernels->real : kernels->integer;
}
