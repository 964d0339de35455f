#include "shell/editor.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/select.h>
#include <unistd.h>

#define _FUNCTION_DEF // NOLINT: leaves out readline's obsolete type Function, a name that we use
#include <readline/readline.h>

#include "base/interrupt.h"
#include "shell/completion.h"

static struct {
  const Session *session;
  Text earlier;
  Buffer *line;
  bool done;
  EditResult result;
  Listing matches; // those that readline has yet to take
} editor;

static char *next_match(const char *word, int state) {
  if (!editor.matches.count) return NULL;
  editor.matches.count--;
  return strdup((editor.matches.lines++)->bytes);
}

static char **complete(const char *word, int start, int end) {
  Arena arena = {0};
  Buffer *before = buffer_new(&arena);
  buffer_add(before, editor.earlier);
  buffer_add(before, (Text){rl_line_buffer, (size_t)start});
  Completion found = completion_find(&arena, editor.session, buffer_text(before), text_of(word));
  rl_attempted_completion_over = !found.paths;
  rl_completion_append_character = (unsigned char)found.after;
  editor.matches = found.words;
  char **matches = rl_completion_matches(word, next_match);
  arena_free(&arena);
  return matches;
}

static void request_interrupt(int number) {
  atomic_store(&interrupt_flag, true);
}

void editor_start(const Session *session, bool to_standard_output) {
  // Readline needs the locale's character set to edit UTF-8; numbers stay in the C locale.
  (void)setlocale(LC_CTYPE, "");
  editor.session = session;
  sigaction(SIGINT, &(struct sigaction){.sa_handler = request_interrupt}, NULL);
  rl_readline_name = "hivesh";
  rl_outstream = to_standard_output ? stdout : stderr;
  rl_attempted_completion_function = complete;
  rl_completer_word_break_characters = COMPLETION_BREAKS;
  rl_basic_quote_characters = "";
  rl_change_environment = 0;
  rl_persistent_signal_handlers = 1;
  // The user's .inputrc is read after these, and may undo them.
  rl_variable_bind("completion-ignore-case", "on");
  rl_variable_bind("echo-control-characters", "off");
  rl_variable_bind("expand-tilde", "on");
  rl_variable_bind("show-all-if-ambiguous", "on");
  rl_variable_bind("revert-all-at-newline", "on");
  rl_initialize();
}

static void finish_line(EditResult result) {
  editor.done = true;
  editor.result = result;
  rl_callback_handler_remove();
}

static void take_line(char *line) {
  if (line) buffer_add_string(editor.line, line);
  finish_line(line ? EDIT_LINE : EDIT_END);
  free(line);
}

// False if a signal came first. Signals are held back between the look and the wait, or one that
// came just then would be noticed only at the next key.
static bool wait_for_key(void) {
  sigset_t all;
  sigset_t usual;
  fd_set input;
  sigfillset(&all);
  FD_ZERO(&input);
  FD_SET(STDIN_FILENO, &input);
  pthread_sigmask(SIG_BLOCK, &all, &usual);
  bool ready = !rl_pending_signal() && !interrupt_requested() &&
               (pselect(STDIN_FILENO + 1, &input, NULL, NULL, NULL, &usual) > 0 || errno != EINTR);
  pthread_sigmask(SIG_SETMASK, &usual, NULL);
  return ready;
}

static void handle_signals(void) {
  bool suspended = rl_pending_signal() == SIGTSTP;
  rl_check_signals();
  if (suspended) rl_forced_update_display();
}

static void cancel_line(void) {
  rl_free_line_state();
  rl_callback_sigcleanup();
  rl_point = rl_end;
  rl_clear_message(); // the prompt of a search; this also draws the line again
  (void)fputs("^C\n", rl_outstream);
  finish_line(EDIT_CANCELLED);
}

EditResult editor_read(const char *prompt, Text earlier, Buffer *line) {
  line->length = 0;
  editor.line = line;
  editor.earlier = earlier;
  editor.done = false;
  atomic_store(&interrupt_flag, false);
  rl_reset_screen_size(); // it may have changed while a statement ran
  rl_callback_handler_install(prompt, take_line);
  while (!editor.done) {
    if (wait_for_key())
      rl_callback_read_char();
    else
      handle_signals();
    if (!editor.done && interrupt_requested()) cancel_line();
  }
  (void)fflush(rl_outstream);
  return editor.result;
}
