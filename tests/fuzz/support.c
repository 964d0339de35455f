#include "support.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>

#include "base/interrupt.h"
#include "base/utf8.h"
#include "functions/expr.h"
#include "functions/registry.h"
#include "jdk/formatter.h"
#include "types/print.h"

// Inputs that are slow or large by right are cut short. One that ignores Ctrl-C is a finding.
enum { SECONDS_BEFORE_INTERRUPT = 1, LARGEST_VALUE = 1 << 18 };

// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the linker's names
__typeof__(call_may_allocate) __real_call_may_allocate, __wrap_call_may_allocate;
__typeof__(formatter_add) __real_formatter_add, __wrap_formatter_add;

bool __wrap_call_may_allocate(Expr *call, size_t size) {
  return __real_call_may_allocate(call, size > LARGEST_VALUE ? SIZE_MAX : size);
}

bool __wrap_formatter_add(Buffer *out, Arena *arena, Text format, const FormatArgument *arguments,
                          size_t count, size_t limit, FormatProblem *problem) {
  return __real_formatter_add(out, arena, format, arguments, count, LARGEST_VALUE, problem);
}
// NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)

static void on_time_up(int signal) {
  interrupt_flag = true;
}

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerInitialize(int *count, char ***arguments) {
  setenv("JAVA_HOME", "/nonexistent", true); // so that no function can start a JVM
  sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = on_time_up, .sa_flags = SA_RESTART}, NULL);
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = SECONDS_BEFORE_INTERRUPT}, NULL);
  interrupt_flag = false;
  Arena arena = {0};
  fuzz_target(&arena, (Text){(const char *)bytes, length});
  arena_free(&arena);
  return 0;
}

void fuzz_require(bool holds, const char *property) {
  if (holds || interrupt_requested()) return;
  (void)fprintf(stderr, "ERROR: it does not hold that %s\n", property);
  abort();
}

static Text exact_copy(Arena *arena, Text text) {
  char *copy = memcpy(malloc(text.length), text.bytes, text.length);
  arena_on_reset(arena, free, copy);
  return (Text){copy, text.length};
}

Text fuzz_take_bytes(Arena *arena, Text *input) {
  Text piece = TEXT("");
  text_next_piece(input, '\x01', &piece);
  return exact_copy(arena, piece);
}

Text fuzz_take_text(Arena *arena, Text *input) {
  return exact_copy(arena, utf8_repair(arena, fuzz_take_bytes(arena, input)));
}

static void check_result(const Type *type, Value value, const Error *error) {
  fuzz_require((value.state == VALUE_FAILED) == (error->code != ERROR_NONE),
               "a call fails exactly when it has an error");
  fuzz_require(!value_is_null(value) || value.reason->cause[0], "a NULL has a reason");
  if (value.state == VALUE_PRESENT && type->kind == TYPE_STRING)
    fuzz_require(utf8_is_valid(value_as_text(value)), "a string is valid UTF-8");
}

// Adds the result to `printed`, unless the call fails.
static Value call_once(Arena *arena, const Function *function, const FuzzArgument *arguments,
                       size_t count, bool on_constants, Buffer *printed) {
  static const Settings settings = {.time_zone = "Europe/Paris"};
  Error error = {0};
  Context context = {arena, arena, 0, buffer_new(arena), &error, &settings};
  Expr **inputs = ARENA_ARRAY(arena, Expr *, count);
  for (size_t i = 0; i < count; i++) {
    const Type *type = type_of(arguments[i].kind);
    inputs[i] = on_constants ? expr_constant(&context, type, arguments[i].value, (Span){0})
                             : expr_column(&context, type, &arguments[i].value, TEXT("c"));
  }
  Expr *call = expr_call(&context, function, inputs, count, (Span){0});
  Value value = call ? expr_evaluate(call) : value_failed();
  check_result(call ? call->type : NULL, value, &error);
  if (value.state != VALUE_FAILED && !function->table_function)
    value_print(printed, call->type, value);
  return value;
}

Value fuzz_call(Arena *arena, const char *name, const FuzzArgument *arguments, size_t count) {
  const Function *function = registry_find(text_of(name));
  if (!function) abort();
  Buffer *fast = buffer_new(arena);
  Buffer *plain = buffer_new(arena);
  Value result = call_once(arena, function, arguments, count, true, fast);
  Value other = call_once(arena, function, arguments, count, false, plain);
  // Some functions refuse a bad constant at once, and some take nothing but a constant.
  if (result.state != VALUE_FAILED && other.state != VALUE_FAILED)
    fuzz_require(text_equal(buffer_text(fast), buffer_text(plain)),
                 text_format(arena, "%s gives the same on constants and columns", name).bytes);
  return result;
}

static void release_shell(void *handle) {
  Shell *shell = handle;
  int output = shell->console.results.descriptor;
  shell_free(shell);
  close(output);
}

Shell *fuzz_shell(Arena *arena) {
  Shell *shell = ARENA_NEW(arena, Shell);
  shell_init(shell);
  shell->console.results.descriptor = shell->console.notes.descriptor =
      memfd_create("output", MFD_CLOEXEC);
  arena_on_reset(arena, release_shell, shell);
  return shell;
}
