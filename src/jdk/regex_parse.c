// Reads Java's regular expression syntax. After the first problem the parser sees only the end of
// the pattern, so that every loop stops and no caller need check.
#include <unicode/uchar.h>

#include "base/ascii.h"
#include "base/utf8.h"
#include "jdk/regex_tree.h"

enum { MAX_DEPTH = 200, MAX_PATTERN_BYTES = 100000, MAX_GROUPS = 5000 };

// A token is a code point. Between \Q and \E it has the bit QUOTED, and so equals no operator.
enum { END = 0x200000, QUOTED = 0x400000 };

typedef struct Token {
  uint32_t code;
  uint32_t offset;
} Token;

typedef struct Parser {
  Arena *arena;
  const Token *token; // the next one; the last is END
  const Token *end;
  unsigned flags;
  int depth;
  bool internal; // reading one of our own patterns
  RegexTree *tree;
  RegexProblem *problem;
} Parser;

static Term *parse_choice(Parser *parser);

static void tokenize(Parser *parser, Text pattern) {
  Token *tokens = ARENA_ARRAY(parser->arena, Token, pattern.length + 1);
  size_t count = 0;
  bool quoting = false;
  bool escaped = false;
  for (size_t at = 0; at < pattern.length;) {
    if (!escaped && text_starts_with(text_from(pattern, at), quoting ? TEXT("\\E") : TEXT("\\Q"))) {
      quoting = !quoting;
      at += 2;
      continue;
    }
    uint32_t offset = (uint32_t)at;
    uint32_t code = utf8_next(pattern, &at);
    escaped = !escaped && !quoting && code == '\\';
    tokens[count++] =
        (Token){quoting && !ascii_is_letter((int)code) ? code | QUOTED : code, offset};
  }
  tokens[count] = (Token){END, (uint32_t)pattern.length};
  parser->token = tokens;
  parser->end = tokens + count;
}

static void report(Parser *parser, const Token *at, const char *message, bool unsupported) {
  if (!parser->problem->message)
    *parser->problem = (RegexProblem){unsupported, at->offset, message};
  parser->token = parser->end;
}

static void fail(Parser *parser, const Token *at, const char *message) {
  report(parser, at, message, false);
}

static void refuse(Parser *parser, const Token *at, const char *construct) {
  report(parser, at, construct, true);
}

static bool ends_comment(const Parser *parser, uint32_t code) {
  if (code == END || code == '\n') return true;
  return !(parser->flags & REGEX_UNIX_LINES) &&
         (code == '\r' || code == 0x85 || code == 0x2028 || code == 0x2029);
}

// The next token that is not white space or a comment under (?x).
static uint32_t peek(Parser *parser) {
  while (parser->flags & REGEX_COMMENTS) {
    if (ascii_is_space((int)parser->token->code))
      parser->token++;
    else if (parser->token->code == '#')
      while (!ends_comment(parser, parser->token->code)) parser->token++;
    else
      break;
  }
  return parser->token->code;
}

static uint32_t take_raw(Parser *parser) {
  return parser->token == parser->end ? END : parser->token++->code;
}

static uint32_t take(Parser *parser) {
  peek(parser);
  return take_raw(parser);
}

static bool accept(Parser *parser, uint32_t code) {
  return peek(parser) == code && take_raw(parser) != END;
}

static Term *new_term(Parser *parser, TermKind kind, Term *child) {
  Term *term = ARENA_NEW(parser->arena, Term);
  *term = (Term){kind, parser->flags, parser->token->offset, child};
  return term;
}

static Term *set_term(Parser *parser, const USet *set) {
  Term *term = new_term(parser, TERM_SET, NULL);
  term->set = set;
  return term;
}

static Term *character_term(Parser *parser, uint32_t code) {
  if (parser->flags & REGEX_CASE_INSENSITIVE) {
    USet *set = regex_set_new(parser->arena);
    regex_set_add(set, code, code, parser->flags);
    return set_term(parser, set);
  }
  Term *term = new_term(parser, TERM_CHARACTER, NULL);
  term->number = code;
  return term;
}

// A term that is defined by a pattern of our own.
static Term *defined_term(const Parser *outer, Text pattern) {
  Parser parser = *outer;
  parser.flags = REGEX_DOTALL;
  parser.internal = true;
  tokenize(&parser, pattern);
  return parse_choice(&parser);
}

// Escapes

