// GROUP BY, DISTINCT and aggregates. Where the order of rows does not matter, each worker adds up
// the first groups that it meets in a table of its own, small enough for its cache. All other rows
// go through batches into one shared table, in order, so memory does not grow with the threads.
#include "exec/crew.h"
#include "exec/group_table.h"
#include "exec/short_counts.h"
#include "exec/sorter.h"
#include "functions/aggregate.h"

enum { MOST_OWN_GROUPS = 16000, FEW_ROWS = 1000, PREFETCH_ROWS = 12 };

typedef struct Tally {
  const Expr *call;
  const Aggregate *aggregate;
  size_t first_input;
  size_t state_at;  // bytes from the start of a group
  GroupTable *seen; // for DISTINCT: each group's address with each of its values
  Value *seen_keys;
  size_t hash_input; // where a passed row has its hash for `seen`
  bool counts_rows;  // and takes no inputs
} Tally;

typedef struct OwnGroups {
  struct GroupSink *grouping;
  GroupTable table;
  ShortCounts counts;
  bool passes_all; // because order matters, or because most rows miss the table
  uint64_t hits;
  uint64_t misses;
  ExprList inputs; // the keys, then each aggregate's arguments
  Expr *key;       // the first of them, for push_to_count
  size_t budget_share;
  Value row[];
} OwnGroups;

typedef struct GroupSink {
  Sink sink;
  GroupTable table;
  Tally *tallies;
  size_t tally_count;
  size_t input_count; // in a passed row
  bool has_distinct;
  OwnGroups **owns; // of each worker
  size_t own_count;
  size_t budget_share;
} GroupSink;

// A row in a batch.
typedef struct PassedRow {
  uint64_t hash;
  Value inputs[];
} PassedRow;

static size_t passed_size(const GroupSink *grouping) {
  return sizeof(PassedRow) + grouping->input_count * sizeof(Value);
}

static bool is_new_value(const Tally *tally, const Value *group, const Value *inputs) {
  Value *keys = tally->seen_keys;
  keys[0] = value_integer((int64_t)(uintptr_t)group);
  memcpy(keys + 1, inputs + tally->first_input, tally->call->count * sizeof *keys);
  size_t before = group_table_count(tally->seen);
  group_table_get(tally->seen, (uint64_t)inputs[tally->hash_input].integer, keys, false);
  return group_table_count(tally->seen) > before;
}

static ALWAYS_INLINE void add_row(const GroupSink *grouping, Value *group, const Value *inputs,
                                  Arena *keep) {
  for (size_t i = 0; i < grouping->tally_count; i++) {
    const Tally *tally = &grouping->tallies[i];
    if (tally->counts_rows) {
      ++*(int64_t *)((char *)group + tally->state_at);
      continue;
    }
    const Value *arguments = inputs + tally->first_input;
    bool has_null = false;
    for (size_t j = 0; j < tally->call->count; j++) has_null |= value_is_null(arguments[j]);
    if (!has_null && (!tally->seen || is_new_value(tally, group, inputs)))
      tally->aggregate->add(tally->call, (char *)group + tally->state_at, arguments, keep);
  }
}

// Hashed by the group's keys and not its address, so that the look-up can be prepared early.
static void hash_distinct_values(const GroupSink *grouping, PassedRow *row) {
  for (const Tally *tally = grouping->tallies; tally < grouping->tallies + grouping->tally_count;
       tally++) {
    if (!tally->seen) continue;
    uint64_t hash = row->hash;
    for (size_t i = 0; i < tally->call->count; i++)
      hash = hash_combine(
          hash, key_hash(tally->seen->key_types[i + 1], row->inputs[tally->first_input + i]));
    row->inputs[tally->hash_input] = value_integer((int64_t)hash);
  }
}

