// hivesh's own commands, which start with a dot and end at the line's end.
#pragma once

#include "shell/shell.h"

// The names of the commands, with their dots; NULL past the last.
const char *command_name(size_t index);

// Runs the command line at `origin` and prints all that comes of it. False if it failed.
bool command_run(Shell *shell, Origin origin);

// .import, and --table: `words` are as for import_table.
bool command_import(Shell *shell, const Text *words, size_t count, Error *error);

// .url, and --url: adds the drawing to what is pending for the results.
void command_draw_url(Shell *shell, Text url);
