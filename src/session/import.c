#include "session/import.h"

#include <errno.h>
#include <stdlib.h>

#include "base/utf8.h"
#include "session/import_options.h"
#include "table/input.h"
#include "table/lines.h"
#include "table/names.h"

enum { MOST_NAMES_SHOWN = 30 };

typedef struct Import {
  Arena arena;
  ImportRequest request;
  SourceList sources;
  TableFormat format;
  Layout layout;
  Field *columns;
  size_t column_count;
  Error *error;
} Import;

static const char *source_name(const Import *import) {
  return import->sources.items[0].name;
}

static bool find_sources(Import *import) {
  const char *path = import->request.path;
  if (strcmp(path, "-") == 0) {
    Source source;
    if (!source_of_standard_input(&source, import->error)) return false;
    source_list_add(&import->sources, source);
    return true;
  }
  const char *home = getenv("HOME");
  if (home && strncmp(path, "~/", 2) == 0)
    path = text_format(&import->arena, "%s%s", home, path + 1).bytes;
  if (!source_list_add_path(&import->sources, path))
    return error_set(import->error, ERROR_COMMAND, (Span){0}, "cannot read %s: %s", path,
                     strerror(errno));
  return import->sources.count ||
         error_set(import->error, ERROR_COMMAND, (Span){0}, "the folder %s has no files", path);
}

// Looking at the text

// Whether a file is packed is told by its first bytes, whatever its name says.
static bool take_sample(Import *import, Sample *sample) {
  Source *source = &import->sources.items[0];
  source->gzipped = false;
  if (!input_sample(&import->arena, source, &(TableFormat){0}, sample, import->error)) return false;
  source->gzipped = gzip_has_magic(sample->text);
  if (!source->gzipped && !import->format.encoding) return true;
  return input_sample(&import->arena, source, &import->format, sample, import->error);
}

static bool check_is_text(const Import *import, Sample sample) {
  static const struct {
    const char *start;
    const char *what;
    const char *fix;
  } signatures[] = {
      {"\xFF\xFE", "UTF-16, not UTF-8", "add --encoding=UTF-16"},
      {"\xFE\xFF", "UTF-16, not UTF-8", "add --encoding=UTF-16"},
      {"PK\x03\x04", "a zip archive or a workbook, not text", "unpack it, or save it as CSV"},
      {"\xD0\xCF\x11\xE0", "an Excel workbook, not text", "save it as CSV"},
      {"PAR1\x15", "Parquet, not text", "export it as CSV or TSV"},
  };
  Error *error = import->error;
  Text text = sample.text;
  for (size_t i = 0; i < COUNT_OF(signatures); i++) {
    if (!text_starts_with(text, text_of(signatures[i].start))) continue;
    error_set(error, ERROR_COMMAND, (Span){0}, "%s is %s", source_name(import), signatures[i].what);
    return error_hint(error, "%s", signatures[i].fix);
  }
  if (text_find_byte(text_slice(text, 0, LESSER(text.length, 4)), 0, '\0') != TEXT_NOWHERE) {
    error_set(error, ERROR_COMMAND, (Span){0}, "%s is not UTF-8 text: it starts with zero bytes",
              source_name(import));
    return error_hint(error, "if it is text, name its encoding, as in --encoding=UTF-16LE");
  }
  if (!sample.is_whole) text.length = lines_last_start(&import->format, text);
  size_t valid = utf8_valid_prefix(text);
  if (valid == text.length) return true;
  error_set(error, ERROR_COMMAND, (Span){0}, "%s is not UTF-8: line %zu has the byte 0x%02X",
            source_name(import), lines_count(&import->format, text_slice(text, 0, valid + 1)),
            (unsigned char)text.bytes[valid]);
  return error_hint(error,
                    "name its encoding, as in --encoding=windows-1252 (Excel's, in the West)");
}

static bool guess_format(Import *import) {
  const ImportRequest *request = &import->request;
  TableFormat *format = &import->format;
  *format = (TableFormat){.kind = FORMAT_CSV, .encoding = request->encoding};
  Sample sample;
  if (!take_sample(import, &sample) || !check_is_text(import, sample)) return false;
  Text text = lines_without_mark(sample.text);
  for (size_t i = 0; i < request->skipped_lines && text.length; i++)
    text = text_from(text, lines_next_start(format, text, 0));
  if (!text.length && !sample.is_whole)
    return error_set(import->error, ERROR_COMMAND, (Span){0},
                     "--skip=%zu goes past the start of %s, by which its layout is judged",
                     request->skipped_lines, source_name(import));
  import->layout = layout_guess(&import->arena, text, sample.is_whole, &request->choices);
  bool ends_in_first_line = !sample.is_whole && !lines_last_start(format, text);
  if (ends_in_first_line && import->layout.heading_count && !request->columns.bytes) {
    error_set(import->error, ERROR_COMMAND, (Span){0},
              "the header of %s is longer than hivesh's limit of 128 KiB", source_name(import));
    return error_hint(import->error, "name the columns with --columns, or use CREATE TABLE");
  }
  format->delimiter = import->layout.delimiter;
  format->quote = import->layout.quote;
  format->trims = import->layout.trims && !ends_in_first_line;
  format->header_lines = request->skipped_lines + import->layout.lead_lines;
  format->refuses_extra_fields = !request->columns.bytes;
  return true;
}

