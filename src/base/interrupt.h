// Ctrl-C. The shell sets and clears the flag; anything that can run for long looks at it.
#pragma once

#include <stdatomic.h>

#include "base/error.h"

extern atomic_bool interrupt_flag;

static inline bool interrupt_requested(void) {
  return atomic_load_explicit(&interrupt_flag, memory_order_relaxed);
}

// True to go on. After Ctrl-C it sets ERROR_INTERRUPTED and is false.
bool interrupt_check(Error *error);
