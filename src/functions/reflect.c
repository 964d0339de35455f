// reflect and java_method: finds a method in the table of reflect.h, and calls it.
#include "functions/reflect.h"

#include "base/utf8.h"
#include "functions/expr.h"
#include "types/cast.h"

enum { FIRST_PARAMETER = 2 }; // after the class and the method

typedef struct Reflection {
  const JavaMethod *method;
  void *state;
  struct Reflection *next; // the methods met so far, where the names vary
} Reflection;

const JavaMethod *reflect_method(const Expr *call) {
  return ((const Reflection *)call->state)->method;
}

void **reflect_state(Expr *call) {
  return &((Reflection *)call->state)->state;
}

const JavaClass *java_class_find(Text name) {
  const JavaClass *class = NULL;
  for (size_t i = 0; (class = java_class(i)) && !text_is(name, class->name);) i++;
  return class;
}

static bool takes_arguments(const JavaMethod *method, const Expr *call) {
  size_t count = call->count - FIRST_PARAMETER;
  if (count > JAVA_MAX_PARAMETERS || (count < JAVA_MAX_PARAMETERS && method->parameters[count]))
    return false;
  for (size_t i = 0; i < count; i++)
    if (!type_in(call_type(call, FIRST_PARAMETER + i), method->parameters[i])) return false;
  return true;
}

static const JavaMethod *find_method(const Expr *call, const JavaClass *class, Text name) {
  for (size_t i = 0; class && i < class->count; i++)
    if (text_is(name, class->methods[i].name) && takes_arguments(&class->methods[i], call))
      return &class->methods[i];
  return NULL;
}

static Value refuse_class(Expr *call, Text name) {
  NearestName nearest = {.word = name};
  const JavaClass *class = NULL;
  for (size_t i = 0; (class = java_class(i)); i++) {
    Text full = text_of(class->name);
    Text simple = text_from(full, text_find_last_byte(full, '.') + 1);
    nearest_name_offer(&nearest, full);
    if (text_equal_ignoring_case(name, simple)) nearest = (NearestName){name, full};
  }
  // Other classes of the JDK are often as near, so only a slip of case or of one letter counts.
  bool misspelt =
      nearest.best.bytes && (nearest.distance <= 1 || text_equal_ignoring_case(name, nearest.best));
  if (misspelt || text_find_byte(name, 0, '.') == TEXT_NOWHERE)
    call_fail(call, "there is no class '%.*s'", TEXT_FORMAT(error_excerpt(name)));
  else
    call_refuse(call, ERROR_UNSUPPORTED,
                "Hive can call any Java class, but hivesh has only some, and not '%.*s'",
                TEXT_FORMAT(error_excerpt(name)));
  if (misspelt) error_suggest(call->context->error, &nearest);
  error_hint(call->context->error, "DESCRIBE FUNCTION EXTENDED reflect lists the classes");
  return value_failed();
}

static const char *argument_types(Expr *call) {
  Buffer *types = call_buffer(call);
  for (size_t i = FIRST_PARAMETER; i < call->count; i++) {
    if (i > FIRST_PARAMETER) buffer_add_string(types, ", ");
    type_add_name(types, call_type(call, i));
  }
  return buffer_string(types);
}

static Value refuse_method(Expr *call, const JavaClass *class, Text name) {
  Error *error = call->context->error;
  NearestName nearest = {.word = name};
  for (size_t i = 0; i < class->count; i++)
    nearest_name_offer(&nearest, text_of(class->methods[i].name));
  bool name_exists = nearest.best.bytes && text_equal(nearest.best, name);
  if (class->complete || name_exists)
    call_fail(call, "%s has no method %.*s(%s)", class->name, TEXT_FORMAT(error_excerpt(name)),
              argument_types(call));
  else
    call_refuse(call, ERROR_UNSUPPORTED,
                "Hive can call any method of %s, but hivesh has only some, and not '%.*s'",
                class->name, TEXT_FORMAT(error_excerpt(name)));
  if (name_exists)
    error_hint(error, "reflect converts no argument: give each the method's own type, with CAST "
                      "if need be (a bare NULL has none)");
  error_suggest(error, &nearest);
  return value_failed();
}

