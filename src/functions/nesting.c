#include "functions/nesting.h"

enum { MAX_TYPE_PARTS = 100000, MAX_TYPE_DEPTH = 2000 };

static int depth_of(const Type *type) {
  if (!type || !type_in(type, KINDS_COLLECTION)) return 0;
  int deepest = depth_of(type->element);
  for (size_t i = 0; i < type->field_count; i++) {
    int depth = depth_of(type->fields[i].type);
    deepest = GREATER(deepest, depth);
  }
  return deepest + 1;
}

// Each adds to a total, and stops once that is past its limit.

static size_t add_parts(size_t total, const Type *type) {
  if (!type || total > MAX_TYPE_PARTS) return total;
  for (size_t i = 0; i < type->field_count; i++) total = add_parts(total, type->fields[i].type);
  return add_parts(add_parts(total + 1, type->key), type->element);
}

static size_t add_bytes(size_t total, const Type *type, Value value) {
  total += sizeof value;
  if (value_is_null(value)) return total;
  if (type_in(type, KINDS_BYTES)) return total + value.length;
  size_t count = type_in(type, KINDS_COLLECTION) ? value_item_count(type, value) : 0;
  for (size_t i = 0; i < count && total <= VALUE_MAX_BYTES; i++)
    total = add_bytes(total, type_of_item(type, i), value.items[i]);
  return total;
}

static Value measure_first(Expr *call, const Value *arguments) {
  size_t total = 0;
  for (size_t i = 0; i < call->count; i++)
    total = add_bytes(total, call_type(call, i), arguments[i]);
  return call_may_allocate(call, total) ? call->function->kernel(call, arguments) : value_failed();
}

bool nesting_limit(Expr *call) {
  for (size_t i = 0; i < call->count; i++)
    if (type_in(call_type(call, i), KINDS_COLLECTION)) call->kernel = measure_first;
  if (add_parts(0, call->type) > MAX_TYPE_PARTS)
    return call_refuse(call, ERROR_SEMANTIC, "its type is past hivesh's limit of %d parts",
                       MAX_TYPE_PARTS);
  return depth_of(call->type) <= MAX_TYPE_DEPTH ||
         call_refuse(call, ERROR_SEMANTIC, "its type nests past hivesh's limit of %d levels",
                     MAX_TYPE_DEPTH);
}
