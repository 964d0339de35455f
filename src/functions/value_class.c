#include "functions/value_class.h"

// Whether the result is made of the very objects in the first argument.
static bool hands_on_items(const Function *function) {
  static const char *const names[] = {
      "array_append", "array_compact", "array_distinct", "array_except", "array_intersect",
      "array_remove", "array_slice",   "array_union",    "explode",      "field access",
      "index",        "map_keys",      "map_values",     "sort_array"};
  for (size_t i = 0; i < COUNT_OF(names); i++)
    if (strcmp(function->name, names[i]) == 0) return true;
  return false;
}

ValueClass value_class_of(const Expr *expr) {
  if (expr->constant) return CLASS_COMPUTED;
  if (expr->origin) return value_class_of(expr->origin);
  if (!expr->function) return expr->wanted ? CLASS_FROM_FILE : CLASS_COMPUTED;
  if (strcmp(expr->function->name, "str_to_map") == 0) return CLASS_FROM_MAP;
  return hands_on_items(expr->function) ? value_class_of(expr->arguments[0]) : CLASS_COMPUTED;
}