// String.valueOf of what the method returned.
static Value as_text(Expr *call, TypeKind kind, Value value) {
  if (value_is_missing(value)) return value;
  if (kind == TYPE_BOOLEAN) return value_text(value.integer ? TEXT("true") : TEXT("false"));
  Context *context = call->context;
  return value_cast(context->row, context->scratch, value, type_of(kind), call->type);
}

static Value invoke(Expr *call, const Value *arguments) {
  const JavaMethod *method = reflect_method(call);
  for (size_t i = FIRST_PARAMETER; i < call->count; i++)
    if (UNLIKELY(value_is_null(arguments[i])) && !method->takes_null) return arguments[i];
  if (method->result == TYPE_STRING) return method->kernel(call, arguments + FIRST_PARAMETER);
  return as_text(call, method->result, method->kernel(call, arguments + FIRST_PARAMETER));
}

// For names that vary, and for wrong ones, which Hive too reports only when a row comes.
static Value reflect(Expr *call, const Value *arguments) {
  if (value_is_null(arguments[0]) || value_is_null(arguments[1]))
    return call_fail(call, "the %s is NULL", value_is_null(arguments[0]) ? "class" : "method");
  const JavaClass *class = java_class_find(value_as_text(arguments[0]));
  if (!class) return refuse_class(call, value_as_text(arguments[0]));
  const JavaMethod *method = find_method(call, class, value_as_text(arguments[1]));
  if (!method) return refuse_method(call, class, value_as_text(arguments[1]));

  // Each method keeps its own state, however the rows alternate between them.
  Reflection **reflections = &((Reflection *)call->state)->next;
  Reflection *first = call->state;
  while (*reflections && (*reflections)->method != method) reflections = &(*reflections)->next;
  if (!*reflections) {
    *reflections = ARENA_NEW(call->context->statement, Reflection);
    (*reflections)->method = method;
  }
  call->state = *reflections;
  Value value = invoke(call, arguments);
  call->state = first;
  return value;
}

// Hive's optimiser turns a constant varchar or char into a string, padding and all.
static void convert_constant_characters(Expr *call, size_t index) {
  const Value *value = call_constant(call, index);
  const Type *type = call_type(call, index);
  if (!value || value_is_null(*value) || !type_in(type, KINDS_STRING)) return;
  if (type->kind != TYPE_CHAR) {
    call_convert(call, index, type_of(TYPE_STRING));
    return;
  }
  Buffer *padded = buffer_new(call->context->statement);
  buffer_add(padded, value_as_text(*value));
  buffer_add_repeated(padded, ' ', (size_t)type->length - utf8_count(value_as_text(*value)));
  call->arguments[index] =
      expr_constant(call->context, type_of(TYPE_STRING), value_text(buffer_text(padded)),
                    call->arguments[index]->span);
}

// What a call becomes unless its method is known to give equal results for equal arguments.
static const Function unrepeatable_reflect = {"reflect", .nulls = NULLS_REACH_KERNEL,
                                              .nondeterministic = true};

static bool bind_reflect(Expr *call) {
  for (size_t i = 0; i < FIRST_PARAMETER; i++) {
    TypeKind kind = call_type(call, i)->kind;
    if (kind != TYPE_STRING)
      return call_refuse_argument(call, kind == TYPE_VOID ? ERROR_SEMANTIC : ERROR_ARGUMENT_TYPE, i,
                                  "a string");
  }
  for (size_t i = FIRST_PARAMETER; i < call->count; i++) convert_constant_characters(call, i);
  Reflection *reflection = call->state = ARENA_NEW(call->context->statement, Reflection);
  const Value *class = call_constant(call, 0);
  const Value *name = call_constant(call, 1);
  if (class && name && !value_is_null(*class) && !value_is_null(*name))
    reflection->method =
        find_method(call, java_class_find(value_as_text(*class)), value_as_text(*name));
  if (reflection->method) call->kernel = invoke;
  if (!reflection->method || reflection->method->nondeterministic)
    call->function = &unrepeatable_reflect;
  return true;
}

static const Function functions[] = {
    {"reflect",
     {"java_method"},
     .least = 2,
     .most = ANY_NUMBER,
     .parameters = {{KINDS_PRIMITIVE}},
     .result = TYPE_STRING,
     .kernel = reflect,
     .bind = bind_reflect,
     .nulls = NULLS_REACH_KERNEL,
     .never_folded = true},
};

const Family reflect_family = {functions, COUNT_OF(functions)};
