#include "table/rows.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/utf8.h"
#include "table/lines.h"
#include "table/row_index.h"

enum {
  SMALLEST_INDEXED_CHUNK = 256,
  // After a stray quote has spoilt an index, the next covers only this much, in case of more.
  CAUTIOUS_INDEX_BYTES = 512,
  NEEDLE_PATIENCE = 20000, // rows; looking for a needle that most of them hold is wasted
};

static void release(void *handle) {
  RowSplitter *splitter = handle;
  arena_free(&splitter->scratch);
  free(splitter->index);
}

bool rows_prepare(RowSplitter *splitter, Arena *arena, const Table *table, const bool *wanted,
                  Value *fields, Error *error) {
  splitter->table = table;
  splitter->fields = fields;
  splitter->wanted = ARENA_ARRAY(arena, size_t, table->column_count);
  for (size_t column = 0; column < table->column_count; column++)
    if (wanted[column]) splitter->wanted[splitter->wanted_count++] = column;
  arena_on_reset(arena, release, splitter);
  if (table->format.kind != FORMAT_REGEX) return true;
  splitter->regex = split_compile_regex(arena, &table->format, ERROR_FETCH, error);
  return splitter->regex != NULL;
}

// One pass over a chunk.
typedef struct Walk {
  RowSplitter *splitter;
  Text rows;
  size_t at; // the start of the next row
  bool (*visit)(void *visitor);
  void *visitor;
  Error *error;
  size_t index_bytes; // how much to index next
  Text needle;
  size_t next_needle; // where it was last found
} Walk;

static bool visit_plainly(Walk *walk) {
  SplitOutcome outcome = split_row(walk->splitter, walk->rows, &walk->at, walk->error);
  return outcome == SPLIT_ROW ? walk->visit(walk->visitor) : outcome == SPLIT_NO_ROW;
}

// A row as the index has it. Offsets count from `text`.
typedef struct IndexedRow {
  const char *text;
  size_t start;
  size_t end;
  const uint16_t *field_ends;
  size_t field_count;
} IndexedRow;

// What each row needs of the table, copied to where a visitor cannot be thought to change it.
typedef struct RowRules {
  bool is_csv;
  int delimiter; // these two are a byte, or negative for none
  int quote;
  Text null_text;
  size_t most_fields; // past which text is refused
} RowRules;

static RowRules rules_of(const Table *table, bool is_csv) {
  const TableFormat *format = &table->format;
  return (RowRules){.is_csv = is_csv,
                    .delimiter = format->delimiter.length ? format->delimiter.bytes[0] : -1,
                    .quote = format->quote.length ? format->quote.bytes[0] : -1,
                    .null_text = format->null_text,
                    .most_fields = format->refuses_extra_fields ? table->column_count : SIZE_MAX};
}

// Whether the row holds nothing but delimiters, quotes and blanks.
static ALWAYS_INLINE bool may_be_blank(RowRules rules, IndexedRow row) {
  // Its last byte but one is seldom any of those, whether or not the row is quoted.
  for (size_t at = row.end - (row.end > row.start + 1); at > row.start; at--) {
    unsigned char byte = (unsigned char)row.text[at - 1];
    if (LIKELY(byte > ' ' && byte != rules.delimiter && byte != rules.quote)) return false;
  }
  return true;
}

static ALWAYS_INLINE bool has_extra_text(RowRules rules, IndexedRow row) {
  return row.field_count > rules.most_fields &&
         row.end - row.field_ends[rules.most_fields - 1] > row.field_count - rules.most_fields;
}

static ALWAYS_INLINE bool is_ordinary(const RowIndex *index, RowRules rules, IndexedRow row,
                                      bool is_plain) {
  if (rules.is_csv && (may_be_blank(rules, row) || has_extra_text(rules, row))) return false;
  if (is_plain) return true;
  uint32_t tally = row_index_tally(index, row.start, row.end);
  if (LIKELY(tally == 0)) return true;
  return tally < INDEX_IRREGULAR &&
         utf8_is_valid((Text){row.text + row.start, row.end - row.start});
}

