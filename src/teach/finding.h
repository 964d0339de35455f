// Something to say about one step of one row: the cause of its NULL, or a trap that it fell into.
#pragma once

#include "teach/step.h"

// A change to the statement's text that removes the cause.
typedef struct Rewrite {
  Span span;
  Text text;  // NULL bytes if there is no rewrite
  Text brief; // the same for a note, with … for a long operand
} Rewrite;

typedef struct Finding {
  Step *step;               // whose value is NULL or doubtful
  Step *call;               // to blame: the step itself, or the table function that made it
  const NullReason *reason; // NULL for a trap
  const char *kind;         // the cause in general, as a constant: rows are counted by it
  Text cause;               // the same, or with this row's particulars
  const char *advice;       // or NULL
  Rewrite rewrite;
  Step *at;        // the argument at fault, or NULL
  size_t offset;   // in its value, or VALUE_NO_OFFSET
  bool is_trap;    // the value is there, and probably wrong
  bool is_mistake; // the statement is wrong, whatever the row
  bool is_result;  // the NULL comes out of the whole expression
} Finding;

// What a diagnosis works with. The findings, and the text that they point to, last for the row.
typedef struct Inquiry {
  Text source;
  Arena *statement;
  Arena *row;
  struct Codec *codec; // made on first need
  Finding **findings;
  size_t count;
} Inquiry;

// Adds a finding about a call whose value is doubtful, with a caret in one of its arguments.
Finding *finding_of_trap(Inquiry *inquiry, Step *call, const char *kind, size_t argument,
                         size_t offset);

// Adds the finding that a NULL's own reason gives.
Finding *finding_of_null(Inquiry *inquiry, Step *step);

// Takes the cause, the advice and the place from a NULL.
void finding_adopt(Finding *finding, Value null);

// Replaces the cause, and drops the advice that went with it.
void finding_restate(Finding *finding, const char *kind);

// Words the cause with this row's particulars.
void finding_detail(Inquiry *inquiry, Finding *finding, const char *format, ...) PRINTF_LIKE(3);

void finding_point(Finding *finding, size_t argument, size_t offset);

// Stands for the whole call where an argument's index is asked for.
#define WHOLE_CALL SIZE_MAX

// Suggests, in place of `target`, the text of `operand` between `before` and `after`; both are
// arguments of the finding's call, or WHOLE_CALL. Does nothing unless the statement spells the call
// out, which it does not for a macro's body or an implicit cast.
void finding_rewrite(Inquiry *inquiry, Finding *finding, size_t target, const char *before,
                     size_t operand, const char *after);

// Suggests `text` in place of `target`.
void finding_replace(Inquiry *inquiry, Finding *finding, size_t target, Text text);

// How the statement spells an argument or the whole call; NULL bytes if it does not.
Text inquiry_spelling(Inquiry *inquiry, Step *call, size_t index);

// `text` as a string literal, which ends in a zero byte.
Text literal_for(Arena *arena, Text text);

// A regex that matches only `text`.
Text regex_for(Arena *arena, Text text);
