#include "plan/bind.h"

#include "functions/expr.h"
#include "functions/registry.h"
#include "plan/share.h"

// Macros and WITH can make a statement grow exponentially as they are expanded.
enum { MAX_BOUND = 2000000, MAX_DEPTH = 2 * SYNTAX_MAX_DEPTH };

static Span span_of(const Binder *binder, Span written) {
  return binder->macro_call ? *binder->macro_call : written;
}

bool binder_count(Binder *binder, Span span) {
  return ++binder->bound <= MAX_BOUND ||
         error_set(binder->context->error, ERROR_SEMANTIC, span,
                   "The statement expands past hivesh's limit of %d expressions", MAX_BOUND);
}

static Expr *refuse_depth(Binder *binder, Span span) {
  error_set(binder->context->error, ERROR_SEMANTIC, span,
            "With macros and subqueries expanded, this nests past hivesh's limit of %d levels",
            MAX_DEPTH);
  return NULL;
}

static Expr *refuse_column(Binder *binder, const Scope *scope, const Node *node, ErrorCode code) {
  Error *error = binder->context->error;
  Buffer *names = buffer_new(binder->context->statement);
  NearestName nearest = {.word = node->name.text};
  for (size_t i = 0; i < scope->columns.count; i++) {
    if (i) buffer_add(names, TEXT(", "));
    buffer_add(names, scope->columns.items[i].name);
    nearest_name_offer(&nearest, scope->columns.items[i].name);
  }
  error_set(error, code, node->name.span,
            "Invalid %s reference '%.*s': (possible column names are: %s)",
            code == ERROR_INVALID_COLUMN ? "column" : "table alias or column",
            TEXT_FORMAT(error_excerpt(node->name.text)), buffer_string(names));
  error_suggest(error, &nearest);
  if (code != ERROR_INVALID_COLUMN)
    error_hint(
        error,
        "text needs quotes; and an alias of the select list is known only in HAVING and ORDER BY");
  return NULL;
}

static Expr *use_column(Binder *binder, const Scope *scope, const Column *column, Span span) {
  if (!scope->after_grouping) {
    expr_share(column->expr);
    return column->expr;
  }
  const Grouped *grouped = grouped_find_before(&scope->grouped, column->expr);
  if (grouped) return grouped->after;
  Error *error = binder->context->error;
  if (scope->ungrouped_error == ERROR_NOT_IN_GROUP_BY) {
    error_set(error, ERROR_NOT_IN_GROUP_BY, span, "Expression not in GROUP BY key '%.*s'",
              TEXT_FORMAT(column->name));
    error_hint(error, "put the expression in GROUP BY, spelt exactly alike, or inside an aggregate "
                      "such as max()");
  } else {
    error_set(
        error, scope->ungrouped_error, span,
        "Invalid table alias or column reference '%.*s': it is gone after GROUP BY or DISTINCT",
        TEXT_FORMAT(column->name));
  }
  return NULL;
}

bool bind_star(Binder *binder, const Scope *scope, const Node *star, ColumnSet *columns) {
  enum { ERROR_INVALID_TABLE_ALIAS = 10009 };
  Error *error = binder->context->error;
  Text table = star->name.text;
  if (table.bytes && !scope_has_table(scope, table))
    return error_set(error, (ErrorCode)ERROR_INVALID_TABLE_ALIAS, star->span,
                     "Invalid table alias '%.*s'", TEXT_FORMAT(table));
  if (!scope->columns.count)
    return error_set(error, ERROR_SEMANTIC, star->span, "* needs a table: add FROM");
  for (size_t i = 0; i < scope->columns.count; i++) {
    Column column = scope->columns.items[i];
    if (table.bytes && !text_equal(column.table, table)) continue;
    column.expr = use_column(binder, scope, &column, star->span);
    if (!column.expr || !binder_count(binder, star->span)) return false;
    columns_add(binder->context->statement, columns, column);
  }
  return true;
}

