#include "shell/script.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/interrupt.h"
#include "base/memory.h"
#include "shell/commands.h"
#include "syntax/split.h"

enum { READ_SIZE = 64 << 10, STATUS_UNREADABLE_SCRIPT = 3 };

typedef struct Script {
  Shell *shell;
  const char *path; // NULL unless it is a named file
  Splitter splitter;
  size_t unfinished; // bytes read since a statement last ended
  bool after_return; // the last byte read was CR
  Error unreadable;
} Script;

static bool run_piece(Script *script, const Piece *piece) {
  Shell *shell = script->shell;
  Origin origin = {piece->text, piece->leading, script->path, piece->line};
  if (interrupt_requested()) return shell_fail(shell, &(Error){.code = ERROR_INTERRUPTED}, NULL);
  if (piece->kind == PIECE_COMMAND ? command_run(shell, origin)
                                   : shell_run_statement(shell, origin))
    return true;
  // To carry on inside a script that sources itself twice would take for ever.
  return shell->session.variables.configuration.ignore_errors && !shell->quitting &&
         !shell->too_deep && !interrupt_requested();
}

static bool run_pieces(Script *script) {
  for (Piece piece; !script->shell->quitting && splitter_next(&script->splitter, &piece);) {
    script->unfinished = 0;
    if (!run_piece(script, &piece)) return false;
  }
  return true;
}

// Hive reads a script by lines, so CRLF and CR become LF, inside strings too.
static void feed(Script *script, Text text) {
  if (!text.length) return;
  bool ends_in_return = text.bytes[text.length - 1] == '\r';
  if (script->after_return && text.bytes[0] == '\n') text = text_from(text, 1);
  script->after_return = ends_in_return;
  for (Text line; text_next_piece(&text, '\r', &line);) {
    splitter_feed(&script->splitter, line);
    if (text.bytes && !text_starts_with(text, TEXT("\n")))
      splitter_feed(&script->splitter, TEXT("\n"));
  }
}

static const char *script_name(const Script *script) {
  return script->path ? script->path : "standard input";
}

static bool cannot_read(Script *script, const char *why) {
  return error_set(&script->unreadable, ERROR_COMMAND, (Span){0}, "cannot read %s: %s",
                   script_name(script), why);
}

static bool check_start(Script *script, Text start) {
  if (text_starts_with(start, TEXT("\xFF\xFE")) || text_starts_with(start, TEXT("\xFE\xFF")))
    return cannot_read(script, "it is in UTF-16; save it as UTF-8");
  if (text_starts_with(start, TEXT("\x1F\x8B")))
    return cannot_read(script, "it is compressed; unpack it with gunzip");
  return true;
}

static bool check_size(Script *script) {
  if (script->unfinished <= (size_t)LARGEST_STATEMENT_MEGABYTES << 20) return true;
  error_set(&script->unreadable, ERROR_COMMAND, (Span){0},
            "%s has a statement or a line of more than %d MB", script_name(script),
            LARGEST_STATEMENT_MEGABYTES);
  return error_hint(&script->unreadable, "is a semicolon missing, or is it data for --table?");
}

static bool run_blocks(Script *script, int descriptor, char *block) {
  for (bool first = true; !script->shell->quitting; first = false) {
    if (!shell_sync(script->shell)) return false;
    ssize_t length = read(descriptor, block, READ_SIZE);
    if (length == 0) break;
    if (length < 0 && errno != EINTR) return cannot_read(script, strerror(errno));
    if (!interrupt_check(&script->unreadable)) return false;
    Text text = {block, (size_t)GREATER(length, 0)};
    if (first && !check_start(script, text)) return false;
    script->unfinished += text.length;
    feed(script, text);
    if (!check_size(script) || !run_pieces(script)) return false;
  }
  splitter_finish(&script->splitter);
  return run_pieces(script);
}

static bool run_descriptor(Script *script, int descriptor) {
  char *block = memory_allocate(READ_SIZE);
  bool succeeded = run_blocks(script, descriptor, block);
  free(block);
  splitter_free(&script->splitter);
  return succeeded;
}

static bool run_path(Script *script) {
  int descriptor = open(script->path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return cannot_read(script, strerror(errno));
  bool succeeded = run_descriptor(script, descriptor);
  close(descriptor);
  return succeeded;
}

bool script_run_text(Shell *shell, Text text) {
  Script script = {.shell = shell};
  shell->too_deep = false;
  feed(&script, text);
  splitter_finish(&script.splitter);
  bool succeeded = run_pieces(&script);
  splitter_free(&script.splitter);
  return succeeded;
}

static bool fail_if_unreadable(Script *script) {
  if (!script->unreadable.code) return false;
  shell_fail(script->shell, &script->unreadable, NULL);
  script->shell->status = STATUS_UNREADABLE_SCRIPT;
  return false;
}

bool script_run_standard_input(Shell *shell) {
  Script script = {.shell = shell};
  return run_descriptor(&script, STDIN_FILENO) || fail_if_unreadable(&script);
}

bool script_run_file(Shell *shell, const char *path) {
  Script script = {.shell = shell, .path = path};
  return run_path(&script) || fail_if_unreadable(&script);
}

static bool may_source(Script *script) {
  Error *error = &script->unreadable;
  if (!script->path[0]) return error_set(error, ERROR_COMMAND, (Span){0}, "source needs a file");
  if (script->shell->depth < DEEPEST_SOURCE) return true;
  script->shell->too_deep = true;
  error_set(error, ERROR_COMMAND, (Span){0}, "scripts are nested more than %d deep",
            DEEPEST_SOURCE);
  return error_hint(error, "does a script source itself?");
}

bool script_source(Shell *shell, Text path, const Origin *origin) {
  Buffer name = {0}; // the statement's arena does not outlast the script's first statement
  buffer_add(&name, path);
  Script script = {.shell = shell, .path = buffer_string(&name)};
  bool succeeded = may_source(&script);
  if (succeeded) {
    shell->depth++;
    succeeded = run_path(&script);
    shell->depth--;
  }
  if (script.unreadable.code) shell_fail(shell, &script.unreadable, origin);
  buffer_free(&name);
  return succeeded;
}
