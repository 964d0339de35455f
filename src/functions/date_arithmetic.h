// + and - on dates, timestamps and intervals.
#pragma once

#include "functions/function.h"

// The bind hook of + and - where an operand is a date, a timestamp or an interval. It sets the
// call's type and kernel, which expects no NULL, or else refuses the call.
bool bind_date_arithmetic(Expr *call, bool subtract);
