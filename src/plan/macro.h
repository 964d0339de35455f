// Temporary macros: named expressions that are bound anew wherever they are called. Temporary
// functions are kept among them, as the two share their names.
#pragma once

#include "base/hash_index.h"
#include "functions/function.h"
#include "syntax/tree.h"

// A macro goes on calling the macros that stood when it was made, as in Hive, so none is ever taken
// out of the list: a newer entry hides it. That also rules out recursion.
typedef struct Macro {
  Text name;
  const Field *parameters;
  size_t parameter_count;
  const Node *body;         // or else
  const Function *function; // and neither in the entry that DROP leaves
  const struct Macro *older;
  const struct Macros *list;
  size_t number; // in the list
} Macro;

// `Macros macros = {0}` is empty.
typedef struct Macros {
  const Macro *newest;
  const Macro **entries; // oldest first
  size_t count;
  HashIndex by_name;
  Arena arena;
} Macros;

// Checks and keeps a STATEMENT_CREATE_MACRO, replacing any macro of its name.
bool macros_create(Macros *macros, const Statement *statement, const Settings *settings,
                   Error *error);

// Keeps a temporary function, which must last as long as the arena.
void macros_add_function(Macros *macros, const Function *function);

// False if there is no such macro.
bool macros_drop(Macros *macros, Text name);
void macros_free(Macros *macros);

// The names one after another: start with `*at` at 0. NULL bytes past the last.
Text macros_next_name(const Macros *macros, size_t *at);

// The macro of this name, looking back from `newest`; or NULL.
const Macro *macro_find(const Macro *newest, Text name);
