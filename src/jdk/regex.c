// Compiles and runs regular expressions.
//
// PCRE2 cannot be interrupted, and its own limit starts afresh at each position in the subject. So
// only a short subject is matched at full speed, under a small limit. A long one, or one that
// meets that limit, is matched by a translation that calls out, where work is counted and Ctrl-C
// is seen.
#include "jdk/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdlib.h>

#include "base/ascii.h"
#include "base/interrupt.h"
#include "base/utf8.h"
#include "jdk/regex_tree.h"

enum {
  SHORT_SUBJECT = 2048,
  SHORT_MATCH_LIMIT = 10000,
  RUNS_BEFORE_JIT = 16, // a pattern that is used once is not worth machine code
  MAX_STACK_BYTES = 256 << 20,
  MAX_NESTING = 1000,
  CALLOUT_WORK = 16,    // work is counted in bytes passed over, and a callout is worth this many
  WORK_PER_BYTE = 1024, // allowed on top of WORK_ALLOWED
  CACHE_SLOTS = 64,
};

#define WORK_ALLOWED ((size_t)1 << 30)

typedef struct Program {
  pcre2_code *code;
  const USet **sets;
  unsigned runs;
  bool native; // has machine code
} Program;

struct Regex {
  Arena *arena;
  Text literal;              // NULL bytes unless the pattern is one text, which needs no PCRE2
  const SimpleRegex *simple; // or NULL; it needs none either, but to match a whole subject
  RegexTree tree;
  RegexDoubts doubts;
  Program programs[DIALECT_COUNT];
  pcre2_match_data *match_data;
  pcre2_match_context *quick;
  pcre2_match_context *metered;
  pcre2_jit_stack *stack;

  // The search under way.
  Text subject;
  unsigned dialect;
  const Program *running;
  size_t *offsets; // where each group starts and ends
  size_t literal_offsets[2];
  size_t last_match_end;
  size_t work;
  size_t metered_at;
  bool halved;  // a match started inside a surrogate pair
  Buffer patch; // a copy of the subject, for looking for such matches
};

// Callouts

static bool same_but_for_case(const pcre2_callout_block *block, Text subject, size_t group) {
  if (group >= block->capture_top || block->offset_vector[2 * group] == PCRE2_UNSET) return false;
  Text captured =
      text_slice(subject, block->offset_vector[2 * group], block->offset_vector[2 * group + 1]);
  size_t at = block->current_position;
  return captured.length <= subject.length - at &&
         text_equal_ignoring_case(captured, text_slice(subject, at, at + captured.length));
}

static bool passes_check(Regex *regex, const pcre2_callout_block *block) {
  Text subject = {(const char *)block->subject, block->subject_length};
  size_t at = block->current_position;
  size_t number = 0;
  for (size_t i = 1; i < block->callout_string_length; i++)
    number = number * 10 + block->callout_string[i] - '0';
  switch (block->callout_string[0]) {
  case CHECK_BOUNDARY: return regex_at_word_boundary(subject, at, number, &regex->work);
  case CHECK_NO_BOUNDARY: return !regex_at_word_boundary(subject, at, number, &regex->work);
  case CHECK_LAST_MATCH_END: return at == regex->last_match_end;
  case CHECK_ASCII_CASE: return same_but_for_case(block, subject, number);
  default:
    return at < subject.length &&
           uset_contains(regex->running->sets[number], (UChar32)utf8_next(subject, &at));
  }
}

// 0 goes on, 1 backtracks, and an error ends the match.
static int on_callout(pcre2_callout_block *block, void *data) {
  Regex *regex = data;
  size_t at = block->current_position;
  regex->work += CALLOUT_WORK + (at > regex->metered_at ? at - regex->metered_at : 0);
  regex->metered_at = at;
  if (regex->work > WORK_ALLOWED + WORK_PER_BYTE * regex->subject.length || interrupt_requested())
    return PCRE2_ERROR_CALLOUT;
  return block->callout_string && !passes_check(regex, block);
}

// Compiling

static void release_regex(void *handle) {
  Regex *regex = handle;
  for (size_t i = 0; i < DIALECT_COUNT; i++) pcre2_code_free(regex->programs[i].code);
  pcre2_match_data_free(regex->match_data);
  pcre2_match_context_free(regex->quick);
  pcre2_match_context_free(regex->metered);
  pcre2_jit_stack_free(regex->stack);
  buffer_free(&regex->patch);
}

