// The functions that make rows of a collection or of their arguments.
#include "functions/operands.h"

static const NullReason stack_too_short = {"the values ran out before this cell"};

static bool set_columns(Expr *call, const Field *columns, size_t count) {
  Arena *arena = call->context->statement;
  call->type = type_struct(arena, arena_copy(arena, columns, count * sizeof *columns), count);
  return true;
}

// An array or a map is already laid out as rows of one or two cells.
static Value explode(Expr *call, const Value *arguments) {
  return arguments[0];
}

static bool bind_explode(Expr *call) {
  const Type *type = call_type(call, 0);
  if (type->kind == TYPE_ARRAY) return set_columns(call, &(Field){TEXT("col"), type->element}, 1);
  return set_columns(call, (Field[]){{TEXT("key"), type->key}, {TEXT("value"), type->element}}, 2);
}

static Value posexplode(Expr *call, const Value *arguments) {
  size_t count = arguments[0].length;
  Value *cells = ARENA_ARRAY(call->context->row, Value, 2 * count);
  for (size_t i = 0; i < count; i++) {
    cells[2 * i] = value_integer((int64_t)i);
    cells[2 * i + 1] = arguments[0].items[i];
  }
  return value_items(cells, count);
}

static bool bind_posexplode(Expr *call) {
  Field columns[] = {{TEXT("pos"), type_of(TYPE_INT)}, {TEXT("val"), call_type(call, 0)->element}};
  return set_columns(call, columns, COUNT_OF(columns));
}

static Value inline_structs(Expr *call, const Value *arguments) {
  size_t width = call->type->field_count;
  size_t count = arguments[0].length;
  if (!call_may_allocate(call, width * count * sizeof(Value))) return value_failed();
  Value *cells = ARENA_ARRAY(call->context->row, Value, width * count);
  for (size_t i = 0; i < count; i++) {
    Value row = arguments[0].items[i];
    for (size_t j = 0; j < width; j++)
      cells[i * width + j] = value_is_null(row) ? row : row.items[j];
  }
  return value_items(cells, count);
}

static bool bind_inline(Expr *call) {
  call->type = call_type(call, 0)->element;
  return call->type->field_count ||
         call_refuse_argument(call, ERROR_SEMANTIC, 0, "an array of structs with fields");
}

static Value stack(Expr *call, const Value *arguments) {
  size_t rows = (size_t)arguments[0].integer;
  size_t count = rows * call->type->field_count;
  if (!call_may_allocate(call, count * sizeof(Value))) return value_failed();
  Value *cells = ARENA_ARRAY(call->context->row, Value, count);
  for (size_t i = 0; i < count; i++)
    cells[i] = i + 1 < call->count ? arguments[i + 1] : value_null(&stack_too_short);
  return value_items(cells, rows);
}

// The values of one column must have exactly the same type, or be a bare NULL.
static bool find_stack_type(Expr *call, size_t column, size_t width, const Type **type) {
  *type = type_of(TYPE_VOID);
  for (size_t i = column + 1; i < call->count; i += width) {
    if ((*type)->kind == TYPE_VOID) *type = call_type(call, i);
    if (call_type(call, i)->kind != TYPE_VOID && !type_equal(call_type(call, i), *type))
      return call_refuse_argument(call, ERROR_SEMANTIC, i,
                                  type_name(call->context->statement, *type));
  }
  return true;
}

static bool bind_stack(Expr *call) {
  const Expr *rows = call->arguments[0];
  if (!operand_is_literal(rows) || value_is_null(*rows->slot) || rows->slot->integer < 1)
    return call_refuse(call, ERROR_SEMANTIC, "the number of rows must be a literal, 1 or more");
  Arena *arena = call->context->statement;
  size_t width = (call->count - 2) / (size_t)rows->slot->integer + 1;
  Field *columns = ARENA_ARRAY(arena, Field, width);
  for (size_t i = 0; i < width; i++) {
    columns[i].name = text_format(arena, "col%zu", i);
    if (!find_stack_type(call, i, width, &columns[i].type)) return false;
  }
  return set_columns(call, columns, width);
}

#define TABLE_FUNCTION(...)                                                                        \
  {                                                                                                \
    __VA_ARGS__, .count_error = ERROR_SEMANTIC, .type_error = ERROR_SEMANTIC,                      \
                 .table_function = true                                                            \
  }

static const Function functions[] = {
    TABLE_FUNCTION("explode", .least = 1, .most = 1,
                   .parameters = {{KIND(TYPE_ARRAY) | KIND(TYPE_MAP)}}, .kernel = explode,
                   .bind = bind_explode),
    TABLE_FUNCTION("posexplode", .least = 1, .most = 1, .parameters = {{KIND(TYPE_ARRAY)}},
                   .kernel = posexplode, .bind = bind_posexplode),
    TABLE_FUNCTION("inline", .least = 1, .most = 1, .parameters = {{KIND(TYPE_ARRAY)}},
                   .kernel = inline_structs, .bind = bind_inline),
    TABLE_FUNCTION("stack", .least = 2, .most = ANY_NUMBER,
                   .parameters = {{KIND(TYPE_INT)}, {KINDS_ANY}}, .kernel = stack,
                   .bind = bind_stack, .nulls = NULLS_REACH_KERNEL),
};

const Family table_functions_family = {functions, COUNT_OF(functions)};
