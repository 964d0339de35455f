#include "table/format.h"

TableFormat format_default(void) {
  return (TableFormat){.kind = FORMAT_DELIMITED,
                       .delimiter = TEXT("\001"),
                       .null_text = TEXT("\\N"),
                       .item_delimiter = '\002',
                       .key_delimiter = '\003'};
}

TableFormat format_copy(Arena *arena, const TableFormat *format) {
  TableFormat copy = *format;
  Text *texts[] = {&copy.delimiter, &copy.quote,          &copy.escape,
                   &copy.null_text, &copy.written_escape, &copy.pattern};
  for (size_t i = 0; i < COUNT_OF(texts); i++)
    if (texts[i]->bytes) *texts[i] = text_copy(arena, *texts[i]);
  if (copy.encoding) copy.encoding = text_copy(arena, text_of(copy.encoding)).bytes;
  return copy;
}

char format_separator(const TableFormat *format, int level) {
  // The control characters that are neither white space nor the terminal's escape.
  static const char deeper[FORMAT_MAX_LEVEL - 2] = {4,  5,  6,  7,  8,  11, 14, 15, 16, 17, 18,
                                                    19, 20, 21, 22, 23, 24, 25, 26, 28, 29, 30};
  if (level == 1) return format->item_delimiter;
  if (level == 2) return format->key_delimiter;
  return deeper[level - 3];
}
