#include "session/describe.h"

#include "base/ascii.h"
#include "functions/help.h"
#include "functions/registry.h"

// % is any run of characters and _ any one, unless a backslash comes first. Only the last % need
// ever be retried.
static bool matches_alternative(Text name, Text pattern) {
  size_t at = 0;
  size_t next = 0;
  size_t retry_at = 0;
  size_t retry_next = TEXT_NOWHERE;
  while (at < name.length) {
    char wanted = next < pattern.length ? ascii_lower(pattern.bytes[next]) : '\0';
    bool escaped = wanted == '\\' && next + 1 < pattern.length;
    if (wanted == '%') {
      retry_next = ++next;
      retry_at = at;
    } else if (escaped ? pattern.bytes[next + 1] == name.bytes[at]
                       : wanted && (wanted == '_' || wanted == name.bytes[at])) {
      at++;
      next += escaped ? 2 : 1;
    } else if (retry_next != TEXT_NOWHERE) {
      next = retry_next;
      at = ++retry_at;
    } else {
      return false;
    }
  }
  while (next < pattern.length && pattern.bytes[next] == '%') next++;
  return next == pattern.length;
}

static bool matches(Text name, Text pattern) {
  if (!pattern.bytes) return true;
  pattern = text_trim(pattern);
  for (Text alternative; text_next_piece(&pattern, '|', &alternative);)
    if (matches_alternative(name, alternative)) return true;
  return false;
}

// Adds a function's name and synonyms, but for `except`.
static void add_names(Listing *names, Arena *arena, const Function *function, Text except) {
  for (size_t i = 0; i <= COUNT_OF(function->synonyms); i++) {
    const char *name = i ? function->synonyms[i - 1] : function->name;
    if (name && !text_is(except, name)) listing_add(names, arena, text_of(name));
  }
}

Listing describe_function_names(Arena *arena, const Macros *macros) {
  Listing names = {0};
  const Function *function;
  for (size_t i = 0; (function = registry_function(i)); i++)
    if (!function->internal) add_names(&names, arena, function, TEXT(""));
  Text macro;
  for (size_t at = 0; (macro = macros_next_name(macros, &at)).bytes;)
    listing_add(&names, arena, macro);
  listing_sort(&names);
  return names;
}

static void hint_at_percent(Text pattern, Buffer *warnings) {
  buffer_add_string(warnings, "In Hive 4 the wildcard is % and not *: try LIKE '");
  pattern = error_excerpt(pattern);
  for (size_t i = 0; i < pattern.length; i++)
    buffer_add_byte(warnings, pattern.bytes[i] == '*' ? '%' : pattern.bytes[i]);
  buffer_add_string(warnings, "'\n");
}

Listing describe_show_functions(Arena *arena, const Macros *macros, Text pattern,
                                Buffer *warnings) {
  Listing names = describe_function_names(arena, macros);
  Listing found = {.heading = "tab_name"};
  for (size_t i = 0; i < names.count; i++)
    if (matches(names.lines[i], pattern)) listing_add(&found, arena, names.lines[i]);
  if (!found.count && text_find_byte(pattern, 0, '*') != TEXT_NOWHERE)
    hint_at_percent(pattern, warnings);
  return found;
}

Listing describe_show_databases(Arena *arena, Text pattern) {
  Listing found = {.heading = "database_name"};
  if (matches(TEXT("default"), pattern)) listing_add(&found, arena, TEXT("default"));
  return found;
}

// As in Hive, the summary calls the function by the name that was asked for.
static Text summary_as(Arena *arena, const Function *function, const HelpPage *page, Text typed) {
  Text summary = help_summary(arena, page);
  Text start = text_format(arena, "%s(", function->name);
  if (!text_starts_with(summary, start) || !ascii_is_letter(typed.bytes[0])) return summary;
  Text rest = text_from(summary, start.length);
  return text_format(arena, "%.*s(%.*s", TEXT_FORMAT(typed), TEXT_FORMAT(rest));
}

static void add_synonyms(Listing *answer, Arena *arena, const Function *function, Text name) {
  Listing others = {0};
  add_names(&others, arena, function, name);
  listing_sort(&others);
  Buffer *line = buffer_new(arena);
  for (size_t i = 0; i < others.count; i++) {
    buffer_add_string(line, i ? ", " : "Synonyms: ");
    buffer_add(line, others.lines[i]);
  }
  if (others.count) listing_add(answer, arena, buffer_text(line));
}

static void suggest_function(Arena *arena, const Macros *macros, Text name, Buffer *warnings) {
  Listing names = describe_function_names(arena, macros);
  NearestName nearest = {.word = name};
  for (size_t i = 0; i < names.count; i++) nearest_name_offer(&nearest, names.lines[i]);
  if (nearest.best.bytes)
    buffer_add_format(warnings, "Did you mean %.*s?\n", TEXT_FORMAT(nearest.best));
}

Listing describe_function(Arena *arena, const Macros *macros, Text typed, bool extended,
                          Buffer *warnings) {
  Listing answer = {.heading = "tab_name", .prose = true};
  Text name = text_copy_lower(arena, typed);
  const Function *function = registry_find(name);
  const HelpPage *page = function ? help_for_function(function) : NULL;
  Text line;
  if (macro_find(macros->newest, name) || (function && !page && registry_hive_has(name))) {
    line = text_format(arena, "There is no documentation for function '%.*s'", TEXT_FORMAT(typed));
  } else if (page) {
    listing_add(&answer, arena, summary_as(arena, function, page, typed));
    if (!extended) return answer;
    add_synonyms(&answer, arena, function, name);
    listing_add_lines(&answer, arena, help_details(page));
    return answer;
  } else if (registry_hive_has(name)) {
    line = text_format(arena, "Function '%.*s' is in Hive, but not in hivesh.", TEXT_FORMAT(typed));
  } else {
    line = text_format(arena, "Function '%.*s' does not exist.", TEXT_FORMAT(typed));
    suggest_function(arena, macros, name, warnings);
  }
  listing_add(&answer, arena, line);
  return answer;
}
