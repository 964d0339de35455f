#include "teach/tally.h"

#include <inttypes.h>

#include "teach/excerpt.h"
#include "types/print.h"

// The most of a call's text or of a sample that is kept.
enum { KEPT_COLUMNS = 240 };

typedef struct Tally {
  struct Tally *next; // of the same step
  const Population *population;
  const void *step;
  const char *kind;
  const NullReason *reason; // NULL for a trap
  Note note;                // from the first row
  Text heading;
  Excerpt sample; // may have NULL bytes
  uint64_t sample_row;
  uint64_t count;
  bool is_mistake;
  bool reaches_result;
} Tally;

static Text heading_of(Arena *arena, Inquiry *inquiry, const Finding *finding) {
  Text name = step_name(inquiry->row, finding->step);
  Text spelling = inquiry_spelling(inquiry, finding->call, WHOLE_CALL);
  if (finding->step != finding->call)
    return text_format(arena, "%.*s, from %s", TEXT_FORMAT(name),
                       finding->call->expr->function->name);
  return excerpt_of_source(arena, spelling.bytes ? spelling : name, KEPT_COLUMNS);
}

// The value that differs from row to row: that at fault, or else the first argument that does.
static Excerpt sample_of(Arena *arena, Inquiry *inquiry, const Finding *finding) {
  const Step *at = finding->at;
  if (at && !at->expr->constant && step_text(at).bytes)
    return excerpt_around(arena, step_text(at), finding->offset, KEPT_COLUMNS);
  for (size_t i = 0; i < finding->call->count; i++) {
    const Step *argument = finding->call->arguments[i];
    if (!finding->call->needed[i] || argument->expr->constant || value_is_missing(argument->value))
      continue;
    Buffer *printed = buffer_new(inquiry->row);
    value_print(printed, argument->expr->type, argument->value);
    return excerpt_around(arena, buffer_text(printed), SIZE_MAX, KEPT_COLUMNS);
  }
  return (Excerpt){0};
}

static Tally *start_tally(Tallies *tallies, Inquiry *inquiry, const Finding *finding,
                          const Population *population) {
  Arena *arena = tallies->arena;
  Tally *tally = ARENA_NEW(arena, Tally);
  *tally = (Tally){.next = finding->step->tallies,
                   .population = population,
                   .step = finding->step,
                   .kind = finding->kind,
                   .reason = finding->is_trap ? NULL : finding->step->value.reason,
                   .note = note_of(arena, finding),
                   .heading = heading_of(arena, inquiry, finding),
                   .sample = sample_of(arena, inquiry, finding),
                   .sample_row = population->rows,
                   .is_mistake = finding->is_mistake};
  finding->step->tallies = tally;
  ARENA_APPEND(arena, tallies->items, tallies->count, tally);
  return tally;
}

// A NULL that is read back from a grouping or a sort was counted, with more to say, on its way in.
static bool was_counted(Tallies *tallies, const Finding *finding, const Population *population) {
  const Step *step = finding->step;
  if (finding->is_trap || step->count || step->expr->constant || step->expr->wanted) return false;
  bool counted = false;
  for (size_t i = 0; i < tallies->count; i++) {
    Tally *tally = tallies->items[i];
    if (tally->reason != step->value.reason || tally->population == population) continue;
    tally->reaches_result |= finding->is_result && population->is_result;
    counted = true;
  }
  return counted;
}

void tallies_count(Tallies *tallies, Inquiry *inquiry, const Finding *finding,
                   const Population *population) {
  if (!finding->is_trap && !finding->is_mistake && !finding->is_result) return;
  if (was_counted(tallies, finding, population)) return;
  Tally *tally = finding->step->tallies;
  while (tally && (tally->kind != finding->kind || tally->population != population))
    tally = tally->next;
  if (!tally) tally = start_tally(tallies, inquiry, finding, population);
  if (!text_equal(tally->note.cause, finding->cause)) tally->note.cause = text_of(tally->kind);
  tally->count++;
  tally->reaches_result |= finding->is_result && population->is_result;
}

static bool is_worth_a_line(const Tally *tally) {
  if (tally->reason == &null_literal) return false;
  return !tally->reason || tally->is_mistake || tally->reaches_result ||
         tally->count == tally->population->rows;
}

static bool say_the_same(const Tally *a, const Tally *b) {
  return a->count == b->count && a->population->rows == b->population->rows &&
         text_equal(a->note.subject, b->note.subject) && text_equal(a->note.cause, b->note.cause) &&
         text_equal(a->note.suggestion, b->note.suggestion);
}

