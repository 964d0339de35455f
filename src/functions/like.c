// LIKE, LIKE ANY and LIKE ALL. A pattern is cut at each % into runs of fixed length. The first and
// the last run are held to the text's ends, and the others are each taken as early as they occur.
#include "base/interrupt.h"
#include "base/utf8.h"
#include "functions/string_parameters.h"
#include "jdk/utf16.h"
#include "url/scan.h"

// Stands for _ in a run. No valid UTF-8 holds this byte.
#define ANY_CHARACTER '\xFF'

typedef struct Run {
  Text text;
  bool has_wildcard;
  Text anchor;          // its longest stretch without a wildcard, to search for
  size_t before_anchor; // characters
} Run;

typedef struct LikePattern {
  Run *runs;
  size_t count; // one more than there are %, counting neighbours as one
  // Hive makes a regular expression of a pattern with a _ or an inner %, one UTF-16 unit at a time.
  bool as_regex;
  bool has_pair; // a character beyond U+FFFF, which such a regex never matches
} LikePattern;

static void add_run(Arena *arena, LikePattern *pattern, Run run) {
  Text rest = run.text;
  run.anchor = text_slice(run.text, 0, 0);
  for (Text piece; text_next_piece(&rest, ANY_CHARACTER, &piece);)
    if (piece.length > run.anchor.length) run.anchor = piece;
  run.before_anchor = utf8_count(text_slice(run.text, 0, run.anchor.bytes - run.text.bytes));
  ARENA_APPEND(arena, pattern->runs, pattern->count, run);
}

static LikePattern like_compile(Arena *arena, Text text) {
  LikePattern pattern = {0};
  char *end = arena_allocate(arena, text.length);
  Run run = {{end, 0}};
  for (size_t at = 0; at < text.length; at++) {
    char byte = text.bytes[at];
    pattern.has_pair |= utf16_is_pair(byte);
    if (byte == '%') {
      pattern.as_regex |= at > 0 && at + 1 < text.length;
      if (run.text.length || !pattern.count) add_run(arena, &pattern, run);
      run = (Run){{end, 0}};
      continue;
    }
    // A backslash escapes only a wildcard; before anything else, itself included, it is plain text.
    bool more = at + 1 < text.length;
    if (byte == '\\' && more && (text.bytes[at + 1] == '%' || text.bytes[at + 1] == '_')) {
      byte = text.bytes[++at];
    } else if (byte == '_') {
      byte = ANY_CHARACTER;
      run.has_wildcard = pattern.as_regex = true;
    }
    *end++ = byte;
    run.text.length++;
  }
  add_run(arena, &pattern, run);
  return pattern;
}

// Where the run ends if it matches at `at`, or TEXT_NOWHERE.
static size_t match_run(const Run *run, Text text, size_t at) {
  if (!run->has_wildcard)
    return text_starts_with(text_from(text, at), run->text) ? at + run->text.length : TEXT_NOWHERE;
  for (size_t i = 0; i < run->text.length; i++) {
    if (at == text.length) return TEXT_NOWHERE;
    if (run->text.bytes[i] == ANY_CHARACTER)
      utf8_next(text, &at);
    else if (run->text.bytes[i] != text.bytes[at++])
      return TEXT_NOWHERE;
  }
  return at;
}

// The place `count` characters before `at`, or TEXT_NOWHERE.
static size_t step_back(Text text, size_t at, size_t count) {
  while (count && at) count -= !utf8_is_continuation(text.bytes[--at]);
  return count ? TEXT_NOWHERE : at;
}

// Where the run's first match ends, or TEXT_NOWHERE; that too after Ctrl-C.
static size_t find_run(const Run *run, Text text) {
  for (size_t at = 0; (at = text_find(text, at, run->anchor)) < text.length; utf8_next(text, &at)) {
    if (!run->has_wildcard) return at + run->text.length;
    size_t start = step_back(text, at, run->before_anchor);
    size_t end = start == TEXT_NOWHERE ? start : match_run(run, text, start);
    if (end != TEXT_NOWHERE || interrupt_requested()) return end;
  }
  return TEXT_NOWHERE;
}

static bool ends_with_run(const Run *run, Text text) {
  if (!run->has_wildcard) return text_ends_with(text, run->text);
  size_t start = step_back(text, text.length, utf8_count(run->text));
  return start != TEXT_NOWHERE && match_run(run, text, start) == text.length;
}

static bool like_matches(const LikePattern *pattern, Text text) {
  if (pattern->as_regex && pattern->has_pair) return false;
  size_t end = match_run(&pattern->runs[0], text, 0);
  if (pattern->count == 1) return end == text.length;
  for (size_t i = 1; end != TEXT_NOWHERE; i++) {
    text = text_from(text, end);
    if (i + 1 == pattern->count) return ends_with_run(&pattern->runs[i], text);
    end = find_run(&pattern->runs[i], text);
  }
  return false;
}

