#include "session/tables_format.h"

#include "base/utf8.h"
#include "table/filter.h"
#include "table/split.h"
#include "types/cast.h"

#define SERDE_PACKAGE "org.apache.hadoop.hive.serde2."

static Text last_value(PropertyList properties, const char *key) {
  for (size_t i = properties.count; i--;)
    if (text_is(properties.items[i].key, key)) return properties.items[i].value;
  return (Text){0};
}

Text tables_property(const CreateTable *create, const char *key) {
  Text value = last_value(create->table_properties, key);
  return value.bytes ? value : last_value(create->serde_properties, key);
}

bool tables_property_is_true(const CreateTable *create, const char *key) {
  return text_equal_ignoring_case(tables_property(create, key), TEXT("true"));
}

// Integer.parseInt, within the range of `kind`.
static bool parse_whole(Text text, TypeKind kind, int64_t *number) {
  if (!text.length || text_find_byte(text, 0, '.') != TEXT_NOWHERE) return false;
  Value value = cast_parse_integer(text, kind);
  if (!value_is_null(value)) *number = value.integer;
  return !value_is_null(value);
}

// Hive reads a mark as a byte's number if it can, and otherwise takes the low byte of its first
// character: '44' is a comma, and '||' is one bar.
static char byte_of_mark(Text mark, char otherwise) {
  if (!mark.bytes || !mark.length) return otherwise;
  int64_t number = 0;
  if (parse_whole(mark, TYPE_TINYINT, &number)) return (char)number;
  size_t at = 0;
  return (char)utf8_next(mark, &at);
}

static Text byte_text(Arena *arena, char byte) {
  return text_copy(arena, (Text){&byte, 1});
}

static bool read_delimited(Arena *arena, const CreateTable *create, TableFormat *format,
                           Error *error) {
  Text delimiter = tables_property(create, "field.delim");
  if (!delimiter.bytes) delimiter = tables_property(create, "serialization.format");
  format->delimiter = byte_text(arena, byte_of_mark(delimiter, format->delimiter.bytes[0]));
  format->item_delimiter =
      byte_of_mark(tables_property(create, "collection.delim"), format->item_delimiter);
  format->key_delimiter =
      byte_of_mark(tables_property(create, "mapkey.delim"), format->key_delimiter);
  Text escape = tables_property(create, "escape.delim");
  if (escape.bytes) format->escape = byte_text(arena, byte_of_mark(escape, '\\'));
  Text null_text = tables_property(create, "serialization.null.format");
  if (null_text.bytes) format->null_text = null_text;
  format->last_takes_rest = tables_property_is_true(create, "serialization.last.column.takes.rest");
  format->escapes_line_ends = tables_property_is_true(create, "serialization.escape.crlf");
  return true;
}

static bool lacks_property(const char *serde, const char *key, Error *error) {
  error_set(error, ERROR_EXECUTION, (Span){0}, "%s needs the property %s", serde, key);
  return error_hint(error, "add WITH SERDEPROPERTIES ('%s' = '...')", key);
}

static bool read_multi_delimited(Arena *arena, const CreateTable *create, TableFormat *format,
                                 Error *error) {
  read_delimited(arena, create, format, error);
  format->delimiter = tables_property(create, "field.delim");
  format->column_note = "from deserializer";
  return format->delimiter.length || lacks_property("MultiDelimitSerDe", "field.delim", error);
}

static Text first_character(const CreateTable *create, const char *key, Text otherwise) {
  Text value = tables_property(create, key);
  return value.length ? utf8_prefix(value, 1) : otherwise;
}

static bool read_open_csv(Arena *arena, const CreateTable *create, TableFormat *format,
                          Error *error) {
  *format = (TableFormat){.kind = FORMAT_OPEN_CSV,
                          .delimiter = first_character(create, "separatorChar", TEXT(",")),
                          .quote = first_character(create, "quoteChar", TEXT("\"")),
                          .written_escape = first_character(create, "escapeChar", TEXT("\""))};
  // Hive writes with the default escape, a quote, but reads with a backslash in its place.
  format->escape = text_is(format->written_escape, "\"") ? TEXT("\\") : format->written_escape;
  if (text_equal(format->delimiter, format->quote) || text_equal(format->quote, format->escape) ||
      text_equal(format->delimiter, format->escape))
    return error_set(error, ERROR_EXECUTION, (Span){0},
                     "separatorChar, quoteChar and escapeChar must all differ");
  return true;
}