static ALWAYS_INLINE bool pass_on(Worker *worker, const OwnGroups *own, uint64_t hash) {
  Batch *batch = worker->batch;
  size_t size = passed_size(own->grouping);
  PassedRow *passed = (PassedRow *)buffer_reserve(&batch->bytes, size);
  batch->bytes.length += size;
  passed->hash = hash;
  for (size_t i = 0; i < own->inputs.count; i++)
    passed->inputs[i] = group_copy_value(&batch->values, own->inputs.items[i]->type, own->row[i]);
  if (own->grouping->has_distinct) hash_distinct_values(own->grouping, passed);
  return crew_count_row(worker, &own->grouping->sink);
}

static ALWAYS_INLINE bool add_or_pass_on(Worker *worker, OwnGroups *own, uint64_t hash,
                                         bool by_string) {
  GroupTable *table = &own->table;
  if (own->passes_all) return pass_on(worker, own, hash);
  GroupSlot *slot = group_table_find(table, hash, own->row, by_string);
  Value *group = slot->group;
  if (UNLIKELY(!group)) {
    if (group_table_count(table) == MOST_OWN_GROUPS) {
      own->passes_all = ++own->misses > MOST_OWN_GROUPS && own->misses > own->hits;
      return pass_on(worker, own, hash);
    }
    group = group_table_add(table, slot, hash, own->row);
  }
  own->hits++;
  add_row(own->grouping, group, own->row, &table->arena);
  return budget_cover(&worker->run->budget, &own->budget_share, table->arena.held,
                      worker->context.error);
}

static ALWAYS_INLINE bool push_to_group(Stage *stage, bool by_string) {
  OwnGroups *own = stage->state;
  return stage_evaluate(stage, own->inputs, own->row) &&
         add_or_pass_on(stage->worker, own, group_table_hash(&own->table, own->row, by_string),
                        by_string);
}

static bool push_by_string(Stage *stage) {
  return push_to_group(stage, true);
}

static bool push_by_any_keys(Stage *stage) {
  return push_to_group(stage, false);
}

static NEVER_INLINE bool count_other_key(Stage *stage, Value key) {
  OwnGroups *own = stage->state;
  if (UNLIKELY(key.state == VALUE_FAILED)) return false;
  if (own->passes_all) stage->push = push_by_string;
  own->row[0] = key;
  return add_or_pass_on(stage->worker, own, string_key_hash(key), true);
}

// Counting by a string is the commonest grouping, and has a table of its own for short keys.
static bool push_to_count(Stage *stage) {
  OwnGroups *own = stage->state;
  Value key = expr_evaluate(own->key);
  if (UNLIKELY(
          key.state != VALUE_PRESENT || !short_text_is_loadable(value_as_text(key)) ||
          !short_counts_add(&own->counts, short_text_load_at_once(value_as_text(key)), key.length)))
    return count_other_key(stage, key);
  own->hits++;
  return true;
}

// That table is not worth making for a few rows.
static bool push_before_counting(Stage *stage) {
  OwnGroups *own = stage->state;
  if (own->hits > FEW_ROWS && !stage->worker->watcher) {
    short_counts_open(&own->counts, stage->worker->context.statement);
    stage->push = push_to_count;
  }
  return push_by_string(stage);
}

static bool cover_shared_memory(GroupSink *grouping, Error *error) {
  size_t size = group_table_size(&grouping->table);
  for (size_t i = 0; i < grouping->tally_count; i++)
    if (grouping->tallies[i].seen) size += group_table_size(grouping->tallies[i].seen);
  return budget_cover(&grouping->sink.run->budget, &grouping->budget_share, size, error);
}

// A large table misses the cache twice a row: for the slot, and then for its group.
static ALWAYS_INLINE void prefetch_for(const GroupSink *grouping, const PassedRow *later,
                                       const PassedRow *sooner) {
  group_table_prefetch_slot(&grouping->table, later->hash);
  group_table_prefetch_group(&grouping->table, sooner->hash);
  for (size_t i = 0; grouping->has_distinct && i < grouping->tally_count; i++) {
    const Tally *tally = &grouping->tallies[i];
    if (!tally->seen) continue;
    group_table_prefetch_slot(tally->seen, (uint64_t)later->inputs[tally->hash_input].integer);
    group_table_prefetch_group(tally->seen, (uint64_t)sooner->inputs[tally->hash_input].integer);
  }
}

