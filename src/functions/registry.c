#include "functions/registry.h"

#include <pthread.h>

#define FAMILY(name) extern const Family name;
#include "families.inc"
#undef FAMILY

static const Family *const families[] = {
#define FAMILY(name) &(name),
#include "families.inc"
};

// An open hash table of names and synonyms, filled on first use.
enum { INDEX_SIZE = 1024 };
static struct Entry {
  const char *name;
  const Function *function;
} name_index[INDEX_SIZE];

static struct Entry *entry_for(Text name) {
  size_t at = text_hash(name) % INDEX_SIZE;
  while (name_index[at].name && !text_is(name, name_index[at].name)) at = (at + 1) % INDEX_SIZE;
  return &name_index[at];
}

static void add_name(const char *name, const Function *function) {
  if (name) *entry_for(text_of(name)) = (struct Entry){name, function};
}

static void fill_index(void) {
  const Function *function;
  for (size_t i = 0; (function = registry_function(i)); i++) {
    add_name(function->name, function);
    for (size_t j = 0; j < COUNT_OF(function->synonyms); j++)
      add_name(function->synonyms[j], function);
  }
}

const Function *registry_find(Text name) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, fill_index);
  return entry_for(name)->function;
}

const Function *registry_function(size_t index) {
  for (size_t i = 0; i < COUNT_OF(families); i++) {
    if (index < families[i]->count) return &families[i]->functions[index];
    index -= families[i]->count;
  }
  return NULL;
}
