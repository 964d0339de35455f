#include "table/chunk.h"

#include "base/interrupt.h"
#include "table/csv.h"
#include "table/lines.h"

enum {
  PEEK_BYTES = 2048, // read beyond what is needed, in the hope of the line's end
  // A pipe that is silent for this long has its rows passed on, so that a filter keeps up with it.
  PATIENCE_MILLISECONDS = 20,
};

static bool row_too_long(const TableFormat *format, const char *name, Error *error) {
  error_set(error, ERROR_FETCH, (Span){0}, "%s has a row longer than the limit of %d MiB", name,
            ROW_MAX_MEGABYTES);
  if (!csv_spans_lines(format)) return false;
  return error_hint(error, "a quote may have been left open; --quote=none reads quotes as text");
}

static void set_rows(Chunk *chunk, const TableFormat *format, size_t start, size_t end) {
  Buffer *bytes = &chunk->bytes;
  bytes->length = end;
  if (end > start && !lines_is_end(format, bytes->bytes[end - 1])) buffer_add_byte(bytes, '\n');
  memset(buffer_reserve(bytes, CHUNK_PADDING), 0, CHUNK_PADDING);
  chunk->rows = text_from(buffer_text(bytes), start);
}

static void empty(Chunk *chunk) {
  if (chunk->bytes.capacity > (size_t)16 * CHUNK_BYTES) buffer_free(&chunk->bytes);
  chunk->bytes.length = 0;
  chunk->rows = TEXT("");
}

// Ranges of a file

// The part of a file that is in a chunk's buffer. Positions count from the start of the buffer.
typedef struct Window {
  Chunk *chunk;
  const TableFormat *format;
  const FileRange *range;
  uint64_t offset; // in the file, of position 0
  size_t range_end;
  Error *error;
} Window;

static Text window_text(const Window *window) {
  return buffer_text(&window->chunk->bytes);
}

static uint64_t window_unread(const Window *window) {
  return window->range->file_size - window->offset - window->chunk->bytes.length;
}

static bool window_extend(Window *window, size_t more) {
  Chunk *chunk = window->chunk;
  return input_read_at(window->range->descriptor, chunk->source_name,
                       window->offset + chunk->bytes.length, LESSER(more, window_unread(window)),
                       &chunk->bytes, window->error);
}

// Moves `*at` to the start of the next line, reading as much as that takes.
static bool window_next_line(Window *window, size_t *at) {
  for (;;) {
    Text text = window_text(window);
    *at = lines_find_end(window->format, text, *at);
    if (*at + 1 < text.length || !window_unread(window)) {
      *at = lines_skip_end(text, *at);
      return true;
    }
    size_t beyond = text.length - window->range_end;
    if (beyond > ROW_MAX_BYTES)
      return row_too_long(window->format, window->chunk->source_name, window->error);
    if (!window_extend(window, LESSER(beyond + PEEK_BYTES, CHUNK_BYTES))) return false;
  }
}

// Finds the lines that start in the range. The byte before it tells whether one starts right there.
static bool find_lines(Window *window, size_t *start, size_t *end) {
  *start = window->chunk->bytes.length;
  if (!window_extend(window, window->range_end - *start + PEEK_BYTES)) return false;
  if (!window->range->is_first)
    *start = lines_next_start(window->format, window_text(window), *start);
  if (*start >= window->range_end) {
    *start = 0;
    return true;
  }
  *end = window->range_end - 1;
  return window_next_line(window, end);
}

// From a line that starts inside quotes, moves on to the start of a row, or else to `limit`.
static bool leave_quotes(Window *window, size_t *at, size_t limit) {
  for (bool is_open = true; is_open && *at < limit;) {
    size_t start = *at;
    if (!window_next_line(window, at)) return false;
    is_open = csv_is_open_after(window->format, text_slice(window_text(window), start, *at), true);
  }
  return true;
}

// Waits for the range's turn, and tells whether a quote is open before and after its lines.
static void relay_quotes(QuoteRelay *relay, const Window *window, Text lines, bool *before,
                         bool *after) {
  pthread_mutex_lock(&relay->lock);
  while (relay->turn != window->range->turn) pthread_cond_wait(&relay->passed, &relay->lock);
  *before = relay->is_open && !window->range->is_first;
  *after = relay->is_open = csv_is_open_after(window->format, lines, *before);
  relay->turn++;
  pthread_cond_broadcast(&relay->passed);
  pthread_mutex_unlock(&relay->lock);
}

