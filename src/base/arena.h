// Memory that is handed out in order and given back all at once. `Arena arena = {0}` is empty.
#pragma once

#include "base/common.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#endif

typedef struct Arena {
  char *next; // the free part of the newest block
  size_t left;
  char *start; // what `next` was after the last reset
  struct ArenaBlock *blocks;
  struct ArenaCleanup *cleanups;
  size_t held;    // bytes taken from the heap
  bool has_grown; // by a block or a cleanup, since the last reset
} Arena;

enum { ARENA_ALIGNMENT = 16 };

// For arena_allocate alone.
void arena_add_block(Arena *arena, size_t size);

// Uninitialised, aligned for any type, and never NULL.
static inline void *arena_allocate(Arena *arena, size_t size) {
  size_t rounded = (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
  if (UNLIKELY(rounded >= arena->left)) arena_add_block(arena, rounded);
  char *start = arena->next;
  arena->next += rounded;
  arena->left -= rounded;
  ASAN_UNPOISON_MEMORY_REGION(start, size);
  return start;
}

static inline void *arena_allocate_zeroed(Arena *arena, size_t size) {
  return __builtin_memset(arena_allocate(arena, size), 0, size);
}

#define ARENA_NEW(arena, Item) ((Item *)arena_allocate_zeroed(arena, sizeof(Item)))
#define ARENA_ARRAY(arena, Item, count) ((Item *)arena_allocate(arena, sizeof(Item) * (count)))

void *arena_copy(Arena *arena, const void *bytes, size_t size);

// Makes room for one more item in an array that has only ever grown by this function.
void *arena_extend(Arena *arena, void *items, size_t count, size_t item_size);

// Adds `item` to the array `items` of `count` items, which start as NULL and 0.
#define ARENA_APPEND(arena, items, count, item)                                                    \
  ((items) = arena_extend(arena, items, count, sizeof(__typeof__(*(items)))),                      \
   (items)[count] = (item), (count)++)

// Calls `release(handle)` at the next reset, newest first: for library handles and buffers.
void arena_on_reset(Arena *arena, void (*release)(void *handle), void *handle);

// Gives everything back, and keeps one block for the next use.
void arena_reset(Arena *arena);

static inline bool arena_is_used(const Arena *arena) {
  return arena->next != arena->start;
}

// A reset that costs next to nothing while one block suffices. True if the arena was used.
static inline bool arena_recycle(Arena *arena) {
  if (!arena_is_used(arena)) return false;
  if (UNLIKELY(arena->has_grown)) {
    arena_reset(arena);
    return true;
  }
  size_t used = (size_t)(arena->next - arena->start);
  ASAN_POISON_MEMORY_REGION(arena->start, used);
  arena->next = arena->start;
  arena->left += used;
  return true;
}

void arena_free(Arena *arena);
