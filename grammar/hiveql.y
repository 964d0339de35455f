// The part of HiveQL that hivesh runs, for the lemon parser generator. Each action is one call to a
// builder (src/syntax/builder.h). What Hive has beyond this is named in src/syntax/missing.c.

%name Hiveql
%token_prefix TOKEN_
%token_type {Token}
%extra_context {Builder *builder}
%stack_size 12000
%start_symbol input

%include {
#define NDEBUG
#include "syntax/automaton.h"
static void note_expected(void *parser, TokenSet *expected);
}

%syntax_error { builder->stuck = true; note_expected(yypParser, &builder->expected); }
%stack_overflow { builder_refuse_depth(builder, builder->current.span); }

// No rule takes these: text that is no token, and reserved words that only other statements use.
%token INVALID RESERVED.

// Words that Hive does not reserve are names wherever they cannot be keywords.
%fallback NAME
  ARCHIVE ASC COLLECTION COMMENT DATA DATABASES DAY DAYOFWEEK DEFINED DELIMITED DESC ESCAPED FIELDS
  FILE FIRST FORMAT FUNCTIONS HOUR INPATH INPUTFORMAT ITEMS JAR KEYS LAST LIMIT LINES LOAD LOCATION
  MINUTE MONTH NULLS OFFSET OUTPUTFORMAT OVERWRITE PURGE QUARTER SECOND SERDE SERDEPROPERTIES SHOW
  STORED STRING STRUCT TABLES TBLPROPERTIES TEMPORARY TERMINATED TINYINT TRIM UNKNOWN USE VIEW WEEK
  YEAR.

// Loosest first. A rule marked [LOOSEST] gives way to a longer one.
%nonassoc LOOSEST.
%left OR.
%left AND.
%right NOT.
%left BAR.
%left AMPERSAND.
%left CONCAT.
%left PLUS MINUS.
%left STAR SLASH PERCENT DIV.
%left CARET.
%nonassoc RIGHT_PAREN TO.

// Lemon cannot tell apart overlapping classes, or a class and its member, in one place.
%token_class comparison LESS|LESS_EQUAL|GREATER|GREATER_EQUAL.
%token_class equality_operator EQUAL|NOT_EQUAL|NULL_SAFE_EQUAL.
%token_class floor_unit YEAR|QUARTER|MONTH|WEEK|DAY|HOUR|MINUTE|SECOND.
%token_class extract_unit YEAR|QUARTER|MONTH|WEEK|DAY|DAYOFWEEK|HOUR|MINUTE|SECOND.
%token_class plain_type BOOLEAN|TINYINT|SMALLINT|INT|INTEGER|BIGINT|FLOAT|REAL|STRING|BINARY|DATE
                       |TIMESTAMP.
%token_class function_word IF|ARRAY|MAP|BOOLEAN|SMALLINT|INT|INTEGER|BIGINT|FLOAT|REAL|DOUBLE|BINARY.
%token_class operator_word PLUS|MINUS|STAR|SLASH|PERCENT|DIV|AMPERSAND|BAR|CARET|TILDE|CONCAT|EQUAL
                          |NOT_EQUAL|NULL_SAFE_EQUAL|LESS|LESS_EQUAL|GREATER|GREATER_EQUAL|AND|OR|NOT
                          |LIKE|RLIKE|IN|BETWEEN|CASE|WHEN|FLOOR|EXTRACT|CURRENT_DATE
                          |CURRENT_TIMESTAMP|DATE|TIMESTAMP.

// Statements

input ::= statement.

statement ::= query(Q). { build_query_statement(builder, Q); }
statement ::= insert(Q). { build_insert(builder, NULL, Q); }
statement ::= with(W) insert(Q). { build_insert(builder, W, Q); }
statement ::= LOAD DATA local(L) INPATH QUOTED(P) overwrite(O) INTO TABLE target.
  { build_load(builder, L, P, O); }
