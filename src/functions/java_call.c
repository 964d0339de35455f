#include "functions/java_call.h"

const NullReason java_returned_null = {"the Java method returned null"};

Buffer *java_call_request(Expr *call, JavaOperation operation) {
  Buffer *request = buffer_new(call->context->statement);
  wire_add_count(request, operation);
  return request;
}

// Words the bridge's error as one of this call.
static bool blame_call(Expr *call, ErrorCode code) {
  Error *error = call->context->error;
  if (error->code == ERROR_INTERRUPTED) return false;
  Error cause = *error;
  error_clear(error);
  call_refuse(call, cause.code == ERROR_UNSUPPORTED ? cause.code : code, "%s", cause.message);
  return error_hint(error, "%s", cause.hint);
}

bool java_call_ask(Expr *call, const Buffer *request, ErrorCode code, WireReader *reply) {
  Context *context = call->context;
  return bridge_ask(context->statement, request, reply, context->error) || blame_call(call, code);
}

Value java_call_run(Expr *call, const JavaSite *site, const Value *arguments, size_t first,
                    size_t end, const Type *type, const NullReason *reason) {
  Context *context = call->context;
  Buffer *request = call_buffer(call);
  wire_add_count(request, JAVA_RUN);
  wire_add_count(request, site->number);
  for (size_t i = first; i < end; i++) wire_add_value(request, call_type(call, i), arguments[i]);
  WireReader reply;
  if (LIKELY(bridge_ask(context->row, request, &reply, context->error)))
    return wire_take_value(&reply, type, reason);
  blame_call(call, context->folding ? ERROR_WRONG_ARGUMENTS : ERROR_FETCH);
  return value_failed();
}
