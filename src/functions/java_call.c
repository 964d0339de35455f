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

JavaCall *java_call_open(Expr *call, WireReader *reply, const NullReason *reason) {
  Arena *arena = call->context->statement;
  JavaCall java = {bridge_take_site(arena, reply), 0, call->count, call->type, reason};
  return arena_copy(arena, &java, sizeof java);
}

static void blame_udf(Expr *call) {
  static const char exception[] = "org.apache.hadoop.hive.ql.metadata.HiveException";
  Error *error = call->context->error;
  Error cause = *error;
  error_clear(error);
  if (call->context->folding)
    call_fail(call, "%s: %s", exception, cause.message);
  else
    error_set(error, ERROR_FETCH, call->span, "%s:%s", exception, cause.message);
  error_hint(error, "%s", cause.hint);
}

Value java_call_run(Expr *call, const JavaCall *java, const Value *arguments) {
  Context *context = call->context;
  Buffer *request = call_buffer(call);
  wire_add_count(request, JAVA_RUN);
  wire_add_count(request, java->site->number);
  for (size_t i = java->first; i < java->end; i++)
    wire_add_value(request, call_type(call, i), arguments[i]);
  WireReader reply;
  if (LIKELY(bridge_ask(context->row, request, &reply, context->error)))
    return wire_take_value(&reply, java->result, java->reason);
  if (java->is_udf && context->error->code == ERROR_FETCH)
    blame_udf(call);
  else
    blame_call(call, context->folding ? ERROR_WRONG_ARGUMENTS : ERROR_FETCH);
  return value_failed();
}
