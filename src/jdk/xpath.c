#include "jdk/xpath.h"

#include <libxml/xpathInternals.h>
#include <math.h>

#include "base/utf8.h"
#include "jdk/number.h"

// Conversions

// Takes the string, which libxml2 made. Only digits, a point and a minus make a number.
static double string_to_number(xmlChar *string) {
  Text text = text_trim(text_of(string ? (const char *)string : ""));
  double number;
  bool plain = text.length && strspn(text.bytes, "-.0123456789") == text.length;
  if (!plain || !number_parse(text, false, &number)) number = NAN;
  xmlFree(string);
  return number;
}

double xpath_to_number(xmlXPathObject *value) {
  bool is_text = value->type == XPATH_NODESET || value->type == XPATH_STRING;
  return is_text ? string_to_number(xmlXPathCastToString(value)) : xmlXPathCastToNumber(value);
}

// The shortest digits that read back, and never an exponent.
static void add_number(Buffer *out, double number) {
  ShortestDecimal decimal = number_shortest(fabs(number), false);
  for (; decimal.digits % 10 == 0; decimal.digits /= 10) decimal.exponent++;
  char space[24];
  const char *start = number_write_digits(space + sizeof space, decimal.digits);
  Text digits = {start, (size_t)(space + sizeof space - start)};
  size_t places = (size_t)GREATER(-decimal.exponent, 0);
  size_t whole = digits.length - LESSER(places, digits.length);
  if (number < 0) buffer_add_byte(out, '-');
  buffer_add(out, whole ? text_slice(digits, 0, whole) : TEXT("0"));
  if (places) buffer_add_byte(out, '.');
  buffer_add_repeated(out, '0', places ? places + whole - digits.length : (size_t)decimal.exponent);
  buffer_add(out, text_from(digits, whole));
}

Text xpath_to_text(XPath *xpath, xmlXPathObject *value) {
  xpath->scratch.length = 0;
  if (value->type == XPATH_NUMBER && isfinite(value->floatval) && value->floatval != 0) {
    add_number(&xpath->scratch, value->floatval);
  } else {
    xmlChar *string = xmlXPathCastToString(value);
    if (string) buffer_add_string(&xpath->scratch, (const char *)string);
    xmlFree(string);
  }
  return buffer_text(&xpath->scratch);
}

// The functions in which Java differs. xpath_rewrite has counted and converted their arguments.

static XPath *owner_of(xmlXPathParserContext *stack) {
  return stack->context->funcLookupData;
}

// The only argument, or else the context node. The caller frees it.
static xmlXPathObject *pop_subject(xmlXPathParserContext *stack, int count) {
  return count ? valuePop(stack) : xmlXPathNewNodeSet(stack->context->node);
}

// It stays in the scratch buffer too.
static Text pop_text(xmlXPathParserContext *stack, int count) {
  xmlXPathObject *subject = pop_subject(stack, count);
  if (!subject) return TEXT("");
  Text text = xpath_to_text(owner_of(stack), subject);
  xmlXPathFreeObject(subject);
  return text;
}

static void push_text(xmlXPathParserContext *stack, Text text) {
  valuePush(stack, xmlXPathWrapString(xmlStrndup((const xmlChar *)text.bytes, (int)text.length)));
}

static void call_string(xmlXPathParserContext *stack, int count) {
  push_text(stack, pop_text(stack, count));
}

static void call_number(xmlXPathParserContext *stack, int count) {
  xmlXPathObject *subject = pop_subject(stack, count);
  valuePush(stack, xmlXPathNewFloat(subject ? xpath_to_number(subject) : NAN));
  xmlXPathFreeObject(subject);
}

static void call_sum(xmlXPathParserContext *stack, int count) {
  xmlNodeSet *nodes = xmlXPathPopNodeSet(stack);
  double sum = 0;
  for (int i = 0; nodes && i < nodes->nodeNr; i++)
    sum += string_to_number(xmlXPathCastNodeToString(nodes->nodeTab[i]));
  xmlXPathFreeNodeSet(nodes);
  valuePush(stack, xmlXPathNewFloat(sum));
}

static void call_name(xmlXPathParserContext *stack, int count) {
  if (!count) valuePush(stack, pop_subject(stack, count));
  const xmlNodeSet *nodes = xmlXPathStackIsNodeSet(stack) ? stack->value->nodesetval : NULL;
  const char *prefixed = nodes && nodes->nodeNr ? xml_prefixed_name(nodes->nodeTab[0]) : NULL;
  if (!prefixed) {
    xmlXPathLocalNameFunction(stack, 1);
    return;
  }
  xmlXPathFreeObject(valuePop(stack));
  push_text(stack, text_of(prefixed));
}

// These two count UTF-16 units.

static void call_string_length(xmlXPathParserContext *stack, int count) {
  Text text = pop_text(stack, count);
  size_t units = 0;
  for (size_t at = 0; at < text.length;) units += utf8_next(text, &at) > 0xFFFF ? 2 : 1;
  valuePush(stack, xmlXPathNewFloat((double)units));
}

