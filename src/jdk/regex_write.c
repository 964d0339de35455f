// Writes a parsed pattern in PCRE2's syntax, to be compiled with PCRE2_DOTALL.
#include <stdlib.h>

#include "base/ascii.h"
#include "jdk/regex_tree.h"

enum {
  MAX_COUNT = 65535,        // PCRE2's limit for {n,m}
  MAX_SHAPES = 1024,        // fixed-length forms of one look-behind
  MAX_WRITTEN = 4 << 20,    // bytes, those of such forms included
  MAX_INLINE_RANGES = 3000, // a compiled pattern must fit 64 KiB, so further large sets call out
  SMALL_SET_RANGES = 16,
};

#define NEVER "(?!)"
#define OTHER_LINE_ENDS "\\x{85}\\x{2028}\\x{2029}"

typedef struct Writer {
  Arena *arena;
  Buffer *out;
  const RegexTree *tree;
  unsigned dialect;
  size_t ranges;      // written so far
  size_t shape_bytes; // written so far
  Translation *translation;
  RegexProblem *problem;
} Writer;

static void write_term(Writer *writer, const Term *term);

static void put(Writer *writer, const char *string) {
  buffer_add_string(writer->out, string);
}

static void report(Writer *writer, const Term *term, const char *message, bool unsupported) {
  if (!writer->problem->message)
    *writer->problem = (RegexProblem){unsupported, term->offset, message};
}

static void write_check(Writer *writer, char check, size_t number) {
  writer->translation->has_checks = true;
  buffer_add_format(writer->out, "(?C{%c%zu})", check, number);
}

static void write_meter(Writer *writer) {
  if (writer->dialect & DIALECT_METERED) put(writer, "(?C)");
}

// Sets

static void write_character(Writer *writer, UChar32 code) {
  if (ascii_is_alphanumeric(code))
    buffer_add_byte(writer->out, (char)code);
  else
    buffer_add_format(writer->out, "\\x{%x}", (unsigned)code);
}

static void write_ranges(Writer *writer, const USet *set) {
  for (int32_t i = 0; i < uset_getItemCount(set); i++) {
    UChar32 first = 0;
    UChar32 last = 0;
    UErrorCode status = U_ZERO_ERROR;
    uset_getItem(set, i, &first, &last, NULL, 0, &status);
    write_character(writer, first);
    if (last == first) continue;
    put(writer, "-");
    write_character(writer, last);
  }
}

// Drops the characters that no subject of this dialect holds.
static void keep_possible(const Writer *writer, USet *set) {
  uset_removeRange(set, 0xD800, 0xDFFF);
  if (!(writer->dialect & DIALECT_PLAIN)) return;
  uset_retain(set, 0, 0x7F);
  uset_remove(set, '\n');
  uset_remove(set, '\r');
}

static void write_set_check(Writer *writer, const USet *set) {
  Translation *translation = writer->translation;
  put(writer, "(?:");
  write_check(writer, CHECK_SET, translation->set_count);
  put(writer, ".)");
  ARENA_APPEND(writer->arena, translation->sets, translation->set_count, set);
}

// One item that takes one character, in the form that PCRE2 matches fastest.
static void write_set(Writer *writer, const USet *set) {
  size_t ranges = (size_t)uset_getItemCount(set);
  if (!(writer->dialect & DIALECT_PLAIN) && ranges > SMALL_SET_RANGES &&
      (writer->ranges += ranges) > MAX_INLINE_RANGES)
    return write_set_check(writer, set);
  USet *inside = uset_cloneAsThawed(set);
  USet *outside = uset_cloneAsThawed(set);
  uset_complement(outside);
  keep_possible(writer, inside);
  keep_possible(writer, outside);
  if (uset_isEmpty(outside)) {
    put(writer, ".");
  } else if (uset_isEmpty(inside)) {
    put(writer, "[^\\s\\S]");
  } else {
    bool negated = uset_size(outside) < uset_size(inside);
    put(writer, negated ? "[^" : "[");
    write_ranges(writer, negated ? outside : inside);
    put(writer, "]");
  }
  uset_close(inside);
  uset_close(outside);
}

// Anchors. Java never finds a line's start or end between \r and \n, nor a start at the very end.

static const char *start_anchor(const Writer *writer, unsigned flags) {
  if (!(flags & REGEX_MULTILINE)) return "\\A";
  if (writer->dialect & DIALECT_PLAIN) return "\\A(?!\\z)";
  if (flags & REGEX_UNIX_LINES) return "(?<![^\\n])(?!\\z)";
  return "(?<![^\\n\\r" OTHER_LINE_ENDS "])(?!\\z|(?<=\\r)\\n)";
}

