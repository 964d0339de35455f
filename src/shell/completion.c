#include "shell/completion.h"

#include "base/ascii.h"
#include "functions/help.h"
#include "functions/parse_url.h"
#include "functions/reflect.h"
#include "functions/rfc_url.h"
#include "session/describe.h"
#include "session/import.h"
#include "shell/commands.h"
#include "syntax/parse.h"
#include "url/hive.h"

enum { DEEPEST_CALL = 32 };

// A call whose bracket is still open.
typedef struct OpenCall {
  Text name;
  size_t argument;
  Text first_string; // the content of its first argument, if that is a literal
} OpenCall;

// Where the cursor stands.
typedef struct Place {
  Text first_word;    // of the statement
  Text last_words[2]; // the nearest first
  char quote;         // that is open, or zero
  size_t depth;
  OpenCall calls[DEEPEST_CALL]; // calls[0] stands for none
} Place;

typedef struct Search {
  Arena *arena;
  const Session *session;
  Text word;
  Completion found;
} Search;

static bool is_word(Text word, const char *wanted) {
  return text_equal_ignoring_case(word, text_of(wanted));
}

static bool is_word_byte(char byte) {
  return ascii_is_alphanumeric(byte) || byte == '_' || byte == '.';
}

static OpenCall *innermost(Place *place) {
  return &place->calls[place->depth % DEEPEST_CALL];
}

static size_t pass_quoted(Place *place, Text text, size_t at) {
  size_t end = at + 1;
  while (end < text.length && text.bytes[end] != text.bytes[at])
    end += text.bytes[end] == '\\' ? 2 : 1;
  if (end >= text.length)
    place->quote = text.bytes[at];
  else if (innermost(place)->argument == 0)
    innermost(place)->first_string = text_slice(text, at + 1, end);
  return end + 1;
}

static size_t pass_word(Place *place, Text text, size_t at) {
  size_t end = at;
  while (end < text.length && is_word_byte(text.bytes[end])) end++;
  place->last_words[1] = place->last_words[0];
  place->last_words[0] = text_slice(text, at, end);
  if (!place->first_word.length) place->first_word = place->last_words[0];
  return end;
}

// Returns where the next token starts. The text is unfinished, so the lexer would refuse it.
static size_t pass_token(Place *place, Text text, size_t at) {
  char c = text.bytes[at];
  if (c == '\'' || c == '"' || c == '`') return pass_quoted(place, text, at);
  if (is_word_byte(c)) return pass_word(place, text, at);
  if (text_starts_with(text_from(text, at), TEXT("--"))) return text_find_byte(text, at, '\n');
  if (c == ';') *place = (Place){0};
  if (c == ',') innermost(place)->argument++;
  if (c == ')' && place->depth) place->depth--;
  if (c == '(') place->depth++, *innermost(place) = (OpenCall){.name = place->last_words[0]};
  if (!ascii_is_space(c)) place->last_words[0] = place->last_words[1] = (Text){0};
  return at + 1;
}

static void offer_between(Search *search, const char *before, Text name, const char *after) {
  Text word = search->word;
  if (name.length < word.length ||
      !text_equal_ignoring_case(text_slice(name, 0, word.length), word))
    return;
  Text whole = text_format(search->arena, "%s%.*s%s", before, TEXT_FORMAT(name), after);
  listing_add(&search->found.words, search->arena, whole);
}

static void offer(Search *search, const char *name) {
  offer_between(search, "", text_of(name), "");
}

// Offers a string literal's content, with the quotes that are still to be typed.
static void offer_string(Search *search, const Place *place, const char *content) {
  const char *closing = text_ends_with(text_of(content), TEXT(":")) ? ""
                        : place->quote == '"'                       ? "\""
                                                                    : "'";
  offer_between(search, place->quote ? "" : "'", text_of(content), closing);
}

static void offer_functions(Search *search, const char *after) {
  Listing names = describe_function_names(search->arena, &search->session->macros);
  for (size_t i = 0; i < names.count; i++)
    if (ascii_is_letter(names.lines[i].bytes[0])) offer_between(search, "", names.lines[i], after);
}

static void offer_tables(Search *search, bool columns) {
  const Table *table;
  for (size_t i = 0; (table = catalog_table(search->session->catalog, i)); i++) {
    offer_between(search, "", table->name, "");
    for (size_t j = 0; columns && j < table->column_count; j++)
      offer_between(search, "", table->columns[j].name, "");
  }
}

// In lower case, if that is how the user has begun.
static void offer_keyword(Search *search, const char *keyword) {
  bool lower = search->word.length && ascii_is_lower(search->word.bytes[0]);
  offer(search, lower ? text_copy_lower(search->arena, text_of(keyword)).bytes : keyword);
}

static void offer_statement_starts(Search *search) {
  static const char *const starts[] = {"ADD",    "CREATE",   "DELETE", "DESCRIBE", "DROP",
                                       "EXIT",   "FROM",     "INSERT", "LIST",     "LOAD",
                                       "QUIT",   "RESET",    "SELECT", "SET",      "SHOW",
                                       "SOURCE", "TRUNCATE", "USE",    "WITH"};
  for (size_t i = 0; i < COUNT_OF(starts); i++) offer_keyword(search, starts[i]);
  for (size_t i = 0; command_name(i); i++) offer(search, command_name(i));
}