static bool compile_dialect(Regex *regex, unsigned dialect, RegexProblem *problem) {
  Translation translation;
  if (!regex_write(regex->arena, &regex->tree, dialect, &translation, problem)) return false;
  uint32_t options = PCRE2_DOTALL | (dialect & DIALECT_PLAIN ? 0 : PCRE2_UTF);
  // These optimisations take it that a callout never changes the outcome.
  if (translation.has_checks) options |= PCRE2_NO_AUTO_POSSESS | PCRE2_NO_DOTSTAR_ANCHOR;
  // This one misjudges an atomic group that may be empty, and loses the match of a?(?:|b)?+a.
  if (translation.has_atomic_groups) options |= PCRE2_NO_AUTO_POSSESS;
  pcre2_compile_context *context = pcre2_compile_context_create(NULL);
  pcre2_set_parens_nest_limit(context, MAX_NESTING);
  int error = 0;
  size_t offset = 0;
  Program *program = &regex->programs[dialect];
  program->sets = translation.sets;
  program->code = pcre2_compile((PCRE2_SPTR)translation.pattern.bytes, translation.pattern.length,
                                options, &error, &offset, context);
  pcre2_compile_context_free(context);
  if (!program->code) *problem = (RegexProblem){.unsupported = true, .message = REGEX_TOO_LARGE};
  return program->code != NULL;
}

static pcre2_match_context *new_match_context(Regex *regex, uint32_t match_limit) {
  pcre2_match_context *context = pcre2_match_context_create(NULL);
  pcre2_set_callout(context, on_callout, regex);
  pcre2_set_match_limit(context, match_limit);
  pcre2_set_heap_limit(context, MAX_STACK_BYTES / 1024);
  return context;
}

Regex *regex_compile(Arena *owner, Text pattern, unsigned flags, RegexProblem *problem) {
  Regex *regex = ARENA_NEW(owner, Regex);
  regex->arena = owner;
  regex->offsets = regex->literal_offsets;
  Text literal;
  if (!(flags & REGEX_CASE_INSENSITIVE) && regex_is_literal(owner, pattern, &literal) &&
      literal.length) {
    regex->literal = text_copy(owner, literal);
    return regex;
  }
  arena_on_reset(owner, release_regex, regex);
  // The largest translation comes first: if it compiles, so do the others.
  if (!regex_parse(owner, pattern, flags, &regex->tree, problem) ||
      !compile_dialect(regex, DIALECT_METERED, problem) ||
      !regex_find_doubts(owner, pattern, &regex->tree, &regex->doubts, problem))
    return NULL;
  regex->match_data = pcre2_match_data_create((uint32_t)regex->tree.group_count + 1, NULL);
  regex->offsets = pcre2_get_ovector_pointer(regex->match_data);
  regex->simple = regex_simplify(owner, &regex->tree);
  regex->quick = new_match_context(regex, SHORT_MATCH_LIMIT);
  return regex;
}

static bool is_special(char c) {
  static const bool special[256] = {
      ['\\'] = true, ['.'] = true, ['['] = true, ['('] = true, [')'] = true, ['{'] = true,
      ['|'] = true,  ['^'] = true, ['$'] = true, ['?'] = true, ['*'] = true, ['+'] = true,
  };
  return special[(unsigned char)c];
}

// The byte that `\.`, `\t` or `[.]` at `*at` stands for, or else -1.
static int take_escaped_byte(Text pattern, size_t *at) {
  Text rest = text_from(pattern, *at);
  if (rest.length < 2) return -1;
  unsigned char c = (unsigned char)rest.bytes[1];
  if (rest.bytes[0] == '[') {
    *at += 3;
    return rest.length > 2 && rest.bytes[2] == ']' && !strchr("\\^[]", c) ? c : -1;
  }
  *at += 2;
  if (rest.bytes[0] != '\\') return -1;
  return c == 't' ? '\t' : c == 'n' ? '\n' : ascii_is_alphanumeric(c) ? -1 : c;
}

bool regex_is_literal(Arena *arena, Text pattern, Text *literal) {
  size_t at = 0;
  while (at < pattern.length && !is_special(pattern.bytes[at])) at++;
  *literal = pattern;
  if (at == pattern.length) return true;
  char *bytes = arena_allocate(arena, pattern.length);
  size_t length = 0;
  for (at = 0; at < pattern.length;) {
    int byte = is_special(pattern.bytes[at]) ? take_escaped_byte(pattern, &at)
                                             : (unsigned char)pattern.bytes[at++];
    if (byte < 0) return false;
    bytes[length++] = (char)byte;
  }
  *literal = (Text){bytes, length};
  return true;
}

