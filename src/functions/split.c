// split and str_to_map. Their delimiters are regular expressions; a constant one that is a single
// byte, as most are, is found by vector comparisons instead.
#include "functions/regex_argument.h"
#include "functions/string_parameters.h"
#include "url/scan.h"

enum {
  NOT_A_BYTE = -1,
  FIRST_CAPACITY = 32, // values
  FEW_PAIRS = 16,      // up to which comparing keys one by one beats a hash table
};

typedef struct Delimiter {
  RegexArgument argument;
  int byte;
} Delimiter;

// Values in the row's memory.
typedef struct Pieces {
  Value *items;
  size_t count;
  size_t capacity;
} Pieces;

static Pieces pieces_new(Expr *call) {
  return (Pieces){ARENA_ARRAY(call->context->row, Value, FIRST_CAPACITY), 0, FIRST_CAPACITY};
}

static Value *larger_items(Expr *call, const Value *items, size_t count) {
  if (!call_may_allocate(call, 2 * count * sizeof(Value))) return NULL;
  return memcpy(ARENA_ARRAY(call->context->row, Value, 2 * count), items, count * sizeof(Value));
}

// False if there are too many, and the statement has failed.
static inline bool pieces_add(Expr *call, Pieces *pieces, Value piece) {
  if (UNLIKELY(pieces->count == pieces->capacity)) {
    pieces->items = larger_items(call, pieces->items, pieces->count);
    pieces->capacity *= 2;
    if (!pieces->items) return false;
  }
  value_store(&pieces->items[pieces->count++], piece);
  return true;
}

// A bit for each `byte` in the window that starts at `at`, and one for the end of the text if that
// is in the window. `at` is at most the text's length.
static inline uint64_t piece_ends(Text text, size_t at, unsigned char byte) {
  size_t left = text.length - at;
  uint64_t ends = 0;
  if (LIKELY(left && window_is_loadable(text, at, WINDOW_SIZE))) {
#pragma GCC unroll 4
    for (size_t i = 0; i < WINDOW_BLOCKS; i++)
      ends |= window_bits(window_block(text.bytes + at, i) == byte, i);
  } else {
    for (size_t i = 0; i < LESSER(left, (size_t)WINDOW_SIZE); i++)
      ends |= (uint64_t)((unsigned char)text.bytes[at + i] == byte) << i;
  }
  if (left >= WINDOW_SIZE) return ends;
  uint64_t last = (uint64_t)1 << left;
  return (ends & (last - 1)) | last;
}

static void bind_delimiter(Expr *call, Delimiter *delimiter, size_t index, Text otherwise) {
  *delimiter = (Delimiter){{.index = index}, NOT_A_BYTE};
  const Value *constant = call_constant(call, index);
  if (!constant && index < call->count) return;
  Text pattern = constant && !value_is_null(*constant) ? value_as_text(*constant) : otherwise;
  Text literal;
  if (regex_is_literal(call->context->statement, pattern, &literal) && literal.length == 1)
    delimiter->byte = (unsigned char)literal.bytes[0];
}

// Pattern.split with a limit: at most `most` pieces, of which the last holds the rest of the text.
static bool cut(Expr *call, Regex *regex, Text text, size_t most, Pieces *pieces) {
  Arena *row = call->context->row;
  if (!text.length) text = TEXT("");
  size_t start = 0;
  RegexOutcome outcome = regex_find(regex, text);
  for (; outcome == REGEX_MATCH; outcome = regex_find_next(regex)) {
    Text match = regex_group(regex, 0);
    size_t at = (size_t)(match.bytes - text.bytes);
    if (at + match.length == 0) continue; // an empty match at the start makes no piece
    if (!pieces_add(call, pieces, value_text(regex_mend(regex, row, text_slice(text, start, at)))))
      return false;
    start = at + match.length;
    if (--most == 1) break;
  }
  if (outcome <= REGEX_MATCH)
    return pieces_add(call, pieces, value_text(regex_mend(regex, row, text_from(text, start))));
  regex_call_fail(call, outcome);
  return false;
}

// split

