// Runs one pipeline on as many threads as it can use, with results that do not depend on how many.
#pragma once

#include "exec/worker.h"

// Runs the pipeline of this index, which ends in `sink`. False with the run's error set.
bool crew_run(Run *run, size_t pipeline, Sink *sink);

enum { BATCH_BYTES = 1 << 20 };

// Commits a batch that has passed BATCH_BYTES, so that a chunk that explodes streams too. The
// result is that of the push.
bool crew_commit_early(Worker *worker);

// Counts a row that a sink's push has put in the worker's batch, and is that push's result.
static inline bool crew_count_row(Worker *worker, const Sink *sink) {
  Batch *batch = worker->batch;
  if (UNLIKELY(++batch->rows >= sink->quota)) return false;
  return LIKELY(batch->bytes.length + batch->values.held <= BATCH_BYTES) ||
         crew_commit_early(worker);
}
