#include "functions/signature.h"

#include "types/group.h"

enum { NO_MATCH = -1 };

static size_t parameter_count(const Overload *overload) {
  size_t count = 0;
  while (count < COUNT_OF(overload->parameters) && overload->parameters[count]) count++;
  return count;
}

// How many arguments the overload needs converted. A bare NULL fits anything.
static int conversions_needed(const Expr *call, const Overload *overload) {
  if (parameter_count(overload) != call->count) return NO_MATCH;
  int conversions = 0;
  for (size_t i = 0; i < call->count; i++) {
    const Type *type = call_type(call, i);
    if (type->kind == overload->parameters[i] || type->kind == TYPE_VOID) continue;
    if (!type_converts_implicitly(type, type_of(overload->parameters[i]))) return NO_MATCH;
    conversions++;
  }
  return conversions;
}

// Lower is better: fewest conversions first, then most arguments that stay in their group.
static int cost_of(const Expr *call, const Overload *overload) {
  int conversions = conversions_needed(call, overload);
  if (conversions == NO_MATCH) return NO_MATCH;
  int cost = conversions * MAX_PARAMETERS;
  for (size_t i = 0; i < call->count; i++)
    cost += !type_same_group(call_type(call, i)->kind, overload->parameters[i]);
  return cost;
}

// Whether the two differ only in numbers, and the widest number of `a` is the narrower. A string
// counts as the widest number of all, even where both have one.
static bool is_narrower(const Overload *a, const Overload *b) {
  TypeKind widest_a = TYPE_NONE;
  TypeKind widest_b = TYPE_NONE;
  for (size_t i = 0; i < COUNT_OF(a->parameters); i++) {
    TypeSet both = KIND(a->parameters[i]) | KIND(b->parameters[i]);
    if (both & ~(KINDS_NUMBER | KIND(TYPE_STRING))) {
      if (a->parameters[i] != b->parameters[i]) return false;
      continue;
    }
    widest_a = GREATER(widest_a, a->parameters[i]);
    widest_b = GREATER(widest_b, b->parameters[i]);
  }
  return widest_a < widest_b;
}

static bool refuse_overloads(Expr *call, const char *problem) {
  Buffer *given = buffer_new(call->context->statement);
  Buffer *choices = buffer_new(call->context->statement);
  for (size_t i = 0; i < call->count; i++) {
    if (i) buffer_add(given, TEXT(", "));
    type_add_name(given, call_type(call, i));
  }
  for (const Overload *overload = call->function->overloads; overload->result; overload++) {
    buffer_add_string(choices, choices->length ? ", (" : "(");
    for (size_t i = 0; i < parameter_count(overload); i++) {
      if (i) buffer_add(choices, TEXT(", "));
      if (overload->parameters[i] == TYPE_DECIMAL)
        buffer_add(choices, TEXT("decimal"));
      else
        type_add_name(choices, type_of(overload->parameters[i]));
    }
    buffer_add_byte(choices, ')');
  }
  call_refuse(call, ERROR_WRONG_ARGUMENTS, "%s (%s)", problem, buffer_string(given));
  return error_hint(call->context->error, "it takes %s", buffer_string(choices));
}

static bool match_overloads(Expr *call) {
  const Overload *best = NULL;
  int best_cost = NO_MATCH;
  for (const Overload *overload = call->function->overloads; overload->result; overload++) {
    int cost = cost_of(call, overload);
    if (cost == NO_MATCH) continue;
    if (!best || cost < best_cost || (cost == best_cost && is_narrower(overload, best))) {
      best = overload;
      best_cost = cost;
    }
  }
  if (!best) return refuse_overloads(call, "no form takes");
  // Only a bare NULL fits several forms as it is, and then any will do.
  bool converts = conversions_needed(call, best) > 0;
  for (const Overload *other = call->function->overloads; converts && other->result; other++)
    if (other != best && cost_of(call, other) == best_cost && !is_narrower(best, other))
      return refuse_overloads(call, "more than one form could take");

  for (size_t i = 0; i < call->count; i++) {
    // A decimal reaches these functions by way of decimal(38,18), and may lose digits there.
    const Type *given = call_type(call, i);
    const Type *way = type_of(TYPE_DECIMAL);
    if (given->kind == TYPE_DECIMAL &&
        (given->scale > way->scale ||
         given->precision - given->scale > way->precision - way->scale))
      call_convert(call, i, way);
    bool is_decimal = best->parameters[i] == TYPE_DECIMAL;
    call_convert(call, i,
                 is_decimal ? type_as_decimal(call->context->statement, call_type(call, i))
                            : type_of(best->parameters[i]));
  }
  call->type = type_of(best->result);
  if (best->kernel) call->kernel = best->kernel;
  return true;
}

static bool refuse_count(Expr *call) {
  const Function *function = call->function;
  ErrorCode code = function->count_error ? function->count_error : ERROR_ARGUMENT_COUNT;
  if (function->least == function->most || function->most == ANY_NUMBER)
    return call_refuse(call, code, "takes %s%d argument%s, not %zu",
                       function->most == ANY_NUMBER ? "at least " : "", function->least,
                       function->least == 1 ? "" : "s", call->count);
  return call_refuse(call, code, "takes %d to %d arguments, not %zu", function->least,
                     function->most, call->count);
}

// "a number or a string", with the widest words that fit.
static const char *describe_kinds(Arena *arena, TypeSet kinds) {
  static const struct {
    TypeSet kinds;
    const char *words;
  } names[] = {
      {KINDS_PRIMITIVE & ~KINDS_VOID, "a single value"},
      {KINDS_NUMBER, "a number"},
      {KINDS_INTEGER, "an integer"},
      {KINDS_UP_TO_INT, "an int"},
      {KINDS_STRING, "a string"},
      {KIND(TYPE_ARRAY), "an array"},
      {KIND(TYPE_MAP), "a map"},
      {KIND(TYPE_STRUCT), "a struct"},
      {KIND(TYPE_DECIMAL), "decimal"},
  };
  Buffer *words = buffer_new(arena);
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    if ((kinds & names[i].kinds) != names[i].kinds) continue;
    buffer_add_format(words, "%s%s", words->length ? " or " : "", names[i].words);
    kinds &= ~names[i].kinds;
  }
  for (TypeKind kind = TYPE_BOOLEAN; kind < TYPE_ARRAY; kind++) {
    if (!(kinds & KIND(kind))) continue;
    if (words->length) buffer_add(words, TEXT(" or "));
    type_add_name(words, type_of(kind));
  }
  return buffer_string(words);
}

static bool match_parameters(Expr *call) {
  const Function *function = call->function;
  if (call->count < (size_t)function->least || call->count > (size_t)function->most)
    return refuse_count(call);
  Parameter parameter = {KINDS_ANY};
  for (size_t i = 0; i < call->count; i++) {
    if (i < MAX_PARAMETERS && function->parameters[i].accepts) parameter = function->parameters[i];
    if (!type_in(call_type(call, i), parameter.accepts))
      return call_refuse_argument(call,
                                  function->type_error ? function->type_error : ERROR_ARGUMENT_TYPE,
                                  i, describe_kinds(call->context->statement, parameter.accepts));
    if (parameter.as) call_convert(call, i, type_of(parameter.as));
  }
  if (function->result) call->type = type_of(function->result);
  return true;
}

bool signature_match(Expr *call) {
  call->kernel = call->function->kernel;
  return call->function->overloads ? match_overloads(call) : match_parameters(call);
}
