#include "shell/explainer.h"

Why *explainer_watch(const Explainer *explainer, bool at_prompt, QueryRun *run,
                     const Text *source) {
  ExplainMode mode = explainer->mode;
  if (mode == EXPLAIN_NOTHING || (mode == EXPLAIN_AT_PROMPT && !at_prompt)) return NULL;
  Why *why = why_new(source, mode == EXPLAIN_ALL_ROWS ? WHY_ALL_ROWS : WHY_SMALL_RESULTS);
  run->watcher = why_watcher(why);
  return why;
}

void explainer_finish(Explainer *explainer, Why *why, const Outcome *outcome, Stream *notes) {
  if (why) {
    Display display = stream_display(notes);
    why_add_notes(why, &display, &notes->pending);
  }
  if (outcome->kind != OUTCOME_QUERY) {
    why_free(why);
    return;
  }
  why_free(explainer->last_why);
  explainer->last_why = why;
  explainer->last_query.length = 0;
  buffer_add(&explainer->last_query, outcome->source);
}

void explainer_free(Explainer *explainer) {
  why_free(explainer->last_why);
  buffer_free(&explainer->last_query);
}

static bool accept_columns(RowWriter *writer, const Field *columns, size_t count, Error *error) {
  return true;
}

static void format_nothing(const RowWriter *writer, const Value *row, Buffer *out) {
}

static bool accept_rows(RowWriter *writer, Text rows, Error *error) {
  return true;
}

static bool accept_end(RowWriter *writer, Error *error) {
  return true;
}

static void add_tree(const Why *why, Stream *out) {
  Display display = stream_display(out);
  why_add_tree(why, &display, &out->pending);
}

static bool explain_query(Session *session, Arena *arena, Text *source, Stream *out, Error *error) {
  RowWriter nowhere = {accept_columns, format_nothing, accept_rows, accept_end};
  Outcome outcome = {0};
  Why *why = why_new(&outcome.source, WHY_ALL_ROWS);
  QueryRun run = {.arena = arena, .writer = &nowhere, .watcher = why_watcher(why)};
  bool succeeded = session_run(session, &run, *source, &outcome, error);
  if (succeeded) add_tree(why, out);
  why_free(why);
  *source = outcome.source;
  return succeeded;
}

static bool is_query(Text text) {
  Text word = session_take_word(&text);
  return text_equal_ignoring_case(word, TEXT("select")) ||
         text_equal_ignoring_case(word, TEXT("with")) ||
         text_equal_ignoring_case(word, TEXT("from"));
}

static bool set_mode(Explainer *explainer, Text word) {
  static const char *const names[] = {
      [EXPLAIN_SMALL_RESULTS] = "on", [EXPLAIN_ALL_ROWS] = "all", [EXPLAIN_NOTHING] = "off"};
  for (ExplainMode mode = EXPLAIN_SMALL_RESULTS; mode < COUNT_OF(names); mode++) {
    if (!text_equal_ignoring_case(word, text_of(names[mode]))) continue;
    explainer->mode = mode;
    return true;
  }
  return false;
}

bool explainer_command(Explainer *explainer, Session *session, Arena *arena, Text *source,
                       Stream *out, Error *error) {
  if (set_mode(explainer, *source)) return true;
  if (source->length) {
    if (!is_query(*source)) *source = text_format(arena, "SELECT %.*s", TEXT_FORMAT(*source));
  } else if (explainer->last_why) {
    add_tree(explainer->last_why, out);
    return true;
  } else if (explainer->last_query.length) {
    *source = buffer_text(&explainer->last_query);
  } else {
    error_set(error, ERROR_COMMAND, (Span){0}, "there is no query to explain yet");
    return error_hint(error, "run one, or try .why parse_url('example.com/a', 'HOST')");
  }
  return explain_query(session, arena, source, out, error);
}
