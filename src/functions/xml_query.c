// Oracle's XML extensions for Hive: XQuery, run by Saxon-HE in the JVM.
#include "functions/java_call.h"
#include "udf/jvm.h"

// What is made of a query's items. XmlQuery.java lists these too.
typedef enum XmlShape { XML_ALL, XML_FIRST, XML_EXISTS, XML_TABLE } XmlShape;

enum {
  KINDS_BINDABLE = KINDS_VOID | KIND(TYPE_BOOLEAN) | KINDS_INTEGER | KINDS_REAL | KIND(TYPE_STRING)
};

static const NullReason no_item = {"the query gives no item that can be cast to this type",
                                   "xml_query shows all its items"};
static const NullReason no_cell = {"the column's expression gives no item for this row"};

static Value xml_query(Expr *call, const Value *arguments) {
  return java_call_run(call, call->state, arguments);
}

// Java answers with one array of all the cells.
static Value xml_table(Expr *call, const Value *arguments) {
  Value cells = java_call_run(call, call->state, arguments);
  if (value_is_missing(cells)) return cells;
  return value_items(cells.items, cells.length / call->type->field_count);
}

// A struct's field, if it is a constant string; otherwise NULL.
static const Value *constant_field(const Expr *structure, size_t index) {
  if (structure->type->fields[index].type->kind != TYPE_STRING) return NULL;
  const Value *field = NULL;
  if (structure->constant && !value_is_null(*structure->slot))
    field = &structure->slot->items[index];
  else if (structure->function && text_is(TEXT("struct"), structure->function->name))
    field = call_constant(structure, index);
  return field && !value_is_null(*field) ? field : NULL;
}

// Adds a count and the first of every `step` fields of a struct, which must be constant strings.
static bool add_fields(Expr *call, Buffer *request, size_t index, size_t step, const char *wanted) {
  const Type *type = call_type(call, index);
  if (type->kind != TYPE_STRUCT || !type->field_count || type->field_count % step)
    return call_refuse_argument(call, ERROR_ARGUMENT_TYPE, index, wanted);
  wire_add_count(request, type->field_count / step);
  for (size_t i = 0; i < type->field_count; i += step) {
    const Value *field = constant_field(call->arguments[index], i);
    if (!field)
      return call_refuse(call, ERROR_ARGUMENT_TYPE,
                         "field %zu of argument %zu must be a constant string", i + 1, index + 1);
    wire_add_text(request, value_as_text(*field));
  }
  return true;
}

static bool add_namespaces(Expr *call, Buffer *request, bool given) {
  const char *wanted = "struct('prefix', 'uri', ...)";
  if (!given) {
    wire_add_count(request, 0);
    return true;
  }
  return call_type(call, 0)->field_count % 2
             ? call_refuse_argument(call, ERROR_ARGUMENT_TYPE, 0, wanted)
             : add_fields(call, request, 0, 1, wanted);
}

static bool add_variables(Expr *call, Buffer *request, size_t index) {
  const Type *type = call_type(call, index);
  if (type_in(type, KINDS_STRING | KINDS_VOID)) {
    call_convert(call, index, type_of(TYPE_STRING));
    wire_add_count(request, 0);
    return true;
  }
  if (!add_fields(call, request, index, 2, "XML in a string, or struct('name', value, ...)"))
    return false;
  for (size_t i = 1; i < type->field_count; i += 2)
    if (!type_in(type->fields[i].type, KINDS_BINDABLE))
      return call_refuse(call, ERROR_ARGUMENT_TYPE,
                         "a variable must be a string, a boolean, an integer, a float or a "
                         "double, not %s",
                         type_name(call->context->statement, type->fields[i].type));
  return true;
}

static bool add_query(Expr *call, Buffer *request, size_t index) {
  const Value *query = call_constant(call, index);
  if (!query || value_is_null(*query) || !type_in(call_type(call, index), KINDS_STRING)) {
    call_refuse(call, ERROR_ARGUMENT_TYPE, "the query must be a constant string");
    return error_hint(call->context->error, "unlike in xpath, it comes before the XML");
  }
  wire_add_text(request, value_as_text(*query));
  return true;
}

