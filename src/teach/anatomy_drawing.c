// The URL with a rule under each part, and a label hanging from each rule:
//
//   https://ann:pw@example.com/a?q=1
//   ├───┘   ├─┘ ├┘ ├─────────┘├┘ ├─┘
//   scheme  │   │  host       │  query q
//           │   password      path
//           user
#include "teach/anatomy_sheet.h"
#include "url/form.h"

enum { LONGEST_NAME = 14 };

// A stretch of the drawn text. The delimiters between parts have no label.
typedef struct Stretch {
  Text text;
  Style style;
  Text label;
  size_t column; // these two once it is laid out
  size_t depth;  // of the label, in lines below the rule
} Stretch;

typedef struct Stretches {
  Stretch *items;
  size_t count;
} Stretches;

typedef struct Drawing {
  Sheet *sheet;
  Text rest; // the end of the drawn text, which no stretch holds yet
  Stretches stretches;
} Drawing;

static void add_stretch(Drawing *drawing, size_t length, Style style, Text label) {
  if (!length) return;
  Stretch stretch = {text_slice(drawing->rest, 0, length), style, label};
  ARENA_APPEND(drawing->sheet->arena, drawing->stretches.items, drawing->stretches.count, stretch);
  drawing->rest = text_from(drawing->rest, length);
}

// Parts come from left to right.
static void mark(Drawing *drawing, Text part, Style style, Text label) {
  if (part.bytes < drawing->rest.bytes) return;
  add_stretch(drawing, (size_t)(part.bytes - drawing->rest.bytes), STYLE_DIM, (Text){0});
  add_stretch(drawing, part.length, style, label);
}

// An empty part has no text, so its label points at the delimiter that shows that it is there.
static void mark_part(Drawing *drawing, Part part, Text text) {
  Text label = text_of(part_name(part));
  if (!text.length) {
    if (!text.bytes || part == SHOWN_PATH) return;
    text = (Text){text.bytes - (part != SHOWN_USER), 1};
    label = text_format(drawing->sheet->arena, "empty %s", part_name(part));
  }
  mark(drawing, text, part_style(part), label);
}

// False if the query has none.
static bool mark_parameters(Drawing *drawing, Text query) {
  Sheet *sheet = drawing->sheet;
  size_t count = 0;
  for (FormField field; form_next_field(&query, &field); count++) {
    Text whole = field.name;
    Text label = TEXT("query");
    if (field.value.bytes) whole.length += 1 + field.value.length;
    if (field.value.bytes && field.name.length) {
      Text name = form_decode_leniently(sheet->arena, sheet->scratch, field.name);
      label = text_format(sheet->arena, "query %.*s",
                          TEXT_FORMAT(sheet_clip(sheet, name, LONGEST_NAME)));
    }
    mark(drawing, whole, parameter_style(count), label);
  }
  return count > 0;
}

// Hive's scheme is a constant, not a view. It ends at a colon, and at most `url:` stands before it.
static Text scheme_as_written(Text url, Text scheme) {
  size_t at = 0;
  while (!text_equal_ignoring_case(text_slice(url, at, at + scheme.length), scheme)) at++;
  return text_slice(url, at, at + scheme.length);
}

static Stretches find_stretches(Sheet *sheet) {
  const UrlParts *parts = &sheet->readings[sheet->drawn];
  Drawing drawing = {sheet, sheet->drawn == READER_BROWSER ? sheet->href : sheet->url};
  for (Part part = 0; part < SHOWN_COUNT; part++) {
    Text text = part_in(parts, part);
    if (part == SHOWN_SCHEME && text.bytes) text = scheme_as_written(drawing.rest, text);
    if (part == SHOWN_HOST && !text.length && (!parts->authority.bytes || parts->authority.length))
      continue;
    if (part != SHOWN_QUERY || !mark_parameters(&drawing, text)) mark_part(&drawing, part, text);
  }
  add_stretch(&drawing, drawing.rest.length, STYLE_DIM, (Text){0});
  return drawing.stretches;
}

// A label hangs below those of the later parts that it would run into. Returns the lines needed.
static size_t hang_labels(Stretches line) {
  size_t lines = 0;
  for (size_t i = line.count; i-- > 0;) {
    Stretch *stretch = &line.items[i];
    if (!stretch->label.bytes) continue;
    size_t end = stretch->column + display_width(stretch->label);
    for (size_t j = i + 1; j < line.count && line.items[j].column <= end; j++)
      if (line.items[j].label.bytes)
        stretch->depth = GREATER(stretch->depth, line.items[j].depth + 1);
    lines = GREATER(lines, stretch->depth + 1);
  }
  return lines;
}

static Text rule_under(Sheet *sheet, Text text) {
  size_t width = display_width(text);
  if (width == 1) return TEXT("│");
  Buffer *rule = sheet->scratch;
  rule->length = 0;
  buffer_add(rule, TEXT("├"));
  for (size_t i = 2; i < width; i++) buffer_add(rule, TEXT("─"));
  buffer_add(rule, TEXT("┘"));
  return buffer_text(rule);
}

// Line 0 holds the rules, and the labels follow.
static void add_line_below(Sheet *sheet, Stretches line, size_t number) {
  size_t column = 0;
  for (size_t i = 0; i < line.count; i++) {
    const Stretch *stretch = &line.items[i];
    if (!stretch->label.bytes || number > stretch->depth + 1) continue;
    Text text = number == stretch->depth + 1 ? stretch->label : TEXT("│");
    if (number == 0) text = rule_under(sheet, stretch->text);
    buffer_add_repeated(sheet->out, ' ', stretch->column - column);
    display_add_styled(sheet->out, &sheet->display, stretch->style, text);
    column = stretch->column + display_width(text);
  }
  buffer_add_byte(sheet->out, '\n');
}

static void add_line(Sheet *sheet, Stretches line) {
  buffer_add_byte(sheet->out, '\n');
  buffer_add_repeated(sheet->out, ' ', SHEET_MARGIN);
  for (size_t i = 0; i < line.count; i++)
    display_add_styled(sheet->out, &sheet->display, line.items[i].style, line.items[i].text);
  buffer_add_byte(sheet->out, '\n');
  size_t labels = hang_labels(line);
  for (size_t number = 0; labels && number <= labels; number++) add_line_below(sheet, line, number);
}

static bool fits(Text text, size_t columns) {
  return display_prefix(text, columns).length == text.length;
}

// A long URL is broken between parts, and inside a part only if no line could hold it.
void anatomy_add_drawing(Sheet *sheet) {
  size_t columns = sheet->display.columns;
  Stretches all = find_stretches(sheet);
  Stretches line = {0};
  size_t column = SHEET_MARGIN;
  for (size_t i = 0; i < all.count;) {
    Stretch *next = &all.items[i];
    size_t room = columns - column;
    Stretch placed = {display_prefix(next->text, room), next->style, next->label, column};
    bool whole = placed.text.length == next->text.length;
    if (!fits(next->label, room) || !placed.text.length ||
        (!whole && fits(next->text, columns - SHEET_MARGIN))) {
      add_line(sheet, line);
      line = (Stretches){0};
      column = SHEET_MARGIN;
      continue;
    }
    size_t width = display_width(placed.text);
    if (!width) placed.label = (Text){0}; // nothing but combining marks
    ARENA_APPEND(sheet->arena, line.items, line.count, placed);
    column += width;
    next->text = text_from(next->text, placed.text.length);
    i += whole;
  }
  if (line.count) add_line(sheet, line);
}
