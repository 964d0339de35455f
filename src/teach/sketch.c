#include "teach/sketch.h"

#include "functions/query_key.h"
#include "teach/causes.h"
#include "teach/excerpt.h"
#include "types/print.h"

enum { MOST_LINES = 200, DEEPEST = 12, KEPT_COLUMNS = 400, GUIDE_WIDTH = 3, LABEL_COLUMNS = 30 };

// What stands under a line: a caret if it has an offset, and a note.
typedef struct Remark {
  size_t offset; // in the line's value
  Note note;
  bool is_trap;
} Remark;

typedef struct Line {
  Text guides;       // the branches to the left
  Text guides_below; // and those that run on beside the remark
  Text label;        // empty for a literal
  Text joint;
  Text value;
  Style style; // of the value
  Text type;
  const Remark *remark; // or NULL
  bool is_root;
} Line;

struct Sketch {
  Line *lines;
  size_t line_count;
  Note *others; // the findings that have no line
  size_t other_count;
  Text mended; // the statement; empty if nothing was suggested
};

// Taking the sketch

typedef struct Artist {
  Sketch *sketch;
  Arena *arena;
  Inquiry *inquiry;
  bool *placed; // for each finding
} Artist;

// A step as an argument of `user`, which is NULL for a root.
typedef struct Place {
  Step *step;
  Step *user;
  size_t index;
  Text guides; // that run past it
  bool is_last;
  size_t depth;
} Place;

static bool has_caret(const Finding *finding) {
  return finding->at && finding->offset <= step_text(finding->at).length &&
         step_text(finding->at).bytes;
}

static bool belongs_at(const Finding *finding, const Place *place) {
  if (!has_caret(finding)) return finding->step == place->step;
  return finding->at == place->step &&
         (finding->call == place->user || finding->call == place->step);
}

// Whether a finding has lost its place for a caret, as the call it points into is drawn already.
static bool is_left_over(const Finding *finding, const Place *place) {
  return finding->step == place->step && finding->call->drawn_in == place->step->trace->row;
}

static const Finding *take_finding(Artist *artist, const Place *place) {
  for (size_t i = 0; i < artist->inquiry->count; i++) {
    const Finding *finding = artist->inquiry->findings[i];
    if (artist->placed[i] || (!belongs_at(finding, place) && !is_left_over(finding, place)))
      continue;
    artist->placed[i] = true;
    return finding;
  }
  return NULL;
}

static void print_rows(Buffer *out, const Step *step) {
  buffer_add_format(out, "%u row%s%s", step->value.length, step->value.length == 1 ? "" : "s",
                    step->drawn_in == step->trace->row ? ", as above" : "");
}

// Adds the step's value, and returns where a string's own bytes start in it.
static size_t print_value(Buffer *out, const Place *place, Line *line) {
  const Step *step = place->step;
  Text text = step_text(step);
  if (text.bytes && place->user && takes_regex(place->user, place->index)) {
    bool is_key = text_ends_with(text_of(place->user->expr->function->name), TEXT("parse_url"));
    line->joint = TEXT(" → regex ");
    line->style = STYLE_MAGENTA;
    (is_key ? query_key_add_pattern : buffer_add)(out, text);
    return is_key ? TEXT("(&|^)").length : 0;
  }
  if (text.bytes) {
    buffer_add_byte(out, '\'');
    buffer_add(out, text);
    buffer_add_byte(out, '\'');
  } else if (step->value.state == VALUE_FAILED) {
    buffer_add_string(out, "(not computed again)");
    line->style = STYLE_DIM;
  } else if (value_is_null(step->value)) {
    buffer_add_string(out, "NULL");
    line->style = STYLE_RED;
  } else if (step->expr->function && step->expr->function->table_function) {
    print_rows(out, step);
  } else {
    value_print(out, step->expr->type, step->value);
  }
  return 1;
}

static void fill_value(Artist *artist, const Place *place, Line *line) {
  Inquiry *inquiry = artist->inquiry;
  Buffer *value = buffer_new(inquiry->row);
  size_t start = print_value(value, place, line);
  const Finding *finding = take_finding(artist, place);
  if (finding && step_is_literal(finding->step)) finding = NULL;
  bool points_here = finding && has_caret(finding) && finding->at == place->step;
  size_t offset = points_here ? start + finding->offset : SIZE_MAX;
  Excerpt kept = excerpt_around(artist->arena, buffer_text(value), offset, KEPT_COLUMNS);
  line->value = kept.text;
  if (finding) {
    Remark remark = {kept.offset, note_of(artist->arena, finding), finding->is_trap};
    line->remark = arena_copy(artist->arena, &remark, sizeof remark);
  }
  if (!step_is_literal(place->step)) return;
  Text spelling = line->style == STYLE_MAGENTA
                      ? inquiry_spelling(inquiry, place->user, place->index)
                      : (Text){0};
  line->label = excerpt_of_source(artist->arena, spelling, LABEL_COLUMNS);
  if (!spelling.bytes) line->joint = line->style == STYLE_MAGENTA ? TEXT("regex ") : TEXT("");
}

