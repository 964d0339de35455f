#include "exec/feed.h"

#include "base/interrupt.h"

enum { ROWS_PER_CHUNK = 4096, PREFETCH_ROWS = 8 };

bool feed_open(Feed *feed, Run *run, const Pipeline *pipeline) {
  *feed = (Feed){.row_count = pipeline->row_count};
  if (pipeline->table) {
    feed->scan = scan_open(run->request->arena, pipeline->table, run->error);
    return feed->scan;
  }
  if (!pipeline->store) return true;
  Sink *store = run->sinks[pipeline->store->sink_index];
  if (!store->finish(store, run->error)) return false;
  feed->row_count = store->row_count;
  return true;
}

bool feed_attach(const Feed *feed, Worker *worker, size_t pipeline, Error *error) {
  Pipeline *own = worker->pipeline = worker->plan->pipelines[pipeline];
  if (!feed->scan) return true;
  worker->reader =
      row_reader_open(worker->context.statement, feed->scan, own->wanted, own->slots, error);
  return worker->reader;
}

bool feed_has_more(const Feed *feed) {
  return feed->scan ? scan_has_more(feed->scan) : feed->next_row < feed->row_count;
}

bool feed_claim(Feed *feed, Worker *worker) {
  if (feed->scan) {
    const QueryRun *request = worker->run->request;
    if (request->progress) request->progress(request->listener, scan_progress(feed->scan));
    return scan_claim(feed->scan, worker->reader, worker->context.error);
  }
  worker->first_row = feed->next_row;
  worker->end_row = feed->next_row = LESSER(feed->next_row + ROWS_PER_CHUNK, feed->row_count);
  return worker->first_row < worker->end_row;
}

void feed_stop(const Feed *feed) {
  if (feed->scan) scan_stop(feed->scan);
}

static inline bool begin_row(Worker *worker) {
  worker->context.epoch++; // the chunk's memory holds another row
  worker_begin_row(worker, &worker->pipeline->clock);
  return LIKELY(!interrupt_requested()) || interrupt_check(worker->context.error);
}

static NEVER_INLINE bool push_row_carefully(Worker *worker) {
  Stage *first = worker->pipeline->first;
  return begin_row(worker) && first->push(first);
}

// Written so that the usual row makes no call, and ends in a jump to its push.
static bool push_scanned_row(void *visitor) {
  Worker *worker = visitor;
  Pipeline *pipeline = worker->pipeline;
  if (UNLIKELY(pipeline->clock.memory.has_grown || interrupt_requested()))
    return push_row_carefully(worker);
  worker->context.epoch++;
  worker_begin_row(worker, &pipeline->clock);
  return pipeline->first->push(pipeline->first);
}

static bool load_row(Worker *worker, size_t index) {
  Pipeline *pipeline = worker->pipeline;
  if (!pipeline->store) return expressions_evaluate(pipeline->rows[index], pipeline->slots);
  const Sink *store = worker->run->sinks[pipeline->store->sink_index];
  if (index + PREFETCH_ROWS < worker->end_row) {
    __builtin_prefetch(store->rows[index + PREFETCH_ROWS]);
    __builtin_prefetch(store->rows[index + PREFETCH_ROWS] + 3);
  }
  store->read(store, pipeline->store, store->rows[index]);
  return true;
}

bool feed_push_chunk(Worker *worker) {
  Pipeline *pipeline = worker->pipeline;
  if (pipeline->table) {
    Text needle = worker->watcher ? (Text){0} : pipeline->needle; // a watcher sees dropped rows too
    return row_reader_visit(worker->reader, needle, push_scanned_row, worker,
                            worker->context.error);
  }
  for (size_t i = worker->first_row; i < worker->end_row; i++)
    if (!begin_row(worker) || !load_row(worker, i) || !pipeline->first->push(pipeline->first))
      return false;
  return true;
}
