#include "session/dictionary.h"

#include <stdlib.h>

#include "base/memory.h"

enum { FIRST_CAPACITY = 16 };

static Text copy_to_heap(Text text) {
  if (!text.bytes) return text;
  char *copy = memory_allocate_zeroed(text.length + 1, 1);
  return (Text){memcpy(copy, text.bytes, text.length), text.length};
}

static DictionaryEntry *slot_for(const Dictionary *dictionary, Text name) {
  for (size_t at = text_hash(name);; at++) {
    DictionaryEntry *slot = &dictionary->slots[at & (dictionary->capacity - 1)];
    if (!slot->name.bytes || text_equal(slot->name, name)) return slot;
  }
}

static void grow(Dictionary *dictionary) {
  Dictionary old = *dictionary;
  dictionary->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
  dictionary->slots = memory_allocate_zeroed(dictionary->capacity, sizeof *old.slots);
  for (size_t i = 0; i < old.capacity; i++)
    if (old.slots[i].name.bytes) *slot_for(dictionary, old.slots[i].name) = old.slots[i];
  free(old.slots);
}

Text dictionary_get(const Dictionary *dictionary, Text name) {
  return dictionary->used ? slot_for(dictionary, name)->value : (Text){0};
}

void dictionary_set(Dictionary *dictionary, Text name, Text value) {
  if (2 * dictionary->used >= dictionary->capacity) grow(dictionary);
  DictionaryEntry *slot = slot_for(dictionary, name);
  if (!slot->name.bytes) {
    slot->name = copy_to_heap(name);
    dictionary->used++;
  }
  Text old = slot->value;
  slot->value = copy_to_heap(value);
  free((char *)old.bytes);
}

const DictionaryEntry *dictionary_next(const Dictionary *dictionary, size_t *at) {
  while (*at < dictionary->capacity) {
    const DictionaryEntry *slot = &dictionary->slots[(*at)++];
    if (slot->value.bytes) return slot;
  }
  return NULL;
}

void dictionary_free(Dictionary *dictionary) {
  for (size_t i = 0; i < dictionary->capacity; i++) {
    free((char *)dictionary->slots[i].name.bytes);
    free((char *)dictionary->slots[i].value.bytes);
  }
  free(dictionary->slots);
  *dictionary = (Dictionary){0};
}
