// From the text of a field to a value of its column's type. Each SerDe has rules of its own, and
// neither has quite those of CAST.
#include <nettle/base64.h>

#include "base/ascii.h"
#include "base/utf8.h"
#include "jdk/number.h"
#include "table/scan.h"
#include "table/split.h"
#include "types/cast.h"
#include "types/datetime.h"
#include "types/decimal.h"

static const NullReason null_not_integer = {
    .cause = "the field is not a whole number that fits the column's type",
    .fix = "declare the column STRING to see the text; spaces and quotes count"};
static const NullReason null_not_number = {
    .cause = "the field is not a number that fits the column's type",
    .fix = "declare the column STRING to see the text"};
static const NullReason null_not_boolean = {.cause = "the field is neither true nor false"};
static const NullReason null_no_map_value = {.cause = "the map's entry has a key and no value"};
static const NullReason null_struct_too_short = {
    .cause = "the struct's text has too few items to reach this field"};

const Type *table_column_type(const Table *table, size_t column) {
  return table->format.kind == FORMAT_OPEN_CSV ? type_of(TYPE_STRING) : table->columns[column].type;
}

static Value read_integer(const TableFormat *format, TypeKind kind, Text text) {
  if (format->kind == FORMAT_REGEX && text_find_byte(text, 0, '.') != TEXT_NOWHERE)
    return value_null(&null_not_integer);
  Value value = cast_parse_integer(text, kind);
  return value_is_null(value) ? value_null(&null_not_integer) : value;
}

static Value read_real(TypeKind kind, Text text) {
  double real = 0;
  return number_parse(text, kind == TYPE_FLOAT, &real) ? value_real(real)
                                                       : value_null(&null_not_number);
}

static Value read_decimal(const Type *type, Text text, Arena *arena) {
  Int128 unscaled = 0;
  return decimal_parse(text, type, &unscaled) ? value_decimal(arena, unscaled)
                                              : value_null(&null_not_number);
}

static Value read_boolean(const TableFormat *format, Text text) {
  if (text_equal_ignoring_case(text, TEXT("true"))) return value_boolean(true);
  if (format->kind == FORMAT_REGEX || text_equal_ignoring_case(text, TEXT("false")))
    return value_boolean(false);
  return value_null(&null_not_boolean);
}

// The digits of base 64 without their padding; NULL bytes if the text is anything else.
static Text base64_digits(Text text) {
  Text digits = text;
  for (int i = 0; i < 2 && text.length % 4 == 0 && text_ends_with(digits, TEXT("=")); i++)
    digits.length--;
  for (size_t at = 0; at < digits.length; at++) {
    char byte = digits.bytes[at];
    if (!ascii_is_alphanumeric(byte) && byte != '+' && byte != '/') return (Text){0};
  }
  return digits.length % 4 == 1 ? (Text){0} : digits;
}

// Binary is decoded if it could be base 64, and is otherwise taken as it is.
static Value read_binary(Text text, Arena *arena) {
  Text digits = base64_digits(text);
  if (!digits.bytes) return value_text(text);
  struct base64_decode_ctx decoder;
  base64_decode_init(&decoder);
  size_t length = BASE64_DECODE_LENGTH(digits.length);
  uint8_t *bytes = arena_allocate(arena, length);
  base64_decode_update(&decoder, &length, bytes, digits.length, digits.bytes);
  return value_text((Text){(const char *)bytes, length});
}

static Value read_characters(const TableFormat *format, const Type *type, Text text, Arena *arena) {
  text = utf8_repair(arena, split_unescape(format, text, arena));
  if (type->kind != TYPE_STRING) text = utf8_prefix(text, (size_t)type->length);
  while (type->kind == TYPE_CHAR && text_ends_with(text, TEXT(" "))) text.length--;
  return value_text(text);
}

// Collections

static Value read_value(const TableFormat *format, const Type *type, Text text, int level,
                        Arena *arena);

static Value read_item(const TableFormat *format, const Type *type, Text text, int level,
                       Arena *arena) {
  if (text_equal(text, format->null_text)) return value_null(&null_marked_in_file);
  return read_value(format, type, text, level, arena);
}

// Takes the next item off `rest`, whose bytes become NULL after the last.
static bool next_item(const TableFormat *format, Text *rest, int level, Text *item) {
  if (!rest->bytes) return false;
  size_t end = split_find_separator(format, *rest, 0, format_separator(format, level));
  *item = text_slice(*rest, 0, end);
  *rest = end < rest->length ? text_from(*rest, end + 1) : (Text){0};
  return true;
}

