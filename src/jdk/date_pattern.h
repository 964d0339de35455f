// Date patterns such as "dd/MMM/yyyy:HH:mm:ss Z", compiled to steps that print and parse.
#pragma once

#include "jdk/date_field.h"
#include "jdk/zone_name.h"

enum { DATE_PATTERN_MAX_LENGTH = 4096, DATE_PATTERN_MAX_DEPTH = 32 };

typedef enum DateDialect {
  DIALECT_FORMATTER, // java.time.format.DateTimeFormatter
  DIALECT_SIMPLE,    // java.text.SimpleDateFormat, for printing only
} DateDialect;

typedef enum StepKind {
  STEP_LITERAL,
  STEP_NUMBER,
  STEP_SHORT_YEAR, // two digits, read as 20yy
  STEP_FRACTION,   // of a second
  STEP_NAME,
  STEP_OFFSET,     // +0100
  STEP_GMT_OFFSET, // GMT+1, or in full GMT+01:00
  STEP_ZONE_ID,    // Europe/Paris
  STEP_ZONE_NAME,  // CET, or in full Central European Standard Time
  STEP_OPTIONAL,   // the [ before steps that may be absent from a text
} StepKind;

typedef enum SignStyle {
  SIGN_NONE,
  SIGN_IF_NEGATIVE,
  SIGN_IF_WIDE, // also a plus, if the number has more digits than `least`
} SignStyle;

typedef struct DateStep {
  StepKind kind;
  DateField field;
  char separator; // a literal byte that follows the step, or 0; it saves a step for most patterns
  int padding;    // the width to fill with leading spaces, or 0

  int least; // digits
  int most;
  int reserved; // digits to leave to the numbers of fixed width that follow at once
  SignStyle sign;
  NameStyle style;
  const Text *names; // by the field's value, below DATE_NAME_COUNT

  bool colons;           // in an offset
  bool optional_minutes; // likewise: they are left out when zero
  bool seconds;          // likewise: they are given unless zero
  Text text;             // a literal, or what stands for the offset zero
  size_t inner;          // how many steps an optional section holds
} DateStep;

typedef struct DatePattern {
  DateStep *steps;
  size_t count;
  size_t longest; // the most bytes that it prints

  const char *problem; // why the pattern cannot be used, or NULL
  size_t problem_at;
  bool unsupported; // Java could use it
  bool simple_only; // it is sound in DIALECT_SIMPLE
} DatePattern;

// The pattern lives in `arena`, and does not point into `text`.
const DatePattern *date_pattern_compile(Arena *arena, Text text, DateDialect dialect);

typedef enum PrintProblem { PRINT_DONE, PRINT_TOO_WIDE, PRINT_UNNAMED_ZONE } PrintProblem;

// Prints an instant as the clocks of `zone` show it. `*out` must have room for `longest` bytes,
// and is moved to the end of the text.
PrintProblem date_pattern_print(const DatePattern *pattern, char **out, int64_t instant,
                                uint32_t nanosecond, Zone *zone, ZoneNames *names);

typedef enum ParseProblem {
  PARSE_DONE,
  PARSE_WANTED_LITERAL,
  PARSE_WANTED_NUMBER,
  PARSE_WANTED_NAME,
  PARSE_WANTED_OFFSET,
  PARSE_WANTED_ZONE,
  PARSE_TEXT_LEFT,
  PARSE_NO_DATE,
  PARSE_OUT_OF_RANGE,
  PARSE_CONFLICT,
} ParseProblem;

// What a text says, before its fields are put together.
typedef struct ParsedFields {
  uint32_t present; // a bit for each DateField
  int64_t values[FIELD_COUNT];
  Zone *zone; // or NULL
} ParsedFields;

// Reads all of the text, ignoring case. `stop` is set to where a problem lies.
ParseProblem date_pattern_parse(const DatePattern *pattern, Text text, ZoneNames *names,
                                ParsedFields *fields, size_t *stop);

// The instant that the fields give, by Java's "smart" rules; `zone` serves if they name none.
// Without a time of day, it is the start of the day in `zone` whatever they name. `fields` is
// spent.
ParseProblem date_fields_resolve(ParsedFields *fields, Zone *zone, int64_t *instant);