statement ::= create_table table_definition create_as(Q). { build_create_table(builder, Q); }
statement ::= create_table LIKE table_name(T) storage. { build_create_like(builder, T); }
statement ::= DROP TABLE if_exists target purge. { build_statement(builder, STATEMENT_DROP_TABLE); }
statement ::= TRUNCATE table_word target. { build_statement(builder, STATEMENT_TRUNCATE_TABLE); }
statement ::= describe target. { build_statement(builder, STATEMENT_DESCRIBE_TABLE); }
statement ::= describe FUNCTION function_name(N). { build_describe_function(builder, N, false); }
statement ::= describe FUNCTION EXTENDED function_name(N).
  { build_describe_function(builder, N, true); }
statement ::= SHOW TABLES in_database table_pattern(P).
  { build_show(builder, STATEMENT_SHOW_TABLES, P); }
statement ::= SHOW DATABASES pattern(P). { build_show(builder, STATEMENT_SHOW_DATABASES, P); }
statement ::= SHOW FUNCTIONS pattern(P). { build_show(builder, STATEMENT_SHOW_FUNCTIONS, P); }
statement ::= USE NAME(N). { build_named_statement(builder, STATEMENT_USE, N); }
statement ::= CREATE TEMPORARY MACRO NAME(N) LEFT_PAREN parameters(P) RIGHT_PAREN expression(E).
  { build_create_macro(builder, N, P, E); }
statement ::= DROP TEMPORARY MACRO if_exists NAME(N).
  { build_named_statement(builder, STATEMENT_DROP_MACRO, N); }
statement ::= CREATE TEMPORARY FUNCTION NAME(N) AS QUOTED(C) using.
  { build_create_function(builder, N, C); }
statement ::= DROP TEMPORARY FUNCTION if_exists NAME(N).
  { build_named_statement(builder, STATEMENT_DROP_FUNCTION, N); }

using ::= .
using ::= USING resources.
resources ::= resource.
resources ::= resources COMMA resource.
resource ::= JAR|FILE|ARCHIVE(K) QUOTED(P). { build_resource(builder, K, P); }

describe ::= DESCRIBE|DESC.
table_word ::= .
table_word ::= TABLE.
purge ::= .
purge ::= PURGE.
target ::= table_name(T). { build_target(builder, T); }
if_exists ::= .
if_exists ::= IF EXISTS. { build_if_clause(builder); }
if_not_exists ::= .
if_not_exists ::= IF NOT EXISTS. { build_if_clause(builder); }
in_database ::= .
in_database ::= IN|FROM NAME(N). { build_database(builder, N); }

%type local {bool}
local(A) ::= . { A = false; }
local(A) ::= LOCAL. { A = true; }

%type overwrite {bool}
overwrite(A) ::= . { A = false; }
overwrite(A) ::= OVERWRITE. { A = true; }

pattern(A) ::= . { A = NO_TOKEN; }
pattern(A) ::= LIKE QUOTED|NAME(P). { A = P; }
table_pattern(A) ::= pattern(A).
table_pattern(A) ::= QUOTED|NAME(A).

%type function_name {Name}
function_name(A) ::= function_word(N). { A = build_name_as_typed(builder, NO_TOKEN, N); }
function_name(A) ::= operator_word(N). { A = build_name_as_typed(builder, NO_TOKEN, N); }
function_name(A) ::= NAME(N). { A = build_name_as_typed(builder, NO_TOKEN, N); }
function_name(A) ::= QUOTED(N). { A = build_name_as_typed(builder, NO_TOKEN, N); }
function_name(A) ::= NAME(Q) DOT NAME(N). { A = build_name_as_typed(builder, Q, N); }

%type table_name {TableName *}
table_name(A) ::= NAME(T). { A = build_table_name(builder, NO_TOKEN, T); }
table_name(A) ::= NAME(D) DOT NAME(T). { A = build_table_name(builder, D, T); }

%type names {NameList}
names(A) ::= NAME(N). { A = build_names(builder, (NameList){0}, N); }
names(A) ::= names(L) COMMA NAME(N). { A = build_names(builder, L, N); }

