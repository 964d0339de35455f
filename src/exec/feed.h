// Cuts a pipeline's source into chunks, and pushes a chunk's rows into the first stage. The source
// is a table, the rows that a sink holds, or VALUES.
#pragma once

#include "exec/worker.h"

typedef struct Feed {
  Scan *scan;
  size_t row_count; // where there is no scan
  size_t next_row;
} Feed;

// False with the run's error set.
bool feed_open(Feed *feed, Run *run, const Pipeline *pipeline);

// Readies a worker for its copy of the pipeline of this index.
bool feed_attach(const Feed *feed, Worker *worker, size_t pipeline, Error *error);

// Gives the worker the next chunk; one thread at a time. False at the end, or with its error set.
bool feed_claim(Feed *feed, Worker *worker);
bool feed_has_more(const Feed *feed);

// Ends a claim that is waiting for a pipe. Any thread may call this.
void feed_stop(const Feed *feed);

// False as soon as a stage's push is, or with the worker's error set.
bool feed_push_chunk(Worker *worker);
