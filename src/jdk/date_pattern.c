// Compiles a date pattern. A run of one letter is a field, and its length picks the form.
#include "jdk/date_pattern.h"

enum { MAX_DIGITS = 19, MAX_STEP_TEXT = 24 };

// Steps for runs of letters. One with no `kind`, an empty literal, stands for a run that is
// refused.

static const DateStep refused = {STEP_LITERAL};

static DateStep number(DateField field, int least, int most, SignStyle sign) {
  if (least > most) return refused;
  return (DateStep){STEP_NUMBER, field, .least = least, .most = most, .sign = sign};
}

// One letter takes any number of digits, and two letters exactly two.
static DateStep small_number(DateField field, int count) {
  return count == 1 ? number(field, 1, MAX_DIGITS, SIGN_IF_NEGATIVE)
                    : number(field, count, 2, SIGN_NONE);
}

static DateStep year(DateField field, int count, SignStyle sign) {
  if (count == 2) return (DateStep){STEP_SHORT_YEAR, field, .least = 2, .most = 2};
  return number(field, count, MAX_DIGITS, sign);
}

static DateStep styled(StepKind kind, DateField field, int count) {
  if (count > 5) return refused;
  NameStyle style = count < 4 ? NAME_SHORT : count == 4 ? NAME_FULL : NAME_NARROW;
  return (DateStep){kind, field, .style = style};
}

static DateStep name(DateField field, int count) {
  return styled(STEP_NAME, field, count);
}

// The forms +01[30], +0130, +01:30, +0130[45] and +01:30[:45], for one to five letters.
static DateStep offset(int count, bool zero_is_z) {
  if (count > 5) return refused;
  bool colons = count == 3 || count == 5;
  Text zero = count == 1 ? TEXT("+00") : colons ? TEXT("+00:00") : TEXT("+0000");
  return (DateStep){STEP_OFFSET,           FIELD_OFFSET,
                    .colons = colons,      .optional_minutes = count == 1,
                    .seconds = count >= 4, .text = zero_is_z ? TEXT("Z") : zero};
}

static DateStep zone_step(char letter, int count) {
  switch (letter) {
  case 'V': return count == 2 ? (DateStep){STEP_ZONE_ID} : refused;
  case 'z': return count <= 4 ? styled(STEP_ZONE_NAME, FIELD_OFFSET, count) : refused;
  case 'O':
    return count == 1 || count == 4 ? styled(STEP_GMT_OFFSET, FIELD_OFFSET, count) : refused;
  case 'X': return offset(count, true);
  case 'x': return offset(count, false);
  case 'Z':
    if (count == 4) return styled(STEP_GMT_OFFSET, FIELD_OFFSET, count);
    return count < 4 ? offset(2, false) : offset(count, true);
  default: return refused;
  }
}

static DateStep time_step(char letter, int count) {
  switch (letter) {
  case 'a': return count == 1 ? name(FIELD_HALF_DAY, count) : refused;
  case 'B': return count == 1 || count >= 4 ? name(FIELD_DAY_PERIOD, count) : refused;
  case 'H': return small_number(FIELD_HOUR, count);
  case 'k': return small_number(FIELD_CLOCK_HOUR, count);
  case 'K': return small_number(FIELD_HALF_DAY_HOUR, count);
  case 'h': return small_number(FIELD_HALF_DAY_CLOCK_HOUR, count);
  case 'm': return small_number(FIELD_MINUTE, count);
  case 's': return small_number(FIELD_SECOND, count);
  case 'S':
    if (count > 9) return refused;
    return (DateStep){STEP_FRACTION, FIELD_NANOSECOND, .least = count, .most = count};
  case 'A': return number(FIELD_MILLISECOND_OF_DAY, count, MAX_DIGITS, SIGN_NONE);
  case 'n': return number(FIELD_NANOSECOND, count, MAX_DIGITS, SIGN_NONE);
  case 'N': return number(FIELD_NANOSECOND_OF_DAY, count, MAX_DIGITS, SIGN_NONE);
  default: return zone_step(letter, count);
  }
}