// The text up to the next }, whose { has been read.
static Text parse_braced(Parser *parser, const Token *start) {
  Buffer *name = buffer_new(parser->arena);
  for (uint32_t code; (code = take_raw(parser)) != '}'; utf8_add(name, code & ~QUOTED)) {
    if (code != END) continue;
    fail(parser, start, "the { is not closed");
    break;
  }
  return buffer_text(name);
}

// Exactly `count` hexadecimal digits, or else -1.
static int32_t parse_hex(Parser *parser, int count) {
  int32_t value = 0;
  while (count--) {
    int digit = ascii_hex_value((int)take(parser));
    if (digit < 0) return -1;
    value = value * 16 + digit;
  }
  return value;
}

static int32_t parse_braced_hex(Parser *parser) {
  int32_t value = parse_hex(parser, 1);
  while (value >= 0 && !accept(parser, '}')) {
    int32_t digit = parse_hex(parser, 1);
    value = digit < 0 || value > 0x10FFF ? -1 : value * 16 + digit;
  }
  return value;
}

// Two \u escapes that spell a surrogate pair are one character.
static int32_t parse_utf16(Parser *parser) {
  int32_t unit = parse_hex(parser, 4);
  if (unit < 0 || !U16_IS_LEAD(unit)) return unit;
  const Token *after = parser->token;
  int32_t trail = accept(parser, '\\') && accept(parser, 'u') ? parse_hex(parser, 4) : -1;
  if (trail >= 0 && U16_IS_TRAIL(trail)) return U16_GET_SUPPLEMENTARY(unit, trail);
  parser->token = after;
  return unit;
}

static int32_t parse_octal(Parser *parser) {
  int32_t value = 0;
  int digits = 0;
  for (; digits < 3 && value < 040 && peek(parser) >= '0' && peek(parser) <= '7'; digits++)
    value = value * 8 + (int32_t)take(parser) - '0';
  return digits ? value : -1;
}

static int32_t parse_named_character(Parser *parser, const Token *start) {
  if (!accept(parser, '{')) return -1;
  Text name = text_copy(parser->arena, text_trim(parse_braced(parser, start)));
  UErrorCode status = U_ZERO_ERROR;
  UChar32 code = u_charFromName(U_UNICODE_CHAR_NAME, name.bytes, &status);
  if (U_FAILURE(status)) refuse(parser, start, "\\N{...} with this name");
  return code;
}

// The character that a backslash and `letter` start to spell.
static uint32_t parse_escaped_character(Parser *parser, const Token *start, uint32_t letter) {
  int32_t code = -1;
  switch (letter) {
  case END: fail(parser, start, "the pattern ends in a backslash"); return 0;
  case 'a': return '\a';
  case 'e': return '\033';
  case 'f': return '\f';
  case 'n': return '\n';
  case 'r': return '\r';
  case 't': return '\t';
  case 'c':
    if (peek(parser) & QUOTED) refuse(parser, start, "\\c before \\Q");
    code = peek(parser) == END ? -1 : (int32_t)take(parser) ^ 64;
    break;
  case '0': code = parse_octal(parser); break;
  case 'u': code = parse_utf16(parser); break;
  case 'x': code = accept(parser, '{') ? parse_braced_hex(parser) : parse_hex(parser, 2); break;
  case 'N': code = parse_named_character(parser, start); break;
  default:
    if (!ascii_is_alphanumeric((int)letter)) return letter & ~QUOTED;
    fail(parser, start, "this escape means nothing here");
  }
  if (code < 0) fail(parser, start, "the escape does not spell a character");
  return code < 0 ? 0 : (uint32_t)code;
}

// The set that a backslash and `letter` start to spell, or NULL if they spell something else.
static USet *parse_escaped_set(Parser *parser, const Token *start, uint32_t letter) {
  if (letter > 'z' || !letter || !strchr("dhpsvw", ascii_lower((int)letter))) return NULL;
  USet *set = regex_set_new(parser->arena);
  if (!regex_set_shorthand(set, (uint32_t)ascii_lower((int)letter), parser->flags)) {
    char single = 0;
    Text name = {&single, 1};
    if (accept(parser, '{'))
      name = parse_braced(parser, start);
    else if (peek(parser) <= 'z')
      single = (char)take(parser);
    if (parser->internal)
      regex_set_grapheme_part(set, name);
    else if (!regex_set_property(set, name, parser->flags))
      fail(parser, start, "no character property has this name");
  }
  if (ascii_is_upper((int)letter)) uset_complement(set);
  return set;
}

// Character classes

