// What the fuzz targets share. Each target is a file NAME_fuzz.c that defines fuzz_target.
#pragma once

#include "shell/shell.h"

// Tries one input. The arena is reset afterwards.
void fuzz_target(Arena *arena, Text input);

// Ends the run as a finding unless a property holds. Nothing need hold once the input's time is up.
void fuzz_require(bool holds, const char *property);

// Takes the bytes before the next Ctrl-A off the input, as a copy of exactly that size, so that
// ASan sees a read past its end. fuzz_take_text makes them valid UTF-8.
Text fuzz_take_bytes(Arena *arena, Text *input);
Text fuzz_take_text(Arena *arena, Text *input);

// An argument of fuzz_call.
typedef struct FuzzArgument {
  TypeKind kind;
  Value value;
} FuzzArgument;

#define AS_STRING(text) ((FuzzArgument){TYPE_STRING, value_text(text)})
#define AS_INT(number) ((FuzzArgument){TYPE_INT, value_integer(number)})

// Calls a function on constants, where it may choose a fast kernel, and then on columns. Both must
// give the same. The result is the first call's.
#define FUZZ_CALL(arena, name, ...)                                                                \
  fuzz_call(arena, name, (FuzzArgument[]){__VA_ARGS__}, COUNT_OF(((FuzzArgument[]){__VA_ARGS__})))
Value fuzz_call(Arena *arena, const char *name, const FuzzArgument *arguments, size_t count);

// A shell whose output is thrown away. It is freed with the arena.
Shell *fuzz_shell(Arena *arena);
