#include "table/input.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/interrupt.h"
#include "table/lines.h"

enum {
  STAGE_BYTES = 128 << 10,
  SAMPLE_BYTES = 128 << 10,
  PIPE_CAPACITY = 1 << 20,
  SAMPLE_PATIENCE_MILLISECONDS = 500,
  WAKE_MILLISECONDS = 50, // how often a wait for a pipe looks for a reason to stop
};

static bool cannot_read(const char *name, const char *cause, Error *error) {
  return error_set(error, ERROR_FETCH, (Span){0}, "cannot read %s: %s", name, cause);
}

static bool open_file(Input *input, Error *error) {
  const Source *source = input->source;
  input->descriptor = source->kind == SOURCE_OPEN
                          ? fcntl(source->descriptor, F_DUPFD_CLOEXEC, 0)
                          : open(source->name, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  struct stat status;
  if (input->descriptor < 0 || fstat(input->descriptor, &status) != 0)
    return cannot_read(source->name, strerror(errno), error);
  if (S_ISDIR(status.st_mode))
    return cannot_read(source->name, "it is a folder, where a file was expected", error);
  input->offset = source->start;
  input->size = (uint64_t)status.st_size;
  return true;
}

static bool open_pipe(Source *source, Error *error) {
  if (source->spent) {
    cannot_read(source->name, "it is a pipe, and an earlier query has used it up", error);
    return error_hint(error, "to query it twice, keep its rows first with CREATE TABLE ... AS");
  }
  // Without O_NONBLOCK, opening a named pipe would wait for its writer, deaf to Ctrl-C.
  if (source->descriptor < 0)
    source->descriptor = open(source->name, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (source->descriptor < 0) return cannot_read(source->name, strerror(errno), error);
#ifdef F_SETPIPE_SZ
  (void)fcntl(source->descriptor, F_SETPIPE_SZ, PIPE_CAPACITY); // only for speed
#endif
  return true;
}

static void add_stage(Input *input, Filter *filter) {
  input->stages[input->stage_count++] = (InputStage){.filter = filter, .waiting = TEXT("")};
}

// Hadoop picks a codec by the name's ending, so such a file is not to be read as text.
static bool check_codec(const Source *source, Error *error) {
  static const char *const endings[] = {".bz2", ".deflate", ".lz4", ".snappy", ".zst"};
  for (size_t i = 0; i < COUNT_OF(endings); i++) {
    if (!text_ends_with(text_of(source->name), text_of(endings[i]))) continue;
    error_set(error, ERROR_UNSUPPORTED, (Span){0},
              "Hive unpacks %s files such as %s, but hivesh unpacks only gzip", endings[i],
              source->name);
    return error_hint(error, "unpack the file first, or into a pipe for --table NAME=-");
  }
  return true;
}

bool input_open(Input *input, Source *source, const TableFormat *format, Error *error) {
  *input = (Input){.source = source, .descriptor = -1};
  if (source->kind == SOURCE_MEMORY) {
    input->size = source->kept.length;
    return true;
  }
  if (!check_codec(source, error)) return false;
  if (!(source->kind == SOURCE_PIPE ? open_pipe(source, error) : open_file(input, error)))
    return false;
  if (source->gzipped) add_stage(input, gzip_filter_open());
  if (!format->encoding || source->inserted) return true;
  Filter *filter = encoding_filter_open(format->encoding, format->kind == FORMAT_CSV);
  if (!filter) return cannot_read(source->name, "its encoding is unknown", error);
  add_stage(input, filter);
  return true;
}

void input_close(Input *input) {
  if (!input->source) return;
  if (input->descriptor >= 0) close(input->descriptor);
  for (size_t i = 0; i < input->stage_count; i++) {
    input->stages[i].filter->close(input->stages[i].filter);
    buffer_free(&input->stages[i].store);
  }
  input->source = NULL;
}

size_t input_align(Buffer *buffer, uint64_t offset, size_t count) {
  enum { CACHE_LINE = 64 };
  buffer->length = 0;
  char *start = buffer_reserve(buffer, CACHE_LINE + count);
  memset(start, 0, CACHE_LINE);
  return buffer->length = (offset - (uintptr_t)start) % CACHE_LINE;
}

bool input_read_at(int descriptor, const char *name, uint64_t offset, size_t count, Buffer *out,
                   Error *error) {
  while (count) {
    ssize_t got = pread(descriptor, buffer_reserve(out, count), count, (off_t)offset);
    if (got < 0 && errno == EINTR) continue;
    if (got <= 0)
      return cannot_read(name, got ? strerror(errno) : "it shrank while it was read", error);
    out->length += (size_t)got;
    offset += (size_t)got;
    count -= (size_t)got;
  }
  return true;
}

static bool read_file(Input *input, Buffer *out, size_t most, Error *error) {
  if (input->size) {
    size_t count = LESSER(most, input->size - LESSER(input->offset, input->size));
    return input_read_at(input->descriptor, input->source->name, input->offset, count, out, error);
  }
  // Files such as those of /proc have text though their size is 0.
  ssize_t got = pread(input->descriptor, buffer_reserve(out, most), most, (off_t)input->offset);
  if (got < 0) return cannot_read(input->source->name, strerror(errno), error);
  out->length += (size_t)got;
  return true;
}

static bool pipe_is_ready(const Source *source, int milliseconds) {
  struct pollfd request = {.fd = source->descriptor, .events = POLLIN};
  return poll(&request, 1, milliseconds) > 0;
}

static bool read_pipe(Input *input, Buffer *out, size_t most, Error *error) {
  Source *source = input->source;
  char *start = buffer_reserve(out, most);
  ssize_t got = -1;
  while (got < 0) {
    if (!interrupt_check(error)) return false;
    if (input->stop && atomic_load(input->stop)) return true;
    if (!pipe_is_ready(source, WAKE_MILLISECONDS)) continue;
    got = read(source->descriptor, start, most);
    if (got < 0 && errno != EINTR && errno != EAGAIN)
      return cannot_read(source->name, strerror(errno), error);
  }
  source->ended = got == 0;
  source->spent |= source->kept.length + (size_t)got > SOURCE_KEPT_BYTES;
  if (!source->spent) buffer_add(&source->kept, (Text){start, (size_t)got});
  out->length += (size_t)got;
  return true;
}

// Adds up to `most` of the source's own bytes, and none only at their end.
static bool read_source(Input *input, Buffer *out, size_t most, Error *error) {
  const Source *source = input->source;
  size_t before = out->length;
  bool succeeded = true;
  if (input->descriptor >= 0) {
    succeeded = read_file(input, out, most, error);
  } else if (input->offset < source->kept.length) {
    Text rest = text_from(buffer_text(&source->kept), input->offset);
    buffer_add(out, text_slice(rest, 0, LESSER(most, rest.length)));
  } else if (source->kind == SOURCE_PIPE && !source->ended) {
    succeeded = read_pipe(input, out, most, error);
  }
  input->offset += out->length - before;
  return succeeded;
}

// As read_source, for what comes out of the first `depth` stages.
static bool read_through(Input *input, size_t depth, Buffer *out, size_t most, Error *error) {
  if (depth == 0) return read_source(input, out, most, error);
  InputStage *stage = &input->stages[depth - 1];
  size_t before = out->length;
  while (interrupt_check(error)) {
    const char *fault =
        stage->filter->run(stage->filter, &stage->waiting, stage->is_last, out, most);
    if (fault) return cannot_read(input->source->name, fault, error);
    if (out->length > before || stage->is_last) return true;
    size_t padding = input_align(&stage->store, input->offset, STAGE_BYTES);
    if (!read_through(input, depth - 1, &stage->store, STAGE_BYTES, error)) return false;
    stage->waiting = text_from(buffer_text(&stage->store), padding);
    stage->is_last = stage->waiting.length == 0;
  }
  return false;
}

static bool is_silent(const Input *input, int patience) {
  const Source *source = input->source;
  if (source->kind != SOURCE_PIPE || source->ended || input->offset < source->kept.length)
    return false;
  for (size_t i = 0; i < input->stage_count; i++)
    if (input->stages[i].waiting.length) return false;
  return !pipe_is_ready(source, patience);
}

bool input_fill(Input *input, Buffer *out, size_t goal, int patience, Error *error) {
  while (out->length < goal && !input->ended) {
    size_t before = out->length;
    if (!read_through(input, input->stage_count, out, goal - before, error)) return false;
    input->ended = out->length == before || (!input->stage_count && input->offset == input->size);
    if (out->length < goal && is_silent(input, patience)) break;
  }
  return true;
}

bool input_sample(Arena *arena, Source *source, const TableFormat *format, Sample *sample,
                  Error *error) {
  Input input;
  Buffer *start = buffer_new(arena);
  size_t whole_lines = 0;
  bool succeeded = input_open(&input, source, format, error);
  while (succeeded && !whole_lines && !input.ended && start->length < SAMPLE_BYTES) {
    succeeded = input_fill(&input, start, SAMPLE_BYTES, SAMPLE_PATIENCE_MILLISECONDS, error);
    whole_lines = lines_last_start(format, buffer_text(start));
  }
  *sample = (Sample){buffer_text(start), input.ended};
  if (whole_lines && !input.ended) sample->text.length = whole_lines;
  input_close(&input);
  return succeeded;
}
