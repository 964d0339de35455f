#include "session/import_options.h"

#include "session/import.h"
#include "table/filter.h"
#include "types/cast.h"

// Each takes an option's value, which ends in a zero byte, and is false if that is not one it
// takes.

static bool set_format(ImportRequest *request, Text value) {
  LayoutChoices *choices = &request->choices;
  request->is_transform = text_is(value, "transform");
  if (text_is(value, "lines")) choices->delimiter = choices->quote = TEXT("");
  if (text_is(value, "tsv")) choices->delimiter = TEXT("\t");
  if (text_is(value, "csv") && !choices->delimiter.bytes) choices->delimiter = TEXT(",");
  return request->is_transform || text_is(value, "lines") || text_is(value, "tsv") ||
         text_is(value, "csv");
}

static bool set_mark(Text *mark, Text value) {
  if (text_is(value, "\\t") || text_is(value, "tab")) value = TEXT("\t");
  if (text_is(value, "\\001")) value = TEXT("\001");
  *mark = text_is(value, "none") ? TEXT("") : value;
  if (!mark->length) return value.length != 0;
  return mark->length == 1 && text_is_ascii(*mark) && !strchr("\r\n", mark->bytes[0]);
}

static bool set_delimiter(ImportRequest *request, Text value) {
  return set_mark(&request->choices.delimiter, value);
}

static bool set_quote(ImportRequest *request, Text value) {
  return set_mark(&request->choices.quote, value);
}

static bool set_header(ImportRequest *request, Text value) {
  request->choices.header = HEADER_PRESENT;
  return true;
}

static bool set_no_header(ImportRequest *request, Text value) {
  request->choices.header = HEADER_ABSENT;
  return true;
}

static bool set_skip(ImportRequest *request, Text value) {
  Value number = cast_parse_integer(value, TYPE_INT);
  if (value_is_null(number) || number.integer < 0) return false;
  request->skipped_lines = (size_t)number.integer;
  request->choices.has_no_title = true;
  return true;
}

static bool set_columns(ImportRequest *request, Text value) {
  request->columns = value;
  return value.length != 0;
}

static bool set_encoding(ImportRequest *request, Text value) {
  request->encoding = encoding_is_utf8(value.bytes) ? NULL : value.bytes;
  return !request->encoding || encoding_is_known(value.bytes);
}

typedef struct Option {
  ImportOption usage;
  bool (*set)(ImportRequest *request, Text value);
  const char *takes; // for a message, where the usage does not say enough
} Option;

static const Option options[] = {
    {{"--format", "csv|tsv|lines|transform", "how the rows are written"}, set_format},
    {{"--delimiter", "CHAR", "the character between fields"},
     set_delimiter,
     "one ASCII character, tab, \\001 or none"},
    {{"--quote", "CHAR|none", "the character around fields"},
     set_quote,
     "one ASCII character, or none"},
    {{"--header", NULL, "the first row names the columns"}, set_header},
    {{"--no-header", NULL, "the first row is data"}, set_no_header},
    {{"--skip", "LINES", "lines to leave out, above any header"}, set_skip, "a number of lines"},
    {{"--columns", "NAME,...", "names for the columns; further fields are dropped"}, set_columns},
    {{"--encoding", "NAME", "the file's encoding, if it is not UTF-8"},
     set_encoding,
     "the name of an encoding, such as windows-1252, UTF-16, GBK or Shift_JIS"},
};

const ImportOption *import_option(size_t index) {
  return index < COUNT_OF(options) ? &options[index].usage : NULL;
}

static Text option_name(Text word) {
  size_t equals = text_find_byte(word, 0, '=');
  return text_slice(word, 0, LESSER(equals, word.length));
}

static const Option *find_option(Text word) {
  for (size_t i = 0; i < COUNT_OF(options); i++)
    if (text_is(option_name(word), options[i].usage.name)) return &options[i];
  return NULL;
}

bool import_is_option(Text word) {
  return find_option(word) != NULL;
}

static bool refuse_option(Text word, Error *error) {
  error_set(error, ERROR_COMMAND, (Span){0}, "an import has no option %.*s",
            TEXT_FORMAT(error_excerpt(word)));
  NearestName nearest = {.word = option_name(word)};
  for (size_t i = 0; i < COUNT_OF(options); i++)
    nearest_name_offer(&nearest, text_of(options[i].usage.name));
  return error_suggest(error, &nearest);
}

// Reads the option at `*at`, and moves that on if the next word is its value.
static bool read_option(Arena *arena, const Text *words, size_t count, size_t *at,
                        ImportRequest *request, Error *error) {
  Text word = words[*at];
  const Option *option = find_option(word);
  if (!option) return refuse_option(word, error);
  const ImportOption *usage = &option->usage;
  Text value = text_from(word, strlen(usage->name));
  if (!usage->value && value.length)
    return error_set(error, ERROR_COMMAND, (Span){0}, "%s takes no value", usage->name);
  if (value.length)
    value = text_from(value, 1);
  else if (usage->value && *at + 1 < count)
    value = words[++*at];
  return option->set(request, text_copy(arena, value)) ||
         error_set(error, ERROR_COMMAND, (Span){0}, "%s takes %s, not '%.*s'", usage->name,
                   option->takes ? option->takes : usage->value, TEXT_FORMAT(error_excerpt(value)));
}

static bool check_request(const ImportRequest *request, Error *error) {
  const LayoutChoices *choices = &request->choices;
  if (!request->path)
    return error_set(error, ERROR_COMMAND, (Span){0}, "usage: .import FILE [NAME] [OPTION...]");
  if (choices->delimiter.length &&
      text_equal(choices->delimiter, choices->quote.bytes ? choices->quote : TEXT("\"")))
    return error_set(error, ERROR_COMMAND, (Span){0}, "the delimiter and the quote must differ");
  if (!request->is_transform) return true;
  if (choices->delimiter.bytes || choices->quote.length || choices->header == HEADER_PRESENT ||
      request->skipped_lines)
    return error_set(error, ERROR_COMMAND, (Span){0},
                     "--format=transform is tabs, with no quotes and no header, and takes no "
                     "option for those");
  if (request->columns.bytes) return true;
  error_set(error, ERROR_COMMAND, (Span){0},
            "--format=transform guesses nothing, so it needs --columns");
  return error_hint(error, "name what TRANSFORM sends, in order, as in --columns=id,url");
}

bool import_read_request(Arena *arena, const Text *words, size_t count, ImportRequest *request,
                         Error *error) {
  *request = (ImportRequest){0};
  for (size_t at = 0; at < count; at++) {
    Text word = words[at];
    if (text_starts_with(word, TEXT("--"))) {
      if (!read_option(arena, words, count, &at, request, error)) return false;
    } else if (!request->path) {
      request->path = text_copy(arena, word).bytes;
    } else if (!request->name.bytes) {
      request->name = text_copy_lower(arena, word);
    } else {
      error_set(error, ERROR_COMMAND, (Span){0}, "an import takes a file and a name, and no '%.*s'",
                TEXT_FORMAT(error_excerpt(word)));
      return error_hint(error, "put quotes around a file name that has spaces");
    }
  }
  return check_request(request, error);
}
