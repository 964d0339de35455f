// One SELECT: FROM, WHERE, GROUP BY, HAVING, the select list, DISTINCT and ORDER BY, in that order.
#include "plan/relation.h"

static void find_aggregates(Planner *planner, const Scope *scope, const Node *node,
                            GroupedSet *calls) {
  if (!node) return;
  const Function *function = binder_function(&planner->binder, node);
  if (function && function->aggregate) {
    if (!grouped_find_node(scope, calls, node))
      grouped_add(planner->arena, scope, calls, (Grouped){node});
    return;
  }
  for (size_t i = 0; i < node->arguments.count; i++)
    find_aggregates(planner, scope, node->arguments.items[i], calls);
}

static const Node *group_key(Planner *planner, const Query *query, const Node *written) {
  enum { ERROR_INVALID_GROUP_POSITION = 10220 };
  int64_t position =
      planner->binder.context->settings->group_by_position ? position_of(written) : 0;
  if (position <= (int64_t)query->item_count)
    return position ? query->items[position - 1].expression : written;
  error_set(planner->error, (ErrorCode)ERROR_INVALID_GROUP_POSITION, written->span,
            "GROUP BY counts the select list's columns from 1 to %zu", query->item_count);
  return NULL;
}

static bool plan_grouping(Planner *planner, const Query *query, Scope *scope, Relation *relation) {
  GroupedSet calls = {0};
  for (size_t i = 0; i < query->item_count; i++)
    find_aggregates(planner, scope, query->items[i].expression, &calls);
  find_aggregates(planner, scope, query->having, &calls);
  size_t key_count = query->group_by.count;
  if (!calls.count && !key_count)
    return !query->having || error_set(planner->error, ERROR_SEMANTIC, query->having->span,
                                       "HAVING needs GROUP BY or an aggregate; use WHERE");
  for (size_t i = 0; i < query->order_count; i++)
    find_aggregates(planner, scope, query->order_by[i].expression, &calls);

  Grouped *keys = ARENA_ARRAY(planner->arena, Grouped, key_count);
  for (size_t i = 0; i < key_count; i++) {
    const Node *node = group_key(planner, query, query->group_by.items[i]);
    keys[i] = (Grouped){node, node ? bind_expression(&planner->binder, scope, node) : NULL};
    if (!keys[i].before) return false;
  }
  return relation_group(planner, relation, scope, keys, key_count, calls);
}

// A column's `table` is kept only where Hive's header shows it.
static Column name_item(Planner *planner, const Scope *scope, const SelectItem *item,
                        size_t position) {
  const Node *node = item->expression;
  if (item->aliases.count) return (Column){.name = item->aliases.items[0].text};
  if (node->kind != NODE_COLUMN && node->kind != NODE_FIELD) {
    Buffer *name = planner->binder.context->scratch;
    name->length = 0;
    buffer_add(name, TEXT("_c"));
    buffer_add_integer(name, (int64_t)position);
    return (Column){.name = text_copy(planner->arena, buffer_text(name))};
  }
  const Column *column = node->kind == NODE_FIELD ? scope_find_column(scope, node, NULL) : NULL;
  return column ? *column : (Column){.name = node->name.text};
}

// The select list, and beside it how each column was written.
typedef struct SelectList {
  ColumnSet columns;
  const Node **nodes;
  size_t node_count;
} SelectList;

static bool bind_item(Planner *planner, const Scope *scope, const SelectItem *item,
                      SelectList *list) {
  const Node *node = item->expression;
  if (node->kind == NODE_STAR) {
    if (!bind_star(&planner->binder, scope, node, &list->columns)) return false;
    while (list->node_count < list->columns.count)
      ARENA_APPEND(planner->arena, list->nodes, list->node_count, NULL);
    return true;
  }
  Column column = name_item(planner, scope, item, list->columns.count);
  column.expr = bind_expression(&planner->binder, scope, node);
  if (!column.expr) return false;
  if (item->aliases.count > 1)
    return error_set(planner->error, ERROR_SEMANTIC, item->aliases.items[1].span,
                     "Only a table function takes more than one alias");
  columns_add(planner->arena, &list->columns, column);
  ARENA_APPEND(planner->arena, list->nodes, list->node_count, node);
  return true;
}

static bool plan_table_function(Planner *planner, const Query *query, Scope *scope,
                                Relation *relation) {
  enum { ERROR_TABLE_FUNCTION_GROUPED = 10077 };
  const SelectItem *item = &query->items[0];
  if (query->item_count > 1) {
    error_set(planner->error, ERROR_SEMANTIC, query->items[1].expression->span,
              "A table function must be the only select item");
    return error_hint(
        planner->error,
        "to use it beside other columns, write FROM t LATERAL VIEW %.*s(...) v AS name",
        TEXT_FORMAT(item->expression->name.text));
  }
  if (query->group_by.count || query->having || query->distinct) {
    error_set(planner->error, (ErrorCode)ERROR_TABLE_FUNCTION_GROUPED, item->expression->span,
              "A table function cannot be selected with GROUP BY or DISTINCT");
    return error_hint(planner->error, "use LATERAL VIEW, or a subquery");
  }
  ColumnSet columns = {0};
  if (!plan_grouping(planner, query, scope, relation) ||
      !relation_expand(planner, relation, scope,
                       &(LateralView){.call = item->expression, .columns = item->aliases},
                       &columns))
    return false;
  relation->columns = columns;
  return true;
}

bool plan_select(Planner *planner, const Query *query, bool is_result, Relation *relation) {
  if (!plan_from(planner, query->from, relation)) return false;
  Scope scope = {.columns = relation->columns, .clock = relation->clock};
  if (!relation_filter(planner, relation, &scope, query->where)) return false;

  const Function *first = binder_function(&planner->binder, query->items[0].expression);
  if (first && first->table_function) {
    if (!plan_table_function(planner, query, &scope, relation)) return false;
    scope = (Scope){.columns = relation->columns, .clock = relation->clock};
  } else {
    if (!plan_grouping(planner, query, &scope, relation)) return false;
    SelectList list = {0};
    for (size_t i = 0; i < query->item_count; i++)
      if (!bind_item(planner, &scope, &query->items[i], &list)) return false;
    scope.aliases = list.columns;
    if (!relation_filter(planner, relation, &scope, query->having)) return false;
    relation->columns = list.columns;
    if (query->distinct && !relation_distinct(planner, relation, &scope, list.nodes)) return false;
    if (query->distinct) relation->grouping->is_result = is_result;
  }
  return !query->order_count ||
         relation_sort(planner, relation, &scope, query, is_result && !query->distinct);
}