static ALWAYS_INLINE Value field_of(RowRules rules, IndexedRow row, size_t column) {
  if (UNLIKELY(column >= row.field_count)) return value_null(&null_row_too_short);
  size_t start = column ? row.field_ends[column - 1] + (size_t)1 : row.start;
  Text field = {row.text + start, row.field_ends[column] - start};
  if (rules.is_csv) {
    size_t quoted = (unsigned char)field.bytes[0] == rules.quote;
    return value_text(text_slice(field, quoted, field.length - quoted));
  }
  Text null = rules.null_text;
  if (UNLIKELY(field.length == null.length) &&
      (!null.length || (field.bytes[0] == null.bytes[0] && text_equal(field, null))))
    return value_null(&null_marked_in_file);
  return value_text(field);
}

// One search of the chunk rules out all the rows before its find. An ordinary row's fields are
// parts of its text.
static ALWAYS_INLINE bool lacks_needle(Walk *walk, size_t start, size_t end) {
  if (walk->next_needle < start) walk->next_needle = text_find(walk->rows, start, walk->needle);
  bool lacks = walk->next_needle >= end;
  walk->splitter->needle_gain += lacks ? 1 : -1;
  return lacks;
}

static ALWAYS_INLINE bool visit_ordinary(Walk *walk, RowRules rules, IndexedRow row, size_t base) {
  if (walk->needle.length && lacks_needle(walk, base + row.start, base + row.end)) return true;
  const RowSplitter *splitter = walk->splitter;
  for (size_t w = 0; w < splitter->wanted_count; w++)
    value_store(&splitter->fields[splitter->wanted[w]], field_of(rules, row, splitter->wanted[w]));
  return walk->visit(walk->visitor);
}

// Visits the rows of the index, which starts at the walk's position, until one proves it wrong.
static ALWAYS_INLINE bool visit_indexed(Walk *walk, bool is_csv, bool is_plain) {
  const RowSplitter *splitter = walk->splitter;
  const RowRules rules = rules_of(splitter->table, is_csv);
  const RowIndex *index = splitter->index;
  size_t base = walk->at;
  IndexedRow row = {.text = walk->rows.bytes + base, .field_ends = index->field_ends};
  for (size_t i = 0; i < index->row_count; i++) {
    const uint16_t *last = index->field_ends + index->row_ends[i];
    row.field_count = (size_t)(last - row.field_ends) + 1;
    row.end = *last;
    size_t next = row.end + 1;
    if (!is_plain && row.text[row.end] == '\r' && row.text[next] == '\n') next++;
    if (LIKELY(is_ordinary(index, rules, row, is_plain))) {
      if (UNLIKELY(!visit_ordinary(walk, rules, row, base))) return false;
    } else {
      walk->at = base + row.start;
      if (!visit_plainly(walk)) return false;
      if (walk->at != base + next) {
        walk->index_bytes = CAUTIOUS_INDEX_BYTES;
        return true;
      }
    }
    row.start = next;
    row.field_ends = last + 1;
  }
  walk->at = base + row.start;
  return true;
}

static bool index_and_visit(Walk *walk) {
  const TableFormat *format = &walk->splitter->table->format;
  RowIndex *index = walk->splitter->index;
  size_t end = LESSER(walk->at + walk->index_bytes, walk->rows.length);
  row_index_build(index, format, text_slice(walk->rows, walk->at, end));
  walk->index_bytes = LESSER(2 * walk->index_bytes, INDEX_MAX_BYTES);
  if (!index->row_count) return visit_plainly(walk);
  if (format->kind == FORMAT_DELIMITED)
    return index->is_plain ? visit_indexed(walk, false, true) : visit_indexed(walk, false, false);
  return index->is_plain ? visit_indexed(walk, true, true) : visit_indexed(walk, true, false);
}

bool rows_visit(RowSplitter *splitter, const Chunk *chunk, Text needle,
                bool (*visit)(void *visitor), void *visitor, Error *error) {
  arena_reset(&splitter->scratch);
  splitter->source_name = chunk->source_name;
  Walk walk = {splitter, chunk->rows, 0, visit, visitor, error, INDEX_MAX_BYTES};
  if (needle.length && splitter->needle_gain > -NEEDLE_PATIENCE) {
    walk.needle = needle;
    walk.next_needle = text_find(walk.rows, 0, needle);
  }
  bool by_index =
      walk.rows.length >= SMALLEST_INDEXED_CHUNK && row_index_supports(&splitter->table->format);
  if (by_index && !splitter->index) splitter->index = memory_allocate(sizeof *splitter->index);
  if (by_index) splitter->index->is_plain = true;
  while (walk.at < walk.rows.length)
    if (!(by_index ? index_and_visit(&walk) : visit_plainly(&walk))) return false;
  return true;
}
