// What a function is: a row in its family's table, and the kernel that the row names.
//
// Binding checks a call against the row, converts its arguments and runs the row's bind hook. Every
// thread binds its own copy of a statement, so a call's state needs no lock.
#pragma once

#include "base/error.h"
#include "base/settings.h"
#include "types/value.h"

typedef struct Expr Expr;
typedef struct Function Function;

// What all the expressions of one thread share.
typedef struct Context {
  Arena *statement; // lasts for the statement: types, constants, a call's state
  Arena *row;       // lasts for the row: results
  uint64_t epoch;   // changes whenever memory that values point into may have been reused
  Buffer *scratch;  // see call_buffer
  Error *error;
  const Settings *settings;
  void *url_cache;  // the URL that was split last, for the next call on the same row
  void *json_cache; // the JSON that was read last, likewise
  bool folding;     // constants are being computed at compile time
} Context;

// Counts the rows at one point of a query, such as the scan or a lateral view.
typedef struct RowClock {
  uint64_t count;
  int level;    // higher at later points
  Arena memory; // for what is computed from the current row there
} RowClock;

// Computes one result. `arguments` has one value for each of the call's; text in the result may be
// a view into them, but not into the call's state, unless that never changes.
//
// A table function returns all its rows as one value: `items` holds the cells row after row, and
// `length` counts the rows. Its type is a struct with a field for each column. NULL is no rows.
typedef Value Kernel(Expr *call, const Value *arguments);

// An expression with its names resolved and its type known: a constant, a column or a call.
struct Expr {
  const Value *slot;             // where the value is, if it needs no computing
  Value (*evaluate)(Expr *expr); // otherwise
  Context *context;
  const Type *type;
  Span span;

  // A call. These stay when it is folded to a constant, so that it can still be explained.
  const Function *function;
  Kernel *kernel;
  void *state; // the bind hook's or the kernel's own; starts as NULL
  Expr **arguments;
  size_t count;
  Value *values; // the arguments' values, as passed to the kernel

  // A bind hook may promise these of a call whose other arguments are constants. They let a scan
  // pass over rows that a filter would drop.
  Text needle;   // the call is true only if its varying argument holds this text
  bool is_slice; // its result, unless NULL, is a part of its varying argument

  bool constant;       // the same on every row, and in `slot`
  bool implicit;       // a conversion that the statement does not spell out
  Text name;           // of a column
  Expr *origin;        // of a table function's column: its call,
  size_t origin_index; // and which of that call's columns it is

  // For functions/expr.c and plan/.
  Expr *varying;                // the only argument that is not constant,
  Value *varying_value;         // and its place in `values`
  Value cached;                 // the constant, or a shared expression's last value
  uint64_t cached_at;           // the clock when that was computed
  RowClock *clock;              // of the latest point whose rows this depends on
  int depth;                    // of the tree below
  bool *wanted;                 // of a table's column: set if the scan must provide it
  bool visited;                 // by the walk that sets `wanted`
  Value (*compute)(Expr *expr); // what `evaluate` was before the value was shared
};

static inline Value expr_evaluate(Expr *expr) {
  return expr->slot ? *expr->slot : expr->evaluate(expr);
}

typedef enum NullHandling {
  NULLS_PASS_THROUGH,  // a NULL argument is the result, and the kernel is not called
  NULLS_REACH_KERNEL,  // the kernel sees NULL arguments, but never failed ones
  ARGUMENTS_ON_DEMAND, // the kernel gets no values: it calls expr_evaluate, and passes failures on
} NullHandling;

enum { MAX_PARAMETERS = 8, ANY_NUMBER = INT32_MAX };

// One signature of a function of Hive's overloaded kind (a subclass of UDF). The overload that
// needs the cheapest implicit conversions is chosen; if none fits, or two tie, it is error 10014.
// A decimal parameter keeps the type of a decimal argument.
typedef struct Overload {
  TypeKind parameters[4];
  TypeKind result;
  Kernel *kernel;
} Overload;

// One parameter of a function of Hive's generic kind (a GenericUDF).
typedef struct Parameter {
  TypeSet accepts;
  TypeKind as; // what the argument is converted to; left out, it stays as it is
} Parameter;

struct Function {
  const char *name;
  const char *synonyms[3];
  const char *page; // the help page's file name, where `name` is a symbol

  // Either overloads, written with OVERLOADS(...),
  const Overload *overloads;
  // or these. The last parameter given also stands for any further arguments.
  int least;
  int most;
  Parameter parameters[MAX_PARAMETERS];
  ErrorCode count_error; // if not ERROR_ARGUMENT_COUNT
  ErrorCode type_error;  // if not ERROR_ARGUMENT_TYPE
  TypeKind result;       // left out, the bind hook sets the call's type
  Kernel *kernel;

  // Runs after the checks and conversions above. It may check more, convert arguments, set the
  // call's type, prepare its state, and pick a kernel that suits constant arguments.
  bool (*bind)(Expr *call);
  int variant; // tells apart the rows that share a kernel or a hook

  NullHandling nulls;
  bool raw_bytes;    // takes malformed strings as they are
  bool never_folded; // Hive does not run it at compile time, so it fails only while rows are read
  bool nondeterministic; // never folded, and equal calls are not shared
  bool sequential;       // depends on the calls before it, so the statement runs on one thread
  bool table_function;
  bool internal;                     // stands for syntax: not listed, and has no help page
  const struct Aggregate *aggregate; // see aggregate.h
};

#define OVERLOADS(...) ((const Overload[]){__VA_ARGS__, {{TYPE_NONE}, TYPE_NONE, NULL}})

typedef struct Family {
  const Function *functions;
  size_t count;
} Family;

// For bind hooks

// The value of a constant argument (which may be NULL, but is never malformed), or else NULL.
static inline const Value *call_constant(const Expr *call, size_t index) {
  return index < call->count && call->arguments[index]->constant ? call->arguments[index]->slot
                                                                 : NULL;
}

static inline const Type *call_type(const Expr *call, size_t index) {
  return call->arguments[index]->type;
}

// Converts an argument before the kernel sees it.
void call_convert(Expr *call, size_t index, const Type *type);

// Refuses the call, and returns false. The message is put after Hive's words for the code, and the
// function's name. call_refuse_argument points at an argument and says "argument N must be
// `wanted`, not TYPE".
bool call_refuse(Expr *call, ErrorCode code, const char *format, ...) PRINTF_LIKE(3);
bool call_refuse_argument(Expr *call, ErrorCode code, size_t index, const char *wanted);

// For kernels

// Fails the statement: with error 10014 if the call is being folded, otherwise as ERROR_FETCH.
Value call_fail(Expr *call, const char *format, ...) PRINTF_LIKE(2);

// The thread's buffer, emptied, to build a result in. It is not kept across expr_evaluate.
static inline Buffer *call_buffer(Expr *call) {
  call->context->scratch->length = 0;
  return call->context->scratch;
}

// A copy of `text` that lasts for the row, or a failure if it is longer than VALUE_MAX_BYTES.
Value call_text(Expr *call, Text text);

// Whether a result of `size` bytes is within VALUE_MAX_BYTES. If not, return value_failed().
// Ask before building anything whose size the arguments can multiply.
bool call_may_allocate(Expr *call, size_t size);

// Memory that lasts for the row.
static inline void *call_allocate(Expr *call, size_t size) {
  return arena_allocate(call->context->row, size);
}
