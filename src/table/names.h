// Names for tables and columns.
#pragma once

#include "base/text.h"

// A hash table of the names in use, which keeps the views that it is given.
typedef struct NameSet {
  struct NameSlot *slots;
  size_t size;
} NameSet;

NameSet name_set_new(Arena *arena, size_t most_names);

// False if the name was there already.
bool name_set_add(NameSet set, Text name);

// Adds and returns the name, or else the first of name_1, name_2... that is free.
Text name_set_add_numbered(NameSet set, Arena *arena, Text name);

// A heading or a file's name as a name that is easy to type: "Page URL" is page_url. May be empty.
Text name_from_words(Arena *arena, Text words);
