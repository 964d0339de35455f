// One line from the terminal, through GNU readline. Readline is set up by editor_start, and its
// callbacks take no argument of ours, so there is one editor in the process.
#pragma once

#include "session/session.h"

typedef enum EditResult { EDIT_LINE, EDIT_CANCELLED, EDIT_END } EditResult;

// From now on Ctrl-C sets the interrupt flag. Tab completes the session's names.
void editor_start(const Session *session, bool to_standard_output);

// Replaces the content of `line`, which holds several lines after a paste. `earlier` is the part of
// the statement that was typed before it.
EditResult editor_read(const char *prompt, Text earlier, Buffer *line);