static const char *line_end_anchor(const Writer *writer, unsigned flags) {
  if (writer->dialect & DIALECT_PLAIN) return "\\z";
  if (flags & REGEX_UNIX_LINES) return flags & REGEX_MULTILINE ? "(?![^\\n])" : "(?=\\n?\\z)";
  if (flags & REGEX_MULTILINE) return "(?![^\\n\\r" OTHER_LINE_ENDS "]|(?<=\\r)\\n)";
  return "(?=(?:\\r\\n|[\\n\\r" OTHER_LINE_ENDS "])?\\z)(?!(?<=\\r)\\n)";
}

static void write_word_boundary(Writer *writer, const Term *term) {
  if (writer->dialect & DIALECT_PLAIN) return put(writer, term->negated ? "\\B" : "\\b");
  write_check(writer, term->negated ? CHECK_NO_BOUNDARY : CHECK_BOUNDARY,
              (term->flags & REGEX_UNICODE_CLASSES) != 0);
}

static void write_reference(Writer *writer, const Term *term) {
  if (term->number > writer->tree->group_count) return put(writer, NEVER);
  bool folded = term->flags & REGEX_CASE_INSENSITIVE;
  if (folded && !(term->flags & REGEX_UNICODE_CASE) && !(writer->dialect & DIALECT_PLAIN))
    write_check(writer, CHECK_ASCII_CASE, term->number);
  buffer_add_format(writer->out, folded ? "(?i:\\g{%u})" : "\\g{%u}", term->number);
}

// Look-behind. PCRE2 wants one fixed length, so a look-behind is written as a choice among all the
// fixed-length shapes that it can take, shortest first as Java tries them.

typedef struct Shape {
  Text pattern;
  size_t length; // in characters
  size_t rank;   // keeps the order of shapes of equal length
} Shape;

typedef struct Shapes {
  Shape *items;
  size_t count;
} Shapes;

#define VARIED_BEHIND "a look-behind that can match texts of so many lengths"

static Shapes shapes_of(Writer *writer, const Term *term);

// Adds the shape that is these three texts joined. False once there are too many.
static bool add_shape(Writer *writer, const Term *term, Shapes *shapes, size_t length, Text before,
                      Text middle, Text after) {
  writer->shape_bytes += before.length + middle.length + after.length + sizeof(Shape);
  if (shapes->count >= MAX_SHAPES || writer->shape_bytes > MAX_WRITTEN || length > MAX_COUNT)
    report(writer, term, VARIED_BEHIND, true);
  if (writer->problem->message) return false;
  Shape shape = {text_format(writer->arena, "%.*s%.*s%.*s", TEXT_FORMAT(before),
                             TEXT_FORMAT(middle), TEXT_FORMAT(after)),
                 length, shapes->count};
  ARENA_APPEND(writer->arena, shapes->items, shapes->count, shape);
  return true;
}

static size_t count_groups(const Term *term) {
  size_t count = term->kind == TERM_CAPTURE;
  for (const Term *child = term->child; child; child = child->next) count += count_groups(child);
  return count;
}

// Groups that take no part, and keep the numbers of the others right.
static Text absent_groups(Writer *writer, size_t count) {
  Buffer *groups = buffer_new(writer->arena);
  for (size_t i = 0; i < count; i++) buffer_add_string(groups, "(){0}");
  writer->shape_bytes += groups->length;
  return buffer_text(groups);
}

static Shapes shapes_of_sequence(Writer *writer, const Term *term) {
  Shapes shapes = {0};
  add_shape(writer, term, &shapes, 0, TEXT(""), TEXT(""), TEXT(""));
  for (const Term *child = term->child; child && shapes.count; child = child->next) {
    Shapes heads = shapes;
    Shapes tails = shapes_of(writer, child);
    shapes = (Shapes){0};
    for (size_t i = 0; i < heads.count * tails.count; i++) {
      Shape head = heads.items[i / tails.count];
      Shape tail = tails.items[i % tails.count];
      if (!add_shape(writer, child, &shapes, head.length + tail.length, head.pattern, tail.pattern,
                     TEXT("")))
        break;
    }
  }
  return shapes;
}

