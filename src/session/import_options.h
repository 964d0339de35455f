// The words of an import, read and checked.
#pragma once

#include "base/error.h"
#include "table/layout.h"

typedef struct ImportRequest {
  const char *path;
  Text name; // these two have NULL bytes if they were left out
  Text columns;
  const char *encoding; // NULL for UTF-8
  bool is_transform;
  size_t skipped_lines;
  LayoutChoices choices;
} ImportRequest;

bool import_read_request(Arena *arena, const Text *words, size_t count, ImportRequest *request,
                         Error *error);
