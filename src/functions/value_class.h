// Hive holds one value in different Java classes, depending on where it came from. The array_*
// functions do not convert between them: they find such values unequal, or fail to mix them.
#pragma once

#include "functions/function.h"

typedef enum ValueClass {
  CLASS_COMPUTED,  // a Writable: a constant, or the result of most functions
  CLASS_FROM_FILE, // a lazily parsed field of a text table
  CLASS_PLAIN,     // a plain String, as str_to_map, decode and reflect make
} ValueClass;

// The class of an expression's value, or of the items in it.
ValueClass value_class_of(const Expr *expr);
