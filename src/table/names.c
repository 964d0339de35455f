#include "table/names.h"

#include <unicode/uchar.h>

#include "base/utf8.h"

typedef struct NameSlot {
  Text name;
  size_t repeats; // the last number that was tried after it
} NameSlot;

NameSet name_set_new(Arena *arena, size_t most_names) {
  size_t size = 2 * most_names + 1;
  return (NameSet){arena_allocate_zeroed(arena, size * sizeof(NameSlot)), size};
}

static NameSlot *slot_of(NameSet set, Text name) {
  size_t at = text_hash(name) % set.size;
  while (set.slots[at].name.bytes && !text_equal(set.slots[at].name, name))
    at = (at + 1) % set.size;
  return &set.slots[at];
}

bool name_set_add(NameSet set, Text name) {
  NameSlot *slot = slot_of(set, name);
  if (slot->name.bytes) return false;
  slot->name = name;
  return true;
}

Text name_set_add_numbered(NameSet set, Arena *arena, Text name) {
  NameSlot *slot = slot_of(set, name);
  Text numbered = name;
  while (!name_set_add(set, numbered))
    numbered = text_format(arena, "%.*s_%zu", TEXT_FORMAT(name), ++slot->repeats);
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
