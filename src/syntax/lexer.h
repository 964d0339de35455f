// Cuts one statement into tokens, as Hive's lexer does.
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "hiveql.h" // the TOKEN_ kinds, which lemon numbers

enum { TOKEN_EOF = 0, TOKEN_KIND_LIMIT = 256 };

typedef struct Token {
  int kind;
  Span span;
} Token;

// Stands for a token that the grammar lets the user leave out.
#define NO_TOKEN ((Token){TOKEN_EOF})

// The first token at or after the offset `from`, past white space and comments. What is no token,
// such as a stray character or a string that is never closed, is TOKEN_INVALID.
Token token_next(Text source, size_t from);

static inline Text token_text(Text source, Token token) {
  return text_slice(source, token.span.start, token.span.end);
}

static inline Span span_join(Span first, Span last) {
  return (Span){first.start, last.end};
}

// Adjacent strings as one token.
static inline Token token_join(Token first, Token last) {
  return (Token){first.kind, span_join(first.span, last.span)};
}

// The value of a TOKEN_QUOTED, or of several that were joined: valid UTF-8, its escapes read.
Text token_string(Arena *arena, Text source, Token token);

// A name without its backticks, in the case typed.
Text token_name(Arena *arena, Text source, Token token);

// The kind of a word in any case: TOKEN_NAME unless it is a keyword.
int keyword_kind(Text word);

// The usual keyword for a kind of token, or NULL if it is not a word.
const char *keyword_spelling(int kind);
