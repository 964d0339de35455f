#include "jdk/integer.h"

Text radix_print(Arena *arena, uint64_t magnitude, bool negative, unsigned radix, bool upper_case) {
  enum { ROOM = 1 + 64 };
  const char *digits =
      upper_case ? "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ" : "0123456789abcdefghijklmnopqrstuvwxyz";
  char *end = (char *)arena_allocate(arena, ROOM) + ROOM;
  char *start = end;
  if ((radix & (radix - 1)) == 0) {
    do *--start = digits[magnitude & (radix - 1)];
    while (magnitude >>= __builtin_ctz(radix));
  } else {
    do *--start = digits[magnitude % radix];
    while (magnitude /= radix);
  }
  if (negative) *--start = '-';
  return (Text){start, (size_t)(end - start)};
}