static bool read_regex(Arena *arena, const CreateTable *create, TableFormat *format, Error *error) {
  *format = (TableFormat){.kind = FORMAT_REGEX,
                          .pattern = tables_property(create, "input.regex"),
                          .regex_flags = REGEX_DOTALL};
  if (!format->pattern.bytes) return lacks_property("RegexSerDe", "input.regex", error);
  if (tables_property_is_true(create, "input.regex.case.insensitive"))
    format->regex_flags |= REGEX_CASE_INSENSITIVE;
  return split_compile_regex(arena, format, ERROR_EXECUTION, error) != NULL;
}

static const struct {
  const char *name;
  bool (*read)(Arena *arena, const CreateTable *create, TableFormat *format, Error *error);
} serdes[] = {
    {SERDE_PACKAGE "lazy.LazySimpleSerDe", read_delimited},
    {SERDE_PACKAGE "MultiDelimitSerDe", read_multi_delimited},
    {SERDE_PACKAGE "OpenCSVSerde", read_open_csv},
    {SERDE_PACKAGE "RegexSerDe", read_regex},
};

static bool refuse_json(Error *error) {
  error_set(error, ERROR_UNSUPPORTED, (Span){0}, "Hive has tables of JSON, but hivesh does not");
  return error_hint(error, "load each line into one STRING column, and read it with "
                           "get_json_object or json_tuple");
}

static bool read_serde(Arena *arena, const CreateTable *create, TableFormat *format, Error *error) {
  Text name = create->serde;
  if (!name.bytes) return read_delimited(arena, create, format, error);
  NearestName nearest = {.word = name};
  for (size_t i = 0; i < COUNT_OF(serdes); i++) {
    if (text_is(name, serdes[i].name)) return serdes[i].read(arena, create, format, error);
    nearest_name_offer(&nearest, text_of(serdes[i].name));
  }
  if (text_ends_with(name, TEXT(".JsonSerDe"))) return refuse_json(error);
  error_set(error, ERROR_EXECUTION, (Span){0}, "Cannot validate serde: %.*s",
            TEXT_FORMAT(error_excerpt(name)));
  error_suggest(error, &nearest);
  return error_hint(error, "of Hive's SerDes, hivesh has lazy.LazySimpleSerDe, MultiDelimitSerDe, "
                           "OpenCSVSerde and RegexSerDe, each after " SERDE_PACKAGE);
}

static bool read_stored_as(Name stored_as, TableFormat *format, Error *error) {
  static const char *const binary[] = {"ORC",      "ORCFILE", "PARQUET",      "PARQUETFILE",
                                       "AVROFILE", "AVRO",    "SEQUENCEFILE", "RCFILE"};
  Text name = stored_as.text;
  if (!name.bytes || text_equal_ignoring_case(name, TEXT("textfile")) ||
      text_equal_ignoring_case(name, TEXT("org.apache.hadoop.mapred.TextInputFormat")))
    return true;
  for (size_t i = 0; i < COUNT_OF(binary); i++) {
    if (!text_equal_ignoring_case(name, text_of(binary[i]))) continue;
    *format = format_default();
    format->binary_name = binary[i];
    format->escape = TEXT("\\");
    format->escapes_line_ends = format->verbatim = true;
    return true;
  }
  if (text_equal_ignoring_case(name, TEXT("jsonfile"))) return refuse_json(error);
  if (text_find_byte(name, 0, '.') != TEXT_NOWHERE)
    return error_set(error, ERROR_UNSUPPORTED, stored_as.span,
                     "Hive takes any input format, but hivesh reads only TextInputFormat");
  return error_set(error, ERROR_SEMANTIC, stored_as.span,
                   "Unrecognized file format in STORED AS clause: '%.*s'",
                   TEXT_FORMAT(error_excerpt(name)));
}