static Value split(Expr *call, const Value *arguments) {
  Delimiter *delimiter = call->state;
  Regex *regex = regex_argument_get(call, &delimiter->argument, value_as_text(arguments[1]));
  Pieces pieces = pieces_new(call);
  if (!regex || !cut(call, regex, value_as_text(arguments[0]), SIZE_MAX, &pieces))
    return value_failed();
  return value_items(pieces.items, pieces.count);
}

static Value split_at_byte(Expr *call, const Value *arguments) {
  unsigned char byte = (unsigned char)((const Delimiter *)call->state)->byte;
  Text text = value_as_text(arguments[0]);
  Pieces pieces = pieces_new(call);
  for (size_t window = 0, start = 0; window <= text.length; window += WINDOW_SIZE) {
    for (uint64_t ends = piece_ends(text, window, byte); ends; ends &= ends - 1) {
      size_t end = window + mask_first(ends);
      if (!pieces_add(call, &pieces, value_text(text_slice(text, start, end))))
        return value_failed();
      start = end + 1;
    }
  }
  return value_items(pieces.items, pieces.count);
}

static bool bind_split(Expr *call) {
  Arena *arena = call->context->statement;
  const Value *pattern = call_constant(call, 1);
  if (pattern && value_is_null(*pattern))
    return call_refuse(call, ERROR_SEMANTIC, "the delimiter must not be NULL");
  call->type = type_array(arena, type_of(TYPE_STRING));
  Delimiter *delimiter = call->state = ARENA_NEW(arena, Delimiter);
  bind_delimiter(call, delimiter, 1, TEXT(""));
  if (delimiter->byte != NOT_A_BYTE) call->kernel = split_at_byte;
  return regex_argument_bind(call, &delimiter->argument);
}

// str_to_map

#define USUAL_PAIR_DELIMITER TEXT(",")
#define USUAL_KEY_DELIMITER TEXT(":")

static const NullReason key_alone = {"the pair has a key, but no delimiter and value after it"};

typedef struct MapDelimiters {
  Delimiter pair;
  Delimiter key;
} MapDelimiters;

// The index in `items` of the first `count` pairs' key that equals `key`, or else 2 * count.
static size_t find_among_few(const Value *items, size_t count, Text key) {
  size_t at = 0;
  while (at < 2 * count && !text_equal(value_as_text(items[at]), key)) at += 2;
  return at;
}

// The same by a hash table, which takes in a key that is new. Its slots hold an index plus one.
static size_t find_among_many(const Value *items, size_t count, Text key, uint32_t *slots,
                              size_t mask) {
  size_t slot = text_hash(key) & mask;
  while (slots[slot] && !text_equal(value_as_text(items[slots[slot] - 1]), key))
    slot = (slot + 1) & mask;
  if (!slots[slot]) slots[slot] = (uint32_t)(2 * count + 1);
  return slots[slot] - 1;
}

// A repeated key keeps its first place and takes its last value.
static Value map_of_pairs(Expr *call, Value *items, size_t count) {
  size_t size = count > FEW_PAIRS ? (size_t)4 << (63 - __builtin_clzll(count)) : 0;
  uint32_t *slots = size ? arena_allocate_zeroed(call->context->row, size * sizeof *slots) : NULL;
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    Text key = value_as_text(items[2 * i]);
    size_t at = slots ? find_among_many(items, kept, key, slots, size - 1)
                      : find_among_few(items, kept, key);
    items[at] = items[2 * i];
    items[at + 1] = items[2 * i + 1];
    kept += at == 2 * kept;
  }
  return value_items(items, kept);
}

static Regex *delimiter_regex(Expr *call, Delimiter *delimiter, const Value *arguments,
                              Text otherwise) {
  size_t index = delimiter->argument.index;
  bool given = index < call->count && !value_is_null(arguments[index]);
  return regex_argument_get(call, &delimiter->argument,
                            given ? value_as_text(arguments[index]) : otherwise);
}

