// Sorts rows in Hive's order. A row is an array of values.
#pragma once

#include "plan/plan.h"

typedef struct SortColumn {
  SortKey key;
  const Type *type;
} SortColumn;

typedef struct RowOrder {
  SortColumn *columns;
  size_t count;
} RowOrder;

// The memory that a sort takes for each row, while it runs.
enum { SORTER_BYTES_PER_ROW = 32 };

// Negative, zero or positive.
int row_order_compare(RowOrder order, const Value *a, const Value *b);

// Equal rows end up in no particular order. False after Ctrl-C.
bool row_order_sort(RowOrder order, Value **rows, size_t count, Error *error);
