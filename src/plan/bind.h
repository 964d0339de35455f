// From the syntax of an expression to an Expr: names are resolved, calls checked, constants folded
// and equal subexpressions shared.
#pragma once

#include "plan/plan.h"

typedef struct Column {
  Text table; // the alias that qualifies it; may be empty
  Text name;
  Expr *expr;
} Column;

typedef struct ColumnSet {
  Column *items;
  size_t count;
} ColumnSet;

// A key or an aggregate that a grouping has computed: how it was written, and where it is now.
typedef struct Grouped {
  const Node *node; // NULL for a column of `*`
  Expr *before;
  Expr *after;
} Grouped;

// What names mean at one point of a query.
typedef struct Scope {
  ColumnSet columns; // of FROM
  RowClock *clock;
  ColumnSet aliases;  // of the select list, in HAVING and ORDER BY
  bool aliases_first; // they hide the columns

  // After a grouping, columns may be used only through what it has computed.
  bool after_grouping;
  Grouped *grouped;
  size_t grouped_count;
  ErrorCode ungrouped_error;
} Scope;

typedef struct Binder {
  Context *context;
  const Macro *macros;    // those in sight
  const Span *macro_call; // inside a macro's body, where errors point
  int branches;           // how many enclosing calls may never evaluate this
  int depth;
  bool sequential;            // see Plan
  size_t bound;               // expressions so far
  struct SharedCall **shared; // a hash table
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

// Whether two expressions are the same column, or else spelt alike, as Hive wants of GROUP BY.
bool scope_same_expression(const Scope *scope, const Node *a, const Node *b);

// The column that a node names, or NULL. `ambiguous` is set if it names more than one.
const Column *scope_find_column(const Scope *scope, const Node *node, bool *ambiguous);

bool scope_has_table(const Scope *scope, Text name);
