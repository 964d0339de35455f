#include "shell/prompt.h"

#include "base/ascii.h"
#include "base/interrupt.h"
#include "shell/editor.h"
#include "shell/history.h"
#include "shell/script.h"
#include "shell/version.h"
#include "syntax/split.h"

typedef struct Prompt {
  Shell *shell;
  HistoryFile history;
  Buffer entry;      // the lines since the last time that every statement was whole
  Splitter splitter; // has been fed the entry, to tell when that time comes
  bool copied;       // the entry was pasted with its prompts
} Prompt;

// Hive's: `hive> `, and under it spaces and `> `.
static const char *prompt_text(const Prompt *prompt, Buffer *out) {
  const Configuration *configuration = &prompt->shell->session.variables.configuration;
  out->length = 0;
  display_add(out, text_of(configuration->prompt));
  if (configuration->print_database) buffer_add_string(out, " (default)");
  if (prompt->entry.length) {
    size_t width = display_width(buffer_text(out));
    out->length = 0;
    buffer_add_repeated(out, ' ', width);
  }
  buffer_add_string(out, "> ");
  return buffer_string(out);
}

static void drop_entry(Prompt *prompt) {
  prompt->entry.length = 0;
  prompt->copied = false;
  splitter_clear(&prompt->splitter);
}

// Tutorials and help pages show their statements after prompts. No statement starts with one.
static Text without_copied_prompt(Prompt *prompt, Text line) {
  bool first = !prompt->entry.length;
  Text rest = text_trim(line);
  if (first && text_starts_with(rest, TEXT("hive>"))) rest = text_from(rest, strlen("hive"));
  if (!text_starts_with(rest, TEXT(">")) || !(first || prompt->copied)) return line;
  prompt->copied = true;
  return text_from(rest, text_starts_with(rest, TEXT("> ")) ? 2 : 1);
}

static void remember(Prompt *prompt, Text entry) {
  Shell *shell = prompt->shell;
  Error error = {0};
  if (history_file_add(&prompt->history, text_copy(&shell->arena, entry).bytes, &error)) return;
  Buffer *warning = buffer_new(&shell->arena);
  buffer_add_format(warning, "%s\n", error.message);
  shell_note(shell, &(Buffer){0}, warning);
  console_flush_notes(&shell->console);
}

static bool is_whole(Prompt *prompt, Text line) {
  splitter_feed(&prompt->splitter, line);
  splitter_feed(&prompt->splitter, TEXT("\n"));
  for (Piece piece; splitter_next(&prompt->splitter, &piece);) continue;
  return !splitter_is_inside(&prompt->splitter);
}

// Words that people type to leave or to get help, with no thought of a semicolon or a dot.
static const char *command_meant_by(Text line) {
  if (text_ends_with(line, TEXT(";"))) line.length--;
  if (text_equal_ignoring_case(line, TEXT("help"))) return ".help";
  if (text_equal_ignoring_case(line, TEXT("quit")) || text_equal_ignoring_case(line, TEXT("exit")))
    return ".quit";
  return NULL;
}

static bool is_bare_url(Text line) {
  size_t at = 0;
  while (at < line.length &&
         (ascii_is_alphanumeric(line.bytes[at]) || (at && strchr("+-.", line.bytes[at]))))
    at++;
  Text rest = text_from(line, at);
  return text_starts_with(rest, TEXT("://")) || text_starts_with(line, TEXT("www.")) ||
         text_starts_with(line, TEXT("mailto:")) || text_starts_with(line, TEXT("file:"));
}

// Adds the line to the entry, or the command that it stands for.
static Text add_line(Prompt *prompt, Text line) {
  Buffer *entry = &prompt->entry;
  size_t start = entry->length;
  const char *command = start ? NULL : command_meant_by(text_trim(line));
  if (!start && is_bare_url(text_trim(line))) buffer_add_string(entry, ".url ");
  buffer_add(entry, command ? text_of(command) : line);
  return text_from(buffer_text(entry), start);
}

static void take_line(Prompt *prompt, Text line) {
  line = without_copied_prompt(prompt, line);
  bool first = !prompt->entry.length;
  bool whole = is_whole(prompt, add_line(prompt, line));
  buffer_add_byte(&prompt->entry, '\n');
  if (!whole) return;
  Text typed = text_trim(first ? line : buffer_text(&prompt->entry));
  if (typed.length) remember(prompt, typed);
  script_run_text(prompt->shell, buffer_text(&prompt->entry));
  drop_entry(prompt);
}

// After an error the rest of a paste still runs, as if typed; after Ctrl-C it does not.
static void take_lines(Prompt *prompt, Text lines) {
  for (Text line;
       !prompt->shell->quitting && !interrupt_requested() && text_next_piece(&lines, '\n', &line);)
    take_line(prompt, line);
}

static void greet(Shell *shell) {
  if (shell->silent) return;
  buffer_add_string(&shell->console.notes.pending,
                    "hivesh " HIVESH_VERSION ": Hive 4.2's functions, without Hive.\n"
                    "End a statement with ; or paste a URL. Try .help or .tour. Ctrl-D leaves.\n");
  console_flush_notes(&shell->console);
}

bool prompt_run(Shell *shell) {
  Prompt prompt = {.shell = shell};
  Buffer text = {0};
  Buffer line = {0};
  if (!shell_sync(shell)) return false;
  shell->interactive = true;
  shell->console.batching = false;
  history_file_load(&prompt.history);
  editor_start(&shell->session, shell->console.results.terminal);
  greet(shell);
  while (!shell->quitting) {
    EditResult result = editor_read(prompt_text(&prompt, &text), buffer_text(&prompt.entry), &line);
    if (result == EDIT_LINE) take_lines(&prompt, buffer_text(&line));
    if (result == EDIT_CANCELLED) drop_entry(&prompt);
    if (result == EDIT_END) shell->quitting = true;
  }
  buffer_free(&line);
  buffer_free(&text);
  buffer_free(&prompt.entry);
  splitter_free(&prompt.splitter);
  history_file_free(&prompt.history);
  return !shell->console.results.failure;
}
