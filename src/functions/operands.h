// What the bind hooks of comparisons, conditions and collections do to their arguments.
#pragma once

#include "functions/function.h"

// What Hive can take for true or false.
enum {
  KINDS_TRUTH = KINDS_VOID | KIND(TYPE_BOOLEAN) | KINDS_NUMBER | KINDS_STRING | KIND(TYPE_TIMESTAMP)
};

// Whether the argument is a literal, perhaps under a cast: where Hive wants a constant, it does not
// compute one.
bool operand_is_literal(const Expr *operand);

// Whether the argument is a column as it stands.
bool operand_is_column(const Expr *operand);

// Widens `*common` to hold an argument too, as the branches of CASE do, or refuses the call.
bool operands_widen(Expr *call, size_t index, const Type **common);

// The common type of the arguments `first`, `first + step` and so on, which is void if there are
// none; or NULL, having refused the call.
const Type *operands_common_type(Expr *call, size_t first, size_t step);

// Converts the arguments `first`, `first + step` and so on.
void operands_convert(Expr *call, size_t first, size_t step, const Type *type);

// Refuses the call because two types cannot be compared, and returns false.
bool operands_refuse_comparison(Expr *call, ErrorCode code, const Type *a, const Type *b);

// False, having refused the call, if comparing `operand` as a `common` would make a number of a
// date or a timestamp and the settings forbid that.
bool operands_check_time(Expr *call, const Type *operand, const Type *common);

// A constant that is compared with a column takes the column's type where it can. NULL if it is
// no value of that type, as 1.5 and 'x' are not of int; `constant` itself if the rule is silent.
Expr *operand_fit_to_column(const Expr *column, Expr *constant);

// A call of another function, folded if it can be, to stand as an argument of `call`.
Expr *operands_call(const Expr *call, const char *name, Expr *const *arguments, size_t count);
