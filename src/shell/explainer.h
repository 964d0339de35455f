// When NULLs are explained, and the .why command.
#pragma once

#include "session/session.h"
#include "shell/console.h"
#include "teach/why.h"

typedef enum ExplainMode {
  EXPLAIN_AT_PROMPT, // small results, and only there
  EXPLAIN_SMALL_RESULTS,
  EXPLAIN_ALL_ROWS,
  EXPLAIN_NOTHING,
} ExplainMode;

// `Explainer explainer = {0}` is ready.
typedef struct Explainer {
  ExplainMode mode;
  Buffer last_query;
  Why *last_why; // NULL if that query was not watched
} Explainer;

// Has the run watched if the mode says so; `source` is as for why_new. Give the result, which may
// be NULL, to explainer_finish.
Why *explainer_watch(const Explainer *explainer, bool at_prompt, QueryRun *run, const Text *source);

// Adds the notes on a statement that has succeeded, and keeps a query for .why.
void explainer_finish(Explainer *explainer, Why *why, const Outcome *outcome, Stream *notes);

// `.why`, `.why EXPRESSION`, `.why QUERY` and `.why on|off|all`. After a failure, `*source` is what
// the error's span points into.
bool explainer_command(Explainer *explainer, Session *session, Arena *arena, Text *source,
                       Stream *out, Error *error);

void explainer_free(Explainer *explainer);
