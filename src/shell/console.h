// The two streams together: results on one, and on the other notes and a progress line, in the
// order in which they were made.
#pragma once

#include "shell/stream.h"

typedef struct Console {
  Stream results;
  Stream notes;
  bool interleaved;
  bool batching; // short output waits for console_sync, to save a system call a statement
  bool progress_shown;
  double progress_due; // when the progress line is next drawn
} Console;

void console_open(Console *console);
void console_free(Console *console);

// Seconds since some fixed moment.
double console_clock(void);

// Writes what is pending for standard output, and then `text`.
bool console_write(Console *console, Text text, Error *error);

// Writes the pending notes, in place of any progress line.
void console_flush_notes(Console *console);

// Starts batching, unless someone could tell. A `silent` shell makes notes only after results.
void console_batch(Console *console, bool silent);

// After a statement: writes the notes, unless they may wait.
void console_settle(Console *console);

// Writes all that is waiting: before more input is awaited, and at the end.
bool console_sync(Console *console, Error *error);

// Holds back the progress line for a moment, so that a quick statement shows none.
void console_delay_progress(Console *console, double now);

// A QueryRun's `progress`, with the Console as its listener.
void console_show_progress(void *listener, double done);
