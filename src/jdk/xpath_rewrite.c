// This only splits an expression at its operators and brackets. libxml2 checks the rest.
#include "jdk/xpath_rewrite.h"

#include <libxml/xpathInternals.h>

#include "base/ascii.h"

typedef struct Rewriter {
  Text path;
  size_t at;
  Buffer *out;
  xmlXPathContext *context;
  int depth;
  bool sideways;
  PathStatus status;
} Rewriter;

// What each argument is converted to: s for a string, n for a number, and . for nothing.
// The last letter stands for any further arguments.
static const struct Signature {
  const char *name;
  int least, most;
  const char *conversions;
} signatures[] = {
    {"boolean", 1, 1, "."},
    {"ceiling", 1, 1, "n"},
    {"concat", 2, XPATH_MAX_LENGTH, "s"},
    {"contains", 2, 2, "s"},
    {"count", 1, 1, "."},
    {"false", 0, 0, "."},
    {"floor", 1, 1, "n"},
    {"id", 1, 1, "."},
    {"lang", 1, 1, "s"},
    {"last", 0, 0, "."},
    {"local-name", 0, 1, "."},
    {"name", 0, 1, "."},
    {"namespace-uri", 0, 1, "."},
    {"normalize-space", 0, 1, "s"},
    {"not", 1, 1, "."},
    {"number", 0, 1, "."},
    {"position", 0, 0, "."},
    {"round", 1, 1, "n"},
    {"starts-with", 2, 2, "s"},
    {"string", 0, 1, "."},
    {"string-length", 0, 1, "s"},
    {"substring", 2, 3, "sn"},
    {"substring-after", 2, 2, "s"},
    {"substring-before", 2, 2, "s"},
    {"sum", 1, 1, "."},
    {"translate", 3, 3, "s"},
    {"true", 0, 0, "."},
    // The node tests, which look like calls.
    {"comment", 0, 0, "."},
    {"node", 0, 0, "."},
    {"processing-instruction", 0, 1, "."},
    {"text", 0, 0, "."},
};

// Those of XSLT, which Java knows in any path.
static const char *const unsupported_functions[] = {"current",
                                                    "key",
                                                    "generate-id",
                                                    "system-property",
                                                    "unparsed-entity-uri",
                                                    "function-available",
                                                    "element-available",
                                                    "here"};

static void stop(Rewriter *rewriter, PathStatus status) {
  if (rewriter->status == PATH_SOUND) rewriter->status = status;
  rewriter->at = rewriter->path.length;
}

static char byte_at(const Rewriter *rewriter, size_t at) {
  return at < rewriter->path.length ? rewriter->path.bytes[at] : '\0';
}

// The next byte that is no space, or 0 at the end.
static char peek(Rewriter *rewriter) {
  while (ascii_is_space(byte_at(rewriter, rewriter->at))) rewriter->at++;
  return byte_at(rewriter, rewriter->at);
}

static Text copy(Rewriter *rewriter, size_t length) {
  Text text = text_slice(rewriter->path, rewriter->at, rewriter->at + length);
  buffer_add(rewriter->out, text);
  rewriter->at += length;
  return text;
}

static void expect(Rewriter *rewriter, char byte) {
  if (peek(rewriter) == byte)
    copy(rewriter, 1);
  else
    stop(rewriter, PATH_MALFORMED);
}

static bool starts_name(char byte) {
  return ascii_is_letter(byte) || byte == '_' || (byte & 0x80);
}

static Text next_name(const Rewriter *rewriter) {
  size_t end = rewriter->at;
  for (char byte; byte = byte_at(rewriter, end),
                  starts_name(byte) || ascii_is_digit(byte) || byte == '-' || byte == '.';)
    end++;
  return text_slice(rewriter->path, rewriter->at, end);
}

// Operands

static void rewrite_expression(Rewriter *rewriter);

static void rewrite_arguments(Rewriter *rewriter, const struct Signature *signature) {
  const char *conversion = signature->conversions;
  int count = 0;
  expect(rewriter, '(');
  for (; peek(rewriter) && peek(rewriter) != ')'; count++) {
    if (count) expect(rewriter, ',');
    if (*conversion != '.')
      buffer_add_string(rewriter->out, *conversion == 's' ? "string(" : "number(");
    rewrite_expression(rewriter);
    if (*conversion != '.') buffer_add_byte(rewriter->out, ')');
    if (conversion[1]) conversion++;
  }
  expect(rewriter, ')');
  if (count < signature->least || count > signature->most) stop(rewriter, PATH_MALFORMED);
}

