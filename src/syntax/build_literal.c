// Literals, with the types that Hive gives them.
#include <math.h>

#include "base/ascii.h"
#include "jdk/number.h"
#include "syntax/builder.h"
#include "types/cast.h"
#include "types/datetime.h"
#include "types/decimal.h"

static const NullReason decimal_too_long = {"the literal has more than a decimal's 38 digits",
                                            "leave out BD to make it a double", 0};

static Node *literal(Builder *builder, const Type *type, Value value, Span span) {
  Node *node = builder_node(builder, NODE_LITERAL, span);
  node->type = type;
  node->value = value;
  return node;
}

Node *build_constant(Builder *builder, Token word) {
  if (word.kind == TOKEN_NULL)
    return literal(builder, type_of(TYPE_VOID), value_null(&null_literal), word.span);
  return literal(builder, type_of(TYPE_BOOLEAN), value_boolean(word.kind == TOKEN_TRUE), word.span);
}

Node *build_text(Builder *builder, Text text, Span span) {
  return literal(builder, type_of(TYPE_STRING), value_text(text), span);
}

// These three return NULL for a number that their type cannot hold.

static Node *integer_literal(Builder *builder, Text digits, TypeKind kind, Span span) {
  Value value = cast_parse_integer(digits, kind);
  return value_is_null(value) ? NULL : literal(builder, type_of(kind), value, span);
}

static Node *decimal_literal(Builder *builder, Text digits, Span span) {
  const Type *type;
  Int128 unscaled;
  if (!decimal_parse_literal(builder->arena, digits, &type, &unscaled)) return NULL;
  return literal(builder, type, value_decimal(builder->arena, unscaled), span);
}

static Node *double_literal(Builder *builder, Text digits, Span span) {
  double real;
  if (!number_parse(digits, false, &real) || isinf(real)) return NULL;
  return literal(builder, type_of(TYPE_DOUBLE), value_real(real), span);
}

// The first of int, bigint, decimal and double that holds it; with an exponent, double.
static Node *plain_number(Builder *builder, Text text, Span span) {
  bool whole = true;
  for (size_t i = 0; i < text.length; i++) {
    if (ascii_is_letter(text.bytes[i])) return double_literal(builder, text, span);
    if (text.bytes[i] == '.') whole = false;
  }
  Node *node = whole ? integer_literal(builder, text, TYPE_INT, span) : NULL;
  if (!node && whole) node = integer_literal(builder, text, TYPE_BIGINT, span);
  if (!node) node = decimal_literal(builder, text, span);
  return node ? node : double_literal(builder, text, span);
}

// Of the suffixes in lower case, Hive takes only `d`.
static Node *typed_number(Builder *builder, Text text, Span span) {
  Text digits = text_slice(text, 0, text.length - 1);
  if (text_ends_with(text, TEXT("BD"))) {
    Node *node = decimal_literal(builder, text_slice(text, 0, text.length - 2), span);
    if (node) return node;
    return literal(builder, type_decimal(builder->arena, 1, 0), value_null(&decimal_too_long),
                   span);
  }
  switch (text.bytes[digits.length]) {
  case 'Y': return integer_literal(builder, digits, TYPE_TINYINT, span);
  case 'S': return integer_literal(builder, digits, TYPE_SMALLINT, span);
  case 'L': return integer_literal(builder, digits, TYPE_BIGINT, span);
  case 'D':
  case 'd': return double_literal(builder, digits, span);
  default: return NULL;
  }
}

static Node *read_literal(Builder *builder, Token token) {
  if (token.kind == TOKEN_QUOTED)
    return build_text(builder, builder_string(builder, token), token.span);
  Text text = token_text(builder->source, token);
  Node *node = token.kind == TOKEN_NUMBER ? plain_number(builder, text, token.span)
                                          : typed_number(builder, text, token.span);
  if (node) return node;
  error_set(builder->error, ERROR_INVALID_NUMBER, token.span, "Invalid numerical constant '%.*s'",
            TEXT_FORMAT(error_excerpt(text)));
  error_hint(builder->error, ascii_is_lower(text.bytes[text.length - 1])
                                 ? "write the suffix in upper case: Y, S, L, D or BD"
                                 : "the number, without its sign, is too large for its type");
  return build_text(builder, text, token.span);
}

Node *build_literal(Builder *builder, Token token) {
  Node *node = read_literal(builder, token);
  node->name = (Name){token_text(builder->source, token), token.span};
  return node;
}

Node *build_time_literal(Builder *builder, Token keyword, Token text) {
  bool is_date = keyword.kind == TOKEN_DATE;
  Span span = span_join(keyword.span, text.span);
  Text written = builder_string(builder, text);
  Value value = is_date ? date_parse_start(written) : timestamp_parse_exact(written);
  if (value_is_null(value)) {
    error_set(builder->error, ERROR_SEMANTIC, span,
              "Unable to convert time literal '%.*s' to time value.",
              TEXT_FORMAT(error_excerpt(written)));
    error_hint(builder->error, "write a day that exists, as in %s",
               is_date ? "DATE '2024-03-15'" : "TIMESTAMP '2024-03-15 10:20:30'");
  }
  return literal(builder, type_of(is_date ? TYPE_DATE : TYPE_TIMESTAMP), value, span);
}
