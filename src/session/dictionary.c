#include "session/dictionary.h"

#include <stdlib.h>

#include "base/memory.h"

static Text copy_to_heap(Text text) {
  if (!text.bytes) return text;
  char *copy = memory_allocate_zeroed(text.length + 1, 1);
  return (Text){memcpy(copy, text.bytes, text.length), text.length};
}

static DictionaryEntry *find(const Dictionary *dictionary, Text name) {
  for (HashSearch search = {text_hash(name)}; hash_index_next(&dictionary->index, &search);) {
    DictionaryEntry *entry = &dictionary->entries[search.found];
    if (text_equal(entry->name, name)) return entry;
  }
  return NULL;
}

Text dictionary_get(const Dictionary *dictionary, Text name) {
  const DictionaryEntry *entry = dictionary->count ? find(dictionary, name) : NULL;
  return entry ? entry->value : (Text){0};
}

void dictionary_set(Dictionary *dictionary, Text name, Text value) {
  DictionaryEntry *entry = find(dictionary, name);
  if (!entry) {
    Arena *arena = &dictionary->arena;
    hash_index_add(&dictionary->index, arena, text_hash(name));
    ARENA_APPEND(arena, dictionary->entries, dictionary->count,
                 (DictionaryEntry){text_copy(arena, name)});
    entry = &dictionary->entries[dictionary->count - 1];
  }
  Text old = entry->value;
  entry->value = copy_to_heap(value);
  free((char *)old.bytes);
}

const DictionaryEntry *dictionary_next(const Dictionary *dictionary, size_t *at) {
  while (*at < dictionary->count) {
    const DictionaryEntry *entry = &dictionary->entries[(*at)++];
    if (entry->value.bytes) return entry;
  }
  return NULL;
}

void dictionary_free(Dictionary *dictionary) {
  for (size_t i = 0; i < dictionary->count; i++) free((char *)dictionary->entries[i].value.bytes);
  arena_free(&dictionary->arena);
  *dictionary = (Dictionary){0};
}
