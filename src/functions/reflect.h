// The Java methods that reflect, java_method and reflect2 call without a JVM, written in C. To add
// a class, define a JavaClass in a file of its own, and name it in java_classes.c.
#pragma once

#include "functions/function.h"

enum { JAVA_MAX_PARAMETERS = 4 };

// One signature. Hive converts nothing, so the first row whose name and parameters fit is called.
typedef struct JavaMethod {
  const char *name;
  TypeSet parameters[JAVA_MAX_PARAMETERS]; // the kinds that each takes; the rest are left out
  TypeKind result;                         // of the kernel's value, which reflect turns into text

  // Gets the method's own arguments, from 0; their types are call_type(call, 2) onwards, and a
  // NullReason's `argument` counts the same way, from 2. Where Java throws, it returns NULL.
  Kernel *kernel;
  int variant;           // tells apart the rows that share a kernel: see reflect_method
  bool takes_null;       // otherwise a NULL argument is the result, and the kernel is not called
  bool nondeterministic; // equal calls may give different results
} JavaMethod;

typedef struct JavaClass {
  const char *name; // "java.net.URLDecoder"
  const JavaMethod *methods;
  size_t count;
  bool complete; // Java has no other method here, so a missing one is the user's mistake
} JavaClass;

// The classes one after another; NULL past the last.
const JavaClass *java_class(size_t index);

// By exact name; NULL if there is none.
const JavaClass *java_class_find(Text name);

// For kernels: the row that was chosen, and a place for state of their own, which starts as NULL.
const JavaMethod *reflect_method(const Expr *call);
void **reflect_state(Expr *call);

// For the methods of a string: reflect2's first argument, or the new, empty one that reflect makes.
Text reflect_target(const Expr *call, const Value *arguments);

// String.valueOf of a value that is not missing.
Value reflect_as_text(Expr *call, const Type *type, Value value);
