// Runs statements and commands in order, up to the first that fails. Each function prints its own
// errors, and is false after one.
#pragma once

#include "shell/shell.h"

enum { LARGEST_STATEMENT_MEGABYTES = 64, DEEPEST_SOURCE = 64 };

bool script_run_text(Shell *shell, Text script);
bool script_run_standard_input(Shell *shell);

// For -f and -i: a file that cannot be read has Hive's status for that.
bool script_run_file(Shell *shell, const char *path);

// For `source`, which stands at `origin`.
bool script_source(Shell *shell, Text path, const Origin *origin);
