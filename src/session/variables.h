// Hive's four kinds of variable (hivevar:, hiveconf:, system: and env:), the SET and RESET
// commands, and ${...} substitution.
#pragma once

#include "session/configuration.h"
#include "session/listing.h"

typedef struct Variables {
  Configuration configuration;
  Dictionary hivevar;
  Dictionary system;
} Variables;

void variables_init(Variables *variables);
void variables_free(Variables *variables);

// The command line's --hivevar and --hiveconf.
void variables_define(Variables *variables, Text name, Text value);
bool variables_configure(Variables *variables, Text name, Text value, Error *error);

// Replaces each ${name} that has a value. `*text` is left as it is if there is none.
bool variables_substitute(const Variables *variables, Arena *arena, Text *text, Error *error);

// Each takes what follows the command's first word.
bool variables_run_set(Variables *variables, Arena *arena, Text rest, Listing *answer,
                       Error *error);
bool variables_run_reset(Variables *variables, Arena *arena, Text rest, Error *error);