static bool choose_format(Import *import) {
  if (!import->request.is_transform) return guess_format(import);
  import->format = format_default();
  import->format.delimiter = TEXT("\t");
  import->format.verbatim = true;
  import->format.encoding = import->request.encoding;
  return true;
}

// Names

static void name_columns(Import *import) {
  Arena *arena = &import->arena;
  Text *headings = import->layout.headings;
  size_t heading_count = import->layout.heading_count;
  size_t count = import->layout.column_count;
  if (import->request.columns.bytes) {
    headings = NULL;
    heading_count = 0;
    for (Text rest = import->request.columns, name; text_next_piece(&rest, ',', &name);)
      ARENA_APPEND(arena, headings, heading_count, name);
    count = heading_count;
  }
  import->columns = ARENA_ARRAY(arena, Field, count);
  import->column_count = count;
  NameSet taken = {arena};
  for (size_t i = 0; i < count; i++) {
    Text name = i < heading_count ? name_from_words(arena, headings[i]) : TEXT("");
    if (!name.length) name = count == 1 ? TEXT("url") : text_format(arena, "c%zu", i + 1);
    import->columns[i] = (Field){name_set_add_numbered(&taken, name), type_of(TYPE_STRING)};
  }
}

// The file's name up to its first dot, unless the user has given one.
static Text name_table(Import *import) {
  if (import->request.name.length) return utf8_repair(&import->arena, import->request.name);
  Text path = text_of(import->request.path);
  if (text_is(path, "-")) return TEXT("stdin");
  while (text_ends_with(path, TEXT("/"))) path.length--;
  size_t slash = text_find_last_byte(path, '/');
  if (slash != TEXT_NOWHERE) path = text_from(path, slash + 1);
  size_t dot = text_find_byte(path, 1, '.');
  Text name = name_from_words(&import->arena, text_slice(path, 0, LESSER(dot, path.length)));
  return name.length ? name : TEXT("t");
}

// Saying what was decided

static void add_delimiter(Buffer *out, Text delimiter) {
  switch (delimiter.length ? delimiter.bytes[0] : '\n') {
  case '\n': buffer_add_string(out, "one value a line"); break;
  case '\t': buffer_add_string(out, "tabs"); break;
  case ',': buffer_add_string(out, "commas"); break;
  case ';': buffer_add_string(out, "semicolons"); break;
  case '\001': buffer_add_string(out, "Ctrl-A between fields"); break;
  default: buffer_add_format(out, "'%c' between fields", delimiter.bytes[0]);
  }
}

static void add_decisions(Buffer *out, const Import *import, Text name) {
  const TableFormat *format = &import->format;
  buffer_add_format(out, "Table %.*s (", TEXT_FORMAT(name));
  for (size_t i = 0; i < LESSER(import->column_count, MOST_NAMES_SHOWN); i++)
    buffer_add_format(out, "%s%.*s", i ? ", " : "", TEXT_FORMAT(import->columns[i].name));
  if (import->column_count > MOST_NAMES_SHOWN) buffer_add_string(out, ", ...");
  size_t files = import->sources.count;
  buffer_add_format(out, ") reads %s: ", files > 1 ? import->request.path : source_name(import));
  if (files > 1) buffer_add_format(out, "%zu files, ", files);
  if (import->sources.items[0].gzipped) buffer_add_string(out, "gzip, ");
  if (format->encoding) buffer_add_format(out, "%s, ", format->encoding);
  add_delimiter(out, format->delimiter);
  if (format->null_text.bytes) buffer_add_string(out, ", \\N for NULL");
  if (!format->quote.length) buffer_add_string(out, ", no quoting");
  if (format->trims) buffer_add_string(out, ", spaces around fields dropped");
  size_t skipped = import->request.skipped_lines + import->layout.title_lines;
  if (import->layout.heading_count)
    buffer_add_format(out, ", header on line %zu.\n", skipped + 1);
  else if (skipped)
    buffer_add_format(out, ", no header, from line %zu.\n", skipped + 1);
  else
    buffer_add_string(out, ", no header.\n");
}

static bool run_import(Import *import, Catalog *catalog, Buffer *decisions, Buffer *warnings) {
  if (!find_sources(import) || !choose_format(import)) return false;
  name_columns(import);
  Text name = name_table(import);
  add_decisions(decisions, import, name);
  if (import->layout.doubt)
    buffer_add_format(warnings, "%s %s.\n", source_name(import), import->layout.doubt);
  Table *table = table_new(name, import->columns, import->column_count, &import->format);
  source_list_move(&table->sources, &import->sources);
  while (catalog_find(catalog, name)) catalog_drop(catalog, name);
  catalog_add(catalog, table);
  return true;
}

bool import_table(Catalog *catalog, const Text *words, size_t count, Buffer *decisions,
                  Buffer *warnings, Error *error) {
  Import import = {.error = error};
  bool succeeded = import_read_request(&import.arena, words, count, &import.request, error) &&
                   run_import(&import, catalog, decisions, warnings);
  if (error->code == ERROR_FETCH) error->code = ERROR_COMMAND;
  source_list_free(&import.sources);
  arena_free(&import.arena);
  return succeeded;
}
