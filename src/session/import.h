// The quick way to a table: `.import FILE [NAME] [OPTION...]`, and `--table NAME=FILE`.
#pragma once

#include "base/buffer.h"
#include "table/catalog.h"

// Makes a table of strings, in place of any of that name. `words` are, with any quotes removed and
// in any order, FILE (`-` is standard input), perhaps NAME after it, and options. One line on what
// was decided is added to `decisions` (which -S hides), and any doubts to `warnings`.
bool import_table(Catalog *catalog, const Text *words, size_t count, Buffer *decisions,
                  Buffer *warnings, Error *error);

// Each option is one word, `--name` or `--name=value`; they follow `--table` on the command line.
typedef struct ImportOption {
  const char *name;  // with its dashes
  const char *value; // as usage shows it; NULL if the option takes none
  const char *summary;
} ImportOption;

// The options one after another, for usage and completion; NULL past the last. They are
// --format=csv|tsv|lines|transform, --delimiter=CHAR, --quote=CHAR|none, --header, --no-header,
// --skip=LINES, --columns=NAME,... and --encoding=NAME.
const ImportOption *import_option(size_t index);

// Whether a word is one of those options, with or without its value.
bool import_is_option(Text word);