static ALWAYS_INLINE void add_passed_rows(GroupSink *grouping, const Batch *batch, bool by_string) {
  GroupTable *table = &grouping->table;
  size_t size = passed_size(grouping);
  size_t lead = PREFETCH_ROWS * size;
  for (size_t at = 0; at < batch->bytes.length; at += size) {
    const char *bytes = batch->bytes.bytes + at;
    if (at + 2 * lead < batch->bytes.length)
      prefetch_for(grouping, (const PassedRow *)(bytes + 2 * lead),
                   (const PassedRow *)(bytes + lead));
    const PassedRow *row = (const PassedRow *)bytes;
    add_row(grouping, group_table_get(table, row->hash, row->inputs, by_string), row->inputs,
            &table->arena);
  }
}

static bool commit_groups(Sink *sink, const Batch *batch, Error *error) {
  GroupSink *grouping = (GroupSink *)sink;
  if (group_table_is_by_string(&grouping->table))
    add_passed_rows(grouping, batch, true);
  else
    add_passed_rows(grouping, batch, false);
  return cover_shared_memory(grouping, error);
}

static void merge_groups(GroupSink *grouping, const GroupTable *from) {
  for (const GroupSlot *slot = from->slots; slot <= from->slots + from->mask; slot++) {
    if (!slot->group) continue;
    char *group = (char *)group_table_get(&grouping->table, slot->hash, slot->group, false);
    for (size_t i = 0; i < grouping->tally_count; i++) {
      const Tally *tally = &grouping->tallies[i];
      tally->aggregate->merge(tally->call, group + tally->state_at,
                              (const char *)slot->group + tally->state_at);
    }
  }
}

static void merge_counts(GroupSink *grouping, const ShortCounts *from) {
  for (size_t i = 0; i < from->used_count; i++) {
    const ShortCount *entry = from->used[i];
    Value key = value_text((Text){(const char *)&entry->text, entry->length});
    Value *group = group_table_get(&grouping->table, string_key_hash(key), &key, true);
    *(int64_t *)(group + 1) += entry->count;
  }
}

// Hive's groups come out of its shuffle, sorted by their keys.
static bool sort_groups(GroupSink *grouping, Error *error) {
  const GroupTable *table = &grouping->table;
  Sink *sink = &grouping->sink;
  const QueryRun *request = sink->run->request;
  RowOrder order = {ARENA_ARRAY(request->arena, SortColumn, table->key_count), table->key_count};
  for (size_t i = 0; i < order.count; i++)
    order.columns[i] = (SortColumn){{.column = i, .nulls_first = !request->settings->nulls_last},
                                    table->key_types[i]};
  return row_order_sort(order, sink->rows, sink->row_count, error);
}

static bool finish_groups(Sink *sink, Error *error) {
  GroupSink *grouping = (GroupSink *)sink;
  GroupTable *table = &grouping->table;
  for (size_t i = 0; i < grouping->own_count; i++) {
    merge_groups(grouping, &grouping->owns[i]->table);
    merge_counts(grouping, &grouping->owns[i]->counts);
  }
  if (!table->key_count)
    group_table_get(table, 0, NULL, false); // there is one row, even of no rows
  group_table_seal(table);
  sink->rows = group_table_groups(table);
  sink->row_count = group_table_count(table);
  return sink->stage->any_order || sort_groups(grouping, error);
}

static void read_group(const Sink *sink, Stage *stage, const Value *group) {
  const GroupSink *grouping = (const GroupSink *)sink;
  Value *slot = stage->slots;
  for (size_t i = 0; i < grouping->table.key_count; i++) *slot++ = group[i];
  for (size_t i = 0; i < grouping->tally_count; i++) {
    const Tally *tally = &grouping->tallies[i];
    *slot++ = tally->aggregate->result(tally->call, (const char *)group + tally->state_at,
                                       stage->worker->context.row);
  }
}

