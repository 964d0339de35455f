#include "jdk/decimal_format.h"

#include <math.h>
#include <stdio.h>

#include "jdk/digits.h"

#define PER_MILLE TEXT("\u2030")

DecimalFormat decimal_format_fixed(int places) {
  return (DecimalFormat){.negative.prefix = TEXT("-"),
                         .least_whole = 1,
                         .least_fraction = places,
                         .most_fraction = places,
                         .group = 3};
}

// Patterns

// One side of a pattern's semicolon. Its digits are # and then 0 and then # again.
typedef struct Subpattern {
  Buffer *prefix;
  Buffer *suffix;
  bool has_number;
  int leading;
  int zeros;
  int trailing;
  int point; // how many digits stand before it, or -1
  int group; // how many stand between the last comma and the point, or -1
  int exponent_zeros;
  int shift;
} Subpattern;

typedef struct PatternReader {
  Text rest;
  const char *problem;
} PatternReader;

static bool take(PatternReader *reader, Text mark) {
  if (!text_starts_with(reader->rest, mark)) return false;
  reader->rest = text_from(reader->rest, mark.length);
  return true;
}

static bool at_number(const PatternReader *reader) {
  return reader->rest.length && reader->rest.bytes[0] && strchr("#0,.", reader->rest.bytes[0]);
}

static int digit_count(const Subpattern *part) {
  return part->leading + part->zeros + part->trailing;
}

static void read_number(PatternReader *reader, Subpattern *part) {
  for (; at_number(reader); reader->rest = text_from(reader->rest, 1)) {
    char mark = reader->rest.bytes[0];
    if (mark == ',') {
      part->group = 0;
    } else if (mark == '.') {
      if (part->point >= 0) reader->problem = "there are two points";
      part->point = digit_count(part);
    } else {
      if (mark == '0' && part->trailing) reader->problem = "a # stands between two zeros";
      ++*(mark == '0' ? &part->zeros : part->zeros ? &part->trailing : &part->leading);
      if (part->group >= 0 && part->point < 0) part->group++;
    }
  }
  if (!take(reader, TEXT("E"))) return;
  if (part->exponent_zeros) reader->problem = "there are two exponents";
  while (take(reader, TEXT("0"))) part->exponent_zeros++;
  if (!part->exponent_zeros || !digit_count(part))
    reader->problem = "an E needs a digit before it and a 0 after it";
}

// Java takes the digits of a negative number from the positive pattern.
static void skip_number(PatternReader *reader) {
  while (at_number(reader) || text_starts_with(reader->rest, TEXT("E")))
    reader->rest = text_from(reader->rest, 1);
}

static void read_affix_item(PatternReader *reader, Subpattern *part, bool quoted) {
  Buffer *affix = part->has_number ? part->suffix : part->prefix;
  if (!quoted && take(reader, TEXT("\u00A4\u00A4"))) return buffer_add(affix, TEXT("XXX"));
  int shift = reader->rest.bytes[0] == '%' ? 2 : text_starts_with(reader->rest, PER_MILLE) ? 3 : 0;
  if (shift && !quoted) {
    if (part->shift) reader->problem = "there is more than one percent or per mille sign";
    part->shift = shift;
  }
  buffer_add_byte(affix, reader->rest.bytes[0]);
  reader->rest = text_from(reader->rest, 1);
}

static Subpattern read_subpattern(Arena *arena, PatternReader *reader, bool negative) {
  Subpattern part = {buffer_new(arena), buffer_new(arena), .point = -1, .group = -1};
  bool quoted = false;
  while (reader->rest.length) {
    if (take(reader, TEXT("''"))) {
      buffer_add_byte(part.has_number ? part.suffix : part.prefix, '\'');
    } else if (take(reader, TEXT("'"))) {
      quoted = !quoted;
    } else if (!quoted && at_number(reader)) {
      part.has_number = true;
      negative ? skip_number(reader) : read_number(reader, &part);
    } else if (!quoted && take(reader, TEXT(";"))) {
      if (negative || !part.has_number) reader->problem = "a ; may only follow the first number";
      break;
    } else {
      read_affix_item(reader, &part, quoted);
    }
  }
  if (quoted) reader->problem = "the quote is not closed";
  return part;
}

static const char *settle_digits(Subpattern part, DecimalFormat *format) {
  int total = digit_count(&part);
  // With a point and no zero, the digit next to the point counts as one.
  if (!part.zeros && part.leading && part.point >= 0) {
    part.leading = GREATER(part.point, 1) - 1;
    part.zeros = 1;
  }
  int point = part.point < 0 ? total : part.point;
  if (point < part.leading || point > part.leading + part.zeros)
    return "a # stands nearer to the point than a 0";
  if (part.group == 0) return "a comma must stand before a digit of the whole part";
  format->least_whole = point - part.leading;
  format->most_whole = point;
  format->least_fraction = part.leading + part.zeros - point;
  format->most_fraction = total - point;
  format->least_exponent = part.exponent_zeros;
  format->group = GREATER(part.group, 0);
  format->shift = part.shift;
  format->always_point = part.point == 0 || part.point == total;
  return NULL;
}

static Affixes affixes_of(const Subpattern *part) {
  return (Affixes){buffer_text(part->prefix), buffer_text(part->suffix)};
}

