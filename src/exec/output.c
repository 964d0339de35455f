// The last sink: formats rows on every thread, and writes those within LIMIT and OFFSET in order.
#include "exec/crew.h"

typedef struct OwnOutput {
  const Sink *sink;
  const RowWriter *writer;
  Value row[];
} OwnOutput;

static bool push_output(Stage *stage) {
  OwnOutput *own = stage->state;
  if (!stage_evaluate(stage, stage->expressions, own->row)) return false;
  Batch *batch = stage->worker->batch;
  own->writer->format(own->writer, own->row, &batch->bytes);
  if (stage->limit != NO_LIMIT)
    buffer_add(&batch->row_ends, (Text){(const char *)&batch->bytes.length, sizeof(size_t)});
  return crew_count_row(stage->worker, own->sink);
}

// The rest serve an output with no LIMIT and no watcher.
static ALWAYS_INLINE bool add_row(Worker *worker, const RowWriter *writer, const Value *row) {
  Batch *batch = worker->batch;
  batch->rows++;
  writer->format(writer, row, &batch->bytes);
  return LIKELY(batch->bytes.length <= BATCH_BYTES) || crew_commit_early(worker);
}

static bool push_one_column(Stage *stage) {
  if (UNLIKELY(stage->worker->watcher)) return push_output(stage);
  OwnOutput *own = stage->state;
  own->row[0] = expr_evaluate(stage->expressions.items[0]);
  return own->row[0].state != VALUE_FAILED && add_row(stage->worker, own->writer, own->row);
}

// The columns lie side by side already, as those of a table function do.
static bool push_slots(Stage *stage) {
  if (UNLIKELY(stage->worker->watcher)) return push_output(stage);
  const OwnOutput *own = stage->state;
  return add_row(stage->worker, own->writer, stage->expressions.items[0]->slot);
}

static bool are_slots_in_a_row(ExprList columns) {
  const Value *first = columns.items[0]->slot;
  for (size_t i = 0; i < columns.count; i++)
    if (!first || columns.items[i]->slot != first + i) return false;
  return true;
}

static void attach_output(Sink *sink, Stage *stage) {
  OwnOutput *own = arena_allocate(stage->worker->context.statement,
                                  sizeof *own + stage->expressions.count * sizeof(Value));
  own->sink = sink;
  own->writer = sink->run->request->writer;
  stage->state = own;
  stage->push = push_output;
  if (stage->limit != NO_LIMIT) return;
  if (are_slots_in_a_row(stage->expressions))
    stage->push = push_slots;
  else if (stage->expressions.count == 1)
    stage->push = push_one_column;
}

static size_t start_of_row(const Batch *batch, uint64_t row) {
  if (row == batch->rows) return batch->bytes.length;
  return row ? ((const size_t *)batch->row_ends.bytes)[row - 1] : 0;
}

static bool commit_output(Sink *sink, const Batch *batch, Error *error) {
  uint64_t to_skip = sink->stage->offset - LESSER(sink->stage->offset, sink->rows_seen);
  uint64_t end = LESSER(batch->rows, sink->quota - sink->rows_seen);
  if (to_skip >= end) return true;
  QueryRun *request = sink->run->request;
  request->rows_written += end - to_skip;
  Text rows = text_slice(buffer_text(&batch->bytes), start_of_row(batch, to_skip),
                         start_of_row(batch, end));
  return request->writer->write(request->writer, rows, error);
}

Sink *output_sink(Run *run, const Stage *stage) {
  Sink sink = {.attach = attach_output,
               .commit = commit_output,
               .run = run,
               .stage = stage,
               .quota = stage_rows_needed(stage)};
  return arena_copy(run->request->arena, &sink, sizeof sink);
}
