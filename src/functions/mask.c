// The mask family, which hides the letters and digits of a value, or of one end of it.
#include <nettle/base16.h>
#include <nettle/sha2.h>
#include <unicode/uchar.h>

#include "base/utf8.h"
#include "functions/function.h"
#include "types/cast.h"
#include "types/datetime.h"

typedef enum Extent { MASK_ALL, MASK_FIRST, MASK_LAST, MASK_SHOW_FIRST, MASK_SHOW_LAST } Extent;

// In the order of the arguments that give their replacements.
typedef enum CharacterClass { CLASS_UPPER, CLASS_LOWER, CLASS_DIGIT, CLASS_OTHER } CharacterClass;

enum { KEEP = -1, LAST_IN_ONE_UNIT = 0xFFFF };

typedef struct Mask {
  int32_t count;
  int32_t replacements[CLASS_OTHER + 1];
  int32_t digit; // for the digits of a number
  int32_t day, month, year;
  char ascii[128]; // what each ASCII character becomes
  bool stays_ascii;
} Mask;

// The positions to mask, among `length`.
typedef struct Range {
  size_t from, until;
} Range;

static Range masked_range(const Expr *call, size_t length) {
  const Mask *mask = call->state;
  size_t count = LESSER((size_t)mask->count, length);
  switch ((Extent)call->function->variant) {
  case MASK_FIRST: return (Range){0, count};
  case MASK_LAST: return (Range){length - count, length};
  case MASK_SHOW_FIRST: return (Range){count, length};
  case MASK_SHOW_LAST: return (Range){0, length - count};
  default: return (Range){0, length};
  }
}

static bool in_range(Range range, size_t position) {
  return position >= range.from && position < range.until;
}

// Text

// Hive looks at UTF-16 units, so a character that takes two is two "others".
static uint32_t masked_character(const Mask *mask, uint32_t character) {
  int category = character > LAST_IN_ONE_UNIT ? U_SURROGATE : u_charType((UChar32)character);
  int32_t replacement = mask->replacements[category == U_UPPERCASE_LETTER       ? CLASS_UPPER
                                           : category == U_LOWERCASE_LETTER     ? CLASS_LOWER
                                           : category == U_DECIMAL_DIGIT_NUMBER ? CLASS_DIGIT
                                                                                : CLASS_OTHER];
  return replacement == KEEP ? character : (uint32_t)replacement;
}

static Value mask_unicode(Expr *call, Text text) {
  const Mask *mask = call->state;
  size_t units = 0;
  for (size_t at = 0; at < text.length;) units += utf8_next(text, &at) > LAST_IN_ONE_UNIT ? 2 : 1;
  Range range = masked_range(call, units);
  Buffer *out = call_buffer(call);
  for (size_t at = 0, unit = 0; at < text.length; unit++) {
    uint32_t character = utf8_next(text, &at);
    if (character < sizeof mask->ascii && mask->stays_ascii) {
      buffer_add_byte(out, in_range(range, unit) ? mask->ascii[character] : (char)character);
      continue;
    }
    uint32_t masked = masked_character(mask, character);
    bool first = in_range(range, unit);
    bool second = character > LAST_IN_ONE_UNIT ? in_range(range, ++unit) : first;
    if (masked == character || (!first && !second)) {
      utf8_add(out, character);
      continue;
    }
    utf8_add(out, first ? masked : '?');
    if (character > LAST_IN_ONE_UNIT) utf8_add(out, second ? masked : '?');
  }
  return call_text(call, buffer_text(out));
}

// A CHAR with its padding.
static Text argument_text(Expr *call, Value value) {
  const Type *type = call_type(call, 0);
  Text text = value_as_text(value);
  if (type->kind != TYPE_CHAR) return text;
  return text_format(call->context->row, "%.*s%*s", TEXT_FORMAT(text),
                     type->length - (int)utf8_count(text), "");
}

static Value mask_string(Expr *call, const Value *arguments) {
  const Mask *mask = call->state;
  Text text = value_as_text(arguments[0]);
  if (!mask->stays_ascii || !text_is_ascii(text)) return mask_unicode(call, text);
  Range range = masked_range(call, text.length);
  char *out = arena_copy(call->context->row, text.bytes, text.length);
  for (size_t at = range.from; at < range.until; at++)
    out[at] = mask->ascii[(unsigned char)text.bytes[at]];
  return value_text((Text){out, text.length});
}

