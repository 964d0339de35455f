// Statements. Each clause writes itself into the builder's one statement.
#include "syntax/builder.h"

void build_statement(Builder *builder, StatementKind kind) {
  builder->statement->kind = kind;
}

void build_named_statement(Builder *builder, StatementKind kind, Token name) {
  build_statement(builder, kind);
  builder->statement->name = builder_name(builder, name);
}

void build_query_statement(Builder *builder, Query *query) {
  build_statement(builder, STATEMENT_QUERY);
  builder->statement->query = query;
}

void build_target(Builder *builder, const TableName *table) {
  builder->statement->table = *table;
}

void build_database(Builder *builder, Token name) {
  builder->statement->table.database = builder_name(builder, name);
}

void build_if_clause(Builder *builder) {
  builder->statement->if_clause = true;
}

// Where Hive takes a string or a name alike.
static Text string_or_name(Builder *builder, Token token) {
  if (token.kind == TOKEN_QUOTED || token.kind == TOKEN_EOF) return builder_string(builder, token);
  return token_name(builder->arena, builder->source, token);
}

static void set_text(Builder *builder, Token token) {
  builder->statement->text = string_or_name(builder, token);
  builder->statement->text_span = token.span;
}

void build_show(Builder *builder, StatementKind kind, Token pattern) {
  build_statement(builder, kind);
  set_text(builder, pattern);
}

Name build_name_as_typed(Builder *builder, Token qualifier, Token name) {
  Text text = string_or_name(builder, name);
  if (qualifier.kind == TOKEN_EOF) return (Name){text, name.span};
  Text prefix = string_or_name(builder, qualifier);
  return (Name){text_format(builder->arena, "%.*s.%.*s", TEXT_FORMAT(prefix), TEXT_FORMAT(text)),
                span_join(qualifier.span, name.span)};
}

void build_describe_function(Builder *builder, Name name, bool extended) {
  build_statement(builder, STATEMENT_DESCRIBE_FUNCTION);
  builder->statement->name = name;
  builder->statement->extended = extended;
}

void build_create_macro(Builder *builder, Token name, ColumnList parameters, Node *body) {
  build_named_statement(builder, STATEMENT_CREATE_MACRO, name);
  builder->statement->parameters = parameters;
  builder->statement->body = body;
}

void build_create_function(Builder *builder, Token name, Token class_name) {
  build_named_statement(builder, STATEMENT_CREATE_FUNCTION, name);
  set_text(builder, class_name);
}

static void add_property(Builder *builder, PropertyList *properties, Text key, Token value) {
  Property property = {key, builder_string(builder, value), value.span};
  ARENA_APPEND(builder->arena, properties->items, properties->count, property);
}

void build_resource(Builder *builder, Token kind, Token path) {
  add_property(builder, &builder->statement->resources, builder_name(builder, kind).text, path);
}

void build_load(Builder *builder, bool local, Token path, bool overwrite) {
  build_statement(builder, STATEMENT_LOAD);
  set_text(builder, path);
  builder->statement->local = local;
  builder->statement->overwrite = overwrite;
}

void build_insert(Builder *builder, CommonTableList *tables, Query *query) {
  build_statement(builder, STATEMENT_INSERT);
  builder->statement->query = tables ? build_with(builder, tables, query) : query;
}

void build_insert_columns(Builder *builder, NameList columns) {
  builder->statement->insert_columns = columns;
}

void build_insert_overwrite(Builder *builder) {
  builder->statement->overwrite = true;
}

void build_create_start(Builder *builder, bool temporary, bool external) {
  build_statement(builder, STATEMENT_CREATE_TABLE);
  CreateTable create = {.temporary = temporary, .external = external};
  builder->statement->create = arena_copy(builder->arena, &create, sizeof create);
}

void build_create_table(Builder *builder, Query *query) {
  builder->statement->query = query;
}

void build_create_like(Builder *builder, const TableName *model) {
  builder->statement->create->like = *model;
}

void build_table_columns(Builder *builder, ColumnList columns) {
  builder->statement->create->columns = columns;
}

void build_serde(Builder *builder, Token class_name, PropertyList properties) {
  builder->statement->create->serde = builder_string(builder, class_name);
  builder->statement->create->serde_properties = properties;
}

void build_delimiter(Builder *builder, const char *key, Token value) {
  add_property(builder, &builder->statement->create->serde_properties, text_of(key), value);
}

void build_stored_as(Builder *builder, Token format) {
  builder->statement->create->stored_as =
      (Name){text_copy_lower(builder->arena, string_or_name(builder, format)), format.span};
}

void build_location(Builder *builder, Token path) {
  builder->statement->create->location = builder_string(builder, path);
}

void build_table_properties(Builder *builder, PropertyList properties) {
  builder->statement->create->table_properties = properties;
}

PropertyList build_properties(Builder *builder, PropertyList properties, Token key, Token value) {
  bool has_value = value.kind != TOKEN_EOF;
  Property property = {builder_string(builder, key),
                       has_value ? builder_string(builder, value) : TEXT(""),
                       has_value ? span_join(key.span, value.span) : key.span};
  ARENA_APPEND(builder->arena, properties.items, properties.count, property);
  return properties;
}