static Line line_for(Artist *artist, const Place *place, bool has_branches) {
  Arena *arena = artist->arena;
  const Step *step = place->step;
  const char *branch = !place->user ? "" : place->is_last ? "└─ " : "├─ ";
  const char *below = !place->user ? "" : place->is_last ? "   " : "│  ";
  Line line = {
      .guides = text_format(arena, "%.*s%s", TEXT_FORMAT(place->guides), branch),
      .guides_below = text_format(arena, "%.*s%s%s", TEXT_FORMAT(place->guides), below,
                                  has_branches ? "│  " : "   "),
      .label = excerpt_of_source(arena, step_name(arena, step), LABEL_COLUMNS),
      .joint = TEXT(" → "),
      .type = excerpt_of_source(arena, text_of(type_name(arena, step->expr->type)), LABEL_COLUMNS),
      .is_root = !place->user};
  if (step->expr->function && step->expr->function->table_function) line.type = TEXT("");
  if (place->user && !place->user->needed[place->index] && !step_is_literal(step)) {
    line.value = TEXT("(not needed)");
    line.style = STYLE_DIM;
    return line;
  }
  if (step_is_literal(step)) place->step->value = *step->expr->slot;
  fill_value(artist, place, &line);
  return line;
}

static void draw(Artist *artist, const Place *place) {
  Step *step = place->step;
  Sketch *sketch = artist->sketch;
  if (sketch->line_count > MOST_LINES) return;
  bool is_needed = !place->user || place->user->needed[place->index];
  bool has_branches = is_needed && step->count && step->drawn_in != step->trace->row &&
                      place->depth < DEEPEST && !step_is_call(step, "column");
  Line line = line_for(artist, place, has_branches);
  ARENA_APPEND(artist->arena, sketch->lines, sketch->line_count, line);
  if (!has_branches) return;
  step->drawn_in = step->trace->row;
  Text guides = text_slice(line.guides_below, 0, line.guides_below.length - TEXT("│  ").length);
  for (size_t i = 0; i < step->count; i++)
    draw(artist,
         &(Place){step->arguments[i], step, i, guides, i + 1 == step->count, place->depth + 1});
}

// The statement with every suggested change that does not overlap another.
static Text mend(Arena *arena, const Inquiry *inquiry) {
  Buffer *mended = buffer_new(arena);
  size_t copied = 0;
  for (;;) {
    const Rewrite *next = NULL;
    for (size_t i = 0; i < inquiry->count; i++) {
      const Finding *finding = inquiry->findings[i];
      const Rewrite *rewrite = &finding->rewrite;
      if (!rewrite->text.bytes || rewrite->span.start < copied) continue;
      // Findings come innermost first, and to remove the cause is better than to hide it.
      if (!next || rewrite->span.end <= next->span.start) next = rewrite;
    }
    if (!next) break;
    buffer_add(mended, text_slice(inquiry->source, copied, next->span.start));
    buffer_add(mended, next->text);
    copied = next->span.end;
  }
  if (copied) buffer_add(mended, text_from(inquiry->source, copied));
  return buffer_text(mended);
}

Sketch *sketch_new(Arena *arena, Inquiry *inquiry, Step *const *roots, size_t count) {
  Sketch *sketch = ARENA_NEW(arena, Sketch);
  Artist artist = {sketch, arena, inquiry, arena_allocate_zeroed(inquiry->row, inquiry->count)};
  for (size_t i = 0; i < count; i++) draw(&artist, &(Place){roots[i], .guides = TEXT("")});
  for (size_t i = 0; i < inquiry->count; i++)
    if (!artist.placed[i] && !step_is_literal(inquiry->findings[i]->step))
      ARENA_APPEND(arena, sketch->others, sketch->other_count,
                   note_of(arena, inquiry->findings[i]));
  sketch->mended = mend(arena, inquiry);
  return sketch;
}

// Showing it

