// The heap. When the system refuses memory, these report it and end the process.
#pragma once

#include <stddef.h>

void *memory_allocate(size_t size);
void *memory_allocate_zeroed(size_t count, size_t size);
void *memory_resize(void *block, size_t size);

// Bytes that this process can still take before the kernel, or its container, would kill it.
size_t memory_available(void);
