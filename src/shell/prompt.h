// The interactive loop: gathers lines into whole entries, remembers them, and runs them.
#pragma once

#include "shell/shell.h"

// Returns at Ctrl-D or quit; false if that is because the output cannot be written.
bool prompt_run(Shell *shell);
