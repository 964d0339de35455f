// Where lines end: at LF, at CRLF and, as in Hadoop, at a lone CR.
#pragma once

#include "table/format.h"

static inline bool lines_is_end(const TableFormat *format, char byte) {
  return byte == '\n' || (byte == '\r' && !format->verbatim);
}

// The first byte at or after `from` that ends a line or is `other`; else the text's length.
static inline size_t lines_find_end_or(const TableFormat *format, Text text, size_t from,
                                       char other) {
  unsigned char carriage_return = format->verbatim ? '\n' : '\r';
  for (size_t at = from; at < text.length; at += BLOCK_SIZE) {
    Block block = block_load_partial(text.bytes + at, text.length - at);
    uint32_t found =
        block_mask((block == '\n') | (block == carriage_return) | (block == (unsigned char)other));
    if (found) return LESSER(at + mask_first(found), text.length);
  }
  return text.length;
}

// By stretches, so that text with only CRs is not searched to its end for every line.
static inline size_t lines_find_end(const TableFormat *format, Text text, size_t from) {
  enum { STRETCH = 2048 };
  for (size_t at = from; at < text.length; at += STRETCH) {
    const char *start = text.bytes + at;
    size_t length = LESSER(text.length - at, (size_t)STRETCH);
    const char *feed = memchr(start, '\n', length);
    if (feed) length = (size_t)(feed - start);
    const char *carriage_return = format->verbatim ? NULL : memchr(start, '\r', length);
    if (carriage_return) return (size_t)(carriage_return - text.bytes);
    if (feed) return at + length;
  }
  return text.length;
}

// The start of the line after the one that ends at `end`.
static inline size_t lines_skip_end(Text text, size_t end) {
  if (end == text.length) return end;
  return end + 1 +
         (text.bytes[end] == '\r' && end + 1 < text.length && text.bytes[end + 1] == '\n');
}

// The start of the line after the one that holds `from`; the text's length if there is none.
static inline size_t lines_next_start(const TableFormat *format, Text text, size_t from) {
  return lines_skip_end(text, lines_find_end(format, text, from));
}

// The length of the lines that are sure to be whole, whatever follows: a last CR may be half a
// CRLF.
static inline size_t lines_last_start(const TableFormat *format, Text text) {
  size_t at = text.length - text_ends_with(text, TEXT("\r"));
  while (at && !lines_is_end(format, text.bytes[at - 1])) at--;
  return at;
}

static inline size_t lines_count(const TableFormat *format, Text text) {
  size_t count = 0;
  for (size_t at = 0; at < text.length; count++) at = lines_next_start(format, text, at);
  return count;
}

static inline Text lines_without_mark(Text text) {
  return text_starts_with(text, TEXT("\xEF\xBB\xBF")) ? text_from(text, 3) : text;
}
