#include "plan/relation.h"

#include "functions/aggregate.h"
#include "functions/expr.h"

static void free_memory(void *clock) {
  arena_free(&((RowClock *)clock)->memory);
}

void relation_set_clock(Planner *planner, Relation *relation, RowClock *clock) {
  clock->level = ++planner->levels;
  arena_on_reset(planner->arena, free_memory, clock);
  relation->clock = clock;
}

Pipeline *relation_start(Planner *planner, Relation *relation) {
  Pipeline *pipeline = ARENA_NEW(planner->arena, Pipeline);
  ARENA_APPEND(planner->arena, planner->plan->pipelines, planner->plan->pipeline_count, pipeline);
  *relation = (Relation){.end = &pipeline->first};
  relation_set_clock(planner, relation, &pipeline->clock);
  return pipeline;
}

Stage *relation_add_stage(Planner *planner, Relation *relation, StageKind kind,
                          ExprList expressions) {
  Stage *stage = ARENA_NEW(planner->arena, Stage);
  stage->kind = kind;
  stage->expressions = expressions;
  stage->limit = NO_LIMIT;
  if (kind >= STAGE_GROUP) stage->sink_index = planner->plan->sink_count++;
  ARENA_APPEND(planner->arena, planner->plan->stages, planner->plan->stage_count, stage);
  *relation->end = stage;
  relation->end = &stage->next;
  relation->length++;
  return stage;
}

Expr *relation_slot(Planner *planner, const Relation *relation, const Type *type, const Value *slot,
                    Text name) {
  Expr *expr = expr_column(planner->binder.context, type, slot, name);
  expr->clock = relation->clock;
  return expr;
}

void relation_read_store(Planner *planner, Relation *relation, Stage *store, size_t width) {
  Pipeline *pipeline = relation_start(planner, relation);
  pipeline->store = store;
  pipeline->slots = store->slots = ARENA_ARRAY(planner->arena, Value, width);
}

ExprList columns_expressions(Planner *planner, ColumnSet columns) {
  ExprList list = {0};
  for (size_t i = 0; i < columns.count; i++)
    ARENA_APPEND(planner->arena, list.items, list.count, columns.items[i].expr);
  return list;
}

static ExprList list_of_one(Planner *planner, Expr *expr) {
  return (ExprList){arena_copy(planner->arena, &expr, sizeof(Expr *)), 1};
}

bool relation_filter(Planner *planner, Relation *relation, const Scope *scope,
                     const Node *condition) {
  if (!condition) return true;
  Expr *test = bind_expression(&planner->binder, scope, condition);
  if (test && test->type->kind != TYPE_BOOLEAN)
    test = expr_cast(test, type_of(TYPE_BOOLEAN), condition->span);
  if (test) relation_add_stage(planner, relation, STAGE_FILTER, list_of_one(planner, test));
  return test;
}

bool relation_expand(Planner *planner, Relation *relation, const Scope *scope,
                     const LateralView *view, ColumnSet *columns) {
  const Function *function = binder_function(&planner->binder, view->call);
  if (!function && !macro_find(planner->binder.macros, view->call->name.text)) {
    binder_refuse_function(&planner->binder, view->call);
    return false;
  }
  if (!function || !function->table_function)
    return error_set(planner->error, ERROR_SEMANTIC, view->call->span,
                     "LATERAL VIEW needs a table function, such as explode");
  Expr *call = bind_special_call(&planner->binder, scope, function, view->call);
  if (!call) return false;
  size_t width = call->type->field_count;
  if (view->columns.count && view->columns.count != width)
    return error_set(planner->error, ERROR_ALIAS_COUNT, view->columns.items[0].span,
                     "The number of aliases is %zu, but %s gives %zu column%s here",
                     view->columns.count, function->name, width, width == 1 ? "" : "s");

  Stage *stage = relation_add_stage(planner, relation, STAGE_EXPAND, list_of_one(planner, call));
  stage->outer = view->outer;
  stage->slots = ARENA_ARRAY(planner->arena, Value, width);
  relation_set_clock(planner, relation, &stage->clock);
  for (size_t i = 0; i < width; i++) {
    const Field *field = &call->type->fields[i];
    Text name = view->columns.count ? view->columns.items[i].text : field->name;
    Column column = {view->alias.text, name,
                     relation_slot(planner, relation, field->type, &stage->slots[i], name)};
    column.expr->origin = call;
    column.expr->origin_index = i;
    columns_add(planner->arena, columns, column);
  }
  return true;
}

