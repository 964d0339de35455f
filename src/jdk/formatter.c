#include "jdk/formatter.h"

#include <inttypes.h>

#include "base/utf8.h"
#include "jdk/digits.h"
#include "jdk/formatter_specifier.h"
#include "jdk/hash_code.h"
#include "jdk/letter_case.h"
#include "jdk/number.h"
#include "jdk/utf16.h"

enum { USUAL_PRECISION = 6, HEX_FRACTION_DIGITS = 13 };

static const char unsupported_time[] = "formats a time; use from_unixtime or date_format";
static const char unsupported_hash[] = "takes the hash code of this type";

// One argument's text, as it is being added to `out`.
typedef struct Item {
  Buffer *out;
  Arena *arena;
  Specifier specifier;
  size_t start;
  size_t zeros_at; // where FLAG_ZEROS pads; TEXT_NOWHERE to pad with spaces
} Item;

static bool has(const Item *item, unsigned flags) {
  return item->specifier.flags & flags;
}

static Text item_text(const Item *item) {
  return text_from(buffer_text(item->out), item->start);
}

static void replace_item(Item *item, Text text) {
  text = text_copy(item->arena, text);
  item->out->length = item->start;
  buffer_add(item->out, text);
}

static void cut_to_precision(Item *item) {
  if (item->specifier.precision >= 0)
    replace_item(item,
                 utf16_slice(item->arena, item_text(item), 0, (size_t)item->specifier.precision));
}

static void pad_to_width(Item *item) {
  int64_t missing = item->specifier.width - (int64_t)utf16_length(item_text(item));
  if (missing <= 0) return;
  Buffer *out = item->out;
  bool zeros = has(item, FLAG_ZEROS) && item->zeros_at != TEXT_NOWHERE;
  size_t at = zeros ? item->zeros_at : has(item, FLAG_LEFT) ? out->length : item->start;
  buffer_reserve(out, (size_t)missing);
  memmove(out->bytes + at + missing, out->bytes + at, out->length - at);
  memset(out->bytes + at, zeros ? '0' : ' ', (size_t)missing);
  out->length += (size_t)missing;
}

static void open_sign(Item *item, bool negative) {
  if (negative)
    buffer_add_byte(item->out, has(item, FLAG_PARENTHESES) ? '(' : '-');
  else if (has(item, FLAG_PLUS | FLAG_SPACE))
    buffer_add_byte(item->out, has(item, FLAG_PLUS) ? '+' : ' ');
  item->zeros_at = item->out->length;
}

static void close_sign(Item *item, bool negative) {
  if (negative && has(item, FLAG_PARENTHESES)) buffer_add_byte(item->out, ')');
}

// Numbers

static void add_fixed(Item *item, const Digits *digits, int64_t places) {
  int64_t point = digits->point;
  digits_add(item->out, digits, LESSER(point - 1, 0), point, has(item, FLAG_GROUPS) ? 3 : 0);
  if (places || has(item, FLAG_ALTERNATE)) buffer_add_byte(item->out, '.');
  digits_add(item->out, digits, point, point + places, 0);
}

static void add_scientific(Item *item, Digits digits, int64_t places) {
  int exponent = digits.count ? digits.point - 1 : 0;
  digits.point = 1;
  add_fixed(item, &digits, places);
  buffer_add_format(item->out, "e%+03d", exponent);
}

// Java rounds the shortest digits half up, and not the exact value.
static void add_decimal_real(Item *item, double real) {
  Digits digits = digits_shortest(real);
  int64_t precision = item->specifier.precision < 0 ? USUAL_PRECISION : item->specifier.precision;
  if (item->specifier.conversion == 'f') {
    digits_round(&digits, digits.point + precision, true);
    return add_fixed(item, &digits, precision);
  }
  bool general = item->specifier.conversion == 'g';
  int64_t kept = general ? GREATER(precision, 1) : precision + 1;
  digits_round(&digits, kept, true);
  if (general && digits.point >= -3 && digits.point <= kept)
    add_fixed(item, &digits, kept - (digits.count ? digits.point : 1));
  else
    add_scientific(item, digits, kept - 1);
}

