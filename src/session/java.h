// The statements about Java: ADD, LIST and DELETE of jars and files, and temporary functions.
// Lines for standard output are added to `answer`, after a failure too; those for standard error,
// which -S hides, to `progress`.
#pragma once

#include "plan/macro.h"
#include "udf/resources.h"

// Whether a statement starts with ADD, LIST or DELETE and then JAR, FILE or ARCHIVE.
bool java_is_command(Text statement);

// Runs such a statement, whose variables have been substituted. Hive does not time it.
bool java_run_command(Resources *resources, Text statement, Buffer *answer, Buffer *progress,
                      Error *error);

// Runs CREATE or DROP TEMPORARY FUNCTION. The functions are kept among the macros.
bool java_run_statement(Resources *resources, Macros *macros, const Statement *statement,
                        Buffer *progress, Error *error);

// DESCRIBE FUNCTION. False, with nothing added, if `typed` is not a temporary function's name.
bool java_describe_function(Arena *arena, const Macros *macros, Text typed, bool extended,
                            Buffer *answer);