bool stage_ignores_order(const Stage *grouping) {
  for (size_t i = 0; i < grouping->aggregate_count; i++) {
    const AggregateCall *aggregate = &grouping->aggregates[i];
    if (aggregate->distinct || !aggregate_of(aggregate->call)->merge) return false;
  }
  return true;
}

static bool add_aggregate(Planner *planner, Stage *stage, const Scope *scope, const Node *node) {
  const Function *function = binder_function(&planner->binder, node);
  size_t count = node->arguments.count;
  if (!node->star && (count == 0 || (count > 1 && !node->distinct)))
    return error_set(planner->error, ERROR_SEMANTIC, node->span, "%s takes one argument, not %zu",
                     function->name, count);
  Expr *call = bind_special_call(&planner->binder, scope, function, node);
  if (!call) return false;
  AggregateCall aggregate = {call, node->distinct || aggregate_of(call)->distinct};
  ARENA_APPEND(planner->arena, stage->aggregates, stage->aggregate_count, aggregate);
  return true;
}

bool relation_group(Planner *planner, Relation *relation, Scope *scope, Grouped *keys,
                    size_t key_count, GroupedSet calls) {
  ExprList key_list = {ARENA_ARRAY(planner->arena, Expr *, key_count), key_count};
  for (size_t i = 0; i < key_count; i++) key_list.items[i] = keys[i].before;
  Stage *stage = relation_add_stage(planner, relation, STAGE_GROUP, key_list);
  for (size_t i = 0; i < calls.count; i++)
    if (!add_aggregate(planner, stage, scope, calls.items[i].node)) return false;
  if (relation->grouping && stage_ignores_order(stage)) relation->grouping->any_order = true;

  size_t width = key_count + calls.count;
  relation_read_store(planner, relation, stage, width);
  GroupedSet all = {0};
  for (size_t i = 0; i < width; i++) {
    Grouped grouped = i < key_count ? keys[i] : calls.items[i - key_count];
    if (i >= key_count) grouped.before = stage->aggregates[i - key_count].call;
    const Expr *before = grouped.before;
    Text name = before->function && i >= key_count ? text_of(before->function->name) : before->name;
    grouped.after = relation_slot(planner, relation, before->type, &stage->slots[i], name);
    grouped_add(planner->arena, scope, &all, grouped);
    if (i < key_count)
      ARENA_APPEND(planner->arena, relation->grouping_keys.items, relation->grouping_keys.count,
                   grouped.after);
  }
  relation->grouping = stage;
  *scope = (Scope){.columns = scope->columns,
                   .clock = relation->clock,
                   .after_grouping = true,
                   .grouped = all,
                   .ungrouped_error = ERROR_NOT_IN_GROUP_BY};
  return true;
}

bool relation_distinct(Planner *planner, Relation *relation, Scope *scope, const Node **written) {
  ColumnSet columns = relation->columns;
  Grouped *keys = ARENA_ARRAY(planner->arena, Grouped, columns.count);
  for (size_t i = 0; i < columns.count; i++)
    keys[i] = (Grouped){written ? written[i] : NULL, columns.items[i].expr};
  if (!relation_group(planner, relation, scope, keys, columns.count, (GroupedSet){0})) return false;
  for (size_t i = 0; i < columns.count; i++) columns.items[i].expr = scope->grouped.items[i].after;
  relation->columns = columns;
  return true;
}