// Adds a character, a range or an escaped set.
static void parse_class_item(Parser *parser, USet *set) {
  const Token *start = parser->token;
  uint32_t first = take(parser);
  const Token *after = parser->token;
  if (first == '&' && peek(parser) != after->code) // Java drops such an &
    refuse(parser, start, "an & before white space in a class under (?x)");
  if (first == '\\') {
    uint32_t letter = take_raw(parser);
    bool vertical_tab = letter == 'v' && parser->token->code == '-';
    const USet *escaped = vertical_tab ? NULL : parse_escaped_set(parser, start, letter);
    if (escaped) return uset_addAll(set, escaped);
    first = vertical_tab ? '\v' : parse_escaped_character(parser, start, letter);
  }
  uint32_t last = first &= ~QUOTED;
  if (peek(parser) == '-' && parser->token[1].code != ']' && parser->token[1].code != '[') {
    take(parser);
    last = take(parser);
    if (last == END) return;
    if (last == '\\') {
      uint32_t letter = take_raw(parser);
      last = letter == 'v' ? '\v' : parse_escaped_character(parser, start, letter);
    }
    last &= ~QUOTED;
    if (last < first) return fail(parser, start, "the range runs backwards");
  }
  regex_set_add(set, first, last, parser->flags);
}

static bool at_intersection(Parser *parser) {
  return peek(parser) == '&' && parser->token[1].code == '&';
}

static bool descend(Parser *parser) {
  if (++parser->depth > MAX_DEPTH) refuse(parser, parser->token, "nesting more than 200 deep");
  return parser->depth <= MAX_DEPTH;
}

static USet *parse_class(Parser *parser);

// The items up to && or ]. A ] that comes first in a class is an ordinary character.
static USet *parse_class_union(Parser *parser, bool first) {
  USet *set = regex_set_new(parser->arena);
  for (; peek(parser) != END && !at_intersection(parser); first = false) {
    if (peek(parser) == ']' && !first) break;
    if (peek(parser) == '[')
      uset_addAll(set, parse_class(parser));
    else
      parse_class_item(parser, set);
  }
  return set;
}

static USet *parse_class(Parser *parser) {
  const Token *start = parser->token++;
  descend(parser);
  bool negated = parser->token->code == '^' && take_raw(parser);
  USet *set = at_intersection(parser) ? NULL : parse_class_union(parser, true);
  while (at_intersection(parser)) {
    parser->token += 2;
    if (peek(parser) == ']' || peek(parser) == '&')
      refuse(parser, parser->token, "&& with no class on its right");
    bool bracketed = peek(parser) == '[';
    USet *right = parse_class_union(parser, false);
    if (bracketed && at_intersection(parser) && parser->token[-1].code != ']')
      refuse(parser, parser->token, "a class and loose characters between two &&");
    if (set) uset_retainAll(right, set);
    set = right;
  }
  if (!accept(parser, ']')) fail(parser, start, "the [ is not closed");
  if (negated) uset_complement(set);
  parser->depth--;
  return set;
}

// Groups and references

// The name up to the next >, whose < has been read.
static Text parse_group_name(Parser *parser, const Token *start) {
  Buffer *name = buffer_new(parser->arena);
  bool starts_well = ascii_is_letter((int)peek(parser));
  while (ascii_is_alphanumeric((int)peek(parser))) buffer_add_byte(name, (char)take(parser));
  if (!starts_well || !accept(parser, '>'))
    fail(parser, start, "a group's name is a letter and more letters or digits, between < and >");
  return buffer_text(name);
}

size_t regex_tree_group(const RegexTree *tree, Text name) {
  for (size_t i = 0; i < tree->name_count; i++)
    if (text_equal(tree->names[i].name, name)) return tree->names[i].number;
  return 0;
}

static Term *parse_named_reference(Parser *parser, const Token *start) {
  Term *term = new_term(parser, TERM_REFERENCE, NULL);
  if (!accept(parser, '<')) fail(parser, start, "\\k must be followed by <name>");
  term->number = (uint32_t)regex_tree_group(parser->tree, parse_group_name(parser, start));
  if (!term->number) fail(parser, start, "no earlier group has this name");
  return term;
}

// Further digits belong to the number as long as a group of that number has been opened.
static Term *parse_numbered_reference(Parser *parser, uint32_t first_digit) {
  Term *term = new_term(parser, TERM_REFERENCE, NULL);
  term->number = first_digit - '0';
  while (ascii_is_digit((int)peek(parser)) &&
         term->number * 10 + peek(parser) - '0' <= parser->tree->group_count)
    term->number = term->number * 10 + take(parser) - '0';
  return term;
}