const char *decimal_format_parse(Arena *arena, Text pattern, DecimalFormat *format) {
  if (!pattern.length) return "it is empty";
  PatternReader reader = {pattern};
  Subpattern positive = read_subpattern(arena, &reader, false);
  Subpattern negative = reader.rest.length ? read_subpattern(arena, &reader, true) : positive;
  *format = (DecimalFormat){affixes_of(&positive), affixes_of(&negative)};
  if (text_equal(format->positive.prefix, format->negative.prefix) &&
      text_equal(format->positive.suffix, format->negative.suffix)) {
    Buffer *prefix = buffer_new(arena);
    buffer_add_byte(prefix, '-');
    buffer_add(prefix, format->positive.prefix);
    format->negative.prefix = buffer_text(prefix);
  }
  return reader.problem ? reader.problem : settle_digits(positive, format);
}

// Numbers

static void add_plain(Buffer *out, const DecimalFormat *format, const Digits *digits) {
  int64_t point = digits->point;
  int64_t whole = GREATER(point, format->least_whole);
  int64_t fraction = GREATER(digits->count - point, format->least_fraction);
  if (!whole && !fraction) whole = 1;
  digits_add(out, digits, point - whole, point, format->group);
  if (fraction || format->always_point) buffer_add_byte(out, '.');
  digits_add(out, digits, point, point + fraction, 0);
}

static void add_scientific(Buffer *out, const DecimalFormat *format, const Digits *digits) {
  int whole = format->least_whole;
  int step = format->most_whole;
  // As in ##0.0E0, where the exponent is a multiple of three.
  bool engineering = step > 1 && step > whole;
  if (engineering) whole = digits->count ? ((digits->point - 1) % step + step) % step + 1 : 1;
  int count = GREATER(digits->count, format->least_whole + format->least_fraction);
  digits_add(out, digits, 0, whole, 0);
  if (count > whole || format->always_point) buffer_add_byte(out, '.');
  digits_add(out, digits, whole, count, 0);
  int exponent = digits->count ? digits->point - whole : 0;
  buffer_add_format(out, "E%s%0*d", exponent < 0 ? "-" : "", format->least_exponent,
                    exponent < 0 ? -exponent : exponent);
}

static int64_t digits_kept(const DecimalFormat *format, const Digits *digits) {
  return (int64_t)format->most_fraction +
         (format->least_exponent ? format->most_whole : digits->point);
}

static void add_number(Buffer *out, const DecimalFormat *format, bool negative, Digits digits) {
  int64_t kept = digits_kept(format, &digits);
  digits_round(&digits, kept, digits_at(&digits, kept - 1) % 2);
  const Affixes *affixes = negative ? &format->negative : &format->positive;
  buffer_add(out, affixes->prefix);
  (format->least_exponent ? add_scientific : add_plain)(out, format, &digits);
  buffer_add(out, affixes->suffix);
}

// Java gives a double or a long no more digits than a double can need.
static DecimalFormat within_double(DecimalFormat format) {
  enum { MOST_WHOLE = 309, MOST_FRACTION = 340 };
  format.least_whole = LESSER(format.least_whole, MOST_WHOLE);
  format.most_whole = LESSER(format.most_whole, MOST_WHOLE);
  format.least_fraction = LESSER(format.least_fraction, MOST_FRACTION);
  format.most_fraction = LESSER(format.most_fraction, MOST_FRACTION);
  return format;
}

// A tie in a double's short digits is mostly none in its exact value, which then decides.
static void settle_tie(Digits *digits, int64_t kept, double magnitude) {
  if (!digits_tie(digits, kept)) return;
  // Java takes 5.0E-4 for an exact tie, and no whole number for one.
  if (kept == 0 && magnitude < 1e-3) return;
  if (magnitude < 0x1p63 && magnitude == floor(magnitude)) return digits_round(digits, kept, true);
  enum { EXACT_DIGITS = 80 };
  char exact[EXACT_DIGITS + 16];
  (void)snprintf(exact, sizeof exact, "%.*e", EXACT_DIGITS, magnitude);
  exact[1] = exact[0];
  const char *dropped = exact + 1 + kept;
  if (*dropped != '5' || dropped[1 + strspn(dropped + 1, "0")] != 'e')
    digits_round(digits, kept, *dropped >= '5');
}

void decimal_format_add_real(Buffer *out, const DecimalFormat *format, double real) {
  if (isnan(real)) return buffer_add(out, TEXT("NaN"));
  real *= format->shift == 0 ? 1 : format->shift == 2 ? 100 : 1000;
  if (isinf(real)) {
    const Affixes *affixes = real < 0 ? &format->negative : &format->positive;
    buffer_add(out, affixes->prefix);
    buffer_add(out, TEXT("\u221E"));
    return buffer_add(out, affixes->suffix);
  }
  DecimalFormat limited = within_double(*format);
  Digits digits = digits_legacy(real);
  settle_tie(&digits, digits_kept(&limited, &digits), fabs(real));
  add_number(out, &limited, signbit(real), digits);
}

void decimal_format_add_integer(Buffer *out, const DecimalFormat *format, int64_t integer) {
  DecimalFormat limited = within_double(*format);
  decimal_format_add_decimal(out, &limited, integer, 0);
}

void decimal_format_add_decimal(Buffer *out, const DecimalFormat *format, Int128 unscaled,
                                int scale) {
  UInt128 magnitude = (UInt128)(unscaled < 0 ? -unscaled : unscaled);
  add_number(out, format, unscaled < 0, digits_of(magnitude, format->shift - scale));
}
