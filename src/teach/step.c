#include "teach/step.h"

enum { TABLE_SIZE = 2 * TRACE_MAX_STEPS + 1 };

static Value evaluate_step(Step *step);

// Stands in for one argument of one call.
typedef struct Probe {
  Expr expr;
  Step *step;
  bool *needed;
} Probe;

static Value evaluate_probe(Expr *expr) {
  Probe *probe = (Probe *)expr;
  *probe->needed = true;
  return evaluate_step(probe->step);
}

static bool is_on_demand(const Expr *expr) {
  return expr->function && expr->function->nulls == ARGUMENTS_ON_DEMAND;
}

static bool add_arguments(Trace *trace, Step *step, Expr *const *arguments, size_t count) {
  step->count = count;
  step->arguments = ARENA_ARRAY(trace->arena, Step *, count);
  step->probes = ARENA_ARRAY(trace->arena, Expr *, count);
  step->needed = arena_allocate_zeroed(trace->arena, count);
  for (size_t i = 0; i < count; i++) {
    step->arguments[i] = trace_step(trace, arguments[i]);
    if (!step->arguments[i]) return false;
    Probe *probe = ARENA_NEW(trace->arena, Probe);
    *probe = (Probe){*arguments[i], step->arguments[i], &step->needed[i]};
    probe->expr.evaluate = evaluate_probe;
    if (is_on_demand(step->expr)) {
      probe->expr.constant = false;
      probe->expr.slot = NULL;
    }
    if (arguments[i] == step->expr->varying) step->varying = &probe->expr;
    step->probes[i] = &probe->expr;
  }
  return true;
}

Step *trace_step(Trace *trace, Expr *expr) {
  if (trace->step_count >= TRACE_MAX_STEPS) return NULL;
  if (!trace->table)
    trace->table = arena_allocate_zeroed(trace->arena, TABLE_SIZE * sizeof(Step *));
  size_t index = hash_combine(0, (uintptr_t)expr) % TABLE_SIZE;
  for (; trace->table[index]; index = (index + 1) % TABLE_SIZE)
    if (trace->table[index]->expr == expr) return trace->table[index];
  Step *step = trace->table[index] = ARENA_NEW(trace->arena, Step);
  trace->step_count++;
  step->expr = expr;
  step->trace = trace;
  bool complete = expr->origin ? add_arguments(trace, step, &expr->origin, 1)
                               : add_arguments(trace, step, expr->arguments, expr->count);
  return complete ? step : NULL;
}

// Bypasses the value that a shared call keeps, and leaves the statement's error alone.
static Value call_with_probes(Step *step) {
  Expr *call = step->expr;
  // To compute these again would change what the next row gets.
  if (call->function->nondeterministic || call->function->sequential)
    return call->compute && call->cached_at == call->clock->count ? call->cached : value_failed();
  Expr **arguments = call->arguments;
  Expr *varying = call->varying;
  Context *context = call->context;
  Error *error = context->error;
  Arena *row = context->row;
  Error ignored;
  error_clear(&ignored);
  call->arguments = step->probes;
  call->varying = step->varying;
  context->error = &ignored;
  // The value must last for as long as is_current says.
  if (call->constant) context->row = context->statement;
  if (!call->constant && call->clock) context->row = &call->clock->memory;
  Value value = call->compute ? call->compute(call) : call->evaluate(call);
  context->row = row;
  context->error = error;
  call->arguments = arguments;
  call->varying = varying;
  return value;
}

static Value evaluate_call(Step *step) {
  const Expr *call = step->expr;
  memset(step->needed, 0, step->count);
  if (is_on_demand(call)) return call_with_probes(step);
  Value value = call->slot ? *call->slot : call_with_probes(step);
  for (size_t i = 0; i < step->count; i++) {
    step->needed[i] = true;
    Value argument = evaluate_step(step->arguments[i]);
    if (value.state == VALUE_FAILED && value_is_null(argument) &&
        call->function->nulls == NULLS_PASS_THROUGH)
      value = argument;
  }
  return value;
}

// As with shared calls, a value holds until the clock of its stage moves on.
static bool is_current(const Step *step) {
  const Expr *expr = step->expr;
  if (!step->traced_in) return false;
  if (expr->constant || step->traced_in == step->trace->row) return true;
  return !expr->slot && expr->clock && expr->clock->count == step->traced_at;
}

static Value evaluate_step(Step *step) {
  if (is_current(step)) return step->value;
  step->value = evaluate_call(step);
  step->traced_in = step->trace->row;
  if (step->expr->clock) step->traced_at = step->expr->clock->count;
  return step->value;
}

void trace_row(Trace *trace, Step *const *roots, size_t count) {
  trace->row++;
  for (size_t i = 0; i < count; i++) evaluate_step(roots[i]);
}

Text step_name(Arena *arena, const Step *step) {
  const Expr *expr = step->expr;
  if (expr->name.length) return expr->name;
  if (step_is_call(step, "cast"))
    return text_format(arena, "%scast to %s", expr->implicit ? "implicit " : "",
                       type_name(arena, expr->type));
  if (step_is_call(step, "when") || step_is_call(step, "case")) return TEXT("CASE");
  if (expr->function) return text_of(expr->function->name);
  return expr->constant ? TEXT("literal") : TEXT("value");
}
