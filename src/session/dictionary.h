// Texts by name, copied to the heap. `Dictionary dictionary = {0}` is empty.
#pragma once

#include "base/hash_index.h"

typedef struct DictionaryEntry {
  Text name;
  Text value; // NULL bytes if it was removed
} DictionaryEntry;

typedef struct Dictionary {
  DictionaryEntry *entries;
  size_t count;
  HashIndex index;
  Arena arena; // for all but the values, which come and go
} Dictionary;

// The value, which ends in a zero byte and lasts until the name is next set; or NULL bytes.
Text dictionary_get(const Dictionary *dictionary, Text name);

// A value with NULL bytes removes the name.
void dictionary_set(Dictionary *dictionary, Text name, Text value);

// The entries that have a value, in no order: start with `*at` at 0. NULL past the last.
const DictionaryEntry *dictionary_next(const Dictionary *dictionary, size_t *at);

void dictionary_free(Dictionary *dictionary);
