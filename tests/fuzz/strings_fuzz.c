// The string functions that read a pattern or count characters. The input is three texts, and
// bytes to take numbers from.
#include "support.h"

void fuzz_target(Arena *arena, Text input) {
  static const char *const of_one[] = {"lower",   "upper", "initcap", "soundex",
                                       "reverse", "unhex", "unbase64"};
  static const char *const of_two[] = {"like", "trim", "levenshtein", "find_in_set"};
  static const char *const of_three[] = {"str_to_map", "replace", "translate", "likeall"};
  FuzzArgument a = AS_STRING(fuzz_take_text(arena, &input));
  FuzzArgument b = AS_STRING(fuzz_take_text(arena, &input));
  FuzzArgument c = AS_STRING(fuzz_take_text(arena, &input));
  Value number = {0};
  if (input.length)
    memcpy(&number.integer, input.bytes, LESSER(input.length, sizeof number.integer));
  FuzzArgument real = {TYPE_DOUBLE, number};
  FuzzArgument whole = {TYPE_BIGINT, number};
  FuzzArgument m = AS_INT((int8_t)number.integer);
  FuzzArgument n = AS_INT((int32_t)(number.integer >> 8));

  for (size_t i = 0; i < COUNT_OF(of_one); i++) FUZZ_CALL(arena, of_one[i], a);
  for (size_t i = 0; i < COUNT_OF(of_two); i++) FUZZ_CALL(arena, of_two[i], a, b);
  for (size_t i = 0; i < COUNT_OF(of_three); i++) FUZZ_CALL(arena, of_three[i], a, b, c);
  FUZZ_CALL(arena, "printf", a, real, whole, m, b);
  FUZZ_CALL(arena, "format_number", real, a);
  FUZZ_CALL(arena, "format_number", whole, a);
  FUZZ_CALL(arena, "substr", a, m, n);
  FUZZ_CALL(arena, "substring_index", a, b, m);
  FUZZ_CALL(arena, "instr", a, b, m, n);
  FUZZ_CALL(arena, "locate", b, a, m);
  FUZZ_CALL(arena, "lpad", a, m, b);
}