%type column_names {NameList}
column_names(A) ::= . { A = (NameList){0}; }
column_names(A) ::= LEFT_PAREN names(L) RIGHT_PAREN. { A = L; }

%type insert {Query *}
insert(A) ::= insert_head body(Q). { A = Q; }
insert(A) ::= insert_into body(Q). { A = Q; }
insert(A) ::= FROM from(F) insert_any select_list(S) where(W) group_by(G) having(H) order_by(O)
              limit(L).
  { A = build_ordered(builder, build_select(S, F, W, G, H), O, L); }

// A plain INSERT INTO stands apart, as a parenthesis after it may open the columns or the query.
insert_into ::= INSERT INTO table_word target.
insert_head ::= insert_into LEFT_PAREN names(L) RIGHT_PAREN. { build_insert_columns(builder, L); }
insert_head ::= INSERT OVERWRITE TABLE target if_not_exists. { build_insert_overwrite(builder); }
insert_any ::= insert_into.
insert_any ::= insert_head.

// CREATE TABLE

create_table ::= CREATE temporary(T) external(E) TABLE if_not_exists target.
  { build_create_start(builder, T, E); }

%type temporary {bool}
temporary(A) ::= . { A = false; }
temporary(A) ::= TEMPORARY. { A = true; }

%type external {bool}
external(A) ::= . { A = false; }
external(A) ::= EXTERNAL. { A = true; }

%type create_as {Query *}
create_as(A) ::= . { A = NULL; }
create_as(A) ::= AS body(Q). { A = Q; }
create_as(A) ::= AS with(W) body(Q). { A = build_with(builder, W, Q); }

table_definition ::= table_columns comment storage.
storage ::= row_format stored_as location table_properties.

table_columns ::= .
table_columns ::= LEFT_PAREN columns(L) RIGHT_PAREN. { build_table_columns(builder, L); }

%type columns {ColumnList}
columns(A) ::= NAME(N) type(T) comment(C). { A = build_columns(builder, (ColumnList){0}, N, T, C); }
columns(A) ::= columns(L) COMMA NAME(N) type(T) comment(C).
  { A = build_columns(builder, L, N, T, C); }

%type parameters {ColumnList}
parameters(A) ::= . { A = (ColumnList){0}; }
parameters(A) ::= columns(A).

comment(A) ::= . { A = NO_TOKEN; }
comment(A) ::= COMMENT QUOTED(C). { A = C; }

row_format ::= .
row_format ::= ROW FORMAT DELIMITED fields collection_items map_keys lines null_text.
row_format ::= ROW FORMAT SERDE QUOTED(S). { build_serde(builder, S, (PropertyList){0}); }
row_format ::= ROW FORMAT SERDE QUOTED(S) WITH SERDEPROPERTIES LEFT_PAREN properties(P) RIGHT_PAREN.
  { build_serde(builder, S, P); }

fields ::= .
fields ::= field_delimiter.
fields ::= field_delimiter ESCAPED BY QUOTED(V). { build_delimiter(builder, "escape.delim", V); }
field_delimiter ::= FIELDS TERMINATED BY QUOTED(V). { build_delimiter(builder, "field.delim", V); }
collection_items ::= .
collection_items ::= COLLECTION ITEMS TERMINATED BY QUOTED(V).
  { build_delimiter(builder, "collection.delim", V); }
map_keys ::= .
map_keys ::= MAP KEYS TERMINATED BY QUOTED(V). { build_delimiter(builder, "mapkey.delim", V); }
lines ::= .
lines ::= LINES TERMINATED BY QUOTED(V). { build_delimiter(builder, "line.delim", V); }
null_text ::= .
null_text ::= NULL DEFINED AS QUOTED(V).
  { build_delimiter(builder, "serialization.null.format", V); }

