// A piece of a table's data that holds whole rows. A piece of a plain file is claimed as a range of
// bytes and read later, by the thread that claimed it; any other is read as it is claimed.
#pragma once

#include <pthread.h>

#include "table/input.h"

enum {
  CHUNK_BYTES = 256 << 10, // small enough to stay in a core's cache between reading and splitting
  CHUNK_PADDING = 64,      // bytes after the rows that may be read
};

// Hands on, from each range of a CSV file to the next, whether a quote is open between them.
typedef struct QuoteRelay {
  pthread_mutex_t lock;
  pthread_cond_t passed;
  uint64_t turn; // of the range that is to use `is_open` next
  bool is_open;
} QuoteRelay;

// The rows that start in a range of a file's bytes.
typedef struct FileRange {
  int descriptor;
  uint64_t start;
  uint64_t end;
  uint64_t file_size;
  bool is_first; // a row is known to start at `start`
  uint64_t turn; // counts the ranges of the scan
} FileRange;

typedef struct Chunk {
  const char *source_name;
  Buffer bytes;
  Text rows;          // in `bytes`; each has a line end
  uint64_t lines_end; // in the file, of the lines that start in the range that was last read
} Chunk;

// Reads a range into the chunk. With quoted line ends, it waits for earlier ranges to be read.
bool chunk_read_range(Chunk *chunk, const TableFormat *format, const FileRange *range,
                      QuoteRelay *relay, Error *error);

// Reads the next rows of an input into the chunk. `carried` holds what has been read of the input
// and not yet used, before and after.
bool chunk_read_input(Chunk *chunk, const TableFormat *format, Input *input, Buffer *carried,
                      Error *error);

// Reads past the byte order mark and the header lines, leaving what was read after them in
// `carried`.
bool chunk_skip_header(const TableFormat *format, Input *input, Buffer *carried, Error *error);
