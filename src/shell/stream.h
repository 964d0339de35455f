// Standard output and standard error, written with no stdio.
#pragma once

#include "base/display.h"
#include "base/error.h"

typedef struct Stream {
  int descriptor;
  bool terminal;
  bool redraws; // a terminal that takes escape sequences
  bool colour;
  int failure;    // the errno of the first write that failed; nothing is written after it
  Buffer pending; // add text here, and it goes out first at the next write
} Stream;

void stream_open(Stream *stream, int descriptor);
void stream_free(Stream *stream);

// Asks the terminal for its width each time, since it may have been resized.
Display stream_display(const Stream *stream);

// Whether text from both streams lands in one place, where its order shows.
bool stream_shares_destination(const Stream *a, const Stream *b);

// Writes what is pending and then `text`. False once any write has failed.
bool stream_write(Stream *stream, Text text);
bool stream_flush(Stream *stream);

// Adds lines to what is pending, escaped if the stream is a terminal.
void stream_add_lines(Stream *stream, Text lines);

// True if no write has failed; otherwise sets the error.
bool stream_check(const Stream *stream, Error *error);
