#include "base/arena.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { SMALLEST_BLOCK = 32 << 10, LARGEST_ORDINARY_BLOCK = 16 << 20, FIRST_CAPACITY = 4 };

typedef struct ArenaBlock {
  struct ArenaBlock *older;
  size_t size;
  _Alignas(ARENA_ALIGNMENT) char bytes[];
} ArenaBlock;

typedef struct ArenaCleanup {
  struct ArenaCleanup *older;
  void (*release)(void *handle);
  void *handle;
} ArenaCleanup;

static void start_block(Arena *arena, ArenaBlock *block) {
  arena->blocks = block;
  arena->next = block->bytes;
  arena->left = block->size;
  ASAN_POISON_MEMORY_REGION(block->bytes, block->size);
}

void arena_add_block(Arena *arena, size_t size) {
  size_t ordinary = LESSER(arena->held + SMALLEST_BLOCK, (size_t)LARGEST_ORDINARY_BLOCK);
  // With room for the older blocks' contents too, as a reset keeps only this one for the next row.
  size += ordinary;
  ArenaBlock *block = memory_allocate(sizeof *block + size);
  block->older = arena->blocks;
  block->size = size;
  arena->held += size;
  arena->has_grown = true;
  start_block(arena, block);
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
  void *copy = arena_allocate(arena, size);
  return size ? memcpy(copy, bytes, size) : copy;
}

void *arena_extend(Arena *arena, void *items, size_t count, size_t item_size) {
  // The capacity is not stored: it is the count rounded up to a power of two.
  bool full = count == 0 || (count >= FIRST_CAPACITY && (count & (count - 1)) == 0);
  if (!full) return items;
  void *larger = arena_allocate(arena, GREATER(2 * count, (size_t)FIRST_CAPACITY) * item_size);
  return count ? memcpy(larger, items, count * item_size) : larger;
}

void arena_on_reset(Arena *arena, void (*release)(void *handle), void *handle) {
  ArenaCleanup *cleanup = arena_allocate(arena, sizeof *cleanup);
  *cleanup = (ArenaCleanup){arena->cleanups, release, handle};
  arena->cleanups = cleanup;
  arena->has_grown = true;
}

void arena_reset(Arena *arena) {
  for (; arena->cleanups; arena->cleanups = arena->cleanups->older)
    arena->cleanups->release(arena->cleanups->handle);
  ArenaBlock *newest = arena->blocks;
  if (!newest) return;
  while (newest->older) {
    ArenaBlock *older = newest->older;
    newest->older = older->older;
    free(older);
  }
  arena->held = newest->size;
  start_block(arena, newest);
  arena->start = arena->next;
  arena->has_grown = false;
}

void arena_free(Arena *arena) {
  arena_reset(arena);
  free(arena->blocks);
  *arena = (Arena){0};
}