static size_t value_column(const Line *line) {
  return display_width(line->guides) + display_width(line->label) + display_width(line->joint);
}

static void add_guides_below(Buffer *out, const Display *display, const Line *line, size_t column) {
  // A literal has no label, so its first bytes stand where its own guide would.
  Text guides = display_prefix(line->guides_below, column);
  display_add_styled(out, display, STYLE_DIM, guides);
  buffer_add_repeated(out, ' ', column - display_width(guides));
}

// Adds the note from `column` on, with the guides running past any further lines.
static void add_note(Buffer *out, const Display *display, const Line *line, size_t column) {
  Buffer note = {0};
  note_add(&note, display, &line->remark->note, column, column);
  Text rest = buffer_text(&note);
  rest.length--;
  Text piece;
  for (bool first = true; text_next_piece(&rest, '\n', &piece); first = false) {
    if (!first) add_guides_below(out, display, line, column);
    buffer_add(out, text_from(piece, first ? 0 : column));
    buffer_add_byte(out, '\n');
  }
  buffer_free(&note);
}

static void add_remark(Buffer *out, const Display *display, const Line *line, Excerpt value) {
  size_t column = display_width(line->guides_below);
  if (value.offset <= value.text.length) {
    size_t caret = value_column(line) + display_width(text_slice(value.text, 0, value.offset));
    add_guides_below(out, display, line, caret);
    display_add_styled(out, display, line->remark->is_trap ? STYLE_YELLOW : STYLE_RED, TEXT("^"));
    size_t width = note_width(&line->remark->note);
    if (caret + 2 + width <= display->columns) {
      buffer_add_byte(out, ' ');
      add_note(out, display, line, caret + 2);
      return;
    }
    buffer_add_byte(out, '\n');
    if (column + width < display->columns) column = LESSER(caret, display->columns - width);
  }
  add_guides_below(out, display, line, column);
  add_note(out, display, line, column);
}

static void add_line(Buffer *out, const Display *display, const Line *line, size_t type_column) {
  Arena arena = {0};
  size_t column = value_column(line);
  size_t room = type_column - LESSER(type_column, column + 2);
  Excerpt value =
      excerpt_around(&arena, line->value, line->remark ? line->remark->offset : SIZE_MAX, room);
  display_add_styled(out, display, STYLE_DIM, line->guides);
  display_add_styled(out, display, line->style == STYLE_MAGENTA ? STYLE_PLAIN : STYLE_BOLD,
                     line->label);
  display_add_styled(out, display, STYLE_DIM, line->joint);
  display_add_styled(out, display, line->style, value.text);
  if (line->type.length) {
    column += display_width(value.text);
    buffer_add_repeated(out, ' ', GREATER(type_column, column + 2) - column);
    display_add_styled(out, display, STYLE_CYAN, line->type);
  }
  buffer_add_byte(out, '\n');
  if (line->remark) add_remark(out, display, line, value);
  arena_free(&arena);
}

void sketch_add(const Sketch *sketch, const Display *display, Buffer *out) {
  size_t widest = 0;
  size_t widest_type = 0;
  for (const Line *line = sketch->lines; line < sketch->lines + sketch->line_count; line++) {
    widest = GREATER(widest, value_column(line) + display_width(line->value));
    widest_type = GREATER(widest_type, display_width(line->type));
  }
  size_t type_column =
      LESSER(widest + GUIDE_WIDTH, display->columns - LESSER(display->columns, widest_type));
  for (size_t i = 0; i < sketch->line_count; i++) {
    const Line *line = &sketch->lines[i];
    bool has_branches = i + 1 < sketch->line_count && !line[1].is_root;
    if (i && line->is_root && (has_branches || !line[-1].is_root)) buffer_add_byte(out, '\n');
    add_line(out, display, line, type_column);
  }
  if (sketch->line_count > MOST_LINES) buffer_add_string(out, "…\n");
  if (sketch->other_count) buffer_add_byte(out, '\n');
  for (size_t i = 0; i < sketch->other_count; i++)
    note_add_line(out, display, &sketch->others[i], TEXT(""));
  if (!sketch->mended.length) return;
  buffer_add_byte(out, '\n');
  display_add_styled(out, display, STYLE_BOLD, TEXT("Try:"));
  buffer_add_byte(out, '\n');
  display_set_style(out, display, STYLE_GREEN);
  display_add_lines(out, sketch->mended);
  buffer_add_byte(out, ';');
  display_set_style(out, display, STYLE_PLAIN);
  buffer_add_byte(out, '\n');
}
