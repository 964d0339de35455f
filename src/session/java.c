#include "session/java.h"

#include "functions/java_udf.h"
#include "functions/registry.h"
#include "session/session.h"

enum { ERROR_DROP_NATIVE_FUNCTION = 10301 };

// ADD, LIST and DELETE

typedef enum Verb { VERB_ADD, VERB_LIST, VERB_DELETE, VERB_COUNT } Verb;

static const char *const verbs[VERB_COUNT] = {"add", "list", "delete"};

// By ResourceKind, and then the one that only Hive has.
static const char *const nouns[] = {"jar", "file", "archive"};

// The index of a word among `names`, or `count`.
static size_t find_word(Text word, const char *const *names, size_t count) {
  size_t i = 0;
  while (i < count && !text_equal_ignoring_case(word, text_of(names[i]))) i++;
  return i;
}

static size_t find_noun(Text word) {
  if (text_ends_with(word, TEXT("s")) || text_ends_with(word, TEXT("S"))) word.length--;
  return find_word(word, nouns, COUNT_OF(nouns));
}

bool java_is_command(Text statement) {
  return find_word(session_take_word(&statement), verbs, VERB_COUNT) < VERB_COUNT &&
         find_noun(session_take_word(&statement)) < COUNT_OF(nouns);
}

static bool find_kind(Text noun, ResourceKind *kind, Error *error) {
  *kind = (ResourceKind)find_noun(noun);
  if (*kind < RESOURCE_KIND_COUNT) return true;
  error_set(error, ERROR_UNSUPPORTED, (Span){0}, "Hive has archives, but hivesh does not");
  return error_hint(error, "unpack it, and use ADD FILE");
}

static bool add(Resources *resources, ResourceKind kind, Text path, Buffer *progress,
                Error *error) {
  if (!resources_add(resources, kind, path, error)) return false;
  if (kind == RESOURCE_JAR)
    buffer_add_format(progress, "Added [%.*s] to class path\n", TEXT_FORMAT(path));
  buffer_add_format(progress, "Added resources: [%.*s]\n", TEXT_FORMAT(path));
  return true;
}

static bool add_all(Resources *resources, ResourceKind kind, Text paths, Buffer *answer,
                    Buffer *progress, Error *error) {
  if (!paths.length)
    return error_set(error, ERROR_COMMAND, (Span){0}, "Usage: ADD JAR|FILE path [path ...]");
  while (paths.length && add(resources, kind, session_take_word(&paths), progress, error)) continue;
  if (error->code == ERROR_COMMAND)
    buffer_add_format(answer, "Query returned non-zero code: 1, cause: %s\n", error->message);
  return !error->code;
}

// No paths at all stand for every one.
static bool is_among(Text path, Text paths) {
  if (!paths.length) return true;
  while (paths.length)
    if (text_equal(session_take_word(&paths), path)) return true;
  return false;
}

static void delete_all(Resources *resources, ResourceKind kind, Text paths, Buffer *progress) {
  const ResourceList *list = &resources->lists[kind];
  for (size_t i = list->count; i-- > 0;) {
    Text path = list->items[i].typed;
    if (!is_among(path, paths)) continue;
    resources_remove(resources, kind, i);
    if (kind == RESOURCE_JAR)
      buffer_add_format(progress, "Deleted [%s] from class path\n", path.bytes);
  }
}

bool java_run_command(Resources *resources, Text statement, Buffer *answer, Buffer *progress,
                      Error *error) {
  Verb verb = (Verb)find_word(session_take_word(&statement), verbs, VERB_COUNT);
  ResourceKind kind = RESOURCE_JAR;
  if (!find_kind(session_take_word(&statement), &kind, error)) return false;
  if (verb == VERB_ADD) return add_all(resources, kind, statement, answer, progress, error);
  if (verb == VERB_DELETE) {
    delete_all(resources, kind, statement, progress);
    return true;
  }
  const ResourceList *list = &resources->lists[kind];
  for (size_t i = 0; i < list->count; i++)
    if (is_among(list->items[i].typed, statement))
      buffer_add_format(answer, "%s\n", list->items[i].typed.bytes);
  return true;
}

