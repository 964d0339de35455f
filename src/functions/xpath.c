// The xpath family. They differ only in what they make of the path's value.
#include "jdk/xpath.h"
#include "functions/function.h"
#include "jdk/math.h"

static const NullReason no_document = {"the XML is empty"};
static const NullReason no_path = {"the path is empty", NULL, 1};
static const NullReason bad_path = {
    "the path is not valid XPath 1.0",
    "check its brackets and quotes; functions of XPath 2.0, such as ends-with, do not exist", 1};

// Sets the call's path to work. The result is true, a NULL if there is nothing to work on, or a
// failure.
static Value evaluate(Expr *call, const Value *arguments) {
  for (size_t i = 0; i < 2; i++)
    if (value_is_null(arguments[i])) return arguments[i];
  if (!arguments[0].length) return value_null(&no_document);
  if (!arguments[1].length) return value_null(&no_path);
  if (!call->state) call->state = xpath_new(call->context->statement);
  XPath *xpath = call->state;
  if (!xpath) return call_fail(call, "libxml2 has run out of memory");
  Text path = value_as_text(arguments[1]);
  PathStatus status = xpath_compile(xpath, path);
  if (status == PATH_MALFORMED) return value_null(&bad_path);
  if (status == PATH_UNSUPPORTED) {
    error_set(call->context->error, ERROR_UNSUPPORTED, call->span,
              "%s: hivesh supports paths of up to 64 KiB and 64 levels of brackets, without the "
              "functions of XSLT such as current()",
              call->function->name);
    return value_failed();
  }
  if (xpath_evaluate(xpath, value_as_text(arguments[0]))) return value_boolean(true);
  if (xpath->problem)
    return call_fail(call, "the path '%.*s' fails: %s", TEXT_FORMAT(error_excerpt(path)),
                     xpath->problem);
  return call_fail(call, "the XML '%.*s' is malformed: %s",
                   TEXT_FORMAT(error_excerpt(value_as_text(arguments[0]))), xpath->reader.problem);
}

// Where Hive has no way to return a NULL, it fails.
static Value fail_for_null(Expr *call, Value null) {
  call_fail(call, "%s, and in Hive this function fails where it has no result",
            null.reason == &no_document || null.reason == &no_path || null.reason == &bad_path
                ? null.reason->cause
                : "an argument is NULL");
  error_hint(call->context->error, "xpath_string gives NULL instead, and can be CAST");
  return value_failed();
}

// Elements have no value of their own.
static bool node_text(XPath *xpath, xmlNode *node, Text *text) {
  if (node->type == XML_ELEMENT_NODE || node->type == XML_DOCUMENT_NODE) return false;
  if (node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE) {
    *text = xml_first_piece(node);
    return true;
  }
  xmlNodeSet alone = {.nodeNr = 1, .nodeTab = &node};
  *text = xpath_to_text(xpath, &(xmlXPathObject){.type = XPATH_NODESET, .nodesetval = &alone});
  return true;
}

static Value xpath_array(Expr *call, const Value *arguments) {
  for (size_t i = 0; i < 2; i++)
    if (value_is_null(arguments[i])) return fail_for_null(call, arguments[i]);
  Value outcome = evaluate(call, arguments);
  if (value_is_missing(outcome)) return value_is_null(outcome) ? value_items(NULL, 0) : outcome;
  XPath *xpath = call->state;
  if (xpath->result->type != XPATH_NODESET) {
    call_fail(call, "the path gives one value, and not a list of nodes");
    error_hint(call->context->error, "use xpath_string, xpath_int or xpath_boolean");
    return value_failed();
  }
  const xmlNodeSet *nodes = xpath->result->nodesetval;
  size_t found = nodes ? (size_t)nodes->nodeNr : 0;
  Value *items = call_allocate(call, found * sizeof *items);
  size_t count = 0;
  for (size_t i = 0; i < found; i++) {
    Text text;
    if (node_text(xpath, nodes->nodeTab[i], &text))
      items[count++] = value_text(text_copy(call->context->row, text));
  }
  return value_items(items, count);
}

static bool bind_xpath_array(Expr *call) {
  call->type = type_array(call->context->statement, type_of(TYPE_STRING));
  return true;
}

static Value xpath_string(Expr *call, const Value *arguments) {
  Value outcome = evaluate(call, arguments);
  if (value_is_missing(outcome)) return outcome;
  XPath *xpath = call->state;
  return call_text(call, xpath_to_text(xpath, xpath->result));
}

static Value xpath_scalar(Expr *call, const Value *arguments) {
  Value outcome = evaluate(call, arguments);
  if (value_is_missing(outcome))
    return value_is_null(outcome) ? fail_for_null(call, outcome) : outcome;
  xmlXPathObject *result = ((XPath *)call->state)->result;
  TypeKind kind = call->type->kind;
  if (kind == TYPE_BOOLEAN) return value_boolean(xmlXPathCastToBoolean(result));
  double number = xpath_to_number(result);
  switch (kind) {
  case TYPE_DOUBLE: return value_real(number);
  case TYPE_FLOAT: return value_real((float)number);
  case TYPE_BIGINT: return value_integer(java_to_long(number));
  default: return value_integer(integer_wrap(kind, java_to_int(number)));
  }
}

#define YIELDS(kind, function)                                                                     \
  .overloads = OVERLOADS({{TYPE_STRING, TYPE_STRING}, kind, function}), .nulls = NULLS_REACH_KERNEL

static const Function functions[] = {
    {.name = "xpath",
     .least = 2,
     .most = 2,
     .parameters = {{KINDS_PRIMITIVE, TYPE_STRING}},
     .count_error = ERROR_WRONG_ARGUMENTS,
     .kernel = xpath_array,
     .bind = bind_xpath_array,
     .nulls = NULLS_REACH_KERNEL},
    {.name = "xpath_string", YIELDS(TYPE_STRING, xpath_string)},
    {.name = "xpath_boolean", YIELDS(TYPE_BOOLEAN, xpath_scalar)},
    {.name = "xpath_short", YIELDS(TYPE_SMALLINT, xpath_scalar)},
    {.name = "xpath_int", YIELDS(TYPE_INT, xpath_scalar)},
    {.name = "xpath_long", YIELDS(TYPE_BIGINT, xpath_scalar)},
    {.name = "xpath_float", YIELDS(TYPE_FLOAT, xpath_scalar)},
    {.name = "xpath_double", .synonyms = {"xpath_number"}, YIELDS(TYPE_DOUBLE, xpath_scalar)},
};

const Family xpath_family = {functions, COUNT_OF(functions)};
