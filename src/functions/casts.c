// CAST, implicit conversion and field access: the calls whose type the statement gives.
#include "functions/expr.h"
#include "types/cast.h"
#include "types/print.h"

static Value cast(Expr *call, const Value *arguments) {
  Context *context = call->context;
  Value value =
      value_cast(context->row, context->scratch, arguments[0], call_type(call, 0), call->type);
  // Hive keeps a constant as a Java string, which cannot hold malformed bytes.
  return context->folding ? value_repair(context->row, value) : value;
}

// The one cast whose result can outgrow the limit on a value.
static Value collection_to_string(Expr *call, const Value *arguments) {
  Buffer *out = call_buffer(call);
  value_print(out, call_type(call, 0), arguments[0]);
  return call_text(call, buffer_text(out));
}

static Value unchanged(Expr *call, const Value *arguments) {
  return arguments[0];
}

static const Function cast_function = {
    .name = "cast", .kernel = cast, .raw_bytes = true, .internal = true};

static Expr *new_cast(Expr *expr, const Type *type) {
  Expr *call = expr_apply(&cast_function, expr, type, NULL);
  if (cast_changes_nothing(expr->type, type)) call->kernel = unchanged;
  if (type_in(expr->type, KINDS_COLLECTION) && type->kind == TYPE_STRING)
    call->kernel = collection_to_string;
  return call;
}

Expr *expr_convert(Expr *expr, const Type *type) {
  if (type_equal(expr->type, type)) return expr;
  Expr *call = new_cast(expr, type);
  call->implicit = true;
  expr_fold(call);
  return call;
}

Expr *expr_narrow_decimal(Expr *expr) {
  const Type *type = expr->type;
  const Type *way = type_of(TYPE_DECIMAL);
  bool too_wide =
      type->scale > way->scale || type->precision - type->scale > way->precision - way->scale;
  return type->kind == TYPE_DECIMAL && too_wide ? expr_convert(expr, way) : expr;
}

static TypeSet kinds_castable_to(const Type *to) {
  const TypeSet numeric = KIND(TYPE_BOOLEAN) | KINDS_NUMBER;
  if (to->kind == TYPE_STRING) return KINDS_ANY;
  if (type_in(to, KINDS_STRING)) return KINDS_PRIMITIVE;
  if (to->kind == TYPE_BINARY) return KINDS_BYTES;
  if (to->kind == TYPE_DATE) return KINDS_STRING | KINDS_DATE;
  if (to->kind == TYPE_DECIMAL) return numeric | KINDS_STRING | KIND(TYPE_TIMESTAMP);
  if (type_in(to, numeric | KIND(TYPE_TIMESTAMP))) return numeric | KINDS_STRING | KINDS_DATE;
  return type_in(to, KINDS_INTERVAL) ? KINDS_STRING | KIND(to->kind) : 0;
}

static bool mixes_time_and_number(const Type *from, const Type *to) {
  if (to->kind == TYPE_TIMESTAMP) return type_in(from, KINDS_NUMBER);
  return type_in(from, KINDS_DATE) && type_in(to, KIND(TYPE_BOOLEAN) | KINDS_INTEGER | KINDS_REAL);
}

static bool is_literal(const Expr *expr) {
  if (expr->function && strcmp(expr->function->name, "negative") == 0) expr = expr->arguments[0];
  return expr->constant && !expr->function;
}

Expr *expr_cast(Expr *expr, const Type *type, Span span) {
  Context *context = expr->context;
  bool possible = type_in(expr->type, kinds_castable_to(type) | KINDS_VOID);
  bool forbidden =
      context->settings->strict_timestamp_conversion && mixes_time_and_number(expr->type, type);
  if (!possible || forbidden) {
    error_set(context->error, type->kind == TYPE_DATE ? ERROR_ARGUMENT_TYPE : ERROR_SEMANTIC, span,
              "Cannot cast %s to %s", type_name(context->statement, expr->type),
              type_name(context->statement, type));
    if (possible)
      error_hint(
          context->error,
          "use unix_timestamp or from_unixtime, or SET hive.strict.timestamp.conversion=false");
    return NULL;
  }
  // Unlike an implicit conversion, CAST drops the fraction of a second.
  if (expr->type->kind == TYPE_TIMESTAMP && type_in(type, KINDS_REAL))
    expr = expr_convert(expr, type_of(TYPE_BIGINT));
  // Only a literal becomes a float or a double directly.
  if (type_in(type, KIND(TYPE_BOOLEAN) | KINDS_INTEGER | (is_literal(expr) ? 0 : KINDS_REAL)))
    expr = expr_narrow_decimal(expr);
  Expr *call = new_cast(expr, type);
  call->span = span;
  return call;
}

static Value field(Expr *call, const Value *arguments) {
  return arguments[0].items[*(const size_t *)call->state];
}

static Value field_of_each(Expr *call, const Value *arguments) {
  Value *items = ARENA_ARRAY(call->context->row, Value, arguments[0].length);
  for (size_t i = 0; i < arguments[0].length; i++) {
    const Value *item = &arguments[0].items[i];
    items[i] = value_is_null(*item) ? *item : field(call, item);
  }
  return value_items(items, arguments[0].length);
}

Expr *expr_field(Expr *expr, Text name, Span span) {
  static const Function field_function = {
      .name = "field access", .kernel = field, .internal = true};
  Arena *arena = expr->context->statement;
  Error *error = expr->context->error;
  bool in_array = expr->type->kind == TYPE_ARRAY;
  const Type *owner = in_array ? expr->type->element : expr->type;
  if (owner->kind != TYPE_STRUCT) {
    error_set(error, ERROR_NOT_A_STRUCT, span, "Only a struct has fields, and this is %s",
              type_name(arena, expr->type));
    if (owner->kind == TYPE_MAP)
      error_hint(error, "look a key up with ['%.*s']", TEXT_FORMAT(name));
    return NULL;
  }
  for (size_t i = 0; i < owner->field_count; i++) {
    const Field *candidate = &owner->fields[i];
    if (text_equal(candidate->name, name)) {
      Expr *call = expr_apply(&field_function, expr,
                              in_array ? type_array(arena, candidate->type) : candidate->type,
                              arena_copy(arena, &i, sizeof i));
      if (in_array) call->kernel = field_of_each;
      call->span = span;
      return call;
    }
  }
  NearestName nearest = {.word = name};
  for (size_t i = 0; i < owner->field_count; i++)
    nearest_name_offer(&nearest, owner->fields[i].name);
  error_set(error, ERROR_SEMANTIC, span, "No field %.*s in %s", TEXT_FORMAT(name),
            type_name(arena, owner));
  error_suggest(error, &nearest);
  return NULL;
}
