#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

static void *checked(void *block) {
  if (block) return block;
  (void)fputs("FAILED: hivesh ran out of memory\n", stderr);
  _exit(EXIT_FAILURE);
}

// A large table is read all over, which costs a page fault and a TLB miss for each small page.
static void *with_huge_pages(void *block, size_t size) {
#ifdef MADV_HUGEPAGE
  enum { WORTHWHILE = 4 << 20, PAGE = 4096 };
  size_t lead = (uintptr_t)block % PAGE;
  if (size >= WORTHWHILE) (void)madvise((char *)block - lead, size + lead, MADV_HUGEPAGE);
#endif
  return block;
}

// The kernel grants more than it has, and kills the process that then uses it.
static bool may_have(size_t size) {
  enum { WORTH_ASKING = 16 << 20 };
  return size < WORTH_ASKING || size <= memory_available();
}

void *memory_allocate(size_t size) {
  return with_huge_pages(checked(may_have(size) ? malloc(size ? size : 1) : NULL), size);
}

void *memory_allocate_zeroed(size_t count, size_t size) {
  return with_huge_pages(
      checked(may_have(count * size) ? calloc(count ? count : 1, size ? size : 1) : NULL),
      count * size);
}

void *memory_resize(void *block, size_t size) {
  return checked(may_have(size) ? realloc(block, size ? size : 1) : NULL);
}

// The number after `label` in one of the kernel's small text files, times `unit`.
static size_t kernel_figure(const char *path, const char *label, size_t unit) {
  char content[2048] = {0};
  FILE *file = fopen(path, "r");
  if (!file) return SIZE_MAX;
  size_t length = fread(content, 1, sizeof content - 1, file);
  (void)fclose(file);
  const char *found = length ? strstr(content, label) : NULL;
  size_t figure = found ? strtoull(found + strlen(label), NULL, 10) : 0;
  return figure ? figure * unit : SIZE_MAX;
}

size_t memory_available(void) {
  struct rlimit address_space = {.rlim_cur = RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &address_space);
  const size_t limits[] = {
      (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE),
      address_space.rlim_cur,
      kernel_figure("/sys/fs/cgroup/memory.max", "", 1),
      kernel_figure("/sys/fs/cgroup/memory/memory.limit_in_bytes", "", 1),
  };
  size_t least = SIZE_MAX;
  for (size_t i = 0; i < sizeof limits / sizeof *limits; i++)
    if (limits[i] < least) least = limits[i];
  size_t held = kernel_figure("/proc/self/status", "RssAnon:", 1024);
  if (held != SIZE_MAX) least -= held < least ? held : least;
  size_t free_in_system = kernel_figure("/proc/meminfo", "MemAvailable:", 1024);
  return free_in_system < least ? free_in_system : least;
}
