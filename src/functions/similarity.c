// How alike strings are: levenshtein and soundex.
#include <unicode/uchar.h>

#include "base/ascii.h"
#include "base/interrupt.h"
#include "base/utf8.h"
#include "functions/string_parameters.h"
#include "jdk/letter_case.h"
#include "jdk/utf16.h"

// The work is the product of the two lengths, without what they share at either end.
#define MOST_EDIT_STEPS ((uint64_t)10000000000)

typedef struct Units {
  const uint16_t *items;
  size_t count;
} Units;

static Value edit_distance(Expr *call, Units longer, Units shorter) {
  if ((uint64_t)longer.count * shorter.count > MOST_EDIT_STEPS)
    return call_fail(call, "the lengths multiplied are past hivesh's limit of 10^10");
  uint32_t *edits = ARENA_ARRAY(call->context->row, uint32_t, shorter.count + 1);
  for (size_t j = 0; j <= shorter.count; j++) edits[j] = (uint32_t)j;
  for (size_t i = 0; i < longer.count; i++) {
    if (UNLIKELY(interrupt_requested()) && !interrupt_check(call->context->error))
      return value_failed();
    uint32_t diagonal = edits[0]++;
    for (size_t j = 0; j < shorter.count; j++) {
      uint32_t replaced = diagonal + (longer.items[i] != shorter.items[j]);
      diagonal = edits[j + 1];
      uint32_t without_insertion = LESSER(replaced, diagonal + 1);
      edits[j + 1] = LESSER(without_insertion, edits[j] + 1);
    }
  }
  return value_integer(edits[shorter.count]);
}

static Value levenshtein(Expr *call, const Value *arguments) {
  Units a;
  Units b;
  a.items = utf16_units(call->context->row, value_as_text(arguments[0]), &a.count);
  b.items = utf16_units(call->context->row, value_as_text(arguments[1]), &b.count);
  for (; a.count && b.count && *a.items == *b.items; a.count--, b.count--) {
    a.items++;
    b.items++;
  }
  for (; a.count && b.count && a.items[a.count - 1] == b.items[b.count - 1]; a.count--) b.count--;
  return a.count > b.count ? edit_distance(call, a, b) : edit_distance(call, b, a);
}

// A character in upper case, which may make several of it; nothing unless it is a letter.
static Text letters_of(Arena *arena, Text character, uint32_t code) {
  static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  if (ascii_is_letter((int)code)) return (Text){&alphabet[(code & 31) - 1], 1};
  bool letter = code >= 0x80 && code <= 0xFFFF && u_isalpha((UChar32)code);
  return letter ? case_upper(arena, character) : TEXT("");
}

static Value soundex(Expr *call, const Value *arguments) {
  enum { CODE_LENGTH = 4 };
  static const char sounds[] = "01230120022455012623010202"; // of A to Z; 0 for a vowel
  static const NullReason foreign = {"soundex knows only the letters A to Z"};
  Text text = value_as_text(arguments[0]);
  char *code = arena_copy(call->context->row, "0000", CODE_LENGTH);
  size_t length = 0;
  char previous = 0;
  for (size_t at = 0; at < text.length && length < CODE_LENGTH;) {
    size_t start = at;
    uint32_t character = utf8_next(text, &at);
    Text letters = letters_of(call->context->row, text_slice(text, start, at), character);
    for (size_t i = 0; i < letters.length && length < CODE_LENGTH; i++) {
      char letter = letters.bytes[i];
      if (!ascii_is_upper(letter)) return value_null_at(&foreign, start);
      if (length && (letter == 'H' || letter == 'W')) continue;
      char sound = sounds[letter - 'A'];
      if (!length)
        code[length++] = letter;
      else if (sound != '0' && sound != previous)
        code[length++] = sound;
      previous = sound;
    }
  }
  return value_text((Text){code, length ? CODE_LENGTH : 0});
}

static const Function functions[] = {
    {.name = "levenshtein",
     .least = 2,
     .most = 2,
     .parameters = {STRING_OR_NULL},
     .result = TYPE_INT,
     .kernel = levenshtein},
    {.name = "soundex",
     .least = 1,
     .most = 1,
     .parameters = {STRING_OR_NULL},
     .result = TYPE_STRING,
     .kernel = soundex},
};

const Family similarity_family = {functions, COUNT_OF(functions)};