static Shapes shapes_of_choice(Writer *writer, const Term *term) {
  Shapes shapes = {0};
  size_t groups_before = 0;
  size_t groups_after = count_groups(term);
  for (const Term *child = term->child; child && !writer->problem->message; child = child->next) {
    size_t groups = count_groups(child);
    Text before = absent_groups(writer, groups_before);
    Text after = absent_groups(writer, groups_after -= groups);
    groups_before += groups;
    Shapes own = shapes_of(writer, child);
    for (size_t i = 0; i < own.count; i++)
      add_shape(writer, child, &shapes, own.items[i].length, before, own.items[i].pattern, after);
  }
  return shapes;
}

// Whether the term holds a choice, or a repeat of no fixed count.
static bool varies(const Term *term) {
  if (term->kind == TERM_AHEAD || term->kind == TERM_BEHIND) return false;
  if (term->kind == TERM_CHOICE || term->least != term->most) return true;
  for (const Term *child = term->child; child; child = child->next)
    if (varies(child)) return true;
  return false;
}

static Shapes shapes_of_repeat(Writer *writer, const Term *term) {
  bool optional = term->least == 0 && term->most == 1;
  if (term->appetite == REPEAT_POSSESSIVE && varies(term))
    report(writer, term, "a possessive repeat in a look-behind", true);
  if (!optional && varies(term->child)) {
    shapes_of(writer, term->child); // Java can repeat \R and \X, which this refuses by name
    if (regex_is_rigid(term->child)) report(writer, term, "a repeated \\R in a look-behind", true);
    report(writer, term, "a look-behind cannot repeat a group whose length varies", false);
  }
  Shapes shapes = {0};
  Shapes once = shapes_of(writer, term->child);
  for (size_t step = 0; step <= term->most - term->least && !writer->problem->message; step++) {
    size_t count = term->appetite == REPEAT_LAZY ? term->least + step : term->most - step;
    Text closing = text_format(writer->arena, "){%zu}", count);
    if (count == 0)
      add_shape(writer, term, &shapes, 0, absent_groups(writer, count_groups(term)), TEXT(""),
                TEXT(""));
    for (size_t i = 0; count && i < once.count; i++) {
      Shape shape = once.items[i];
      bool single = term->child->kind == TERM_SET || term->child->kind == TERM_CHARACTER;
      add_shape(writer, term, &shapes, shape.length * count, single ? TEXT("") : TEXT("(?:"),
                shape.pattern, text_from(closing, single));
    }
  }
  return shapes;
}

static Shapes shapes_of_capture(Writer *writer, const Term *term) {
  Shapes shapes = {0};
  Shapes inner = shapes_of(writer, term->child);
  for (size_t i = 0; i < inner.count; i++)
    add_shape(writer, term, &shapes, inner.items[i].length, TEXT("("), inner.items[i].pattern,
              TEXT(")"));
  return shapes;
}

static Shapes shapes_of(Writer *writer, const Term *term) {
  Shapes shapes = {0};
  switch (term->kind) {
  case TERM_SEQUENCE: return shapes_of_sequence(writer, term);
  case TERM_CHOICE: return shapes_of_choice(writer, term);
  case TERM_REPEAT: return shapes_of_repeat(writer, term);
  case TERM_CAPTURE: return shapes_of_capture(writer, term);
  case TERM_ATOMIC:
    if (varies(term)) report(writer, term, "an atomic group in a look-behind", true);
    return shapes_of(writer, term->child);
  case TERM_REFERENCE:
    report(writer, term, "a look-behind cannot hold a back reference", false);
    return shapes;
  default: break;
  }
  size_t start = writer->out->length;
  write_term(writer, term);
  add_shape(writer, term, &shapes, term->kind == TERM_SET || term->kind == TERM_CHARACTER,
            text_from(buffer_text(writer->out), start), TEXT(""), TEXT(""));
  writer->out->length = start;
  return shapes;
}

static int compare_shapes(const void *first, const void *second) {
  const Shape *a = first;
  const Shape *b = second;
  if (a->length != b->length) return a->length < b->length ? -1 : 1;
  return a->rank < b->rank ? -1 : a->rank > b->rank;
}

static void write_behind(Writer *writer, const Term *term) {
  Shapes shapes = shapes_of(writer, term->child);
  if (writer->problem->message || !shapes.items) return;
  qsort(shapes.items, shapes.count, sizeof(Shape), compare_shapes);
  if (shapes.count > 1) put(writer, term->negated ? "(?!(?|" : "(?=(?|");
  for (size_t i = 0; i < shapes.count; i++) {
    put(writer, i ? "|(?<=" : term->negated && shapes.count == 1 ? "(?<!" : "(?<=");
    buffer_add(writer->out, shapes.items[i].pattern);
    put(writer, ")");
  }
  if (shapes.count > 1) put(writer, "))");
}

