// The index of rows, with and without wide instructions, against a reading byte by byte.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

// cmocka needs those first.
#include <cmocka.h>

#include "table/row_index.h"

enum { TEXT_BYTES = 16 * INDEX_BLOCK, ROUNDS = 3000 };

static void fill(char *text, const char *alphabet, unsigned *seed) {
  size_t sparseness = 1 + (size_t)rand_r(seed) % 40;
  for (size_t i = 0; i < TEXT_BYTES; i++) {
    bool is_mark = (size_t)rand_r(seed) % sparseness == 0;
    text[i] = is_mark ? alphabet[(size_t)rand_r(seed) % strlen(alphabet)] : 'x';
  }
}

static void check(const RowIndex *index, const TableFormat *format, const char *text) {
  size_t fields = 0;
  size_t rows = 0;
  bool in_quotes = false;
  for (size_t i = 0; i < TEXT_BYTES; i++) {
    in_quotes ^= format->quote.length && text[i] == '"';
    if (index->is_plain) assert_true(text[i] != '\r' && !(text[i] & 0x80));
    if (text[i] & 0x80) assert_int_not_equal(row_index_tally(index, i, i) % INDEX_IRREGULAR, 0);
    bool ends_row = text[i] == '\r' || (text[i] == '\n' && (!i || text[i - 1] != '\r'));
    if (in_quotes || !(ends_row || (format->delimiter.length && text[i] == ','))) continue;
    if (ends_row) assert_int_equal(index->row_ends[rows++], fields);
    assert_int_equal(index->field_ends[fields++], i);
  }
  assert_int_equal(index->row_count, rows);
}

static void finds_every_field_and_row(void **state) {
  static const char *const alphabets[] = {"\n", ",,\n", ",\n\r", ",\n\"", ",\n\r\"\xC3"};
  const TableFormat formats[] = {
      {.kind = FORMAT_DELIMITED, .delimiter = TEXT(",")},
      {.kind = FORMAT_CSV},
      {.kind = FORMAT_CSV, .delimiter = TEXT(","), .quote = TEXT("\"")},
  };
  void (*const builds[])(RowIndex *, const TableFormat *, Text) = {row_index_build,
                                                                   row_index_build_portable};
  static RowIndex index;
  char text[TEXT_BYTES];
  unsigned seed = 1;
  for (size_t round = 0; round < ROUNDS; round++) {
    const TableFormat *format = &formats[round % COUNT_OF(formats)];
    fill(text, alphabets[round % COUNT_OF(alphabets)], &seed);
    for (size_t way = 0; way < 2 * COUNT_OF(builds); way++) {
      index.is_plain = way % 2;
      builds[way / 2](&index, format, (Text){text, TEXT_BYTES});
      check(&index, format, text);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(finds_every_field_and_row)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
