#include "teach/tour.h"

#include <stdlib.h>

#include "base/ascii.h"
#include "base/memory.h"
#include "jdk/integer.h"
#include "syntax/parse.h"
#include "syntax/split.h"
#include "teach/answer.h"
#include "teach/lesson.h"
#include "teach/page.h"

enum { WIDEST_PAGE = 78 };

struct Tour {
  Session *session;
  Arena arena; // holds the lessons
  Lessons lessons;
  bool *set_up; // for each lesson: whether its Setup has run
  size_t current;
  bool is_open;
  size_t hints_given;
  Arena answer_arena;
  Answer answer; // of the open lesson
};

// What one command or judgement writes to.
typedef struct Turn {
  Tour *tour;
  Display display;
  Buffer *out;
  Error *error;
  Arena arena;
} Turn;

Tour *tour_new(Session *session) {
  Tour *tour = memory_allocate_zeroed(1, sizeof *tour);
  tour->session = session;
  return tour;
}

void tour_free(Tour *tour) {
  if (!tour) return;
  arena_free(&tour->answer_arena);
  arena_free(&tour->arena);
  free(tour);
}

static const Lesson *open_lesson(const Turn *turn) {
  return &turn->tour->lessons.items[turn->tour->current];
}

// Adds a label, and a text whose lines are joined and broken anew.
static void say(Turn *turn, Style style, const char *label, Text text) {
  Buffer *joined = buffer_new(&turn->arena);
  text = text_trim(text);
  for (Text line; text_next_piece(&text, '\n', &line);) {
    if (joined->length && text_trim(line).length) buffer_add_byte(joined, ' ');
    buffer_add(joined, text_trim(line));
  }
  page_add_labelled(turn->out, &turn->display, style, text_of(label), buffer_text(joined));
}

static void show_lesson(Turn *turn) {
  const Lesson *lesson = open_lesson(turn);
  Text heading = text_format(&turn->arena, " %zu of %zu: %.*s ", turn->tour->current + 1,
                             turn->tour->lessons.count, TEXT_FORMAT(lesson->title));
  Buffer *rule = buffer_new(&turn->arena);
  for (size_t width = display_width(heading) + 2; width < turn->display.columns; width++)
    buffer_add_string(rule, "─");
  buffer_add_byte(turn->out, '\n');
  display_add_styled(turn->out, &turn->display, STYLE_DIM, TEXT("──"));
  display_add_styled(turn->out, &turn->display, STYLE_BOLD, heading);
  page_add_line(turn->out, &turn->display, STYLE_DIM, buffer_text(rule));
  buffer_add_byte(turn->out, '\n');
  page_add(turn->out, &turn->display, lesson->text);
  if (lesson->text.length) buffer_add_byte(turn->out, '\n');
  say(turn, STYLE_YELLOW, "Task: ", lesson->task);
  page_add_line(turn->out, &turn->display, STYLE_DIM,
                TEXT("      Type a query; or .hint, .tour skip, .tour list or .tour stop."));
}

// Says which lesson is at fault. The error's span would point into text that is not shown.
static bool blame_lesson(Turn *turn, const Lesson *lesson, const char *part) {
  Error cause = *turn->error;
  if (cause.code == ERROR_INTERRUPTED) return false;
  error_clear(turn->error);
  error_set(turn->error, ERROR_COMMAND, (Span){0}, "the %s of the lesson '%.*s' fails: %s", part,
            TEXT_FORMAT(error_excerpt(lesson->title)), cause.message);
  return error_hint(turn->error, "%s", cause.hint);
}

static bool run_setup(Turn *turn, const Lesson *lesson) {
  if (!lesson->setup.bytes) return true;
  Splitter splitter = {0};
  splitter_feed(&splitter, lesson->setup);
  splitter_finish(&splitter);
  bool succeeded = true;
  for (Piece piece; succeeded && splitter_next(&splitter, &piece);) {
    Answer ignored;
    succeeded =
        piece.kind == PIECE_STATEMENT
            ? answer_get(&turn->arena, turn->tour->session, piece.text, &ignored, turn->error)
            : error_set(turn->error, ERROR_COMMAND, (Span){0},
                        "it may hold statements, but no command that starts with a dot");
  }
  splitter_free(&splitter);
  return succeeded || blame_lesson(turn, lesson, "Setup");
}

static bool find_answer(Turn *turn, const Lesson *lesson) {
  Tour *tour = turn->tour;
  arena_reset(&tour->answer_arena);
  if (answer_get(&tour->answer_arena, tour->session, lesson->answer, &tour->answer, turn->error)) {
    if (tour->answer.columns && !tour->answer.is_too_long) return true;
    error_set(turn->error, ERROR_COMMAND, (Span){0}, "it must be a query with a short result");
  }
  return blame_lesson(turn, lesson, "Answer");
}

// A lesson may use the tables of those before it, so their setups run too.
static bool go_to(Turn *turn, size_t index) {
  Tour *tour = turn->tour;
  tour->is_open = false;
  tour->current = index < tour->lessons.count ? index : 0;
  tour->hints_given = 0;
  if (index == tour->lessons.count) {
    buffer_add_byte(turn->out, '\n');
    say(turn, STYLE_BOLD, "That is the end of the tour. ", TEXT(".help has more."));
    return true;
  }
  for (size_t i = 0; i <= index; i++) {
    if (!tour->set_up[i] && !run_setup(turn, &tour->lessons.items[i])) return false;
    tour->set_up[i] = true;
  }
  tour->is_open = find_answer(turn, open_lesson(turn));
  if (tour->is_open) show_lesson(turn);
  return tour->is_open;
}

