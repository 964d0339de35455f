// Temporary macros: named expressions that are bound anew wherever they are called.
#pragma once

#include "base/settings.h"
#include "syntax/tree.h"

typedef struct Macro Macro;

// `Macros macros = {0}` is empty.
typedef struct Macros {
  Macro *first;
} Macros;

// Checks and keeps a STATEMENT_CREATE_MACRO, replacing any macro of its name.
bool macros_create(Macros *macros, const Statement *statement, const Settings *settings,
                   Error *error);

// False if there is no such macro.
bool macros_drop(Macros *macros, Text name);
void macros_free(Macros *macros);

// The names one after another; NULL bytes past the last.
Text macros_name(const Macros *macros, size_t index);
