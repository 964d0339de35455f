#include "functions/signature.h"

#include "functions/expr.h"
#include "types/method.h"

static size_t parameter_count(const Overload *overload) {
  size_t count = 0;
  while (count < COUNT_OF(overload->parameters) && overload->parameters[count]) count++;
  return count;
}

static Methods methods_of(Arena *arena, const Overload *overloads) {
  Methods methods = {0};
  while (overloads[methods.count].result) methods.count++;
  methods.items = ARENA_ARRAY(arena, Method, methods.count);
  for (size_t i = 0; i < methods.count; i++) {
    size_t count = parameter_count(&overloads[i]);
    const Type **parameters = ARENA_ARRAY(arena, const Type *, count);
    for (size_t j = 0; j < count; j++) parameters[j] = type_of(overloads[i].parameters[j]);
    methods.items[i] = (Method){parameters, count};
  }
  return methods;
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
  Arena *arena = call->context->statement;
  const Type **given = ARENA_ARRAY(arena, const Type *, call->count);
  for (size_t i = 0; i < call->count; i++) given[i] = call_type(call, i);
  Methods methods = methods_of(arena, call->function->overloads);
  bool ambiguous = false;
  const Method *chosen = method_choose(arena, methods, given, call->count, &ambiguous);
  if (!chosen)
    return refuse_overloads(call, ambiguous ? "more than one form could take" : "no form takes");

  const Overload *best = &call->function->overloads[chosen - methods.items];
  for (size_t i = 0; i < call->count; i++) {
    call->arguments[i] = expr_narrow_decimal(call->arguments[i]);
    bool is_decimal = best->parameters[i] == TYPE_DECIMAL;
    call_convert(call, i,
                 is_decimal ? type_as_decimal(arena, call_type(call, i))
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