static bool add_columns(Expr *call, Buffer *request, size_t index) {
  if (index < call->count) return add_fields(call, request, index, 1, "struct('expression', ...)");
  bool is_table = call->function->variant == XML_TABLE;
  wire_add_count(request, is_table);
  if (is_table) wire_add_text(request, TEXT("."));
  return true;
}

// `query` is the index of that argument.
static bool open_query(Expr *call, size_t query, const Type *answer) {
  Buffer *request = java_call_request(call, JAVA_OPEN_XML);
  wire_add_text(request, jvm_saxon_jar());
  // The same on all the threads of a statement, which warn only once between them.
  wire_add_count(request, (size_t)call->context->settings->now_milliseconds);
  wire_add_count(request, (size_t)call->function->variant);
  wire_add_count(request, call->function->variant == XML_FIRST ? answer->kind : TYPE_STRING);
  bridge_add_paths(request, call->context->settings->resources, RESOURCE_FILE);
  WireReader reply;
  if (!add_namespaces(call, request, query > 0) || !add_variables(call, request, query + 1) ||
      !add_query(call, request, query) || !add_columns(call, request, query + 2) ||
      !java_call_ask(call, request, ERROR_WRONG_ARGUMENTS, &reply))
    return false;
  JavaCall *java = call->state =
      java_call_open(call, &reply, call->function->table_function ? &no_cell : &no_item);
  java->first = query + 1;
  java->end = query + 2;
  java->result = answer;
  return true;
}

static bool bind_xml_query(Expr *call) {
  if (!call->type) call->type = type_array(call->context->statement, type_of(TYPE_STRING));
  return open_query(call, 0, call->type);
}

static bool bind_xml_table(Expr *call) {
  Arena *arena = call->context->statement;
  size_t query = call_type(call, 0)->kind == TYPE_STRUCT;
  if (call->count < query + 2 || call->count > query + 3)
    return call_refuse(call, ERROR_ARGUMENT_COUNT,
                       "takes [namespaces,] query, bindings[, columns]");
  if (!open_query(call, query, type_array(arena, type_of(TYPE_STRING)))) return false;
  size_t count = call->count > query + 2 ? call_type(call, query + 2)->field_count : 1;
  call->type = type_string_tuple(arena, count);
  return true;
}

#define XML_FUNCTION(shape, kind)                                                                  \
  .least = 2, .most = 2, .result = (kind), .kernel = xml_query, .bind = bind_xml_query,            \
  .variant = (shape), .nulls = NULLS_REACH_KERNEL

static const Function functions[] = {
    {"xml_query", XML_FUNCTION(XML_ALL, TYPE_NONE)},
    {"xml_exists", XML_FUNCTION(XML_EXISTS, TYPE_BOOLEAN)},
    {"xml_query_as_string", XML_FUNCTION(XML_FIRST, TYPE_STRING)},
    {"xml_query_as_boolean", XML_FUNCTION(XML_FIRST, TYPE_BOOLEAN)},
    {"xml_query_as_tinyint", XML_FUNCTION(XML_FIRST, TYPE_TINYINT)},
    {"xml_query_as_smallint", XML_FUNCTION(XML_FIRST, TYPE_SMALLINT)},
    {"xml_query_as_int", XML_FUNCTION(XML_FIRST, TYPE_INT)},
    {"xml_query_as_bigint", XML_FUNCTION(XML_FIRST, TYPE_BIGINT)},
    {"xml_query_as_float", XML_FUNCTION(XML_FIRST, TYPE_FLOAT)},
    {"xml_query_as_double", XML_FUNCTION(XML_FIRST, TYPE_DOUBLE)},
    {"xml_table", .least = 2, .most = 4, .kernel = xml_table, .bind = bind_xml_table,
     .variant = XML_TABLE, .nulls = NULLS_REACH_KERNEL, .table_function = true},
};

const Family xml_query_family = {functions, COUNT_OF(functions)};
