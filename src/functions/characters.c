// Strings character by character: the lengths, ascii, chr, letter case, reverse and translate.
#include <stdlib.h>
#include <unicode/uchar.h>

#include "base/ascii.h"
#include "base/utf8.h"
#include "functions/string_parameters.h"
#include "jdk/letter_case.h"
#include "jdk/math.h"
#include "types/cast.h"

static Value octet_length(Expr *call, const Value *arguments) {
  return value_integer(arguments[0].length);
}

static Value char_length(Expr *call, const Value *arguments) {
  return value_integer((int64_t)utf8_count(value_as_text(arguments[0])));
}

static bool bind_length(Expr *call) {
  call->kernel = call_type(call, 0)->kind == TYPE_BINARY ? octet_length : char_length;
  return true;
}

static Value ascii(Expr *call, const Value *arguments) {
  return value_integer(arguments[0].length ? (int8_t)arguments[0].bytes[0] : 0);
}

// Hive narrows the number to sixteen bits before it looks at the sign again.
static Value character_of(Expr *call, int64_t number) {
  if (number < 0 || (int16_t)number < 0) return value_text(TEXT(""));
  char *bytes = call_allocate(call, 2);
  return value_text((Text){bytes, utf8_encode((uint8_t)number, bytes)});
}

static Value chr(Expr *call, const Value *arguments) {
  return character_of(call, arguments[0].integer);
}

static Value chr_of_double(Expr *call, const Value *arguments) {
  return character_of(call, arguments[0].real < 0 ? -1 : java_to_int(arguments[0].real));
}

// A char or a varchar keeps its type, and so loses what no longer fits.
static Value in_own_type(Expr *call, Text text) {
  Value value = string_result(call, text);
  if (LIKELY(call->type->kind == TYPE_STRING)) return value;
  return value_cast(call->context->row, call_buffer(call), value, type_of(TYPE_STRING), call->type);
}

static Value lower(Expr *call, const Value *arguments) {
  return in_own_type(call, case_lower(call->context->row, value_as_text(arguments[0])));
}

static Value upper(Expr *call, const Value *arguments) {
  return in_own_type(call, case_upper(call->context->row, value_as_text(arguments[0])));
}

static bool bind_letter_case(Expr *call) {
  if (!type_in(call_type(call, 0), KINDS_STRING)) call_convert(call, 0, type_of(TYPE_STRING));
  const Type *type = call_type(call, 0);
  call->type =
      type->kind == TYPE_STRING ? type : string_bounded_type(call, type->kind, type->length);
  return true;
}

static Value initcap(Expr *call, const Value *arguments) {
  Text text = case_lower(call->context->row, value_as_text(arguments[0]));
  Buffer *out = call_buffer(call);
  bool starts_word = true;
  for (size_t at = 0; at < text.length;) {
    uint32_t code = utf8_next(text, &at);
    utf8_add(out, starts_word ? (uint32_t)u_totitle((UChar32)code) : code);
    starts_word = ascii_is_space((int)code) || (code >= 0x1C && code <= 0x1F);
  }
  return call_text(call, buffer_text(out));
}

static void reverse_bytes(char *out, Text text) {
  size_t at = 0;
  for (uint64_t word; at + sizeof word <= text.length; at += sizeof word) {
    memcpy(&word, text.bytes + text.length - at - sizeof word, sizeof word);
    word = __builtin_bswap64(word);
    memcpy(out + at, &word, sizeof word);
  }
  for (; at < text.length; at++) out[at] = text.bytes[text.length - 1 - at];
}

// The first continuation byte at or after `at`, or else the text's length.
static size_t find_continuation(Text text, size_t at) {
  for (; at < text.length; at += BLOCK_SIZE) {
    Block block = block_load_partial(text.bytes + at, text.length - at);
    uint32_t found = block_mask((block & 0xC0) == 0x80);
    if (found) return LESSER(at + mask_first(found), text.length);
  }
  return text.length;
}

// Each byte keeps the continuation bytes that follow it, in malformed text too.
static Value reverse(Expr *call, const Value *arguments) {
  Text text = value_as_text(arguments[0]);
  char *bytes = call_allocate(call, text.length);
  reverse_bytes(bytes, text);
  for (size_t end = find_continuation(text, 1); end < text.length;
       end = find_continuation(text, end)) {
    size_t start = end - 1;
    while (end < text.length && utf8_is_continuation(text.bytes[end])) end++;
    for (size_t at = start; at < end; at++) bytes[text.length - end + at - start] = text.bytes[at];
  }
  Text reversed = {bytes, text.length};
  return arguments[0].state == VALUE_MALFORMED ? value_unchecked_text(reversed)
                                               : value_text(reversed);
}

// translate

