// Rows as lines with tabs between the columns: as Hive prints them, and as TRANSFORM reads them.
#include "shell/printer.h"
#include "types/print.h"
#include "url/scan.h"

static void begin_hive(Printer *printer) {
  Stream *results = &printer->console->results;
  size_t plain = 0;
  while (plain < printer->count && printer->columns[plain].type->kind == TYPE_STRING) plain++;
  printer->plain_columns = results->terminal ? 0 : plain;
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

// The usual cell is a string or NULL, with nothing to escape. Which of the two it is cannot be
// predicted, so both take the same steps. Returns the cell's end, or NULL if it is no such cell or
// does not fit before `limit`.
static ALWAYS_INLINE char *copy_plain_cell(char *end, const char *limit, const Value *value) {
  enum { STEP = 2 * BLOCK_SIZE };
  static const _Alignas(STEP) char null_bytes[STEP] = "NULL";
  static const Value null = {.bytes = null_bytes, .length = 4};
  const Value *shown = value->state == VALUE_NULL ? &null : value;
  __asm__("" : "+r"(shown)); // a conditional move, not a branch
  Text text = value_as_text(*shown);
  if (UNLIKELY(shown->state != VALUE_PRESENT || (size_t)(limit - end) <= text.length + STEP ||
               !window_fits_after(text, STEP)))
    return NULL;
  size_t at = 0;
  do {
    Block low = window_block(text.bytes + at, 0);
    Block high = window_block(text.bytes + at, 1);
    memcpy(end + at, &low, BLOCK_SIZE);
    memcpy(end + at + BLOCK_SIZE, &high, BLOCK_SIZE);
    uint64_t controls = window_bits(low <= '\r', 0) | window_bits(high <= '\r', 1);
    if (UNLIKELY(at + mask_first(controls | (uint64_t)1 << 63) < LESSER(text.length, at + STEP)))
      return NULL;
    at += STEP;
  } while (at < text.length);
  return end + text.length;
}

static NEVER_INLINE void format_cells_from(const Printer *printer, const Value *row, Buffer *out,
                                           size_t first) {
  bool terminal = printer->console->results.terminal;
  for (size_t i = first; i < printer->count; i++) {
    const Type *type = printer->columns[i].type;
    size_t start = out->length;
    value_print(out, type, row[i]);
    if (UNLIKELY(terminal))
      printer_filter(out, start, display_add);
    else if (!type_in(type, KINDS_NUMBER) && printer->escape_line_ends &&
             may_hold_separator(out, start))
      printer_filter(out, start, add_escaping_line_ends);
    buffer_add_byte(out, i + 1 < printer->count ? '\t' : '\n');
  }
}

static void format_hive(const RowWriter *writer, const Value *row, Buffer *out) {
  const Printer *printer = (const Printer *)writer;
  size_t done = 0;
  if (LIKELY(out->bytes)) {
    char *end = out->bytes + out->length;
    const char *limit = out->bytes + out->capacity;
    for (char *after; done < printer->plain_columns; done++, end = after + 1) {
      if (!(after = copy_plain_cell(end, limit, &row[done]))) break;
      *after = '\t';
    }
    out->length = (size_t)(end - out->bytes);
    if (LIKELY(done == printer->count)) {
      end[-1] = '\n';
      return;
    }
  }
  format_cells_from(printer, row, out, done);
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
    .name = "hive", .for_people = true, .begin = begin_hive, .format = format_hive};
const OutputFormat transform_format = {.name = "transform", .format = format_transform};
