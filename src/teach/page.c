#include "teach/page.h"

void page_add_line(Buffer *out, const Display *display, Style style, Text text) {
  display_add_styled(out, display, style, text);
  buffer_add_byte(out, '\n');
}

void page_add_labelled(Buffer *out, const Display *display, Style style, Text label, Text text) {
  size_t indent = display_width(label);
  display_add_styled(out, display, style, label);
  display_add_wrapped(out, display, text, indent, indent);
  buffer_add_byte(out, '\n');
}

static void add_line(Buffer *out, const Display *display, Text line) {
  static const struct {
    const char *start;
    Style style;
    Style rest;
  } openings[] = {{"Trap:", STYLE_YELLOW, STYLE_PLAIN},
                  {"Hive 3:", STYLE_MAGENTA, STYLE_PLAIN},
                  {"Example:", STYLE_BOLD, STYLE_PLAIN},
                  {"  >", STYLE_DIM, STYLE_CYAN}};
  for (size_t i = 0; i < COUNT_OF(openings); i++) {
    Text start = text_of(openings[i].start);
    if (!text_starts_with(line, start)) continue;
    display_add_styled(out, display, openings[i].style, start);
    page_add_line(out, display, openings[i].rest, text_from(line, start.length));
    return;
  }
  display_add_lines(out, line);
  buffer_add_byte(out, '\n');
}

void page_add(Buffer *out, const Display *display, Text text) {
  if (text_ends_with(text, TEXT("\n"))) text.length--;
  for (Text line; text.length && text_next_piece(&text, '\n', &line);) add_line(out, display, line);
}
