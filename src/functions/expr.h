// Making expressions. Those that can fail return NULL and set the context's error.
#pragma once

#include "functions/function.h"

Expr *expr_constant(Context *context, const Type *type, Value value, Span span);

// Whatever `slot` holds on the current row.
Expr *expr_column(Context *context, const Type *type, const Value *slot, Text name);

// A call that is checked against its row and bound, but not folded. It keeps `arguments`.
Expr *expr_call(Context *context, const Function *function, Expr **arguments, size_t count,
                Span span);

// A call of an internal function on one argument, with its type and state given outright.
Expr *expr_apply(const Function *function, Expr *argument, const Type *type, void *state);

// Makes a constant of a call that can be one. False if computing it failed.
bool expr_fold(Expr *call);

// Has an expression compute its value only once a row, however often it is asked.
void expr_share(Expr *expr);

// `expr` converted without any check, and folded. It is `expr` itself if that has the type.
Expr *expr_convert(Expr *expr, const Type *type);

// What Hive's overloaded functions and casts make of a decimal: it reaches them by way of
// decimal(38,18), and may be rounded or become NULL there. Anything else stays as it is.
Expr *expr_narrow_decimal(Expr *expr);

// CAST, as far as Hive allows it; not folded.
Expr *expr_cast(Expr *expr, const Type *type, Span span);

// `expr.name`, of a struct or of each struct in an array; not folded.
Expr *expr_field(Expr *expr, Text name, Span span);