stored_as ::= .
stored_as ::= STORED AS NAME(N). { build_stored_as(builder, N); }
stored_as ::= STORED AS INPUTFORMAT QUOTED(N) OUTPUTFORMAT QUOTED. { build_stored_as(builder, N); }
location ::= .
location ::= LOCATION QUOTED(L). { build_location(builder, L); }
table_properties ::= .
table_properties ::= TBLPROPERTIES LEFT_PAREN properties(P) RIGHT_PAREN.
  { build_table_properties(builder, P); }

%type properties {PropertyList}
properties(A) ::= QUOTED(K) property_value(V).
  { A = build_properties(builder, (PropertyList){0}, K, V); }
properties(A) ::= properties(L) COMMA QUOTED(K) property_value(V).
  { A = build_properties(builder, L, K, V); }
property_value(A) ::= . { A = NO_TOKEN; }
property_value(A) ::= EQUAL QUOTED(V). { A = V; }

// Types

%type type {const Type *}
type(A) ::= primitive_type(A).
type(A) ::= ARRAY open type(E) close. { A = type_array(builder->arena, E); }
type(A) ::= MAP open primitive_type(K) COMMA type(V) close.
  { A = type_map(builder->arena, K, V); }
type(A) ::= STRUCT open struct_fields(F) close. { A = build_struct_type(builder, F); }

open ::= LESS(T). { build_type_opening(builder, T); }
close ::= GREATER. { build_type_closing(builder); }

%type primitive_type {const Type *}
primitive_type(A) ::= plain_type(T). { A = build_plain_type(T); }
primitive_type(A) ::= DOUBLE(T). { A = build_plain_type(T); }
primitive_type(A) ::= DOUBLE(T) PRECISION. { A = build_plain_type(T); }
primitive_type(A) ::= DECIMAL. { A = build_decimal_type(builder, NO_TOKEN, NO_TOKEN); }
primitive_type(A) ::= DECIMAL LEFT_PAREN NUMBER(P) RIGHT_PAREN.
  { A = build_decimal_type(builder, P, NO_TOKEN); }
primitive_type(A) ::= DECIMAL LEFT_PAREN NUMBER(P) COMMA NUMBER(S) RIGHT_PAREN.
  { A = build_decimal_type(builder, P, S); }
primitive_type(A) ::= CHAR|VARCHAR(T) LEFT_PAREN NUMBER(L) RIGHT_PAREN.
  { A = build_character_type(builder, T, L); }

%type struct_fields {ColumnList}
struct_fields(A) ::= NAME(N) COLON type(T) comment(C).
  { A = build_columns(builder, (ColumnList){0}, N, T, C); }
struct_fields(A) ::= struct_fields(L) COMMA NAME(N) COLON type(T) comment(C).
  { A = build_columns(builder, L, N, T, C); }

// Queries

%type query {Query *}
query(A) ::= any_body(A).
query(A) ::= with(W) any_body(Q). { A = build_with(builder, W, Q); }

%type with {CommonTableList *}
with(A) ::= WITH NAME(N) column_names(C) AS LEFT_PAREN query(Q) RIGHT_PAREN.
  { A = build_common_tables(builder, NULL, N, C, Q); }
with(A) ::= with(L) COMMA NAME(N) column_names(C) AS LEFT_PAREN query(Q) RIGHT_PAREN.
  { A = build_common_tables(builder, L, N, C, Q); }

%type any_body {Query *}
any_body(A) ::= body(A).
any_body(A) ::= from_union(Q) order_by(O) limit(L). { A = build_ordered(builder, Q, O, L); }

%type body {Query *}
body(A) ::= union(Q) order_by(O) limit(L). { A = build_ordered(builder, Q, O, L); }

%type union {Query *}
union(A) ::= branch(A).
union(A) ::= union(L) union_operator(D) branch(R). { A = build_union(builder, L, D, R); }

%type from_union {Query *}
from_union(A) ::= from_select(A).
from_union(A) ::= from_union(L) union_operator(D) from_select(R).
  { A = build_union(builder, L, D, R); }

