#include "url/form.h"

#include "base/utf8.h"
#include "url/parts.h"
#include "url/percent.h"
#include "url/scan.h"

Text form_query_of(Text url) {
  size_t mark = scan_for_either(url, 0, '?', '#');
  if (mark == url.length || url.bytes[mark] == '#') return (Text){0};
  return text_slice(url, mark + 1, scan_for_either(url, mark + 1, '#', '#'));
}

// The next piece between ampersands that is not empty.
static inline bool next_piece(Text *query, Text *piece) {
  while (query->length) {
    size_t end = scan_for_either(*query, 0, '&', '&');
    *piece = text_slice(*query, 0, end);
    *query = text_from(*query, LESSER(end + 1, query->length));
    if (end) return true;
  }
  return false;
}

static FormField split_field(Text piece) {
  Text value = url_cut(&piece, '=');
  return (FormField){piece, value};
}

bool form_next_field(Text *query, FormField *field) {
  Text piece;
  if (!next_piece(query, &piece)) return false;
  *field = split_field(piece);
  return true;
}

static bool decodes_to(Text written, Text name) {
  size_t at = 0;
  for (size_t i = 0; i < name.length; i++) {
    if (at == written.length) return false;
    int escaped = percent_escape_at(written, at);
    char plain = written.bytes[at] == '+' ? ' ' : written.bytes[at];
    if (name.bytes[i] != (escaped < 0 ? plain : (char)escaped)) return false;
    at += escaped < 0 ? 1 : strlen("%20");
  }
  return at == written.length;
}

bool form_find_field(Text *query, Text name, FormField *field) {
  for (Text piece; next_piece(query, &piece);) {
    // Most fields are told from the wanted one by their first byte.
    char first = piece.bytes[0];
    if (name.length && first != name.bytes[0] && first != '%' && first != '+') continue;
    *field = split_field(piece);
    if (text_equal(field->name, name) || decodes_to(field->name, name)) return true;
  }
  return false;
}

Text form_decode_leniently(Arena *arena, Buffer *scratch, Text text) {
  if (!text.length) return TEXT("");
  if (scan_for_either(text, 0, '%', '+') == text.length) return text;
  scratch->length = 0;
  percent_decode(scratch, text, true);
  return utf8_repair(arena, text_copy(arena, buffer_text(scratch)));
}