static DateStep formatter_step(char letter, int count) {
  SignStyle year_sign = count < 4 ? SIGN_IF_NEGATIVE : SIGN_IF_WIDE;
  switch (letter) {
  case 'G': return name(FIELD_ERA, count);
  case 'u': return year(FIELD_YEAR, count, year_sign);
  case 'y': return year(FIELD_YEAR_OF_ERA, count, year_sign);
  case 'Y': return year(FIELD_WEEK_YEAR, count, year_sign);
  case 'Q':
  case 'q': return count <= 2 ? small_number(FIELD_QUARTER, count) : name(FIELD_QUARTER, count);
  case 'M':
  case 'L': return count <= 2 ? small_number(FIELD_MONTH, count) : name(FIELD_MONTH, count);
  case 'w': return number(FIELD_WEEK_OF_YEAR, count, 2, SIGN_NONE);
  case 'W': return number(FIELD_WEEK_OF_MONTH, count, 1, SIGN_NONE);
  case 'F': return count == 1 ? small_number(FIELD_ALIGNED_WEEK, count) : refused;
  case 'd': return small_number(FIELD_DAY_OF_MONTH, count);
  case 'D':
    return count == 1 ? small_number(FIELD_DAY_OF_YEAR, count)
                      : number(FIELD_DAY_OF_YEAR, count, 3, SIGN_NONE);
  case 'g': return number(FIELD_JULIAN_DAY, count, MAX_DIGITS, SIGN_IF_NEGATIVE);
  case 'E': return name(FIELD_WEEKDAY, count);
  case 'e':
  case 'c':
    if (count > 2) return name(FIELD_WEEKDAY, count);
    return number(FIELD_US_WEEKDAY, count, letter == 'c' ? 1 : count, SIGN_NONE);
  default: return time_step(letter, count);
  }
}

static DateStep simple_step(char letter, int count) {
  static const char number_letters[] = "yYMLwWFdDuHkKhmsS";
  static const DateField number_fields[] = {FIELD_YEAR_OF_ERA,   FIELD_WEEK_YEAR,
                                            FIELD_MONTH,         FIELD_MONTH,
                                            FIELD_WEEK_OF_YEAR,  FIELD_WEEK_OF_MONTH,
                                            FIELD_ALIGNED_WEEK,  FIELD_DAY_OF_MONTH,
                                            FIELD_DAY_OF_YEAR,   FIELD_WEEKDAY,
                                            FIELD_HOUR,          FIELD_CLOCK_HOUR,
                                            FIELD_HALF_DAY_HOUR, FIELD_HALF_DAY_CLOCK_HOUR,
                                            FIELD_MINUTE,        FIELD_SECOND,
                                            FIELD_MILLISECOND};
  bool month_name = (letter == 'M' || letter == 'L') && count > 2;
  bool short_year = (letter == 'y' || letter == 'Y') && count == 2;
  if (month_name || short_year || letter == 'E' || letter == 'z')
    return formatter_step(letter, LESSER(count, 4));
  if (letter == 'G' || letter == 'a' || letter == 'Z') return formatter_step(letter, 1);
  if (letter == 'X') return count <= 3 ? offset(count, true) : refused;
  const char *found = strchr(number_letters, letter);
  if (!found) return refused;
  return number(number_fields[found - number_letters], count, GREATER(count, MAX_DIGITS),
                SIGN_IF_NEGATIVE);
}

// The pattern's text

#define NO_STEP SIZE_MAX

typedef struct Compiler {
  Arena *arena;
  Text text;
  size_t at;
  DateDialect dialect;
  DatePattern *pattern;
  size_t leading_number; // the step that leaves digits to the numbers right after it
  bool may_separate;     // the last step can take a separator
  size_t open[DATE_PATTERN_MAX_DEPTH];
  size_t depth;
} Compiler;

