#include "exec/crew.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include "base/interrupt.h"
#include "exec/feed.h"

enum { MAX_THREADS = 256, SPARE_BATCHES = 6 };

typedef struct Crew {
  Run *run;
  size_t pipeline;
  Feed feed;
  Sink *sink;
  pthread_t *helpers; // the threads besides the caller's
  size_t helper_count;
  bool has_hired;
  pthread_mutex_t claiming; // guards the feed and the run's `turns`

  // A chunk's batch is `batches[turn % window]`, so a fast worker may run ahead of a slow one.
  pthread_mutex_t lock; // guards what follows, and each batch's `ready`
  pthread_cond_t advanced;
  Batch *batches;
  size_t window;
  uint64_t committed; // turns
  bool is_committing;
  bool stopped; // by a failure, or because the sink has enough
} Crew;

static Batch *batch_for(const Crew *crew, uint64_t turn) {
  return &crew->batches[turn % crew->window];
}

static void make_batches(Crew *crew, size_t count) {
  crew->batches = arena_allocate_zeroed(crew->run->request->arena, count * sizeof(Batch));
  crew->window = count;
}

static void free_batches(Crew *crew) {
  for (size_t i = 0; i < crew->window; i++) {
    buffer_free(&crew->batches[i].bytes);
    buffer_free(&crew->batches[i].row_ends);
    arena_free(&crew->batches[i].values);
  }
}

// Hands a batch to the sink and empties it. False if no more should follow.
static bool commit(Crew *crew, Batch *batch) {
  Sink *sink = crew->sink;
  Error *error = crew->run->error;
  bool taken = !sink->commit || sink->commit(sink, batch, error);
  sink->rows_seen += batch->rows;
  batch->rows = batch->bytes.length = batch->row_ends.length = 0;
  if (batch->values.held > (1 << 19)) arena_free(&batch->values);
  arena_recycle(&batch->values);
  // A failure past the LIMIT is none, whichever thread got there.
  if (!taken || sink->rows_seen >= sink->quota) return false;
  if (batch->failed) *error = batch->error;
  return !batch->failed;
}

// With the lock held.
static void stop(Crew *crew) {
  crew->stopped = true;
  feed_stop(&crew->feed);
  pthread_cond_broadcast(&crew->advanced);
}

// Waits until no more than `lead` turns before this one are uncommitted. False if all has stopped.
static bool await_turn(Crew *crew, uint64_t turn, size_t lead) {
  pthread_mutex_lock(&crew->lock);
  while (!crew->stopped && turn > crew->committed + lead)
    pthread_cond_wait(&crew->advanced, &crew->lock);
  bool goes_on = !crew->stopped;
  pthread_mutex_unlock(&crew->lock);
  return goes_on;
}

bool crew_commit_early(Worker *worker) {
  Crew *crew = worker->run->crew;
  if (!await_turn(crew, worker->turn, 0)) return false;
  if (commit(crew, worker->batch)) return true;
  pthread_mutex_lock(&crew->lock);
  stop(crew);
  pthread_mutex_unlock(&crew->lock);
  return false;
}

// Whoever finds the next batch ready commits it, and the others go back to work.
static void hand_in(Crew *crew, Batch *finished) {
  pthread_mutex_lock(&crew->lock);
  finished->ready = true;
  while (!crew->is_committing && !crew->stopped && batch_for(crew, crew->committed)->ready) {
    Batch *batch = batch_for(crew, crew->committed);
    crew->is_committing = true;
    pthread_mutex_unlock(&crew->lock);
    bool goes_on = commit(crew, batch);
    pthread_mutex_lock(&crew->lock);
    crew->is_committing = batch->ready = false;
    crew->committed++;
    if (!goes_on) stop(crew);
    pthread_cond_broadcast(&crew->advanced);
  }
  pthread_mutex_unlock(&crew->lock);
}

