#include "shell/report.h"

#include <signal.h>

#include "base/utf8.h"
#include "teach/excerpt.h"

enum {
  FIRST_NUMBERED_ERROR = 10000,
  UNNUMBERED_ERROR = 40000,
  KILLED_BY_SIGNAL = 128, // plus its number, as a Unix shell reports it
  INDENT = 2,
};

int report_status(const Error *error) {
  switch (error->code) {
  case ERROR_PARSE:
  case ERROR_SEMANTIC:
  case ERROR_UNSUPPORTED:
  case ERROR_EXECUTION: return UNNUMBERED_ERROR % 256;
  case ERROR_INTERRUPTED: return KILLED_BY_SIGNAL + SIGINT;
  case ERROR_OUTPUT_CLOSED: return KILLED_BY_SIGNAL + SIGPIPE;
  default: return (int)error->code >= FIRST_NUMBERED_ERROR ? GREATER((int)error->code % 256, 1) : 1;
  }
}

static size_t count_line_ends(Text text) {
  size_t count = 0;
  for (size_t i = 0; i < text.length; i++) count += text.bytes[i] == '\n';
  return count;
}

static Text last_line(Text text) {
  size_t end = text_find_last_byte(text, '\n');
  return end == TEXT_NOWHERE ? text : text_from(text, end + 1);
}

// Hive counts lines from 1 and columns from 0, starting at the previous semicolon.
static void add_position(Buffer *out, Text leading, Text before) {
  size_t lines = count_line_ends(before);
  size_t column = utf8_count(last_line(before)) + (lines ? 0 : utf8_count(last_line(leading)));
  buffer_add_format(out, "line %zu:%zu ", 1 + count_line_ends(leading) + lines, column);
}

static void add_kind(Buffer *out, ErrorCode code) {
  switch (code) {
  case ERROR_PARSE: buffer_add_string(out, "FAILED: ParseException"); break;
  case ERROR_SEMANTIC: buffer_add_string(out, "FAILED: SemanticException"); break;
  case ERROR_FETCH: buffer_add_string(out, "Failed with exception"); break;
  case ERROR_EXECUTION:
    buffer_add_format(out, "FAILED: Execution Error, return code %d.", UNNUMBERED_ERROR);
    break;
  default:
    buffer_add_string(out, "FAILED:");
    if ((int)code >= FIRST_NUMBERED_ERROR)
      buffer_add_format(out, " SemanticException [Error %d]:", (int)code);
  }
}

// The longest end of the text that fits into `columns`.
// A tab in the source is layout, and is shown as one space. Returns the columns filled.
static size_t add_source(Buffer *out, Text text) {
  size_t width = 0;
  for (Text piece; text_next_piece(&text, '\t', &piece);) {
    display_add(out, piece);
    width += display_width(piece);
    if (text.bytes) buffer_add_byte(out, ' '), width++;
  }
  return width;
}

// The line on which the span starts, cut at either end to fit, with carets under the span.
static void add_caret(Buffer *out, const Display *display, Text source, size_t start, size_t end) {
  static const Text ellipsis = {"...", 3};
  size_t room = display->columns - INDENT - 2 * ellipsis.length - 1;
  Text before = last_line(text_slice(source, 0, start));
  Text after =
      text_slice(source, start, LESSER(text_find_byte(source, start, '\n'), source.length));
  size_t wanted_after = display_width(display_prefix(after, room / 2));
  Text left = excerpt_end(before, room - wanted_after);
  Text right = display_prefix(after, room - display_width(left));
  Text marked = text_slice(right, 0, LESSER(end - start, right.length));

  size_t column = INDENT;
  buffer_add_repeated(out, ' ', INDENT);
  if (left.length < before.length) column += add_source(out, ellipsis);
  column += add_source(out, left);
  size_t carets = add_source(out, marked);
  add_source(out, text_from(right, marked.length));
  if (right.length < after.length) buffer_add(out, ellipsis);
  buffer_add_byte(out, '\n');
  buffer_add_repeated(out, ' ', column);
  display_set_style(out, display, STYLE_RED);
  buffer_add_repeated(out, '^', GREATER(carets, 1));
  display_set_style(out, display, STYLE_PLAIN);
  buffer_add_byte(out, '\n');
}

static void add_hint(Buffer *out, const Display *display, const char *hint) {
  buffer_add_repeated(out, ' ', INDENT);
  display_set_style(out, display, STYLE_CYAN);
  display_add_wrapped(out, display, text_of(hint), INDENT, INDENT);
  display_set_style(out, display, STYLE_PLAIN);
  buffer_add_byte(out, '\n');
}

void report_error(Buffer *out, const Display *display, const Error *error, const Origin *origin) {
  if (error->code == ERROR_OUTPUT_CLOSED) return;
  if (error->code == ERROR_INTERRUPTED) {
    buffer_add_string(out, "\nInterrupted\n"); // the terminal has echoed ^C
    return;
  }
  Text source = origin->source.bytes ? origin->source : TEXT("");
  size_t start = LESSER(error->span.start, source.length);
  Text before = text_slice(source, 0, start);
  display_set_style(out, display, STYLE_RED);
  add_kind(out, error->code);
  display_set_style(out, display, STYLE_PLAIN);
  buffer_add_byte(out, ' ');
  if (error->code == ERROR_PARSE) add_position(out, origin->leading, before);
  display_add(out, text_of(error->message));
  buffer_add_byte(out, '\n');
  if (error->code == ERROR_DDL_TASK)
    buffer_add_string(out, "FAILED: Execution Error, return code 1 from "
                           "org.apache.hadoop.hive.ql.ddl.DDLTask\n");
  if (source.length && error->span.end)
    add_caret(out, display, source, start, GREATER(error->span.end, start));
  if (error->hint[0]) add_hint(out, display, error->hint);
  if (!origin->file) return;
  buffer_add_format(out, "%*sat ", INDENT, "");
  display_add(out, text_of(origin->file));
  buffer_add_format(out, ":%zu\n", origin->line + count_line_ends(before));
}
