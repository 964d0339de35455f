// Looking names up in a scope; see bind.h.
#include "plan/bind.h"

bool scope_has_table(const Scope *scope, Text name) {
  for (size_t i = 0; i < scope->columns.count; i++)
    if (text_equal(scope->columns.items[i].table, name)) return true;
  return false;
}

const Column *scope_find_column(const Scope *scope, const Node *node, bool *ambiguous) {
  const Node *table = node->kind == NODE_FIELD ? node->arguments.items[0] : NULL;
  if (table ? table->kind != NODE_COLUMN : node->kind != NODE_COLUMN) return NULL;
  const Column *found = NULL;
  for (size_t i = 0; i < scope->columns.count; i++) {
    const Column *column = &scope->columns.items[i];
    if (!text_equal(column->name, node->name.text)) continue;
    if (table && !text_equal(column->table, table->name.text)) continue;
    if (!found)
      found = column;
    else if (ambiguous)
      *ambiguous = true;
  }
  return found;
}

static bool spelt_alike(const Node *a, const Node *b) {
  if (a->kind != b->kind || a->arguments.count != b->arguments.count ||
      a->distinct != b->distinct || a->star != b->star || !text_equal(a->name.text, b->name.text))
    return false;
  if ((a->kind == NODE_LITERAL || a->kind == NODE_CAST) && !type_equal(a->type, b->type))
    return false;
  if (a->kind == NODE_LITERAL) return value_compare(a->type, a->value, b->value) == 0;
  for (size_t i = 0; i < a->arguments.count; i++)
    if (!spelt_alike(a->arguments.items[i], b->arguments.items[i])) return false;
  return true;
}

bool scope_same_expression(const Scope *scope, const Node *a, const Node *b) {
  const Column *column = scope_find_column(scope, a, NULL);
  return column ? column == scope_find_column(scope, b, NULL) : spelt_alike(a, b);
}