// Terms

static void write_children(Writer *writer, const Term *term, const char *separator) {
  for (const Term *child = term->child; child; child = child->next) {
    write_term(writer, child);
    if (child->next) put(writer, separator);
  }
}

static void write_group(Writer *writer, const char *opening, const Term *term) {
  if (strcmp(opening, "(?>") == 0) writer->translation->has_atomic_groups = true;
  put(writer, opening);
  write_children(writer, term, "|");
  put(writer, ")");
}

// The branch that never matches keeps PCRE2 from taking the first character of a match from here,
// by which it would miss the "b" that (?=b)a?b matches.
static void write_ahead(Writer *writer, const Term *term) {
  put(writer, term->negated ? "(?!" : "(?=");
  write_term(writer, term->child);
  put(writer, term->negated ? ")" : "|" NEVER ")");
}

static void write_repeat(Writer *writer, const Term *term) {
  if (term->least > MAX_COUNT || (term->most > MAX_COUNT && term->most != REGEX_UNBOUNDED))
    report(writer, term, "a count above 65535", true);
  bool possessive = term->appetite == REPEAT_POSSESSIVE;
  // Java does not go back into a round whose only choice is that of a \R.
  bool sealed = term->most > 1 && regex_is_rigid(term->child) && varies(term->child);
  if (term->child->kind == TERM_CHARACTER || term->child->kind == TERM_SET)
    write_term(writer, term->child);
  else // each round of Java's possessive repeat is atomic in itself
    write_group(writer, possessive || sealed ? "(?>" : "(?:", term);
  if (term->most == REGEX_UNBOUNDED)
    buffer_add_format(writer->out, "{%u,}", term->least);
  else
    buffer_add_format(writer->out, "{%u,%u}", term->least, term->most);
  put(writer, possessive ? "+" : term->appetite == REPEAT_LAZY ? "?" : "");
  write_meter(writer);
}

static void write_literal(Writer *writer, UChar32 code) {
  if (U_IS_SURROGATE(code) || (code > 0x7F && (writer->dialect & DIALECT_PLAIN)))
    put(writer, "[^\\s\\S]");
  else
    write_character(writer, code);
}

static void write_term(Writer *writer, const Term *term) {
  if (writer->out->length > MAX_WRITTEN) report(writer, term, REGEX_TOO_LARGE, true);
  if (writer->problem->message) return;
  switch (term->kind) {
  case TERM_CHARACTER: write_literal(writer, (UChar32)term->number); break;
  case TERM_SET: write_set(writer, term->set); break;
  case TERM_SEQUENCE: write_children(writer, term, ""); break;
  case TERM_CHOICE:
    write_group(writer, "(?:", term);
    write_meter(writer);
    break;
  case TERM_CAPTURE: write_group(writer, "(", term); break;
  case TERM_ATOMIC: write_group(writer, "(?>", term); break;
  case TERM_AHEAD: write_ahead(writer, term); break;
  case TERM_BEHIND: write_behind(writer, term); break;
  case TERM_REPEAT: write_repeat(writer, term); break;
  case TERM_REFERENCE: write_reference(writer, term); break;
  case TERM_START: put(writer, start_anchor(writer, term->flags)); break;
  case TERM_LINE_END: put(writer, line_end_anchor(writer, term->flags)); break;
  case TERM_END: put(writer, "\\z"); break;
  case TERM_WORD_BOUNDARY: write_word_boundary(writer, term); break;
  case TERM_LAST_MATCH_END: write_check(writer, CHECK_LAST_MATCH_END, 0); break;
  }
}

bool regex_write(Arena *arena, const RegexTree *tree, unsigned dialect, Translation *translation,
                 RegexProblem *problem) {
  *translation = (Translation){0};
  *problem = (RegexProblem){0};
  Writer writer = {arena, buffer_new(arena), tree, dialect, 0, 0, translation, problem};
  if (dialect & DIALECT_WHOLE) put(&writer, "\\A");
  write_term(&writer, tree->root);
  if (dialect & DIALECT_WHOLE) put(&writer, "\\z");
  translation->pattern = buffer_text(writer.out);
  return !problem->message;
}