// A claim that fails takes a turn too, so that the rows before it come out first.
static bool claim(Crew *crew, Worker *worker) {
  Run *run = crew->run;
  Error *error = worker->context.error;
  pthread_mutex_lock(&crew->claiming);
  bool claimed = await_turn(crew, run->turns, crew->window - 1) &&
                 ((interrupt_check(error) && feed_claim(&crew->feed, worker)) || error->code);
  if (claimed) {
    worker->turn = run->turns++;
    worker->batch = batch_for(crew, worker->turn);
  }
  pthread_mutex_unlock(&crew->claiming);
  return claimed;
}

// False when there is nothing more for this worker to do.
static bool work_on_chunk(Crew *crew, Worker *worker) {
  if (!claim(crew, worker)) return false;
  Error *error = worker->context.error;
  bool whole = !error->code && feed_push_chunk(worker);
  if (error->code) {
    worker->batch->failed = true;
    worker->batch->error = *error;
    error_clear(error);
  }
  hand_in(crew, worker->batch);
  return whole;
}

static void *help(void *argument) {
  Worker *worker = argument;
  while (work_on_chunk(worker->run->crew, worker)) continue;
  return NULL;
}

static size_t threads_wanted(const Run *run) {
  if (run->workers[0]->plan->sequential) return 1;
  long count = run->request->settings->threads;
#ifdef CPU_COUNT
  cpu_set_t allowed;
  if (!count && sched_getaffinity(0, sizeof allowed, &allowed) == 0) count = CPU_COUNT(&allowed);
#endif
  if (!count) count = sysconf(_SC_NPROCESSORS_ONLN);
  return (size_t)GREATER(1, LESSER(count, MAX_THREADS));
}

// Called between two chunks of the first worker, which then rests: its memory lies among what all
// threads read, and writing there would slow them. Returns the worker that takes over the caller's
// thread. Workers and threads that cannot be had are done without.
static Worker *hire(Crew *crew) {
  Run *run = crew->run;
  size_t wanted = threads_wanted(run);
  crew->has_hired = true;
  Error ignored = {0};
  size_t ready = 0;
  while (wanted > 1 && ready < wanted &&
         (ready + 1 < run->worker_count || run_add_worker(run, &ignored)) &&
         feed_attach(&crew->feed, run->workers[ready + 1], crew->pipeline, &ignored))
    ready++;
  if (!ready) return run->workers[0];
  free_batches(crew);
  make_batches(crew, ready + SPARE_BATCHES);
  crew->helpers = ARENA_ARRAY(run->request->arena, pthread_t, ready);
  for (size_t i = 1; i < ready; i++)
    if (pthread_create(&crew->helpers[crew->helper_count], NULL, help, run->workers[i]) == 0)
      crew->helper_count++;
  return run->workers[ready];
}

bool crew_run(Run *run, size_t pipeline, Sink *sink) {
  Worker *first = run->workers[0];
  Crew crew = {.run = run,
               .pipeline = pipeline,
               .sink = sink,
               .claiming = PTHREAD_MUTEX_INITIALIZER,
               .lock = PTHREAD_MUTEX_INITIALIZER,
               .advanced = PTHREAD_COND_INITIALIZER,
               .committed = run->turns};
  if (!feed_open(&crew.feed, run, first->plan->pipelines[pipeline]) ||
      !feed_attach(&crew.feed, first, pipeline, run->error))
    return false;
  make_batches(&crew, 1);
  run->crew = &crew;
  for (Worker *worker = first; work_on_chunk(&crew, worker);) {
    if (crew.has_hired) continue;
    if (crew.stopped || !feed_has_more(&crew.feed)) break;
    if (!first->watcher) worker = hire(&crew);
  }
  for (size_t i = 0; i < crew.helper_count; i++) pthread_join(crew.helpers[i], NULL);
  run->crew = NULL;
  free_batches(&crew);
  return !run->error->code;
}