// True where duplicates are removed.
%type union_operator {bool}
union_operator(A) ::= UNION. { A = true; }
union_operator(A) ::= UNION DISTINCT. { A = true; }
union_operator(A) ::= UNION ALL. { A = false; }

%type branch {Query *}
branch(A) ::= select_list(S) where(W) group_by(G) having(H). { A = build_select(S, NULL, W, G, H); }
branch(A) ::= select_list(S) FROM from(F) where(W) group_by(G) having(H).
  { A = build_select(S, F, W, G, H); }
branch(A) ::= LEFT_PAREN(L) query(Q) RIGHT_PAREN(R). { A = build_nested_query(builder, L, Q, R); }
branch(A) ::= values(A).

%type from_select {Query *}
from_select(A) ::= FROM from(F) select_list(S) where(W) group_by(G) having(H).
  { A = build_select(S, F, W, G, H); }

%type values {Query *}
values(A) ::= VALUES(V) LEFT_PAREN expressions(L) RIGHT_PAREN(R).
  { A = build_row(builder, build_query(builder, QUERY_VALUES, V, false), L, R); }
values(A) ::= values(Q) COMMA LEFT_PAREN expressions(L) RIGHT_PAREN(R).
  { A = build_row(builder, Q, L, R); }

%type select_start {Query *}
select_start(A) ::= SELECT(S) distinct(D). { A = build_query(builder, QUERY_SELECT, S, D); }
select_start(A) ::= select_list(A) COMMA.

%type select_list {Query *}
select_list(A) ::= select_start(Q) STAR(S).
  { A = build_item(builder, Q, build_star(builder, NULL, S), (NameList){0}); }
select_list(A) ::= select_start(Q) expression(E) aliases(L). { A = build_item(builder, Q, E, L); }

%type distinct {bool}
distinct(A) ::= . { A = false; }
distinct(A) ::= ALL. { A = false; }
distinct(A) ::= DISTINCT. { A = true; }

%type aliases {NameList}
aliases(A) ::= . { A = (NameList){0}; }
aliases(A) ::= alias(N). { A = build_names(builder, (NameList){0}, N); }
aliases(A) ::= AS LEFT_PAREN names(L) RIGHT_PAREN. { A = L; }

alias(A) ::= NAME(A).
alias(A) ::= AS NAME(N). { A = N; }

%type from {From *}
from(A) ::= source(A).
from(A) ::= with_views(A).

%type source {From *}
source(A) ::= table_name(T). { A = build_table_source(builder, T, NO_TOKEN); }
source(A) ::= table_name(T) alias(N). { A = build_table_source(builder, T, N); }
source(A) ::= LEFT_PAREN query(Q) RIGHT_PAREN alias(N). { A = build_subquery(builder, Q, N); }
source(A) ::= LEFT_PAREN from(F) RIGHT_PAREN. { A = F; }
source(A) ::= TABLE LEFT_PAREN values(Q) RIGHT_PAREN alias(N) LEFT_PAREN names(C) RIGHT_PAREN.
  { A = build_values_source(builder, Q, N, C); }

%type with_views {From *}
with_views(A) ::= source(F) lateral_view(V). { A = build_add_view(builder, F, V); }
with_views(A) ::= source(F) COMMA inner_view(V). { A = build_add_view(builder, F, V); }
with_views(A) ::= with_views(F) lateral_view(V). { A = build_add_view(builder, F, V); }

%type lateral_view {LateralView *}
lateral_view(A) ::= inner_view(A).
lateral_view(A) ::= LATERAL VIEW OUTER call(C) NAME(N) view_columns(L).
  { A = build_view(builder, true, C, N, L); }

%type inner_view {LateralView *}
inner_view(A) ::= LATERAL VIEW call(C) NAME(N) view_columns(L).
  { A = build_view(builder, false, C, N, L); }

%type view_columns {NameList}
view_columns(A) ::= . { A = (NameList){0}; }
view_columns(A) ::= AS names(L). { A = L; }

