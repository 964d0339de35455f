// The planner's state, and the steps that add stages to a plan. Private to plan/.
#pragma once

#include "plan/bind.h"

// The tables of WITH that are in sight: the first `count` of one clause, then those around it.
typedef struct CommonTables {
  const CommonTable *tables;
  size_t count;
  HashIndex by_name; // of the whole clause
  const struct CommonTables *outer;
} CommonTables;

typedef struct Planner {
  Binder binder;
  Arena *arena;
  Error *error;
  const PlanRequest *request;
  Plan *plan;
  const CommonTables *common_tables;
  int levels; // of the clocks handed out
  int depth;
} Planner;

// The rows at the open end of the pipeline that is being built.
typedef struct Relation {
  Stage **end; // where the next stage goes
  int length;  // the most stages that a row has passed by then
  ColumnSet columns;
  RowClock *clock;
  // The grouping whose order these rows are in, if any, and its keys as they are read back.
  Stage *grouping;
  ExprList grouping_keys;
} Relation;

// Starts a pipeline whose source the caller fills in.
Pipeline *relation_start(Planner *planner, Relation *relation);

// Adds a stage at the open end.
Stage *relation_add_stage(Planner *planner, Relation *relation, StageKind kind,
                          ExprList expressions);

// From here on rows are counted by `clock`.
void relation_set_clock(Planner *planner, Relation *relation, RowClock *clock);

// The value in `slot` on the relation's current row.
Expr *relation_slot(Planner *planner, const Relation *relation, const Type *type, const Value *slot,
                    Text name);

// Starts the pipeline that reads `store`, a sink whose rows have `width` values.
void relation_read_store(Planner *planner, Relation *relation, Stage *store, size_t width);

ExprList columns_expressions(Planner *planner, ColumnSet columns);

// Keeps the rows on which `condition`, which may be NULL, is true.
bool relation_filter(Planner *planner, Relation *relation, const Scope *scope,
                     const Node *condition);

// Adds the columns of a table function to `columns`, under `names` if there are any.
bool relation_expand(Planner *planner, Relation *relation, const Scope *scope,
                     const LateralView *view, ColumnSet *columns);

// Groups by `keys`, whose `before` is set, and computes the aggregates that `calls` write. `scope`
// is the one before the grouping, and becomes the one after it.
bool relation_group(Planner *planner, Relation *relation, Scope *scope, Grouped *keys,
                    size_t key_count, GroupedSet calls);

// Groups by all the columns. `written` has the node of each, or is NULL.
bool relation_distinct(Planner *planner, Relation *relation, Scope *scope, const Node **written);

// Applies the query's ORDER BY, bound in `scope`, and its LIMIT.
bool relation_sort(Planner *planner, Relation *relation, const Scope *scope, const Query *query,
                   bool is_result);

// The select list's column that a number in ORDER BY or GROUP BY stands for, from 1; else 0.
int64_t position_of(const Node *node);

// Plans any query but for a LIMIT without ORDER BY. `is_result` for the outermost.
bool plan_body(Planner *planner, const Query *query, bool is_result, Relation *relation);
bool plan_subquery(Planner *planner, const Query *query, Relation *relation);
bool plan_from(Planner *planner, const From *from, Relation *relation);
bool plan_select(Planner *planner, const Query *query, bool is_result, Relation *relation);
