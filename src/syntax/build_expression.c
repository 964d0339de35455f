// Expressions. Operators and special forms become calls, under the names that tree.h lists.
#include "syntax/builder.h"

NodeList build_list(Builder *builder, NodeList list, Node *item) {
  ARENA_APPEND(builder->arena, list.items, list.count, item);
  return list;
}

static void stand_above(Builder *builder, Node *node, int depth_below) {
  node->depth = GREATER(node->depth, depth_below + 1);
  if (node->depth > SYNTAX_MAX_DEPTH) builder_refuse_depth(builder, node->span);
}

// Adds an argument, if there is one, and widens the node's span to cover it.
static Node *add(Builder *builder, Node *node, Node *argument) {
  if (!argument) return node;
  node->arguments = build_list(builder, node->arguments, argument);
  node->span.start = LESSER(node->span.start, argument->span.start);
  node->span.end = GREATER(node->span.end, argument->span.end);
  stand_above(builder, node, argument->depth);
  return node;
}

static Node *add_all(Builder *builder, Node *node, NodeList arguments) {
  for (size_t i = 0; i < arguments.count; i++) add(builder, node, arguments.items[i]);
  return node;
}

// A call with no arguments yet, written as the tokens from `word` to `last`.
static Node *start_call(Builder *builder, const char *name, Token word, Token last) {
  Node *node = builder_node(builder, NODE_CALL, span_join(word.span, last.span));
  node->name = (Name){text_of(name), word.span};
  return node;
}

Node *build_column(Builder *builder, Token name) {
  Node *node = builder_node(builder, NODE_COLUMN, name.span);
  node->name = builder_name(builder, name);
  return node;
}

Node *build_field(Builder *builder, Node *owner, Token name) {
  Node *node = build_column(builder, name);
  node->kind = NODE_FIELD;
  return add(builder, node, owner);
}

Node *build_star(Builder *builder, Node *table, Token star) {
  Node *node = builder_node(builder, NODE_STAR, star.span);
  if (!table) return node;
  node->span.start = table->span.start;
  node->name = table->name;
  if (table->kind != NODE_COLUMN)
    error_set(builder->error, ERROR_PARSE, star.span,
              "cannot recognize input near '.' '*': only a table's name may stand before them");
  return node;
}

static Node *plain_call(Builder *builder, Token name, Arguments arguments, Token last) {
  Node *node = builder_node(builder, NODE_CALL, span_join(name.span, last.span));
  node->name = builder_name(builder, name);
  node->arguments = arguments.list;
  node->distinct = arguments.distinct;
  node->star = arguments.star;
  for (size_t i = 0; i < arguments.list.count; i++)
    stand_above(builder, node, arguments.list.items[i]->depth);
  return node;
}

// int(x) is CAST(x AS int). Hive has no such function for a type's synonym, such as INTEGER.
static bool names_a_cast(int kind) {
  return kind == TOKEN_BOOLEAN || kind == TOKEN_TINYINT || kind == TOKEN_SMALLINT ||
         kind == TOKEN_INT || kind == TOKEN_BIGINT || kind == TOKEN_FLOAT || kind == TOKEN_DOUBLE ||
         kind == TOKEN_STRING || kind == TOKEN_BINARY || kind == TOKEN_DATE ||
         kind == TOKEN_TIMESTAMP;
}

Node *build_call(Builder *builder, Token name, Arguments arguments, Token last) {
  Node *node = plain_call(builder, name, arguments, last);
  if (builder->source.bytes[name.span.start] == '`') name.kind = keyword_kind(node->name.text);
  if (!names_a_cast(name.kind)) return node;
  if (arguments.list.count == 1 && !arguments.distinct)
    return build_cast(builder, name, arguments.list.items[0], build_plain_type(name), last);
  error_set(builder->error, ERROR_WRONG_ARGUMENTS, node->span,
            "Wrong arguments: %.*s is a cast, and takes one value", TEXT_FORMAT(node->name.text));
  return node;
}

Node *build_qualified_call(Builder *builder, Node *qualifier, Token name, Arguments arguments,
                           Token last) {
  Node *node = plain_call(builder, name, arguments, last);
  if (qualifier->kind != NODE_COLUMN) {
    error_set(builder->error, ERROR_PARSE, name.span, "cannot recognize input near '.' '%.*s' '('",
              TEXT_FORMAT(error_excerpt(node->name.text)));
    error_hint(builder->error, "a value has no methods: write f(x), not x.f()");
    return node;
  }
  node->name.text = text_format(builder->arena, "%.*s.%.*s", TEXT_FORMAT(qualifier->name.text),
                                TEXT_FORMAT(node->name.text));
  node->span.start = node->name.span.start = qualifier->span.start;
  return node;
}