bool chunk_read_range(Chunk *chunk, const TableFormat *format, const FileRange *range,
                      QuoteRelay *relay, Error *error) {
  empty(chunk);
  uint64_t offset = range->start - !range->is_first;
  offset -= input_align(&chunk->bytes, offset, CHUNK_BYTES + 2 * PEEK_BYTES);
  Window window = {chunk, format, range, offset, range->end - offset, error};
  size_t start = 0;
  size_t end = 0;
  bool found = find_lines(&window, &start, &end);
  chunk->lines_end = end ? offset + end : 0;
  bool open_before = false;
  bool open_after = false;
  if (csv_spans_lines(format)) { // after a failure too, since later ranges wait for this one
    Text lines = found ? text_slice(window_text(&window), start, end) : TEXT("");
    relay_quotes(relay, &window, lines, &open_before, &open_after);
  }
  if (!found || (open_before && !leave_quotes(&window, &start, end))) return false;
  if (open_after && start < end && !leave_quotes(&window, &end, range->file_size - offset))
    return false;
  set_rows(chunk, format, start, end);
  return true;
}

// Inputs that are read in order

static size_t without_open_row(const TableFormat *format, Text lines) {
  if (!csv_is_open_after(format, lines, false)) return lines.length;
  size_t closed = 0;
  bool is_open = false;
  for (size_t at = 0; at < lines.length;) {
    size_t next = lines_next_start(format, lines, at);
    is_open = csv_is_open_after(format, text_slice(lines, at, next), is_open);
    at = next;
    if (!is_open) closed = at;
  }
  return closed;
}

static size_t without_footer(const TableFormat *format, Text lines) {
  for (size_t i = 0; i < format->footer_lines && lines.length; i++) {
    lines.length -= text_ends_with(lines, TEXT("\r\n")) ? 2 : 1;
    while (lines.length && !lines_is_end(format, lines.bytes[lines.length - 1])) lines.length--;
  }
  return lines.length;
}

// The length of the rows that are whole, and sure not to belong to the footer.
static size_t usable_length(const TableFormat *format, Text text, bool ended) {
  if (!ended) text.length = lines_last_start(format, text);
  if (!ended && csv_spans_lines(format)) return without_open_row(format, text);
  return without_footer(format, text);
}

bool chunk_read_input(Chunk *chunk, const TableFormat *format, Input *input, Buffer *carried,
                      Error *error) {
  empty(chunk);
  Buffer *bytes = &chunk->bytes;
  buffer_add(bytes, buffer_text(carried));
  carried->length = 0;
  // Rows that came with the header must not wait for a slow pipe's next ones.
  bool may_wait = input->source->kind == SOURCE_PIPE || input->ended;
  size_t usable = may_wait ? usable_length(format, buffer_text(bytes), input->ended) : 0;
  while (!usable && !input->ended) {
    if (bytes->length > ROW_MAX_BYTES) return row_too_long(format, chunk->source_name, error);
    size_t goal = LESSER(GREATER(CHUNK_BYTES, 2 * bytes->length), ROW_MAX_BYTES + PEEK_BYTES);
    if (!input_fill(input, bytes, goal, PATIENCE_MILLISECONDS, error)) return false;
    usable = usable_length(format, buffer_text(bytes), input->ended);
  }
  if (!input->ended) buffer_add(carried, text_from(buffer_text(bytes), usable));
  set_rows(chunk, format, 0, usable);
  return true;
}

static void drop_start(Buffer *buffer, size_t count) {
  if (!count) return;
  buffer->length -= count;
  memmove(buffer->bytes, buffer->bytes + count, buffer->length);
}

bool chunk_skip_header(const TableFormat *format, Input *input, Buffer *carried, Error *error) {
  carried->length = 0;
  // Hive skips the first lines of inserted rows too, but an import's header is only its file's.
  if (format->verbatim || (format->kind == FORMAT_CSV && input->source->inserted)) return true;
  size_t lines_left = format->header_lines;
  for (bool is_start = true; (is_start || lines_left) && !input->ended;) {
    if (carried->length > ROW_MAX_BYTES) return row_too_long(format, input->source->name, error);
    size_t goal = LESSER(2 * carried->length, ROW_MAX_BYTES) + PEEK_BYTES;
    if (!interrupt_check(error) || !input_fill(input, carried, goal, 0, error)) return false;
    Text lines = buffer_text(carried);
    if (!input->ended) lines.length = lines_last_start(format, lines);
    size_t at = is_start ? lines.length - lines_without_mark(lines).length : 0;
    for (; lines_left && at < lines.length; lines_left--) at = lines_next_start(format, lines, at);
    is_start &= lines.length == 0;
    drop_start(carried, at);
  }
  return true;
}
