// Finds all the fields and rows in a stretch of text in one pass, 64 bytes at a time and with few
// branches. It trusts quotes to be well placed, and marks the blocks where they are not.
#pragma once

#include "table/format.h"

enum { INDEX_BLOCK = 64, INDEX_MAX_BYTES = 16 << 10 };

// The units in which blocks are tallied, each in its half of a word.
enum { INDEX_NON_ASCII = 1, INDEX_IRREGULAR = 1 << 16 };

typedef struct RowIndex {
  // The stretch is ASCII, has no CR and is not irregular, so there are no tallies. Set this before
  // building to try for that, which is quicker where it succeeds.
  bool is_plain;
  size_t row_count; // of those that end in the stretch
  // The offset of each delimiter and line end. Both arrays have room to be overrun by a block.
  uint16_t field_ends[INDEX_MAX_BYTES + INDEX_BLOCK];
  // For each row, which of `field_ends` is its line end.
  uint16_t row_ends[INDEX_MAX_BYTES + INDEX_BLOCK];
  // How many of the blocks before each are not ASCII, and how many are irregular: they hold an
  // escape, or a quote that is not at the very start or end of a field.
  uint32_t tallies[INDEX_MAX_BYTES / INDEX_BLOCK + 1];
} RowIndex;

// Whether the format's delimiter, quote and escape are each one ASCII byte or absent.
bool row_index_supports(const TableFormat *format);

// Indexes up to INDEX_MAX_BYTES that start a row. They are read in whole blocks, so what follows
// them in their last block must be readable and hold no line end.
void row_index_build(RowIndex *index, const TableFormat *format, Text text);

// The same without the processor's wider instructions.
void row_index_build_portable(RowIndex *index, const TableFormat *format, Text text);

// The tally of the blocks that hold the bytes from `first` to `last`.
static inline uint32_t row_index_tally(const RowIndex *index, size_t first, size_t last) {
  return index->tallies[last / INDEX_BLOCK + 1] - index->tallies[first / INDEX_BLOCK];
}