// `path` is NULL for the built-in lessons. A file that cannot be read leaves the tour as it was.
static bool load(Turn *turn, const char *path) {
  Tour *tour = turn->tour;
  Arena arena = {0};
  Lessons lessons = {0};
  if (path ? !lessons_read_file(&arena, path, &lessons, turn->error)
           : !lessons_read_built_in(&arena, &lessons, turn->error)) {
    arena_free(&arena);
    return false;
  }
  arena_free(&tour->arena);
  tour->arena = arena;
  tour->lessons = lessons;
  tour->set_up = arena_allocate_zeroed(&tour->arena, lessons.count);
  return true;
}

static void show_answer(Turn *turn) {
  page_add_line(turn->out, &turn->display, STYLE_YELLOW, TEXT("One answer:"));
  display_set_style(turn->out, &turn->display, STYLE_CYAN);
  Text rest = open_lesson(turn)->answer;
  for (Text line; text_next_piece(&rest, '\n', &line);) {
    buffer_add_string(turn->out, "  ");
    display_add_lines(turn->out, line);
    buffer_add_string(turn->out, rest.bytes ? "\n" : ";");
  }
  display_set_style(turn->out, &turn->display, STYLE_PLAIN);
  buffer_add_byte(turn->out, '\n');
}

static bool give_hint(Turn *turn) {
  const Lesson *lesson = open_lesson(turn);
  if (turn->tour->hints_given == lesson->hint_count)
    show_answer(turn);
  else
    say(turn, STYLE_YELLOW, "Hint: ", lesson->hints[turn->tour->hints_given++]);
  return true;
}

static bool skip(Turn *turn) {
  show_answer(turn);
  return go_to(turn, turn->tour->current + 1);
}

static bool stop(Turn *turn) {
  turn->tour->is_open = false;
  say(turn, STYLE_PLAIN, "", TEXT("The tour has stopped. .tour takes it up again here."));
  return true;
}

static bool list(Turn *turn) {
  const Tour *tour = turn->tour;
  for (size_t i = 0; i < tour->lessons.count; i++) {
    bool is_open = tour->is_open && i == tour->current;
    say(turn, STYLE_CYAN, text_format(&turn->arena, "%s %2zu  ", is_open ? ">" : " ", i + 1).bytes,
        tour->lessons.items[i].title);
  }
  page_add_line(turn->out, &turn->display, STYLE_DIM, TEXT(".tour NUMBER opens a lesson."));
  return true;
}

static bool go_to_number(Turn *turn, size_t number) {
  size_t count = turn->tour->lessons.count;
  if (number >= 1 && number <= count) return go_to(turn, number - 1);
  return error_set(turn->error, ERROR_COMMAND, (Span){0}, "the lessons are numbered 1 to %zu",
                   count);
}

static bool run_command(Turn *turn, Text argument) {
  static const struct {
    const char *word;
    bool (*run)(Turn *turn);
  } in_lesson[] = {{"hint", give_hint}, {"skip", skip}, {"stop", stop}};
  Tour *tour = turn->tour;
  for (size_t i = 0; i < COUNT_OF(in_lesson); i++) {
    if (!text_is(argument, in_lesson[i].word)) continue;
    if (tour->is_open) return in_lesson[i].run(turn);
    error_set(turn->error, ERROR_COMMAND, (Span){0}, "no lesson is open");
    return error_hint(turn->error, ".tour opens one");
  }
  int64_t number;
  bool is_number = argument.length && integer_read_up_to(argument, INT64_MAX, &number);
  if (argument.length && !is_number && !text_is(argument, "list"))
    return load(turn, text_copy(&turn->arena, argument).bytes) && go_to(turn, 0);
  if (!tour->lessons.count && !load(turn, NULL)) return false;
  if (!argument.length) return go_to(turn, tour->current);
  return is_number ? go_to_number(turn, (size_t)number) : list(turn);
}

static Turn start_turn(Tour *tour, const Display *display, Buffer *out, Error *error) {
  return (Turn){tour, {display->colour, LESSER(display->columns, (size_t)WIDEST_PAGE)}, out, error};
}

bool tour_command(Tour *tour, Text argument, const Display *display, Buffer *out, Error *error) {
  Turn turn = start_turn(tour, display, out, error);
  bool succeeded = run_command(&turn, argument);
  arena_free(&turn.arena);
  return succeeded;
}

static bool asks_for_order(Turn *turn) {
  Error ignored = {0};
  const Statement *statement = parse_statement(&turn->arena, open_lesson(turn)->answer, &ignored);
  return statement && statement->query && statement->query->order_count > 0;
}

static bool judge(Turn *turn, Text query) {
  Tour *tour = turn->tour;
  Answer given;
  if (!answer_get(&turn->arena, tour->session, query, &given, turn->error)) return false;
  Text fault = answer_fault(&turn->arena, &given, &tour->answer, asks_for_order(turn));
  if (fault.bytes) {
    say(turn, STYLE_YELLOW, "Not yet: ", fault);
    return true;
  }
  Text after = open_lesson(turn)->after;
  say(turn, STYLE_GREEN, after.length ? "Right. " : "Right.", after.length ? after : TEXT(""));
  return go_to(turn, tour->current + 1);
}

bool tour_judge(Tour *tour, Text query, const Display *display, Buffer *out, Error *error) {
  if (!tour->is_open) return true;
  Turn turn = start_turn(tour, display, out, error);
  bool succeeded = judge(&turn, query);
  arena_free(&turn.arena);
  return succeeded;
}
