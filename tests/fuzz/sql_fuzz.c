// A script, split into statements and run whole, with its NULLs explained. What could reach a file
// or Java is only parsed.
#include "shell/commands.h"
#include "support.h"
#include "syntax/parse.h"
#include "syntax/split.h"

static bool starts_with_any(Text text, const char *const *words) {
  Text word = session_take_word(&text);
  while (*words && !text_equal_ignoring_case(word, text_of(*words))) words++;
  return *words != NULL;
}

static bool reaches_outside(Shell *shell, Arena *arena, Text text) {
  Error error = {0};
  if (starts_with_any(text, (const char *[]){"source", "add", "list", "delete", NULL})) return true;
  if (!variables_substitute(&shell->session.variables, arena, &text, &error)) return false;
  const Statement *statement = parse_statement(arena, text, &error);
  return statement &&
         (statement->kind == STATEMENT_LOAD || statement->kind == STATEMENT_CREATE_FUNCTION ||
          (statement->create && statement->create->location.bytes));
}

void fuzz_target(Arena *arena, Text input) {
  static const char *const commands[] = {".help", ".mode", ".url", ".why", NULL};
  Shell *shell = fuzz_shell(arena);
  shell->explainer.mode = EXPLAIN_ALL_ROWS;
  Splitter splitter = {0};
  splitter_feed(&splitter, input);
  splitter_finish(&splitter);
  for (Piece piece; splitter_next(&splitter, &piece);) {
    Origin origin = {piece.text, piece.leading, "script", piece.line};
    if (piece.kind == PIECE_COMMAND && starts_with_any(piece.text, commands))
      command_run(shell, origin);
    else if (piece.kind == PIECE_STATEMENT && !reaches_outside(shell, arena, piece.text))
      shell_run_statement(shell, origin);
  }
  splitter_free(&splitter);
}