// Matching

static int run(Regex *regex, unsigned dialect, Text subject, size_t from, uint32_t options) {
  Program *program = &regex->programs[dialect];
  bool metered = dialect & DIALECT_METERED;
  if (UNLIKELY(!program->native)) {
    RegexProblem problem;
    if (!program->code && !compile_dialect(regex, dialect, &problem)) return PCRE2_ERROR_NOMEMORY;
    if (program->runs++ == (metered ? 0 : RUNS_BEFORE_JIT))
      program->native = pcre2_jit_compile(program->code, PCRE2_JIT_COMPLETE) == 0;
  }
  regex->running = program;
  regex->metered_at = from;
  return (program->native && !options ? pcre2_jit_match : pcre2_match)(
      program->code, (PCRE2_SPTR)subject.bytes, subject.length, from, options | PCRE2_NO_UTF_CHECK,
      regex->match_data, metered ? regex->metered : regex->quick);
}

static RegexOutcome search(Regex *regex, Text subject, size_t from, uint32_t options) {
  if (LIKELY(subject.length <= SHORT_SUBJECT)) {
    int result = run(regex, regex->dialect, subject, from, options);
    if (result >= PCRE2_ERROR_NOMATCH) return result >= 0 ? REGEX_MATCH : REGEX_NO_MATCH;
  }
  if (!regex->metered) {
    regex->metered = new_match_context(regex, UINT32_MAX);
    regex->stack = pcre2_jit_stack_create(32 << 10, MAX_STACK_BYTES, NULL);
    pcre2_jit_stack_assign(regex->metered, NULL, regex->stack);
  }
  int result = run(regex, regex->dialect | DIALECT_METERED, subject, from, options);
  if (interrupt_requested()) return REGEX_INTERRUPTED;
  if (result < PCRE2_ERROR_NOMATCH) return REGEX_RUNAWAY;
  return result >= 0 ? REGEX_MATCH : REGEX_NO_MATCH;
}

// A search that moves on by whole characters, and so must not pass one in which Java could match.
static RegexOutcome search_onward(Regex *regex, size_t from) {
  Text subject = regex->subject;
  RegexOutcome outcome = search(regex, subject, from, 0);
  if (LIKELY(!regex->doubts.starts_inside_pairs) || outcome > REGEX_MATCH ||
      (regex->dialect & (DIALECT_PLAIN | DIALECT_WHOLE)))
    return outcome;
  size_t reached = outcome == REGEX_MATCH ? regex->offsets[0] : subject.length;
  return regex_holds_pair(text_slice(subject, from, reached), NULL) ? REGEX_HALF_CHARACTER
                                                                    : outcome;
}

static RegexOutcome search_literal(Regex *regex, size_t from) {
  size_t at = text_find(regex->subject, from, regex->literal);
  regex->offsets[0] = at;
  regex->offsets[1] = at + regex->literal.length;
  return at == TEXT_NOWHERE ? REGEX_NO_MATCH : REGEX_MATCH;
}

static RegexOutcome search_simple(Regex *regex, size_t from) {
  return regex_simple_find(regex->simple, regex->subject, from, regex->offsets,
                           regex->tree.group_count)
             ? REGEX_MATCH
             : REGEX_NO_MATCH;
}

static bool is_plain(Text text) {
  for (size_t at = 0; at < text.length; at += BLOCK_SIZE) {
    Block block = block_load_partial(text.bytes + at, text.length - at);
    uint32_t others = block_mask((block == '\n') | (block == '\r') | (BlockMatches)block);
    if (others) return at + mask_first(others) >= text.length;
  }
  return true;
}

static RegexOutcome start_search(Regex *regex, Text subject, unsigned dialect) {
  regex->dialect = dialect | (is_plain(subject) ? DIALECT_PLAIN : 0);
  regex->last_match_end = 0;
  regex->work = 0;
  regex->halved = false;
  regex->patch.length = 0;
  const USet *misread = regex->doubts.misread_pairs;
  if (UNLIKELY(misread) && regex_holds_pair(subject, misread)) return REGEX_HALF_CHARACTER;
  return search_onward(regex, 0);
}

RegexOutcome regex_find(Regex *regex, Text subject) {
  regex->subject = subject.bytes ? subject : TEXT("");
  if (regex->simple) return search_simple(regex, 0);
  return regex->literal.bytes ? search_literal(regex, 0) : start_search(regex, regex->subject, 0);
}

