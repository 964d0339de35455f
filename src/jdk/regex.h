// Java's regular expressions (java.util.regex), translated for PCRE2. What cannot be translated is
// refused by name. Patterns and subjects must be valid UTF-8, and offsets are in bytes.
//
// A Regex remembers its last match, so it belongs to one thread.
#pragma once

#include "base/error.h"

typedef struct Regex Regex;

// Java's flags of the same names, joined with |.
enum { REGEX_CASE_INSENSITIVE = 1, REGEX_DOTALL = 2 };

// Why a pattern was refused. If it is `unsupported`, the message names the construct.
typedef struct RegexProblem {
  bool unsupported;    // Java takes the pattern; otherwise Java refuses it too
  size_t offset;       // in the pattern
  const char *message; // static and in lower case, as in "the ( is not closed"
} RegexProblem;

// The result lasts until `owner` is reset, and does not point into `pattern`. NULL if refused.
Regex *regex_compile(Arena *owner, Text pattern, unsigned flags, RegexProblem *problem);

// Whether the pattern, with no flags, matches one text and nothing else, as `utm_id` and `\.` do.
// That text, which may be empty, is a view of `pattern` or is put in `arena`. Compiles nothing.
bool regex_is_literal(Arena *arena, Text pattern, Text *literal);

typedef enum RegexOutcome {
  REGEX_NO_MATCH,
  REGEX_MATCH,
  REGEX_RUNAWAY,        // gave up after too much backtracking: see REGEX_RUNAWAY_MESSAGE
  REGEX_INTERRUPTED,    // by Ctrl-C: call interrupt_check
  REGEX_HALF_CHARACTER, // refused, as Java may match otherwise: see REGEX_HALF_MESSAGE
} RegexOutcome;

#define REGEX_RUNAWAY_MESSAGE "the regular expression backtracks too much on this text"
#define REGEX_RUNAWAY_HINT                                                                         \
  "avoid a repeat inside a repeat, as in (a+)+, or make one possessive, as in (a++)+"

#define REGEX_HALF_MESSAGE                                                                         \
  "hivesh cannot match this look-around or \\B at a character beyond U+FFFF, where Java sees two " \
  "halves"
#define REGEX_HALF_HINT                                                                            \
  "match the neighbouring text itself, and put a group around the part that you want"

// Matcher.find: the first match anywhere in the subject.
RegexOutcome regex_find(Regex *regex, Text subject);

// The next match in the same subject, after a REGEX_MATCH from regex_find or from this. As in Java,
// an empty match may be followed by one that starts inside a character beyond U+FFFF.
RegexOutcome regex_find_next(Regex *regex);

// Text that was cut at those matches, with '?' for each half of a character.
Text regex_mend(const Regex *regex, Arena *arena, Text text);

// Matcher.matches: whether the pattern matches all of the subject.
RegexOutcome regex_match_whole(Regex *regex, Text subject);

// The capturing groups, not counting group 0, which is the whole match.
size_t regex_group_count(const Regex *regex);

// After a REGEX_MATCH: a view of the subject, whose bytes are NULL if the group took no part.
// `group` is at most regex_group_count.
Text regex_group(const Regex *regex, size_t group);

// NULL if regex_group gives what Java would. Otherwise the group must not be used, and this names
// the construct, as in "a group in a look-around, which...".
const char *regex_group_doubt(const Regex *regex, size_t group);

// The number of the group `(?<name>...)`, or 0 if there is none.
size_t regex_group_number(const Regex *regex, Text name);

// For patterns that may change from row to row: keeps the ones used last.
typedef struct RegexCache RegexCache;

RegexCache *regex_cache_new(Arena *owner);

// As regex_compile with no flags. The result is valid until the next call.
Regex *regex_cache_get(RegexCache *cache, Text pattern, RegexProblem *problem);
