#include "table/csv.h"

#include "table/lines.h"

static char delimiter_of(const TableFormat *format) {
  return format->delimiter.length ? format->delimiter.bytes[0] : '\n';
}

static bool is_padding(const TableFormat *format, char byte) {
  return byte == ' ' && delimiter_of(format) != ' ';
}

static Text without_padding(const TableFormat *format, Text text) {
  while (text.length && is_padding(format, text.bytes[0])) text = text_from(text, 1);
  while (text.length && is_padding(format, text.bytes[text.length - 1])) text.length--;
  return text;
}

// The quote that closes a field whose content starts at `from`, or TEXT_NOWHERE.
static size_t find_closing_quote(Text text, size_t from, char quote, bool *has_doubled) {
  size_t at = text_find_byte(text, from, quote);
  while (at != TEXT_NOWHERE && at + 1 < text.length && text.bytes[at + 1] == quote) {
    *has_doubled = true;
    at = text_find_byte(text, at + 2, quote);
  }
  return at;
}

static Text undouble(Arena *arena, Text content, char quote, Text tail) {
  char *out = arena_allocate(arena, content.length + tail.length);
  size_t length = 0;
  for (size_t i = 0; i < content.length; i += content.bytes[i] == quote ? 2 : 1)
    out[length++] = content.bytes[i];
  memcpy(out + length, tail.bytes, tail.length);
  return (Text){out, length + tail.length};
}

// Reads a field whose content starts at `from`, and returns where it ends.
static size_t read_quoted(const TableFormat *format, Text text, size_t from, Arena *arena,
                          CsvField *field) {
  char quote = format->quote.bytes[0];
  bool has_doubled = false;
  size_t close = find_closing_quote(text, from, quote, &has_doubled);
  if (close == TEXT_NOWHERE) {
    *field = (CsvField){.text = text_from(text, from), .quoted = true, .unclosed = true};
    return text.length;
  }
  size_t end = lines_find_end_or(format, text, close + 1, delimiter_of(format));
  Text tail = text_slice(text, close + 1, end);
  *field = (CsvField){.text = text_slice(text, from, close),
                      .quoted = true,
                      .has_tail = without_padding(format, tail).length != 0};
  if (!field->has_tail) tail.length = 0;
  if (has_doubled || field->has_tail) field->text = undouble(arena, field->text, quote, tail);
  return end;
}

CsvField csv_next_field(const TableFormat *format, Text text, size_t *at, Arena *arena) {
  size_t first = *at;
  while (first < text.length && is_padding(format, text.bytes[first])) first++;
  CsvField field = {0};
  size_t end = 0;
  if (format->quote.length && first < text.length && text.bytes[first] == format->quote.bytes[0]) {
    end = read_quoted(format, text, first + 1, arena, &field);
  } else {
    end = lines_find_end_or(format, text, first, delimiter_of(format));
    field.text = text_slice(text, *at, end);
    if (format->trims) field.text = without_padding(format, field.text);
  }
  field.ends_row = end == text.length || lines_is_end(format, text.bytes[end]);
  *at = lines_skip_end(text, end);
  return field;
}

static bool could_start_field(const TableFormat *format, Text lines, size_t at) {
  while (at && is_padding(format, lines.bytes[at - 1])) at--;
  return at == 0 || lines.bytes[at - 1] == delimiter_of(format) ||
         lines_is_end(format, lines.bytes[at - 1]);
}

// An even run of quotes changes nothing. An odd run where a field could start opens or closes. An
// odd run anywhere else either closes or is text, so what came before it does not matter.
bool csv_is_open_after(const TableFormat *format, Text lines, bool was_open) {
  char quote = format->quote.bytes[0];
  bool flipped = false;
  for (size_t at = lines.length;;) {
    const char *last = memrchr(lines.bytes, quote, at);
    if (!last) return was_open != flipped;
    size_t run_end = (size_t)(last - lines.bytes) + 1;
    for (at = run_end; at && lines.bytes[at - 1] == quote;) at--;
    if ((run_end - at) % 2 == 0) continue;
    if (!could_start_field(format, lines, at)) return flipped;
    flipped = !flipped;
  }
}
