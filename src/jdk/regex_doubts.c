// Finds where accidents of Java's engine would give another answer than PCRE2's, so that such an
// answer can be refused.
#include <unicode/uchar.h>

#include "base/utf8.h"
#include "jdk/regex_tree.h"

#define ABANDONED ", which Java may keep from an attempt that it gave up"

enum { FIRST_LOW_HALF = 0xDC00, LAST_LOW_HALF = 0xDFFF, FIRST_PAIR = 0x10000 };

static bool is_look_around(const Term *term) {
  return term->kind == TERM_AHEAD || term->kind == TERM_BEHIND;
}

static bool takes_one_character(const Term *term) {
  return term->kind == TERM_CHARACTER || term->kind == TERM_SET;
}

static bool can_be_empty(const Term *term) {
  if (takes_one_character(term)) return false;
  if (is_look_around(term) || (term->kind == TERM_REPEAT && !term->least)) return true;
  bool any = term->kind == TERM_CHOICE;
  for (const Term *child = term->child; child; child = child->next)
    if (can_be_empty(child) == any) return any;
  return !any;
}

bool regex_is_rigid(const Term *term) {
  if (is_look_around(term) || term->line_break) return true;
  if (term->kind == TERM_CHOICE || term->least != term->most) return false;
  for (const Term *child = term->child; child; child = child->next)
    if (!regex_is_rigid(child)) return false;
  return true;
}

static bool holds_reference(const Term *term) {
  for (const Term *child = term->child; child; child = child->next)
    if (holds_reference(child)) return true;
  return term->kind == TERM_REFERENCE;
}

// For a term that can be empty: whether it tries that last, and may do so anywhere or at the end.
static bool is_empty_as_last_resort(const Term *term) {
  if (term->kind == TERM_END || term->kind == TERM_LINE_END)
    return !(term->flags & REGEX_MULTILINE);
  if (term->kind == TERM_REPEAT
          ? term->appetite != REPEAT_GREEDY
          : term->kind != TERM_SEQUENCE && term->kind != TERM_CHOICE && term->kind != TERM_CAPTURE)
    return false;
  for (const Term *child = term->child; child; child = child->next)
    if (can_be_empty(child) &&
        ((term->kind == TERM_CHOICE && child->next) || !is_empty_as_last_resort(child)))
      return false;
  return true;
}

// Groups. Java does not undo a capture when it backtracks past a sealed part: a look-around, an
// atomic group, or a round of a possessive or rigid repeat. That does no harm if every match must
// pass the group, and the last pass is never given up.

// What lies around a term.
typedef struct Place {
  const char *doubt; // about any group here
  const char *seal;  // what the doubt would be, if the term is in a sealed part
  bool avoidable;    // a match need not pass here, or may give up its last pass
  bool repeated;
  bool last; // nothing follows that could fail
} Place;

typedef struct GroupSurvey {
  size_t count;
  const char **doubts;
  const Term **references; // the first to each group so far
  const Term *cut_short;   // a counted repeat that Java ends at an empty round, and PCRE2 does not
} GroupSurvey;

static void survey_groups(GroupSurvey *survey, const Term *term, Place place);

// For a group whose end has been reached.
static void judge_group(GroupSurvey *survey, size_t group, Place place) {
  bool read_early = survey->references[group] != NULL;
  survey->doubts[group] = place.seal && (place.avoidable || read_early) ? place.seal : place.doubt;
}

static void seal(Place *place, const char *doubt) {
  place->seal = doubt;
  place->avoidable |= place->repeated;
}

static void survey_rigid_repeat(GroupSurvey *survey, const Term *repeat, Place place) {
  const Term *body = repeat->child;
  bool gives_back = repeat->appetite == REPEAT_GREEDY && repeat->least != repeat->most;
  Place inner = place;
  seal(&inner, "a group inside a repeated group of fixed length" ABANDONED);
  inner.avoidable |= gives_back && !place.last;
  inner.repeated = true;
  if (body->kind != TERM_CAPTURE) return survey_groups(survey, body, inner);
  survey_groups(survey, body->child, inner);
  // The repeated group itself is set by the repeat, once the rest of the pattern has matched.
  if (gives_back && place.repeated)
    place.doubt = "a repeated group of fixed length inside another repeat, which Java may take "
                  "from an earlier round";
  if (!repeat->least && can_be_empty(body))
    place.doubt = "a repeated group that can be empty, which Java leaves unset";
  judge_group(survey, body->number, place);
}

static void survey_repeat(GroupSurvey *survey, const Term *repeat, Place place) {
  bool loops = repeat->most > 1;
  bool counted = repeat->least > 1 || repeat->most != REGEX_UNBOUNDED;
  place.avoidable |= !repeat->least;
  if (repeat->appetite == REPEAT_POSSESSIVE)
    seal(&place, "a group in a possessive repeat" ABANDONED);
  else if (loops && regex_is_rigid(repeat->child))
    return survey_rigid_repeat(survey, repeat, place);
  if (loops && counted && !regex_is_rigid(repeat->child) && can_be_empty(repeat->child) &&
      (!is_empty_as_last_resort(repeat->child) || holds_reference(repeat)))
    survey->cut_short = repeat;
  place.repeated |= loops;
  survey_groups(survey, repeat->child, place);
}

