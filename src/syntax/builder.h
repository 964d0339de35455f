// What the grammar's actions call to make the tree. A builder that finds a fault sets the error and
// still returns something whole, as the parser goes on: a syntax error further on comes first.
#pragma once

#include "syntax/lexer.h"
#include "syntax/tree.h"

typedef struct TokenSet {
  uint64_t bits[TOKEN_KIND_LIMIT / 64];
} TokenSet;

static inline void token_set_add(TokenSet *set, int kind) {
  set->bits[kind / 64] |= (uint64_t)1 << (kind % 64);
}

static inline bool token_set_has(const TokenSet *set, int kind) {
  return (set->bits[kind / 64] >> (kind % 64)) & 1;
}

typedef struct Builder {
  Arena *arena;
  Text source;
  Error *error;
  Statement *statement; // filled in as its clauses are met
  Token current;        // the last that was fed to the parser
  int open_types;
  bool too_deep;
  bool stuck;        // no rule takes `current`...
  TokenSet expected; // ...but one would have taken these
} Builder;

typedef struct Arguments {
  NodeList list;
  bool distinct;
  bool star;
} Arguments;

#define NO_ARGUMENTS ((Arguments){.star = false})

typedef struct IntervalUnit {
  const char *name;
  Span span;
} IntervalUnit;

typedef struct OrderList {
  OrderItem *items;
  size_t count;
} OrderList;

typedef struct Limit {
  Token count;
  Token offset;
} Limit;

typedef struct CommonTableList {
  CommonTable *items;
  size_t count;
  int depth;
} CommonTableList;

// builder.c: shared by the others.
void builder_refuse_depth(Builder *builder, Span span);
Name builder_name(Builder *builder, Token token);      // left out for NO_TOKEN
Text builder_string(Builder *builder, Token token);    // NULL bytes for NO_TOKEN
int32_t builder_count(Builder *builder, Token number); // a whole number that must fit an int
Node *builder_node(Builder *builder, NodeKind kind, Span span);
NameList build_names(Builder *builder, NameList names, Token name);

// build_literal.c
Node *build_constant(Builder *builder, Token word);
Node *build_literal(Builder *builder, Token token);
Node *build_text(Builder *builder, Text text, Span span);
Node *build_time_literal(Builder *builder, Token keyword, Token text);

// build_type.c
const Type *build_plain_type(Token word);
const Type *build_decimal_type(Builder *builder, Token precision, Token scale);
const Type *build_character_type(Builder *builder, Token word, Token length);
const Type *build_struct_type(Builder *builder, ColumnList fields);
void build_type_opening(Builder *builder, Token bracket);
void build_type_closing(Builder *builder);
ColumnList build_columns(Builder *builder, ColumnList columns, Token name, const Type *type,
                         Token comment);

// build_expression.c. A `negation` is the token NOT, or NO_TOKEN.
NodeList build_list(Builder *builder, NodeList list, Node *item);
Node *build_column(Builder *builder, Token name);
Node *build_field(Builder *builder, Node *owner, Token name);
Node *build_star(Builder *builder, Node *table, Token star);
Node *build_call(Builder *builder, Token name, Arguments arguments, Token last);
Node *build_qualified_call(Builder *builder, Node *qualifier, Token name, Arguments arguments,
                           Token last);
Node *build_prefix(Builder *builder, Token symbol, Node *operand);
Node *build_binary(Builder *builder, Node *left, Token symbol, Node *right);
Node *build_chain(Builder *builder, Node *left, Token symbol, Node *right);
Node *build_negated(Builder *builder, Token negation, Node *test);
Node *build_is(Builder *builder, Node *operand, Token is, Token negation, Token what);
Node *build_is_distinct(Builder *builder, Node *left, Token is, Token negation, Node *right);
Node *build_between(Builder *builder, Node *operand, Token between, Node *low, Node *high);
Node *build_membership(Builder *builder, Node *operand, Token word, NodeList list, Token last);
Node *build_index(Builder *builder, Node *collection, Token bracket, Node *index, Token last);
Node *build_group(Builder *builder, Token first, NodeList list, Token last);
Node *build_grouped_literal(Builder *builder, Token first, Token literal, Token last);
Node *build_cast(Builder *builder, Token first, Node *operand, const Type *type, Token last);
NodeList build_branch(Builder *builder, NodeList branches, Node *condition, Node *result);
Node *build_case(Builder *builder, Token first, Node *subject, NodeList branches, Node *otherwise,
                 Token last);
