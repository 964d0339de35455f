#include "teach/excerpt.h"

#include "base/ascii.h"
#include "base/utf8.h"

Text excerpt_end(Text text, size_t columns) {
  size_t start = text.length;
  for (size_t width = 0; start > 0;) {
    size_t previous = start - 1;
    while (previous > 0 && utf8_is_continuation(text.bytes[previous])) previous--;
    width += display_width(text_slice(text, previous, start));
    if (width > columns) break;
    start = previous;
  }
  return text_from(text, start);
}

// Where the longest piece starts that ends at `end` and fits `columns`.
static size_t start_to_fit(Text text, size_t end, size_t columns) {
  return end - excerpt_end(text_slice(text, 0, end), columns).length;
}

Excerpt excerpt_around(Arena *arena, Text text, size_t offset, size_t columns) {
  enum { NARROWEST = 8 };
  columns = GREATER(columns, (size_t)NARROWEST);
  if (display_prefix(text, columns).length == text.length)
    return (Excerpt){text_copy(arena, text), offset};
  size_t start = 0;
  if (offset <= text.length && offset > display_prefix(text, columns * 3 / 4).length)
    start = LESSER(start_to_fit(text, offset, columns / 2),
                   start_to_fit(text, text.length, columns - 1));
  Buffer *out = buffer_new(arena);
  if (start) buffer_add_string(out, "…");
  if (offset <= text.length) offset = offset - start + out->length;
  Text rest = text_from(text, start);
  size_t room = columns - (start > 0);
  bool fits = display_prefix(rest, room).length == rest.length;
  buffer_add(out, fits ? rest : display_prefix(rest, room - 1));
  if (!fits) buffer_add_string(out, "…");
  return (Excerpt){buffer_text(out), offset};
}

Text excerpt_of_source(Arena *arena, Text source, size_t columns) {
  Buffer *line = buffer_new(arena);
  for (size_t at = 0; at < source.length && line->length <= 4 * columns; at++) {
    bool is_space = ascii_is_space(source.bytes[at]);
    if (!is_space || (at && !ascii_is_space(source.bytes[at - 1])))
      buffer_add_byte(line, (char)(is_space ? ' ' : source.bytes[at]));
  }
  return excerpt_around(arena, text_copy(arena, buffer_text(line)), SIZE_MAX, columns).text;
}
