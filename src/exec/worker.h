// What the parts of exec/ share. Each worker has its own plan, takes chunks of a pipeline's source,
// and pushes their rows into a sink. What must happen in the order of the rows it leaves in a
// batch, and batches are committed in the order of their chunks.
#pragma once

#include "exec/budget.h"
#include "exec/query.h"
#include "plan/plan.h"
#include "table/scan.h"

// What a chunk's rows leave for their sink.
typedef struct Batch {
  uint64_t rows;
  Buffer bytes;
  Buffer row_ends; // a size_t for each row, where the sink cuts between rows
  Arena values;    // what `bytes` points to
  bool failed;     // on the row after these
  Error error;
  bool ready;
} Batch;

typedef struct Sink Sink;
typedef struct Run Run;

// The shared side of a grouping, a sort or the output. Each kind puts this first in its struct.
struct Sink {
  // Gives a worker's copy of the stage its `push` and its `state`.
  void (*attach)(Sink *sink, Stage *stage);
  // Takes the next batch, on one thread at a time; may be NULL. `rows_seen` does not yet count it.
  bool (*commit)(Sink *sink, const Batch *batch, Error *error);
  // Called when all rows are in, to set `rows` and `row_count`.
  bool (*finish)(Sink *sink, Error *error);
  // Puts one of `rows` into the `slots` of a worker's copy of the stage.
  void (*read)(const Sink *sink, Stage *stage, const Value *row);

  Run *run;
  const Stage *stage; // the first worker's
  uint64_t quota;     // rows after which no more are needed, or NO_LIMIT
  uint64_t rows_seen;
  Value **rows;
  size_t row_count;
};

typedef struct Worker {
  Run *run;
  Context context;
  Plan *plan;
  RowWatcher *watcher;

  // The pipeline that is running, and the chunk in hand.
  Pipeline *pipeline;
  RowReader *reader;
  size_t first_row; // where the source is not a table
  size_t end_row;
  uint64_t turn; // the chunk's place among all those of the statement
  Batch *batch;
} Worker;

struct Run {
  QueryRun *request;
  const Query *query;
  Error *error;
  Worker **workers; // the first starts each pipeline alone
  size_t worker_count;
  Sink **sinks; // by their stages' `sink_index`
  Budget budget;
  struct Crew *crew; // while a pipeline runs
  uint64_t turns;    // chunks claimed so far
};

// Adds a worker with a plan of its own. NULL with the error set if the query cannot be planned.
Worker *run_add_worker(Run *run, Error *error);

Sink *output_sink(Run *run, const Stage *stage);
Sink *group_sink(Run *run, const Stage *stage);
Sink *sort_sink(Run *run, const Stage *stage);

// The rows up to the end of a stage's LIMIT.
static inline uint64_t stage_rows_needed(const Stage *stage) {
  return stage->limit == NO_LIMIT ? NO_LIMIT : stage->offset + stage->limit;
}

// Gives a stage that is not a sink its `push`. A push is false if no more rows should follow; the
// context's error tells whether that is a failure.
void stage_prepare(Stage *stage);

// Starts a new row at `clock`, and takes back the memory of the one before.
static inline void worker_begin_row(Worker *worker, RowClock *clock) {
  clock->count++;
  worker->context.epoch += arena_recycle(&clock->memory);
  worker->context.row = &clock->memory;
}

static inline bool expressions_evaluate(ExprList expressions, Value *values) {
  for (size_t i = 0; i < expressions.count; i++) {
    Value value = expr_evaluate(expressions.items[i]);
    if (UNLIKELY(value.state == VALUE_FAILED)) return false;
    values[i] = value;
  }
  return true;
}

// Evaluates what a stage takes from the current row, and shows the row to the watcher.
static inline bool stage_evaluate(Stage *stage, ExprList inputs, Value *values) {
  if (!expressions_evaluate(inputs, values)) return false;
  Worker *worker = stage->worker;
  if (UNLIKELY(worker->watcher) &&
      !worker->watcher->watch(worker->watcher, inputs.items, inputs.count, stage->is_result))
    worker->watcher = NULL;
  return true;
}
