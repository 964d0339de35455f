// Rows are sorted by eight bytes of a key at a time, kept beside each row's address, so that most
// steps do not touch the rows themselves. Rows that tie go on to the next bytes or the next key.
#include "exec/sorter.h"

#include <math.h>
#include <stdlib.h>

#include "base/interrupt.h"
#include "base/memory.h"

enum {
  FEW_ROWS = 32,
  TEXT_BYTES_PER_DIGIT = 7, // the eighth tells how many there are, or that more follow
  MAX_ROUNDS = 64,          // bounds the recursion
  PREFETCH_ROWS = 8,
};

typedef struct Entry {
  uint64_t digit;
  Value *row;
} Entry;

typedef struct Sorter {
  RowOrder order;
  Entry *spare;
} Sorter;

// How far rows are known to be equal.
typedef struct Progress {
  size_t column;
  size_t bytes;
  int rounds;
} Progress;

int row_order_compare(RowOrder order, const Value *a, const Value *b) {
  for (const SortColumn *column = order.columns; column < order.columns + order.count; column++) {
    Value x = a[column->key.column];
    Value y = b[column->key.column];
    int nulls = value_is_null(x) - value_is_null(y);
    if (nulls) return column->key.nulls_first ? -nulls : nulls;
    int sign = value_compare(column->type, x, y);
    if (sign) return (sign < 0) == column->key.descending ? 1 : -1;
  }
  return 0;
}

static int compare_entries(const void *a, const void *b, void *order) {
  return row_order_compare(*(RowOrder *)order, ((const Entry *)a)->row, ((const Entry *)b)->row);
}

static uint64_t text_digit(Value value, size_t from) {
  size_t left = value.length - from;
  uint64_t digit = LESSER(left, (size_t)TEXT_BYTES_PER_DIGIT + 1);
  for (size_t i = 0; i < LESSER(left, (size_t)TEXT_BYTES_PER_DIGIT); i++)
    digit |= (uint64_t)(unsigned char)value.bytes[from + i] << (56 - 8 * i);
  return digit;
}

// A number that orders as the value does.
static uint64_t digit_of(const Type *type, Value value, size_t from) {
  const uint64_t sign = (uint64_t)1 << 63;
  if (type_in(type, KINDS_BYTES)) return text_digit(value, from);
  if (!type_in(type, KINDS_REAL)) return (uint64_t)value.integer ^ sign;
  if (isnan(value.real)) return UINT64_MAX;
  if (value.real == 0) return sign;
  return value.integer < 0 ? ~(uint64_t)value.integer : (uint64_t)value.integer ^ sign;
}

static void insertion_sort(Entry *entries, size_t count) {
  for (size_t i = 1; i < count; i++) {
    Entry entry = entries[i];
    size_t at = i;
    for (; at && entries[at - 1].digit > entry.digit; at--) entries[at] = entries[at - 1];
    entries[at] = entry;
  }
}

static void radix_sort(Entry *entries, size_t count, Entry *spare) {
  if (count <= FEW_ROWS) {
    insertion_sort(entries, count);
    return;
  }
  uint64_t differing = 0;
  for (size_t i = 1; i < count; i++) differing |= entries[i].digit ^ entries[0].digit;
  if (!differing) return;
  int shift = GREATER(0, 56 - __builtin_clzll(differing));
  size_t ends[256] = {0};
  for (size_t i = 0; i < count; i++) ends[(uint8_t)(entries[i].digit >> shift)]++;
  for (size_t bucket = 0, start = 0; bucket < COUNT_OF(ends); bucket++) {
    size_t size = ends[bucket];
    ends[bucket] = start;
    start += size;
  }
  for (size_t i = 0; i < count; i++)
    spare[ends[(uint8_t)(entries[i].digit >> shift)]++] = entries[i];
  memcpy(entries, spare, count * sizeof *entries);
  for (size_t bucket = 0, start = 0; bucket < COUNT_OF(ends); start = ends[bucket++])
    if (ends[bucket] - start > 1) radix_sort(entries + start, ends[bucket] - start, spare);
}

// Gives each row its digit, and moves those whose key is NULL to the start or end. Counts them.
static size_t set_digits(const SortColumn *column, Entry *entries, size_t count, size_t from) {
  size_t nulls = 0;
  for (size_t i = 0; i < count; i++) {
    if (i + PREFETCH_ROWS < count) __builtin_prefetch(entries[i + PREFETCH_ROWS].row + 1);
    Value value = entries[i].row[column->key.column];
    if (!value_is_null(value)) {
      uint64_t digit = digit_of(column->type, value, from);
      entries[i].digit = column->key.descending ? ~digit : digit;
      continue;
    }
    Entry null = entries[i];
    entries[i] = entries[nulls];
    entries[nulls++] = null;
  }
  for (size_t i = 0; !column->key.nulls_first && i < LESSER(nulls, count - nulls); i++) {
    Entry null = entries[i];
    entries[i] = entries[count - 1 - i];
    entries[count - 1 - i] = null;
  }
  return nulls;
}

static void sort_ties(Sorter *sorter, Entry *entries, size_t count, Progress known) {
  const TypeSet with_digits =
      KINDS_BYTES | KINDS_INTEGER | KINDS_REAL | KIND(TYPE_BOOLEAN) | KIND(TYPE_DATE);
  if (count < 2 || known.column == sorter->order.count || interrupt_requested()) return;
  SortColumn *column = &sorter->order.columns[known.column];
  if (known.rounds == MAX_ROUNDS || !type_in(column->type, with_digits)) {
    RowOrder rest = {column, sorter->order.count - known.column};
    qsort_r(entries, count, sizeof *entries, compare_entries, &rest);
    return;
  }
  Progress next_column = {known.column + 1, 0, known.rounds + 1};
  Progress next_bytes = {known.column, known.bytes + TEXT_BYTES_PER_DIGIT, known.rounds + 1};
  size_t nulls = set_digits(column, entries, count, known.bytes);
  count -= nulls;
  sort_ties(sorter, column->key.nulls_first ? entries : entries + count, nulls, next_column);
  if (column->key.nulls_first) entries += nulls;

  radix_sort(entries, count, sorter->spare);
  for (size_t start = 0, end = 1; start < count; start = end++) {
    uint64_t digit = entries[start].digit;
    while (end < count && entries[end].digit == digit) end++;
    bool has_more = type_in(column->type, KINDS_BYTES) &&
                    (uint8_t)(column->key.descending ? ~digit : digit) > TEXT_BYTES_PER_DIGIT;
    sort_ties(sorter, entries + start, end - start, has_more ? next_bytes : next_column);
  }
}

bool row_order_sort(RowOrder order, Value **rows, size_t count, Error *error) {
  Entry *entries = memory_allocate(count * SORTER_BYTES_PER_ROW);
  for (size_t i = 0; i < count; i++) entries[i].row = rows[i];
  sort_ties(&(Sorter){order, entries + count}, entries, count, (Progress){0});
  for (size_t i = 0; i < count; i++) rows[i] = entries[i].row;
  free(entries);
  return interrupt_check(error);
}