static void call_substring(xmlXPathParserContext *stack, int count) {
  double length = count > 2 ? floor(xmlXPathPopNumber(stack) + 0.5) : INFINITY;
  double from = floor(xmlXPathPopNumber(stack) + 0.5);
  double until = count > 2 ? from + length : INFINITY;
  Text text = pop_text(stack, 1);
  // The part is gathered in the text's own bytes, and is never longer than what has been read.
  char *part = owner_of(stack)->scratch.bytes;
  size_t size = 0;
  for (size_t at = 0, unit = 1; at < text.length; unit++) {
    uint32_t character = utf8_next(text, &at);
    bool first = (double)unit >= from && (double)unit < until;
    unit += character > 0xFFFF;
    bool last = (double)unit >= from && (double)unit < until;
    if (first || last) size += utf8_encode(first && last ? character : '?', part + size);
  }
  push_text(stack, text_slice(text, 0, size));
}

static xmlXPathFunction find_function(void *xpath, const xmlChar *name, const xmlChar *space) {
  static const struct {
    const char *name;
    xmlXPathFunction function;
  } ours[] = {{"string", call_string},
              {"number", call_number},
              {"sum", call_sum},
              {"name", call_name},
              {"string-length", call_string_length},
              {"substring", call_substring}};
  for (size_t i = 0; !space && i < COUNT_OF(ours); i++)
    if (strcmp((const char *)name, ours[i].name) == 0) return ours[i].function;
  return NULL;
}

// Paths

static void note_error(void *data, xmlError *error) {
  XPath *xpath = data;
  if (xpath->problem) return;
  switch (error->code - XML_XPATH_EXPRESSION_OK) {
  case XPATH_INVALID_TYPE: xpath->problem = "it has a value where nodes are needed"; break;
  case XPATH_INVALID_CTXT_SIZE:
  case XPATH_INVALID_CTXT_POSITION:
    xpath->problem = "position() and last() belong in a [predicate]";
    break;
  case XPATH_UNDEF_VARIABLE_ERROR: xpath->problem = "it has a $variable, and none is set"; break;
  case XPATH_OP_LIMIT_EXCEEDED:
    xpath->problem = "it takes more steps in this document than hivesh's limit allows";
    break;
  default: break;
  }
}

static void free_xpath(void *handle) {
  XPath *xpath = handle;
  xmlXPathFreeObject(xpath->result);
  xmlXPathFreeCompExpr(xpath->compiled);
  xmlXPathFreeContext(xpath->context);
  xml_reader_free(&xpath->reader);
  buffer_free(&xpath->source);
  buffer_free(&xpath->scratch);
}

XPath *xpath_new(Arena *owner) {
  xml_start();
  XPath *xpath = ARENA_NEW(owner, XPath);
  arena_on_reset(owner, free_xpath, xpath);
  xpath->context = xmlXPathNewContext(NULL);
  if (!xpath->context) return NULL;
  xpath->context->error = (xmlStructuredErrorFunc)note_error;
  xpath->context->userData = xpath;
  xmlXPathRegisterFuncLookup(xpath->context, find_function, xpath);
  xmlXPathContextSetCache(xpath->context, 1, -1, 0);
  return xpath;
}

PathStatus xpath_compile(XPath *xpath, Text path) {
  if (text_equal(path, buffer_text(&xpath->source))) return xpath->status;
  xpath->source.length = 0;
  buffer_add(&xpath->source, path);
  xmlXPathFreeCompExpr(xpath->compiled);
  xpath->compiled = NULL;
  xpath->scratch.length = 0;
  // Without brackets libxml2 would hand a simple path to its streaming matcher, which has other
  // rules.
  buffer_add_byte(&xpath->scratch, '(');
  xpath->status = xpath_rewrite(&xpath->scratch, path, xpath->context, &xpath->sideways);
  buffer_add_byte(&xpath->scratch, ')');
  if (xpath->status != PATH_SOUND) return xpath->status;
  xpath->compiled =
      xmlXPathCtxtCompile(xpath->context, (const xmlChar *)buffer_string(&xpath->scratch));
  if (!xpath->compiled) xpath->status = PATH_MALFORMED;
  return xpath->status;
}

// The steps from node to node that an evaluation may take: a few seconds' worth. After a step
// sideways libxml2 compares each node with all that it has found, which it does not count.
static unsigned long most_steps(const XPath *xpath) {
  const int64_t plain = 200000000, comparisons = 2000000000, for_each_element = 20;
  if (!xpath->sideways) return (unsigned long)plain;
  int64_t elements = GREATER(xpath->reader.elements, 1);
  int64_t allowed = GREATER(comparisons / elements, for_each_element * elements);
  return (unsigned long)LESSER(allowed, plain);
}

xmlXPathObject *xpath_evaluate(XPath *xpath, Text xml) {
  xmlXPathFreeObject(xpath->result);
  xpath->result = NULL;
  xpath->problem = NULL;
  xmlDoc *document = xml_read(&xpath->reader, xml);
  if (!document) return NULL;
  xpath->context->doc = document;
  xpath->context->node = (xmlNode *)document;
  xpath->context->opCount = 0;
  xpath->context->opLimit = most_steps(xpath);
  xpath->result = xmlXPathCompiledEval(xpath->compiled, xpath->context);
  if (!xpath->result && !xpath->problem) xpath->problem = "libxml2 cannot evaluate it";
  return xpath->result;
}
