// Patterns that need no backtracking, and are matched here in a third of PCRE2's time: characters
// or classes of ASCII, and then perhaps one greedy repeat. `[?&]id=([^&]*)` and `\d+` are such.
#include "jdk/regex_tree.h"

enum { MAX_STEPS = 32, ASCII_COUNT = 128 };

typedef struct ByteSet {
  bool has[256];
} ByteSet;

struct SimpleRegex {
  ByteSet *steps; // each takes one byte
  size_t count;
  ByteSet tail; // taken for as long as it matches
  bool anchored;
  size_t group_at;   // the step at which group 1 starts
  Text literal;      // the longest stretch of plain characters, to search for
  size_t literal_at; // its first step
};

// False unless the term takes one character, and none beyond ASCII or, if `may_take_all`, all.
static bool read_set(const Term *term, bool may_take_all, ByteSet *set) {
  *set = (ByteSet){0};
  if (term->kind == TERM_CHARACTER)
    return term->number < ASCII_COUNT && (set->has[term->number] = true);
  if (term->kind != TERM_SET) return false;
  bool takes_all = may_take_all && uset_containsRange(term->set, ASCII_COUNT, 0x10FFFF);
  int32_t ascii = 0;
  for (UChar32 byte = 0; byte < (UChar32)COUNT_OF(set->has); byte++) {
    set->has[byte] = byte < ASCII_COUNT ? uset_contains(term->set, byte) : takes_all;
    ascii += set->has[byte];
  }
  return takes_all || uset_size(term->set) == ascii;
}

static bool read_tail(Arena *arena, const Term *term, SimpleRegex *simple) {
  simple->group_at = simple->count;
  if (term->kind == TERM_CAPTURE) {
    term = term->child->kind == TERM_SEQUENCE ? term->child->child : NULL;
    if (!term || term->next) return false;
  }
  if (term->kind != TERM_REPEAT || term->appetite == REPEAT_LAZY || term->least > 1 ||
      term->most != REGEX_UNBOUNDED || !read_set(term->child, true, &simple->tail))
    return false;
  if (term->least) ARENA_APPEND(arena, simple->steps, simple->count, simple->tail);
  return true;
}

const SimpleRegex *regex_simplify(Arena *arena, const RegexTree *tree) {
  if (tree->root->kind != TERM_SEQUENCE || !tree->root->child) return NULL;
  SimpleRegex *simple = ARENA_NEW(arena, SimpleRegex);
  const Term *term = tree->root->child;
  simple->anchored = term->kind == TERM_START && !(term->flags & REGEX_MULTILINE);
  if (simple->anchored) term = term->next;
  char *characters = arena_allocate(arena, MAX_STEPS);
  size_t stretch = 0;
  for (ByteSet set; term && simple->count < MAX_STEPS && read_set(term, false, &set);
       term = term->next) {
    characters[simple->count] = (char)term->number;
    ARENA_APPEND(arena, simple->steps, simple->count, set);
    stretch = term->kind == TERM_CHARACTER ? stretch + 1 : 0;
    if (stretch <= simple->literal.length) continue;
    simple->literal_at = simple->count - stretch;
    simple->literal = (Text){characters + simple->literal_at, stretch};
  }
  if (term && (term->next || !read_tail(arena, term, simple))) return NULL;
  return simple->count ? simple : NULL; // an empty match has rules of its own
}

// The first place from `at` where a match could start, or TEXT_NOWHERE.
static size_t next_candidate(const SimpleRegex *simple, Text subject, size_t at) {
  if (simple->anchored) return at ? TEXT_NOWHERE : 0;
  if (simple->literal.length) {
    at = text_find(subject, at + simple->literal_at, simple->literal);
    return at == TEXT_NOWHERE ? at : at - simple->literal_at;
  }
  while (at < subject.length && !simple->steps[0].has[(unsigned char)subject.bytes[at]]) at++;
  return at;
}

bool regex_simple_find(const SimpleRegex *simple, Text subject, size_t from, size_t *offsets,
                       size_t group_count) {
  const unsigned char *bytes = (const unsigned char *)subject.bytes;
  for (;; from++) {
    from = next_candidate(simple, subject, from);
    if (from == TEXT_NOWHERE || from + simple->count > subject.length) return false;
    size_t step = 0;
    while (step < simple->count && simple->steps[step].has[bytes[from + step]]) step++;
    if (step == simple->count) break;
  }
  size_t end = from + simple->count;
  while (end < subject.length && simple->tail.has[bytes[end]]) end++;
  for (size_t group = 0; group <= group_count; group++) {
    offsets[2 * group] = from + (group ? simple->group_at : 0);
    offsets[2 * group + 1] = end;
  }
  return true;
}
