#include "base/display.h"

#include <stdio.h>
#include <unicode/uchar.h>

#include "base/utf8.h"

// One character as it is shown.
typedef struct Glyph {
  char escape[8]; // empty if the character stands for itself
  size_t width;
} Glyph;

static bool is_printable_ascii(char byte) {
  return byte >= ' ' && byte <= '~';
}

static bool steers_terminal(uint32_t code_point) {
  UChar32 character = (UChar32)code_point;
  int8_t category = u_charType(character);
  return category == U_CONTROL_CHAR || category == U_LINE_SEPARATOR ||
         category == U_PARAGRAPH_SEPARATOR || u_hasBinaryProperty(character, UCHAR_BIDI_CONTROL);
}

static size_t character_width(uint32_t code_point) {
  enum { SOFT_HYPHEN = 0xAD };
  UChar32 character = (UChar32)code_point;
  if (code_point == SOFT_HYPHEN) return 1;
  if (U_GET_GC_MASK(character) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) return 0;
  int syllable = u_getIntPropertyValue(character, UCHAR_HANGUL_SYLLABLE_TYPE);
  if (syllable == U_HST_VOWEL_JAMO || syllable == U_HST_TRAILING_JAMO) return 0;
  int width = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

static Glyph escaped(const char *format, unsigned value) {
  Glyph glyph;
  glyph.width = (size_t)snprintf(glyph.escape, sizeof glyph.escape, format, value);
  return glyph;
}

static Glyph next_glyph(Text text, size_t *at) {
  size_t start = *at;
  if (is_printable_ascii(text.bytes[start])) return ++*at, (Glyph){.width = 1};
  uint32_t code_point = utf8_next(text, at);
  if (code_point == UTF8_REPLACEMENT && !utf8_is_valid(text_slice(text, start, *at))) {
    *at = start + 1;
    return escaped("\\x%02X", (unsigned char)text.bytes[start]);
  }
  switch (code_point) {
  case '\t': return escaped("\\%c", 't');
  case '\n': return escaped("\\%c", 'n');
  case '\r': return escaped("\\%c", 'r');
  default: break;
  }
  if (!steers_terminal(code_point)) return (Glyph){.width = character_width(code_point)};
  return escaped(code_point < 0x80 ? "\\x%02X" : "\\u%04X", code_point);
}

static void add_glyphs(Buffer *out, Text text, bool keep_layout) {
  size_t copied = 0;
  for (size_t at = 0; at < text.length;) {
    size_t start = at;
    Glyph glyph = next_glyph(text, &at);
    if (!glyph.escape[0]) continue;
    if (keep_layout && (text.bytes[start] == '\t' || text.bytes[start] == '\n')) continue;
    buffer_add(out, text_slice(text, copied, start));
    buffer_add_string(out, glyph.escape);
    copied = at;
  }
  buffer_add(out, text_from(text, copied));
}

void display_add(Buffer *out, Text text) {
  add_glyphs(out, text, false);
}

void display_add_lines(Buffer *out, Text text) {
  add_glyphs(out, text, true);
}

size_t display_width(Text text) {
  size_t width = 0;
  for (size_t at = 0; at < text.length;) width += next_glyph(text, &at).width;
  return width;
}

Text display_prefix(Text text, size_t columns) {
  size_t width = 0;
  for (size_t at = 0; at < text.length;) {
    size_t start = at;
    width += next_glyph(text, &at).width;
    if (width > columns) return text_slice(text, 0, start);
  }
  return text;
}

void display_set_style(Buffer *out, const Display *display, Style style) {
  static const char *const sequences[] = {
      [STYLE_PLAIN] = "\033[0m", [STYLE_BOLD] = "\033[1m",     [STYLE_DIM] = "\033[2m",
      [STYLE_RED] = "\033[31m",  [STYLE_GREEN] = "\033[32m",   [STYLE_YELLOW] = "\033[33m",
      [STYLE_BLUE] = "\033[34m", [STYLE_MAGENTA] = "\033[35m", [STYLE_CYAN] = "\033[36m",
  };
  if (display->colour) buffer_add_string(out, sequences[style]);
}

void display_add_styled(Buffer *out, const Display *display, Style style, Text text) {
  if (style != STYLE_PLAIN) display_set_style(out, display, style);
  display_add(out, text);
  if (style != STYLE_PLAIN) display_set_style(out, display, STYLE_PLAIN);
}

void display_add_wrapped(Buffer *out, const Display *display, Text text, size_t column,
                         size_t indent) {
  Text word;
  for (bool first = true; text_next_piece(&text, ' ', &word); first = false) {
    size_t width = display_width(word);
    if (!first && column + 1 + width > display->columns) {
      buffer_add_byte(out, '\n');
      buffer_add_repeated(out, ' ', indent);
      column = indent;
    } else if (!first) {
      buffer_add_byte(out, ' ');
      column++;
    }
    display_add(out, word);
    column += width;
  }
}
