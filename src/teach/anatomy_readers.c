// The same URL as each reader sees it: who refuses it and why, and where the others differ.
#include "teach/anatomy_sheet.h"
#include "url/spark.h"

static const char *const reader_names[READER_COUNT] = {"Hive 4", "Hive 3", "Spark", "RFC 3986",
                                                       "browser"};

// Bit i stands for reader i.
typedef unsigned ReaderSet;

static Text list_readers(Sheet *sheet, ReaderSet readers) {
  if (readers == (1U << READER_COUNT) - 1) return TEXT("all five");
  Buffer *names = buffer_new(sheet->arena);
  for (Reader reader = 0; reader < READER_COUNT; reader++)
    if (readers >> reader & 1)
      buffer_add_format(names, "%s%s", names->length ? ",\n" : "", reader_names[reader]);
  return buffer_text(names);
}

static Text describe_refusal(Sheet *sheet, const UrlParts *parts) {
  enum { EXCERPT = 16 };
  Buffer *text = buffer_new(sheet->arena);
  buffer_add_format(text, "refuses it: %s", parts->refusal->cause);
  if (parts->offset > 0 && parts->offset < sheet->url.length) {
    buffer_add(text, TEXT(", at “"));
    buffer_add(text, sheet_clip(sheet, text_from(sheet->url, parts->offset), EXCERPT));
    buffer_add(text, TEXT("”"));
  }
  return buffer_text(text);
}

static Text describe_acceptance(Sheet *sheet, Reader reader) {
  const UrlParts *parts = &sheet->readings[reader];
  if (reader == READER_BROWSER && !text_equal(sheet->href, sheet->url))
    return text_format(sheet->arena, "accepts it, and makes it %.*s", TEXT_FORMAT(sheet->href));
  if (reader == READER_SPARK && spark_url_gap(parts))
    return text_format(sheet->arena, "accepts it, but %s", spark_url_gap(parts)->cause);
  return parts->scheme.bytes ? TEXT("accepts it") : TEXT("accepts it, as a relative reference");
}

static ReaderSet add_verdicts(Sheet *sheet) {
  sheet_add_heading(sheet, "Reader", "Verdict", NULL);
  ReaderSet accepting = 0;
  for (Reader reader = 0; reader < READER_COUNT; reader++) {
    const UrlParts *parts = &sheet->readings[reader];
    Cell name = {text_of(reader_names[reader]), parts->refusal ? STYLE_RED : STYLE_GREEN};
    sheet_add_remark(sheet, name,
                     (Cell){parts->refusal ? describe_refusal(sheet, parts)
                                           : describe_acceptance(sheet, reader)});
    if (!parts->refusal) accepting |= 1U << reader;
  }
  return accepting;
}

// The readers among `readers` that read the part as the first of them does.
static ReaderSet first_group(const Sheet *sheet, ReaderSet readers, Part part, Text *text) {
  *text = part_in(&sheet->readings[__builtin_ctz(readers)], part);
  ReaderSet group = 0;
  for (Reader reader = 0; reader < READER_COUNT; reader++)
    if (parts_agree(*text, part_in(&sheet->readings[reader], part))) group |= 1U << reader;
  return group & readers;
}

static void add_comparison(Sheet *sheet, ReaderSet accepting, Part part) {
  enum { AGREED_WIDTH = 19 };
  Text text;
  if (first_group(sheet, accepting, part, &text) == accepting) {
    if (text.bytes)
      sheet_add_row(sheet, (Cell){text_of(part_name(part)), part_style(part)},
                    (Cell){sheet_clip(sheet, text, AGREED_WIDTH)},
                    (Cell){list_readers(sheet, accepting), STYLE_DIM});
    return;
  }
  Text label = text_format(sheet->arena, "≠ %s", part_name(part));
  for (ReaderSet left = accepting; left; label = TEXT("")) {
    ReaderSet group = first_group(sheet, left, part, &text);
    sheet_add_row(sheet, (Cell){label, part_style(part)}, (Cell){text, STYLE_BOLD},
                  (Cell){list_readers(sheet, group)});
    left &= ~group;
  }
}

static bool all_agree(const Sheet *sheet, ReaderSet readers) {
  Text text;
  for (Part part = 0; part < SHOWN_COUNT; part++)
    if (first_group(sheet, readers, part, &text) != readers) return false;
  return true;
}

void anatomy_add_readers(Sheet *sheet) {
  ReaderSet everyone = (1U << READER_COUNT) - 1;
  bool accepted = true;
  for (Reader reader = 0; reader < READER_COUNT; reader++)
    accepted = accepted && !sheet->readings[reader].refusal;
  if (accepted && all_agree(sheet, everyone)) {
    buffer_add_byte(sheet->out, '\n');
    sheet_add_note(
        sheet, STYLE_GREEN,
        TEXT("Hive 4, Hive 3, Spark, RFC 3986 and a browser's window.location all agree."));
    return;
  }
  ReaderSet accepting = add_verdicts(sheet);
  if (__builtin_popcount(accepting) < 2) return;
  if (all_agree(sheet, accepting)) {
    buffer_add_byte(sheet->out, '\n');
    sheet_add_note(sheet, STYLE_PLAIN, TEXT("Those that accept it all find the same parts."));
    return;
  }
  sheet_add_heading(sheet, "Part", "Read as", "By");
  for (Part part = 0; part < SHOWN_COUNT; part++) add_comparison(sheet, accepting, part);
}
