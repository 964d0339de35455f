// Why a statement failed. Errors are returned, and the first one wins.
#pragma once

#include "base/text.h"

// A range of bytes in the statement's text. An empty span at 0 means "nowhere in particular".
typedef struct Span {
  uint32_t start;
  uint32_t end;
} Span;

// Decides how the error's first line starts, and the exit status.
typedef enum ErrorCode {
  ERROR_NONE,
  ERROR_PARSE,       // FAILED: ParseException line L:C ...
  ERROR_SEMANTIC,    // FAILED: SemanticException ..., where Hive gives no number
  ERROR_UNSUPPORTED, // Hive has this and hivesh lacks it; the message says so
  ERROR_FETCH,       // Failed with exception ..., while rows are read
  ERROR_EXECUTION,   // FAILED: Execution Error, return code 40000 ...
  ERROR_DDL_TASK,    // FAILED: message, then Hive's line on return code 1 from DDLTask
  ERROR_COMMAND,     // one of our own commands, or a file that cannot be read or written
  ERROR_INTERRUPTED,
  ERROR_OUTPUT_CLOSED, // the reader of our output has gone: stop quietly

  // FAILED: SemanticException [Error N]: ... Any other number of Hive's may be used as it is.
  ERROR_TABLE_NOT_FOUND = 10001,
  ERROR_INVALID_COLUMN = 10002,
  ERROR_INVALID_ALIAS_OR_COLUMN = 10004,
  ERROR_INVALID_FUNCTION = 10011,
  ERROR_WRONG_ARGUMENTS = 10014,
  ERROR_ARGUMENT_COUNT = 10015,
  ERROR_ARGUMENT_TYPE = 10016,
  ERROR_NOT_IN_GROUP_BY = 10025,
  ERROR_INVALID_NUMBER = 10029,
  ERROR_MAP_INDEX_TYPE = 10032,
  ERROR_NOT_A_COLLECTION = 10033,
  ERROR_DUPLICATE_COLUMN = 10036,
  ERROR_NOT_A_STRUCT = 10042,
  ERROR_INSERT_MISMATCH = 10044,
  ERROR_MISPLACED_TABLE_FUNCTION = 10081,
  ERROR_ALIAS_COUNT = 10083,
  ERROR_MISPLACED_AGGREGATE = 10128,
} ErrorCode;

// Messages may quote the user's text as it is: whoever prints them makes that safe.
typedef struct Error {
  ErrorCode code;
  Span span;
  char message[640]; // what follows the code's own words, and the line and column
  char hint[320];    // what to do about it, or empty
} Error;

// Records an error unless there is one already. Returns false, to be returned in turn.
bool error_set(Error *error, ErrorCode code, Span span, const char *format, ...) PRINTF_LIKE(4);
bool error_set_list(Error *error, ErrorCode code, Span span, const char *format,
                    __builtin_va_list arguments);

// Adds a hint to the error unless it has one. Returns false.
bool error_hint(Error *error, const char *format, ...) PRINTF_LIKE(2);

// Adds "did you mean ...?" if a name came near. Returns false.
bool error_suggest(Error *error, const NearestName *nearest);

void error_clear(Error *error);

// The start of a long text, to quote in a message.
Text error_excerpt(Text text);