// The answer for one pattern that settles the call.
enum { LIKE_ALL = false, LIKE_ANY = true };

// The state has a pattern for each argument; those that are not constant have no runs.
static Value like(Expr *call, const Value *arguments) {
  Arena *row = call->context->row;
  bool settles = call->function->variant;
  for (size_t i = 1; i < call->count; i++) {
    LikePattern pattern = ((const LikePattern *)call->state)[i];
    if (!pattern.count) {
      if (!call_may_allocate(call, arguments[i].length * sizeof(Run))) return value_failed();
      pattern = like_compile(row, value_as_text(value_repair(row, arguments[i])));
    }
    Value text = pattern.as_regex ? value_repair(row, arguments[0]) : arguments[0];
    bool matches = like_matches(&pattern, value_as_text(text));
    if (UNLIKELY(interrupt_requested()) && !interrupt_check(call->context->error))
      return value_failed();
    if (matches == settles) return value_boolean(settles);
  }
  return value_boolean(!settles);
}

// The commonest constant patterns: text%, %text, and those with a run between two %.

static const Run *constant_run(const Expr *call, size_t index) {
  return &((const LikePattern *)call->state)[1].runs[index];
}

static Value like_start(Expr *call, const Value *arguments) {
  return value_boolean(text_starts_with(value_as_text(arguments[0]), constant_run(call, 0)->text));
}

static Value like_end(Expr *call, const Value *arguments) {
  return value_boolean(text_ends_with(value_as_text(arguments[0]), constant_run(call, 1)->text));
}

// False if the needle's first and last bytes are nowhere at the right distance. That rules out most
// rows, with hardly a branch.
static bool may_hold(Text text, Text needle) {
  size_t last = needle.length - 1;
  unsigned char head = (unsigned char)needle.bytes[0];
  unsigned char tail = (unsigned char)needle.bytes[last];
  for (size_t at = 0; at + last < text.length; at += WINDOW_SIZE) {
    if (UNLIKELY(!window_is_loadable(text, at + last, WINDOW_SIZE))) return true;
    uint64_t found = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < WINDOW_BLOCKS; i++)
      found |= window_bits((window_block(text.bytes + at, i) == head) &
                               (window_block(text.bytes + at + last, i) == tail),
                           i);
    if (found) return at + mask_first(found) + last < text.length;
  }
  return false;
}

static Value like_within(Expr *call, const Value *arguments) {
  // In a malformed text, the anchor might be found only once that is repaired.
  if (arguments[0].state == VALUE_PRESENT &&
      !may_hold(value_as_text(arguments[0]), constant_run(call, 1)->anchor))
    return value_boolean(false);
  return like(call, arguments);
}

static Kernel *kernel_for(const LikePattern *pattern) {
  if (pattern->count > 2 && pattern->runs[1].anchor.length) return like_within;
  if (pattern->count != 2 || pattern->as_regex) return like;
  return pattern->runs[0].text.length ? like_start : like_end;
}

static bool bind_like(Expr *call) {
  Arena *arena = call->context->statement;
  LikePattern *patterns = arena_allocate_zeroed(arena, call->count * sizeof *patterns);
  call->state = patterns;
  for (size_t i = 1; i < call->count; i++) {
    const Value *constant = call_constant(call, i);
    if (constant && !value_is_null(*constant) && constant->length <= VALUE_MAX_BYTES / sizeof(Run))
      patterns[i] = like_compile(arena, value_as_text(*constant));
  }
  if (call->count > 2) return true;
  call->kernel = kernel_for(&patterns[1]);
  for (size_t i = 0; i < patterns[1].count; i++)
    if (patterns[1].runs[i].anchor.length > call->needle.length)
      call->needle = patterns[1].runs[i].anchor;
  return true;
}

#define LIKE_SEVERAL                                                                               \
  .least = 2, .most = ANY_NUMBER, .parameters = {STRING_OR_NULL}, .result = TYPE_BOOLEAN,          \
  .kernel = like, .bind = bind_like, .raw_bytes = true

static const Function functions[] = {
    {.name = "like",
     .overloads = OVERLOADS({{TYPE_STRING, TYPE_STRING}, TYPE_BOOLEAN, like}),
     .bind = bind_like,
     .raw_bytes = true},
    {.name = "likeany", LIKE_SEVERAL, .variant = LIKE_ANY},
    {.name = "likeall", LIKE_SEVERAL, .variant = LIKE_ALL},
};

const Family like_family = {functions, COUNT_OF(functions)};