static size_t count_items(const TableFormat *format, Text text, int level) {
  size_t count = 0;
  if (!text.length) return count;
  for (Text item; next_item(format, &text, level, &item);) count++;
  return count;
}

static Value read_array(const TableFormat *format, const Type *type, Text text, int level,
                        Arena *arena) {
  size_t count = count_items(format, text, level);
  Value *items = ARENA_ARRAY(arena, Value, count);
  Text item;
  for (size_t i = 0; i < count && next_item(format, &text, level, &item); i++)
    items[i] = read_item(format, type->element, item, level + 1, arena);
  return value_items(items, count);
}

static Value read_struct(const TableFormat *format, const Type *type, Text text, int level,
                         Arena *arena) {
  Value *items = ARENA_ARRAY(arena, Value, type->field_count);
  Text item;
  for (size_t i = 0; i < type->field_count; i++)
    items[i] = next_item(format, &text, level, &item)
                   ? read_item(format, type->fields[i].type, item, level + 1, arena)
                   : value_null(&null_struct_too_short);
  return value_items(items, type->field_count);
}

// The keys of a map so far, in a hash table that is never more than half full.
typedef struct KeySet {
  const Value **slots;
  size_t size;
} KeySet;

static bool key_set_add(KeySet set, const Type *type, const Value *key) {
  size_t slot = value_hash(type, *key) % set.size;
  for (; set.slots[slot]; slot = (slot + 1) % set.size)
    if (value_compare(type, *set.slots[slot], *key) == 0) return false;
  set.slots[slot] = key;
  return true;
}

// Entries with a NULL key are dropped, and of those with equal keys the first is kept.
static Value read_map(const TableFormat *format, const Type *type, Text text, int level,
                      Arena *arena) {
  size_t most = count_items(format, text, level);
  Value *pairs = ARENA_ARRAY(arena, Value, 2 * most);
  KeySet keys = {(const Value **)arena_allocate_zeroed(arena, 2 * most * sizeof(Value *)),
                 2 * most};
  size_t count = 0;
  for (Text entry, key; most && next_item(format, &text, level, &entry);) {
    Value *pair = &pairs[2 * count];
    if (!next_item(format, &entry, level + 1, &key)) continue;
    pair[0] = read_item(format, type->key, key, level + 2, arena);
    if (value_is_null(pair[0]) || !key_set_add(keys, type->key, pair)) continue;
    pair[1] = entry.bytes ? read_item(format, type->element, entry, level + 2, arena)
                          : value_null(&null_no_map_value);
    count++;
  }
  return value_items(pairs, count);
}

static Value read_value(const TableFormat *format, const Type *type, Text text, int level,
                        Arena *arena) {
  switch (type->kind) {
  case TYPE_BOOLEAN: return read_boolean(format, text);
  case TYPE_TINYINT:
  case TYPE_SMALLINT:
  case TYPE_INT:
  case TYPE_BIGINT: return read_integer(format, type->kind, text);
  case TYPE_FLOAT:
  case TYPE_DOUBLE: return read_real(type->kind, text);
  case TYPE_DECIMAL: return read_decimal(type, text, arena);
  case TYPE_STRING:
  case TYPE_VARCHAR:
  case TYPE_CHAR: return read_characters(format, type, text, arena);
  case TYPE_BINARY:
    if (format->kind == FORMAT_REGEX) return value_text(text);
    return read_binary(format->binary_name ? split_unescape(format, text, arena) : text, arena);
  case TYPE_DATE: return date_parse(text);
  case TYPE_TIMESTAMP: return timestamp_parse_exact(text);
  case TYPE_INTERVAL_YEAR_MONTH:
  case TYPE_INTERVAL_DAY_TIME: return interval_parse(text, type->kind);
  case TYPE_ARRAY: return read_array(format, type, text, level, arena);
  case TYPE_MAP: return read_map(format, type, text, level, arena);
  case TYPE_STRUCT: return read_struct(format, type, text, level, arena);
  default: return value_null(&null_marked_in_file);
  }
}

Value table_convert_field(const Table *table, size_t column, Text field, Arena *arena) {
  return read_value(&table->format, table->columns[column].type, field, 1, arena);
}