static void rewrite_call(Rewriter *rewriter, Text name) {
  for (size_t i = 0; i < COUNT_OF(signatures); i++) {
    if (!text_is(name, signatures[i].name)) continue;
    rewrite_arguments(rewriter, &signatures[i]);
    return;
  }
  for (size_t i = 0; i < COUNT_OF(unsupported_functions); i++)
    if (text_is(name, unsupported_functions[i])) stop(rewriter, PATH_UNSUPPORTED);
  stop(rewriter, PATH_MALFORMED);
}

// True if it calls a function, and is no step such as text().
static bool rewrite_name(Rewriter *rewriter) {
  Text name = copy(rewriter, next_name(rewriter).length);
  if (byte_at(rewriter, rewriter->at) == ':' && byte_at(rewriter, rewriter->at + 1) != ':') {
    const char *prefix = buffer_string(rewriter->out) + rewriter->out->length - name.length;
    xmlXPathRegisterNs(rewriter->context, (const xmlChar *)prefix, (const xmlChar *)"urn:none");
  }
  if (peek(rewriter) != '(') return false;
  rewrite_call(rewriter, name);
  return !text_is(name, "text") && !text_is(name, "node");
}

static void rewrite_string(Rewriter *rewriter, char quote) {
  size_t end = text_find_byte(rewriter->path, rewriter->at + 1, quote);
  if (end == TEXT_NOWHERE)
    stop(rewriter, PATH_MALFORMED);
  else
    copy(rewriter, end + 1 - rewriter->at);
}

typedef enum OperandKind {
  OPERAND_NODES, // a location path
  OPERAND_NUMERAL,
  OPERAND_INEXACT, // a numeral that a double may not hold exactly
  OPERAND_CALL,
  OPERAND_OTHER,
} OperandKind;

// A numeral, `.` or `..`.
static OperandKind rewrite_numeral(Rewriter *rewriter) {
  size_t end = rewriter->at;
  size_t digits = 0, points = 0;
  for (char byte; byte = byte_at(rewriter, end), ascii_is_digit(byte) || byte == '.'; end++)
    byte == '.' ? points++ : digits++;
  copy(rewriter, end - rewriter->at);
  if (!digits) return OPERAND_NODES;
  return digits > 15 || points == 1 ? OPERAND_INEXACT : OPERAND_NUMERAL;
}

// All up to the next operator but `|`, or to the end of the expression.
static OperandKind rewrite_operand(Rewriter *rewriter) {
  OperandKind kind = OPERAND_OTHER;
  size_t start = rewriter->out->length;
  bool complete = false; // then a name or a * is an operator
  for (char byte; (byte = peek(rewriter)) && !strchr(",)]=!<>+-", byte);) {
    bool joins = strchr("/|@:$", byte);
    if (complete && !joins && byte != '[') break;
    complete = !joins;
    kind = byte == '(' || byte == '"' || byte == '\'' ? OPERAND_OTHER : OPERAND_NODES;
    if (byte == '(' || byte == '[') {
      copy(rewriter, 1);
      rewrite_expression(rewriter);
      expect(rewriter, byte == '(' ? ')' : ']');
    } else if (byte == '"' || byte == '\'') {
      rewrite_string(rewriter, byte);
    } else if (ascii_is_digit(byte) || byte == '.') {
      kind = rewrite_numeral(rewriter);
    } else if (starts_name(byte)) {
      Text rest = text_from(rewriter->path, rewriter->at);
      if (text_starts_with(rest, TEXT("following")) || text_starts_with(rest, TEXT("preceding")))
        rewriter->sideways |= rewriter->out->length > start;
      if (rewrite_name(rewriter)) kind = OPERAND_CALL;
    } else {
      copy(rewriter, 1);
    }
  }
  // Only the root, `/`, may end in a slash.
  Text written = text_from(buffer_text(rewriter->out), start);
  if (!complete && !text_is(written, "/")) stop(rewriter, PATH_MALFORMED);
  return kind;
}

// Expressions

typedef enum Operator {
  OPERATOR_NONE,
  OPERATOR_LOGIC,
  OPERATOR_COMPARISON,
  OPERATOR_UNEQUAL, // the one comparison that NaN passes
  OPERATOR_ARITHMETIC
} Operator;

