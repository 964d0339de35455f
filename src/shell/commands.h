// hivesh's own commands, which start with a dot and end at the line's end.
#pragma once

#include "shell/shell.h"

typedef struct Command {
  const char *name; // with its dot
  const char *arguments;
  const char *summary;
  // Takes the trimmed rest of the line, and adds its answer to what is pending for the results.
  bool (*run)(Shell *shell, Text rest, Error *error);
} Command;

// The commands one after another; NULL past the last.
const Command *command_at(size_t index);

// Runs the command line at `origin` and prints all that comes of it. False if it failed.
bool command_run(Shell *shell, Origin origin);

// .import, and --table: `words` are as for import_table.
bool command_import(Shell *shell, const Text *words, size_t count, Error *error);
