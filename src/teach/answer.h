// The result of a query, kept so that two can be compared.
#pragma once

#include "session/session.h"

typedef struct Answer {
  size_t columns;
  Text *rows; // as Hive prints them
  size_t row_count;
  bool is_too_long; // so that the rows are not all there
} Answer;

// Runs a statement for its rows, which are kept in `arena`.
bool answer_get(Arena *arena, Session *session, Text statement, Answer *answer, Error *error);

// In what way `given` is not `wanted`, as a sentence; NULL bytes if it is.
Text answer_fault(Arena *arena, const Answer *given, const Answer *wanted, bool in_order);