static Expr *find_alias(const Scope *scope, const Node *node) {
  if (node->kind != NODE_COLUMN || !scope->aliases.count) return NULL;
  const Column *alias = columns_find(&scope->aliases, (Text){0}, node->name.text, NULL);
  if (!alias) return NULL;
  expr_share(alias->expr);
  return alias->expr;
}

static bool bind_arguments(Binder *binder, const Scope *scope, const Node *call, bool on_demand,
                           ExprList *arguments) {
  Arena *arena = binder->context->statement;
  for (size_t i = 0; i < call->arguments.count; i++) {
    const Node *node = call->arguments.items[i];
    if (node->kind == NODE_STAR) {
      ColumnSet starred = {0};
      if (!bind_star(binder, scope, node, &starred)) return false;
      for (size_t j = 0; j < starred.count; j++)
        ARENA_APPEND(arena, arguments->items, arguments->count, starred.items[j].expr);
      continue;
    }
    bool is_branch = on_demand && i > 0 && binder->macro_call;
    binder->branches += is_branch;
    Expr *argument = bind_expression(binder, scope, node);
    binder->branches -= is_branch;
    if (!argument) return false;
    ARENA_APPEND(arena, arguments->items, arguments->count, argument);
  }
  return true;
}

// In any function but an aggregate, f(*) passes all the columns.
static bool bind_call_arguments(Binder *binder, const Scope *scope, const Function *function,
                                const Node *call, ExprList *arguments) {
  if (call->distinct && !(function && function->aggregate))
    return error_set(binder->context->error, ERROR_SEMANTIC, span_of(binder, call->span),
                     "DISTINCT belongs only in an aggregate such as count");
  if (!call->star || (function && function->aggregate))
    return bind_arguments(binder, scope, call, function && function->nulls == ARGUMENTS_ON_DEMAND,
                          arguments);
  Node star = {.kind = NODE_STAR, .span = call->span};
  return bind_arguments(binder, scope, &(Node){.arguments = {(Node *[]){&star}, 1}}, false,
                        arguments);
}

static Expr *make_call(Context *context, const CallShape *shape, Span span) {
  Expr **arguments = shape->arguments.items;
  if (shape->type) return expr_cast(arguments[0], shape->type, span);
  if (!shape->function) return expr_field(arguments[0], shape->field, span);
  arguments = arena_copy(context->statement, arguments, shape->arguments.count * sizeof(Expr *));
  return expr_call(context, shape->function, arguments, shape->arguments.count, span);
}

static Expr *bind_shape(Binder *binder, const Scope *scope, const CallShape *shape, Span span) {
  Expr *call = share_find(binder, shape);
  if (call) return call;
  call = make_call(binder->context, shape, span);
  if (!call) return NULL;
  if (call->depth > MAX_DEPTH) return refuse_depth(binder, span);
  if (!expr_fold(call)) {
    // Hive computes constants even in a branch that is never taken, but not a macro's body.
    if (!binder->branches || binder->context->error->code == ERROR_INTERRUPTED) return NULL;
    error_clear(binder->context->error);
  }
  if (call->slot) return call;
  binder->sequential |= call->function->sequential;
  if (!call->clock || call->function->nondeterministic)
    call->clock = scope->clock;
  else
    share_remember(binder, shape, call);
  // These must not run twice on a row, even to be explained.
  if (call->function->nondeterministic || call->function->sequential) expr_share(call);
  return call;
}

Expr *bind_special_call(Binder *binder, const Scope *scope, const Function *function,
                        const Node *call) {
  ExprList arguments = {0};
  if (!bind_call_arguments(binder, scope, function, call, &arguments)) return NULL;
  return expr_call(binder->context, function, arguments.items, arguments.count, call->span);
}

