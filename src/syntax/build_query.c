// Queries and their sources.
#include "syntax/builder.h"

static void stand_above(Builder *builder, Query *query, int depth_below) {
  query->depth = GREATER(query->depth, depth_below + 1);
  if (query->depth > SYNTAX_MAX_DEPTH) builder_refuse_depth(builder, query->span);
}

Query *build_query(Builder *builder, QueryKind kind, Token first, bool distinct) {
  Query *query = arena_allocate(builder->arena, sizeof *query);
  *query = (Query){.kind = kind, .span = first.span, .depth = 1, .distinct = distinct};
  return query;
}

Query *build_item(Builder *builder, Query *select, Node *expression, NameList aliases) {
  if (expression->kind == NODE_STAR && aliases.count)
    error_set(builder->error, ERROR_PARSE, aliases.items[0].span,
              "cannot recognize input near '*' '%.*s': a * takes no alias",
              TEXT_FORMAT(error_excerpt(aliases.items[0].text)));
  SelectItem item = {expression, aliases};
  ARENA_APPEND(builder->arena, select->items, select->item_count, item);
  select->span.end = expression->span.end;
  return select;
}

Query *build_select(Query *select, From *from, Node *where, NodeList group_by, Node *having) {
  select->from = from;
  select->where = where;
  select->group_by = group_by;
  select->having = having;
  // The parentheses that a subquery needs have checked the depth already.
  if (from && from->subquery) select->depth = from->subquery->depth + 1;
  return select;
}

Query *build_row(Builder *builder, Query *values, NodeList row, Token last) {
  ARENA_APPEND(builder->arena, values->rows, values->row_count, row);
  values->span.end = last.span.end;
  return values;
}

static Query *add_branch(Builder *builder, Query *query, Query *branch) {
  ARENA_APPEND(builder->arena, query->branches, query->branch_count, branch);
  query->span.end = branch->span.end;
  stand_above(builder, query, branch->depth);
  return query;
}

Query *build_union(Builder *builder, Query *left, bool distinct, Query *right) {
  if (left->kind != QUERY_UNION || left->distinct != distinct || left->order_count ||
      left->has_limit) {
    Token first = {.span = left->span};
    left = add_branch(builder, build_query(builder, QUERY_UNION, first, distinct), left);
  }
  return add_branch(builder, left, right);
}

Query *build_nested_query(Builder *builder, Token first, Query *query, Token last) {
  Token start = token_next(builder->source, first.span.end);
  if (start.kind == TOKEN_WITH || start.kind == TOKEN_FROM)
    error_set(builder->error, ERROR_PARSE, start.span,
              "cannot recognize input near '(' '%s': only a subquery in FROM may start so",
              keyword_spelling(start.kind));
  query->span = span_join(first.span, last.span);
  stand_above(builder, query, query->depth);
  return query;
}

static Query *select_all(Builder *builder, From *from, Span span) {
  Token where = {.span = span};
  Query *select = build_query(builder, QUERY_SELECT, where, false);
  build_item(builder, select, build_star(builder, NULL, where), (NameList){0});
  return build_select(select, from, NULL, (NodeList){0}, NULL);
}

OrderList build_order(Builder *builder, OrderList order, OrderItem item) {
  ARENA_APPEND(builder->arena, order.items, order.count, item);
  return order;
}

// As in Hive, a clause after a query in parentheses takes the place of the same clause inside.
Query *build_ordered(Builder *builder, Query *query, OrderList order, Limit limit) {
  if (order.count) {
    query->order_by = order.items;
    query->order_count = order.count;
  }
  if (limit.count.kind != TOKEN_EOF) {
    query->has_limit = true;
    query->limit = (uint64_t)builder_count(builder, limit.count);
    query->offset = (uint64_t)builder_count(builder, limit.offset);
  }
  return query;
}

CommonTableList *build_common_tables(Builder *builder, CommonTableList *tables, Token name,
                                     NameList columns, Query *query) {
  if (!tables) tables = ARENA_NEW(builder->arena, CommonTableList);
  CommonTable table = {builder_name(builder, name), columns, query};
  ARENA_APPEND(builder->arena, tables->items, tables->count, table);
  tables->depth = GREATER(tables->depth, query->depth);
  return tables;
}

Query *build_with(Builder *builder, CommonTableList *tables, Query *query) {
  query->with = tables->items;
  query->with_count = tables->count;
  stand_above(builder, query, tables->depth);
  return query;
}

TableName *build_table_name(Builder *builder, Token database, Token table) {
  TableName name = {builder_name(builder, database), builder_name(builder, table)};
  return arena_copy(builder->arena, &name, sizeof name);
}

From *build_table_source(Builder *builder, const TableName *table, Token alias) {
  From from = {.table = *table, .alias = builder_name(builder, alias)};
  return arena_copy(builder->arena, &from, sizeof from);
}

From *build_subquery(Builder *builder, Query *query, Token alias) {
  if (query->depth >= SYNTAX_MAX_DEPTH) builder_refuse_depth(builder, query->span);
  From from = {.subquery = query, .alias = builder_name(builder, alias)};
  return arena_copy(builder->arena, &from, sizeof from);
}

// TABLE(VALUES ...) t (a, b) is (WITH t (a, b) AS (VALUES ...) SELECT * FROM t) t.
From *build_values_source(Builder *builder, Query *values, Token alias, NameList columns) {
  From *named = build_table_source(builder, build_table_name(builder, NO_TOKEN, alias), NO_TOKEN);
  CommonTableList *tables = build_common_tables(builder, NULL, alias, columns, values);
  return build_subquery(
      builder, build_with(builder, tables, select_all(builder, named, values->span)), alias);
}

LateralView *build_view(Builder *builder, bool outer, Node *call, Token alias, NameList columns) {
  if (call->kind != NODE_CALL)
    error_set(builder->error, ERROR_SEMANTIC, call->span,
              "LATERAL VIEW needs a table function, such as explode, and this is a cast");
  LateralView view = {call, outer, builder_name(builder, alias), columns};
  return arena_copy(builder->arena, &view, sizeof view);
}

From *build_add_view(Builder *builder, From *from, const LateralView *view) {
  ARENA_APPEND(builder->arena, from->views, from->view_count, *view);
  if (from->view_count > SYNTAX_MAX_DEPTH) builder_refuse_depth(builder, view->call->span);
  return from;
}
