#include "plan/share.h"

#include "functions/expr.h"

enum { BUCKETS = 1024 };

typedef struct SharedCall {
  struct SharedCall *next;
  CallShape shape;
  Expr *call;
} SharedCall;

static SharedCall **bucket_of(const Binder *binder, const CallShape *shape) {
  uint64_t hash = (uintptr_t)shape->function;
  for (size_t i = 0; i < shape->arguments.count; i++) {
    const Expr *argument = shape->arguments.items[i];
    hash = hash_combine(hash, argument->constant ? value_hash(argument->type, *argument->slot)
                                                 : (uintptr_t)argument);
  }
  return &binder->shared[(hash >> 32) % BUCKETS];
}

static bool same_argument(const Expr *a, const Expr *b) {
  if (a == b) return true;
  // Literals only: a computed constant may be equal and yet differ, as -0.0 from 0.0.
  return a->constant && b->constant && !a->function && !b->function &&
         type_equal(a->type, b->type) && value_compare(a->type, *a->slot, *b->slot) == 0;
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
  for (SharedCall *known = *bucket_of(binder, shape); known; known = known->next) {
    if (!same_shape(&known->shape, shape)) continue;
    expr_share(known->call);
    return known->call;
  }
  return NULL;
}

void share_remember(Binder *binder, const CallShape *shape, Expr *call) {
  Arena *arena = binder->context->statement;
  if (!binder->shared)
    binder->shared = arena_allocate_zeroed(arena, BUCKETS * sizeof(SharedCall *));
  SharedCall **bucket = bucket_of(binder, shape);
  *bucket = arena_copy(arena, &(SharedCall){*bucket, *shape, call}, sizeof(SharedCall));
}
