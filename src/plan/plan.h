// A query as pipelines. Each takes rows from a source and pushes them, one at a time, through
// stages into a sink. Every thread builds its own plan from the same tree, and they come out alike.
//
// A subquery has no stage of its own: its select list stands in for its columns, so that what the
// outer query does not use is neither computed nor read.
#pragma once

#include "functions/function.h"
#include "plan/macro.h"
#include "table/catalog.h"

typedef struct ExprList {
  Expr **items;
  size_t count;
} ExprList;

typedef enum StageKind {
  STAGE_FILTER,  // passes the rows on which its expression is true
  STAGE_EXPAND,  // passes each row of its table function, in `slots`
  STAGE_PROJECT, // puts its expressions in `slots`: the end of a branch of a union
  STAGE_UNION,   // where the branches meet
  // The sinks. A later pipeline reads what a grouping or a sort holds into its `slots`.
  STAGE_GROUP,  // its expressions are the keys
  STAGE_SORT,   // with no keys, a LIMIT in a subquery
  STAGE_OUTPUT, // hands its expressions to the writer
} StageKind;

typedef struct SortKey {
  size_t column; // among the stage's expressions
  bool descending;
  bool nulls_first;
} SortKey;

typedef struct AggregateCall {
  Expr *call;
  bool distinct;
} AggregateCall;

#define NO_LIMIT UINT64_MAX

typedef struct Stage Stage;

struct Stage {
  StageKind kind;
  Stage *next;
  ExprList expressions;
  Value *slots;   // of a grouping: the keys, then the aggregates
  RowClock clock; // counts the rows passed on
  bool outer;     // LATERAL VIEW OUTER
  bool is_result; // the expressions start with the outermost select list

  size_t sink_index; // the same in every thread's plan
  AggregateCall *aggregates;
  size_t aggregate_count;
  bool any_order; // what reads these groups gives the same result in any order
  SortKey *keys;
  size_t key_count;
  uint64_t offset;
  uint64_t limit;

  // For exec/.
  bool (*push)(Stage *stage);
  struct Worker *worker;
  void *state;
};

// The source is a table, an earlier sink, or else `rows`.
typedef struct Pipeline {
  Table *table;
  bool *wanted; // for each of the table's columns
  Text needle;  // only rows that hold this text pass the first stage; may be empty
  Stage *store;
  ExprList *rows; // VALUES; a query with no FROM has one row of no columns
  size_t row_count;
  Value *slots; // where the source puts a row
  RowClock clock;
  Stage *first;
} Pipeline;

typedef struct Plan {
  Pipeline **pipelines; // in the order in which they run
  size_t pipeline_count;
  Stage **stages;
  size_t stage_count;
  size_t sink_count;
  Field *columns;
  size_t column_count;
  bool sequential; // calls a function that must see all rows on one thread
} Plan;

typedef struct PlanRequest {
  Catalog *catalog;
  const Macros *macros;
  const Field *target; // the types that the result is converted to, or NULL
  size_t target_count;
  bool bare_names; // `url` where a header would show `t.url`
} PlanRequest;

// NULL with the context's error set on failure.
Plan *plan_query(Context *context, const PlanRequest *request, const Query *query);

// Whether a grouping gives the same result whatever the order of its rows.
bool stage_ignores_order(const Stage *grouping);
