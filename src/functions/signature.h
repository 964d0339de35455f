// Hive's two ways of matching arguments to a function.
#pragma once

#include "functions/function.h"

// Checks a call against its function's row, converts the arguments, and sets the kernel and the
// type as far as the row gives them.
bool signature_match(Expr *call);
