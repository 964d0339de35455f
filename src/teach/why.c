#include "teach/why.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "teach/causes.h"
#include "teach/sketch.h"
#include "teach/tally.h"

// Watching keeps a query on one thread, so the prompt does it only for a moment.
enum { SMALL_RESULT_ROWS = 100, SMALL_INPUT_ROWS = 2000 };

// One list of expressions that rows reach.
typedef struct Checkpoint {
  Population population;
  Expr *const *expressions;
  Step **roots;
} Checkpoint;

struct Why {
  RowWatcher watcher;
  const Text *source;
  WhyScope scope;
  Arena arena;
  Arena row;
  Trace trace;
  Inquiry inquiry;
  Checkpoint **checkpoints;
  size_t checkpoint_count;
  Tallies tallies;
  bool gave_up;
  bool is_too_large;

  const Sketch *sketch;
  int sketch_interest;
  const Population *sketch_population;
  uint64_t sketch_row;
};

// NULL if the expressions have too many steps.
static Checkpoint *find_checkpoint(Why *why, Expr *const *expressions, size_t count) {
  for (size_t i = 0; i < why->checkpoint_count; i++)
    if (why->checkpoints[i]->expressions == expressions) return why->checkpoints[i];
  Checkpoint *checkpoint = ARENA_NEW(&why->arena, Checkpoint);
  checkpoint->expressions = expressions;
  checkpoint->roots = ARENA_ARRAY(&why->arena, Step *, count);
  for (size_t i = 0; i < count; i++) {
    checkpoint->roots[i] = trace_step(&why->trace, expressions[i]);
    if (!checkpoint->roots[i]) return NULL;
  }
  ARENA_APPEND(&why->arena, why->checkpoints, why->checkpoint_count, checkpoint);
  return checkpoint;
}

// How well a row would serve for the tree.
static int interest_of(const Inquiry *inquiry, bool is_result) {
  enum { ANY_ROW = 1, RESULT_ROW, HAS_FINDING };
  for (size_t i = 0; i < inquiry->count; i++) {
    const Finding *finding = inquiry->findings[i];
    if (finding->is_trap || finding->is_mistake) return HAS_FINDING;
    if (finding->is_result && !step_is_literal(finding->step)) return HAS_FINDING;
  }
  return is_result ? RESULT_ROW : ANY_ROW;
}

static void examine_row(Why *why, const Checkpoint *checkpoint, size_t count) {
  const Population *population = &checkpoint->population;
  Inquiry *inquiry = &why->inquiry;
  arena_reset(&why->row);
  *inquiry = (Inquiry){*why->source, &why->arena, &why->row, inquiry->codec};
  trace_row(&why->trace, checkpoint->roots, count);
  causes_find(inquiry, checkpoint->roots, count);
  for (size_t i = 0; i < inquiry->count; i++)
    tallies_count(&why->tallies, inquiry, inquiry->findings[i], population);
  int interest = interest_of(inquiry, population->is_result);
  if (interest <= why->sketch_interest) return;
  why->sketch = sketch_new(&why->arena, inquiry, checkpoint->roots, count);
  why->sketch_interest = interest;
  why->sketch_population = population;
  why->sketch_row = population->rows;
}

static bool watch(RowWatcher *watcher, Expr *const *expressions, size_t count, bool is_result) {
  Why *why = (Why *)watcher;
  if (!count) return true;
  Checkpoint *checkpoint = find_checkpoint(why, expressions, count);
  why->is_too_large = !checkpoint;
  if (!checkpoint) return false;
  Population *population = &checkpoint->population;
  why->gave_up = why->scope == WHY_SMALL_RESULTS &&
                 population->rows == (is_result ? SMALL_RESULT_ROWS : SMALL_INPUT_ROWS);
  if (why->gave_up) return false;
  population->is_result = is_result;
  population->rows++;
  examine_row(why, checkpoint, count);
  return true;
}

Why *why_new(const Text *source, WhyScope scope) {
  Why *why = memory_allocate_zeroed(1, sizeof *why);
  why->watcher.watch = watch;
  why->source = source;
  why->scope = scope;
  why->trace.arena = why->tallies.arena = &why->arena;
  return why;
}

void why_free(Why *why) {
  if (!why) return;
  arena_free(&why->row);
  arena_free(&why->arena);
  free(why);
}

RowWatcher *why_watcher(Why *why) {
  return &why->watcher;
}

static void add_too_large(Buffer *out) {
  buffer_add_format(out, "The statement is too large to explain: the limit is %d steps.\n",
                    TRACE_MAX_STEPS);
}

void why_add_notes(const Why *why, const Display *display, Buffer *out) {
  if (why->scope == WHY_SMALL_RESULTS) {
    if (!why->gave_up && !why->is_too_large) tallies_add_lines(&why->tallies, display, out);
  } else if (why->is_too_large) {
    add_too_large(out);
  } else {
    tallies_add_report(&why->tallies, display, out);
  }
}

void why_add_tree(const Why *why, const Display *display, Buffer *out) {
  if (why->is_too_large) {
    add_too_large(out);
    return;
  }
  if (!why->sketch) {
    buffer_add_string(out, "The statement computed nothing: it had no rows.\n");
    return;
  }
  if (why->sketch_population->rows > 1) {
    display_set_style(out, display, STYLE_DIM);
    buffer_add_format(out, "Row %" PRIu64 " of %s%" PRIu64 ":", why->sketch_row,
                      why->gave_up ? "the first " : "", why->sketch_population->rows);
    display_set_style(out, display, STYLE_PLAIN);
    buffer_add_byte(out, '\n');
  }
  sketch_add(why->sketch, display, out);
}
