// Names for tables and columns.
#pragma once

#include "base/hash_index.h"

// The names in use. It keeps the views that it is given. `NameSet set = {arena}` is empty.
typedef struct NameSet {
  Arena *arena;
  HashIndex index;
  struct TakenName *names;
  size_t count;
} NameSet;

// False if the name was there already.
bool name_set_add(NameSet *set, Text name);

// Adds and returns the name, or else the first of name_1, name_2... that is free.
Text name_set_add_numbered(NameSet *set, Text name);

// A heading or a file's name as a name that is easy to type: "Page URL" is page_url. May be empty.
Text name_from_words(Arena *arena, Text words);
