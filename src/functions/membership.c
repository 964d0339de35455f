// x IN (a, b, ...), which is x = a OR x = b ... without the check for unsafe types.
#include "functions/expr.h"
#include "functions/operands.h"
#include "functions/registry.h"
#include "types/value_set.h"

static const NullReason null_in_list = {
    "nothing in the list matches, and it holds a NULL, which might have",
    "take the NULL out of the list, and test for it with IS NULL"};

typedef struct Constants {
  ValueSet set;
  Value otherwise; // false, or NULL if the list holds one
} Constants;

static Value in_constants(Expr *call, const Value *arguments) {
  const Constants *constants = call->state;
  if (value_is_null(arguments[0])) return arguments[0];
  size_t found = value_set_find(&constants->set, call->context->row, arguments[0]);
  return found < constants->set.count ? value_boolean(true) : constants->otherwise;
}

// Two rows in parentheses are equal if all their fields are: a NULL field leaves that unknown.
static Value rows_equal(const Type *type, Value a, Value b) {
  Value result = value_boolean(true);
  for (size_t i = 0; i < type->field_count; i++) {
    if (value_is_null(a.items[i]) || value_is_null(b.items[i]))
      result = value_is_null(a.items[i]) ? a.items[i] : value_null(&null_in_list);
    else if (value_compare(type->fields[i].type, a.items[i], b.items[i]) != 0)
      return value_boolean(false);
  }
  return result;
}

static Value in_list(Expr *call, const Value *arguments) {
  const Type *type = call_type(call, 0);
  if (value_is_null(arguments[0])) return arguments[0];
  Value result = value_boolean(false);
  for (size_t i = 1; i < call->count; i++) {
    Value equal = value_null(&null_in_list);
    if (!value_is_null(arguments[i]))
      equal = type->kind == TYPE_STRUCT
                  ? rows_equal(type, arguments[0], arguments[i])
                  : value_boolean(value_compare(type, arguments[0], arguments[i]) == 0);
    if (value_is_null(equal))
      result = equal;
    else if (equal.integer)
      return equal;
  }
  return result;
}

static Value never_in(Expr *call, const Value *arguments) {
  return value_boolean(false);
}

// Converts all the arguments to `type`, and puts a list of constants into a set.
static void prepare_list(Expr *call, const Type *type) {
  Arena *arena = call->context->statement;
  operands_convert(call, 0, 1, type);
  if (type->kind == TYPE_STRUCT) return;
  for (size_t i = 1; i < call->count; i++)
    if (!call_constant(call, i)) return;
  Constants *constants = ARENA_NEW(arena, Constants);
  constants->set = value_set_new(arena, type, call->count - 1);
  bool holds_null = false;
  for (size_t i = 1; i < call->count; i++) {
    Value value = *call_constant(call, i);
    if (value_is_null(value))
      holds_null = true;
    else
      value_set_add(&constants->set, arena, value);
  }
  constants->otherwise = holds_null ? value_null(&null_in_list) : value_boolean(false);
  call->state = constants;
  call->kernel = in_constants;
  if (holds_null) call->count = 1; // or every row would evaluate the whole list again
}

// The items that are compared with x in one type, after x itself.
typedef struct Group {
  const Type *type;
  Expr **arguments;
  size_t count;
} Group;

typedef struct Groups {
  Group *items;
  size_t count;
} Groups;

static void add_to_group(Expr *call, Groups *groups, const Type *type, Expr *item) {
  Arena *arena = call->context->statement;
  size_t at = 0;
  while (at < groups->count && !type_equal(groups->items[at].type, type)) at++;
  if (at == groups->count) ARENA_APPEND(arena, groups->items, groups->count, (Group){type});
  Group *group = &groups->items[at];
  if (!group->count) ARENA_APPEND(arena, group->arguments, group->count, call->arguments[0]);
  ARENA_APPEND(arena, group->arguments, group->count, item);
}

static bool group_by_type(Expr *call, Groups *groups) {
  const Type *sought = call_type(call, 0);
  for (size_t i = 1; i < call->count; i++) {
    Expr *item = operand_fit_to_column(call->arguments[0], call->arguments[i]);
    if (!item) continue; // the column can hold no such value
    const Type *common = type_common_for_comparison(call->context->statement, sought, item->type);
    if (!common) return operands_refuse_comparison(call, ERROR_WRONG_ARGUMENTS, sought, item->type);
    if (!operands_check_time(call, sought, common) ||
        !operands_check_time(call, item->type, common))
      return false;
    add_to_group(call, groups, common, item);
  }
  return true;
}

// Makes the call an OR of one IN for each type.
static bool split_by_type(Expr *call, const Groups *groups) {
  expr_share(call->arguments[0]);
  for (size_t i = 0; i < groups->count; i++) {
    const Group *group = &groups->items[i];
    call->arguments[i] = operands_call(call, "in", group->arguments, group->count);
    if (!call->arguments[i]) return false;
  }
  call->count = groups->count;
  call->function = registry_find(TEXT("or"));
  call->kernel = call->function->kernel;
  return true;
}

static bool bind_in(Expr *call) {
  Groups groups = {0};
  if (!group_by_type(call, &groups)) return false;
  if (groups.count > 1) return split_by_type(call, &groups);
  if (groups.count == 0) {
    call->kernel = never_in;
    return true;
  }
  call->arguments = groups.items[0].arguments;
  call->count = groups.items[0].count;
  prepare_list(call, groups.items[0].type);
  return true;
}

static const Function functions[] = {
    {"in", .least = 2, .most = ANY_NUMBER, .result = TYPE_BOOLEAN, .kernel = in_list,
     .bind = bind_in, .nulls = NULLS_REACH_KERNEL, .raw_bytes = true},
};

const Family membership_family = {functions, COUNT_OF(functions)};
