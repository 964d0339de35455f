// Finding malformed text by blocks, against a reading character by character.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

// cmocka needs those first.
#include <cmocka.h>

#include "base/utf8.h"

enum { MOST_BYTES = 300, ROUNDS = 100000 };

static size_t first_fault(Text text) {
  for (size_t at = 0; at < text.length;) {
    size_t start = at;
    if (utf8_next(text, &at) == UTF8_REPLACEMENT) return start;
  }
  return text.length;
}

static void finds_the_first_malformed_byte(void **state) {
  static const uint32_t edges[] = {0x80, 0x7FF, 0x800, 0x1000, 0xD7FF, 0xE000, 0x10000, 0x10FFFF};
  static const char damage[] = "a\x80\x8F\x90\x9F\xA0\xBF\xC0\xC1\xC2\xE0\xED\xF0\xF4\xF5\xFF";
  char bytes[MOST_BYTES + 4];
  unsigned seed = 1;
  for (size_t round = 0; round < ROUNDS; round++) {
    Text text = {bytes, 1 + (size_t)rand_r(&seed) % MOST_BYTES};
    size_t damaged = (size_t)rand_r(&seed) % text.length;
    int sparseness = 1 << round % 8;
    for (size_t at = 0; at < text.length;) {
      uint32_t edge = edges[(size_t)rand_r(&seed) % COUNT_OF(edges)];
      at += utf8_encode(rand_r(&seed) % sparseness ? 'x' : edge, bytes + at);
    }
    bytes[damaged] = damage[(size_t)rand_r(&seed) % strlen(damage)];
    assert_int_equal(utf8_valid_prefix(text), first_fault(text));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(finds_the_first_malformed_byte)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
