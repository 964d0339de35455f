// Finds a call that has been bound before, so that it is computed once a row.
#pragma once

#include "plan/bind.h"

// A call as it was written: a function, a cast to a type or a field's name, and its arguments
// before any conversion.
typedef struct CallShape {
  const Function *function;
  const Type *type;
  Text field;
  ExprList arguments;
} CallShape;

// The earlier call of this shape, now shared; or NULL.
Expr *share_find(Binder *binder, const CallShape *shape);
void share_remember(Binder *binder, const CallShape *shape, Expr *call);
