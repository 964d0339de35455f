// An aggregate function: how the rows of a group add up to one value.
#pragma once

#include "functions/function.h"

// A group's `state` starts as `state_size` zero bytes, aligned for any type of eight bytes.
typedef struct Aggregate {
  size_t state_size;
  // Takes a row on which no argument is NULL. What it keeps of the row it copies into `keep`.
  void (*add)(const Expr *call, void *state, const Value *arguments, Arena *keep);
  // Takes in the state of other rows, whose memory lasts. NULL if the order of rows matters.
  void (*merge)(const Expr *call, void *state, const void *other);
  Value (*result)(const Expr *call, const void *state, Arena *arena);
  bool distinct; // takes each value once, even without DISTINCT
  bool counts;   // its state is the number of rows added, as an int64_t
} Aggregate;

// The row's `aggregate`, unless the bind hook chose one to suit the argument's type.
static inline const Aggregate *aggregate_of(const Expr *call) {
  return call->state ? call->state : call->function->aggregate;
}
