#include "jdk/formatter_specifier.h"

#include "base/ascii.h"
#include "base/utf8.h"
#include "jdk/integer.h"

#define TOO_LARGE ((int64_t)INT32_MAX + 1)

typedef struct Conversion {
  const char *letters;
  unsigned flags; // that it takes, besides FLAG_LEFT and FLAG_PREVIOUS
  bool takes_precision;
} Conversion;

static const Conversion conversions[] = {
    {"sSbBhH", 0, true},
    {"cCtT%n", 0},
    {"d", FLAGS_OF_SIGN | FLAG_ZEROS | FLAG_GROUPS},
    {"oxX", FLAGS_OF_SIGN | FLAG_ZEROS | FLAG_ALTERNATE},
    {"f", FLAGS_OF_SIGN | FLAG_ZEROS | FLAG_ALTERNATE | FLAG_GROUPS, true},
    {"eE", FLAGS_OF_SIGN | FLAG_ZEROS | FLAG_ALTERNATE, true},
    {"gG", FLAGS_OF_SIGN | FLAG_ZEROS | FLAG_GROUPS, true},
    {"aA", FLAG_PLUS | FLAG_SPACE | FLAG_ZEROS | FLAG_ALTERNATE, true},
};

static bool take_byte(Text format, size_t *at, char byte) {
  bool there = *at < format.length && format.bytes[*at] == byte;
  *at += there;
  return there;
}

static int64_t take_number(Text format, size_t *at) {
  int64_t number;
  size_t digits = integer_read_digits(text_from(format, *at), &number);
  *at += digits;
  return digits ? LESSER(number, TOO_LARGE) : -1;
}

// False if one is given twice.
static bool take_flags(Text format, size_t *at, unsigned *flags) {
  for (bool once = true;; ++*at) {
    size_t which =
        *at < format.length ? text_find_byte(TEXT("-#+ 0,(<"), 0, format.bytes[*at]) : TEXT_NOWHERE;
    if (which == TEXT_NOWHERE) return once;
    once = once && !(*flags & 1U << which);
    *flags |= 1U << which;
  }
}

static bool has_both(const Specifier *specifier, unsigned flags) {
  return (specifier->flags & flags) == flags;
}

static const char *check(const Specifier *specifier, const Conversion *conversion) {
  bool literal = specifier->conversion == '%' || specifier->conversion == 'n';
  unsigned allowed = conversion->flags | FLAG_LEFT | (literal ? 0 : FLAG_PREVIOUS);
  if (specifier->index == 0) return "counts the arguments from 0, not from 1";
  if (GREATER(specifier->index, GREATER(specifier->width, specifier->precision)) == TOO_LARGE)
    return "holds a number that is too large";
  if (specifier->flags & ~allowed) return "has a flag that does not suit it";
  if (specifier->precision >= 0 && !conversion->takes_precision) return "takes no precision";
  if (specifier->width >= 0 && specifier->conversion == 'n') return "takes no width";
  if (specifier->width < 0 && (specifier->flags & (FLAG_LEFT | FLAG_ZEROS))) return "needs a width";
  if (has_both(specifier, FLAG_PLUS | FLAG_SPACE) || has_both(specifier, FLAG_LEFT | FLAG_ZEROS))
    return "has flags that contradict each other";
  return NULL;
}

const char *specifier_read(Text format, size_t *at, Specifier *specifier) {
  *specifier = (Specifier){.precision = -1};
  size_t start = *at;
  specifier->index = take_number(format, at);
  if (specifier->index < 0 || !take_byte(format, at, '$')) {
    specifier->index = -1;
    *at = start;
  }
  bool flags_once = take_flags(format, at, &specifier->flags);
  specifier->width = take_number(format, at);
  bool complete =
      !take_byte(format, at, '.') || (specifier->precision = take_number(format, at)) >= 0;
  uint32_t letter = *at < format.length ? utf8_next(format, at) : 0;
  specifier->conversion = ascii_lower((int)letter);
  specifier->upper_case = ascii_is_upper((int)letter);
  if (specifier->conversion == 't' && *at < format.length) utf8_next(format, at);
  for (size_t i = 0; complete && letter && letter < 0x80 && i < COUNT_OF(conversions); i++)
    if (strchr(conversions[i].letters, (int)letter))
      return flags_once ? check(specifier, &conversions[i]) : "has a flag twice";
  return "is no conversion that Java knows; write %% for a percent sign";
}
