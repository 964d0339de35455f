// JSON Lines: an object a row. Hive's own printing of collections is not always valid JSON, since
// it leaves map keys, NaN and binary unquoted.
#include <math.h>

#include "base/utf8.h"
#include "shell/printer.h"
#include "table/names.h"
#include "types/print.h"

static void add_value(Buffer *out, const Type *type, Value value);

// Column names need not be valid UTF-8.
static void add_name(Buffer *out, Text name) {
  size_t start = out->length;
  utf8_add_repaired(out, name);
  printer_filter(out, start, print_json_string);
  buffer_add_byte(out, ':');
}

static void add_key(Buffer *out, const Type *type, Value key) {
  size_t start = out->length;
  add_value(out, type, key);
  if (out->bytes[start] != '"') printer_filter(out, start, print_json_string);
  buffer_add_byte(out, ':');
}

static void add_collection(Buffer *out, const Type *type, Value value) {
  buffer_add_byte(out, type->kind == TYPE_ARRAY ? '[' : '{');
  size_t count = value_item_count(type, value);
  for (size_t i = 0; i < count; i++) {
    if (i) buffer_add_byte(out, ',');
    if (type->kind == TYPE_STRUCT) add_name(out, type->fields[i].name);
    if (type->kind == TYPE_MAP) add_key(out, type->key, value.items[i++]);
    add_value(out, type_of_item(type, i), value.items[i]);
  }
  buffer_add_byte(out, type->kind == TYPE_ARRAY ? ']' : '}');
}

static bool needs_quotes(const Type *type, Value value) {
  return type_in(type, KINDS_INTERVAL) || (type_in(type, KINDS_REAL) && !isfinite(value.real));
}

static void add_value(Buffer *out, const Type *type, Value value) {
  size_t start = out->length;
  if (value_is_missing(value)) {
    buffer_add(out, TEXT("null"));
  } else if (type_in(type, KINDS_COLLECTION)) {
    add_collection(out, type, value);
  } else if (type->kind == TYPE_BINARY) {
    buffer_add_byte(out, '"');
    print_base64(out, value_as_text(value));
    buffer_add_byte(out, '"');
  } else if (value.state == VALUE_MALFORMED || needs_quotes(type, value)) {
    value_print(out, type, value);
    printer_filter(out, start, print_json_string);
  } else {
    value_print_item(out, type, value);
  }
}

// Makes each column's `"name":` once. A repeated name gets its column's position, since a reader
// would keep only one of the values.
static void prepare_names(Printer *printer) {
  Text *names = ARENA_ARRAY(printer->arena, Text, printer->count);
  Buffer *quoted = buffer_new(printer->arena);
  NameSet taken = {printer->arena};
  for (size_t i = 0; i < printer->count; i++) {
    Text name = printer->columns[i].name;
    while (!name_set_add(&taken, name))
      name = text_format(printer->arena, "%.*s_%zu", TEXT_FORMAT(name), i);
    quoted->length = 0;
    buffer_add_byte(quoted, i ? ',' : '{');
    add_name(quoted, name);
    names[i] = text_copy(printer->arena, buffer_text(quoted));
  }
  printer->state = names;
}

static void format_row(const RowWriter *writer, const Value *row, Buffer *out) {
  const Printer *printer = (const Printer *)writer;
  const Text *names = printer->state;
  size_t start = out->length;
  for (size_t i = 0; i < printer->count; i++) {
    buffer_add(out, names[i]);
    add_value(out, printer->columns[i].type, row[i]);
  }
  if (printer->console->results.terminal) printer_filter(out, start, display_add);
  buffer_add(out, TEXT("}\n"));
}

const OutputFormat json_format = {.name = "json", .begin = prepare_names, .format = format_row};