// A CHAR or a VARCHAR, whose result may be too long for its type, or end in spaces.
static Value mask_bounded(Expr *call, const Value *arguments) {
  Value padded = value_text(argument_text(call, arguments[0]));
  Context *context = call->context;
  return value_cast(context->row, context->scratch, mask_string(call, &padded),
                    type_of(TYPE_STRING), call->type);
}

// Numbers and dates

static Value mask_integer(Expr *call, const Value *arguments) {
  const Mask *mask = call->state;
  TypeKind kind = call->type->kind;
  bool negative = arguments[0].integer < 0;
  // The least integer stays negative, and then its digits count as negative, as in Hive.
  int64_t rest = negative ? integer_wrap(kind, (int64_t) - (uint64_t)arguments[0].integer)
                          : arguments[0].integer;
  size_t digits = 1;
  for (int64_t higher = rest / 10; higher; higher /= 10) digits++;
  Range range = masked_range(call, digits);
  uint64_t sum = 0;
  for (uint64_t place = 1; digits-- > 0; place *= 10, rest /= 10)
    sum += place * (uint64_t)(in_range(range, digits) ? mask->digit : rest % 10);
  return value_integer(integer_wrap(kind, (int64_t)(negative ? -sum : sum)));
}

static Value mask_date(Expr *call, const Value *arguments) {
  const Mask *mask = call->state;
  CalendarDate date = calendar_date(arguments[0].integer);
  if (mask->year != KEEP) date.year = mask->year;
  if (mask->month != KEEP) date.month = mask->month + 1;
  if (mask->day != KEEP) date.day = mask->day;
  if (!calendar_is_valid(date) || date.year > CALENDAR_MAX_YEAR || date.year < -CALENDAR_MAX_YEAR)
    return call_fail(call, "the masked date, %lld-%02d-%02d, does not exist", (long long)date.year,
                     date.month, date.day);
  return value_integer((int32_t)calendar_days(date));
}

static Value mask_nothing(Expr *call, const Value *arguments) {
  static const NullReason no_mask = {
      "only strings, integers and dates can be masked, and only strings hashed",
      "CAST the value AS STRING first"};
  return value_null(&no_mask);
}

// The options. One that is absent, NULL, empty or not a constant keeps its default.

static Text option_text(Expr *call, size_t index) {
  const Value *option = call_constant(call, index);
  if (!option || value_is_null(*option) || !type_in(call_type(call, index), KINDS_PRIMITIVE))
    return TEXT("");
  if (call_type(call, index)->kind == TYPE_BOOLEAN)
    return text_of(option->integer ? "true" : "false");
  call_convert(call, index, type_of(TYPE_STRING));
  option = call_constant(call, index);
  return option && !value_is_null(*option) ? value_as_text(*option) : TEXT("");
}

static bool read_number(Expr *call, size_t index, int32_t *number) {
  const Value *option = call_constant(call, index);
  if (option && !value_is_null(*option) && type_in(call_type(call, index), KINDS_INTEGER)) {
    *number = (int32_t)option->integer;
    return true;
  }
  Text text = option_text(call, index);
  if (!text.length) return true;
  Value parsed = cast_parse_integer(text, TYPE_INT);
  if (value_is_null(parsed) || text_find_byte(text, 0, '.') != TEXT_NOWHERE)
    return call_refuse_argument(call, ERROR_SEMANTIC, index, "a whole number");
  *number = (int32_t)parsed.integer;
  return true;
}

// A character's code, or the first UTF-16 unit of any other value's text, a tinyint's too.
static bool read_character(Expr *call, size_t index, int32_t *character) {
  if (index < call->count && type_in(call_type(call, index), KINDS_INTEGER & ~KIND(TYPE_TINYINT))) {
    read_number(call, index, character);
    return (*character >= KEEP && *character <= UCHAR_MAX_VALUE) ||
           call_refuse_argument(call, ERROR_SEMANTIC, index, "a character, its code, or -1");
  }
  Text text = option_text(call, index);
  size_t at = 0;
  if (!text.length) return true;
  uint32_t first = utf8_next(text, &at);
  *character = first > LAST_IN_ONE_UNIT ? '?' : (int32_t)first;
  return true;
}

