// Says why the parser is stuck.
#pragma once

#include "syntax/builder.h"

enum { SITE_REACH = 4 };

// The token that no rule takes, among its neighbours. TOKEN_EOF stands where there is none.
typedef struct Site {
  Text source;
  const TokenSet *expected;
  Token tokens[2 * SITE_REACH + 1];
} Site;

// Place 0 is the token at fault, -1 the one before it, and so on to SITE_REACH either way.
static inline Token site_token(const Site *site, int place) {
  return site->tokens[SITE_REACH + place];
}

static inline Text site_text(const Site *site, int place) {
  return token_text(site->source, site_token(site, place));
}

static inline bool site_expects(const Site *site, int kind) {
  return token_set_has(site->expected, kind);
}

// Whether the token at fault is part of a phrase. Its words are separated by spaces; `A|B` is
// either word, and `?` any token.
bool site_is_in_phrase(const Site *site, const char *phrase);

// What Hive has and hivesh lacks that stopped the parser here, or NULL.
const char *site_missing_feature(const Site *site);

// Replaces any error of the builder's with that of the token on which it is stuck.
void diagnose(const Builder *builder);
