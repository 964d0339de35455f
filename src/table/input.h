// The text of a source from its start: read, unpacked and converted to UTF-8.
#pragma once

#include <stdatomic.h>

#include "table/filter.h"
#include "table/format.h"
#include "table/source.h"

// A filter, and the bytes that wait to go through it.
typedef struct InputStage {
  Filter *filter;
  Buffer store;
  Text waiting; // the rest of `store`
  bool is_last; // nothing follows what is waiting
} InputStage;

typedef struct Input {
  Source *source;
  int descriptor;  // of a file; otherwise -1
  uint64_t offset; // of the next byte of the source
  uint64_t size;   // of the source when it was opened; 0 if unknown
  InputStage stages[2];
  size_t stage_count;
  bool ended;
  const atomic_bool *stop; // if given, setting it ends a wait for a pipe as the pipe's end would
} Input;

// Close the input whether or not this succeeds.
bool input_open(Input *input, Source *source, const TableFormat *format, Error *error);
void input_close(Input *input);

// Adds text to `out` until that holds `goal` bytes or the input has ended. It adds something
// before it gives up on a pipe that has been silent for `patience` milliseconds.
bool input_fill(Input *input, Buffer *out, size_t goal, int patience, Error *error);

// Empties a buffer, makes room for `count` bytes from `offset` in a file, and returns how many
// bytes of padding it has put before them. The kernel copies several times faster when its source
// and its destination are aligned alike.
size_t input_align(Buffer *buffer, uint64_t offset, size_t count);

// Adds exactly `count` bytes of an open file to `out`. Any thread may call this.
bool input_read_at(int descriptor, const char *name, uint64_t offset, size_t count, Buffer *out,
                   Error *error);

// The first lines of a source, to judge it by: whole ones, unless the first is very long.
typedef struct Sample {
  Text text;
  bool is_whole; // the source has no more
} Sample;

bool input_sample(Arena *arena, Source *source, const TableFormat *format, Sample *sample,
                  Error *error);
