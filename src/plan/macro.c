#include "plan/macro.h"

#include "functions/expr.h"
#include "plan/bind.h"

const Macro *macro_find(const Macro *newest, Text name) {
  if (!newest) return NULL;
  for (HashSearch search = {text_hash(name)}; hash_index_next(&newest->list->by_name, &search);) {
    const Macro *macro = newest->list->entries[search.found];
    if (macro->number <= newest->number && text_equal(macro->name, name))
      return macro->body || macro->function ? macro : NULL;
  }
  return NULL;
}

// Spans are left out: they point into a statement that will be gone.
static Node *copy_node(Arena *arena, const Node *node) {
  Node *copy = arena_copy(arena, node, sizeof *node);
  copy->span = copy->name.span = (Span){0};
  if (node->name.text.bytes) copy->name.text = text_copy(arena, node->name.text);
  if (node->type) copy->type = type_copy(arena, node->type);
  if (node->kind == NODE_LITERAL) copy->value = value_copy(arena, node->type, node->value);
  copy->arguments.items = ARENA_ARRAY(arena, Node *, node->arguments.count);
  for (size_t i = 0; i < node->arguments.count; i++)
    copy->arguments.items[i] = copy_node(arena, node->arguments.items[i]);
  return copy;
}

static void mark_used_parameters(const Scope *scope, const Node *node, bool *used) {
  for (size_t i = 0; i < node->arguments.count; i++)
    mark_used_parameters(scope, node->arguments.items[i], used);
  const Column *parameter = scope_find_column(scope, node, NULL);
  if (parameter) used[parameter - scope->columns.items] = true;
}

static bool refuse_parameter(Error *error, Name name, const char *problem) {
  return error_set(error, ERROR_SEMANTIC, name.span, "The macro's parameter %.*s %s",
                   TEXT_FORMAT(name.text), problem);
}

// Binds the body once, to find what would be wrong with every call.
static bool check_body(Context *context, const Macros *macros, const Statement *statement) {
  static const Value unknown;
  Scope scope = {0};
  for (size_t i = 0; i < statement->parameters.count; i++) {
    const ColumnDefinition *parameter = &statement->parameters.items[i];
    Node reference = {.kind = NODE_COLUMN, .name = parameter->name};
    if (scope_find_column(&scope, &reference, NULL))
      return refuse_parameter(context->error, parameter->name, "is named twice");
    Column column = {.name = parameter->name.text,
                     .expr = expr_column(context, parameter->type, &unknown, parameter->name.text)};
    columns_add(context->statement, &scope.columns, column);
  }
  bool *used = arena_allocate_zeroed(context->statement, scope.columns.count);
  mark_used_parameters(&scope, statement->body, used);
  for (size_t i = 0; i < scope.columns.count; i++)
    if (!used[i])
      return refuse_parameter(context->error, statement->parameters.items[i].name,
                              "is never used, which Hive refuses");
  Binder binder = {.context = context, .macros = macros->newest};
  if (bind_expression(&binder, &scope, statement->body)) return true;
  if (context->error->code == ERROR_INVALID_ALIAS_OR_COLUMN) context->error->code = ERROR_SEMANTIC;
  return false;
}

static void add_entry(Macros *macros, Macro macro) {
  macro.older = macros->newest;
  macro.list = macros;
  macro.number = macros->count;
  macro.name = text_copy(&macros->arena, macro.name);
  macros->newest = arena_copy(&macros->arena, &macro, sizeof macro);
  ARENA_APPEND(&macros->arena, macros->entries, macros->count, macros->newest);
  hash_index_add(&macros->by_name, &macros->arena, text_hash(macro.name));
}

bool macros_create(Macros *macros, const Statement *statement, const Settings *settings,
                   Error *error) {
  Arena scratch = {0};
  Context context = {.statement = &scratch,
                     .row = &scratch,
                     .scratch = buffer_new(&scratch),
                     .error = error,
                     .settings = settings};
  bool valid = check_body(&context, macros, statement);
  arena_free(&scratch);
  if (!valid) return false;

  Arena *arena = &macros->arena;
  size_t count = statement->parameters.count;
  Field *parameters = ARENA_ARRAY(arena, Field, count);
  for (size_t i = 0; i < count; i++) {
    const ColumnDefinition *parameter = &statement->parameters.items[i];
    parameters[i] =
        (Field){text_copy(arena, parameter->name.text), type_copy(arena, parameter->type)};
  }
  add_entry(macros,
            (Macro){statement->name.text, parameters, count, copy_node(arena, statement->body)});
  return true;
}

void macros_add_function(Macros *macros, const Function *function) {
  add_entry(macros, (Macro){.name = text_of(function->name), .function = function});
}

bool macros_drop(Macros *macros, Text name) {
  if (!macro_find(macros->newest, name)) return false;
  add_entry(macros, (Macro){.name = name});
  return true;
}

void macros_free(Macros *macros) {
  arena_free(&macros->arena);
  *macros = (Macros){0};
}

Text macros_next_name(const Macros *macros, size_t *at) {
  while (*at < macros->count) {
    const Macro *macro = macros->entries[(*at)++];
    if (macro_find(macros->newest, macro->name) == macro) return macro->name;
  }
  return (Text){0};
}
