// Collections hold views, so array(a, a), applied to its own result, doubles a value at no cost
// until it is printed or compared. These keep a constructor's result within the limits.
#pragma once

#include "functions/function.h"

// The end of a constructor's bind hook. False, having refused the call, if its type is too large.
// Otherwise a call that nests collections is made to measure its arguments before its kernel runs.
bool nesting_limit(Expr *call);
