#include "teach/lesson.h"

#include "base/utf8.h"
#include "functions/help.h"
#include "table/input.h"
#include "table/lines.h"

enum { MOST_FILE_BYTES = 1 << 20 };

#define FORMAT_HINT ".help tour shows how lessons are written"

// Reads one file's lines.
typedef struct Reader {
  Arena *arena;
  const char *name;
  Lessons *lessons;
  Error *error;
  size_t line;
  size_t title_line;
  Lesson *lesson; // NULL before the first title
  Text *part;     // that further lines belong to
} Reader;

static bool refuse(const Reader *reader, size_t line, const char *problem) {
  error_set(reader->error, ERROR_COMMAND, (Span){0}, "%s, line %zu: %s", reader->name, line,
            problem);
  return error_hint(reader->error, FORMAT_HINT);
}

// Without the blank lines around it, but with the first line's indentation.
static Text trim_lines(Text text) {
  Text trimmed = text_trim(text);
  const char *start = trimmed.bytes;
  while (trimmed.length && start > text.bytes && start[-1] != '\n') start--;
  return (Text){start, trimmed.length + (size_t)(trimmed.bytes - start)};
}

static bool finish_lesson(Reader *reader) {
  Lesson *lesson = reader->lesson;
  if (!lesson) return true;
  lesson->text = trim_lines(lesson->text);
  if (!lesson->task.bytes || !text_trim(lesson->task).length)
    return refuse(reader, reader->title_line, "the lesson has no Task:");
  lesson->answer = lesson->answer.bytes ? text_trim(lesson->answer) : TEXT("");
  if (text_ends_with(lesson->answer, TEXT(";"))) lesson->answer.length--;
  return lesson->answer.length || refuse(reader, reader->title_line, "the lesson has no Answer:");
}

static bool start_lesson(Reader *reader, Text line) {
  if (!finish_lesson(reader)) return false;
  Lessons *lessons = reader->lessons;
  Lesson lesson = {.title = text_trim(text_from(line, 1)), .text = text_from(line, line.length)};
  ARENA_APPEND(reader->arena, lessons->items, lessons->count, lesson);
  reader->lesson = &lessons->items[lessons->count - 1];
  reader->part = &reader->lesson->text;
  reader->title_line = reader->line;
  return true;
}

// The part that a label starts, or NULL if it is none of ours.
static Text *part_for(Reader *reader, Text label) {
  Lesson *lesson = reader->lesson;
  if (text_equal_ignoring_case(label, TEXT("Setup"))) return &lesson->setup;
  if (text_equal_ignoring_case(label, TEXT("Task"))) return &lesson->task;
  if (text_equal_ignoring_case(label, TEXT("Answer"))) return &lesson->answer;
  if (text_equal_ignoring_case(label, TEXT("After"))) return &lesson->after;
  if (!text_equal_ignoring_case(label, TEXT("Hint"))) return NULL;
  ARENA_APPEND(reader->arena, lesson->hints, lesson->hint_count, (Text){0});
  return &lesson->hints[lesson->hint_count - 1];
}

static bool read_line(Reader *reader, Text line) {
  if (text_starts_with(line, TEXT("# "))) return start_lesson(reader, line);
  if (!reader->lesson)
    return !text_trim(line).length ||
           refuse(reader, reader->line, "a lesson starts with a title, as in `# Hosts`");
  size_t colon = text_find_byte(line, 0, ':');
  Text *part = colon == TEXT_NOWHERE ? NULL : part_for(reader, text_slice(line, 0, colon));
  if (part && part->bytes)
    return refuse(reader, reader->line, "the lesson has this part already; only Hint: may repeat");
  if (part) {
    *part = text_from(line, colon + 1);
    reader->part = part;
  }
  reader->part->length = (size_t)(line.bytes + line.length - reader->part->bytes);
  return true;
}

static bool read_lessons(Arena *arena, const char *name, Text text, Lessons *lessons,
                         Error *error) {
  Reader reader = {arena, name, lessons, error};
  for (Text line; text_next_piece(&text, '\n', &line);) {
    reader.line++;
    if (!utf8_is_valid(line) || text_find_byte(line, 0, '\0') != TEXT_NOWHERE)
      return refuse(&reader, reader.line, "the text is not UTF-8; save the file as that");
    if (!read_line(&reader, line)) return false;
  }
  return reader.lesson ? finish_lesson(&reader) : refuse(&reader, 1, "the file has no lesson");
}

bool lessons_read_built_in(Arena *arena, Lessons *lessons, Error *error) {
  for (const HelpPage *page = help_pages; page < help_pages + help_page_count; page++)
    if (page->kind == HELP_LESSONS && !read_lessons(arena, page->name, page->text, lessons, error))
      return false;
  return true;
}

// With a line feed for each of the three kinds of line end.
static Text unify_line_ends(Arena *arena, Text text) {
  Buffer *out = buffer_new(arena);
  for (size_t at = 0; at < text.length; at++) {
    if (text_starts_with(text_from(text, at), TEXT("\r\n"))) continue;
    buffer_add_byte(out, (char)(text.bytes[at] == '\r' ? '\n' : text.bytes[at]));
  }
  return buffer_text(out);
}

bool lessons_read_file(Arena *arena, const char *path, Lessons *lessons, Error *error) {
  Source source = source_of_path(path);
  TableFormat format = format_default();
  Input input;
  Buffer *text = buffer_new(arena);
  bool succeeded = input_open(&input, &source, &format, error);
  while (succeeded && !input.ended && text->length <= MOST_FILE_BYTES)
    succeeded = input_fill(&input, text, MOST_FILE_BYTES + 1, 0, error);
  input_close(&input);
  source_free(&source);
  if (error->code == ERROR_FETCH) error->code = ERROR_COMMAND;
  if (!succeeded) return false;
  if (text->length > MOST_FILE_BYTES)
    return error_set(error, ERROR_COMMAND, (Span){0},
                     "%s is larger than the limit of 1 MiB for a file of lessons", path);
  return read_lessons(arena, path, unify_line_ends(arena, lines_without_mark(buffer_text(text))),
                      lessons, error);
}
