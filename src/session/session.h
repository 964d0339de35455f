// What lasts from one statement to the next, and the running of one statement.
#pragma once

#include "exec/query.h"
#include "session/variables.h"
#include "udf/resources.h"

typedef struct Session {
  Variables variables;
  Catalog *catalog;
  Macros macros;
  Resources resources;
} Session;

typedef enum OutcomeKind {
  OUTCOME_SETTING, // SET, RESET, ADD, LIST or DELETE, which Hive does not time
  OUTCOME_QUERY,
  OUTCOME_STATEMENT, // any other that went through the parser
  OUTCOME_SOURCE,    // the caller is to run the script `path`
  OUTCOME_QUIT,
} OutcomeKind;

// What a statement leaves for its caller to show or do. It lives in the run's arena.
typedef struct Outcome {
  OutcomeKind kind;
  Text source; // with variables substituted: what an error's span points into
  Text path;
  Listing listing;
  Buffer *progress; // lines for standard error: Hive's own, which -S hides,
  Buffer *warnings; // and ours
} Outcome;

void session_init(Session *session);
void session_free(Session *session);

// Runs one statement, without its semicolon. The caller gives `run` its arena and writer, and may
// give it a watcher and a listener. The outcome is filled in after a failure too.
bool session_run(Session *session, QueryRun *run, Text text, Outcome *outcome, Error *error);

// Whether `name` is a database; there is only `default`.
bool session_check_database(Name name, Error *error);

// Takes the first word off a trimmed text, and the white space after it.
Text session_take_word(Text *text);