static const char *const operator_names[TOKEN_KIND_LIMIT] = {
    [TOKEN_PLUS] = "+",
    [TOKEN_MINUS] = "-",
    [TOKEN_STAR] = "*",
    [TOKEN_SLASH] = "/",
    [TOKEN_PERCENT] = "%",
    [TOKEN_DIV] = "div",
    [TOKEN_AMPERSAND] = "&",
    [TOKEN_BAR] = "|",
    [TOKEN_CARET] = "^",
    [TOKEN_TILDE] = "~",
    [TOKEN_CONCAT] = "concat",
    [TOKEN_EQUAL] = "=",
    [TOKEN_NOT_EQUAL] = "<>",
    [TOKEN_LESS] = "<",
    [TOKEN_LESS_EQUAL] = "<=",
    [TOKEN_GREATER] = ">",
    [TOKEN_GREATER_EQUAL] = ">=",
    [TOKEN_NULL_SAFE_EQUAL] = "<=>",
    [TOKEN_AND] = "and",
    [TOKEN_OR] = "or",
    [TOKEN_NOT] = "not",
    [TOKEN_LIKE] = "like",
    [TOKEN_RLIKE] = "rlike",
    [TOKEN_BETWEEN] = "between",
    [TOKEN_IN] = "in",
    [TOKEN_ANY] = "likeany",
    [TOKEN_ALL] = "likeall",
};

static Node *start_operator(Builder *builder, Token symbol) {
  return start_call(builder, operator_names[symbol.kind], symbol, symbol);
}

// Hive's grammar takes `NOT NOT x` and `- -x`, and then its type checker does not.
static void check_repeated_prefix(Builder *builder, Token symbol) {
  int next = token_next(builder->source, symbol.span.end).kind;
  bool is_not = symbol.kind == TOKEN_NOT;
  if (is_not ? next != TOKEN_NOT : next != TOKEN_PLUS && next != TOKEN_MINUS && next != TOKEN_TILDE)
    return;
  error_set(builder->error, is_not ? ERROR_ARGUMENT_COUNT : ERROR_WRONG_ARGUMENTS, symbol.span,
            "Hive cannot apply '%.*s' straight to another prefix operator",
            TEXT_FORMAT(token_text(builder->source, symbol)));
  error_hint(builder->error, "use parentheses, as in %s", is_not ? "NOT (NOT x)" : "-(-x)");
}

Node *build_prefix(Builder *builder, Token symbol, Node *operand) {
  check_repeated_prefix(builder, symbol);
  Node *node = start_operator(builder, symbol);
  if (symbol.kind == TOKEN_PLUS) node->name.text = TEXT("positive");
  if (symbol.kind == TOKEN_MINUS) node->name.text = TEXT("negative");
  return add(builder, node, operand);
}

Node *build_binary(Builder *builder, Node *left, Token symbol, Node *right) {
  return add(builder, add(builder, start_operator(builder, symbol), left), right);
}

// Whether the node is this operator, outside any parentheses.
static bool is_bare_operator(const Node *node, const char *name) {
  return node->kind == NODE_CALL && node->arguments.count &&
         node->span.start == node->arguments.items[0]->span.start && text_is(node->name.text, name);
}

Node *build_chain(Builder *builder, Node *left, Token symbol, Node *right) {
  if (is_bare_operator(left, operator_names[symbol.kind])) return add(builder, left, right);
  return build_binary(builder, left, symbol, right);
}

Node *build_negated(Builder *builder, Token negation, Node *test) {
  if (negation.kind == TOKEN_EOF) return test;
  return add(builder, start_operator(builder, negation), test);
}

Node *build_is(Builder *builder, Node *operand, Token is, Token negation, Token what) {
  bool plain = negation.kind == TOKEN_EOF;
  const char *name = plain ? "isnull" : "isnotnull";
  if (what.kind == TOKEN_TRUE) name = plain ? "istrue" : "isnottrue";
  if (what.kind == TOKEN_FALSE) name = plain ? "isfalse" : "isnotfalse";
  return add(builder, start_call(builder, name, is, what), operand);
}

Node *build_is_distinct(Builder *builder, Node *left, Token is, Token negation, Node *right) {
  Node *same = build_binary(builder, left, (Token){TOKEN_NULL_SAFE_EQUAL, is.span}, right);
  if (negation.kind != TOKEN_EOF) return same;
  return build_negated(builder, (Token){TOKEN_NOT, is.span}, same);
}

