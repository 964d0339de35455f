#include "types/method.h"

// Greater than any sum of real costs.
#define NO_MATCH ((int64_t)1 << 32)

// Hive prefers to convert within a group.
static bool same_group(TypeKind a, TypeKind b) {
  static const TypeSet groups[] = {KINDS_NUMBER, KINDS_STRING, KINDS_DATE};
  for (size_t i = 0; i < COUNT_OF(groups); i++)
    if (KIND(a) & groups[i]) return (KIND(b) & groups[i]) != 0;
  return a == b;
}

// 0 if the argument needs no conversion, and 1 if it needs one.
static int64_t conversion_cost(const Type *given, const Type *wanted) {
  if (given->kind == TYPE_VOID) return 0;
  if (wanted->kind == TYPE_NONE) return 1;
  if (!type_in(given, KINDS_COLLECTION) && !type_in(wanted, KINDS_COLLECTION)) {
    if (given->kind == wanted->kind) return 0;
    return type_converts_implicitly(given, wanted) ? 1 : NO_MATCH;
  }
  if (given->kind != wanted->kind) return NO_MATCH;
  if (given->kind == TYPE_STRUCT) return type_equal(given, wanted) ? 0 : NO_MATCH;
  int64_t of_keys = given->kind == TYPE_MAP ? conversion_cost(given->key, wanted->key) : 0;
  int64_t of_elements = conversion_cost(given->element, wanted->element);
  return GREATER(of_keys, of_elements);
}

// Lower is better: fewest conversions first, then most arguments that stay in their group.
static int64_t cost_of(const Method *method, const Type *const *arguments, size_t count) {
  if (method->variadic ? count + 1 < method->count : count != method->count) return NO_MATCH;
  int64_t conversions = 0;
  int64_t strays = 0;
  for (size_t i = 0; i < count && conversions < NO_MATCH; i++) {
    const Type *parameter = method_parameter(method, i);
    conversions += conversion_cost(arguments[i], parameter);
    strays += !same_group(arguments[i]->kind, parameter->kind);
  }
  if (conversions == 0 || conversions >= NO_MATCH) return LESSER(conversions, NO_MATCH);
  return conversions * (int64_t)(count + 1) + strays;
}

// The widest number among the parameters, where a string counts as the widest of all. TYPE_NONE if
// the method differs from `other` in any parameter that is no number.
static TypeKind widest_number(const Method *method, const Method *other, size_t count) {
  TypeKind widest = TYPE_VOID;
  for (size_t i = 0; i < count; i++) {
    const Type *parameter = method_parameter(method, i);
    if (type_in(parameter, KINDS_NUMBER | KIND(TYPE_STRING)))
      widest = GREATER(widest, parameter->kind);
    else if (!type_equal(parameter, method_parameter(other, i)))
      return TYPE_NONE;
  }
  return widest;
}

static const Method *narrowest(const Method *const *tied, size_t tied_count, size_t count) {
  const Method *best = NULL;
  TypeKind least = TYPE_STRUCT;
  for (size_t i = 0; i < tied_count; i++) {
    TypeKind widest = widest_number(tied[i], tied[0], count);
    if (widest == TYPE_NONE) return NULL;
    if (widest <= least) best = widest < least ? tied[i] : NULL;
    least = LESSER(least, widest);
  }
  return best;
}

const Method *method_choose(Arena *arena, Methods methods, const Type *const *arguments,
                            size_t count, bool *ambiguous) {
  const Method **tied = ARENA_ARRAY(arena, const Method *, methods.count);
  size_t tied_count = 0;
  int64_t least = NO_MATCH - 1;
  for (size_t i = 0; i < methods.count; i++) {
    int64_t cost = cost_of(&methods.items[i], arguments, count);
    if (cost == 0) return &methods.items[i];
    if (cost < least) tied_count = 0;
    if (cost <= least) tied[tied_count++] = &methods.items[i];
    least = LESSER(least, cost);
  }
  const Method *best = narrowest(tied, tied_count, count);
  *ambiguous = tied_count && !best;
  return best;
}