static Value str_to_map(Expr *call, const Value *arguments) {
  MapDelimiters *delimiters = call->state;
  Pieces pairs = pieces_new(call);
  if (value_is_null(arguments[0])) return value_items(pairs.items, 0);
  Regex *regex = delimiter_regex(call, &delimiters->pair, arguments, USUAL_PAIR_DELIMITER);
  if (!regex || !cut(call, regex, value_as_text(arguments[0]), SIZE_MAX, &pairs))
    return value_failed();
  if (pairs.count > 1)
    while (pairs.count && !pairs.items[pairs.count - 1].length) pairs.count--;

  Pieces halves = pieces_new(call);
  for (size_t i = 0; i < pairs.count; i++) {
    regex = delimiter_regex(call, &delimiters->key, arguments, USUAL_KEY_DELIMITER);
    if (!regex || !cut(call, regex, value_as_text(pairs.items[i]), 2, &halves) ||
        (halves.count % 2 && !pieces_add(call, &halves, value_null(&key_alone))))
      return value_failed();
  }
  return map_of_pairs(call, halves.items, pairs.count);
}

// One of 64 bits. Keys that all get different bits need not be compared.
static inline uint64_t key_bit(Text key) {
  if (!key.length) return 1;
  size_t ends = (unsigned char)key.bytes[0] * 5U + (unsigned char)key.bytes[key.length - 1];
  return (uint64_t)1 << (ends + key.length * 11) % 64;
}

static Value str_to_map_at_bytes(Expr *call, const Value *arguments) {
  const MapDelimiters *delimiters = call->state;
  unsigned char between_pairs = (unsigned char)delimiters->pair.byte;
  char after_key = (char)delimiters->key.byte;
  Pieces halves = pieces_new(call);
  if (value_is_null(arguments[0])) return value_items(halves.items, 0);
  Text text = value_as_text(arguments[0]);
  while (text.length && text.bytes[text.length - 1] == (char)between_pairs) text.length--;
  if (!text.length && arguments[0].length) return value_items(halves.items, 0);

  uint64_t seen = 0;
  uint64_t seen_twice = 0;
  for (size_t window = 0, start = 0; window <= text.length; window += WINDOW_SIZE) {
    for (uint64_t ends = piece_ends(text, window, between_pairs); ends; ends &= ends - 1) {
      Text pair = text_slice(text, start, window + mask_first(ends));
      start += pair.length + 1;
      size_t at = text_find_byte(pair, 0, after_key);
      Text key = text_slice(pair, 0, LESSER(at, pair.length));
      Value value =
          at == TEXT_NOWHERE ? value_null(&key_alone) : value_text(text_from(pair, at + 1));
      if (!pieces_add(call, &halves, value_text(key))) return value_failed();
      value_store(&halves.items[halves.count++], value); // the capacity is even
      uint64_t bit = key_bit(key);
      seen_twice |= seen & bit;
      seen |= bit;
    }
  }
  size_t count = halves.count / 2;
  return seen_twice ? map_of_pairs(call, halves.items, count) : value_items(halves.items, count);
}

static bool bind_str_to_map(Expr *call) {
  Arena *arena = call->context->statement;
  call->type = type_map(arena, type_of(TYPE_STRING), type_of(TYPE_STRING));
  MapDelimiters *delimiters = call->state = ARENA_NEW(arena, MapDelimiters);
  bind_delimiter(call, &delimiters->pair, 1, USUAL_PAIR_DELIMITER);
  bind_delimiter(call, &delimiters->key, 2, USUAL_KEY_DELIMITER);
  if (delimiters->pair.byte != NOT_A_BYTE && delimiters->key.byte != NOT_A_BYTE)
    call->kernel = str_to_map_at_bytes;
  return true;
}

static const Function functions[] = {
    {.name = "split",
     .least = 2,
     .most = 2,
     .parameters = {ANY_AS_STRING},
     .kernel = split,
     .bind = bind_split},
    {.name = "str_to_map",
     .least = 1,
     .most = ANY_NUMBER, // Hive ignores any after the third
     .parameters = {STRING_ONLY, STRING_ONLY, STRING_ONLY, {KINDS_ANY}},
     .type_error = ERROR_WRONG_ARGUMENTS,
     .kernel = str_to_map,
     .bind = bind_str_to_map,
     .nulls = NULLS_REACH_KERNEL},
};

const Family split_family = {functions, COUNT_OF(functions)};
