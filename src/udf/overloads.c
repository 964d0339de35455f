#include "udf/overloads.h"

#include "types/group.h"

// Greater than any sum of real costs.
#define NO_MATCH ((int64_t)1 << 32)

UdfMethods udf_take_methods(WireReader *reply) {
  UdfMethods methods = {.count = wire_take_count(reply)};
  methods.items = ARENA_ARRAY(reply->arena, UdfMethod, methods.count);
  for (UdfMethod *method = methods.items; method < methods.items + methods.count; method++) {
    method->variadic = wire_take_count(reply);
    method->count = wire_take_count(reply);
    method->parameters = ARENA_ARRAY(reply->arena, const Type *, method->count);
    for (size_t i = 0; i < method->count; i++) method->parameters[i] = wire_take_type(reply);
  }
  return methods;
}

static const Type *parameter_for(const UdfMethod *method, size_t index) {
  return method->parameters[LESSER(index, method->count - 1)];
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
static int64_t cost_of(const UdfMethod *method, const Type *const *arguments, size_t count) {
  if (method->variadic ? count + 1 < method->count : count != method->count) return NO_MATCH;
  int64_t conversions = 0;
  int64_t strays = 0;
  for (size_t i = 0; i < count && conversions < NO_MATCH; i++) {
    const Type *parameter = parameter_for(method, i);
    conversions += conversion_cost(arguments[i], parameter);
    strays += !type_same_group(arguments[i]->kind, parameter->kind);
  }
  if (conversions == 0 || conversions >= NO_MATCH) return LESSER(conversions, NO_MATCH);
  return conversions * (int64_t)(count + 1) + strays;
}

// The widest number among the parameters, where a string counts as the widest of all. TYPE_NONE if
// the method differs from `other` in any parameter that is no number.
static TypeKind widest_number(const UdfMethod *method, const UdfMethod *other, size_t count) {
  TypeKind widest = TYPE_VOID;
  for (size_t i = 0; i < count; i++) {
    const Type *parameter = parameter_for(method, i);
    if (type_in(parameter, KINDS_NUMBER | KIND(TYPE_STRING)))
      widest = GREATER(widest, parameter->kind);
    else if (!type_equal(parameter, parameter_for(other, i)))
      return TYPE_NONE;
  }
  return widest;
}

static const UdfMethod *narrowest(const UdfMethod *const *tied, size_t tied_count, size_t count) {
  const UdfMethod *best = NULL;
  TypeKind least = TYPE_STRUCT;
  for (size_t i = 0; i < tied_count; i++) {
    TypeKind widest = widest_number(tied[i], tied[0], count);
    if (widest == TYPE_NONE) return NULL;
    if (widest <= least) best = widest < least ? tied[i] : NULL;
    least = LESSER(least, widest);
  }
  return best;
}

const UdfMethod *udf_choose_method(Arena *arena, UdfMethods methods, const Type *const *arguments,
                                   size_t count, bool *ambiguous) {
  const UdfMethod **tied = ARENA_ARRAY(arena, const UdfMethod *, methods.count);
  size_t tied_count = 0;
  int64_t least = NO_MATCH - 1;
  for (size_t i = 0; i < methods.count; i++) {
    int64_t cost = cost_of(&methods.items[i], arguments, count);
    if (cost == 0) return &methods.items[i];
    if (cost < least) tied_count = 0;
    if (cost <= least) tied[tied_count++] = &methods.items[i];
    least = LESSER(least, cost);
  }
  const UdfMethod *best = narrowest(tied, tied_count, count);
  *ambiguous = tied_count && !best;
  return best;
}

static const Type *converted_type(Arena *arena, const Type *given, const Type *wanted) {
  if (given->kind == TYPE_VOID || wanted->kind == TYPE_NONE) return given;
  switch (wanted->kind) {
  case TYPE_ARRAY: return type_array(arena, converted_type(arena, given->element, wanted->element));
  case TYPE_MAP:
    return type_map(arena, converted_type(arena, given->key, wanted->key),
                    converted_type(arena, given->element, wanted->element));
  default: return wanted;
  }
}

const Type *udf_argument_type(Arena *arena, const UdfMethod *method, size_t index,
                              const Type *given) {
  return converted_type(arena, given, parameter_for(method, index));
}

static bool takes_anything(const Type *type) {
  if (type->kind == TYPE_MAP && takes_anything(type->key)) return true;
  for (size_t i = 0; i < type->field_count; i++)
    if (takes_anything(type->fields[i].type)) return true;
  return type->element ? takes_anything(type->element) : type->kind == TYPE_NONE;
}

void udf_add_parameters(Buffer *out, const UdfMethod *method) {
  buffer_add_byte(out, '(');
  for (size_t i = 0; i < method->count; i++) {
    if (i) buffer_add_string(out, ", ");
    if (takes_anything(method->parameters[i]))
      buffer_add_string(out, "unknown");
    else
      type_add_name(out, method->parameters[i]);
  }
  buffer_add_string(out, method->variadic ? "...)" : ")");
}