static void attach_groups(Sink *sink, Stage *stage) {
  GroupSink *grouping = (GroupSink *)sink;
  Arena *arena = stage->worker->context.statement;
  OwnGroups *own =
      arena_allocate_zeroed(arena, sizeof *own + grouping->input_count * sizeof(Value));
  own->grouping = grouping;
  own->passes_all = !stage_ignores_order(stage);
  const GroupTable *shared = &grouping->table;
  group_table_open(&own->table, arena, shared->key_types, shared->key_count, shared->state_size);
  for (size_t i = 0; i < stage->expressions.count; i++)
    ARENA_APPEND(arena, own->inputs.items, own->inputs.count, stage->expressions.items[i]);
  for (size_t i = 0; i < stage->aggregate_count; i++) {
    const Expr *call = stage->aggregates[i].call;
    for (size_t j = 0; !grouping->tallies[i].counts_rows && j < call->count; j++)
      ARENA_APPEND(arena, own->inputs.items, own->inputs.count, call->arguments[j]);
  }
  ARENA_APPEND(sink->run->request->arena, grouping->owns, grouping->own_count, own);
  stage->state = own;
  stage->push = group_table_is_by_string(shared) ? push_by_string : push_by_any_keys;
  if (stage->push == push_by_string && grouping->tally_count == 1 &&
      grouping->tallies->counts_rows) {
    own->key = own->inputs.items[0];
    stage->push = push_before_counting;
  }
}

static void open_seen_values(Tally *tally, Arena *arena) {
  size_t count = 1 + tally->call->count;
  const Type **types = ARENA_ARRAY(arena, const Type *, count);
  types[0] = type_of(TYPE_BIGINT);
  for (size_t i = 1; i < count; i++) types[i] = call_type(tally->call, i - 1);
  tally->seen = ARENA_NEW(arena, GroupTable);
  tally->seen_keys = ARENA_ARRAY(arena, Value, count);
  group_table_open(tally->seen, arena, types, count, 0);
}

// count(*), or count(1) as many write it.
static bool counts_rows(const AggregateCall *aggregate) {
  const Expr *call = aggregate->call;
  const Value *constant = call_constant(call, 0);
  return aggregate_of(call)->counts && !aggregate->distinct &&
         (!call->count || (constant && !value_is_null(*constant)));
}

Sink *group_sink(Run *run, const Stage *stage) {
  Arena *arena = run->request->arena;
  GroupSink *grouping = ARENA_NEW(arena, GroupSink);
  grouping->sink =
      (Sink){attach_groups, commit_groups, finish_groups, read_group, run, stage, NO_LIMIT};
  size_t key_count = grouping->input_count = stage->expressions.count;
  const Type **key_types = ARENA_ARRAY(arena, const Type *, key_count);
  for (size_t i = 0; i < key_count; i++) key_types[i] = stage->expressions.items[i]->type;

  size_t state_size = 0;
  for (size_t i = 0; i < stage->aggregate_count; i++) {
    const Expr *call = stage->aggregates[i].call;
    Tally tally = {call, aggregate_of(call), grouping->input_count,
                   key_count * sizeof(Value) + state_size};
    tally.counts_rows = counts_rows(&stage->aggregates[i]);
    if (stage->aggregates[i].distinct) open_seen_values(&tally, arena);
    grouping->input_count += tally.counts_rows ? 0 : call->count;
    state_size += tally.aggregate->state_size;
    ARENA_APPEND(arena, grouping->tallies, grouping->tally_count, tally);
  }
  for (size_t i = 0; i < grouping->tally_count; i++) {
    if (!grouping->tallies[i].seen) continue;
    grouping->tallies[i].hash_input = grouping->input_count++;
    grouping->has_distinct = true;
  }
  group_table_open(&grouping->table, arena, key_types, key_count, state_size);
  return &grouping->sink;
}
