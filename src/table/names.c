#include "table/names.h"

#include <unicode/uchar.h>

#include "base/utf8.h"

typedef struct TakenName {
  Text name;
  size_t repeats; // the last number that was tried after it
} TakenName;

static TakenName *find(const NameSet *set, Text name) {
  for (HashSearch search = {text_hash(name)}; hash_index_next(&set->index, &search);)
    if (text_equal(set->names[search.found].name, name)) return &set->names[search.found];
  return NULL;
}

bool name_set_add(NameSet *set, Text name) {
  if (find(set, name)) return false;
  hash_index_add(&set->index, set->arena, text_hash(name));
  ARENA_APPEND(set->arena, set->names, set->count, (TakenName){name});
  return true;
}

Text name_set_add_numbered(NameSet *set, Text name) {
  TakenName *taken = find(set, name);
  Text numbered = name;
  while (taken && find(set, numbered))
    numbered = text_format(set->arena, "%.*s_%zu", TEXT_FORMAT(name), ++taken->repeats);
  name_set_add(set, numbered);
  return numbered;
}

Text name_from_words(Arena *arena, Text words) {
  Buffer *name = buffer_new(arena);
  bool after_gap = false;
  for (size_t at = 0; at < words.length;) {
    UChar32 character = (UChar32)utf8_next(words, &at);
    bool is_kept = u_isalnum(character) || (U_GET_GC_MASK(character) & U_GC_M_MASK);
    if (is_kept && after_gap && name->length) buffer_add_byte(name, '_');
    if (is_kept) utf8_add(name, (uint32_t)u_tolower(character));
    after_gap = !is_kept;
  }
  return buffer_text(name);
}