static Expr *bind_macro(Binder *binder, const Scope *scope, const Macro *macro, const Node *call) {
  Span span = span_of(binder, call->span);
  ExprList arguments = {0};
  if (!bind_call_arguments(binder, scope, NULL, call, &arguments)) return NULL;
  if (arguments.count != macro->parameter_count) {
    error_set(binder->context->error, ERROR_ARGUMENT_COUNT, span,
              "Arguments length mismatch in %.*s: the macro takes %zu, not %zu",
              TEXT_FORMAT(macro->name), macro->parameter_count, arguments.count);
    return NULL;
  }
  Scope inner = {.clock = scope->clock};
  for (size_t i = 0; i < arguments.count; i++) {
    const Type *type = macro->parameters[i].type;
    Expr *argument = arguments.items[i];
    if (type_in(argument->type, KINDS_COLLECTION)
            ? argument->type->kind != type->kind && type->kind != TYPE_STRING
            : type_in(type, KINDS_COLLECTION) && argument->type->kind != TYPE_VOID) {
      error_set(binder->context->error, ERROR_ARGUMENT_TYPE, span,
                "Argument type mismatch in %.*s: argument %zu must be %s", TEXT_FORMAT(macro->name),
                i + 1, type_name(binder->context->statement, type));
      return NULL;
    }
    columns_add(binder->context->statement, &inner.columns,
                (Column){.name = macro->parameters[i].name, .expr = expr_convert(argument, type)});
  }
  const Macro *in_sight = binder->macros;
  const Span *outer_call = binder->macro_call;
  binder->macros = macro->older;
  binder->macro_call = &span;
  Expr *body = bind_expression(binder, &inner, macro->body);
  binder->macros = in_sight;
  binder->macro_call = outer_call;
  return body;
}

const Function *binder_function(const Binder *binder, const Node *node) {
  if (node->kind != NODE_CALL) return NULL;
  const Macro *macro = macro_find(binder->macros, node->name.text);
  return macro ? macro->function : registry_find(node->name.text);
}

// Other systems have url_decode, urlencode, decodeURIComponent and the like. False if it is none.
static bool hint_url_coding(Error *error, Text name) {
  bool decodes = text_find(name, 0, TEXT("decode")) != TEXT_NOWHERE;
  bool encodes = text_find(name, 0, TEXT("encode")) != TEXT_NOWHERE;
  if (decodes == encodes || text_find(name, 0, TEXT("ur")) == TEXT_NOWHERE) return false;
  error_hint(error, "Hive's way is reflect('java.net.URL%s, x, 'UTF-8'); Spark's is spark.url_%s",
             decodes ? "Decoder', 'decode'" : "Encoder', 'encode'", decodes ? "decode" : "encode");
  return true;
}

void binder_refuse_function(Binder *binder, const Node *call) {
  Error *error = binder->context->error;
  Text name = call->name.text;
  Span span = span_of(binder, call->name.span);
  if (registry_hive_has(name)) {
    error_set(error, ERROR_UNSUPPORTED, span, "Hive has the function %.*s, but hivesh does not",
              TEXT_FORMAT(name));
    return;
  }
  NearestName nearest = {.word = name};
  const Function *function;
  for (size_t i = 0; (function = registry_function(i)); i++) {
    if (function->internal) continue;
    Text candidate = text_of(function->name);
    nearest_name_offer(&nearest, candidate);
    // `domain` may mean url.domain.
    size_t dot = text_find_byte(candidate, 0, '.');
    if (dot != TEXT_NOWHERE && text_equal(text_from(candidate, dot + 1), name))
      nearest = (NearestName){name, candidate, 0};
  }
  for (const Macro *macro = binder->macros; macro; macro = macro->older)
    if (macro_find(binder->macros, macro->name)) nearest_name_offer(&nearest, macro->name);
  error_set(error, ERROR_INVALID_FUNCTION, span, "Invalid function %.*s",
            TEXT_FORMAT(error_excerpt(name)));
  if (!hint_url_coding(error, name)) error_suggest(error, &nearest);
}