%type where {Node *}
where(A) ::= . { A = NULL; }
where(A) ::= WHERE expression(E). { A = E; }

%type group_by {NodeList}
group_by(A) ::= . { A = (NodeList){0}; }
group_by(A) ::= GROUP BY expressions(L). { A = L; }

%type having {Node *}
having(A) ::= . { A = NULL; }
having(A) ::= HAVING expression(E). { A = E; }

%type order_by {OrderList}
order_by(A) ::= . { A = (OrderList){0}; }
order_by(A) ::= ORDER BY order_items(L). { A = L; }

%type order_items {OrderList}
order_items(A) ::= expression(E) descending(D) null_order(N).
  { A = build_order(builder, (OrderList){0}, (OrderItem){E, D, N}); }
order_items(A) ::= order_items(L) COMMA expression(E) descending(D) null_order(N).
  { A = build_order(builder, L, (OrderItem){E, D, N}); }

%type descending {bool}
descending(A) ::= . { A = false; }
descending(A) ::= ASC. { A = false; }
descending(A) ::= DESC. { A = true; }

%type null_order {NullOrder}
null_order(A) ::= . { A = NULLS_BY_DEFAULT; }
null_order(A) ::= NULLS FIRST. { A = NULLS_FIRST; }
null_order(A) ::= NULLS LAST. { A = NULLS_LAST; }

%type limit {Limit}
limit(A) ::= . { A = (Limit){0}; }
limit(A) ::= LIMIT NUMBER(N). { A = (Limit){N, NO_TOKEN}; }
limit(A) ::= LIMIT NUMBER(N) OFFSET NUMBER(O). { A = (Limit){N, O}; }
limit(A) ::= LIMIT NUMBER(O) COMMA NUMBER(N). { A = (Limit){N, O}; }

// Expressions, from the loosest binding to the tightest. IS and the comparisons do not chain.

%type expressions {NodeList}
expressions(A) ::= expression(E). { A = build_list(builder, (NodeList){0}, E); }
expressions(A) ::= expressions(L) COMMA expression(E). { A = build_list(builder, L, E); }

%type expression {Node *}
expression(A) ::= expression(L) OR(O) expression(R). { A = build_chain(builder, L, O, R); }
expression(A) ::= expression(L) AND(O) expression(R). { A = build_chain(builder, L, O, R); }
expression(A) ::= NOT(O) expression(E). { A = build_prefix(builder, O, E); }
expression(A) ::= equality(A).
expression(A) ::= equality(E) IS(O) not(N) NULL|UNKNOWN|TRUE|FALSE(T).
  { A = build_is(builder, E, O, N, T); }

not(A) ::= . { A = NO_TOKEN; }
not(A) ::= NOT(A).

%type equality {Node *}
equality(A) ::= relation(A).
equality(A) ::= equality(L) equality_operator(O) relation(R).
  { A = build_binary(builder, L, O, R); }
equality(A) ::= equality(L) IS(O) not(N) DISTINCT FROM relation(R).
  { A = build_is_distinct(builder, L, O, N, R); }

%type relation {Node *}
relation(A) ::= term(A).
relation(A) ::= term(L) comparison(O) term(R). { A = build_binary(builder, L, O, R); }
relation(A) ::= term(L) not(N) LIKE(O) term(R).
  { A = build_negated(builder, N, build_binary(builder, L, O, R)); }
relation(A) ::= term(L) not(N) RLIKE(O) term(R).
  { A = build_negated(builder, N, build_binary(builder, L, O, R)); }
relation(A) ::= term(E) not(N) BETWEEN(O) term(L) AND term(H).
  { A = build_negated(builder, N, build_between(builder, E, O, L, H)); }
relation(A) ::= term(E) not(N) IN(O) LEFT_PAREN expressions(L) RIGHT_PAREN(R).
  { A = build_negated(builder, N, build_membership(builder, E, O, L, R)); }
