// Looking names up in a scope; see bind.h.
#include "plan/bind.h"

bool scope_has_table(const Scope *scope, Text name) {
  for (size_t i = 0; i < scope->columns.count; i++)
    if (text_equal(scope->columns.items[i].table, name)) return true;
  return false;
}

void columns_add(Arena *arena, ColumnSet *columns, Column column) {
  ARENA_APPEND(arena, columns->items, columns->count, column);
  hash_index_add(&columns->by_name, arena, text_hash(column.name));
}

const Column *columns_find(const ColumnSet *columns, Text table, Text name, bool *ambiguous) {
  const Column *found = NULL;
  for (HashSearch search = {text_hash(name)}; hash_index_next(&columns->by_name, &search);) {
    const Column *column = &columns->items[search.found];
    if (!text_equal(column->name, name) || (table.bytes && !text_equal(column->table, table)))
      continue;
    if (found && ambiguous) *ambiguous = true;
    found = column;
  }
  return found;
}

const Column *scope_find_column(const Scope *scope, const Node *node, bool *ambiguous) {
  const Node *table = node->kind == NODE_FIELD ? node->arguments.items[0] : NULL;
  if (table ? table->kind != NODE_COLUMN : node->kind != NODE_COLUMN) return NULL;
  return columns_find(&scope->columns, table ? table->name.text : (Text){0}, node->name.text,
                      ambiguous);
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

static uint64_t hash_spelling(const Node *node) {
  uint64_t hash = text_hash(node->name.text);
  if (node->kind == NODE_LITERAL) hash = hash_combine(hash, value_hash(node->type, node->value));
  for (size_t i = 0; i < node->arguments.count; i++)
    hash = hash_combine(hash, hash_spelling(node->arguments.items[i]));
  return hash;
}

// A column may be written with its table or without, so only its own name counts.
static uint64_t hash_node(const Node *node, bool is_column) {
  return is_column ? text_hash(node->name.text) : hash_spelling(node);
}

void grouped_add(Arena *arena, const Scope *scope, GroupedSet *set, Grouped grouped) {
  const Node *node = grouped.node;
  ARENA_APPEND(arena, set->items, set->count, grouped);
  hash_index_add(&set->by_node, arena,
                 node ? hash_node(node, scope_find_column(scope, node, NULL)) : 0);
  hash_index_add(&set->by_before, arena, hash_pointer(grouped.before));
}

const Grouped *grouped_find_node(const Scope *scope, const GroupedSet *set, const Node *node) {
  if (!set->count) return NULL;
  const Column *column = scope_find_column(scope, node, NULL);
  for (HashSearch search = {hash_node(node, column)}; hash_index_next(&set->by_node, &search);) {
    const Node *known = set->items[search.found].node;
    if (known &&
        (column ? column == scope_find_column(scope, known, NULL) : spelt_alike(node, known)))
      return &set->items[search.found];
  }
  return NULL;
}

const Grouped *grouped_find_before(const GroupedSet *set, const Expr *before) {
  for (HashSearch search = {hash_pointer(before)}; hash_index_next(&set->by_before, &search);)
    if (set->items[search.found].before == before) return &set->items[search.found];
  return NULL;
}