static Expr *bind_call(Binder *binder, const Scope *scope, const Node *call) {
  const Macro *macro = macro_find(binder->macros, call->name.text);
  if (macro && macro->body) return bind_macro(binder, scope, macro, call);
  Error *error = binder->context->error;
  Span span = span_of(binder, call->span);
  CallShape shape = {.function = binder_function(binder, call)};
  if (shape.function && shape.function->aggregate) {
    error_set(error, ERROR_MISPLACED_AGGREGATE, span, "The aggregate %s cannot stand here",
              shape.function->name);
    error_hint(error,
               "aggregates belong in SELECT, HAVING and ORDER BY, and not inside each other");
    return NULL;
  }
  if (!bind_call_arguments(binder, scope, shape.function, call, &shape.arguments)) return NULL;
  if (!shape.function) {
    binder_refuse_function(binder, call);
    return NULL;
  }
  if (shape.function->table_function) {
    error_set(error, ERROR_MISPLACED_TABLE_FUNCTION, span,
              "The table function %s must be the only select item", shape.function->name);
    error_hint(error, "to use it beside other columns, write FROM t LATERAL VIEW %s(...) v AS name",
               shape.function->name);
    return NULL;
  }
  return bind_shape(binder, scope, &shape, span);
}

// A cast, or a struct's field.
static Expr *bind_unary(Binder *binder, const Scope *scope, const Node *node) {
  CallShape shape = node->kind == NODE_CAST ? (CallShape){.type = node->type}
                                            : (CallShape){.field = node->name.text};
  Expr *operand = bind_expression(binder, scope, node->arguments.items[0]);
  if (!operand) return NULL;
  ARENA_APPEND(binder->context->statement, shape.arguments.items, shape.arguments.count, operand);
  return bind_shape(binder, scope, &shape, span_of(binder, node->span));
}

static Expr *bind_name(Binder *binder, const Scope *scope, const Node *node) {
  bool ambiguous = false;
  const Column *column = scope_find_column(scope, node, &ambiguous);
  Expr *alias = find_alias(scope, node);
  if (alias && (!column || scope->after_grouping)) return alias;
  if (ambiguous) {
    error_set(binder->context->error, ERROR_SEMANTIC, node->span,
              "More than one column is named %.*s", TEXT_FORMAT(column->name));
    error_hint(binder->context->error, "say which, as in %.*s.%.*s", TEXT_FORMAT(column->table),
               TEXT_FORMAT(column->name));
    return NULL;
  }
  if (column) return use_column(binder, scope, column, span_of(binder, node->span));
  if (node->kind == NODE_COLUMN)
    return refuse_column(binder, scope, node, ERROR_INVALID_ALIAS_OR_COLUMN);
  const Node *owner = node->arguments.items[0];
  bool names_table = owner->kind == NODE_COLUMN && scope_has_table(scope, owner->name.text) &&
                     !scope_find_column(scope, owner, NULL);
  return names_table ? refuse_column(binder, scope, node, ERROR_INVALID_COLUMN)
                     : bind_unary(binder, scope, node);
}

static Expr *bind_node(Binder *binder, const Scope *scope, const Node *node) {
  Span span = span_of(binder, node->span);
  if (node->kind == NODE_LITERAL)
    return expr_constant(binder->context, node->type, node->value, span);
  Expr *known = scope->aliases_first ? find_alias(scope, node) : NULL;
  if (known) return known;
  const Grouped *grouped = grouped_find_node(scope, &scope->grouped, node);
  if (grouped) return grouped->after;
  switch (node->kind) {
  case NODE_CALL: return bind_call(binder, scope, node);
  case NODE_CAST: return bind_unary(binder, scope, node);
  case NODE_STAR:
    error_set(binder->context->error, ERROR_PARSE, span, "* cannot stand here");
    return NULL;
  default: return bind_name(binder, scope, node);
  }
}

Expr *bind_expression(Binder *binder, const Scope *scope, const Node *node) {
  if (!binder_count(binder, span_of(binder, node->span))) return NULL;
  if (binder->depth > MAX_DEPTH) return refuse_depth(binder, span_of(binder, node->span));
  binder->depth++;
  Expr *expr = bind_node(binder, scope, node);
  binder->depth--;
  return expr;
}
