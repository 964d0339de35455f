// Readline's history, kept between runs in a file that only its owner can read, since URLs hold
// tokens. Each line of the file is one whole entry. Several shells may share the file.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

typedef struct HistoryFile {
  Buffer path; // empty if nothing is kept
} HistoryFile;

// Reads $HIVESH_HISTORY, or else ~/.hivesh_history.
void history_file_load(HistoryFile *file);

// Adds an entry unless it repeats the last. After a failure the file is left alone.
bool history_file_add(HistoryFile *file, const char *entry, Error *error);

void history_file_free(HistoryFile *file);
