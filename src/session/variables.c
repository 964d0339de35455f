#include "session/variables.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/buffer.h"

// What substitution may add to one statement: variables that name each other grow exponentially.
enum { MOST_ADDED_MEGABYTES = 16 };

typedef enum Scope { SCOPE_HIVEVAR, SCOPE_HIVECONF, SCOPE_SYSTEM, SCOPE_ENV, SCOPE_NONE } Scope;

static const char *const scope_prefixes[] = {"hivevar:", "hiveconf:", "system:", "env:", ""};

// Takes the prefix off a name.
static Scope take_scope(Text *name) {
  Scope scope = SCOPE_HIVEVAR;
  while (!text_starts_with(*name, text_of(scope_prefixes[scope]))) scope++;
  *name = text_from(*name, strlen(scope_prefixes[scope]));
  return scope;
}

void variables_init(Variables *variables) {
  *variables = (Variables){0};
  configuration_init(&variables->configuration);
}

void variables_free(Variables *variables) {
  configuration_free(&variables->configuration);
  dictionary_free(&variables->hivevar);
  dictionary_free(&variables->system);
}

void variables_define(Variables *variables, Text name, Text value) {
  dictionary_set(&variables->hivevar, name, value);
}

// Hive makes these system properties too, which is why RESET goes back to them.
bool variables_configure(Variables *variables, Text name, Text value, Error *error) {
  dictionary_set(&variables->system, name, value);
  return configuration_set(&variables->configuration, name, value, error);
}

static Text environment_value(const char *name) {
  const char *value = getenv(name);
  return value ? text_of(value) : (Text){0};
}

static Text system_property(const Variables *variables, Arena *arena, Text name) {
  Text value = dictionary_get(&variables->system, name);
  if (value.bytes) return value;
  if (text_is(name, "user.name")) return environment_value("USER");
  if (text_is(name, "user.home")) return environment_value("HOME");
  if (text_is(name, "java.io.tmpdir")) return TEXT("/tmp");
  char folder[PATH_MAX];
  if (text_is(name, "user.dir") && getcwd(folder, sizeof folder))
    return text_copy(arena, text_of(folder));
  return value;
}

static Text look_up(const Variables *variables, Arena *arena, Text name) {
  switch (take_scope(&name)) {
  case SCOPE_HIVECONF: return configuration_get(&variables->configuration, name);
  case SCOPE_SYSTEM: return system_property(variables, arena, name);
  case SCOPE_ENV: return environment_value(text_copy(arena, name).bytes);
  default: return dictionary_get(&variables->hivevar, name);
  }
}

// The name in the next ${name} at or after `from`, or NULL bytes. A name has no space and no $, so
// in ${a${b}} the inner one comes first.
static Text next_reference(Text text, size_t from) {
  while ((from = text_find_byte(text, from, '$')) != TEXT_NOWHERE) {
    if (++from == text.length || text.bytes[from] != '{') continue;
    size_t start = ++from;
    while (from < text.length && text_find_byte(TEXT("}$ "), 0, text.bytes[from]) == TEXT_NOWHERE)
      from++;
    if (from > start && from < text.length && text.bytes[from] == '}')
      return text_slice(text, start, from);
  }
  return (Text){0};
}

// One pass, which stops once `out` is longer than `limit`. False if nothing had a value.
static bool substitute_once(const Variables *variables, Arena *arena, Text text, Buffer *out,
                            size_t limit) {
  size_t copied = 0;
  size_t end = 0;
  for (Text name; out->length <= limit && (name = next_reference(text, end)).bytes;) {
    size_t start = (size_t)(name.bytes - text.bytes) - 2;
    end = start + name.length + 3;
    Text value = look_up(variables, arena, name);
    if (!value.bytes) continue;
    buffer_add(out, text_slice(text, copied, start));
    buffer_add(out, value);
    copied = end;
  }
  if (copied) buffer_add(out, text_from(text, copied));
  return copied > 0;
}

bool variables_substitute(const Variables *variables, Arena *arena, Text *text, Error *error) {
  const Configuration *configuration = &variables->configuration;
  if (!configuration->substitute || !next_reference(*text, 0).bytes) return true;
  size_t limit = text->length + ((size_t)MOST_ADDED_MEGABYTES << 20);
  Buffer *buffers[] = {buffer_new(arena), buffer_new(arena)};
  for (size_t pass = 0; pass <= configuration->substitution_depth; pass++) {
    Buffer *out = buffers[pass % 2];
    out->length = 0;
    if (!substitute_once(variables, arena, *text, out, limit)) return true;
    if (out->length > limit)
      return error_set(error, ERROR_COMMAND, (Span){0},
                       "variables add more than %d MB to the statement", MOST_ADDED_MEGABYTES);
    *text = buffer_text(out);
  }
  error_set(error, ERROR_COMMAND, (Span){0}, "variables are nested more than %zu deep",
            configuration->substitution_depth);
  return error_hint(error, "does a variable's value name that variable?");
}

