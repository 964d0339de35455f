// The parser that lemon makes from grammar/hiveql.y.
#pragma once

#include "syntax/builder.h"

// Feeds it the builder's source, until the end or until the builder is stuck or too deep.
void automaton_run(Builder *builder);

// Whether a keyword of this kind may also be a name.
bool automaton_falls_back(int kind);
