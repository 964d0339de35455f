#include "teach/anatomy.h"

#include "base/utf8.h"
#include "teach/anatomy_sheet.h"
#include "teach/excerpt.h"
#include "url/hive.h"
#include "url/rfc.h"
#include "url/spark.h"

enum { LEAST_WIDTH = 40 };

static void read_url(Sheet *sheet) {
  hive_url_split(sheet->url, HIVE_4, &sheet->readings[READER_HIVE_4]);
  hive_url_split(sheet->url, HIVE_3, &sheet->readings[READER_HIVE_3]);
  spark_url_split(sheet->url, &sheet->readings[READER_SPARK]);
  rfc_url_split(sheet->arena, sheet->url, &sheet->readings[READER_RFC]);
  BrowserUrl location;
  browser_url_parse(sheet->arena, sheet->scratch, sheet->url, NULL, &location);
  sheet->readings[READER_BROWSER] = location.parts;
  sheet->href = location.href;
  sheet->drawn = READER_RFC;
  if (sheet->readings[sheet->drawn].refusal) sheet->drawn = READER_HIVE_4;
  if (sheet->readings[sheet->drawn].refusal) sheet->drawn = READER_BROWSER;
}

// The end of the text that fits, after an ellipsis if that is not all of it.
static Text clip_start(Sheet *sheet, Text text, size_t columns) {
  if (display_width(text) <= columns) return text;
  Buffer *clipped = buffer_new(sheet->arena);
  buffer_add(clipped, TEXT("…"));
  buffer_add(clipped, excerpt_end(text, columns - 1));
  return buffer_text(clipped);
}

// The URL on one line, with a caret under the byte at `offset`.
static void add_caret(Sheet *sheet, size_t offset) {
  enum { ROOM_AFTER = 12 };
  Buffer *out = sheet->out;
  size_t room = sheet->display.columns - SHEET_MARGIN;
  Text before = clip_start(sheet, text_slice(sheet->url, 0, offset), room - ROOM_AFTER);
  size_t column = display_width(before);
  buffer_add(out, TEXT("\n  "));
  display_add(out, before);
  display_add(out, sheet_clip(sheet, text_from(sheet->url, offset), room - column));
  buffer_add_byte(out, '\n');
  buffer_add_repeated(out, ' ', SHEET_MARGIN + column);
  display_add_styled(out, &sheet->display, STYLE_RED, TEXT("^"));
  buffer_add_byte(out, '\n');
}

static void add_rfc_refusal(Sheet *sheet) {
  const UrlParts *parts = &sheet->readings[READER_RFC];
  add_caret(sheet, LESSER(parts->offset, sheet->url.length));
  const char *next = "Nor does Hive 4 or a browser, so there are no parts to draw.";
  if (!sheet->readings[sheet->drawn].refusal)
    next = sheet->drawn == READER_HIVE_4 ? "Hive reads it like this:"
                                         : "Nor does Hive 4, but a browser makes this of it:";
  sheet_add_note(sheet, STYLE_PLAIN,
                 text_format(sheet->arena, "RFC 3986 does not accept it: %s. %s",
                             parts->refusal->cause, next));
}

static void add_sections(Sheet *sheet) {
  read_url(sheet);
  if (sheet->drawn != READER_RFC) add_rfc_refusal(sheet);
  if (!sheet->readings[sheet->drawn].refusal) {
    anatomy_add_drawing(sheet);
    anatomy_add_parts(sheet);
  }
  anatomy_add_readers(sheet);
}

void anatomy_render(Buffer *out, Text url, int width, bool colour) {
  Arena arena = {0};
  Sheet sheet = {out,
                 {colour, (size_t)GREATER(width, LEAST_WIDTH)},
                 &arena,
                 buffer_new(&arena),
                 url.length ? utf8_repair(&arena, url) : TEXT("")};
  if (!sheet.url.length)
    sheet_add_note(&sheet, STYLE_PLAIN, TEXT("The URL is empty."));
  else if (sheet.url.length > RFC_URL_MAX_BYTES)
    sheet_add_note(&sheet, STYLE_PLAIN, TEXT("This URL is too long to draw: the limit is 64 KiB."));
  else
    add_sections(&sheet);
  arena_free(&arena);
}
