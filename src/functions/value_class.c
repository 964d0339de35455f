#include "functions/value_class.h"

static const char *const makers_of_strings[] = {"decode", "reflect", "str_to_map", NULL};

// Their results are made of the very objects in their first argument.
static const char *const passers_on[] = {
    "array_append", "array_compact", "array_distinct", "array_except", "array_intersect",
    "array_remove", "array_slice",   "array_union",    "explode",      "field access",
    "index",        "map_keys",      "map_values",     "sort_array",   NULL};

static bool is_among(const Function *function, const char *const *names) {
  while (*names && strcmp(function->name, *names) != 0) names++;
  return *names;
}

ValueClass value_class_of(const Expr *expr) {
  if (expr->constant) return CLASS_COMPUTED;
  if (expr->origin) return value_class_of(expr->origin);
  if (!expr->function) return expr->wanted ? CLASS_FROM_FILE : CLASS_COMPUTED;
  if (expr->name.bytes) return CLASS_FROM_FILE; // a field that is converted as it is read
  if (is_among(expr->function, makers_of_strings)) return CLASS_PLAIN;
  return is_among(expr->function, passers_on) ? value_class_of(expr->arguments[0]) : CLASS_COMPUTED;
}
