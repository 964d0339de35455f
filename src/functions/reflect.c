// reflect, java_method and reflect2: a method from the table of reflect.h, or else one in the JVM.
#include "functions/reflect.h"

#include "base/utf8.h"
#include "functions/expr.h"
#include "functions/java_call.h"
#include "functions/java_lang.h"
#include "types/cast.h"
#include "types/decimal.h"

enum { FIRST_PARAMETER = 2 }; // after the class or the value, and the method

typedef struct Reflection {
  const JavaMethod *method;
  void *state;
  struct Reflection *next; // the methods met so far, where the names vary
  JavaCall *in_jvm;        // for those that the table lacks
  bool has_target;         // in reflect2
} Reflection;

const JavaMethod *reflect_method(const Expr *call) {
  return ((const Reflection *)call->state)->method;
}

void **reflect_state(Expr *call) {
  return &((Reflection *)call->state)->state;
}

Text reflect_target(const Expr *call, const Value *arguments) {
  bool has_target = ((const Reflection *)call->state)->has_target;
  return has_target ? value_as_text(arguments[-FIRST_PARAMETER]) : TEXT("");
}

Value reflect_as_text(Expr *call, const Type *type, Value value) {
  Context *context = call->context;
  if (type->kind == TYPE_BOOLEAN) return value_text(value.integer ? TEXT("true") : TEXT("false"));
  if (type->kind != TYPE_DECIMAL)
    return value_cast(context->row, context->scratch, value, type, type_of(TYPE_STRING));
  Buffer *digits = call_buffer(call);
  decimal_print(digits, *value.decimal, type->scale, true);
  return call_text(call, buffer_text(digits));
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

// A slip of case or of one letter in the name of a class of the table, or its package left out.
static void suggest_class(Error *error, Text name) {
  NearestName nearest = {.word = name};
  const JavaClass *class = NULL;
  for (size_t i = 0; (class = java_class(i)); i++) {
    Text full = text_of(class->name);
    Text simple = text_from(full, text_find_last_byte(full, '.') + 1);
    nearest_name_offer(&nearest, full);
    if (text_equal_ignoring_case(name, simple) || text_equal_ignoring_case(name, full))
      nearest = (NearestName){name, full};
  }
  if (!nearest.best.bytes || nearest.distance > 1 || text_equal(name, nearest.best)) return;
  error->hint[0] = '\0';
  error_suggest(error, &nearest);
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
  call_fail(call, "%s has no method %.*s(%s)", class->name, TEXT_FORMAT(error_excerpt(name)),
            argument_types(call));
  if (nearest.best.bytes && text_equal(nearest.best, name))
    error_hint(error, "reflect converts no argument: give each the method's own type, with CAST "
                      "if need be (a bare NULL has none)");
  error_suggest(error, &nearest);
  return value_failed();
}

static void add_signature(Buffer *request, const Expr *call) {
  wire_add_count(request, call->count - FIRST_PARAMETER);
  for (size_t i = FIRST_PARAMETER; i < call->count; i++)
    wire_add_count(request, call_type(call, i)->kind);
}

// reflect and java_method

static Value invoke_in_jvm(Expr *call, const Value *arguments) {
  static const NullReason threw = {"the Java method threw an exception",
                                   "the first one is shown on standard error"};
  Reflection *reflection = call->state;
  if (!reflection->in_jvm) {
    Buffer *request = java_call_request(call, JAVA_OPEN_REFLECT);
    bridge_add_paths(request, call->context->settings->resources, RESOURCE_JAR);
    add_signature(request, call);
    WireReader reply;
    if (!java_call_ask(call, request, ERROR_FETCH, &reply)) return value_failed();
    reflection->in_jvm = java_call_open(call, &reply, &threw);
  }
  return java_call_run(call, reflection->in_jvm, arguments);
}

static Value invoke(Expr *call, const Value *arguments) {
  const JavaMethod *method = reflect_method(call);
  for (size_t i = FIRST_PARAMETER; i < call->count; i++)
    if (UNLIKELY(value_is_null(arguments[i])) && !method->takes_null) return arguments[i];
  if (method->result == TYPE_STRING) return method->kernel(call, arguments + FIRST_PARAMETER);
  Value value = method->kernel(call, arguments + FIRST_PARAMETER);
  return value_is_missing(value) ? value : reflect_as_text(call, type_of(method->result), value);
}

// For names that vary, or are not in the table. Hive too reports a wrong one only when a row comes.
static Value reflect(Expr *call, const Value *arguments) {
  if (value_is_null(arguments[0]) || value_is_null(arguments[1]))
    return call_fail(call, "the %s is NULL", value_is_null(arguments[0]) ? "class" : "method");
  const JavaClass *class = java_class_find(value_as_text(arguments[0]));
  const JavaMethod *method = find_method(call, class, value_as_text(arguments[1]));
  if (!method && class && class->complete)
    return refuse_method(call, class, value_as_text(arguments[1]));
  if (!method) {
    Value value = invoke_in_jvm(call, arguments);
    if (value.state == VALUE_FAILED)
      suggest_class(call->context->error, value_as_text(arguments[0]));
    return value;
  }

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
// Any Java code may keep state, so it sees all rows on one thread.
static const Function unrepeatable_reflect = {"reflect", .nulls = NULLS_REACH_KERNEL,
                                              .nondeterministic = true, .sequential = true};

static bool check_name(Expr *call, size_t index) {
  TypeKind kind = call_type(call, index)->kind;
  return kind == TYPE_STRING ||
         call_refuse_argument(call, kind == TYPE_VOID ? ERROR_SEMANTIC : ERROR_ARGUMENT_TYPE, index,
                              "a string");
}

// The usual call: a method of one varying argument, whose result is a string already.
static Value invoke_for_text(Expr *call, const Value *arguments) {
  if (UNLIKELY(value_is_null(arguments[FIRST_PARAMETER]))) return arguments[FIRST_PARAMETER];
  return reflect_method(call)->kernel(call, arguments + FIRST_PARAMETER);
}

static Kernel *kernel_for(const Expr *call, const JavaMethod *method) {
  for (size_t i = FIRST_PARAMETER + 1; i < call->count; i++)
    if (!call_constant(call, i) || value_is_null(*call_constant(call, i))) return invoke;
  bool is_usual =
      call->count > FIRST_PARAMETER && method->result == TYPE_STRING && !method->takes_null;
  return is_usual ? invoke_for_text : invoke;
}

static bool bind_reflect(Expr *call) {
  if (!check_name(call, 0) || !check_name(call, 1)) return false;
  for (size_t i = FIRST_PARAMETER; i < call->count; i++) convert_constant_characters(call, i);
  Reflection *reflection = call->state = ARENA_NEW(call->context->statement, Reflection);
  const Value *class = call_constant(call, 0);
  const Value *name = call_constant(call, 1);
  if (class && name && !value_is_null(*class) && !value_is_null(*name))
    reflection->method =
        find_method(call, java_class_find(value_as_text(*class)), value_as_text(*name));
  if (reflection->method) call->kernel = kernel_for(call, reflection->method);
  if (!reflection->method || reflection->method->nondeterministic)
    call->function = &unrepeatable_reflect;
  return true;
}

// reflect2, in which an exception fails the statement

static Value reflect2_in_jvm(Expr *call, const Value *arguments) {
  if (value_is_null(arguments[0])) return arguments[0];
  return java_call_run(call, ((const Reflection *)call->state)->in_jvm, arguments);
}

static Value reflect2(Expr *call, const Value *arguments) {
  if (value_is_null(arguments[0])) return arguments[0];
  const JavaMethod *method = reflect_method(call);
  for (size_t i = FIRST_PARAMETER; i < call->count; i++)
    if (UNLIKELY(value_is_null(arguments[i])) && !method->takes_null)
      return call_fail(call, "an argument of %s is NULL", method->name);
  Value value = method->kernel(call, arguments + FIRST_PARAMETER);
  if (LIKELY(!value_is_null(value))) return value;
  call_fail(call, "in %s, %s", method->name, value.reason->cause);
  if (value.reason->fix) error_hint(call->context->error, "%s", value.reason->fix);
  return value_failed();
}

static bool open_reflect2(Expr *call, Text name) {
  Buffer *request = java_call_request(call, JAVA_OPEN_REFLECT2);
  wire_add_count(request, call_type(call, 0)->kind);
  wire_add_text(request, name);
  add_signature(request, call);
  WireReader reply;
  if (!java_call_ask(call, request, ERROR_WRONG_ARGUMENTS, &reply)) {
    // A wrong method keeps Hive's number even where there is no Java to tell that it is wrong.
    Error *error = call->context->error;
    if (error->code == ERROR_UNSUPPORTED) error->code = ERROR_WRONG_ARGUMENTS;
    return false;
  }
  call->type = wire_take_type(&reply);
  ((Reflection *)call->state)->in_jvm = java_call_open(call, &reply, &java_returned_null);
  call->kernel = reflect2_in_jvm;
  return true;
}

static bool bind_reflect2(Expr *call) {
  if (!check_name(call, 1)) return false;
  const Value *constant = call_constant(call, 1);
  if (!constant || value_is_null(*constant))
    return call_refuse(call, ERROR_ARGUMENT_TYPE, "the method's name must be a constant");
  Text name = value_as_text(*constant);
  if (text_is(name, "hashCode") && call->count == FIRST_PARAMETER)
    return call_refuse(call, ERROR_ARGUMENT_TYPE, "Hive refuses hashCode; use hash() instead");
  Reflection *reflection = call->state = ARENA_NEW(call->context->statement, Reflection);
  reflection->has_target = true;
  if (call_type(call, 0)->kind == TYPE_STRING)
    reflection->method = find_method(call, &java_string, name);
  if (!reflection->method) return open_reflect2(call, name);
  call->type = type_of(reflection->method->result);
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
    {"reflect2", .least = 2, .most = ANY_NUMBER, .parameters = {{KINDS_PRIMITIVE}},
     .kernel = reflect2, .bind = bind_reflect2, .nulls = NULLS_REACH_KERNEL},
};

const Family reflect_family = {functions, COUNT_OF(functions)};
