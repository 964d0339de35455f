#include "table/scan.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "table/chunk.h"
#include "table/rows.h"

struct Scan {
  Table *table;
  SourceList located; // the files that are now in the table's location
  size_t source_count;
  size_t next_source;

  // The source being cut up: into ranges from `next_range` on, or else by reading it.
  Input input;
  Buffer carried;
  bool by_ranges;
  uint64_t first_range;
  uint64_t next_range;

  uint64_t ranges_claimed;
  QuoteRelay relay;
  atomic_bool stop;
  uint64_t bytes_finished; // in the sources before this one
  uint64_t bytes_in_all;   // 0 if unknown
};

struct RowReader {
  Scan *scan;
  Chunk chunk;
  bool has_range;  // which is yet to be read into the chunk
  FileRange range; // its descriptor is the reader's own, since the scan may move on to other files
  const Source *range_source;
  RowSplitter splitter;
};

static Source *source_at(const Scan *scan, size_t index) {
  if (index < scan->located.count) return &scan->located.items[index];
  return &scan->table->sources.items[index - scan->located.count];
}

static uint64_t total_size(const Scan *scan) {
  uint64_t total = 0;
  for (size_t i = 0; i < scan->source_count; i++) {
    const Source *source = source_at(scan, i);
    struct stat status = {.st_size = (off_t)source->kept.length};
    if (source->kind == SOURCE_PIPE) return 0;
    if (source->kind == SOURCE_PATH && stat(source->name, &status) != 0) return 0;
    if (source->kind == SOURCE_OPEN && fstat(source->descriptor, &status) != 0) return 0;
    total += (uint64_t)status.st_size;
  }
  return total;
}

static void close_scan(void *handle) {
  Scan *scan = handle;
  input_close(&scan->input);
  buffer_free(&scan->carried);
  source_list_free(&scan->located);
  pthread_mutex_destroy(&scan->relay.lock);
  pthread_cond_destroy(&scan->relay.passed);
}

Scan *scan_open(Arena *arena, Table *table, Error *error) {
  Scan *scan = ARENA_NEW(arena, Scan);
  scan->table = table;
  pthread_mutex_init(&scan->relay.lock, NULL);
  pthread_cond_init(&scan->relay.passed, NULL);
  arena_on_reset(arena, close_scan, scan);
  // Hive would have made a missing folder, and found it empty.
  if (table->location && !source_list_add_path(&scan->located, table->location) &&
      errno != ENOENT) {
    error_set(error, ERROR_FETCH, (Span){0}, "cannot read the folder %s: %s", table->location,
              strerror(errno));
    return NULL;
  }
  scan->source_count = scan->located.count + table->sources.count;
  scan->bytes_in_all = total_size(scan);
  return scan;
}

static void close_reader(void *handle) {
  RowReader *reader = handle;
  if (reader->range_source) close(reader->range.descriptor);
  buffer_free(&reader->chunk.bytes);
}

RowReader *row_reader_open(Arena *arena, Scan *scan, const bool *wanted, Value *fields,
                           Error *error) {
  RowReader *reader = ARENA_NEW(arena, RowReader);
  reader->scan = scan;
  arena_on_reset(arena, close_reader, reader);
  return rows_prepare(&reader->splitter, arena, scan->table, wanted, fields, error) ? reader : NULL;
}

static bool source_has_more(const Scan *scan) {
  if (!scan->input.source) return false;
  if (scan->by_ranges) return scan->next_range < scan->input.size;
  return !scan->input.ended || scan->carried.length;
}

static bool begin_next_source(Scan *scan, Error *error) {
  const TableFormat *format = &scan->table->format;
  Input *input = &scan->input;
  scan->bytes_finished += input->size;
  scan->by_ranges = false;
  input_close(input);
  if (!input_open(input, source_at(scan, scan->next_source++), format, error)) return false;
  input->stop = &scan->stop;
  if (!chunk_skip_header(format, input, &scan->carried, error)) return false;
  scan->by_ranges = input->descriptor >= 0 && input->size && !input->ended && !input->stage_count &&
                    !format->footer_lines;
  scan->first_range = scan->next_range = input->offset - scan->carried.length;
  return true;
}

static bool claim_range(Scan *scan, RowReader *reader, Error *error) {
  const Input *input = &scan->input;
  FileRange *range = &reader->range;
  if (reader->range_source != input->source) {
    int descriptor = fcntl(input->descriptor, F_DUPFD_CLOEXEC, 0);
    if (descriptor < 0)
      return error_set(error, ERROR_FETCH, (Span){0}, "cannot read %s: %s", input->source->name,
                       strerror(errno));
    if (reader->range_source) close(range->descriptor);
    range->descriptor = descriptor;
    reader->range_source = input->source;
    reader->chunk.lines_end = 0;
  }
  // No line starts in the ranges that the reader's last line ran right through.
  while (scan->next_range + CHUNK_BYTES < reader->chunk.lines_end) scan->next_range += CHUNK_BYTES;
  range->start = scan->next_range;
  range->end = scan->next_range = LESSER(range->start + CHUNK_BYTES, input->size);
  range->file_size = input->size;
  range->is_first = range->start == scan->first_range;
  range->turn = scan->ranges_claimed++;
  return true;
}

static bool claim(Scan *scan, RowReader *reader, Error *error) {
  while (!source_has_more(scan))
    if (scan->next_source == scan->source_count || !begin_next_source(scan, error)) return false;
  reader->chunk.source_name = scan->input.source->name;
  reader->has_range = scan->by_ranges;
  if (scan->by_ranges) return claim_range(scan, reader, error);
  return chunk_read_input(&reader->chunk, &scan->table->format, &scan->input, &scan->carried,
                          error);
}

bool scan_claim(Scan *scan, RowReader *reader, Error *error) {
  if (claim(scan, reader, error)) return true;
  input_close(&scan->input); // after a failure, the other threads find nothing more
  scan->next_source = scan->source_count;
  return false;
}

void scan_stop(Scan *scan) {
  atomic_store(&scan->stop, true);
}

bool scan_has_more(const Scan *scan) {
  return source_has_more(scan) || scan->next_source < scan->source_count;
}

double scan_progress(const Scan *scan) {
  if (!scan->bytes_in_all) return -1;
  uint64_t done = scan->bytes_finished + (scan->by_ranges ? scan->next_range : scan->input.offset);
  return (double)LESSER(done, scan->bytes_in_all) / (double)scan->bytes_in_all;
}

bool row_reader_visit(RowReader *reader, Text needle, bool (*visit)(void *visitor), void *visitor,
                      Error *error) {
  Scan *scan = reader->scan;
  Chunk *chunk = &reader->chunk;
  if (reader->has_range &&
      !chunk_read_range(chunk, &scan->table->format, &reader->range, &scan->relay, error))
    return false;
  return rows_visit(&reader->splitter, chunk, needle, visit, visitor, error);
}
