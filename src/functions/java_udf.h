// A function that is a subclass of Hive's UDF, in a jar.
#pragma once

#include "functions/function.h"
#include "udf/resources.h"

typedef struct JavaUdf {
  Function function; // first, so that the bind hook finds the rest
  Text class_name;
  Text summary; // from @Description, with _FUNC_ for the name; each may be empty
  Text details;
  Text resources; // of USING, as the lines that DESCRIBE FUNCTION EXTENDED ends with
} JavaUdf;

// Loads the class, and makes its row in `arena`. NULL after a failure, as bridge_ask reports it.
JavaUdf *java_udf_load(Arena *arena, const Resources *resources, Text name, Text class_name,
                       Error *error);
