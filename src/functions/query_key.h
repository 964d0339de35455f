// The key of parse_url and its relatives, which is pasted into the regex `(&|^)KEY=([^&]*)`.
#pragma once

#include "functions/function.h"

// `QueryKey key = {0}` is ready for query_key_find. One belongs to one call.
typedef struct QueryKey {
  Text literal;               // set by query_key_fix: the only text that the key matches, if any
  struct RegexCache *regexes; // NULL until a key needs one
} QueryKey;

// The reasons that query_key_find gives, besides those of its arguments.
extern const NullReason query_key_absent;
extern const NullReason query_key_unmatched_group;

// Promises that the key is `text` on every row. `text` must last for the statement.
void query_key_fix(Expr *call, QueryKey *key, Text text);

// Group 2 of the first match in `query`, which holds no `#`. A key that spoils the regex fails the
// statement.
Value query_key_find(Expr *call, QueryKey *key, Text query, Text text);

// Adds the regex that a key is pasted into.
void query_key_add_pattern(Buffer *out, Text text);