static void offer_java_names(Search *search, const Place *place, const OpenCall *call) {
  const JavaClass *class;
  for (size_t i = 0; (class = java_class(i)); i++) {
    if (call->argument == 0) offer_string(search, place, class->name);
    if (call->argument != 1 || !text_is(call->first_string, class->name)) continue;
    for (size_t j = 0; j < class->count; j++) offer_string(search, place, class->methods[j].name);
  }
}

// The arguments that are one of a few fixed strings.
static void offer_arguments(Search *search, const Place *place, const OpenCall *call) {
  bool tuple = is_word(call->name, "parse_url_tuple") && call->argument > 0;
  bool single = is_word(call->name, "parse_url") || is_word(call->name, "spark.parse_url");
  if (tuple || (single && call->argument == 1))
    for (HivePart part = 0; part < PART_UNKNOWN; part++)
      offer_string(search, place, hive_part_name(part));
  if (tuple) offer_string(search, place, PARSE_URL_KEY_PREFIX);
  if (is_word(call->name, "url.part") && call->argument == 1)
    for (size_t i = 0; rfc_url_part_name(i); i++) offer_string(search, place, rfc_url_part_name(i));
  if (is_word(call->name, "reflect") || is_word(call->name, "java_method"))
    offer_java_names(search, place, call);
}

static void offer_in_expression(Search *search, Place *place) {
  // Without a quote, a word may as well be the start of a column's name.
  if (place->quote || !search->word.length) offer_arguments(search, place, innermost(place));
  if (place->quote || search->found.words.count) return;
  offer_functions(search, "(");
  offer_tables(search, true);
  for (size_t i = 0; syntax_keyword(i); i++) offer_keyword(search, syntax_keyword(i));
}

static void offer_help_topics(Search *search) {
  for (size_t i = 0; i < help_page_count; i++)
    if (help_pages[i].kind == HELP_TOPICS) offer(search, help_pages[i].name);
  if (search->word.length) offer_functions(search, "");
}

static void offer_import_options(Search *search) {
  const ImportOption *option;
  for (size_t i = 0; (option = import_option(i)); i++)
    offer_between(search, "", text_of(option->name), option->value ? "=" : "");
}

static void offer_in_command(Search *search, Place *place) {
  Text name = place->first_word;
  if (is_word(name, ".mode"))
    for (size_t i = 0; output_format(i); i++) offer(search, output_format(i)->name);
  else if (is_word(name, ".help"))
    offer_help_topics(search);
  else if (is_word(name, ".why"))
    offer_in_expression(search, place);
  else if (text_starts_with(search->word, TEXT("-")))
    offer_import_options(search);
  else
    search->found.paths = is_word(name, ".import") || is_word(name, ".tour");
}

static bool wants_path(const Place *place) {
  Text last = place->last_words[0];
  if (place->quote)
    return is_word(last, "inpath") || is_word(last, "location") || is_word(last, "jar");
  return is_word(place->first_word, "source") ||
         (is_word(place->first_word, "add") && !is_word(last, "add"));
}

static bool wants_function_name(const Place *place) {
  Text word = place->last_words[is_word(place->last_words[0], "extended")];
  return is_word(word, "function") && !is_word(place->first_word, "create");
}

static void offer_all(Search *search, Place *place) {
  Text first = place->first_word;
  Text last = place->last_words[0];
  if (!first.length)
    offer_statement_starts(search);
  else if (first.bytes[0] == '.')
    offer_in_command(search, place);
  else if (wants_path(place))
    search->found.paths = true;
  else if (is_word(first, "set") || is_word(first, "reset"))
    for (size_t i = 0; configuration_name(i); i++)
      offer_between(search, "", text_of(configuration_name(i)), is_word(first, "set") ? "=" : "");
  else if (wants_function_name(place))
    offer_functions(search, "");
  else if (is_word(last, "from") && !place->quote)
    offer_tables(search, false);
  else
    offer_in_expression(search, place);
}

// A function that is also a keyword, such as map, is offered once, with its bracket.
static void drop_keywords_of_functions(Listing *words) {
  Listing kept = {.lines = words->lines};
  for (size_t i = 0; i < words->count; i++) {
    Text word = words->lines[i];
    Text next = i + 1 < words->count ? words->lines[i + 1] : TEXT("");
    bool called = text_starts_with(next, word) && text_is(text_from(next, word.length), "(");
    if (!called) kept.lines[kept.count++] = word;
  }
  *words = kept;
}

Completion completion_find(Arena *arena, const Session *session, Text before, Text word) {
  Place place = {0};
  for (size_t at = 0; at < before.length;) at = pass_token(&place, before, at);
  Search search = {.arena = arena, .session = session, .word = word};
  offer_all(&search, &place);
  Listing *words = &search.found.words;
  listing_sort(words);
  drop_keywords_of_functions(words);
  Text first = words->count ? words->lines[0] : TEXT("(");
  if (search.found.paths) search.found.after = is_word(place.first_word, ".import") ? ' ' : '\0';
  if (search.found.paths && place.quote) search.found.after = place.quote;
  if (is_word_byte(first.bytes[first.length - 1])) search.found.after = ' ';
  return search.found;
}
