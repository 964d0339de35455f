// Reads the fields of a date from a text by a compiled pattern, as strictly as DateTimeFormatter.
#include <unicode/uchar.h>

#include "base/utf8.h"
#include "jdk/date_pattern.h"

typedef struct Parser {
  DateCursor cursor;
  ParsedFields *fields;
  ZoneNames *names;
} Parser;

// A field may be given twice, if with one value.
static inline ParseProblem set_field(ParsedFields *fields, DateField field, int64_t value) {
  if (UNLIKELY(fields->present & 1U << field) && fields->values[field] != value)
    return PARSE_CONFLICT;
  fields->present |= 1U << field;
  fields->values[field] = value;
  return PARSE_DONE;
}

static bool same_letter(uint32_t a, uint32_t b) {
  return a == b || u_toupper((UChar32)a) == u_toupper((UChar32)b) ||
         u_tolower((UChar32)a) == u_tolower((UChar32)b);
}

static bool take_literal(DateCursor *cursor, Text literal) {
  if (cursor_take_word(cursor, literal)) return true;
  for (size_t at = 0; at < literal.length;) {
    size_t length = 0;
    if (cursor_at_end(*cursor) ||
        !same_letter(utf8_next(literal, &at), utf8_next(cursor_rest(*cursor), &length)))
      return false;
    cursor->at += length;
  }
  return true;
}

// Numbers

static inline bool take_varying_number(DateCursor *cursor, const DateStep *step, int64_t *number) {
  bool negative = cursor_take(cursor, '-');
  bool positive = !negative && step->sign == SIGN_IF_WIDE && cursor_take(cursor, '+');
  int width = step->most;
  if (step->reserved) {
    DateCursor ahead = *cursor;
    while (cursor_at_digit(ahead) && ahead.at - cursor->at < step->most + step->reserved)
      ahead.at++;
    width = GREATER(step->least, (int)(ahead.at - cursor->at) - step->reserved);
  }
  // No field reaches 10^18, so a nineteenth digit can only follow a zero.
  const char *start = cursor->at;
  if (width > 18 && cursor_take(cursor, '0')) width--;
  cursor_digits(cursor, 0, LESSER(width, 18), number);
  ptrdiff_t length = cursor->at - start;
  if (length < step->least) return false;
  if (!negative) return step->sign != SIGN_IF_WIDE || positive == (length > step->least);
  *number = -*number;
  return step->sign != SIGN_NONE && *number != 0;
}

static inline bool take_number(DateCursor *cursor, const DateStep *step, int64_t *number) {
  if (step->most != 2 || step->least != 2) return take_varying_number(cursor, step, number);
  if (cursor_rest(*cursor).length < 2) return false;
  unsigned tens = (unsigned char)cursor->at[0] - (unsigned)'0';
  unsigned ones = (unsigned char)cursor->at[1] - (unsigned)'0';
  *number = tens * 10 + ones;
  cursor->at += 2;
  return tens < 10 && ones < 10;
}

// Names

static bool take_name(DateCursor *cursor, const DateStep *step, int64_t *value) {
  // The longest name wins, and among equal ones such as the J of three months, the last.
  if (cursor_at_end(*cursor)) return false;
  DateCursor best = *cursor;
  for (int64_t candidate = 0; candidate < DATE_NAME_COUNT; candidate++) {
    Text name = step->names[candidate];
    if (!name.bytes || (name.bytes[0] ^ *cursor->at) & ~('a' ^ 'A')) continue;
    DateCursor ahead = *cursor;
    if (!cursor_take_word(&ahead, name) || ahead.at < best.at) continue;
    best = ahead;
    *value = candidate;
    if (step->style != NAME_NARROW) break;
  }
  bool found = best.at != cursor->at;
  *cursor = best;
  return found;
}

// Offsets and zones

static bool take_offset(DateCursor *cursor, const DateStep *step, int64_t *offset) {
  *offset = 0;
  if (cursor_take_word(cursor, step->text)) return true;
  int sign;
  int64_t hours, minutes = 0, seconds = 0;
  if (!cursor_sign(cursor, &sign) || !cursor_digits(cursor, 2, 2, &hours)) return false;
  if (!cursor_sixtieths(cursor, step->colons, &minutes) && !step->optional_minutes) return false;
  if (step->seconds) cursor_sixtieths(cursor, step->colons, &seconds);
  *offset = sign * (hours * SECONDS_PER_HOUR + minutes * SECONDS_PER_MINUTE + seconds);
  return true;
}

