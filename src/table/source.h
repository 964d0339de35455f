// One of the places that hold a table's rows. Nothing here ever writes to a user's file.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

// A pipe can be read again as long as no more than this has been taken from it.
enum { SOURCE_KEPT_BYTES = 1 << 20 };

typedef enum SourceKind {
  SOURCE_PATH,   // a file that each scan opens afresh
  SOURCE_OPEN,   // a file that is held open: inserted rows, or redirected standard input
  SOURCE_MEMORY, // inserted rows, all in `kept`
  SOURCE_PIPE,   // whatever cannot be read twice; its start is in `kept`
} SourceKind;

typedef struct Source {
  SourceKind kind;
  char *name;     // the path, or words for a message
  int descriptor; // -1 if there is none
  uint64_t start; // SOURCE_OPEN: where the data begins
  Buffer kept;
  bool ended; // SOURCE_PIPE: its writer has finished
  bool spent; // SOURCE_PIPE: more was read than was kept
  bool gzipped;
  bool inserted; // UTF-8, whatever the table's encoding
} Source;

typedef struct SourceList {
  Source *items;
  size_t count;
} SourceList;

// Rows that are already in the table's format. The source takes over the buffer or descriptor.
Source source_of_rows(Buffer rows);
Source source_of_spilled_rows(int descriptor);

// A file, or anything else that can be opened. The list takes over a source that is added.
Source source_of_path(const char *path);
bool source_of_standard_input(Source *source, Error *error);
void source_free(Source *source);

void source_list_add(SourceList *list, Source source);
void source_list_move(SourceList *list, SourceList *emptied);
void source_list_free(SourceList *list);

// Whether Hadoop passes over the file: its name starts with a dot or an underscore.
bool source_path_is_hidden(const char *path);

// Adds the file at `path`, or those in the folder there, by name and without the hidden ones.
// False, with errno set, if it cannot be read.
bool source_list_add_path(SourceList *list, const char *path);
