#include "base/interrupt.h"

atomic_bool interrupt_flag;

bool interrupt_check(Error *error) {
  return !interrupt_requested() || error_set(error, ERROR_INTERRUPTED, (Span){0}, "Interrupted");
}