RegexOutcome regex_match_whole(Regex *regex, Text subject) {
  regex->subject = subject.bytes ? subject : TEXT("");
  if (!regex->literal.bytes) return start_search(regex, regex->subject, DIALECT_WHOLE);
  return subject.length == regex->literal.length ? search_literal(regex, 0) : REGEX_NO_MATCH;
}

// Tries to match between the two UTF-16 halves of the four-byte character at `at`. In a copy, the
// halves become characters of one byte and three, which like them are in no word or line end.
static RegexOutcome search_inside_pair(Regex *regex, size_t at) {
  static const char halves[] = {'\x7F', '\xEF', '\xBF', '\xBF'};
  if (regex->doubts.looks_behind_at_pairs) return REGEX_HALF_CHARACTER;
  if (!regex->patch.length) buffer_add(&regex->patch, regex->subject);
  memcpy(regex->patch.bytes + at, halves, sizeof halves);
  RegexOutcome outcome = search(regex, buffer_text(&regex->patch), at + 1, PCRE2_ANCHORED);
  memcpy(regex->patch.bytes + at, regex->subject.bytes + at, sizeof halves);
  if (outcome == REGEX_MATCH) regex->halved = true;
  return outcome;
}

RegexOutcome regex_find_next(Regex *regex) {
  size_t from = regex->last_match_end = regex->offsets[1];
  if (regex->literal.bytes) return search_literal(regex, from);
  if (regex->simple) return search_simple(regex, from);
  Text subject = regex->subject;
  // After an empty match, Java moves on by one UTF-16 unit.
  if (from == regex->offsets[0]) {
    if (from == subject.length) return REGEX_NO_MATCH;
    if ((unsigned char)subject.bytes[from] >= 0xF0) {
      RegexOutcome outcome = search_inside_pair(regex, from);
      if (outcome != REGEX_NO_MATCH) return outcome;
    }
    while (++from < subject.length && utf8_is_continuation(subject.bytes[from])) {
    }
  }
  return search_onward(regex, from);
}

size_t regex_group_count(const Regex *regex) {
  return regex->tree.group_count;
}

Text regex_group(const Regex *regex, size_t group) {
  const size_t *offsets = regex->offsets + 2 * group;
  return offsets[0] == PCRE2_UNSET ? (Text){0} : text_slice(regex->subject, offsets[0], offsets[1]);
}

const char *regex_group_doubt(const Regex *regex, size_t group) {
  return group ? regex->doubts.groups[group] : NULL;
}

size_t regex_group_number(const Regex *regex, Text name) {
  return regex_tree_group(&regex->tree, name);
}

Text regex_mend(const Regex *regex, Arena *arena, Text text) {
  if (LIKELY(!regex->halved)) return text;
  char *mended = arena_allocate(arena, text.length);
  size_t length = 0;
  while (text.length) {
    size_t valid = utf8_valid_prefix(text);
    memcpy(mended + length, text.bytes, valid);
    length += valid;
    if (valid == text.length) break;
    mended[length++] = '?';
    size_t half = utf8_is_continuation(text.bytes[valid]) ? 3 : 1;
    text = text_from(text, LESSER(valid + half, text.length));
  }
  return (Text){mended, length};
}

// The cache

typedef struct CacheSlot {
  Arena arena;
  Text pattern;
  Regex *regex;
} CacheSlot;

struct RegexCache {
  CacheSlot slots[CACHE_SLOTS];
};

static void release_cache(void *handle) {
  RegexCache *cache = handle;
  for (size_t i = 0; i < CACHE_SLOTS; i++) arena_free(&cache->slots[i].arena);
}

RegexCache *regex_cache_new(Arena *owner) {
  RegexCache *cache = ARENA_NEW(owner, RegexCache);
  arena_on_reset(owner, release_cache, cache);
  return cache;
}

Regex *regex_cache_get(RegexCache *cache, Text pattern, RegexProblem *problem) {
  CacheSlot *slot = &cache->slots[text_hash(pattern) % CACHE_SLOTS];
  if (slot->regex && text_equal(slot->pattern, pattern)) return slot->regex;
  arena_reset(&slot->arena);
  slot->pattern = text_copy(&slot->arena, pattern);
  slot->regex = regex_compile(&slot->arena, pattern, 0, problem);
  return slot->regex;
}