static void refuse(Compiler *compiler, size_t at, const char *problem) {
  compiler->pattern->problem = problem;
  compiler->pattern->problem_at = at;
}

static void refuse_unsupported(Compiler *compiler, size_t at, const char *problem) {
  refuse(compiler, at, problem);
  compiler->pattern->unsupported = true;
}

// In yyyyMMdd the year, which may have any width, must leave four digits unread.
static void reserve_digits(Compiler *compiler, const DateStep *step) {
  bool fixed = step->least == step->most && step->sign == SIGN_NONE;
  if (!step->least || step->padding)
    compiler->leading_number = NO_STEP;
  else if (fixed && compiler->leading_number != NO_STEP)
    compiler->pattern->steps[compiler->leading_number].reserved += step->most;
  else if (!fixed) {
    if (compiler->leading_number != NO_STEP)
      compiler->pattern->steps[compiler->leading_number].reserved = 0;
    compiler->leading_number = compiler->pattern->count;
  }
}

static const Text *list_names(Arena *arena, const DateStep *step) {
  Text *names = ARENA_ARRAY(arena, Text, DATE_NAME_COUNT);
  for (int value = 0; value < DATE_NAME_COUNT; value++)
    names[value] = date_field_name(step->field, step->style, value);
  return names;
}

static void add_step(Compiler *compiler, DateStep step) {
  if (step.kind == STEP_NAME) step.names = list_names(compiler->arena, &step);
  DatePattern *pattern = compiler->pattern;
  bool zone = step.kind == STEP_ZONE_ID || step.kind == STEP_ZONE_NAME;
  pattern->longest += (zone ? ZONE_MAX_NAME : MAX_STEP_TEXT) + step.text.length +
                      (size_t)(step.least + step.padding);
  reserve_digits(compiler, &step);
  ARENA_APPEND(compiler->arena, pattern->steps, pattern->count, step);
  compiler->may_separate = step.kind != STEP_OPTIONAL;
}

static void add_literal(Compiler *compiler, Text text) {
  char first = text.bytes[0];
  if (text.length == 1 && first > 0 && !ascii_is_letter(first) && compiler->may_separate) {
    compiler->pattern->steps[compiler->pattern->count - 1].separator = first;
    compiler->pattern->longest++;
    compiler->leading_number = NO_STEP;
    compiler->may_separate = false;
  } else {
    add_step(compiler, (DateStep){STEP_LITERAL, .text = text});
  }
}

static int take_run(Compiler *compiler) {
  size_t start = compiler->at;
  Text text = compiler->text;
  while (compiler->at < text.length && text.bytes[compiler->at] == text.bytes[start])
    compiler->at++;
  return (int)(compiler->at - start);
}

static void compile_letters(Compiler *compiler) {
  bool formatter = compiler->dialect == DIALECT_FORMATTER;
  Text text = compiler->text;
  int padding = formatter && text.bytes[compiler->at] == 'p' ? take_run(compiler) : 0;
  size_t start = compiler->at;
  if (start == text.length || !ascii_is_letter(text.bytes[start])) {
    refuse(compiler, start - 1, "the padding letter p must stand before a field");
    return;
  }
  char letter = text.bytes[start];
  int count = take_run(compiler);
  DateStep (*step_for)(char, int) = formatter ? formatter_step : simple_step;
  DateStep step = step_for(letter, count);
  step.padding = padding;
  if (step.kind != STEP_LITERAL)
    add_step(compiler, step);
  else if (formatter && letter == 'v' && (count == 1 || count == 4))
    refuse_unsupported(compiler, start, "the letter v, a generic zone name, is not supported");
  else if (step_for(letter, 1).kind != STEP_LITERAL || step_for(letter, 2).kind != STEP_LITERAL)
    refuse(compiler, start, "this field cannot be written with that many letters");
  else
    refuse(compiler, start, "this letter is no field; put plain text in quotes, as in 'T'");
}

