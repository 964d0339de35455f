// Percent-encoding: Java's rules for HTML forms, and the lenient decoding that browsers do.
#pragma once

#include "jdk/charset.h"
#include "types/value.h"

// URLDecoder.decode of valid UTF-8, or NULL at the first bad escape. `codec` may be NULL for UTF-8,
// and then so may `scratch`, which is otherwise overwritten. The result is in `arena`.
Value form_decode(Arena *arena, Buffer *scratch, Codec *codec, Text text);

typedef enum FormFault {
  FORM_BAD_ESCAPE,
  FORM_CUT_ESCAPE,
  FORM_UNICODE_ESCAPE,
  FORM_FAULT_COUNT
} FormFault;

// The reasons of form_decode, for a function that has the text as this argument.
#define FORM_FAULTS(argument)                                                                      \
  {                                                                                                \
    [FORM_BAD_ESCAPE] = {"a % is not followed by two hex digits", "write a percent sign as %25",   \
                         argument},                                                                \
    [FORM_CUT_ESCAPE] = {"the text ends in the middle of a % escape",                              \
                         "write a percent sign as %25", argument},                                 \
    [FORM_UNICODE_ESCAPE] = {                                                                      \
        "%uXXXX comes from JavaScript's escape(), and is not percent-encoding", NULL, argument},   \
  }

// FORM_FAULTS(0): what form_decode gives.
extern const NullReason form_faults[FORM_FAULT_COUNT];

// The most bytes that form_encode adds for one, in UTF-8 and in any charset.
enum { FORM_UTF8_GROWTH = 3, FORM_GROWTH = 24 };

// Adds URLEncoder.encode of valid UTF-8. `codec` may be NULL for UTF-8.
void form_encode(Buffer *out, Codec *codec, Text text);

// The byte that the escape at `at` stands for, or -1 if no `%` and two hex digits stand there.
int percent_escape_at(Text text, size_t at);

// Adds the bytes that `text` stands for, which may not be UTF-8. A stray `%` stays as it is.
void percent_decode(Buffer *out, Text text, bool plus_is_space);

// Adds `%XX`.
void percent_add_escape(Buffer *out, char byte);
