#include "syntax/parse.h"

#include "syntax/automaton.h"
#include "syntax/diagnose.h"

Statement *parse_statement(Arena *arena, Text source, Error *error) {
  if (source.length > SYNTAX_MAX_BYTES) {
    error_set(error, ERROR_SEMANTIC, (Span){0},
              "The statement is longer than hivesh's limit of %d MB", SYNTAX_MAX_BYTES >> 20);
    return NULL;
  }
  Builder builder = {arena, source, error, ARENA_NEW(arena, Statement)};
  automaton_run(&builder);
  if (builder.stuck && !builder.too_deep) diagnose(&builder);
  return error->code == ERROR_NONE ? builder.statement : NULL;
}
