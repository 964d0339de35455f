// The state of the running shell, and the running of one statement in it.
#pragma once

#include "session/session.h"
#include "shell/explainer.h"
#include "shell/printer.h"
#include "shell/report.h"
#include "teach/tour.h"

typedef struct Shell {
  Session session;
  Console console;
  Arena arena; // for one statement or command
  Explainer explainer;
  Tour *tour; // NULL until it is asked for
  const OutputFormat *format;
  bool silent;      // -S
  bool verbose;     // -v
  bool interactive; // at the prompt
  bool quitting;    // nothing more is to run
  int status;       // of the last error
  int depth;        // of scripts within scripts
  bool too_deep;    // they have passed the limit, and all are to end
} Shell;

void shell_init(Shell *shell);
void shell_free(Shell *shell);

// Runs a statement and prints all that comes of it. False if it failed.
bool shell_run_statement(Shell *shell, Origin origin);

// Prints an error and keeps its status. `origin` may be NULL. Returns false.
bool shell_fail(Shell *shell, const Error *error, const Origin *origin);

// Writes all output that is waiting. False, with the error printed, if that fails.
bool shell_sync(Shell *shell);

// Notes lines for standard error: progress, which -S hides, and warnings, which it does not.
void shell_note(Shell *shell, const Buffer *progress, const Buffer *warnings);
