#include "functions/expr.h"

#include "functions/signature.h"

static Expr *expr_new(Context *context, const Type *type, Span span) {
  Expr *expr = ARENA_NEW(context->statement, Expr);
  expr->context = context;
  expr->type = type;
  expr->span = span;
  return expr;
}

static void make_constant(Expr *expr, Value value) {
  expr->cached = value;
  expr->slot = &expr->cached;
  expr->constant =
      value.state != VALUE_MALFORMED; // which each caller must get the chance to repair
}

Expr *expr_constant(Context *context, const Type *type, Value value, Span span) {
  Expr *expr = expr_new(context, type, span);
  make_constant(expr, value);
  return expr;
}

Expr *expr_column(Context *context, const Type *type, const Value *slot, Text name) {
  Expr *expr = expr_new(context, type, (Span){0});
  expr->slot = slot;
  expr->name = name;
  return expr;
}

// Deals with an argument that is not plainly present. True if it is the call's result.
static bool settles_call(const Expr *call, Value *argument) {
  if (argument->state != VALUE_MALFORMED)
    return argument->state == VALUE_FAILED || call->function->nulls == NULLS_PASS_THROUGH;
  if (!call->function->raw_bytes) *argument = value_repair(call->context->row, *argument);
  return false;
}

static Value evaluate_all_arguments(Expr *call) {
  // Hive computes every argument before it looks for a NULL, so a later failure still counts.
  const Value *null = NULL;
  for (size_t i = 0; i < call->count; i++) {
    Value *argument = &call->values[i];
    *argument = expr_evaluate(call->arguments[i]);
    if (LIKELY(argument->state == VALUE_PRESENT) || !settles_call(call, argument)) continue;
    if (argument->state == VALUE_FAILED) return *argument;
    if (!null) null = argument;
  }
  return null ? *null : call->kernel(call, call->values);
}

static Value call_unusually(Expr *call, const Value *arguments) {
  if (settles_call(call, call->varying_value)) return *call->varying_value;
  return call->kernel(call, arguments);
}

// The usual calls: the other arguments are constants, and already in `values`.

static Value evaluate_on_column(Expr *call) {
  const Value *column = call->varying->slot;
  Kernel *kernel = column->state == VALUE_PRESENT ? call->kernel : call_unusually;
  *call->varying_value =
      (Value){.integer = column->integer, .length = column->length, .state = column->state};
  return kernel(call, call->values);
}

static Value evaluate_on_call(Expr *call) {
  Value argument = call->varying->evaluate(call->varying);
  Kernel *kernel = argument.state == VALUE_PRESENT ? call->kernel : call_unusually;
  *call->varying_value = argument;
  return kernel(call, call->values);
}

static Value evaluate_on_demand(Expr *call) {
  return call->kernel(call, NULL);
}

static Value evaluate_shared(Expr *expr) {
  if (expr->cached_at == expr->clock->count) return expr->cached;
  // The value must outlast the rows that a later lateral view makes of this one.
  Context *context = expr->context;
  Arena *row = context->row;
  context->row = &expr->clock->memory;
  expr->cached = expr->compute(expr);
  expr->cached_at = expr->clock->count;
  context->row = row;
  return expr->cached;
}

void expr_share(Expr *expr) {
  if (expr->slot || expr->compute || !expr->clock) return;
  expr->compute = expr->evaluate;
  expr->evaluate = evaluate_shared;
  expr->cached_at = UINT64_MAX;
}

// Picks the evaluator, now that the arguments are final.
static Expr *finish_call(Expr *call) {
  call->values = ARENA_ARRAY(call->context->statement, Value, call->count);
  size_t unsettled = 0;
  for (size_t i = 0; i < call->count; i++) {
    Expr *argument = call->arguments[i];
    call->depth = GREATER(call->depth, argument->depth + 1);
    if (argument->clock && (!call->clock || argument->clock->level > call->clock->level))
      call->clock = argument->clock;
    if (argument->constant) call->values[i] = *argument->slot;
    if (argument->constant && !value_is_null(*argument->slot)) continue;
    call->varying = argument;
    call->varying_value = &call->values[i];
    unsettled++;
  }
  call->evaluate = evaluate_all_arguments;
  if (unsettled == 1) call->evaluate = call->varying->slot ? evaluate_on_column : evaluate_on_call;
  if (call->function->nulls == ARGUMENTS_ON_DEMAND) call->evaluate = evaluate_on_demand;
  return call;
}

static Expr *start_call(Context *context, const Function *function, Expr **arguments, size_t count,
                        Span span) {
  Expr *call = expr_new(context, NULL, span);
  call->function = function;
  call->kernel = function->kernel;
  call->arguments = arguments;
  call->count = count;
  return call;
}

Expr *expr_call(Context *context, const Function *function, Expr **arguments, size_t count,
                Span span) {
  Expr *call = start_call(context, function, arguments, count, span);
  if (!signature_match(call) || (function->bind && !function->bind(call))) return NULL;
  return finish_call(call);
}

Expr *expr_apply(const Function *function, Expr *argument, const Type *type, void *state) {
  Expr **arguments = ARENA_ARRAY(argument->context->statement, Expr *, 1);
  arguments[0] = argument;
  Expr *call = start_call(argument->context, function, arguments, 1, argument->span);
  call->type = type;
  call->state = state;
  return finish_call(call);
}

bool expr_fold(Expr *call) {
  const Function *function = call->function;
  if (call->slot || function->never_folded || function->nondeterministic ||
      function->table_function)
    return true;
  for (size_t i = 0; i < call->count; i++)
    if (!call->arguments[i]->constant) return true;

  Context *context = call->context;
  Arena *row = context->row;
  context->row = context->statement;
  context->folding = true;
  Value value = call->evaluate(call);
  context->folding = false;
  context->row = row;
  if (value.state == VALUE_FAILED) return false;
  make_constant(call, value);
  return true;
}
