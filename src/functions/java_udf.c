#include "functions/java_udf.h"

#include "functions/java_call.h"
#include "udf/overloads.h"

static void add_class(Buffer *request, const Resources *resources, Text class_name) {
  bridge_add_paths(request, resources, RESOURCE_JAR);
  wire_add_text(request, class_name);
}

static Text class_of(const Expr *call) {
  return ((const JavaUdf *)call->function)->class_name;
}

// As in Hive, each statement looks for the class anew, in the jars of that moment.
static Buffer *class_request(Expr *call, JavaOperation operation) {
  Buffer *request = java_call_request(call, operation);
  add_class(request, call->context->settings->resources, class_of(call));
  return request;
}

static void refuse_arguments(Expr *call, Methods methods, const Method *given, bool ambiguous) {
  Buffer *words = buffer_new(call->context->statement);
  udf_add_parameters(words, given);
  buffer_add_string(words, ". Possible choices:");
  for (size_t i = 0; i < methods.count; i++) {
    buffer_add_format(words, " %s", call->function->name);
    udf_add_parameters(words, &methods.items[i]);
  }
  call_refuse(call, ERROR_WRONG_ARGUMENTS, "%s method for class %s with %s",
              ambiguous ? "Ambiguous" : "No matching", class_of(call).bytes, buffer_string(words));
  if (!methods.count) error_hint(call->context->error, "it needs a public method named evaluate");
}

// Converts the arguments for the method that fits them, and gives its index.
static bool choose_method(Expr *call, size_t *index) {
  Arena *arena = call->context->statement;
  WireReader reply;
  if (!java_call_ask(call, class_request(call, JAVA_LIST_METHODS), ERROR_WRONG_ARGUMENTS, &reply))
    return false;
  Methods methods = udf_take_methods(&reply);
  const Type **types = ARENA_ARRAY(arena, const Type *, call->count);
  for (size_t i = 0; i < call->count; i++) types[i] = call_type(call, i);
  bool ambiguous = false;
  const Method *method = method_choose(arena, methods, types, call->count, &ambiguous);
  if (!method) {
    refuse_arguments(call, methods, &(Method){types, call->count}, ambiguous);
    return false;
  }
  for (size_t i = 0; i < call->count; i++)
    call_convert(call, i, udf_argument_type(arena, method, i, types[i]));
  *index = (size_t)(method - methods.items);
  return true;
}

static bool bind_udf(Expr *call) {
  size_t method = 0;
  if (!choose_method(call, &method)) return false;
  Buffer *request = class_request(call, JAVA_OPEN_UDF);
  wire_add_count(request, method);
  wire_add_count(request, call->count);
  WireReader reply;
  if (!java_call_ask(call, request, ERROR_WRONG_ARGUMENTS, &reply)) return false;
  call->type = wire_take_type(&reply);
  JavaCall *java = call->state = java_call_open(call, &reply, &java_returned_null);
  java->is_udf = true;
  return true;
}

static Value evaluate(Expr *call, const Value *arguments) {
  return java_call_run(call, call->state, arguments);
}

JavaUdf *java_udf_load(Arena *arena, const Resources *resources, Text name, Text class_name,
                       Error *error) {
  Buffer *request = buffer_new(arena);
  wire_add_count(request, JAVA_DESCRIBE_UDF);
  add_class(request, resources, class_name);
  WireReader reply;
  if (!bridge_ask(arena, request, &reply, error)) return NULL;
  JavaUdf *udf = ARENA_NEW(arena, JavaUdf);
  // UDFs are written for one thread: many count their rows, or share a SimpleDateFormat.
  udf->function = (Function){text_copy(arena, name).bytes,
                             .most = ANY_NUMBER,
                             .kernel = evaluate,
                             .bind = bind_udf,
                             .nulls = NULLS_REACH_KERNEL,
                             .nondeterministic = !wire_take_count(&reply),
                             .sequential = true};
  udf->class_name = text_copy(arena, class_name);
  udf->summary = wire_take_text(&reply);
  udf->details = wire_take_text(&reply);
  return udf;
}
