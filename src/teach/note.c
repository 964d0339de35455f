#include "teach/note.h"

#include "base/ascii.h"

Note note_of(Arena *arena, const Finding *finding) {
  return (Note){text_copy(arena, step_name(arena, finding->call)), text_copy(arena, finding->cause),
                finding->advice,
                finding->rewrite.text.bytes ? text_copy(arena, finding->rewrite.brief) : TEXT("")};
}

size_t note_width(const Note *note) {
  size_t fix = note->advice ? strlen(note->advice) : 0;
  if (note->suggestion.length) fix = sizeof "try" + display_width(note->suggestion);
  return GREATER(display_width(note->cause) + 1, fix);
}

// Like display_add_wrapped, and returns the column at which it stops.
static size_t add_words(Buffer *out, const Display *display, Text text, size_t column,
                        size_t indent) {
  size_t start = out->length;
  display_add_wrapped(out, display, text, column, indent);
  Text added = text_from(buffer_text(out), start);
  size_t last_break = text_find_last_byte(added, '\n');
  return last_break == TEXT_NOWHERE ? column + display_width(added)
                                    : display_width(text_from(added, last_break + 1));
}

// Adds "; " or, if `width` more columns do not fit, ";" and a new line. Returns the column.
static size_t add_joint(Buffer *out, const Display *display, size_t column, size_t width,
                        size_t indent) {
  buffer_add_byte(out, ';');
  bool fits = column + sizeof ";" + width <= display->columns;
  if (!fits) buffer_add_byte(out, '\n');
  buffer_add_repeated(out, ' ', fits ? 1 : indent);
  return fits ? column + sizeof ";" : indent;
}

static void add_note(Buffer *out, const Display *display, const Note *note, size_t column,
                     size_t indent, Style suggestion_style) {
  Display narrower = {.columns = display->columns - 1}; // leaves room for the semicolon
  column = add_words(out, &narrower, note->cause, column, indent);
  if (note->suggestion.length) {
    add_joint(out, display, column, sizeof "try" + display_width(note->suggestion), indent);
    buffer_add_string(out, "try ");
    display_add_styled(out, display, suggestion_style, note->suggestion);
  } else if (note->advice) {
    column = add_joint(out, display, column, strlen(note->advice), indent);
    add_words(out, display, text_of(note->advice), column, indent);
  }
}

void note_add(Buffer *out, const Display *display, const Note *note, size_t column, size_t indent) {
  add_note(out, display, note, column, indent, STYLE_GREEN);
  buffer_add_byte(out, '\n');
}

void note_add_line(Buffer *out, const Display *display, const Note *note, Text remark) {
  enum { INDENT = 2 };
  Buffer cause = {0};
  if (!ascii_is_letter(note->subject.bytes[0]) && note->subject.bytes[0] != '_')
    buffer_add_string(&cause, "operator ");
  buffer_add(&cause, note->subject);
  buffer_add_string(&cause, ": ");
  buffer_add(&cause, note->cause);
  buffer_add(&cause, remark);
  Note whole = *note;
  whole.cause = buffer_text(&cause);
  display_set_style(out, display, STYLE_DIM);
  add_note(out, display, &whole, 0, INDENT, STYLE_PLAIN);
  display_set_style(out, display, STYLE_PLAIN);
  buffer_add_byte(out, '\n');
  buffer_free(&cause);
}
