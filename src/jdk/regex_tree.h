// The parts of the regular expression translator: a pattern is parsed into a tree in which Java's
// flags are already applied, and the tree is written out in PCRE2's syntax.
#pragma once

#include <unicode/uset.h>

#include "base/buffer.h"
#include "jdk/regex.h"

// The flags that only (?...) sets.
enum {
  REGEX_MULTILINE = 4,
  REGEX_UNIX_LINES = 8,
  REGEX_COMMENTS = 16,
  REGEX_UNICODE_CASE = 32,
  REGEX_UNICODE_CLASSES = 64,
};

enum { REGEX_UNBOUNDED = INT32_MAX };

typedef enum TermKind {
  TERM_CHARACTER,      // `number`
  TERM_SET,            // `set`
  TERM_SEQUENCE,       // the children in turn
  TERM_CHOICE,         // the first child that leads to a match
  TERM_CAPTURE,        // the child, as group `number`
  TERM_ATOMIC,         // the child's first match
  TERM_AHEAD,          // the child, maybe `negated`
  TERM_BEHIND,         // the child, maybe `negated`
  TERM_REPEAT,         // the child, `least` to `most` times
  TERM_REFERENCE,      // the text of group `number`
  TERM_START,          // ^ and \A
  TERM_LINE_END,       // $ and \Z
  TERM_END,            // \z
  TERM_WORD_BOUNDARY,  // maybe `negated`
  TERM_LAST_MATCH_END, // \G
} TermKind;

typedef enum Appetite { REPEAT_GREEDY, REPEAT_LAZY, REPEAT_POSSESSIVE } Appetite;

typedef struct Term {
  TermKind kind;
  unsigned flags;
  size_t offset;      // in the pattern
  struct Term *child; // the first; the others follow it by `next`
  struct Term *next;
  const USet *set;
  uint32_t number;
  uint32_t least;
  uint32_t most;
  Appetite appetite;
  bool negated;
  bool line_break; // this choice is \R
} Term;

typedef struct GroupName {
  Text name;
  size_t number;
} GroupName;

typedef struct RegexTree {
  Term *root;
  size_t group_count;
  GroupName *names;
  size_t name_count;
} RegexTree;

// regex_parse.c

bool regex_parse(Arena *arena, Text pattern, unsigned flags, RegexTree *tree,
                 RegexProblem *problem);

// 0 if no group has the name.
size_t regex_tree_group(const RegexTree *tree, Text name);

// regex_sets.c

// An empty set that lasts until the arena is reset.
USet *regex_set_new(Arena *arena);

// Adds a range of characters, and their other cases if the flags ask for that.
void regex_set_add(USet *set, uint32_t first, uint32_t last, unsigned flags);

// Each makes an empty set into what `.`, `\letter` or `\p{name}` matches; false if there is none.
void regex_set_dot(USet *set, unsigned flags);
bool regex_set_shorthand(USet *set, uint32_t letter, unsigned flags);
bool regex_set_property(USet *set, Text name, unsigned flags);

// The characters of one Grapheme_Cluster_Break value.
void regex_set_grapheme_part(USet *set, Text value);

// Whether \b holds at `at`. Adds to `work` for the characters that it had to look back over.
bool regex_at_word_boundary(Text subject, size_t at, bool unicode_classes, size_t *work);

// regex_doubts.c. A pair is a character beyond U+FFFF, which takes two units of Java's UTF-16.

typedef struct RegexDoubts {
  const char **groups;        // for each group, why Java may give it another text, or NULL
  const USet *misread_pairs;  // those of which a look-behind would see half; NULL if none
  bool looks_behind_at_pairs; // so a match may not be tried inside one
  bool starts_inside_pairs;   // Java may find a match there that it did not find before the pair
} RegexDoubts;

// False if the pattern refers back to a doubtful group, or is in doubt as a whole.
bool regex_find_doubts(Arena *arena, Text pattern, const RegexTree *tree, RegexDoubts *doubts,
                       RegexProblem *problem);

// Whether Java takes the term to match in one way only, and so repeats it without backtracking.
bool regex_is_rigid(const Term *term);

// Whether the text holds one of these pairs, or any if `among` is NULL.
bool regex_holds_pair(Text text, const USet *among);

// regex_simple.c

typedef struct SimpleRegex SimpleRegex;

// NULL unless the pattern is simple enough to be matched without PCRE2.
const SimpleRegex *regex_simplify(Arena *arena, const RegexTree *tree);

// Finds the first match from `from`, and sets where it and its group, if any, start and end.
bool regex_simple_find(const SimpleRegex *simple, Text subject, size_t from, size_t *offsets,
                       size_t group_count);

// regex_write.c

// A pattern is translated for each kind of subject that it meets. These are joined with |.
enum {
  DIALECT_PLAIN = 1,   // for ASCII without \n or \r, on which PCRE2's own . $ and \b are Java's
  DIALECT_WHOLE = 2,   // must match all of the subject
  DIALECT_METERED = 4, // calls out after each repeat and choice, so that its work can be counted
  DIALECT_COUNT = 8,
};

// What PCRE2's syntax cannot say is decided by a callout, whose string is one of these letters and
// a number.
enum {
  CHECK_BOUNDARY = 'b',       // the number is 1 for Unicode classes
  CHECK_NO_BOUNDARY = 'B',    //
  CHECK_LAST_MATCH_END = 'G', //
  CHECK_ASCII_CASE = 'i',     // the group's text follows, but for the case of ASCII letters
  CHECK_SET = 's',            // the next character is in sets[number]
};

typedef struct Translation {
  Text pattern;
  bool has_checks;
  bool has_atomic_groups;
  const USet **sets;
  size_t set_count;
} Translation;

bool regex_write(Arena *arena, const RegexTree *tree, unsigned dialect, Translation *translation,
                 RegexProblem *problem);

#define REGEX_TOO_LARGE "a pattern this large"
