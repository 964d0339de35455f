// What the functions that run in the JVM share.
#pragma once

#include "functions/function.h"
#include "udf/bridge.h"

// Starts a request while the call is bound.
Buffer *java_call_request(Expr *call, JavaOperation operation);

// Sends it. A failure that Hive would have too refuses the call with `code`.
bool java_call_ask(Expr *call, const Buffer *request, ErrorCode code, WireReader *reply);

// Runs a site on the call's arguments from `first` up to `end`. The result is of `type`, and any
// NULL in it gets `reason`.
Value java_call_run(Expr *call, const JavaSite *site, const Value *arguments, size_t first,
                    size_t end, const Type *type, const NullReason *reason);

extern const NullReason java_returned_null;