static unsigned flag_of(uint32_t letter) {
  switch (letter) {
  case 'i': return REGEX_CASE_INSENSITIVE;
  case 's': return REGEX_DOTALL;
  case 'm': return REGEX_MULTILINE;
  case 'd': return REGEX_UNIX_LINES;
  case 'x': return REGEX_COMMENTS;
  case 'u': return REGEX_UNICODE_CASE;
  case 'U': return REGEX_UNICODE_CLASSES | REGEX_UNICODE_CASE;
  default: return 0;
  }
}

static void parse_flags(Parser *parser) {
  while (flag_of(peek(parser))) parser->flags |= flag_of(take(parser));
  if (peek(parser) == 'c') refuse(parser, parser->token, "canonical equivalence, (?c)");
  if (!accept(parser, '-')) return;
  while (flag_of(peek(parser)) || peek(parser) == 'c') parser->flags &= ~flag_of(take(parser));
}

static void open_capture(Parser *parser, const Token *start, Term *group, bool named) {
  RegexTree *tree = parser->tree;
  group->kind = TERM_CAPTURE;
  group->number = (uint32_t)++tree->group_count;
  if (tree->group_count > MAX_GROUPS) refuse(parser, start, REGEX_TOO_LARGE);
  if (!named) return;
  GroupName name = {parse_group_name(parser, start), group->number};
  if (regex_tree_group(tree, name.name)) fail(parser, start, "two groups have this name");
  ARENA_APPEND(parser->arena, tree->names, tree->name_count, name);
}

static bool accept_lookaround(Parser *parser, Term *group, TermKind kind) {
  group->negated = accept(parser, '!');
  if (!group->negated && !accept(parser, '=')) return false;
  group->kind = kind;
  return true;
}

// Reads what says which kind of group this is. False for a group of flags alone, which has ended.
static bool parse_group_opening(Parser *parser, const Token *start, Term *group) {
  if (!accept(parser, '?')) {
    open_capture(parser, start, group, false);
  } else if (accept(parser, '<')) {
    if (!accept_lookaround(parser, group, TERM_BEHIND)) open_capture(parser, start, group, true);
  } else if (accept(parser, '>')) {
    group->kind = TERM_ATOMIC;
  } else if (!accept_lookaround(parser, group, TERM_AHEAD)) {
    parse_flags(parser);
    if (accept(parser, ')')) return false;
    if (!accept(parser, ':')) fail(parser, start, "Java has no such kind of group or flag");
  }
  return true;
}

// NULL for a group that only sets flags, which then last to the end of the group around it.
static Term *parse_group(Parser *parser) {
  Term *group = new_term(parser, TERM_SEQUENCE, NULL);
  const Token *start = parser->token++;
  if (!parse_group_opening(parser, start, group)) return NULL;
  if (descend(parser)) group->child = parse_choice(parser);
  if (!accept(parser, ')')) fail(parser, start, "the ( is not closed");
  parser->depth--;
  parser->flags = group->flags;
  return group;
}

// Terms

// An extended grapheme cluster, as table 1b of Unicode's annex 29 defines it.
#define GRAPHEME                                                                                   \
  "(?>\\r\\n|[\\r\\n\\p{CN}]|\\p{PP}*"                                                             \
  "(?:\\p{L}*(?:\\p{V}+|\\p{LV}\\p{V}*|\\p{LVT})\\p{T}*|\\p{L}+|\\p{T}+|\\p{RI}{2}|"               \
  "\\p{picture}(?:\\p{EX}*\\u200D\\p{picture})*|[^\\r\\n\\p{CN}])[\\p{EX}\\u200D\\p{SM}]*)"

static Term *anchor_term(Parser *parser, TermKind kind, bool negated) {
  Term *term = new_term(parser, kind, NULL);
  term->flags &= ~REGEX_MULTILINE;
  term->negated = negated;
  return term;
}

static Term *line_break_term(const Parser *parser) {
  Term *term = defined_term(parser, TEXT("\\r\\n|\\v"));
  term->line_break = true;
  return term;
}

static Term *parse_escape(Parser *parser) {
  const Token *start = parser->token++;
  uint32_t letter = take_raw(parser);
  if (letter >= '1' && letter <= '9') return parse_numbered_reference(parser, letter);
  if (letter == 'b' && peek(parser) == '{' && parser->token[1].code == 'g')
    refuse(parser, start, "the grapheme boundary, \\b{g}");
  switch (letter) {
  case 'A': return anchor_term(parser, TERM_START, false);
  case 'Z': return anchor_term(parser, TERM_LINE_END, false);
  case 'z': return anchor_term(parser, TERM_END, false);
  case 'G': return anchor_term(parser, TERM_LAST_MATCH_END, false);
  case 'b':
  case 'B': return anchor_term(parser, TERM_WORD_BOUNDARY, letter == 'B');
  case 'k': return parse_named_reference(parser, start);
  case 'R': return line_break_term(parser);
  case 'X': return defined_term(parser, TEXT(GRAPHEME));
  default: break;
  }
  const USet *set = parse_escaped_set(parser, start, letter);
  if (set) return set_term(parser, set);
  return character_term(parser, parse_escaped_character(parser, start, letter));
}

