// One row's steps as a tree, kept after the query has gone.
#pragma once

#include "teach/note.h"

typedef struct Sketch Sketch;

// Copies what is needed of a traced row and its findings into `arena`.
Sketch *sketch_new(Arena *arena, Inquiry *inquiry, Step *const *roots, size_t count);

// Adds the tree, and then the statement with the suggested changes made.
void sketch_add(const Sketch *sketch, const Display *display, Buffer *out);