int64_t position_of(const Node *node) {
  if (node->kind != NODE_LITERAL || node->type->kind != TYPE_INT) return 0;
  return node->value.integer ? node->value.integer : INT64_MAX; // 0 is a position, and a wrong one
}

// A sort in the making. A key that is also a column is kept once.
typedef struct Sort {
  Stage *stage;
  HashIndex kept; // the stage's expressions
} Sort;

static size_t keep_expression(Planner *planner, Sort *sort, Expr *expr) {
  ExprList *kept = &sort->stage->expressions;
  ARENA_APPEND(planner->arena, kept->items, kept->count, expr);
  hash_index_add(&sort->kept, planner->arena, hash_pointer(expr));
  return kept->count - 1;
}

static void add_sort_key(Planner *planner, Sort *sort, Expr *expr, SortKey key) {
  Stage *stage = sort->stage;
  HashSearch search = {hash_pointer(expr)};
  bool is_kept = false;
  while (!is_kept && hash_index_next(&sort->kept, &search))
    is_kept = stage->expressions.items[search.found] == expr;
  key.column = is_kept ? search.found : keep_expression(planner, sort, expr);
  ARENA_APPEND(planner->arena, stage->keys, stage->key_count, key);
}

static bool add_order_item(Planner *planner, Sort *sort, const Scope *scope,
                           const OrderItem *item) {
  enum { ERROR_INVALID_ORDER_POSITION = 10221 };
  const Settings *settings = planner->binder.context->settings;
  int64_t position = settings->order_by_position ? position_of(item->expression) : 0;
  if (position > (int64_t)scope->aliases.count)
    return error_set(
        planner->error, (ErrorCode)ERROR_INVALID_ORDER_POSITION, item->expression->span,
        "ORDER BY counts the select list's columns from 1 to %zu", scope->aliases.count);
  Expr *expr = position ? scope->aliases.items[position - 1].expr
                        : bind_expression(&planner->binder, scope, item->expression);
  if (!expr) return false;
  bool nulls_first = item->nulls == NULLS_BY_DEFAULT ? item->descending == settings->nulls_last
                                                     : item->nulls == NULLS_FIRST;
  add_sort_key(planner, sort, expr,
               (SortKey){.descending = item->descending, .nulls_first = nulls_first});
  return true;
}

bool relation_sort(Planner *planner, Relation *relation, const Scope *scope, const Query *query,
                   bool is_result) {
  ColumnSet columns = relation->columns;
  Stage *stage = relation_add_stage(planner, relation, STAGE_SORT, (ExprList){0});
  Sort sort = {stage};
  for (size_t i = 0; i < columns.count; i++) keep_expression(planner, &sort, columns.items[i].expr);
  stage->is_result = is_result;
  stage->offset = query->offset;
  if (query->has_limit) stage->limit = query->limit;
  for (size_t i = 0; i < query->order_count; i++) {
    Scope with_aliases = *scope;
    with_aliases.aliases = columns;
    with_aliases.aliases_first = true;
    with_aliases.ungrouped_error = ERROR_INVALID_ALIAS_OR_COLUMN;
    if (!add_order_item(planner, &sort, &with_aliases, &query->order_by[i])) return false;
  }
  // Breaking ties by the groups' keys gives the same rows as sorting all the groups first.
  if (relation->grouping) relation->grouping->any_order = true;
  for (size_t i = 0; i < relation->grouping_keys.count; i++)
    add_sort_key(planner, &sort, relation->grouping_keys.items[i],
                 (SortKey){.nulls_first = !planner->binder.context->settings->nulls_last});

  relation_read_store(planner, relation, stage, stage->expressions.count);
  for (size_t i = 0; i < columns.count; i++) {
    Column column = columns.items[i];
    column.expr =
        relation_slot(planner, relation, column.expr->type, &stage->slots[i], column.name);
    columns_add(planner->arena, &relation->columns, column);
  }
  return true;
}