static Term *parse_atom(Parser *parser) {
  switch (peek(parser)) {
  case '(': return parse_group(parser);
  case '[': return set_term(parser, parse_class(parser));
  case '\\': return parse_escape(parser);
  case '{': return new_term(parser, TERM_SEQUENCE, NULL); // Java lets {n} repeat nothing
  case '?':
  case '*':
  case '+': fail(parser, parser->token, "nothing stands before this to be repeated"); return NULL;
  default: break;
  }
  uint32_t code = take(parser);
  if (code == '^') return new_term(parser, TERM_START, NULL);
  if (code == '$') return new_term(parser, TERM_LINE_END, NULL);
  if (code != '.') return character_term(parser, code & ~QUOTED);
  USet *set = regex_set_new(parser->arena);
  regex_set_dot(set, parser->flags);
  return set_term(parser, set);
}

static uint32_t parse_count(Parser *parser, const Token *start) {
  uint64_t count = 0;
  while (ascii_is_digit((int)peek(parser))) {
    count = count * 10 + take(parser) - '0';
    if (count > INT32_MAX) fail(parser, start, "the count is too large");
  }
  return (uint32_t)count;
}

// {n}, {n,} or {n,m}, whose { has been read.
static void parse_counts(Parser *parser, const Token *start, Term *repeat) {
  bool has_digit = ascii_is_digit((int)parser->token->code);
  repeat->least = repeat->most = parse_count(parser, start);
  if (accept(parser, ','))
    repeat->most = peek(parser) == '}' ? REGEX_UNBOUNDED : parse_count(parser, start);
  if (!has_digit || !accept(parser, '}'))
    fail(parser, start, "a { must start a count such as {2} or {2,5}");
  if (repeat->most < repeat->least) fail(parser, start, "the counts run backwards");
}

static Term *parse_repeat(Parser *parser, Term *atom) {
  uint32_t code = peek(parser);
  if (code != '?' && code != '*' && code != '+' && code != '{') return atom;
  // A repeated \R never gives back the \n of \r\n.
  if (atom->kind == TERM_CHOICE) atom = new_term(parser, TERM_ATOMIC, atom);
  Term *repeat = new_term(parser, TERM_REPEAT, atom);
  const Token *start = parser->token++;
  repeat->least = code == '+';
  repeat->most = code == '?' ? 1 : REGEX_UNBOUNDED;
  if (code == '{') parse_counts(parser, start, repeat);
  if (accept(parser, '?'))
    repeat->appetite = REPEAT_LAZY;
  else if (accept(parser, '+'))
    repeat->appetite = REPEAT_POSSESSIVE;
  return repeat;
}

static Term *parse_sequence(Parser *parser) {
  Term *sequence = new_term(parser, TERM_SEQUENCE, NULL);
  Term **last = &sequence->child;
  while (peek(parser) != END && peek(parser) != '|' && peek(parser) != ')') {
    Term *atom = parse_atom(parser);
    if (!atom) continue;
    *last = parse_repeat(parser, atom);
    last = &(*last)->next;
  }
  return sequence;
}

static Term *parse_choice(Parser *parser) {
  Term *first = parse_sequence(parser);
  for (Term *last = first; accept(parser, '|'); last = last->next)
    last->next = parse_sequence(parser);
  return first->next ? new_term(parser, TERM_CHOICE, first) : first;
}

bool regex_parse(Arena *arena, Text pattern, unsigned flags, RegexTree *tree,
                 RegexProblem *problem) {
  *tree = (RegexTree){0};
  *problem = (RegexProblem){0};
  if (pattern.length > MAX_PATTERN_BYTES) {
    *problem = (RegexProblem){.unsupported = true, .message = REGEX_TOO_LARGE};
    return false;
  }
  Parser parser = {.arena = arena, .flags = flags, .tree = tree, .problem = problem};
  tokenize(&parser, pattern);
  tree->root = parse_choice(&parser);
  if (peek(&parser) == ')') fail(&parser, parser.token, "the ) closes nothing");
  return !problem->message;
}