static bool assign(Variables *variables, Arena *arena, Text name, Text value, Error *error) {
  if (!variables_substitute(variables, arena, &value, error)) return false;
  switch (take_scope(&name)) {
  case SCOPE_HIVEVAR: dictionary_set(&variables->hivevar, name, value); return true;
  case SCOPE_SYSTEM: dictionary_set(&variables->system, name, value); return true;
  case SCOPE_ENV: return error_set(error, ERROR_COMMAND, (Span){0}, "env: variables cannot be set");
  default: return configuration_set(&variables->configuration, name, value, error);
  }
}

static void list_value(Listing *answer, Arena *arena, Scope scope, Text name, Text value) {
  listing_add(answer, arena,
              text_format(arena, "%s%.*s=%.*s", scope_prefixes[scope], TEXT_FORMAT(name),
                          TEXT_FORMAT(value)));
}

static bool show_one(const Variables *variables, Arena *arena, Text name, Listing *answer,
                     Error *error) {
  Text bare = name;
  Scope scope = take_scope(&bare);
  Text value = look_up(variables, arena, name);
  if (!value.bytes && scope == SCOPE_NONE)
    value = configuration_get(&variables->configuration, name);
  if (value.bytes)
    list_value(answer, arena, scope, bare, value);
  else if (scope == SCOPE_NONE)
    listing_add(answer, arena, text_format(arena, "%.*s is undefined", TEXT_FORMAT(name)));
  else
    return error_set(error, ERROR_COMMAND, (Span){0}, "%.*s is undefined",
                     TEXT_FORMAT(error_excerpt(name)));
  return true;
}

static void list_all(Listing *answer, Arena *arena, Scope scope, const Dictionary *dictionary) {
  const DictionaryEntry *entry;
  for (size_t at = 0; (entry = dictionary_next(dictionary, &at));)
    list_value(answer, arena, scope, entry->name, entry->value);
}

static void show_all(const Variables *variables, Arena *arena, bool defaults, Listing *answer) {
  const Configuration *configuration = &variables->configuration;
  list_all(answer, arena, SCOPE_NONE, &configuration->values);
  list_all(answer, arena, SCOPE_HIVEVAR, &variables->hivevar);
  list_all(answer, arena, SCOPE_SYSTEM, &variables->system);
  for (size_t i = 0; defaults && configuration_name(i); i++) {
    Text name = text_of(configuration_name(i));
    Text value = configuration_get(configuration, name);
    if (value.bytes) list_value(answer, arena, SCOPE_NONE, name, value);
  }
  listing_sort(answer);
}

bool variables_run_set(Variables *variables, Arena *arena, Text rest, Listing *answer,
                       Error *error) {
  size_t equals = text_find_byte(rest, 0, '=');
  if (equals != TEXT_NOWHERE)
    return assign(variables, arena, text_trim(text_slice(rest, 0, equals)),
                  text_trim(text_from(rest, equals + 1)), error);
  *answer = (Listing){.heading = "set", .prose = true};
  if (rest.length && !text_is(rest, "-v")) return show_one(variables, arena, rest, answer, error);
  show_all(variables, arena, rest.length > 0, answer);
  return true;
}

// As in Hive, a variable of the user's has no default to go back to, and keeps its value.
static bool reset_one(Variables *variables, Text name, bool to_default, Error *error) {
  if (!configuration_is_setting(name))
    return !to_default || error_set(error, ERROR_COMMAND, (Span){0}, "%.*s has no default",
                                    TEXT_FORMAT(error_excerpt(name)));
  Text value = to_default ? (Text){0} : dictionary_get(&variables->system, name);
  return configuration_set(&variables->configuration, name, value, error);
}

bool variables_run_reset(Variables *variables, Arena *arena, Text rest, Error *error) {
  Listing names = {0};
  bool to_default = false;
  for (Text word; text_next_piece(&rest, ' ', &word);) {
    word = text_trim(word);
    if (text_is(word, "-d"))
      to_default = true;
    else if (word.length)
      listing_add(&names, arena, word);
  }
  if (!names.count) {
    const DictionaryEntry *entry;
    for (size_t at = 0; (entry = dictionary_next(&variables->configuration.values, &at));)
      if (configuration_is_setting(entry->name)) listing_add(&names, arena, entry->name);
  }
  for (size_t i = 0; i < names.count; i++)
    if (!reset_one(variables, names.lines[i], to_default, error)) return false;
  return true;
}
