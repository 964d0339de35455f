// Follows the evaluation of one row, step by step. Each call is computed once more by its own
// kernel, with probes in place of its arguments, so what is seen cannot differ from what the query
// did, and a branch that was not taken is not computed.
#pragma once

#include "functions/function.h"

// An expression, and what it came to on the row that was traced last.
typedef struct Step {
  Expr *expr;
  struct Trace *trace;
  struct Step **arguments; // a table function's column has one: the call
  size_t count;
  Expr **probes;
  Expr *varying; // the probe for the call's field of that name
  bool *needed;  // for each argument: whether the call asked for it

  Value value;        // VALUE_FAILED where it is not known
  uint64_t traced_in; // the trace's row, from 1, on which it was last computed
  uint64_t traced_at; // the expression's clock then

  // For those who walk the steps, which may be shared, to tell where they have been.
  uint64_t examined_in;
  uint64_t blamed_in;
  const NullReason *blamed_for;
  bool passes_null;
  uint64_t drawn_in;
  struct Tally *tallies;
  const struct Written *written;
} Step;

// `Trace trace = {arena}` is empty. It is valid while the query runs.
typedef struct Trace {
  Arena *arena;
  uint64_t row;
  Step **table; // by the hash of their expressions
  size_t step_count;
} Trace;

enum { TRACE_MAX_STEPS = 2000 };

// The step of an expression, made on first use; NULL past TRACE_MAX_STEPS.
Step *trace_step(Trace *trace, Expr *expr);

// Computes the steps of a new row.
void trace_row(Trace *trace, Step *const *roots, size_t count);

static inline bool step_is_call(const Step *step, const char *name) {
  return step->expr->function && strcmp(step->expr->function->name, name) == 0;
}

static inline bool step_is_literal(const Step *step) {
  return step->expr->constant && !step->expr->function;
}

// The value of a string, or else NULL bytes.
static inline Text step_text(const Step *step) {
  bool is_text = type_in(step->expr->type, KINDS_STRING) && !value_is_missing(step->value);
  if (!is_text) return (Text){0};
  return step->value.length ? value_as_text(step->value) : TEXT("");
}

// The value of an argument that exists and is a string, or else NULL bytes.
static inline Text step_argument_text(const Step *call, size_t index) {
  return index < call->count && call->needed[index] ? step_text(call->arguments[index]) : (Text){0};
}

// What to call a step: `parse_url`, `implicit cast to int`, or a column's name.
Text step_name(Arena *arena, const Step *step);
