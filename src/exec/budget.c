#include "exec/budget.h"

#include "base/memory.h"

enum { ALWAYS_AFFORDABLE = 8 << 20 };

bool budget_spend(Budget *budget, size_t more, Error *error) {
  size_t used = atomic_fetch_add(&budget->used, more) + more;
  size_t limit = atomic_load(&budget->limit);
  if (!limit) {
    if (used <= ALWAYS_AFFORDABLE) return true;
    limit = memory_available() / 3 * 2; // the rest is for what grows between two checks
    atomic_store(&budget->limit, limit);
  }
  if (used <= limit) return true;
  error_set(error, ERROR_EXECUTION, (Span){0},
            "out of memory: grouping or sorting these rows needs more than %zu MB", limit >> 20);
  return error_hint(error, "filter the rows first, or add LIMIT to ORDER BY; "
                           "hivesh.memory.limit sets the bound");
}
