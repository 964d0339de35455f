// Rows as lines with tabs between the columns: as Hive prints them, and as TRANSFORM reads them.
#include "base/short_text.h"
#include "shell/printer.h"
#include "types/print.h"

static void add_header(Printer *printer) {
  Stream *results = &printer->console->results;
  for (size_t i = 0; printer->header && i < printer->count; i++) {
    stream_add_lines(results, printer->columns[i].name);
    buffer_add_byte(&results->pending, i + 1 < printer->count ? '\t' : '\n');
  }
}

static void add_escaping(Buffer *out, Text text, bool tabs_too) {
  for (size_t i = 0; i < text.length; i++) {
    char byte = text.bytes[i];
    if (byte == '\n' || byte == '\r' || (byte == '\t' && tabs_too))
      buffer_add_string(out, byte == '\n' ? "\\n" : byte == '\r' ? "\\r" : "\\t");
    else
      buffer_add_byte(out, byte);
  }
}

static void add_escaping_line_ends(Buffer *out, Text text) {
  add_escaping(out, text, false);
}

static void add_escaping_separators(Buffer *out, Text text) {
  add_escaping(out, text, true);
}

// Whether a byte up to CR was added since `start`.
static bool may_hold_separator(const Buffer *out, size_t start) {
  for (size_t at = start; at < out->length; at += BLOCK_SIZE) {
    size_t left = out->length - at;
    if (block_mask(block_load_partial(out->bytes + at, left) <= '\r') & block_first(left))
      return true;
  }
  return false;
}

// The usual cell is a short string or NULL, with nothing to escape. Which of the two it is cannot
// be predicted, so both take the same steps. False if this cell is no such one.
static inline bool add_plain_cell(Buffer *out, const Type *type, Value value, char separator) {
  if (type->kind != TYPE_STRING || value.state == VALUE_MALFORMED) return false;
  static const Text null = {"NULL", 4};
  const Text choices[] = {value_as_text(value), null};
  Text text = choices[value_is_null(value)];
  char *end = buffer_reserve(out, text.length + SHORT_TEXT_BYTES);
  size_t at = 0;
  do {
    size_t length = LESSER(text.length - at, (size_t)SHORT_TEXT_BYTES);
    ShortText part = short_text_load((Text){text.bytes + at, length});
    if (UNLIKELY(block_mask((part.low - 1 < '\r') | (part.high - 1 < '\r')))) return false;
    short_text_store(end + at, part);
    at += SHORT_TEXT_BYTES;
  } while (at < text.length);
  end[text.length] = separator;
  out->length += text.length + 1;
  return true;
}

__attribute__((noinline)) static void add_any_cell(const Printer *printer, Buffer *out,
                                                   const Type *type, Value value, char separator) {
  size_t start = out->length;
  value_print(out, type, value);
  if (UNLIKELY(printer->console->results.terminal))
    printer_filter(out, start, display_add);
  else if (printer->escape_line_ends && may_hold_separator(out, start))
    printer_filter(out, start, add_escaping_line_ends);
  buffer_add_byte(out, separator);
}

static void format_hive(const RowWriter *writer, const Value *row, Buffer *out) {
  const Printer *printer = (const Printer *)writer;
  bool terminal = printer->console->results.terminal;
  for (size_t i = 0; i < printer->count; i++) {
    const Type *type = printer->columns[i].type;
    char separator = i + 1 < printer->count ? '\t' : '\n';
    if (UNLIKELY(terminal) || !add_plain_cell(out, type, row[i], separator))
      add_any_cell(printer, out, type, row[i], separator);
  }
}

// A tab or a line end in a value would shift columns or add a row in the job that reads this.
static void format_transform(const RowWriter *writer, const Value *row, Buffer *out) {
  const Printer *printer = (const Printer *)writer;
  for (size_t i = 0; i < printer->count; i++) {
    size_t start = out->length;
    if (value_is_missing(row[i]))
      buffer_add(out, TEXT("\\N"));
    else if (row[i].state == VALUE_MALFORMED)
      buffer_add(out, value_as_text(row[i]));
    else
      value_print(out, printer->columns[i].type, row[i]);
    if (UNLIKELY(printer->console->results.terminal))
      printer_filter(out, start, display_add);
    else if (may_hold_separator(out, start))
      printer_filter(out, start, add_escaping_separators);
    buffer_add_byte(out, i + 1 < printer->count ? '\t' : '\n');
  }
}

const OutputFormat hive_format = {
    .name = "hive", .for_people = true, .begin = add_header, .format = format_hive};
const OutputFormat transform_format = {.name = "transform", .format = format_transform};