static Operator rewrite_operator(Rewriter *rewriter) {
  char byte = peek(rewriter);
  if (!byte || strchr(",)]", byte)) return OPERATOR_NONE;
  if (strchr("=!<>", byte)) {
    copy(rewriter, byte != '=' && byte_at(rewriter, rewriter->at + 1) == '=' ? 2 : 1);
    return byte == '!' ? OPERATOR_UNEQUAL : OPERATOR_COMPARISON;
  }
  Text word = copy(rewriter, strchr("+-*", byte) ? 1 : next_name(rewriter).length);
  if (text_is(word, "and") || text_is(word, "or")) return OPERATOR_LOGIC;
  if (!strchr("+-*", byte) && !text_is(word, "div") && !text_is(word, "mod"))
    stop(rewriter, PATH_MALFORMED);
  return OPERATOR_ARITHMETIC;
}

// An operand in the output, with blanks on both sides that a conversion may overwrite.
typedef struct Operand {
  size_t start, end;
  OperandKind kind;
  bool computed;     // arithmetic is done on it
  bool faces_text;   // it is compared with nodes or a string
  bool faces_number; // it is compared with a number, and not by !=
} Operand;

#define ONLY_NUMBERS TEXT(")[number()=number()]")

static Operand add_operand(Rewriter *rewriter) {
  bool negated = peek(rewriter) == '-';
  if (negated) copy(rewriter, 1);
  buffer_add_repeated(rewriter->out, ' ', strlen(" number('"));
  Operand operand = {.start = rewriter->out->length, .computed = negated};
  operand.kind = rewrite_operand(rewriter);
  operand.end = rewriter->out->length;
  buffer_add_repeated(rewriter->out, ' ', ONLY_NUMBERS.length + 1);
  return operand;
}

static void surround(Buffer *out, Operand operand, Text before, Text after) {
  memcpy(out->bytes + operand.start - before.length, before.bytes, before.length);
  memcpy(out->bytes + operand.end, after.bytes, after.length);
}

static bool is_number(Operand operand) {
  return operand.computed || operand.kind == OPERAND_NUMERAL || operand.kind == OPERAND_INEXACT;
}

// libxml2 compares a node with a numeral by reading both in its own way, so that equal digits are
// equal. Such a numeral is left alone, and the nodes that Java reads as NaN are taken out first.
static void convert_operand(Buffer *out, Operand operand) {
  if (operand.kind == OPERAND_INEXACT) {
    if (!operand.faces_text) surround(out, operand, TEXT("number('"), TEXT("')"));
  } else if (operand.computed) {
    surround(out, operand, TEXT("number("), TEXT(")"));
  } else if (operand.kind == OPERAND_NODES && operand.faces_number) {
    surround(out, operand, TEXT("("), ONLY_NUMBERS);
  }
}

static void face(Operand *operand, Operand other, Operator comparison) {
  operand->faces_text |= !is_number(other) && other.kind != OPERAND_CALL;
  operand->faces_number |= is_number(other) && comparison == OPERATOR_COMPARISON;
}

static void rewrite_expression(Rewriter *rewriter) {
  if (++rewriter->depth > XPATH_MAX_DEPTH) stop(rewriter, PATH_UNSUPPORTED);
  Operand operand = add_operand(rewriter);
  Operator following = rewrite_operator(rewriter);
  operand.computed |= following == OPERATOR_ARITHMETIC;
  while (following != OPERATOR_NONE) {
    Operator between = following;
    Operand next = add_operand(rewriter);
    following = rewrite_operator(rewriter);
    next.computed |= between == OPERATOR_ARITHMETIC || following == OPERATOR_ARITHMETIC;
    if (between == OPERATOR_COMPARISON || between == OPERATOR_UNEQUAL) {
      face(&operand, next, between);
      face(&next, operand, between);
    }
    convert_operand(rewriter->out, operand);
    operand = next;
  }
  convert_operand(rewriter->out, operand);
  rewriter->depth--;
}

PathStatus xpath_rewrite(Buffer *out, Text path, xmlXPathContext *context, bool *sideways) {
  if (path.length > XPATH_MAX_LENGTH) return PATH_UNSUPPORTED;
  if (text_find_byte(path, 0, '\0') != TEXT_NOWHERE) return PATH_MALFORMED;
  Rewriter rewriter = {path, .out = out, .context = context};
  rewrite_expression(&rewriter);
  if (peek(&rewriter)) stop(&rewriter, PATH_MALFORMED);
  *sideways = rewriter.sideways;
  return rewriter.status;
}
