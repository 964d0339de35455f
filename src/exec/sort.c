// ORDER BY, and LIMIT in a subquery. Each worker keeps its own rows, and under a LIMIT only the
// best of them. A row's place in the input is its last key, so ties keep their order.
#include "exec/crew.h"
#include "exec/sorter.h"

enum { PLACE_BITS_IN_CHUNK = 36, LEAST_SURPLUS = 1024 };

typedef struct KeptRows {
  struct SortSink *sort;
  Arena arena;
  Buffer list;        // a Value * for each row
  const Value *worst; // no row that sorts after this one is needed; may be NULL
  uint64_t turn;
  uint64_t rows_in_turn;
  size_t budget_share;
  Value row[];
} KeptRows;

typedef struct SortSink {
  Sink sink;
  RowOrder order;
  KeptRows **kept; // by each worker
  size_t kept_count;
} SortSink;

static size_t list_count(const KeptRows *kept) {
  return kept->list.length / sizeof(Value *);
}

static void keep_row(KeptRows *kept, const Value *row) {
  ExprList columns = kept->sort->sink.stage->expressions;
  Value *copy = ARENA_ARRAY(&kept->arena, Value, columns.count + 1);
  for (size_t i = 0; i < columns.count; i++)
    copy[i] = value_copy(&kept->arena, columns.items[i]->type, row[i]);
  copy[columns.count] = row[columns.count];
  buffer_add(&kept->list, (Text){(const char *)&copy, sizeof(Value *)});
}

static bool keep_only_best(KeptRows *kept, size_t count, Error *error) {
  Value **rows = (Value **)kept->list.bytes;
  if (!row_order_sort(kept->sort->order, rows, list_count(kept), error)) return false;
  Arena old = kept->arena;
  kept->arena = (Arena){0};
  kept->list.length = 0;
  for (size_t i = 0; i < count; i++) keep_row(kept, rows[i]);
  kept->worst = rows[count - 1];
  arena_free(&old);
  return true;
}

static bool push_sort(Stage *stage) {
  KeptRows *kept = stage->state;
  Worker *worker = stage->worker;
  if (!stage_evaluate(stage, stage->expressions, kept->row)) return false;
  if (kept->turn != worker->turn) kept->rows_in_turn = 0;
  kept->turn = worker->turn;
  kept->row[stage->expressions.count] =
      value_integer((int64_t)((kept->turn << PLACE_BITS_IN_CHUNK) + kept->rows_in_turn++));

  if (!kept->worst || row_order_compare(kept->sort->order, kept->row, kept->worst) < 0) {
    keep_row(kept, kept->row);
    Error *error = worker->context.error;
    size_t count = list_count(kept);
    uint64_t needed = stage_rows_needed(stage);
    size_t held = kept->arena.held + kept->list.capacity * (2 + SORTER_BYTES_PER_ROW / 8) / 2;
    if (!budget_cover(&worker->run->budget, &kept->budget_share, held, error)) return false;
    if (count > LEAST_SURPLUS && count / 2 > needed && !keep_only_best(kept, needed, error))
      return false;
  }
  return crew_count_row(worker, &kept->sort->sink);
}

static void free_kept_rows(void *handle) {
  KeptRows *kept = handle;
  arena_free(&kept->arena);
  buffer_free(&kept->list);
}

static void attach_sort(Sink *sink, Stage *stage) {
  SortSink *sort = (SortSink *)sink;
  Arena *arena = stage->worker->context.statement;
  KeptRows *kept =
      arena_allocate_zeroed(arena, sizeof *kept + (stage->expressions.count + 1) * sizeof(Value));
  kept->sort = sort;
  arena_on_reset(arena, free_kept_rows, kept);
  ARENA_APPEND(sink->run->request->arena, sort->kept, sort->kept_count, kept);
  stage->state = kept;
  stage->push = push_sort;
}

static bool finish_sort(Sink *sink, Error *error) {
  SortSink *sort = (SortSink *)sink;
  KeptRows *all = sort->kept[0];
  for (size_t i = 1; i < sort->kept_count; i++) {
    buffer_add(&all->list, buffer_text(&sort->kept[i]->list));
    buffer_free(&sort->kept[i]->list);
  }
  size_t count = list_count(all);
  size_t skipped = LESSER(sink->stage->offset, count);
  if (skipped == count) return true;
  sink->rows = (Value **)all->list.bytes + skipped;
  sink->row_count = LESSER(count - skipped, sink->stage->limit);
  return row_order_sort(sort->order, (Value **)all->list.bytes, count, error);
}

static void read_sorted(const Sink *sink, Stage *stage, const Value *row) {
  memcpy(stage->slots, row, stage->expressions.count * sizeof *row);
}

Sink *sort_sink(Run *run, const Stage *stage) {
  Arena *arena = run->request->arena;
  SortSink *sort = ARENA_NEW(arena, SortSink);
  bool takes_first_rows = !stage->key_count || !stage->limit;
  sort->sink = (Sink){.attach = attach_sort,
                      .finish = finish_sort,
                      .read = read_sorted,
                      .run = run,
                      .stage = stage,
                      .quota = takes_first_rows ? stage_rows_needed(stage) : NO_LIMIT};
  sort->order =
      (RowOrder){ARENA_ARRAY(arena, SortColumn, stage->key_count + 1), stage->key_count + 1};
  for (size_t i = 0; i < stage->key_count; i++)
    sort->order.columns[i] =
        (SortColumn){stage->keys[i], stage->expressions.items[stage->keys[i].column]->type};
  sort->order.columns[stage->key_count] =
      (SortColumn){{.column = stage->expressions.count}, type_of(TYPE_BIGINT)};
  return &sort->sink;
}