static bool read_line_count(const CreateTable *create, const char *key, size_t *count,
                            Error *error) {
  Text text = tables_property(create, key);
  int64_t number = 0;
  if (text.bytes && !parse_whole(text, TYPE_INT, &number))
    return error_set(error, ERROR_EXECUTION, (Span){0}, "%s must be a whole number, not '%.*s'",
                     key, TEXT_FORMAT(error_excerpt(text)));
  *count = (size_t)GREATER(number, 0);
  return true;
}

static bool read_encoding(Arena *arena, const CreateTable *create, TableFormat *format,
                          Error *error) {
  Text name = tables_property(create, "serialization.encoding");
  if (!name.bytes) return true;
  const char *encoding = text_copy(arena, name).bytes;
  if (encoding_is_utf8(encoding)) return true;
  format->encoding = encoding;
  return encoding_is_known(encoding) ||
         error_set(error, ERROR_EXECUTION, (Span){0}, "serialization.encoding '%.*s' is unknown",
                   TEXT_FORMAT(error_excerpt(name)));
}

// Refuses what would make Hive read other values than we do.
static bool check_other_properties(const CreateTable *create, Error *error) {
  static const char *const lacking[] = {"timestamp.formats", "textinputformat.record.delimiter"};
  for (size_t i = 0; i < COUNT_OF(lacking); i++)
    if (tables_property(create, lacking[i]).bytes)
      return error_set(error, ERROR_UNSUPPORTED, (Span){0},
                       "Hive has the table property %s, but hivesh does not", lacking[i]);
  for (size_t i = 0; i < create->serde_properties.count && !create->serde.bytes; i++) {
    const Property *clause = &create->serde_properties.items[i];
    if (text_is(clause->key, "line.delim") && !text_is(clause->value, "\n") &&
        !text_is(clause->value, "10")) {
      error_set(error, ERROR_SEMANTIC, clause->span, "LINES TERMINATED BY takes only '\\n'");
      return error_hint(error, "leave it out: CRLF and CR end a line too");
    }
  }
  return true;
}

bool tables_read_format(Arena *arena, const CreateTable *create, TableFormat *format,
                        Error *error) {
  *format = format_default();
  if (!read_stored_as(create->stored_as, format, error)) return false;
  if (format->binary_name) return true;
  return check_other_properties(create, error) && read_serde(arena, create, format, error) &&
         read_line_count(create, "skip.header.line.count", &format->header_lines, error) &&
         read_line_count(create, "skip.footer.line.count", &format->footer_lines, error) &&
         read_encoding(arena, create, format, error);
}

// How many separators the text of a value needs.
static int levels_of(const Type *type) {
  if (type->kind == TYPE_ARRAY) return 1 + levels_of(type->element);
  if (type->kind == TYPE_MAP) return 2 + levels_of(type->element);
  int deepest = 0;
  for (size_t i = 0; i < type->field_count; i++) {
    int levels = levels_of(type->fields[i].type);
    deepest = GREATER(deepest, levels);
  }
  return deepest + (type->kind == TYPE_STRUCT);
}

bool tables_check_columns(Arena *arena, const TableFormat *format, const Field *columns,
                          size_t count, Error *error) {
  int most = format->kind == FORMAT_REGEX ? 0 : FORMAT_MAX_LEVEL;
  for (size_t i = 0; i < count; i++) {
    if (levels_of(columns[i].type) <= most) continue;
    Text name = error_excerpt(columns[i].name);
    if (most)
      return error_set(error, ERROR_EXECUTION, (Span){0},
                       "column %.*s nests deeper than the limit of %d levels", TEXT_FORMAT(name),
                       most);
    return error_set(error, ERROR_EXECUTION, (Span){0}, "RegexSerDe cannot read column %.*s as %s",
                     TEXT_FORMAT(name), type_name(arena, columns[i].type));
  }
  return true;
}
