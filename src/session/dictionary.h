// Texts by name, copied to the heap. `Dictionary dictionary = {0}` is empty.
#pragma once

#include "base/text.h"

typedef struct DictionaryEntry {
  Text name;  // NULL bytes in a free slot
  Text value; // NULL bytes if it was removed
} DictionaryEntry;

typedef struct Dictionary {
  DictionaryEntry *slots;
  size_t capacity;
  size_t used;
} Dictionary;

// The value, which ends in a zero byte and lasts until the name is next set; or NULL bytes.
Text dictionary_get(const Dictionary *dictionary, Text name);

// A value with NULL bytes removes the name.
void dictionary_set(Dictionary *dictionary, Text name, Text value);

// The entries that have a value, in no order: start with `*at` at 0. NULL past the last.
const DictionaryEntry *dictionary_next(const Dictionary *dictionary, size_t *at);

void dictionary_free(Dictionary *dictionary);