// Marks the tallies from `first` on that would repeat its line, and returns how many they are.
static size_t take_alike(const Tallies *tallies, size_t first, bool *done) {
  size_t count = 0;
  for (size_t i = first; i < tallies->count; i++) {
    if (!say_the_same(tallies->items[first], tallies->items[i])) continue;
    done[i] = true;
    count++;
  }
  return count;
}

void tallies_add_lines(const Tallies *tallies, const Display *display, Buffer *out) {
  enum { MOST_LINES = 6 };
  Arena arena = {0};
  bool *done = arena_allocate_zeroed(&arena, tallies->count);
  size_t lines = 0;
  for (size_t i = 0; i < tallies->count; i++) {
    const Tally *tally = tallies->items[i];
    if (done[i] || !is_worth_a_line(tally)) continue;
    take_alike(tallies, i, done);
    if (++lines > MOST_LINES) continue;
    uint64_t rows = tally->population->rows;
    Text remark = tally->count == rows ? TEXT("")
                                       : text_format(&arena, " (%" PRIu64 " of %" PRIu64 " rows)",
                                                     tally->count, rows);
    note_add_line(out, display, &tally->note, remark);
  }
  if (lines > MOST_LINES) {
    display_add_styled(
        out, display, STYLE_DIM,
        text_format(&arena, "and %zu more causes, which .why shows", lines - MOST_LINES));
    buffer_add_byte(out, '\n');
  }
  arena_free(&arena);
}

static void add_count(Arena *arena, const Tally *tally, const Display *display, Buffer *out) {
  int digits = (int)text_format(arena, "%" PRIu64, tally->population->rows).length;
  Text count = text_format(arena, "  %*" PRIu64 " %s  ", digits, tally->count,
                           tally->reason ? "NULL" : "trap");
  display_add_styled(out, display, tally->reason ? STYLE_RED : STYLE_YELLOW, count);
  note_add(out, display, &tally->note, count.length, count.length);
  Text row = text_format(arena, "%*srow %" PRIu64 "%s", (int)count.length, "", tally->sample_row,
                         tally->sample.text.bytes ? ": " : "");
  display_add_styled(out, display, STYLE_DIM, row);
  if (tally->sample.text.bytes) {
    size_t room = display->columns - LESSER(display->columns, row.length);
    Text sample = excerpt_around(arena, tally->sample.text, tally->sample.offset, room).text;
    display_add_styled(out, display, STYLE_DIM, sample.length ? sample : TEXT("''"));
  }
  buffer_add_byte(out, '\n');
}

// Adds the tallies of the same step and rows as that at `first`, the most frequent first.
static void add_group(const Tallies *tallies, size_t first, bool *done, const Display *display,
                      Buffer *out) {
  Arena arena = {0};
  const Tally *leader = tallies->items[first];
  Text rows = text_format(&arena, ", over %" PRIu64 " rows", leader->population->rows);
  size_t room = display->columns - LESSER(display->columns, rows.length);
  display_add_styled(out, display, STYLE_BOLD, excerpt_of_source(&arena, leader->heading, room));
  buffer_add(out, rows);
  buffer_add_byte(out, '\n');
  for (;;) {
    size_t most = SIZE_MAX;
    for (size_t i = first; i < tallies->count; i++) {
      const Tally *tally = tallies->items[i];
      if (done[i] || tally->step != leader->step || tally->population != leader->population)
        continue;
      if (most == SIZE_MAX || tally->count > tallies->items[most]->count) most = i;
    }
    if (most == SIZE_MAX) break;
    done[most] = true;
    add_count(&arena, tallies->items[most], display, out);
  }
  arena_free(&arena);
}

void tallies_add_report(const Tallies *tallies, const Display *display, Buffer *out) {
  Arena arena = {0};
  bool *done = arena_allocate_zeroed(&arena, tallies->count);
  for (size_t i = 0; i < tallies->count; i++) {
    const Tally *tally = tallies->items[i];
    if (done[i]) continue;
    if (tally->population->rows > 1) {
      if (i) buffer_add_byte(out, '\n');
      add_group(tallies, i, done, display, out);
      continue;
    }
    size_t times = take_alike(tallies, i, done);
    note_add_line(out, display, &tally->note,
                  times > 1 ? text_format(&arena, " (%zu times)", times) : TEXT(""));
  }
  arena_free(&arena);
}