static bool read_options(Expr *call, Mask *mask) {
  size_t index = 1;
  if (call->function->variant != MASK_ALL && !read_number(call, index++, &mask->count))
    return false;
  for (size_t i = 0; i < COUNT_OF(mask->replacements); i++)
    if (!read_character(call, index++, &mask->replacements[i])) return false;
  int32_t *numbers[] = {&mask->digit, &mask->day, &mask->month, &mask->year};
  for (size_t i = 0; i < COUNT_OF(numbers); i++)
    if (!read_number(call, index++, numbers[i])) return false;
  mask->count = GREATER(mask->count, 0);
  if (mask->digit < 0 || mask->digit > 9) mask->digit = 1;
  if (mask->day != KEEP && (mask->day < 1 || mask->day > 31)) mask->day = 1;
  if (mask->month < KEEP || mask->month > 11) mask->month = 0;
  return true;
}

// The result has the widest type of the argument's kind, and the options have no more use.
// Hive pads a CHAR to that width only if it is a constant: otherwise it has `length`.
static void finish_binding(Expr *call, int length) {
  TypeKind kind = call_type(call, 0)->kind;
  call->type = kind == TYPE_CHAR && !call_constant(call, 0)
                   ? type_characters(call->context->statement, kind, length)
                   : type_of(kind);
  call->count = 1;
}

static bool bind_mask(Expr *call) {
  Mask mask = {.count = 4, .replacements = {'X', 'x', 'n', KEEP}, .digit = 1, .day = 1};
  if (!read_options(call, &mask)) return false;
  mask.stays_ascii = true;
  for (uint32_t character = 0; character < sizeof mask.ascii; character++) {
    uint32_t masked = masked_character(&mask, character);
    mask.ascii[character] = (char)masked;
    if (masked >= sizeof mask.ascii) mask.stays_ascii = false;
  }
  call->state = arena_copy(call->context->statement, &mask, sizeof mask);
  finish_binding(call, call_type(call, 0)->length);
  call->kernel = call->type->kind == TYPE_STRING      ? mask_string
                 : type_in(call->type, KINDS_STRING)  ? mask_bounded
                 : type_in(call->type, KINDS_INTEGER) ? mask_integer
                 : call->type->kind == TYPE_DATE      ? mask_date
                                                      : mask_nothing;
  return true;
}

static Value mask_hash(Expr *call, const Value *arguments) {
  Text text = argument_text(call, arguments[0]);
  uint8_t digest[SHA256_DIGEST_SIZE];
  struct sha256_ctx hash;
  sha256_init(&hash);
  sha256_update(&hash, text.length, (const uint8_t *)text.bytes);
  sha256_digest(&hash, sizeof digest, digest);
  char *out = call_allocate(call, 2 * sizeof digest);
  base16_encode_update(out, sizeof digest, digest);
  return value_text((Text){out, 2 * sizeof digest});
}

static bool bind_mask_hash(Expr *call) {
  finish_binding(call, 2 * SHA256_DIGEST_SIZE);
  call->kernel = type_in(call->type, KINDS_STRING) ? mask_hash : mask_nothing;
  return true;
}

#define ONE_VALUE_AND_OPTIONS                                                                      \
  .least = 1, .most = ANY_NUMBER, .parameters = {{KINDS_PRIMITIVE}, {KINDS_ANY}},                  \
  .count_error = ERROR_SEMANTIC
#define MASK(extent) ONE_VALUE_AND_OPTIONS, .bind = bind_mask, .variant = (extent)

static const Function functions[] = {
    {.name = "mask", MASK(MASK_ALL)},
    {.name = "mask_first_n", MASK(MASK_FIRST)},
    {.name = "mask_last_n", MASK(MASK_LAST)},
    {.name = "mask_show_first_n", MASK(MASK_SHOW_FIRST)},
    {.name = "mask_show_last_n", MASK(MASK_SHOW_LAST)},
    {.name = "mask_hash", ONE_VALUE_AND_OPTIONS, .bind = bind_mask_hash},
};

const Family mask_family = {functions, COUNT_OF(functions)};
