// Whole queries: WITH, UNION, VALUES and the result.
#include "functions/expr.h"
#include "plan/relation.h"

enum {
  MAX_STAGES = 4 * SYNTAX_MAX_DEPTH, // a row passes each by a call, which takes stack
  MAX_SINKS = 10000,                 // each has tables of its own
};

static bool widen_column(Planner *planner, const Type **type, const Type *common, const Expr *next,
                         size_t index) {
  if (!common)
    return error_set(planner->error, ERROR_SEMANTIC, next->span,
                     "Column %zu is %s here, but %s before; cast one of them", index + 1,
                     type_name(planner->arena, next->type), type_name(planner->arena, *type));
  *type = common;
  return true;
}

static bool check_width(Planner *planner, size_t width, size_t first_width, Span span) {
  return width == first_width ||
         error_set(planner->error, ERROR_SEMANTIC, span,
                   "The number of columns is %zu here, but %zu before", width, first_width);
}

static bool plan_values(Planner *planner, const Query *query, Relation *relation) {
  Pipeline *pipeline = relation_start(planner, relation);
  size_t width = query->rows[0].count;
  pipeline->rows = ARENA_ARRAY(planner->arena, ExprList, query->row_count);
  pipeline->row_count = query->row_count;
  pipeline->slots = ARENA_ARRAY(planner->arena, Value, width);
  Scope scope = {.clock = relation->clock};
  for (size_t row = 0; row < query->row_count; row++) {
    NodeList nodes = query->rows[row];
    if (!check_width(planner, nodes.count, width, nodes.items[0]->span)) return false;
    pipeline->rows[row] = (ExprList){ARENA_ARRAY(planner->arena, Expr *, width), width};
    for (size_t i = 0; i < width; i++) {
      pipeline->rows[row].items[i] = bind_expression(&planner->binder, &scope, nodes.items[i]);
      if (!pipeline->rows[row].items[i]) return false;
    }
  }
  for (size_t i = 0; i < width; i++) {
    const Type *type = type_of(TYPE_VOID);
    for (size_t row = 0; row < query->row_count; row++) {
      const Expr *cell = pipeline->rows[row].items[i];
      if (!widen_column(planner, &type, type_common(planner->arena, type, cell->type), cell, i))
        return false;
    }
    for (size_t row = 0; row < query->row_count; row++)
      pipeline->rows[row].items[i] = expr_convert(pipeline->rows[row].items[i], type);
    Text name = text_format(planner->arena, "col%zu", i + 1);
    Column column = {.name = name,
                     .expr = relation_slot(planner, relation, type, &pipeline->slots[i], name)};
    columns_add(planner->arena, &relation->columns, column);
  }
  return true;
}

static bool plan_union(Planner *planner, const Query *query, Relation *relation) {
  Relation *branches = ARENA_ARRAY(planner->arena, Relation, query->branch_count);
  for (size_t i = 0; i < query->branch_count; i++)
    if (!plan_subquery(planner, query->branches[i], &branches[i]) ||
        !check_width(planner, branches[i].columns.count, branches[0].columns.count,
                     query->branches[i]->span))
      return false;

  size_t width = branches[0].columns.count;
  Value *slots = ARENA_ARRAY(planner->arena, Value, width);
  Stage *meeting = NULL;
  *relation = (Relation){.end = &meeting};
  relation_add_stage(planner, relation, STAGE_UNION, (ExprList){0});
  relation_set_clock(planner, relation, &meeting->clock);
  for (size_t column = 0; column < width; column++) {
    const Type *type = type_of(TYPE_VOID);
    for (size_t i = 0; i < query->branch_count; i++) {
      const Expr *expr = branches[i].columns.items[column].expr;
      if (!widen_column(planner, &type, type_common_for_union(planner->arena, type, expr->type),
                        expr, column))
        return false;
    }
    for (size_t i = 0; i < query->branch_count; i++)
      branches[i].columns.items[column].expr =
          expr_convert(branches[i].columns.items[column].expr, type);
    Text name = branches[0].columns.items[column].name;
    Column joined = {.name = name,
                     .expr = relation_slot(planner, relation, type, &slots[column], name)};
    columns_add(planner->arena, &relation->columns, joined);
  }
  for (size_t i = 0; i < query->branch_count; i++) {
    Stage *end = relation_add_stage(planner, &branches[i], STAGE_PROJECT,
                                    columns_expressions(planner, branches[i].columns));
    end->slots = slots;
    end->next = meeting;
    relation->length = GREATER(relation->length, branches[i].length + 1);
  }
  return !query->distinct || relation_distinct(planner, relation, &(Scope){0}, NULL);
}

static bool plan_unordered(Planner *planner, const Query *query, bool is_result,
                           Relation *relation) {
  if (query->kind == QUERY_SELECT) return plan_select(planner, query, is_result, relation);
  if (query->kind == QUERY_UNION ? !plan_union(planner, query, relation)
                                 : !plan_values(planner, query, relation))
    return false;
  Scope scope = {.columns = relation->columns, .clock = relation->clock};
  return !query->order_count || relation_sort(planner, relation, &scope, query, is_result);
}

static bool check_size(Planner *planner, const Relation *relation, Span span) {
  if (relation->length > MAX_STAGES)
    return error_set(
        planner->error, ERROR_SEMANTIC, span,
        "A row would pass more filters, lateral views and unions than hivesh's limit of %d",
        MAX_STAGES);
  return planner->plan->sink_count <= MAX_SINKS ||
         error_set(planner->error, ERROR_SEMANTIC, span,
                   "The statement expands past hivesh's limit of %d groupings and sorts",
                   MAX_SINKS);
}

