// From the syntax of an expression to an Expr: names are resolved, calls checked, constants folded
// and equal subexpressions shared.
#pragma once

#include "plan/plan.h"

typedef struct Column {
  Text table; // the alias that qualifies it; may be empty
  Text name;
  Expr *expr;
} Column;

// Starts empty, and grows by columns_add alone.
typedef struct ColumnSet {
  Column *items;
  size_t count;
  HashIndex by_name;
} ColumnSet;

// A key or an aggregate that a grouping has computed: how it was written, and where it is now.
typedef struct Grouped {
  const Node *node; // NULL for a column of `*`
  Expr *before;
  Expr *after;
} Grouped;

// Starts empty, and grows by grouped_add alone.
typedef struct GroupedSet {
  Grouped *items;
  size_t count;
  HashIndex by_node;
  HashIndex by_before;
} GroupedSet;

// What names mean at one point of a query.
typedef struct Scope {
  ColumnSet columns; // of FROM
  RowClock *clock;
  ColumnSet aliases;  // of the select list, in HAVING and ORDER BY
  bool aliases_first; // they hide the columns

  // After a grouping, columns may be used only through what it has computed.
  bool after_grouping;
  GroupedSet grouped;
  ErrorCode ungrouped_error;
} Scope;

typedef struct Binder {
  Context *context;
  const Macro *macros;    // those in sight
  const Span *macro_call; // inside a macro's body, where errors point
  int branches;           // how many enclosing calls within a macro may never evaluate this
  int depth;
  bool sequential; // see Plan
  size_t bound;    // expressions so far
  struct SharedCalls *shared;
} Binder;

// These return NULL or false with the context's error set.
Expr *bind_expression(Binder *binder, const Scope *scope, const Node *node);

// A call of a table function or an aggregate, which bind_expression refuses.
Expr *bind_special_call(Binder *binder, const Scope *scope, const Function *function,
                        const Node *call);

// Adds the columns that `*` or `name.*` stands for.
bool bind_star(Binder *binder, const Scope *scope, const Node *star, ColumnSet *columns);

// Counts one more piece of a plan, and refuses a statement that expands without bound.
bool binder_count(Binder *binder, Span span);

// The function that a node calls, or NULL if it is no call, a macro or unknown.
const Function *binder_function(const Binder *binder, const Node *node);

// Refuses a call of a name that is no function of ours.
void binder_refuse_function(Binder *binder, const Node *call);

void columns_add(Arena *arena, ColumnSet *columns, Column column);

// The first column of this name, and of this table unless that has NULL bytes; or NULL.
// `ambiguous`, if given, is set when there is more than one.
const Column *columns_find(const ColumnSet *columns, Text table, Text name, bool *ambiguous);

void grouped_add(Arena *arena, const Scope *scope, GroupedSet *set, Grouped grouped);

// What is the same column as `node`, or else spelt alike, as Hive wants of GROUP BY; or NULL.
const Grouped *grouped_find_node(const Scope *scope, const GroupedSet *set, const Node *node);
const Grouped *grouped_find_before(const GroupedSet *set, const Expr *before);

// The column that a node names, or NULL. `ambiguous` is set if it names more than one.
const Column *scope_find_column(const Scope *scope, const Node *node, bool *ambiguous);

bool scope_has_table(const Scope *scope, Text name);