static void add_hexadecimal_real(Item *item, double magnitude) {
  int64_t places = item->specifier.precision < 0 ? HEX_FRACTION_DIGITS : item->specifier.precision;
  int kept = (int)LESSER(GREATER(places, 1), HEX_FRACTION_DIGITS);
  int exponent = magnitude == 0 ? 0 : ilogb(magnitude);
  if (kept == HEX_FRACTION_DIGITS) exponent = GREATER(exponent, -1022); // subnormals start with 0
  uint64_t bits = (uint64_t)nearbyint(ldexp(magnitude, 4 * kept - exponent));
  if (bits >> (4 * kept) == 2) {
    bits /= 2;
    exponent++;
  }
  while (kept > 1 && bits % 16 == 0) {
    bits /= 16;
    kept--;
  }
  Buffer *out = item->out;
  buffer_add(out, TEXT("0x"));
  item->zeros_at = out->length;
  uint64_t whole = bits >> (4 * kept);
  buffer_add_format(out, "%" PRIu64 ".%0*" PRIx64, whole, kept, bits - (whole << (4 * kept)));
  int64_t trailing = GREATER(item->specifier.precision - kept, 0);
  buffer_add_repeated(out, '0', (size_t)trailing);
  buffer_add_format(out, "p%d", exponent);
  // Java counts the zeros to pad with before it has added those.
  if (has(item, FLAG_ZEROS)) item->specifier.width += trailing;
}

static void add_real(Item *item, double real) {
  if (isnan(real)) return buffer_add(item->out, TEXT("NaN"));
  open_sign(item, signbit(real));
  if (isinf(real)) {
    item->zeros_at = TEXT_NOWHERE;
    buffer_add(item->out, TEXT("Infinity"));
  } else {
    (item->specifier.conversion == 'a' ? add_hexadecimal_real : add_decimal_real)(item, fabs(real));
  }
  close_sign(item, signbit(real));
}

static const char *add_integer(Item *item, const FormatArgument *argument) {
  uint64_t bits = (uint64_t)argument->integer;
  if (item->specifier.conversion == 'd') {
    bool negative = argument->integer < 0;
    Digits digits = digits_of(negative ? 0 - bits : bits, 0);
    open_sign(item, negative);
    add_fixed(item, &digits, 0);
    close_sign(item, negative);
    return NULL;
  }
  if (has(item, FLAGS_OF_SIGN)) return "shows no sign, and so takes no flag for one";
  bool octal = item->specifier.conversion == 'o';
  if (has(item, FLAG_ALTERNATE)) buffer_add_string(item->out, octal ? "0" : "0x");
  item->zeros_at = item->out->length;
  buffer_add_format(item->out, octal ? "%" PRIo64 : "%" PRIx64,
                    bits & UINT64_MAX >> (64 - argument->bits));
  return NULL;
}

// Any argument

static void add_string(Buffer *out, const FormatArgument *argument) {
  switch (argument->kind) {
  case ARGUMENT_NULL: buffer_add(out, TEXT("null")); break;
  case ARGUMENT_BOOLEAN: buffer_add_string(out, argument->integer ? "true" : "false"); break;
  case ARGUMENT_INTEGER: buffer_add_integer(out, argument->integer); break;
  case ARGUMENT_REAL: number_print(out, argument->real, argument->bits == 32); break;
  default: buffer_add(out, argument->text);
  }
}

static uint32_t hash_code(Arena *arena, const FormatArgument *argument) {
  if (argument->kind == ARGUMENT_BOOLEAN) return argument->integer ? 1231 : 1237;
  if (argument->kind == ARGUMENT_INTEGER)
    return argument->bits == 64 ? hash_code_long(argument->integer) : (uint32_t)argument->integer;
  if (argument->kind == ARGUMENT_REAL)
    return argument->bits == 64 ? hash_code_long(java_double_bits(argument->real))
                                : (uint32_t)java_float_bits((float)argument->real);
  size_t count = 0;
  const uint16_t *units = utf16_units(arena, argument->text, &count);
  return hash_code_units(units, count);
}