enum { ASCII_COUNT = 128, DELETED = 0x110000 };

typedef struct Swap {
  uint32_t from;
  uint32_t to;
  size_t rank; // in the list, where the first mention counts
} Swap;

typedef struct SwapTable {
  uint32_t ascii[ASCII_COUNT];
  Swap *swaps; // of all the characters, sorted
  size_t count;
} SwapTable;

static int compare_swaps(const void *first, const void *second) {
  const Swap *a = first;
  const Swap *b = second;
  if (a->from != b->from) return a->from < b->from ? -1 : 1;
  return a->rank < b->rank ? -1 : a->rank > b->rank;
}

static SwapTable *swap_table_new(Arena *arena, Text from, Text to) {
  SwapTable *table = ARENA_NEW(arena, SwapTable);
  table->swaps = ARENA_ARRAY(arena, Swap, utf8_count(from));
  for (size_t in_from = 0, in_to = 0; in_from < from.length; table->count++)
    table->swaps[table->count] =
        (Swap){utf8_next(from, &in_from), in_to < to.length ? utf8_next(to, &in_to) : DELETED,
               table->count};
  qsort(table->swaps, table->count, sizeof(Swap), compare_swaps);
  for (uint32_t code = 0; code < ASCII_COUNT; code++) table->ascii[code] = code;
  for (size_t i = table->count; i-- > 0;)
    if (table->swaps[i].from < ASCII_COUNT) table->ascii[table->swaps[i].from] = table->swaps[i].to;
  return table;
}

static uint32_t swapped(const SwapTable *table, uint32_t code) {
  if (code < ASCII_COUNT) return table->ascii[code];
  size_t low = 0;
  for (size_t high = table->count; low < high;) {
    size_t middle = (low + high) / 2;
    if (table->swaps[middle].from < code)
      low = middle + 1;
    else
      high = middle;
  }
  return low < table->count && table->swaps[low].from == code ? table->swaps[low].to : code;
}

static Value translate(Expr *call, const Value *arguments) {
  Text from = value_as_text(arguments[1]);
  const SwapTable *table = call->state;
  if (!table) {
    if (!call_may_allocate(call, from.length * sizeof(Swap))) return value_failed();
    bool fixed = call_constant(call, 1) && call_constant(call, 2);
    Arena *arena = fixed ? call->context->statement : call->context->row;
    table = swap_table_new(arena, from, value_as_text(arguments[2]));
    if (fixed) call->state = (void *)table;
  }
  Text text = value_as_text(arguments[0]);
  Buffer *out = call_buffer(call);
  for (size_t at = 0; at < text.length && out->length <= VALUE_MAX_BYTES;) {
    uint32_t code = swapped(table, utf8_next(text, &at));
    if (code < ASCII_COUNT)
      buffer_add_byte(out, (char)code);
    else if (code != DELETED)
      utf8_add(out, code);
  }
  return call_text(call, buffer_text(out));
}

#define LENGTH                                                                                     \
  .least = 1, .most = 1, .parameters = {{KINDS_BYTES}}, .type_error = ERROR_WRONG_ARGUMENTS,       \
  .result = TYPE_INT
#define LETTER_CASE                                                                                \
  .least = 1, .most = 1, .parameters = {{KINDS_PRIMITIVE}}, .type_error = ERROR_WRONG_ARGUMENTS,   \
  .bind = bind_letter_case

static const Function functions[] = {
    {.name = "length", LENGTH, .bind = bind_length},
    {.name = "character_length", .synonyms = {"char_length"}, LENGTH, .kernel = char_length},
    {.name = "octet_length", LENGTH, .kernel = octet_length},
    {.name = "ascii", .overloads = OVERLOADS({{TYPE_STRING}, TYPE_INT, ascii}), .raw_bytes = true},
    {.name = "chr",
     .overloads =
         OVERLOADS({{TYPE_BIGINT}, TYPE_STRING, chr}, {{TYPE_DOUBLE}, TYPE_STRING, chr_of_double})},
    {.name = "lower", .synonyms = {"lcase"}, LETTER_CASE, .kernel = lower},
    {.name = "upper", .synonyms = {"ucase"}, LETTER_CASE, .kernel = upper},
    {.name = "initcap",
     .least = 1,
     .most = 1,
     .parameters = {STRING_ONLY},
     .result = TYPE_STRING,
     .kernel = initcap},
    {.name = "reverse",
     .overloads = OVERLOADS({{TYPE_STRING}, TYPE_STRING, reverse}),
     .raw_bytes = true},
    {.name = "translate",
     .least = 3,
     .most = 3,
     .parameters = {STRING_OR_NULL},
     .result = TYPE_STRING,
     .kernel = translate},
};

const Family characters_family = {functions, COUNT_OF(functions)};
