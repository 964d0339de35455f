#include "syntax/builder.h"

#include "base/ascii.h"
#include "jdk/integer.h"

void builder_refuse_depth(Builder *builder, Span span) {
  builder->too_deep = true;
  error_set(builder->error, ERROR_SEMANTIC, span,
            "The statement nests past hivesh's limit of %d levels", SYNTAX_MAX_DEPTH);
}

Name builder_name(Builder *builder, Token token) {
  if (token.kind == TOKEN_EOF) return (Name){0};
  Text text = token_name(builder->arena, builder->source, token);
  for (size_t i = 0; i < text.length; i++)
    if (ascii_is_upper(text.bytes[i]))
      return (Name){text_copy_lower(builder->arena, text), token.span};
  return (Name){text, token.span};
}

Text builder_string(Builder *builder, Token token) {
  return token.kind == TOKEN_EOF ? (Text){0} : token_string(builder->arena, builder->source, token);
}

int32_t builder_count(Builder *builder, Token number) {
  Text text = token_text(builder->source, number);
  int64_t count;
  if (integer_read_up_to(text, INT32_MAX, &count)) return (int32_t)count;
  error_set(builder->error, ERROR_SEMANTIC, number.span,
            "Expected a whole number of at most %d, not %.*s", INT32_MAX,
            TEXT_FORMAT(error_excerpt(text)));
  return 1;
}

Node *builder_node(Builder *builder, NodeKind kind, Span span) {
  Node *node = arena_allocate(builder->arena, sizeof *node);
  *node = (Node){.kind = kind, .span = span, .depth = 1};
  return node;
}

NameList build_names(Builder *builder, NameList names, Token name) {
  ARENA_APPEND(builder->arena, names.items, names.count, builder_name(builder, name));
  return names;
}
