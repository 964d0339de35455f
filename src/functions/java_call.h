// What the functions that run in the JVM share.
#pragma once

#include "functions/function.h"
#include "udf/bridge.h"

// A call that is open in the JVM, and what passes to and from it.
typedef struct JavaCall {
  JavaSite *site;
  size_t first; // the arguments that are sent
  size_t end;
  const Type *result;
  const NullReason *reason; // of any NULL in the result
  bool is_udf;              // so a failure is worded as Hive words it
} JavaCall;

extern const NullReason java_returned_null;

// Starts a request that is made once for a call.
Buffer *java_call_request(Expr *call, JavaOperation operation);

// Sends it. A failure that Hive would have too refuses the call with `code`.
bool java_call_ask(Expr *call, const Buffer *request, ErrorCode code, WireReader *reply);

// Takes the site off the reply to a JAVA_OPEN_. The result sends all arguments, and expects a value
// of the call's type.
JavaCall *java_call_open(Expr *call, WireReader *reply, const NullReason *reason);

Value java_call_run(Expr *call, const JavaCall *java, const Value *arguments);
