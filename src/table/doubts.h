// Hive loads any file into any table. This looks at a file's first lines for what is plainly wrong.
#pragma once

#include "table/table.h"

// Adds a line to `notes` for each doubt. False if the file showed no text to judge it by.
bool doubts_about_file(Buffer *notes, const Table *table, Source *file);
