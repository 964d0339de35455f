#include "shell/console.h"

#include <time.h>
#include <unistd.h>

static const double PROGRESS_DELAY_SECONDS = 0.5;
static const double PROGRESS_INTERVAL_SECONDS = 0.1;

enum { BATCH_BYTES = 32 << 10 };

#define ERASE_LINE "\r\033[K"

void console_open(Console *console) {
  *console = (Console){0};
  stream_open(&console->results, STDOUT_FILENO);
  stream_open(&console->notes, STDERR_FILENO);
  console->interleaved = stream_shares_destination(&console->results, &console->notes);
}

void console_free(Console *console) {
  stream_free(&console->results);
  stream_free(&console->notes);
}

double console_clock(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

// Leaves what is pending where it is.
static void erase_progress(Console *console) {
  if (!console->progress_shown) return;
  Stream bare = {.descriptor = console->notes.descriptor};
  stream_write(&bare, TEXT(ERASE_LINE));
  console->progress_shown = false;
}

void console_flush_notes(Console *console) {
  erase_progress(console);
  stream_flush(&console->notes);
}

bool console_write(Console *console, Text text, Error *error) {
  Stream *results = &console->results;
  if (!text.length && !results->pending.length) return stream_check(results, error);
  if (console->batching && results->pending.length + text.length < BATCH_BYTES) {
    buffer_add(&results->pending, text);
    return true;
  }
  if (console->interleaved && (results->terminal || console->notes.pending.length))
    console_flush_notes(console);
  // Rows that keep arriving on the screen are progress enough.
  if (results->terminal) console_delay_progress(console, console_clock());
  return stream_write(results, text) || stream_check(results, error);
}

void console_batch(Console *console, bool silent) {
  console->batching = !console->results.terminal && (silent || !console->interleaved);
}

bool console_sync(Console *console, Error *error) {
  stream_flush(&console->results);
  console_flush_notes(console);
  return stream_check(&console->results, error);
}

void console_settle(Console *console) {
  size_t noted = console->notes.pending.length;
  if (console->batching && (!noted || (!console->interleaved && noted < BATCH_BYTES))) return;
  stream_flush(&console->results);
  console_flush_notes(console);
}

void console_delay_progress(Console *console, double now) {
  console->progress_due = now + PROGRESS_DELAY_SECONDS;
}

static void add_bar(Buffer *out, double done, size_t width) {
  size_t filled = (size_t)(done * (double)width);
  buffer_add_byte(out, '[');
  buffer_add_repeated(out, '#', filled);
  buffer_add_repeated(out, '.', width - filled);
  buffer_add_format(out, "] %d%%", (int)(done * 100));
}

void console_show_progress(void *listener, double done) {
  enum { WIDEST_BAR = 30 };
  Console *console = listener;
  double now = console_clock();
  if (now < console->progress_due) return;
  console->progress_due = now + PROGRESS_INTERVAL_SECONDS;
  Buffer *out = &console->notes.pending;
  buffer_add_string(out, ERASE_LINE);
  if (done < 0)
    buffer_add_format(out, "Reading%.*s", 1 + (int)((uint64_t)now % 3), "...");
  else
    add_bar(out, LESSER(done, 1), LESSER(stream_display(&console->notes).columns / 2, WIDEST_BAR));
  stream_flush(&console->notes);
  console->progress_shown = true;
}
