// Java's regular expressions. The input is a pattern, a subject and a replacement.
#include "base/utf8.h"
#include "jdk/regex.h"
#include "support.h"

// Where the first match lies, as an offset and a length; TEXT_NOWHERE if there is none.
static RegexOutcome first_match(Regex *regex, Text subject, size_t place[2]) {
  RegexOutcome outcome = regex_find(regex, subject);
  place[0] = place[1] = TEXT_NOWHERE;
  if (outcome != REGEX_MATCH) return outcome;
  for (size_t group = 0; group <= regex_group_count(regex); group++)
    fuzz_require(utf8_is_valid(regex_group(regex, group)), "a group holds whole characters");
  place[0] = (size_t)(regex_group(regex, 0).bytes - subject.bytes);
  place[1] = regex_group(regex, 0).length;
  return outcome;
}

// A pattern is interpreted at first, and becomes machine code once it has run a few times.
static void check_machine_code(Regex *regex, Text subject) {
  enum { RUNS = 18 };
  size_t first[2];
  size_t last[2];
  if (first_match(regex, subject, first) > REGEX_MATCH) return;
  for (int run = 1; run < RUNS; run++)
    if (first_match(regex, subject, last) > REGEX_MATCH) return;
  fuzz_require(memcmp(first, last, sizeof first) == 0, "machine code finds the same match");
}

void fuzz_target(Arena *arena, Text input) {
  Text pattern = fuzz_take_text(arena, &input);
  Text subject = fuzz_take_text(arena, &input);
  Text replacement = fuzz_take_text(arena, &input);
  RegexProblem problem;
  Regex *regex = regex_compile(arena, pattern, 0, &problem);
  if (!regex)
    return fuzz_require(problem.message && problem.offset <= pattern.length,
                        "a refusal has a message and a place");
  check_machine_code(regex, subject);
  regex_match_whole(regex, subject);
  FUZZ_CALL(arena, "regexp_replace", AS_STRING(subject), AS_STRING(pattern),
            AS_STRING(replacement));
  FUZZ_CALL(arena, "split", AS_STRING(subject), AS_STRING(pattern));
}