// Temporary functions

static bool add_using(Resources *resources, const Property *using, Buffer *progress, Error *error) {
  ResourceKind kind = RESOURCE_JAR;
  if (find_kind(using->key, &kind, error) && add(resources, kind, using->value, progress, error))
    return true;
  if (error->code == ERROR_COMMAND) error->code = ERROR_EXECUTION;
  error->span = using->span;
  return false;
}

static bool create_function(Resources *resources, Macros *macros, const Statement *statement,
                            Buffer *progress, Error *error) {
  Buffer *lines = buffer_new(&macros->arena);
  for (size_t i = 0; i < statement->resources.count; i++) {
    const Property *using = &statement->resources.items[i];
    if (!add_using(resources, using, progress, error)) return false;
    buffer_add_format(lines, "Resource:%.*s\n", TEXT_FORMAT(using->value));
  }
  Text name = statement->name.text;
  JavaUdf *udf = java_udf_load(&macros->arena, resources, name, statement->text, error);
  if (!udf) {
    if (error->code == ERROR_FETCH) error->code = ERROR_DDL_TASK;
    return false;
  }
  udf->resources = buffer_text(lines);
  macros_add_function(macros, &udf->function);
  return true;
}

bool java_run_statement(Resources *resources, Macros *macros, const Statement *statement,
                        Buffer *progress, Error *error) {
  if (statement->kind == STATEMENT_CREATE_FUNCTION)
    return create_function(resources, macros, statement, progress, error);
  Text name = statement->name.text;
  if (macros_drop(macros, name) || !(registry_find(name) || registry_hive_has(name))) return true;
  return error_set(error, (ErrorCode)ERROR_DROP_NATIVE_FUNCTION, statement->name.span,
                   "Cannot drop native function %.*s", TEXT_FORMAT(name));
}

static const JavaUdf *find_udf(const Macros *macros, Text name) {
  const Macro *entry = macro_find(macros->newest, name);
  return entry ? (const JavaUdf *)entry->function : NULL;
}

static void add_description(Buffer *answer, Text text, Text name) {
  const Text mark = TEXT("_FUNC_");
  for (size_t at; (at = text_find(text, 0, mark)) != TEXT_NOWHERE;) {
    buffer_add(answer, text_slice(text, 0, at));
    buffer_add(answer, name);
    text = text_from(text, at + mark.length);
  }
  buffer_add(answer, text);
  if (!text_ends_with(text, TEXT("\n"))) buffer_add_byte(answer, '\n');
}

// The other names of the class. To Hive, the same name in another case is one.
static void add_synonyms(Buffer *answer, Arena *arena, const Macros *macros, const JavaUdf *udf,
                         Text typed) {
  Listing names = {0};
  Text name;
  for (size_t at = 0; (name = macros_next_name(macros, &at)).bytes;) {
    const JavaUdf *other = find_udf(macros, name);
    if (other && text_equal(other->class_name, udf->class_name) && !text_equal(name, typed))
      listing_add(&names, arena, name);
  }
  listing_sort(&names);
  for (size_t i = 0; i < names.count; i++)
    buffer_add_format(answer, "%s%s", i ? ", " : "Synonyms: ", names.lines[i].bytes);
  if (names.count) buffer_add_byte(answer, '\n');
}

bool java_describe_function(Arena *arena, const Macros *macros, Text typed, bool extended,
                            Buffer *answer) {
  const JavaUdf *udf = find_udf(macros, text_copy_lower(arena, typed));
  if (!udf) return false;
  bool documented = udf->summary.length;
  add_description(
      answer, documented ? udf->summary : TEXT("There is no documentation for function '_FUNC_'"),
      typed);
  if (!extended) return true;
  if (documented) add_synonyms(answer, arena, macros, udf, typed);
  if (udf->details.length) add_description(answer, udf->details, typed);
  buffer_add_format(answer, "Function class:%s\nFunction type:TEMPORARY\n", udf->class_name.bytes);
  buffer_add(answer, udf->resources);
  return true;
}
