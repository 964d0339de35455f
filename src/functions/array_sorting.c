// sort_array and sort_array_by.
#include "functions/function.h"
#include "types/order.h"

static Value sorted(Expr *call, Value array, ValueOrder *order, const void *rule) {
  Arena *arena = call->context->row;
  Value *items = arena_copy(arena, array.items, array.length * sizeof *items);
  values_sort(arena, items, array.length, 1, order, rule);
  return value_items(items, array.length);
}

// Of two maps the smaller comes first.
static int order_maps(const void *type, const Value *a, const Value *b) {
  if (value_is_null(*a) || value_is_null(*b) || a->length == b->length)
    return value_compare(type, *a, *b);
  return a->length < b->length ? -1 : 1;
}

static Value sort_array(Expr *call, const Value *arguments) {
  const Type *element = call->type->element;
  return sorted(call, arguments[0], element->kind == TYPE_MAP ? order_maps : order_by_type,
                element);
}

static bool bind_sort_array(Expr *call) {
  call->type = call_type(call, 0);
  return true;
}

typedef struct FieldOrder {
  const Type *type; // of the structs
  size_t *fields;
  size_t count;
  bool descending;
} FieldOrder;

static int order_by_fields(const void *rule, const Value *a, const Value *b) {
  const FieldOrder *by = rule;
  int order = 0;
  for (size_t i = 0; i < by->count && order == 0; i++) {
    size_t field = by->fields[i];
    order = value_compare(by->type->fields[field].type, value_is_null(*a) ? *a : a->items[field],
                          value_is_null(*b) ? *b : b->items[field]);
  }
  return by->descending ? -order : order;
}

static bool find_field(const Type *type, Text name, size_t *index) {
  for (*index = 0; *index < type->field_count; ++*index)
    if (text_equal_ignoring_case(type->fields[*index].name, name)) return true;
  return false;
}

static Value sort_array_by(Expr *call, const Value *arguments) {
  if (value_is_null(arguments[0])) return arguments[0];
  FieldOrder by = {call->type->element, ARENA_ARRAY(call->context->row, size_t, call->count)};
  for (size_t i = 1; i < call->count; i++) {
    if (value_is_null(arguments[i])) return call_fail(call, "the name of a field cannot be NULL");
    Text name = value_as_text(arguments[i]);
    if (i > 1 && i == call->count - 1) {
      by.descending = text_equal_ignoring_case(text_trim(name), TEXT("desc"));
      if (by.descending || text_equal_ignoring_case(text_trim(name), TEXT("asc"))) break;
    }
    if (!find_field(by.type, name, &by.fields[by.count++]))
      return call_fail(call, "there is no field %.*s in %s", TEXT_FORMAT(error_excerpt(name)),
                       type_name(call->context->row, by.type));
  }
  return sorted(call, arguments[0], order_by_fields, &by);
}

static bool bind_sort_array_by(Expr *call) {
  call->type = call_type(call, 0);
  return call->type->element->kind == TYPE_STRUCT ||
         call_refuse_argument(call, ERROR_ARGUMENT_TYPE, 0, "an array of structs");
}

static const Function functions[] = {
    {"sort_array", .least = 1, .most = 1, .parameters = {{KIND(TYPE_ARRAY)}}, .kernel = sort_array,
     .bind = bind_sort_array},
    {"sort_array_by", .least = 2, .most = ANY_NUMBER,
     .parameters = {{KIND(TYPE_ARRAY)}, {KINDS_STRING}}, .kernel = sort_array_by,
     .bind = bind_sort_array_by, .nulls = NULLS_REACH_KERNEL},
};

const Family array_sorting_family = {functions, COUNT_OF(functions)};