relation(A) ::= term(E) not(N) LIKE ANY|ALL(O) LEFT_PAREN expressions(L) RIGHT_PAREN(R).
  { A = build_negated(builder, N, build_membership(builder, E, O, L, R)); }

%type term {Node *}
term(A) ::= term(L) BAR(O) term(R). { A = build_binary(builder, L, O, R); }
term(A) ::= term(L) AMPERSAND(O) term(R). { A = build_binary(builder, L, O, R); }
term(A) ::= term(L) CONCAT(O) term(R). { A = build_chain(builder, L, O, R); }
term(A) ::= term(L) PLUS|MINUS(O) term(R). { A = build_binary(builder, L, O, R); }
term(A) ::= term(L) STAR|SLASH|PERCENT|DIV(O) term(R). { A = build_binary(builder, L, O, R); }
term(A) ::= term(L) CARET(O) term(R). { A = build_binary(builder, L, O, R); }
term(A) ::= signed(A).
term(A) ::= primary(A).

%type signed {Node *}
signed(A) ::= PLUS|MINUS|TILDE(O) primary(E). { A = build_prefix(builder, O, E); }
signed(A) ::= PLUS|MINUS|TILDE(O) signed(E). { A = build_prefix(builder, O, E); }

%type primary {Node *}
primary(A) ::= NAME(N). { A = build_column(builder, N); }
primary(A) ::= TRIM(N). { A = build_column(builder, N); }
primary(A) ::= call(A).
primary(A) ::= primary(E) DOT NAME(N). { A = build_field(builder, E, N); }
primary(A) ::= primary(E) DOT STAR(S). { A = build_star(builder, E, S); }
primary(A) ::= primary(Q) DOT NAME(N) LEFT_PAREN arguments(C) RIGHT_PAREN(R).
  { A = build_qualified_call(builder, Q, N, C, R); }
primary(A) ::= primary(E) LEFT_BRACKET(O) expression(I) RIGHT_BRACKET(R).
  { A = build_index(builder, E, O, I, R); }
primary(A) ::= LEFT_PAREN(L) expressions(E) RIGHT_PAREN(R). { A = build_group(builder, L, E, R); }
primary(A) ::= CURRENT_DATE|CURRENT_TIMESTAMP(N). { A = build_call(builder, N, NO_ARGUMENTS, N); }
primary(A) ::= CURRENT_DATE|CURRENT_TIMESTAMP(N) LEFT_PAREN RIGHT_PAREN(R).
  { A = build_call(builder, N, NO_ARGUMENTS, R); }
primary(A) ::= CAST(C) LEFT_PAREN expression(E) AS type(T) RIGHT_PAREN(R).
  { A = build_cast(builder, C, E, T, R); }
primary(A) ::= CASE(C) branches(L) otherwise(O) END(E).
  { A = build_case(builder, C, NULL, L, O, E); }
primary(A) ::= CASE(C) expression(X) branches(L) otherwise(O) END(E).
  { A = build_case(builder, C, X, L, O, E); }
primary(A) ::= EXTRACT(F) LEFT_PAREN extract_unit(U) FROM expression(E) RIGHT_PAREN(R).
  { A = build_unit_call(builder, F, U, E, R); }
primary(A) ::= FLOOR(F) LEFT_PAREN expression(E) RIGHT_PAREN(R).
  { A = build_unit_call(builder, F, NO_TOKEN, E, R); }
primary(A) ::= FLOOR(F) LEFT_PAREN expression(E) TO floor_unit(U) RIGHT_PAREN(R).
  { A = build_unit_call(builder, F, U, E, R); }
primary(A) ::= TRIM(N) LEFT_PAREN arguments(C) RIGHT_PAREN(R). { A = build_call(builder, N, C, R); }
primary(A) ::= TRIM(N) LEFT_PAREN trimmed(C) FROM expression(E) RIGHT_PAREN(R).
  { A = build_trim(builder, N, NO_TOKEN, C, E, R); }
