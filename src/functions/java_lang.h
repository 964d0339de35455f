// The classes of the JDK, besides those that code URLs, whose common methods are written in C.
#pragma once

#include "functions/reflect.h"

extern const JavaClass java_string;
extern const JavaClass java_math;
extern const JavaClass java_integer;
extern const JavaClass java_long;
extern const JavaClass java_idn;

// Java's parameter types, for the tables.
enum {
  JAVA_INT = KIND(TYPE_INT),
  JAVA_LONG = KIND(TYPE_BIGINT),
  JAVA_FLOAT = KIND(TYPE_FLOAT),
  JAVA_DOUBLE = KIND(TYPE_DOUBLE),
  JAVA_STRING = KIND(TYPE_STRING),
};