static void survey_groups(GroupSurvey *survey, const Term *term, Place place) {
  if (term->kind == TERM_REPEAT) return survey_repeat(survey, term, place);
  if (term->kind == TERM_REFERENCE && term->number <= survey->count &&
      !survey->references[term->number])
    survey->references[term->number] = term;
  if (term->kind == TERM_ATOMIC) seal(&place, "a group in an atomic group" ABANDONED);
  if (is_look_around(term)) seal(&place, "a group in a look-around" ABANDONED);
  place.avoidable |= term->kind == TERM_CHOICE || term->negated;
  for (const Term *child = term->child; child; child = child->next) {
    Place inner = place;
    inner.last &= term->kind != TERM_BEHIND && (term->kind == TERM_CHOICE || !child->next);
    survey_groups(survey, child, inner);
  }
  if (term->kind == TERM_CAPTURE) judge_group(survey, term->number, place);
}

// Characters beyond U+FFFF, which to Java are pairs of halves.

static bool takes_halves(const Term *term) {
  if (term->kind == TERM_CHARACTER) return U_IS_SURROGATE(term->number);
  return term->kind == TERM_SET &&
         (uset_contains(term->set, FIRST_LOW_HALF) || uset_contains(term->set, LAST_LOW_HALF));
}

// Adds the characters that the term can take, whole or in part.
static void add_taken(USet *set, const Term *term) {
  if (takes_halves(term))
    uset_addRange(set, FIRST_PAIR, UCHAR_MAX_VALUE);
  else if (term->kind == TERM_SET)
    uset_addAll(set, term->set);
  else if (term->kind == TERM_CHARACTER)
    uset_add(set, (UChar32)term->number);
  for (const Term *child = term->child; child; child = child->next) add_taken(set, child);
}

// Whether the term is one class, such as \S, that takes a pair just as it takes its second half.
static bool is_blind_to_halves(const Term *term) {
  bool wraps = term->kind == TERM_BEHIND || term->kind == TERM_SEQUENCE;
  if (wraps && term->child && !term->child->next) return is_blind_to_halves(term->child);
  return term->kind == TERM_SET && uset_containsRange(term->set, FIRST_LOW_HALF, LAST_LOW_HALF) &&
         uset_containsRange(term->set, FIRST_PAIR, UCHAR_MAX_VALUE);
}

// A look-behind steps back by halves, unless the pattern itself holds a pair from there on.
static void survey_look_behinds(Arena *arena, Text pattern, const Term *term, RegexDoubts *doubts) {
  for (const Term *child = term->child; child; child = child->next)
    survey_look_behinds(arena, pattern, child, doubts);
  if (term->kind != TERM_BEHIND) return;
  USet *taken = regex_set_new(arena);
  add_taken(taken, term);
  uset_removeRange(taken, 0, FIRST_PAIR - 1);
  if (uset_isEmpty(taken)) return;
  doubts->looks_behind_at_pairs = true;
  if (is_blind_to_halves(term) || regex_holds_pair(text_from(pattern, term->offset), NULL)) return;
  if (doubts->misread_pairs) uset_addAll(taken, doubts->misread_pairs);
  doubts->misread_pairs = taken;
}

// What a term can do between the halves of a pair, at best.
typedef enum Footing { FOOTING_NONE, FOOTING_EMPTY, FOOTING_TAKES_HALF } Footing;

static Footing footing_of(const Term *term) {
  if (term->negated || term->kind == TERM_REFERENCE) return FOOTING_EMPTY;
  if (takes_halves(term)) return FOOTING_TAKES_HALF;
  if (term->kind == TERM_SEQUENCE) {
    Footing footing = FOOTING_EMPTY;
    for (const Term *child = term->child; child && footing == FOOTING_EMPTY; child = child->next)
      footing = footing_of(child);
    return footing;
  }
  Footing best = term->kind == TERM_REPEAT && !term->least ? FOOTING_EMPTY : FOOTING_NONE;
  for (const Term *child = term->child; child; child = child->next) {
    Footing footing = footing_of(child);
    if (footing > best) best = footing;
  }
  return is_look_around(term) && best != FOOTING_NONE ? FOOTING_EMPTY : best;
}

// Whether the term holds something that may fail before a pair and yet hold inside it.
static bool can_prefer_inside(const Term *term) {
  if (term->negated) return true;
  for (const Term *child = term->child; child; child = child->next)
    if (can_prefer_inside(child)) return true;
  return false;
}

bool regex_holds_pair(Text text, const USet *among) {
  for (size_t at = 0; at < text.length;) {
    if ((unsigned char)text.bytes[at] < 0xF0) {
      at++;
      continue;
    }
    if (!among || uset_contains(among, (UChar32)utf8_next(text, &at))) return true;
  }
  return false;
}

bool regex_find_doubts(Arena *arena, Text pattern, const RegexTree *tree, RegexDoubts *doubts,
                       RegexProblem *problem) {
  size_t count = tree->group_count;
  GroupSurvey survey = {count, arena_allocate_zeroed(arena, (count + 1) * sizeof(const char *)),
                        arena_allocate_zeroed(arena, (count + 1) * sizeof(const Term *))};
  survey_groups(&survey, tree->root, (Place){.last = true});
  if (survey.cut_short) {
    *problem =
        (RegexProblem){true, survey.cut_short->offset,
                       "a counted repeat of a group that may be empty, which Java ends early"};
    return false;
  }
  for (size_t group = 1; group <= count; group++) {
    if (!survey.doubts[group] || !survey.references[group]) continue;
    *problem = (RegexProblem){true, survey.references[group]->offset, survey.doubts[group]};
    return false;
  }
  *doubts = (RegexDoubts){.groups = survey.doubts};
  doubts->starts_inside_pairs =
      can_prefer_inside(tree->root) && footing_of(tree->root) != FOOTING_NONE;
  survey_look_behinds(arena, pattern, tree->root, doubts);
  return true;
}
