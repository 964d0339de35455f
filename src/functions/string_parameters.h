// The parameters and results that the families of string functions share.
#pragma once

#include "functions/function.h"

// A string, a varchar or a char; the same or a bare NULL; and any single value, printed.
#define STRING_ONLY                                                                                \
  { KINDS_STRING }
#define STRING_OR_NULL                                                                             \
  { KINDS_STRING | KINDS_VOID }
#define ANY_AS_STRING                                                                              \
  { KINDS_PRIMITIVE, TYPE_STRING }

// Any single value but a date or binary, cast to an int.
#define ANY_AS_INT                                                                                 \
  { KINDS_PRIMITIVE & ~(KIND(TYPE_DATE) | KIND(TYPE_BINARY) | KINDS_INTERVAL), TYPE_INT }

// The type of a result that Hive calls a char or a varchar. It pads only a char that it has folded.
static inline const Type *string_bounded_type(const Expr *call, TypeKind kind, int length) {
  for (size_t i = 0; i < call->count; i++)
    if (!call_constant(call, i)) kind = TYPE_VARCHAR;
  return type_characters(call->context->statement, kind, length);
}

// Text that lasts for the row, as a result; a failure if it is longer than a value may be.
static inline Value string_result(Expr *call, Text text) {
  if (UNLIKELY(text.length > VALUE_MAX_BYTES) && !call_may_allocate(call, text.length))
    return value_failed();
  return value_text(text);
}

// Copies text into a result that is being built, and returns the end of the copy.
static inline char *string_append(char *out, Text text) {
  if (text.length) memcpy(out, text.bytes, text.length);
  return out + text.length;
}

// Fills `size` bytes with copies of `text`, which is empty only if `size` is 0.
static inline char *string_fill(char *out, size_t size, Text text) {
  size_t done = (size_t)(string_append(out, text_slice(text, 0, LESSER(size, text.length))) - out);
  for (; done < size; done *= 2) memcpy(out + done, out, LESSER(done, size - done));
  return out + size;
}