Node *build_unit_call(Builder *builder, Token function, Token unit, Node *operand, Token last);
Node *build_trim(Builder *builder, Token first, Token side, Node *characters, Node *text,
                 Token last);
IntervalUnit build_interval_unit(Token first, Token last);
Node *build_interval(Builder *builder, Token first, Node *amount, IntervalUnit unit);
Node *build_literal_interval(Builder *builder, Token first, Token amount, IntervalUnit unit);

// build_query.c
Query *build_query(Builder *builder, QueryKind kind, Token first, bool distinct);
Query *build_item(Builder *builder, Query *select, Node *expression, NameList aliases);
Query *build_select(Query *select, From *from, Node *where, NodeList group_by, Node *having);
Query *build_row(Builder *builder, Query *values, NodeList row, Token last);
Query *build_union(Builder *builder, Query *left, bool distinct, Query *right);
Query *build_nested_query(Builder *builder, Token first, Query *query, Token last);
OrderList build_order(Builder *builder, OrderList order, OrderItem item);
Query *build_ordered(Builder *builder, Query *query, OrderList order, Limit limit);
CommonTableList *build_common_tables(Builder *builder, CommonTableList *tables, Token name,
                                     NameList columns, Query *query);
Query *build_with(Builder *builder, CommonTableList *tables, Query *query);
TableName *build_table_name(Builder *builder, Token database, Token table);
From *build_table_source(Builder *builder, const TableName *table, Token alias);
From *build_subquery(Builder *builder, Query *query, Token alias);
From *build_values_source(Builder *builder, Query *values, Token alias, NameList columns);
LateralView *build_view(Builder *builder, bool outer, Node *call, Token alias, NameList columns);
From *build_add_view(Builder *builder, From *from, const LateralView *view);

// build_statement.c
void build_statement(Builder *builder, StatementKind kind);
void build_named_statement(Builder *builder, StatementKind kind, Token name);
void build_query_statement(Builder *builder, Query *query);
void build_target(Builder *builder, const TableName *table);
void build_database(Builder *builder, Token name);
void build_if_clause(Builder *builder);
void build_show(Builder *builder, StatementKind kind, Token pattern);
Name build_name_as_typed(Builder *builder, Token qualifier, Token name);
void build_describe_function(Builder *builder, Name name, bool extended);
void build_create_macro(Builder *builder, Token name, ColumnList parameters, Node *body);
void build_create_function(Builder *builder, Token name, Token class_name);
void build_resource(Builder *builder, Token kind, Token path);
void build_load(Builder *builder, bool local, Token path, bool overwrite);
void build_insert(Builder *builder, CommonTableList *tables, Query *query);
void build_insert_columns(Builder *builder, NameList columns);
void build_insert_overwrite(Builder *builder);
void build_create_start(Builder *builder, bool temporary, bool external);
void build_create_table(Builder *builder, Query *query);
void build_create_like(Builder *builder, const TableName *model);
void build_table_columns(Builder *builder, ColumnList columns);
void build_serde(Builder *builder, Token class_name, PropertyList properties);
void build_delimiter(Builder *builder, const char *key, Token value);
void build_stored_as(Builder *builder, Token format);
void build_location(Builder *builder, Token path);
void build_table_properties(Builder *builder, PropertyList properties);
PropertyList build_properties(Builder *builder, PropertyList properties, Token key, Token value);
