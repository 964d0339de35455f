#include "teach/answer.h"

#include <stdlib.h>

#include "types/print.h"

enum { MOST_BYTES = 16 << 20 };

typedef struct Collector {
  RowWriter writer;
  const Field *columns;
  Answer *answer;
  Buffer *rows; // each ends in a zero byte
} Collector;

static bool begin(RowWriter *writer, const Field *columns, size_t count, Error *error) {
  Collector *collector = (Collector *)writer;
  collector->columns = columns;
  collector->answer->columns = count;
  return true;
}

static void format(const RowWriter *writer, const Value *row, Buffer *out) {
  const Collector *collector = (const Collector *)writer;
  for (size_t i = 0; i < collector->answer->columns; i++) {
    if (i) buffer_add_byte(out, '\t');
    value_print(out, collector->columns[i].type, row[i]);
  }
  buffer_add_byte(out, '\0');
}

static bool keep(RowWriter *writer, Text rows, Error *error) {
  Collector *collector = (Collector *)writer;
  buffer_add(collector->rows, rows);
  collector->answer->is_too_long = collector->rows->length > MOST_BYTES;
  return !collector->answer->is_too_long ||
         error_set(error, ERROR_OUTPUT_CLOSED, (Span){0}, "the result is too long");
}

static bool end(RowWriter *writer, Error *error) {
  return true;
}

bool answer_get(Arena *arena, Session *session, Text statement, Answer *answer, Error *error) {
  *answer = (Answer){0};
  Collector collector = {{begin, format, keep, end}, .answer = answer, .rows = buffer_new(arena)};
  Arena scratch = {0};
  QueryRun run = {.arena = &scratch, .writer = &collector.writer};
  Outcome outcome;
  bool succeeded = session_run(session, &run, statement, &outcome, error);
  arena_free(&scratch);
  if (answer->is_too_long) error_clear(error);
  Text rest = buffer_text(collector.rows);
  for (Text row; text_next_piece(&rest, '\0', &row) && rest.bytes;)
    ARENA_APPEND(arena, answer->rows, answer->row_count, row);
  return succeeded || answer->is_too_long;
}

static int compare_rows(const void *a, const void *b) {
  return text_compare(*(const Text *)a, *(const Text *)b);
}

static const Text *sorted_rows(Arena *arena, const Answer *answer) {
  Text *rows = arena_copy(arena, answer->rows, answer->row_count * sizeof(Text));
  qsort(rows, answer->row_count, sizeof(Text), compare_rows);
  return rows;
}

static bool same_rows(const Text *a, const Text *b, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (!text_equal(a[i], b[i])) return false;
  return true;
}

static Text miscount(Arena *arena, const char *thing, size_t given, size_t wanted) {
  return text_format(arena, "the answer has %zu %s%s, and this has %zu.", wanted, thing,
                     wanted == 1 ? "" : "s", given);
}

Text answer_fault(Arena *arena, const Answer *given, const Answer *wanted, bool in_order) {
  size_t count = wanted->row_count;
  if (given->columns != wanted->columns)
    return miscount(arena, "column", given->columns, wanted->columns);
  if (given->is_too_long) return TEXT("this has too many rows.");
  if (given->row_count != count) return miscount(arena, "row", given->row_count, count);
  if (same_rows(given->rows, wanted->rows, count)) return (Text){0};
  if (!same_rows(sorted_rows(arena, given), sorted_rows(arena, wanted), count))
    return TEXT("the answer has other values.");
  return in_order ? TEXT("these are the right rows, in another order.") : (Text){0};
}