bool plan_body(Planner *planner, const Query *query, bool is_result, Relation *relation) {
  if (!binder_count(&planner->binder, query->span)) return false;
  if (planner->depth > SYNTAX_MAX_DEPTH)
    return error_set(planner->error, ERROR_SEMANTIC, query->span,
                     "Queries nest past hivesh's limit of %d levels", SYNTAX_MAX_DEPTH);
  CommonTables with = {query->with, query->with_count, .outer = planner->common_tables};
  for (size_t i = 0; i < with.count; i++) {
    if (!binder_count(&planner->binder, query->span)) return false;
    hash_index_add(&with.by_name, planner->arena, text_hash(with.tables[i].name.text));
  }
  if (with.count) planner->common_tables = &with;
  planner->depth++;
  bool planned = plan_unordered(planner, query, is_result, relation);
  planner->depth--;
  planner->common_tables = with.outer;
  return planned && check_size(planner, relation, query->span);
}

bool plan_subquery(Planner *planner, const Query *query, Relation *relation) {
  Query unordered = *query;
  unordered.order_count = 0; // Hive drops a subquery's ORDER BY, unless it has a LIMIT
  if (!plan_body(planner, query->has_limit ? query : &unordered, false, relation)) return false;
  return !query->has_limit || query->order_count ||
         relation_sort(planner, relation, NULL, query, false);
}

static bool convert_to_target(Planner *planner, ColumnSet columns, Span span) {
  const PlanRequest *request = planner->request;
  if (columns.count != request->target_count)
    return error_set(planner->error, ERROR_INSERT_MISMATCH, span,
                     "Cannot insert: the table takes %zu columns, but the query has %zu",
                     request->target_count, columns.count);
  for (size_t i = 0; i < columns.count; i++) {
    Expr *expr = columns.items[i].expr;
    const Type *type = request->target[i].type;
    if (type_equal(expr->type, type)) continue;
    if (expr->type->kind != TYPE_VOID && type_in(type, KINDS_COLLECTION))
      return error_set(planner->error, ERROR_INSERT_MISMATCH, expr->span,
                       "Cannot insert: column %zu is %s, but the table's is %s", i + 1,
                       type_name(planner->arena, expr->type), type_name(planner->arena, type));
    columns.items[i].expr = expr_cast(expr, type, expr->span);
    if (!columns.items[i].expr) return false;
  }
  return true;
}

static void describe_result(Planner *planner, ColumnSet columns) {
  Plan *plan = planner->plan;
  plan->columns = ARENA_ARRAY(planner->arena, Field, columns.count);
  plan->column_count = columns.count;
  for (size_t i = 0; i < columns.count; i++) {
    const Column *column = &columns.items[i];
    plan->columns[i] = (Field){column->name, column->expr->type};
    if (column->table.length && !planner->request->bare_names)
      plan->columns[i].name = text_format(planner->arena, "%.*s.%.*s", TEXT_FORMAT(column->table),
                                          TEXT_FORMAT(column->name));
  }
}

static void mark_wanted_columns(Expr *expr) {
  if (expr->visited || expr->constant) return;
  expr->visited = true;
  if (expr->wanted) *expr->wanted = true;
  for (size_t i = 0; i < expr->count; i++) mark_wanted_columns(expr->arguments[i]);
}

// Text that some string column must hold for the test to be true; may be empty.
static Text needle_of_test(const Expr *test) {
  if (test->slot || !test->needle.length) return (Text){0};
  const Expr *searched = test->varying;
  while (searched->is_slice && !searched->slot) searched = searched->varying;
  return searched->wanted ? test->needle : (Text){0};
}

static Text needle_of_condition(const Expr *condition) {
  if (condition->slot || strcmp(condition->function->name, "and") != 0)
    return needle_of_test(condition);
  Text longest = {0};
  for (size_t i = 0; i < condition->count; i++) {
    Text needle = needle_of_test(condition->arguments[i]);
    if (needle.length > longest.length) longest = needle;
  }
  return longest;
}

Plan *plan_query(Context *context, const PlanRequest *request, const Query *query) {
  Plan *plan = ARENA_NEW(context->statement, Plan);
  Planner planner = {
      .binder = {.context = context, .macros = request->macros ? request->macros->newest : NULL},
      .arena = context->statement,
      .error = context->error,
      .request = request,
      .plan = plan};
  Relation relation = {0};
  if (!plan_body(&planner, query, true, &relation)) return NULL;
  if (request->target && !convert_to_target(&planner, relation.columns, query->span)) return NULL;
  describe_result(&planner, relation.columns);

  Stage *output = relation_add_stage(&planner, &relation, STAGE_OUTPUT,
                                     columns_expressions(&planner, relation.columns));
  output->is_result = !query->order_count && !(query->kind == QUERY_SELECT && query->distinct);
  if (query->has_limit && !query->order_count) {
    output->limit = query->limit;
    output->offset = query->offset;
  }
  for (size_t i = 0; i < plan->stage_count; i++) {
    const Stage *stage = plan->stages[i];
    for (size_t j = 0; j < stage->expressions.count; j++)
      mark_wanted_columns(stage->expressions.items[j]);
    for (size_t j = 0; j < stage->aggregate_count; j++)
      mark_wanted_columns(stage->aggregates[j].call);
  }
  for (size_t i = 0; i < plan->pipeline_count; i++) {
    Pipeline *pipeline = plan->pipelines[i];
    // A sequential function counts on seeing every row.
    if (pipeline->table && pipeline->first->kind == STAGE_FILTER && !planner.binder.sequential)
      pipeline->needle = needle_of_condition(pipeline->first->expressions.items[0]);
  }
  plan->sequential = planner.binder.sequential;
  return plan;
}
