#include "plan/share.h"

#include "functions/expr.h"

typedef struct SharedCall {
  CallShape shape;
  Expr *call;
} SharedCall;

typedef struct SharedCalls {
  SharedCall *items;
  size_t count;
  HashIndex by_shape;
} SharedCalls;

// A computed constant may be equal to another and yet differ, as -0.0 from 0.0.
static bool is_literal(const Expr *expr) {
  return expr->constant && !expr->function;
}

static uint64_t hash_shape(const CallShape *shape) {
  uint64_t hash = shape->field.bytes ? text_hash(shape->field) : (uintptr_t)shape->function;
  if (shape->type) hash = hash_combine(shape->type->kind, (uint64_t)shape->type->length);
  for (size_t i = 0; i < shape->arguments.count; i++) {
    const Expr *argument = shape->arguments.items[i];
    hash = hash_combine(hash, is_literal(argument) ? value_hash(argument->type, *argument->slot)
                                                   : (uintptr_t)argument);
  }
  return hash;
}

static bool same_argument(const Expr *a, const Expr *b) {
  if (a == b) return true;
  return is_literal(a) && is_literal(b) && type_equal(a->type, b->type) &&
         value_compare(a->type, *a->slot, *b->slot) == 0;
}

static bool same_shape(const CallShape *a, const CallShape *b) {
  if (a->function != b->function || !text_equal(a->field, b->field) ||
      a->arguments.count != b->arguments.count)
    return false;
  if (a->type && b->type ? !type_equal(a->type, b->type) : a->type != b->type) return false;
  for (size_t i = 0; i < a->arguments.count; i++)
    if (!same_argument(a->arguments.items[i], b->arguments.items[i])) return false;
  return true;
}

Expr *share_find(Binder *binder, const CallShape *shape) {
  if (!binder->shared) return NULL;
  for (HashSearch search = {hash_shape(shape)};
       hash_index_next(&binder->shared->by_shape, &search);) {
    const SharedCall *known = &binder->shared->items[search.found];
    if (!same_shape(&known->shape, shape)) continue;
    expr_share(known->call);
    return known->call;
  }
  return NULL;
}

void share_remember(Binder *binder, const CallShape *shape, Expr *call) {
  Arena *arena = binder->context->statement;
  if (!binder->shared) binder->shared = ARENA_NEW(arena, SharedCalls);
  SharedCalls *shared = binder->shared;
  ARENA_APPEND(arena, shared->items, shared->count, ((SharedCall){*shape, call}));
  hash_index_add(&shared->by_shape, arena, hash_shape(shape));
}