static bool take_gmt_offset(DateCursor *cursor, bool full, int64_t *offset) {
  *offset = 0;
  if (!cursor_take_word(cursor, TEXT("GMT"))) return false;
  int sign;
  int64_t hours, minutes = 0, seconds = 0;
  if (!cursor_sign(cursor, &sign)) return true;
  if (!cursor_digits(cursor, full ? 2 : 1, 2, &hours)) return false;
  if (cursor_sixtieths(cursor, true, &minutes))
    cursor_sixtieths(cursor, true, &seconds);
  else if (full)
    return false;
  *offset = sign * (hours * SECONDS_PER_HOUR + minutes * SECONDS_PER_MINUTE + seconds);
  return true;
}

// Steps

static ParseProblem parse_rare_step(Parser *parser, const DateStep *step) {
  DateCursor *cursor = &parser->cursor;
  int64_t value = 0;
  switch (step->kind) {
  case STEP_LITERAL: return take_literal(cursor, step->text) ? PARSE_DONE : PARSE_WANTED_LITERAL;
  case STEP_SHORT_YEAR:
    if (!take_number(cursor, step, &value)) return PARSE_WANTED_NUMBER;
    value += 2000;
    break;
  case STEP_FRACTION:
    if (!cursor_fraction(cursor, step->least, step->most, &value)) return PARSE_WANTED_NUMBER;
    break;
  case STEP_NAME:
    if (!take_name(cursor, step, &value)) return PARSE_WANTED_NAME;
    break;
  case STEP_OFFSET:
    if (!take_offset(cursor, step, &value)) return PARSE_WANTED_OFFSET;
    break;
  case STEP_GMT_OFFSET:
    if (!take_gmt_offset(cursor, step->style == NAME_FULL, &value)) return PARSE_WANTED_OFFSET;
    break;
  default: {
    ZoneSpelling spelling = step->kind == STEP_ZONE_ID ? SPELLING_ID
                            : step->style == NAME_FULL ? SPELLING_FULL
                                                       : SPELLING_SHORT;
    parser->fields->zone = zone_name_take(parser->names, cursor, spelling);
    return parser->fields->zone ? PARSE_DONE : PARSE_WANTED_ZONE;
  }
  }
  return set_field(parser->fields, step->field, value);
}

static inline ParseProblem parse_step(Parser *parser, const DateStep *step) {
  if (step->kind != STEP_NUMBER) return parse_rare_step(parser, step);
  int64_t value;
  if (!take_number(&parser->cursor, step, &value)) return PARSE_WANTED_NUMBER;
  return set_field(parser->fields, step->field, value);
}

// Spaces and then the field must fill the width exactly.
static ParseProblem parse_padded_step(Parser *parser, const DateStep *step) {
  DateCursor *cursor = &parser->cursor;
  const char *end = cursor->end;
  if (cursor_rest(*cursor).length < (size_t)step->padding) return PARSE_WANTED_NUMBER;
  cursor->end = cursor->at + step->padding;
  while (cursor_take(cursor, ' ')) continue;
  ParseProblem problem = parse_step(parser, step);
  if (!problem && !cursor_at_end(*cursor)) problem = PARSE_WANTED_NUMBER;
  cursor->end = end;
  return problem;
}

static ParseProblem parse_steps(Parser *parser, const DateStep *step, const DateStep *end);

static void parse_optional(Parser *parser, const DateStep *section) {
  DateCursor cursor = parser->cursor;
  uint32_t present = parser->fields->present;
  Zone *zone = parser->fields->zone;
  if (parse_steps(parser, section + 1, section + 1 + section->inner) == PARSE_DONE) return;
  parser->cursor = cursor;
  parser->fields->present = present;
  parser->fields->zone = zone;
}

// After a problem, the cursor is at the start of what did not match.
static ParseProblem parse_steps(Parser *parser, const DateStep *step, const DateStep *end) {
  for (; step != end; step++) {
    if (UNLIKELY(step->kind == STEP_OPTIONAL)) {
      parse_optional(parser, step);
      step += step->inner;
      continue;
    }
    const char *start = parser->cursor.at;
    ParseProblem problem =
        UNLIKELY(step->padding) ? parse_padded_step(parser, step) : parse_step(parser, step);
    if (UNLIKELY(problem)) {
      parser->cursor.at = start;
      return problem;
    }
    if (step->separator && !cursor_take(&parser->cursor, step->separator))
      return PARSE_WANTED_LITERAL;
  }
  return PARSE_DONE;
}

ParseProblem date_pattern_parse(const DatePattern *pattern, Text text, ZoneNames *names,
                                ParsedFields *fields, size_t *stop) {
  Parser parser = {cursor_of(text), fields, names};
  fields->present = 0;
  fields->zone = NULL;
  ParseProblem problem = pattern->count
                             ? parse_steps(&parser, pattern->steps, pattern->steps + pattern->count)
                             : PARSE_DONE;
  *stop = (size_t)(parser.cursor.at - text.bytes);
  return problem || cursor_at_end(parser.cursor) ? problem : PARSE_TEXT_LEFT;
}
