#include "exec/query.h"

#include "exec/crew.h"

// Memory that one thread writes all the time stands apart from another's.
typedef struct WorkerMemory {
  char gap_before[128];
  Worker worker;
  Arena statement;
  Buffer scratch;
  Error error;
  char gap_after[128];
} WorkerMemory;

static void free_worker_memory(void *handle) {
  WorkerMemory *memory = handle;
  arena_free(&memory->statement);
  buffer_free(&memory->scratch);
}

static Worker *new_worker(Run *run) {
  QueryRun *request = run->request;
  WorkerMemory *memory = ARENA_NEW(request->arena, WorkerMemory);
  arena_on_reset(request->arena, free_worker_memory, memory);
  Arena *statement = run->worker_count ? &memory->statement : request->arena;
  memory->worker.run = run;
  memory->worker.context = (Context){.statement = statement,
                                     .row = statement,
                                     .scratch = &memory->scratch,
                                     .error = &memory->error,
                                     .settings = request->settings};
  return &memory->worker;
}

static void make_sinks(Run *run, const Plan *plan) {
  run->sinks = ARENA_ARRAY(run->request->arena, Sink *, plan->sink_count);
  for (size_t i = 0; i < plan->stage_count; i++) {
    const Stage *stage = plan->stages[i];
    if (stage->kind == STAGE_GROUP) run->sinks[stage->sink_index] = group_sink(run, stage);
    if (stage->kind == STAGE_SORT) run->sinks[stage->sink_index] = sort_sink(run, stage);
    if (stage->kind == STAGE_OUTPUT) run->sinks[stage->sink_index] = output_sink(run, stage);
  }
}

Worker *run_add_worker(Run *run, Error *error) {
  const QueryRun *request = run->request;
  Worker *worker = new_worker(run);
  PlanRequest wanted = {request->catalog, request->macros, request->target, request->target_count,
                        request->bare_names};
  worker->plan = plan_query(&worker->context, &wanted, run->query);
  if (!worker->plan) {
    *error = *worker->context.error;
    return NULL;
  }
  if (!run->sinks) make_sinks(run, worker->plan);
  for (size_t i = 0; i < worker->plan->stage_count; i++) {
    Stage *stage = worker->plan->stages[i];
    stage->worker = worker;
    if (stage->kind < STAGE_GROUP)
      stage_prepare(stage);
    else
      run->sinks[stage->sink_index]->attach(run->sinks[stage->sink_index], stage);
  }
  ARENA_APPEND(request->arena, run->workers, run->worker_count, worker);
  return worker;
}

static bool run_pipelines(Run *run, const Plan *plan) {
  for (size_t i = 0; i < plan->pipeline_count; i++) {
    const Stage *last = plan->pipelines[i]->first;
    while (last->next) last = last->next;
    Sink *sink = run->sinks[last->sink_index];
    if (sink->rows_seen < sink->quota && !crew_run(run, i, sink)) return false;
  }
  return true;
}

bool query_run(QueryRun *request, const Query *query, Error *error) {
  Run run = {.request = request,
             .query = query,
             .error = error,
             .budget.limit = request->settings->memory_limit};
  request->rows_written = 0;
  Worker *first = run_add_worker(&run, error);
  if (!first) return false;
  first->watcher = request->watcher;
  RowWriter *writer = request->writer;
  if (!writer->begin(writer, first->plan->columns, first->plan->column_count, error)) return false;
  bool ran = run_pipelines(&run, first->plan);
  return writer->end(writer, error) && ran;
}
