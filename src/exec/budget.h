// Counts the memory that groupings and sorts hold, so that running out is an error and not a kill.
#pragma once

#include <stdatomic.h>

#include "base/error.h"

typedef struct Budget {
  atomic_size_t used;
  atomic_size_t limit; // 0 until it is needed, unless the user has set one
} Budget;

// For budget_cover alone.
bool budget_spend(Budget *budget, size_t more, Error *error);

// Raises one holder's `share` to `bytes`. False with the error set if that passes the limit.
static inline bool budget_cover(Budget *budget, size_t *share, size_t bytes, Error *error) {
  if (LIKELY(bytes <= *share)) return true;
  size_t more = bytes - *share;
  *share = bytes;
  return budget_spend(budget, more, error);
}
