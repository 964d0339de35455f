// The stages that pass rows on: filters, lateral views and unions.
#include "base/interrupt.h"
#include "exec/worker.h"

static const NullReason no_rows = {"LATERAL VIEW OUTER kept a row for which it had no rows"};

static bool push_filter(Stage *stage) {
  Value test;
  if (!stage_evaluate(stage, (ExprList){stage->expressions.items, 1}, &test)) return false;
  return value_is_null(test) || !test.integer || stage->next->push(stage->next);
}

static bool push_expand(Stage *stage) {
  Expr *call = stage->expressions.items[0];
  Value table = expr_evaluate(call);
  if (UNLIKELY(table.state == VALUE_FAILED)) return false;
  size_t width = call->type->field_count;
  size_t rows = value_is_null(table) ? 0 : table.length;
  Worker *worker = stage->worker;
  Stage *next = stage->next;
  Value *slots = stage->slots;
  if (!rows && stage->outer) {
    for (size_t i = 0; i < width; i++) slots[i] = value_null(&no_rows);
    worker_begin_row(worker, &stage->clock);
    return next->push(next);
  }
  for (const Value *cell = table.items; rows; rows--) {
    for (size_t i = 0; i < width; i++) value_store(&slots[i], *cell++);
    worker_begin_row(worker, &stage->clock);
    if (!next->push(next)) return false;
  }
  return LIKELY(!interrupt_requested()) || interrupt_check(worker->context.error);
}

static bool push_project(Stage *stage) {
  return expressions_evaluate(stage->expressions, stage->slots) && stage->next->push(stage->next);
}

static bool push_union(Stage *stage) {
  worker_begin_row(stage->worker, &stage->clock);
  return stage->next->push(stage->next);
}

void stage_prepare(Stage *stage) {
  static bool (*const pushes[])(Stage *) = {[STAGE_FILTER] = push_filter,
                                            [STAGE_EXPAND] = push_expand,
                                            [STAGE_PROJECT] = push_project,
                                            [STAGE_UNION] = push_union};
  stage->push = pushes[stage->kind];
}
