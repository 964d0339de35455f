// The types that casts, columns and macros name.
#include "syntax/builder.h"

enum { DEFAULT_PRECISION = 10 };

const Type *build_plain_type(Token word) {
  switch (word.kind) {
  case TOKEN_BOOLEAN: return type_of(TYPE_BOOLEAN);
  case TOKEN_TINYINT: return type_of(TYPE_TINYINT);
  case TOKEN_SMALLINT: return type_of(TYPE_SMALLINT);
  case TOKEN_INT:
  case TOKEN_INTEGER: return type_of(TYPE_INT);
  case TOKEN_BIGINT: return type_of(TYPE_BIGINT);
  case TOKEN_FLOAT:
  case TOKEN_REAL: return type_of(TYPE_FLOAT);
  case TOKEN_DOUBLE: return type_of(TYPE_DOUBLE);
  case TOKEN_BINARY: return type_of(TYPE_BINARY);
  case TOKEN_DATE: return type_of(TYPE_DATE);
  case TOKEN_TIMESTAMP: return type_of(TYPE_TIMESTAMP);
  default: return type_of(TYPE_STRING);
  }
}

static int read_in_range(Builder *builder, Token number, const char *what, int least, int most) {
  int value = builder_count(builder, number);
  if (value >= least && value <= most) return value;
  error_set(builder->error, ERROR_SEMANTIC, number.span, "%s %d out of allowed range [%d, %d]",
            what, value, least, most);
  return least;
}

const Type *build_decimal_type(Builder *builder, Token precision, Token scale) {
  int digits = DEFAULT_PRECISION;
  if (precision.kind != TOKEN_EOF)
    digits = read_in_range(builder, precision, "Decimal precision", 1, DECIMAL_MAX_PRECISION);
  return type_decimal(builder->arena, digits,
                      read_in_range(builder, scale, "Decimal scale", 0, digits));
}

const Type *build_character_type(Builder *builder, Token word, Token length) {
  if (word.kind == TOKEN_CHAR)
    return type_characters(builder->arena, TYPE_CHAR,
                           read_in_range(builder, length, "Char length", 1, CHAR_MAX_LENGTH));
  return type_characters(builder->arena, TYPE_VARCHAR,
                         read_in_range(builder, length, "Varchar length", 1, VARCHAR_MAX_LENGTH));
}

const Type *build_struct_type(Builder *builder, ColumnList fields) {
  Arena *arena = builder->arena;
  Field *items = ARENA_ARRAY(arena, Field, fields.count);
  Text *spellings = ARENA_ARRAY(arena, Text, fields.count);
  for (size_t i = 0; i < fields.count; i++) {
    Name name = fields.items[i].name;
    items[i] = (Field){name.text, fields.items[i].type};
    spellings[i] = token_name(arena, builder->source, (Token){.span = name.span});
  }
  Type type = *type_struct(arena, items, fields.count);
  type.spellings = spellings;
  return arena_copy(arena, &type, sizeof type);
}

void build_type_opening(Builder *builder, Token bracket) {
  if (++builder->open_types > SYNTAX_MAX_DEPTH) builder_refuse_depth(builder, bracket.span);
}

void build_type_closing(Builder *builder) {
  builder->open_types--;
}

ColumnList build_columns(Builder *builder, ColumnList columns, Token name, const Type *type,
                         Token comment) {
  ColumnDefinition column = {builder_name(builder, name), type, builder_string(builder, comment)};
  ARENA_APPEND(builder->arena, columns.items, columns.count, column);
  return columns;
}
