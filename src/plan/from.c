// The FROM clause: a table or a subquery, and its lateral views.
#include "functions/expr.h"
#include "plan/relation.h"
#include "table/scan.h"

typedef struct TableColumn {
  const Table *table;
  size_t index;
} TableColumn;

static Value read_field(Expr *call, const Value *arguments) {
  const TableColumn *column = call->state;
  return table_convert_field(column->table, column->index, value_as_text(arguments[0]),
                             call->context->row);
}

// The scan only splits. A field that is not a string is converted when it is first used.
static bool scan_table(Planner *planner, Table *table, Span span, Relation *relation) {
  static const Function read_function = {
      .name = "column", .kernel = read_field, .raw_bytes = true, .internal = true};
  Pipeline *pipeline = relation_start(planner, relation);
  pipeline->table = table;
  pipeline->wanted = arena_allocate_zeroed(planner->arena, table->column_count);
  pipeline->slots = ARENA_ARRAY(planner->arena, Value, table->column_count);
  for (size_t i = 0; i < table->column_count; i++) {
    if (!binder_count(&planner->binder, span)) return false;
    Text name = table->columns[i].name;
    const Type *type = table_column_type(table, i);
    Expr *expr = relation_slot(planner, relation, type_of(TYPE_STRING), &pipeline->slots[i], name);
    expr->wanted = &pipeline->wanted[i];
    if (type->kind != TYPE_STRING) {
      expr = expr_apply(&read_function, expr, type,
                        arena_copy(planner->arena, &(TableColumn){table, i}, sizeof(TableColumn)));
      expr->name = name;
    }
    columns_add(planner->arena, &relation->columns, (Column){.name = name, .expr = expr});
  }
  return true;
}

static bool rename_columns(Planner *planner, const CommonTable *table, Relation *relation) {
  enum { ERROR_TOO_MANY_NAMES = 10425 };
  ColumnSet columns = relation->columns;
  NameList names = table->columns;
  if (names.count > columns.count)
    return error_set(planner->error, (ErrorCode)ERROR_TOO_MANY_NAMES, table->name.span,
                     "WITH names %zu columns, but its query has %zu", names.count, columns.count);
  relation->columns = (ColumnSet){0};
  for (size_t i = 0; i < columns.count; i++) {
    if (i < names.count) columns.items[i].name = names.items[i].text;
    columns_add(planner->arena, &relation->columns, columns.items[i]);
  }
  return true;
}

// A table of WITH sees only those before it.
static bool plan_common_table(Planner *planner, CommonTables with, size_t number,
                              Relation *relation) {
  const CommonTable *table = &with.tables[number];
  const CommonTables *in_sight = planner->common_tables;
  with.count = number;
  planner->common_tables = &with;
  bool planned = plan_subquery(planner, table->query, relation);
  planner->common_tables = in_sight;
  return planned && (!table->columns.count || rename_columns(planner, table, relation));
}

static bool plan_table(Planner *planner, TableName name, Relation *relation) {
  Text database = name.database.text;
  for (const CommonTables *with = planner->common_tables; with && !database.bytes;
       with = with->outer)
    for (HashSearch search = {text_hash(name.table.text)};
         hash_index_next(&with->by_name, &search);)
      if (search.found < with->count &&
          text_equal(with->tables[search.found].name.text, name.table.text))
        return plan_common_table(planner, *with, search.found, relation);
  Table *table = catalog_find(planner->request->catalog, name.table.text);
  if (database.bytes && !text_is(database, "default")) {
    error_set(planner->error, ERROR_TABLE_NOT_FOUND, name.table.span, "Table not found '%.*s'",
              TEXT_FORMAT(error_excerpt(name.table.text)));
    return error_hint(planner->error, "hivesh has one database, default");
  }
  if (!table)
    return catalog_report_missing(planner->request->catalog, name.table.text, name.table.span,
                                  planner->error);
  return scan_table(planner, table, name.table.span, relation);
}

bool plan_from(Planner *planner, const From *from, Relation *relation) {
  if (!from) {
    Pipeline *pipeline = relation_start(planner, relation);
    pipeline->rows = ARENA_NEW(planner->arena, ExprList);
    pipeline->row_count = 1;
    return true;
  }
  if (from->subquery ? !plan_subquery(planner, from->subquery, relation)
                     : !plan_table(planner, from->table, relation))
    return false;
  for (size_t i = 0; i < relation->columns.count; i++)
    relation->columns.items[i].table =
        from->alias.text.bytes ? from->alias.text : from->table.table.text;
  for (size_t i = 0; i < from->view_count; i++) {
    Scope scope = {.columns = relation->columns, .clock = relation->clock};
    if (!relation_expand(planner, relation, &scope, &from->views[i], &relation->columns))
      return false;
  }
  return true;
}
