#include "shell/commands.h"

#include "base/ascii.h"
#include "session/import.h"
#include "teach/anatomy.h"
#include "teach/manual.h"

typedef struct Command {
  ManualCommand usage;
  // Adds its answer to what is pending for the results. `*rest` is the rest of the line, trimmed;
  // a command whose error has a span leaves there what that points into.
  bool (*run)(Shell *shell, Text *rest, Error *error);
} Command;

static bool run_mode(Shell *shell, Text *name, Error *error) {
  if (!name->length) {
    buffer_add_format(&shell->console.results.pending, "%s\n", shell->format->name);
    return true;
  }
  const OutputFormat *format = output_format_find(*name, error);
  if (format) shell->format = format;
  return format != NULL;
}

// Splits at white space outside quotes, and removes the quotes.
static bool split_words(Arena *arena, Text line, Listing *words, Error *error) {
  Buffer *word = NULL;
  char quote = '\0';
  for (size_t at = 0; at < line.length; at++) {
    char c = line.bytes[at];
    if (!quote && ascii_is_space(c)) {
      if (word) listing_add(words, arena, buffer_text(word));
      word = NULL;
      continue;
    }
    if (!word) word = buffer_new(arena);
    if (quote ? c == quote : c == '\'' || c == '"')
      quote = quote ? '\0' : c;
    else
      buffer_add_byte(word, c);
  }
  if (word) listing_add(words, arena, buffer_text(word));
  return !quote || error_set(error, ERROR_COMMAND, (Span){0}, "a %c is never closed", quote);
}

bool command_import(Shell *shell, const Text *words, size_t count, Error *error) {
  Buffer *decisions = buffer_new(&shell->arena);
  Buffer *warnings = buffer_new(&shell->arena);
  shell->console.batching = false; // as after CREATE TABLE
  bool imported = import_table(shell->session.catalog, words, count, decisions, warnings, error);
  shell_note(shell, decisions, warnings);
  return imported;
}

static bool run_import(Shell *shell, Text *rest, Error *error) {
  Listing words = {0};
  return variables_substitute(&shell->session.variables, &shell->arena, rest, error) &&
         split_words(&shell->arena, *rest, &words, error) &&
         command_import(shell, words.lines, words.count, error);
}

static bool run_quit(Shell *shell, Text *rest, Error *error) {
  shell->quitting = true;
  return true;
}

void command_draw_url(Shell *shell, Text url) {
  Stream *results = &shell->console.results;
  Display display = stream_display(results);
  anatomy_render(&results->pending, url, (int)display.columns, display.colour);
}

static bool run_url(Shell *shell, Text *url, Error *error) {
  if (!url->length) {
    error_set(error, ERROR_COMMAND, (Span){0}, ".url needs a URL");
    return error_hint(error, "try .url https://shop.example/cart?item=7#pay");
  }
  if (!variables_substitute(&shell->session.variables, &shell->arena, url, error)) return false;
  char first = url->length > 1 ? url->bytes[0] : '\0';
  bool quoted = (first == '\'' || first == '"') && url->bytes[url->length - 1] == first;
  command_draw_url(shell, quoted ? text_slice(*url, 1, url->length - 1) : *url);
  return true;
}

static bool run_why(Shell *shell, Text *rest, Error *error) {
  return explainer_command(&shell->explainer, &shell->session, &shell->arena, rest,
                           &shell->console.results, error);
}

static bool run_tour(Shell *shell, Text *rest, Error *error) {
  Stream *results = &shell->console.results;
  Display display = stream_display(results);
  if (!shell->tour) shell->tour = tour_new(&shell->session);
  bool succeeded = tour_command(shell->tour, *rest, &display, &results->pending, error);
  *rest = (Text){0};
  return succeeded;
}

static bool run_hint(Shell *shell, Text *rest, Error *error) {
  *rest = TEXT("hint");
  return run_tour(shell, rest, error);
}

static bool run_help(Shell *shell, Text *words, Error *error);

static const Command commands[] = {
    {{".url", "URL", "draw a URL's parts, and who reads it how"}, run_url},
    {{".why", "[EXPRESSION|on|off|all]", "show each step of the last query"}, run_why},
    {{".import", "FILE [NAME] [OPTION...]", "make a table of a CSV, a TSV or a list"}, run_import},
    {{".mode", "[FORMAT]", "print as hive, table, json or transform"}, run_mode},
    {{".tour", "[N|FILE|skip|list|stop]", "learn by short lessons"}, run_tour},
    {{".hint", NULL, "get help with the lesson's task"}, run_hint},
    {{".help", "[WORDS]", "show a topic or a function, or search"}, run_help},
    {{".quit", NULL, "leave, as Ctrl-D does"}, run_quit},
};

static bool run_help(Shell *shell, Text *words, Error *error) {
  Stream *results = &shell->console.results;
  Display display = stream_display(results);
  ManualCommand usages[COUNT_OF(commands)];
  for (size_t i = 0; i < COUNT_OF(commands); i++) usages[i] = commands[i].usage;
  manual_add(&results->pending, &display, *words, usages, COUNT_OF(usages));
  return true;
}

const char *command_name(size_t index) {
  return index < COUNT_OF(commands) ? commands[index].usage.name : NULL;
}

static bool dispatch(Shell *shell, Text *line, Error *error) {
  // A semicolon at the end is a habit from statements.
  if (text_ends_with(*line, TEXT(";"))) line->length--;
  Text name = session_take_word(line);
  NearestName nearest = {.word = name};
  for (size_t i = 0; i < COUNT_OF(commands); i++) {
    if (text_equal_ignoring_case(name, text_of(command_name(i))))
      return commands[i].run(shell, line, error);
    nearest_name_offer(&nearest, text_of(command_name(i)));
  }
  error_set(error, ERROR_COMMAND, (Span){0}, "there is no command %.*s",
            TEXT_FORMAT(error_excerpt(name)));
  error_suggest(error, &nearest);
  return error_hint(error, ".help lists the commands");
}

bool command_run(Shell *shell, Origin origin) {
  Error error = {0};
  origin.leading = (Text){0};
  bool succeeded = dispatch(shell, &origin.source, &error);
  succeeded = console_write(&shell->console, TEXT(""), &error) && succeeded;
  if (!succeeded) shell_fail(shell, &error, &origin);
  console_settle(&shell->console);
  arena_reset(&shell->arena);
  return succeeded;
}
