// The syntax tree. It lives in the arena given to the parser. Names are in lower case and without
// backticks, and strings have had their escapes read.
#pragma once

#include "base/error.h"
#include "types/value.h"

// The deepest that expressions, types and queries may nest.
enum { SYNTAX_MAX_DEPTH = 1000 };

typedef struct Name {
  Text text; // NULL bytes where the name was left out
  Span span;
} Name;

typedef struct NameList {
  Name *items;
  size_t count;
} NameList;

typedef struct Node Node;

typedef struct NodeList {
  Node **items;
  size_t count;
} NodeList;

// Operators and special forms are calls, under these names:
//   + - * / % div & | ^ ~ negative positive concat (for ||) index (for [])
//   = <> < <= > >= <=> and or not (`and` and `or` take two or more arguments)
//   isnull isnotnull istrue isnottrue isfalse isnotfalse like rlike
//   in(x, a, ...)  between(x, low, high)  likeany(x, a, ...)  likeall(x, a, ...)
//   when(condition, result, ...[, otherwise])  case(x, match, result, ...[, otherwise])
//   struct(a, b) for (a, b);  trim, ltrim, rtrim(text, characters) for TRIM(... FROM ...)
//   year ... second for EXTRACT;  floor_year ... floor_second for floor(x TO unit)
//   internal_interval('day to second', x) for INTERVAL x DAY TO SECOND, the unit in the singular
// NOT IN, IS DISTINCT FROM and the like are `not` around the plain form.
typedef enum NodeKind {
  NODE_LITERAL, // `value` of `type`; `name` is the spelling of a number or a string
  NODE_COLUMN,  // `name`
  NODE_FIELD,   // arguments[0].name: a table's column or a struct's field
  NODE_STAR,    // `*`, or `name.*`
  NODE_CALL,    // name(arguments); a qualified name keeps its dot: "url.part"
  NODE_CAST,    // arguments[0] as `type`
} NodeKind;

struct Node {
  NodeKind kind;
  Span span; // all of the expression
  Name name; // for an operator, the span is the operator's
  NodeList arguments;
  const Type *type;
  Value value;
  bool distinct; // f(DISTINCT ...)
  bool star;     // f(*)
  int depth;
};

typedef struct Query Query;

typedef struct SelectItem {
  Node *expression;
  NameList aliases; // none, one, or those of AS (a, b)
} SelectItem;

typedef struct LateralView {
  Node *call;
  bool outer;
  Name alias;
  NameList columns; // may be empty
} LateralView;

typedef struct TableName {
  Name database; // usually left out
  Name table;
} TableName;

typedef struct From {
  TableName table; // or else
  Query *subquery;
  Name alias;
  LateralView *views;
  size_t view_count;
} From;

typedef enum NullOrder { NULLS_BY_DEFAULT, NULLS_FIRST, NULLS_LAST } NullOrder;

typedef struct OrderItem {
  Node *expression;
  bool descending;
  NullOrder nulls;
} OrderItem;

typedef struct CommonTable {
  Name name;
  NameList columns; // may be empty
  Query *query;
} CommonTable;

typedef enum QueryKind { QUERY_SELECT, QUERY_UNION, QUERY_VALUES } QueryKind;

struct Query {
  QueryKind kind;
  Span span;
  int depth;
  CommonTable *with;
  size_t with_count;
  bool distinct; // SELECT DISTINCT, or UNION without ALL

  // QUERY_SELECT
  SelectItem *items;
  size_t item_count;
  From *from; // may be NULL, as may `where` and `having`
  Node *where;
  NodeList group_by;
  Node *having;

  // QUERY_UNION: two or more. A run of the same operator is one list.
  Query **branches;
  size_t branch_count;

  // QUERY_VALUES
  NodeList *rows;
  size_t row_count;

  OrderItem *order_by;
  size_t order_count;
  bool has_limit;
  uint64_t limit;
  uint64_t offset;
};

typedef struct ColumnDefinition {
  Name name;
  const Type *type;
  Text comment; // NULL bytes if none
} ColumnDefinition;

typedef struct ColumnList {
  ColumnDefinition *items;
  size_t count;
} ColumnList;

typedef struct Property {
  Text key;
  Text value;
  Span span;
} Property;

typedef struct PropertyList {
  Property *items;
  size_t count;
} PropertyList;

// A clause that was left out has NULL bytes.
typedef struct CreateTable {
  bool temporary;
  bool external;
  ColumnList columns;
  Text serde; // the class of ROW FORMAT SERDE
  // WITH SERDEPROPERTIES, or the clauses of ROW FORMAT DELIMITED under Hive's keys: field.delim,
  // escape.delim, collection.delim, mapkey.delim, line.delim, serialization.null.format.
  PropertyList serde_properties;
  Name stored_as;
  Text location;
  PropertyList table_properties;
  TableName like; // CREATE TABLE t LIKE other
} CreateTable;

typedef enum StatementKind {
  STATEMENT_QUERY,             // query
  STATEMENT_CREATE_TABLE,      // table, create, if_clause; query for AS SELECT
  STATEMENT_DROP_TABLE,        // table, if_clause
  STATEMENT_TRUNCATE_TABLE,    // table
  STATEMENT_LOAD,              // table, text (the path), local, overwrite
  STATEMENT_INSERT,            // table, insert_columns, overwrite, query
  STATEMENT_DESCRIBE_TABLE,    // table
  STATEMENT_SHOW_TABLES,       // text (the pattern, if any), table.database
  STATEMENT_SHOW_DATABASES,    // text (the pattern, if any)
  STATEMENT_SHOW_FUNCTIONS,    // text (the pattern, if any)
  STATEMENT_DESCRIBE_FUNCTION, // name (in the case typed), extended
  STATEMENT_USE,               // name
  STATEMENT_CREATE_MACRO,      // name, parameters, body
  STATEMENT_DROP_MACRO,        // name, if_clause
  STATEMENT_CREATE_FUNCTION,   // name, text (the class), resources
  STATEMENT_DROP_FUNCTION,     // name, if_clause
} StatementKind;

typedef struct Statement {
  StatementKind kind;
  Query *query;
  TableName table;
  CreateTable *create;
  Name name;
  Text text;
  Span text_span;
  NameList insert_columns;
  ColumnList parameters;
  Node *body;
  PropertyList resources; // of USING: the key is jar, file or archive, and the value a path
  bool if_clause;         // IF EXISTS, or IF NOT EXISTS
  bool local;
  bool overwrite;
  bool extended;
} Statement;
