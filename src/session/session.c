#include "session/session.h"

#include <time.h>

#include "base/ascii.h"
#include "session/describe.h"
#include "session/java.h"
#include "session/tables.h"
#include "syntax/parse.h"

enum { ERROR_NO_DATABASE = 10072 };

void session_init(Session *session) {
  *session = (Session){.catalog = catalog_new()};
  variables_init(&session->variables);
}

void session_free(Session *session) {
  variables_free(&session->variables);
  catalog_free(session->catalog);
  macros_free(&session->macros);
  resources_free(&session->resources);
}

bool session_check_database(Name name, Error *error) {
  if (text_equal_ignoring_case(name.text, TEXT("default"))) return true;
  error_set(error, (ErrorCode)ERROR_NO_DATABASE, name.span, "Database does not exist: %.*s",
            TEXT_FORMAT(error_excerpt(name.text)));
  return error_hint(error, "hivesh has one database, default");
}

static int64_t milliseconds_since_1970(void) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static Listing prose_listing(Arena *arena, const char *heading, const Buffer *lines) {
  Listing listing = {.heading = heading, .prose = true};
  listing_add_lines(&listing, arena, buffer_text(lines));
  return listing;
}

static Listing describe_any_function(QueryRun *run, const Statement *statement, Buffer *warnings) {
  Text name = statement->name.text;
  Buffer *lines = buffer_new(run->arena);
  if (java_describe_function(run->arena, run->macros, name, statement->extended, lines))
    return prose_listing(run->arena, "tab_name", lines);
  return describe_function(run->arena, run->macros, name, statement->extended, warnings);
}

static bool run_parsed(Session *session, QueryRun *run, const Statement *statement,
                       Outcome *outcome, Error *error) {
  Arena *arena = run->arena;
  switch (statement->kind) {
  case STATEMENT_QUERY:
    outcome->kind = OUTCOME_QUERY;
    return query_run(run, statement->query, error);
  case STATEMENT_USE: return session_check_database(statement->name, error);
  case STATEMENT_CREATE_MACRO:
    return macros_create(&session->macros, statement, run->settings, error);
  case STATEMENT_DROP_MACRO: macros_drop(&session->macros, statement->name.text); return true;
  case STATEMENT_SHOW_DATABASES:
    outcome->listing = describe_show_databases(arena, statement->text);
    return true;
  case STATEMENT_SHOW_FUNCTIONS:
    outcome->listing =
        describe_show_functions(arena, run->macros, statement->text, outcome->warnings);
    return true;
  case STATEMENT_DESCRIBE_FUNCTION:
    outcome->listing = describe_any_function(run, statement, outcome->warnings);
    return true;
  case STATEMENT_CREATE_FUNCTION:
  case STATEMENT_DROP_FUNCTION:
    return java_run_statement(&session->resources, &session->macros, statement, outcome->progress,
                              error);
  default: return tables_run(run, statement, outcome->progress, outcome->warnings, error);
  }
}

static bool run_statement(Session *session, QueryRun *run, Outcome *outcome, Error *error) {
  outcome->kind = OUTCOME_STATEMENT;
  if (!variables_substitute(&session->variables, run->arena, &outcome->source, error)) return false;
  const Statement *statement = parse_statement(run->arena, outcome->source, error);
  if (!statement) return false;
  Configuration *configuration = &session->variables.configuration;
  configuration->settings.now_milliseconds = milliseconds_since_1970();
  configuration->settings.resources = &session->resources;
  run->settings = &configuration->settings;
  run->catalog = session->catalog;
  run->macros = &session->macros;
  run->bare_names = !configuration->qualified_headers;
  return run_parsed(session, run, statement, outcome, error);
}

Text session_take_word(Text *text) {
  size_t end = 0;
  while (end < text->length && !ascii_is_space(text->bytes[end])) end++;
  Text word = text_slice(*text, 0, end);
  *text = text_trim(text_from(*text, end));
  return word;
}

static bool is_word(Text word, const char *wanted) {
  return text_equal_ignoring_case(word, text_of(wanted));
}

// Why hivesh cannot run a command of Hive's own shell, or NULL if this is no such command.
static const char *lacking_command(Text word, Text rest) {
  if (text_starts_with(word, TEXT("!"))) return "shell commands (!)";
  if (is_word(word, "dfs")) return "dfs commands";
  if (is_word(word, "compile")) return "COMPILE";
  if (is_word(word, "reload") && !rest.length) return "RELOAD";
  return NULL;
}

static bool run_resource_command(Session *session, Arena *arena, Outcome *outcome, Error *error) {
  Buffer *answer = buffer_new(arena);
  bool succeeded = variables_substitute(&session->variables, arena, &outcome->source, error) &&
                   java_run_command(&session->resources, text_trim(outcome->source), answer,
                                    outcome->progress, error);
  if (answer->length) outcome->listing = prose_listing(arena, "resource", answer);
  return succeeded;
}

bool session_run(Session *session, QueryRun *run, Text text, Outcome *outcome, Error *error) {
  Arena *arena = run->arena;
  Variables *variables = &session->variables;
  *outcome =
      (Outcome){.source = text, .progress = buffer_new(arena), .warnings = buffer_new(arena)};
  Text rest = text;
  Text word = session_take_word(&rest);
  if (is_word(word, "set"))
    return variables_run_set(variables, arena, rest, &outcome->listing, error);
  if (is_word(word, "reset")) return variables_run_reset(variables, arena, rest, error);
  if (is_word(word, "source")) {
    outcome->kind = OUTCOME_SOURCE;
    outcome->path = rest;
    return variables_substitute(variables, arena, &outcome->path, error);
  }
  if (!rest.length && (is_word(word, "quit") || is_word(word, "exit"))) {
    outcome->kind = OUTCOME_QUIT;
    return true;
  }
  if (java_is_command(text)) return run_resource_command(session, arena, outcome, error);
  const char *lacking = lacking_command(word, rest);
  if (lacking)
    return error_set(error, ERROR_UNSUPPORTED, (Span){0, (uint32_t)word.length},
                     "Hive has %s, but hivesh does not", lacking);
  return run_statement(session, run, outcome, error);
}
