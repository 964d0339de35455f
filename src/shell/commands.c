#include "shell/commands.h"

#include "base/ascii.h"
#include "session/import.h"

static bool run_mode(Shell *shell, Text name, Error *error) {
  if (!name.length) {
    buffer_add_format(&shell->console.results.pending, "%s\n", shell->format->name);
    return true;
  }
  const OutputFormat *format = output_format_find(name, error);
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
  bool imported = import_table(shell->session.catalog, words, count, decisions, warnings, error);
  shell_note(shell, decisions, warnings);
  return imported;
}

static bool run_import(Shell *shell, Text rest, Error *error) {
  Listing words = {0};
  return variables_substitute(&shell->session.variables, &shell->arena, &rest, error) &&
         split_words(&shell->arena, rest, &words, error) &&
         command_import(shell, words.lines, words.count, error);
}

static bool run_quit(Shell *shell, Text rest, Error *error) {
  shell->quitting = true;
  return true;
}

static const Command commands[] = {
    {".import", "FILE [NAME] [OPTION...]", "make a table of a CSV, a TSV or a list", run_import},
    {".mode", "[hive|table|json|transform]", "choose how rows are printed", run_mode},
    {".quit", "", "leave, as Ctrl-D does", run_quit},
};

const Command *command_at(size_t index) {
  return index < COUNT_OF(commands) ? &commands[index] : NULL;
}

static bool dispatch(Shell *shell, Text line, Error *error) {
  // A semicolon at the end is a habit from statements.
  if (text_ends_with(line, TEXT(";"))) line.length--;
  Text name = session_take_word(&line);
  NearestName nearest = {.word = name};
  for (size_t i = 0; i < COUNT_OF(commands); i++) {
    if (text_equal_ignoring_case(name, text_of(commands[i].name)))
      return commands[i].run(shell, line, error);
    nearest_name_offer(&nearest, text_of(commands[i].name));
  }
  error_set(error, ERROR_COMMAND, (Span){0}, "there is no command %.*s",
            TEXT_FORMAT(error_excerpt(name)));
  error_suggest(error, &nearest);
  return error_hint(error, ".help lists the commands");
}

bool command_run(Shell *shell, Origin origin) {
  Error error = {0};
  bool succeeded =
      dispatch(shell, origin.source, &error) && console_write(&shell->console, TEXT(""), &error);
  if (error.code) shell_fail(shell, &error, &origin);
  console_flush_notes(&shell->console);
  arena_reset(&shell->arena);
  return succeeded;
}