primary(A) ::= TRIM(N) LEFT_PAREN BOTH|LEADING|TRAILING(S) trimmed(C) FROM expression(E)
               RIGHT_PAREN(R).
  { A = build_trim(builder, N, S, C, E, R); }

%type call {Node *}
call(A) ::= NAME(N) LEFT_PAREN arguments(C) RIGHT_PAREN(R).
  { A = build_call(builder, N, C, R); }
call(A) ::= function_word(N) LEFT_PAREN arguments(C) RIGHT_PAREN(R).
  { A = build_call(builder, N, C, R); }
call(A) ::= DATE|TIMESTAMP(N) LEFT_PAREN arguments(C) RIGHT_PAREN(R).
  { A = build_call(builder, N, C, R); }

%type arguments {Arguments}
arguments(A) ::= . { A = NO_ARGUMENTS; }
arguments(A) ::= STAR. { A = (Arguments){.star = true}; }
arguments(A) ::= expressions(L). { A = (Arguments){.list = L}; }
arguments(A) ::= ALL expressions(L). { A = (Arguments){.list = L}; }
arguments(A) ::= DISTINCT expressions(L). { A = (Arguments){.list = L, .distinct = true}; }

%type branches {NodeList}
branches(A) ::= WHEN expression(W) THEN expression(T).
  { A = build_branch(builder, (NodeList){0}, W, T); }
branches(A) ::= branches(L) WHEN expression(W) THEN expression(T).
  { A = build_branch(builder, L, W, T); }

%type otherwise {Node *}
otherwise(A) ::= . { A = NULL; }
otherwise(A) ::= ELSE expression(E). { A = E; }

%type trimmed {Node *}
trimmed(A) ::= . { A = NULL; }
trimmed(A) ::= expression(A).

// Literals. A number or a string before a unit of time is an interval, even without INTERVAL.

primary(A) ::= NULL|TRUE|FALSE(T). { A = build_constant(builder, T); }
primary(A) ::= plain_literal(T). [LOOSEST] { A = build_literal(builder, T); }
primary(A) ::= TYPED_NUMBER(T). { A = build_literal(builder, T); }
primary(A) ::= strings(T). { A = build_literal(builder, T); }
primary(A) ::= DATE|TIMESTAMP(K) QUOTED(T). { A = build_time_literal(builder, K, T); }
primary(A) ::= LEFT_PAREN(L) plain_literal(V) RIGHT_PAREN(R).
  { A = build_grouped_literal(builder, L, V, R); }
primary(A) ::= plain_literal(V) unit(U). { A = build_literal_interval(builder, V, V, U); }
primary(A) ::= LEFT_PAREN(L) plain_literal(V) RIGHT_PAREN unit(U).
  { A = build_literal_interval(builder, L, V, U); }
primary(A) ::= INTERVAL(I) plain_literal(V) unit(U).
  { A = build_literal_interval(builder, I, V, U); }
primary(A) ::= INTERVAL(I) LEFT_PAREN expression(E) RIGHT_PAREN unit(U).
  { A = build_interval(builder, I, E, U); }

plain_literal(A) ::= NUMBER(A).
plain_literal(A) ::= QUOTED(A).

strings(A) ::= QUOTED(L) QUOTED(R). { A = token_join(L, R); }
strings(A) ::= strings(L) QUOTED(R). { A = token_join(L, R); }

%type unit {IntervalUnit}
unit(A) ::= MONTH|HOUR|MINUTE|SECOND(U). { A = build_interval_unit(U, U); }
unit(A) ::= YEAR(U). [LOOSEST] { A = build_interval_unit(U, U); }
unit(A) ::= DAY(U). [LOOSEST] { A = build_interval_unit(U, U); }
unit(A) ::= YEAR(U) TO MONTH(L). { A = build_interval_unit(U, L); }
unit(A) ::= DAY(U) TO SECOND(L). { A = build_interval_unit(U, L); }

%code {
#include "syntax/automaton.inc"
}