Node *build_between(Builder *builder, Node *operand, Token between, Node *low, Node *high) {
  return add(builder, build_binary(builder, operand, between, low), high);
}

Node *build_membership(Builder *builder, Node *operand, Token word, NodeList list, Token last) {
  Node *node = start_call(builder, operator_names[word.kind], word, last);
  return add_all(builder, add(builder, node, operand), list);
}

Node *build_index(Builder *builder, Node *collection, Token bracket, Node *index, Token last) {
  return add(builder, add(builder, start_call(builder, "index", bracket, last), collection), index);
}

static Node *parenthesize(Builder *builder, Token first, Node *node, Token last) {
  node->span = span_join(first.span, last.span);
  stand_above(builder, node, node->depth);
  return node;
}

Node *build_group(Builder *builder, Token first, NodeList list, Token last) {
  if (list.count == 1) return parenthesize(builder, first, list.items[0], last);
  return add_all(builder, start_call(builder, "struct", first, last), list);
}

Node *build_grouped_literal(Builder *builder, Token first, Token literal, Token last) {
  return parenthesize(builder, first, build_literal(builder, literal), last);
}

Node *build_cast(Builder *builder, Token first, Node *operand, const Type *type, Token last) {
  Node *node = builder_node(builder, NODE_CAST, span_join(first.span, last.span));
  node->type = type;
  return add(builder, node, operand);
}

NodeList build_branch(Builder *builder, NodeList branches, Node *condition, Node *result) {
  return build_list(builder, build_list(builder, branches, condition), result);
}

Node *build_case(Builder *builder, Token first, Node *subject, NodeList branches, Node *otherwise,
                 Token last) {
  Node *node = add(builder, start_call(builder, subject ? "case" : "when", first, last), subject);
  return add(builder, add_all(builder, node, branches), otherwise);
}

// What each unit of time is called, and the functions behind EXTRACT and FLOOR for it.
typedef struct TimeUnit {
  int kind;
  const char *name;
  const char *floor;
} TimeUnit;

static const TimeUnit *find_unit(Token word) {
  static const TimeUnit units[] = {
      {TOKEN_YEAR, "year", "floor_year"},       {TOKEN_QUARTER, "quarter", "floor_quarter"},
      {TOKEN_MONTH, "month", "floor_month"},    {TOKEN_WEEK, "weekofyear", "floor_week"},
      {TOKEN_DAY, "day", "floor_day"},          {TOKEN_DAYOFWEEK, "dayofweek"},
      {TOKEN_HOUR, "hour", "floor_hour"},       {TOKEN_MINUTE, "minute", "floor_minute"},
      {TOKEN_SECOND, "second", "floor_second"}, {TOKEN_EOF, NULL, "floor"},
  };
  const TimeUnit *unit = units;
  while (unit->name && unit->kind != word.kind) unit++;
  return unit;
}

Node *build_unit_call(Builder *builder, Token function, Token unit, Node *operand, Token last) {
  const char *name = function.kind == TOKEN_FLOOR ? find_unit(unit)->floor : find_unit(unit)->name;
  return add(builder, start_call(builder, name, function, last), operand);
}

Node *build_trim(Builder *builder, Token first, Token side, Node *characters, Node *text,
                 Token last) {
  const char *name = "trim";
  if (side.kind == TOKEN_LEADING) name = "ltrim";
  if (side.kind == TOKEN_TRAILING) name = "rtrim";
  return add(builder, add(builder, start_call(builder, name, first, last), text), characters);
}

IntervalUnit build_interval_unit(Token first, Token last) {
  const char *name = find_unit(first)->name;
  if (first.kind != last.kind) name = first.kind == TOKEN_YEAR ? "year to month" : "day to second";
  return (IntervalUnit){name, span_join(first.span, last.span)};
}

Node *build_interval(Builder *builder, Token first, Node *amount, IntervalUnit unit) {
  Node *node = start_call(builder, "internal_interval", first, first);
  return add(builder, add(builder, node, build_text(builder, text_of(unit.name), unit.span)),
             amount);
}

Node *build_literal_interval(Builder *builder, Token first, Token amount, IntervalUnit unit) {
  Text text = amount.kind == TOKEN_QUOTED ? builder_string(builder, amount)
                                          : token_text(builder->source, amount);
  return build_interval(builder, first, build_text(builder, text, amount.span), unit);
}
