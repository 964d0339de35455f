// Goes through the rows of a chunk. Ordinary rows are cut by an index of the chunk (row_index.h),
// and the others are left to split.h.
#pragma once

#include "table/chunk.h"
#include "table/split.h"

// Sets up a zeroed splitter, which is freed with the arena. See row_reader_open.
bool rows_prepare(RowSplitter *splitter, Arena *arena, const Table *table, const bool *wanted,
                  Value *fields, Error *error);

// See row_reader_visit.
bool rows_visit(RowSplitter *splitter, const Chunk *chunk, Text needle,
                bool (*visit)(void *visitor), void *visitor, Error *error);
