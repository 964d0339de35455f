// Ends the generated parser, whose tables and stack are private to it.

_Static_assert(YYNTOKEN <= TOKEN_KIND_LIMIT, "a TokenSet must hold every kind of token");

// Whether the parser would take this token next. Runs its reductions without their actions, on a
// stack that lies over the real one.
static bool would_take(const yyParser *parser, YYCODETYPE kind) {
  YYACTIONTYPE pushed[32]; // more than the empty rules that can follow each other
  size_t count = 0;
  const yyStackEntry *top = parser->yytos;
  for (;;) {
    YYACTIONTYPE action = yy_find_shift_action(kind, count ? pushed[count - 1] : top->stateno);
    if (action < YY_MIN_REDUCE) return action != YY_ERROR_ACTION;
    size_t rule = action - YY_MIN_REDUCE;
    size_t length = (size_t)-yyRuleInfoNRhs[rule];
    size_t overlaid = LESSER(length, count);
    count -= overlaid;
    top -= length - overlaid;
    YYACTIONTYPE below = count ? pushed[count - 1] : top->stateno;
    pushed[count++] = yy_find_reduce_action(below, yyRuleInfoLhs[rule]);
    if (pushed[count - 1] == YY_ACCEPT_ACTION) return true;
  }
}

static void note_expected(void *parser, TokenSet *expected) {
  for (int kind = 0; kind < YYNTOKEN; kind++)
    if (would_take(parser, (YYCODETYPE)kind)) token_set_add(expected, kind);
}

void automaton_run(Builder *builder) {
  yyParser parser;
  HiveqlInit(&parser, builder);
  do {
    builder->current = token_next(builder->source, builder->current.span.end);
    Hiveql(&parser, builder->current.kind, builder->current);
  } while (builder->current.kind != TOKEN_EOF && !builder->stuck && !builder->too_deep);
}

bool automaton_falls_back(int kind) {
  return HiveqlFallback(kind) != 0;
}
