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
static void scan_table(Planner *planner, Table *table, Relation *relation) {
  static const Function read_function = {
      .name = "column", .kernel = read_field, .raw_bytes = true, .internal = true};
  Pipeline *pipeline = relation_start(planner, relation);
  pipeline->table = table;
  pipeline->wanted = arena_allocate_zeroed(planner->arena, table->column_count);
  pipeline->slots = ARENA_ARRAY(planner->arena, Value, table->column_count);
  for (size_t i = 0; i < table->column_count; i++) {
    Text name = table->columns[i].name;
    const Type *type = table_column_type(table, i);
    Expr *expr = relation_slot(planner, relation, type_of(TYPE_STRING), &pipeline->slots[i], name);
    expr->wanted = &pipeline->wanted[i];
    if (type->kind != TYPE_STRING) {
      expr = expr_apply(&read_function, expr, type,
                        arena_copy(planner->arena, &(TableColumn){table, i}, sizeof(TableColumn)));
      expr->name = name;
    }
    ARENA_APPEND(planner->arena, relation->columns.items, relation->columns.count,
                 ((Column){.name = name, .expr = expr}));
  }
}

static bool refuse_table(Planner *planner, Name name) {
  NearestName nearest = {.word = name.text};
  const Table *table;
  for (size_t i = 0; (table = catalog_table(planner->request->catalog, i)); i++)
    nearest_name_offer(&nearest, table->name);
  Text shown = error_excerpt(name.text);
  error_set(planner->error, ERROR_TABLE_NOT_FOUND, name.span, "Table not found '%.*s'",
            TEXT_FORMAT(shown));
  if (nearest.best.bytes)
    error_hint(planner->error, "did you mean %.*s? To query a file: .import FILE %.*s",
               TEXT_FORMAT(nearest.best), TEXT_FORMAT(shown));
  return error_hint(planner->error, "to query a file: .import FILE %.*s", TEXT_FORMAT(shown));
}

static bool plan_common_table(Planner *planner, const CommonTables *found, Relation *relation) {
  enum { ERROR_TOO_MANY_NAMES = 10425 };
  const CommonTables *in_sight = planner->common_tables;
  planner->common_tables = found->earlier;
  bool planned = plan_subquery(planner, found->table->query, relation);
  planner->common_tables = in_sight;
  NameList names = found->table->columns;
  if (planned && names.count > relation->columns.count)
    return error_set(planner->error, (ErrorCode)ERROR_TOO_MANY_NAMES, found->table->name.span,
                     "WITH names %zu columns, but its query has %zu", names.count,
                     relation->columns.count);
  for (size_t i = 0; planned && i < names.count; i++)
    relation->columns.items[i].name = names.items[i].text;
  return planned;
}

static bool plan_table(Planner *planner, TableName name, Relation *relation) {
  Text database = name.database.text;
  for (const CommonTables *with = planner->common_tables; with && !database.bytes;
       with = with->earlier)
    if (text_equal(with->table->name.text, name.table.text))
      return plan_common_table(planner, with, relation);
  Table *table = catalog_find(planner->request->catalog, name.table.text);
  if (!table || (database.bytes && !text_is(database, "default")))
    return refuse_table(planner, name.table);
  scan_table(planner, table, relation);
  return true;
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
