// Hive holds one value in different Java classes, depending on where it came from. array_remove,
// array_except, array_intersect and array_union use Java's equals, to which such values differ.
#pragma once

#include "functions/function.h"

typedef enum ValueClass {
  CLASS_COMPUTED,  // a Writable: a constant, or the result of most functions
  CLASS_FROM_FILE, // a lazily parsed field of a text table
  CLASS_FROM_MAP,  // a plain String, which str_to_map makes
} ValueClass;

// The class of an expression's value, or of the items in it.
ValueClass value_class_of(const Expr *expr);
