// Every function that hivesh has, and the names of those that only Hive has.
#pragma once

#include "functions/function.h"

// By name or synonym, in lower case; NULL if there is none.
const Function *registry_find(Text name);

// The functions one after another, internal ones too; NULL past the last.
const Function *registry_function(size_t index);

// Whether Hive 4.2 has a function of this name, in lower case.
bool registry_hive_has(Text name);
