// Sets the shell up from the command line, and runs what that asks for.
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "shell/commands.h"
#include "shell/options.h"
#include "shell/prompt.h"
#include "shell/script.h"
#include "shell/version.h"
#include "udf/classpath.h"

// Hive's.
enum { STATUS_BAD_OPTION = 1, STATUS_USAGE = 2 };

// Takes `NAME=` off a text. As in Hive, a name alone means NAME=true.
static Text take_name(Text *value) {
  Text name;
  text_next_piece(value, '=', &name);
  if (!value->bytes) *value = TEXT("true");
  return name;
}

static bool set_variables(Variables *variables, const Options *options, Error *error) {
  for (size_t i = 0; i < options->variables.count; i++) {
    Text value = options->variables.lines[i];
    Text name = take_name(&value);
    variables_define(variables, name, value);
  }
  for (size_t i = 0; i < options->settings.count; i++) {
    Text value = options->settings.lines[i];
    Text name = take_name(&value);
    if (!variables_configure(variables, name, value, error)) return false;
  }
  return true;
}

static bool reads_statements_from_input(const Options *options) {
  return !options->statements.count && !options->scripts.count && !options->urls.count;
}

static bool import_tables(Shell *shell, const Options *options, Error *error) {
  for (size_t i = 0; i < options->table_count; i++) {
    const Listing *words = &options->tables[i];
    if (text_is(words->lines[0], "-") && reads_statements_from_input(options)) {
      error_set(error, ERROR_COMMAND, (Span){0}, "standard input cannot be a table and a script");
      return error_hint(error, "give the statements with -e or -f");
    }
    if (!command_import(shell, words->lines, words->count, error)) return false;
  }
  console_flush_notes(&shell->console);
  return true;
}

static bool configure(Shell *shell, const Options *options) {
  Error error = {0};
  shell->silent = options->silent;
  shell->verbose = options->verbose;
  console_batch(&shell->console, options->silent);
  if (options->why) shell->explainer.mode = EXPLAIN_ALL_ROWS;
  if (options->no_why) shell->explainer.mode = EXPLAIN_NOTHING;
  if (options->format) shell->format = output_format_find(text_of(options->format), &error);
  if (options->database) session_check_database((Name){.text = text_of(options->database)}, &error);
  return (!error.code && set_variables(&shell->session.variables, options, &error) &&
          import_tables(shell, options, &error)) ||
         shell_fail(shell, &error, NULL);
}

static bool run_files(Shell *shell, const Listing *paths) {
  for (size_t i = 0; i < paths->count && !shell->quitting; i++)
    if (!script_run_file(shell, paths->lines[i].bytes)) return false;
  return true;
}

// As in Hive, these print their rows and nothing else.
static bool run_init_files(Shell *shell, Arena *arena, const Options *options) {
  Listing paths = options->init_files;
  const char *home = getenv("HOME");
  if (!paths.count && home && home[0]) {
    Text path = text_format(arena, "%s/.hiveshrc", home);
    if (access(path.bytes, F_OK) == 0) listing_add(&paths, arena, path);
  }
  shell->silent = true;
  bool succeeded = run_files(shell, &paths);
  shell->silent = options->silent;
  return succeeded;
}

static bool run_input(Shell *shell, const Options *options) {
  for (size_t i = 0; i < options->urls.count; i++) command_draw_url(shell, options->urls.lines[i]);
  for (size_t i = 0; i < options->statements.count; i++)
    if (!script_run_text(shell, options->statements.lines[i])) return false;
  if (!reads_statements_from_input(options)) return run_files(shell, &options->scripts);
  return isatty(STDIN_FILENO) ? prompt_run(shell) : script_run_standard_input(shell);
}

// Writes what is pending, and returns `status` unless that fails.
static int finish(Shell *shell, int status) {
  return shell_sync(shell) ? status : shell->status;
}

static int refuse_options(Shell *shell, const Error *error, int status) {
  options_add_usage(&shell->console.notes.pending);
  buffer_add_byte(&shell->console.notes.pending, '\n');
  shell_fail(shell, error, NULL);
  return status;
}

static int print_classpath(Shell *shell, Arena *arena) {
  Error error = {0};
  Text path = {0};
  if (!classpath_write(arena, &path, &error)) {
    shell_fail(shell, &error, NULL);
    return shell->status;
  }
  buffer_add_format(&shell->console.results.pending, "%s\n", path.bytes);
  return finish(shell, EXIT_SUCCESS);
}

static int run(Shell *shell, Arena *arena, int count, char **arguments) {
  Options options;
  Error error = {0};
  Buffer *out = &shell->console.results.pending;
  if (!options_parse(&options, arena, count, arguments, &error))
    return refuse_options(shell, &error, STATUS_BAD_OPTION);
  if (options.statements.count && options.scripts.count) {
    error_set(&error, ERROR_COMMAND, (Span){0}, "-e and -f cannot be given together");
    return refuse_options(shell, &error, STATUS_USAGE);
  }
  switch (options.action) {
  case ACTION_HELP: options_add_usage(out); return finish(shell, STATUS_USAGE);
  case ACTION_VERSION:
    buffer_add_string(out, "hivesh " HIVESH_VERSION " (as Apache Hive 4.2.0)\n");
    return finish(shell, EXIT_SUCCESS);
  case ACTION_CLASSPATH: return print_classpath(shell, arena);
  default: break;
  }
  bool succeeded = configure(shell, &options) && run_init_files(shell, arena, &options) &&
                   run_input(shell, &options);
  return succeeded ? finish(shell, EXIT_SUCCESS) : shell->status;
}

int main(int count, char **arguments) {
  // A closed pipe and a file past its size limit then come back from write() as errors.
  (void)signal(SIGPIPE, SIG_IGN);
  (void)signal(SIGXFSZ, SIG_IGN);
  Shell shell;
  Arena arena = {0};
  shell_init(&shell);
  int status = run(&shell, &arena, count, arguments);
  shell_free(&shell);
  arena_free(&arena);
  return status;
}