// 'text', in which two quotes stand for one. So do two quotes alone.
static void compile_quoted(Compiler *compiler) {
  Text text = compiler->text;
  size_t opening = compiler->at;
  if (text_starts_with(text_from(text, opening), TEXT("''")) &&
      (compiler->dialect == DIALECT_SIMPLE ||
       !text_starts_with(text_from(text, opening), TEXT("'''")))) {
    add_literal(compiler, TEXT("'"));
    compiler->at += 2;
    return;
  }
  for (bool doubled = true; doubled;) {
    size_t start = compiler->at + 1;
    size_t quote = text_find_byte(text, start, '\'');
    if (quote == TEXT_NOWHERE) {
      refuse(compiler, opening, "this quote is never closed");
      return;
    }
    doubled = text_starts_with(text_from(text, quote), TEXT("''"));
    if (quote + doubled > start) add_literal(compiler, text_slice(text, start, quote + doubled));
    compiler->at = quote + 1;
  }
}

static void close_section(Compiler *compiler) {
  size_t opening = compiler->open[--compiler->depth];
  compiler->pattern->steps[opening].inner = compiler->pattern->count - opening - 1;
  compiler->leading_number = NO_STEP;
  compiler->may_separate = false;
}

static void compile_symbol(Compiler *compiler) {
  size_t at = compiler->at++;
  char symbol = compiler->text.bytes[at];
  if (symbol == '[' && compiler->depth == DATE_PATTERN_MAX_DEPTH) {
    refuse_unsupported(compiler, at, "hivesh's limit is 32 optional sections within each other");
  } else if (symbol == '[') {
    compiler->open[compiler->depth++] = compiler->pattern->count;
    add_step(compiler, (DateStep){STEP_OPTIONAL});
  } else if (symbol != ']') {
    refuse(compiler, at, "#, { and } are reserved; put them in quotes");
  } else if (compiler->depth) {
    close_section(compiler);
  } else {
    refuse(compiler, at, "this ] closes no [; put it in quotes");
  }
}

static bool is_symbol(const Compiler *compiler, char byte) {
  return compiler->dialect == DIALECT_FORMATTER && byte && strchr("[]{}#", byte);
}

static void compile_plain(Compiler *compiler) {
  size_t start = compiler->at;
  for (; compiler->at < compiler->text.length; compiler->at++) {
    char byte = compiler->text.bytes[compiler->at];
    if (ascii_is_letter(byte) || byte == '\'' || is_symbol(compiler, byte)) break;
  }
  add_literal(compiler, text_slice(compiler->text, start, compiler->at));
}

static DatePattern *compile(Arena *arena, Text text, DateDialect dialect) {
  DatePattern *pattern = ARENA_NEW(arena, DatePattern);
  Compiler compiler = {arena, .dialect = dialect, .pattern = pattern, .leading_number = NO_STEP};
  if (text.length > DATE_PATTERN_MAX_LENGTH) {
    refuse_unsupported(&compiler, DATE_PATTERN_MAX_LENGTH, "hivesh's limit is 4,096 bytes");
    return pattern;
  }
  compiler.text = text_copy(arena, text);
  while (compiler.at < text.length && !pattern->problem) {
    char byte = text.bytes[compiler.at];
    if (ascii_is_letter(byte))
      compile_letters(&compiler);
    else if (byte == '\'')
      compile_quoted(&compiler);
    else if (is_symbol(&compiler, byte))
      compile_symbol(&compiler);
    else
      compile_plain(&compiler);
  }
  while (compiler.depth) close_section(&compiler);
  return pattern;
}

const DatePattern *date_pattern_compile(Arena *arena, Text text, DateDialect dialect) {
  DatePattern *pattern = compile(arena, text, dialect);
  if (pattern->problem) pattern->simple_only = !compile(arena, text, DIALECT_SIMPLE)->problem;
  return pattern;
}