static const char *add_general(Item *item, const FormatArgument *argument) {
  if (item->specifier.conversion == 'b') {
    bool truth =
        argument->kind == ARGUMENT_BOOLEAN ? argument->integer : argument->kind != ARGUMENT_NULL;
    buffer_add_string(item->out, truth ? "true" : "false");
  } else if (item->specifier.conversion == 'h' && argument->kind != ARGUMENT_NULL) {
    if (argument->kind == ARGUMENT_OBJECT) return unsupported_hash;
    buffer_add_format(item->out, "%" PRIx32, hash_code(item->arena, argument));
  } else {
    add_string(item->out, argument);
  }
  cut_to_precision(item);
  return NULL;
}

// Returns what is wrong, or NULL.
static const char *add_argument(Item *item, const FormatArgument *argument) {
  char conversion = item->specifier.conversion;
  bool integer = argument->kind == ARGUMENT_INTEGER;
  if (conversion == 't')
    return argument->kind == ARGUMENT_NULL || (integer && argument->bits == 64)
               ? unsupported_time
               : "needs a bigint of milliseconds; use date_format";
  if (argument->kind == ARGUMENT_NULL || strchr("sbh", conversion))
    return add_general(item, argument);
  if (strchr("dox", conversion))
    return integer ? add_integer(item, argument) : "needs an integer; cast the argument, or use %s";
  if (conversion == 'c') {
    if (!integer || argument->bits == 64 || argument->integer < 0 || argument->integer > 0x10FFFF)
      return "needs an int that is the number of a character";
    utf8_add(item->out, (uint32_t)argument->integer);
    return NULL;
  }
  if (argument->kind != ARGUMENT_REAL)
    return "needs a double, a float or a decimal; cast the argument, or use %s";
  add_real(item, argument->real);
  return NULL;
}

// Which argument a specifier takes.
typedef struct ArgumentCursor {
  const FormatArgument *arguments;
  size_t count;
  size_t ordinary; // how many specifiers without an index have gone by
  size_t last;     // the number of the one taken last, from 1
} ArgumentCursor;

static const char *add_item(Item *item, ArgumentCursor *cursor) {
  const Specifier *specifier = &item->specifier;
  if (specifier->conversion == '%' || specifier->conversion == 'n') {
    buffer_add_byte(item->out, specifier->conversion == 'n' ? '\n' : '%');
  } else {
    if (!has(item, FLAG_PREVIOUS))
      cursor->last = specifier->index > 0 ? (size_t)specifier->index : ++cursor->ordinary;
    if (!cursor->last || cursor->last > cursor->count) return "has no argument to take";
    const char *problem = add_argument(item, &cursor->arguments[cursor->last - 1]);
    if (problem) return problem;
  }
  if (specifier->upper_case) replace_item(item, case_upper(item->arena, item_text(item)));
  pad_to_width(item);
  return NULL;
}

bool formatter_add(Buffer *out, Arena *arena, Text format, const FormatArgument *arguments,
                   size_t count, size_t limit, FormatProblem *problem) {
  ArgumentCursor cursor = {arguments, count};
  size_t at = 0;
  for (size_t start; (start = text_find_byte(format, at, '%')) != TEXT_NOWHERE;) {
    buffer_add(out, text_slice(format, at, start));
    at = start + 1;
    Item item = {out, arena, .start = out->length, .zeros_at = TEXT_NOWHERE};
    const char *message = specifier_read(format, &at, &item.specifier);
    int64_t places = strchr("sbh", item.specifier.conversion) ? 0 : item.specifier.precision;
    if (!message && out->length + (size_t)GREATER(GREATER(item.specifier.width, places), 0) > limit)
      message = "makes the result longer than hivesh's limit for one value";
    if (!message) message = add_item(&item, &cursor);
    if (!message) continue;
    *problem = (FormatProblem){message == unsupported_time || message == unsupported_hash,
                               text_slice(format, start, at), message};
    return false;
  }
  buffer_add(out, text_from(format, at));
  return true;
}
