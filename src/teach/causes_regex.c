// The traps of writing a regular expression in a string literal.
#include "teach/causes.h"

bool takes_regex(const Step *call, size_t index) {
  static const struct {
    const char *function;
    size_t index;
  } patterns[] = {{"regexp_extract", 1}, {"regexp_replace", 1}, {"rlike", 1},
                  {"regexp", 1},         {"split", 1},          {"str_to_map", 1},
                  {"str_to_map", 2},     {"parse_url", 2},      {"spark.parse_url", 2}};
  for (size_t i = 0; i < COUNT_OF(patterns); i++)
    if (index == patterns[i].index && step_is_call(call, patterns[i].function)) return true;
  return false;
}

// Whether a regex gives `\` and this character a meaning that a string literal takes away.
static bool loses_meaning(char escaped, bool in_class) {
  if (!escaped) return false;
  if (strchr("dDsSwWhHpPQEx[]", escaped)) return true;
  return !in_class && strchr("bBAzZ.?*+(){}|^$", escaped);
}

static void trap_of_backslash(Inquiry *inquiry, Step *call, size_t index, Text literal) {
  Buffer *mended = buffer_new(inquiry->row);
  char lost = 0;
  size_t offset = 0; // in the value, while nothing is lost
  bool in_class = false;
  for (size_t at = 0; at < literal.length; at++) {
    char byte = literal.bytes[at];
    if (byte == '\\' && at + 1 < literal.length) {
      buffer_add_byte(mended, byte);
      byte = literal.bytes[++at];
      if (loses_meaning(byte, in_class)) {
        buffer_add_byte(mended, '\\');
        if (!lost) lost = byte;
      }
    } else if (byte == '[' || byte == ']') {
      in_class = byte == '[' && literal.bytes[at - 1] != '\\';
    }
    buffer_add_byte(mended, byte);
    offset += at > 0 && !lost;
  }
  if (!lost) return;
  Finding *finding =
      finding_of_trap(inquiry, call, "the regex has lost a backslash", index, offset);
  finding_detail(inquiry, finding, "'\\%c' loses its backslash in a string", lost);
  finding_replace(inquiry, finding, index, buffer_text(mended));
}

static void trap_of_delimiter(Inquiry *inquiry, Step *call, size_t index) {
  static const char *const delimiters[][2] = {
      {".", "the delimiter is a regex, where . is any character"},
      {"|", "the delimiter is a regex, where | means or"},
      {"||", "the delimiter is a regex, where | means or"},
      {"$", "the delimiter is a regex, where $ is the end"},
      {"^", "the delimiter is a regex, where ^ is the start"},
  };
  Text pattern = step_argument_text(call, index);
  for (size_t i = 0; i < COUNT_OF(delimiters); i++) {
    if (!text_is(pattern, delimiters[i][0])) continue;
    Finding *finding = finding_of_trap(inquiry, call, delimiters[i][1], index, 0);
    finding_replace(inquiry, finding, index,
                    literal_for(inquiry->row, regex_for(inquiry->row, pattern)));
  }
}

void traps_of_regex(Inquiry *inquiry, Step *step) {
  for (size_t i = 1; i < step->count && i <= 2; i++) {
    if (!step_is_literal(step->arguments[i]) || !takes_regex(step, i)) continue;
    size_t before = inquiry->count;
    Text literal = inquiry_spelling(inquiry, step, i);
    if (literal.length && (literal.bytes[0] == '\'' || literal.bytes[0] == '"') &&
        text_find_byte(literal, 0, '\\') != TEXT_NOWHERE)
      trap_of_backslash(inquiry, step, i, literal);
    if (inquiry->count == before &&
        (step_is_call(step, "split") || step_is_call(step, "str_to_map")))
      trap_of_delimiter(inquiry, step, i);
  }
}
