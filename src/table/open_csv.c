#include "table/open_csv.h"

#include <unicode/uchar.h>

#include "base/utf8.h"

OpenCsvLine open_csv_begin(const TableFormat *format, Text line, Arena *arena) {
  return (OpenCsvLine){.format = format,
                       .line = line,
                       .out = arena_allocate(arena, line.length),
                       .finished = line.length == 0};
}

static bool comes_next(const OpenCsvLine *reader, Text mark) {
  Text rest = text_from(reader->line, reader->at);
  return rest.length && mark.length && rest.bytes[0] == mark.bytes[0] &&
         text_starts_with(rest, mark);
}

static bool take(OpenCsvLine *reader, Text mark) {
  if (!comes_next(reader, mark)) return false;
  reader->at += mark.length;
  return true;
}

static void keep(OpenCsvLine *reader, Text mark) {
  reader->out = mempcpy(reader->out, mark.bytes, mark.length);
}

static bool take_and_keep(OpenCsvLine *reader, Text mark) {
  if (!take(reader, mark)) return false;
  keep(reader, mark);
  return true;
}

// An escape before anything but the three marks just vanishes, which is why \N reads as N.
static void read_escaped(OpenCsvLine *reader) {
  const TableFormat *format = reader->format;
  (void)(take_and_keep(reader, format->quote) || take_and_keep(reader, format->escape) ||
         take_and_keep(reader, format->delimiter));
}

static bool is_white_space(Text text) {
  for (size_t at = 0; at < text.length;)
    if (!u_isWhitespace((UChar32)utf8_next(text, &at))) return false;
  return text.length != 0;
}

static bool has_three_java_characters(Text text) {
  size_t count = 0;
  for (size_t at = 0; at < text.length && count < 3;)
    count += utf8_next(text, &at) > 0xFFFF ? 2 : 1;
  return count >= 3;
}

// A quote that touches neither a delimiter nor the line's end still opens or closes, but is also
// kept as text, unless it is among the line's first three characters or has only blanks before it.
static void read_lone_quote(OpenCsvLine *reader, char *field) {
  const TableFormat *format = reader->format;
  Text before = text_slice(reader->line, 0, reader->at - format->quote.length);
  reader->in_quotes = !reader->in_quotes;
  if (reader->at == reader->line.length || comes_next(reader, format->delimiter) ||
      text_ends_with(before, format->delimiter) || !has_three_java_characters(before))
    return;
  if (is_white_space((Text){field, (size_t)(reader->out - field)}))
    reader->out = field;
  else
    keep(reader, format->quote);
}

bool open_csv_next_field(OpenCsvLine *reader, Text *field) {
  if (reader->finished) return false;
  const TableFormat *format = reader->format;
  char *start = reader->out;
  bool in_text = false; // where two quotes stand for one even outside quotes
  while (reader->in_quotes || !take(reader, format->delimiter)) {
    reader->finished = reader->at == reader->line.length;
    if (reader->finished) break;
    if (take(reader, format->escape)) {
      read_escaped(reader);
      in_text = true;
    } else if (take(reader, format->quote)) {
      bool is_doubled = (reader->in_quotes || in_text) && take_and_keep(reader, format->quote);
      if (!is_doubled) read_lone_quote(reader, start);
      in_text = !in_text;
    } else {
      *reader->out++ = reader->line.bytes[reader->at++];
      in_text = true;
    }
  }
  *field = (Text){start, (size_t)(reader->out - start)};
  return true;
}
