// Reading a table. A scan cuts its data into chunks of whole rows, whose bounds do not depend on
// the number of threads. Each thread has a reader, which claims a chunk and then reads its rows.
#pragma once

#include "table/table.h"

typedef struct Scan Scan;
typedef struct RowReader RowReader;

// Both are closed when the arena is reset. NULL with the error set on failure.
Scan *scan_open(Arena *arena, Table *table, Error *error);
// The reader puts each row's fields into `fields`, one for each column, but only those `wanted`.
RowReader *row_reader_open(Arena *arena, Scan *scan, const bool *wanted, Value *fields,
                           Error *error);

// Gives the reader the next chunk. False at the end, or with the error set. Only one thread may be
// in here at a time, so whatever can wait is left to row_reader_visit. That must follow every
// claim that succeeds, since the readers of later chunks may wait for it to begin.
bool scan_claim(Scan *scan, RowReader *reader, Error *error);

// Makes a claim that is waiting for a pipe return soon, with rows or an error that mean nothing.
// Any thread may call this at any time.
void scan_stop(Scan *scan);

// Whether any data may be left to claim. One thread at a time, as with scan_claim.
bool scan_has_more(const Scan *scan);

// How much has been claimed, from 0 to 1, or negative if the size is unknown. One thread at a time.
double scan_progress(const Scan *scan);

// Calls `visit` for each row of the claimed chunk. False as soon as `visit` is, or with the error
// set. A field is a string (perhaps VALUE_MALFORMED) or NULL, and lasts until the next claim.
// Rows in which no field holds `needle`, if that is not empty, may be left out.
bool row_reader_visit(RowReader *reader, Text needle, bool (*visit)(void *visitor), void *visitor,
                      Error *error);

// The type of a column as queries see it, which for some formats is not the declared one.
const Type *table_column_type(const Table *table, size_t column);

// The value of a field that is not NULL, for a column whose type is not string.
Value table_convert_field(const Table *table, size_t column, Text field, Arena *arena);
