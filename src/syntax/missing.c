// Recognises the syntax that Hive has and hivesh lacks, so as not to call it the user's mistake.
#include "syntax/automaton.h"
#include "syntax/diagnose.h"

typedef struct Feature {
  const char *phrase; // see site_is_in_phrase
  const char *name;
} Feature;

// By a statement's first words.
static const Feature statements[] = {
    {"ABORT TRANSACTIONS|COMPACTIONS", "transactions"},
    {"ALTER ?", "ALTER"},
    {"ANALYZE TABLE", "ANALYZE TABLE"},
    {"COMMIT|ROLLBACK", "transactions"},
    {"CREATE|DROP DATABASE|SCHEMA|REMOTE", "other databases than default"},
    {"CREATE|DROP FUNCTION", "permanent functions (use TEMPORARY FUNCTION)"},
    {"CREATE|DROP VIEW|MATERIALIZED", "views (use WITH, or CREATE TABLE AS)"},
    {"CREATE OR REPLACE", "views (use WITH, or CREATE TABLE AS)"},
    {"CREATE|DROP ROLE", "roles and privileges"},
    {"CREATE|DROP CONNECTOR", "data connectors"},
    {"CREATE|DROP CATALOG", "catalogs"},
    {"CREATE|DROP SCHEDULED QUERY", "scheduled queries"},
    {"CREATE|DROP RESOURCE|TRIGGER|POOL", "workload management"},
    {"CREATE|DROP USER|GROUP|APPLICATION MAPPING", "workload management"},
    {"CREATE TRANSACTIONAL|MANAGED", "transactional and managed tables"},
    {"DELETE FROM", "DELETE"},
    {"DESC|DESCRIBE DATABASE", "DESCRIBE DATABASE"},
    {"DESC|DESCRIBE SCHEMA|CONNECTOR|CATALOG ?", "DESCRIBE of a database, connector or catalog"},
    {"DESC|DESCRIBE EXTENDED|FORMATTED ?", "DESCRIBE EXTENDED and FORMATTED for tables"},
    {"ENABLE|DISABLE WORKLOAD", "workload management"},
    {"EXPLAIN ?", "EXPLAIN"},
    {"EXPORT TABLE", "EXPORT"},
    {"GRANT|REVOKE ?", "roles and privileges"},
    {"IMPORT TABLE|EXTERNAL|FROM", "IMPORT (.import makes a table of a file)"},
    {"KILL QUERY", "KILL QUERY"},
    {"LOCK|UNLOCK TABLE|DATABASE|SCHEMA", "locks"},
    {"MERGE INTO", "MERGE"},
    {"MSCK", "MSCK"},
    {"OPTIMIZE TABLE", "OPTIMIZE TABLE"},
    {"PREPARE|EXECUTE ? FROM|USING", "prepared statements"},
    {"RELOAD FUNCTION|FUNCTIONS", "RELOAD"},
    {"REPL DUMP|LOAD|STATUS", "replication"},
    {"SHOW COLUMNS|SORTED", "SHOW COLUMNS (use DESCRIBE)"},
    {"SHOW CREATE", "SHOW CREATE"},
    {"SHOW CONF", "SHOW CONF (use SET)"},
    {"SHOW PARTITIONS", "partitions"},
    {"SHOW VIEWS|MATERIALIZED", "views (use WITH, or CREATE TABLE AS)"},
    {"SHOW TBLPROPERTIES", "SHOW TBLPROPERTIES"},
    {"SHOW TABLE EXTENDED", "SHOW TABLE EXTENDED"},
    {"SHOW EXTENDED TABLES", "SHOW EXTENDED TABLES"},
    {"SHOW TABLES WHERE", "SHOW TABLES WHERE"},
    {"SHOW LOCKS|TRANSACTIONS|COMPACTIONS", "transactions"},
    {"SHOW GRANT|ROLE|ROLES|PRINCIPALS|CURRENT", "roles and privileges"},
    {"SHOW CONNECTORS|CATALOGS|RESOURCE", "catalogs, connectors and resource plans"},
    {"START TRANSACTION", "transactions"},
    {"TRUNCATE TABLE ? COLUMNS|FORCE", "TRUNCATE with COLUMNS or FORCE"},
    {"UPDATE ?", "UPDATE"},
};

// By the words around the token at fault.
static const Feature clauses[] = {
    {"JOIN|UNIQUEJOIN ?", "joins"},
    {"LEFT|RIGHT|FULL|INNER|CROSS JOIN|OUTER|SEMI|ANTI", "joins"},
    {"LATERAL TABLE", "LATERAL TABLE (use LATERAL VIEW)"},
    {") OVER ?", "window functions (OVER)"},
    {"IGNORE|RESPECT NULLS", "window functions (OVER)"},
    {"WINDOW ? AS", "window functions (OVER)"},
    {"QUALIFY ?", "window functions (QUALIFY)"},
    {") WITHIN GROUP", "WITHIN GROUP"},
    {"PARTITIONED BY|ON", "partitions"},
    {"PARTITION (", "partitions"},
    {"CLUSTERED BY", "buckets (CLUSTERED BY)"},
    {"SKEWED BY", "skewed tables"},
    {"STORED BY", "storage handlers (STORED BY)"},
    {"LIKE FILE ?", "CREATE TABLE LIKE FILE"},
    {"PRIMARY|FOREIGN KEY", "constraints"},
    {"CONSTRAINT ? PRIMARY|FOREIGN|UNIQUE|CHECK|NOT|DEFAULT", "constraints"},
    {", UNIQUE|CHECK (", "constraints"},
    {"TABLESAMPLE (", "TABLESAMPLE"},
    {"FOR SYSTEM_TIME|SYSTEM_VERSION", "time travel (FOR SYSTEM_TIME)"},
    {"SORT BY", "SORT BY (use ORDER BY)"},
    {"DISTRIBUTE BY", "DISTRIBUTE BY"},
    {"CLUSTER BY", "CLUSTER BY (use ORDER BY)"},
    {"INTERSECT SELECT|ALL|DISTINCT|(|FROM", "INTERSECT"},
    {"EXCEPT|MINUS SELECT|ALL|DISTINCT|(|FROM", "EXCEPT and MINUS"},
    {"WITH|BY ROLLUP|CUBE", "ROLLUP and CUBE"},
    {"GROUPING SETS|(", "grouping sets"},
    {"GROUP BY ( )", "grouping sets"},
    {"SELECT TRANSFORM (", "TRANSFORM"},
    {"MAP|REDUCE ? USING|,", "TRANSFORM, MAP and REDUCE"},
    {"WRITE ORDERED|LOCALLY", "WRITE ORDERED BY"},
    {"? ? ( ON", "partitioned table functions"},
    {"EXISTS ( SELECT|FROM|WITH", "subqueries outside FROM"},
    {"=|<>|!=|<|<=|>|>= ANY|SOME|ALL ( SELECT", "subqueries outside FROM"},
    {"OVERWRITE DIRECTORY", "INSERT OVERWRITE DIRECTORY (redirect the output)"},
    {"OVERWRITE LOCAL DIRECTORY", "INSERT OVERWRITE DIRECTORY (redirect the output)"},
    {"UNIONTYPE <", "union types"},
    {"TIMESTAMP WITH LOCAL", "TIMESTAMP WITH LOCAL TIME ZONE"},
    {"TIMESTAMPLOCALTZ ?", "TIMESTAMP WITH LOCAL TIME ZONE"},
};

static bool word_matches(Text choices, Text word) {
  if (text_is(choices, "?")) return word.length > 0;
  for (Text choice; text_next_piece(&choices, '|', &choice);)
    if (text_equal_ignoring_case(choice, word)) return true;
  return false;
}

// The offset at which the phrase ends if it starts at `from`; else 0.
static size_t match_phrase(Text source, size_t from, const char *phrase) {
  Text rest = text_of(phrase);
  for (Text choices; text_next_piece(&rest, ' ', &choices);) {
    Token token = token_next(source, from);
    if (!word_matches(choices, token_text(source, token))) return 0;
    from = token.span.end;
  }
  return from;
}

bool site_is_in_phrase(const Site *site, const char *phrase) {
  for (int place = -SITE_REACH; place <= 0; place++) {
    Token first = site_token(site, place);
    if (first.kind != TOKEN_EOF &&
        match_phrase(site->source, first.span.start, phrase) > site_token(site, 0).span.start)
      return true;
  }
  return false;
}

static bool statement_starts(const Site *site, const char *phrase) {
  return match_phrase(site->source, 0, phrase) > 0;
}

// What the words alone cannot tell from a mistake.
static const char *missing_by_context(const Site *site) {
  int kind = site_token(site, 0).kind;
  int before = site_token(site, -1).kind;
  bool is_name = kind == TOKEN_NAME || automaton_falls_back(kind);
  if (kind == TOKEN_SELECT && before == TOKEN_LEFT_PAREN && site_expects(site, TOKEN_CAST))
    return "subqueries outside FROM";
  if ((is_name || kind == TOKEN_AS) && site_is_in_phrase(site, "VALUES ( ? ?"))
    return "column names inside VALUES (use TABLE(VALUES ...) t (a, b))";
  if (before == TOKEN_COMMA && site_expects(site, TOKEN_LATERAL) &&
      (is_name || kind == TOKEN_LEFT_PAREN))
    return "joins";
  if (kind == TOKEN_COMMA && site_expects(site, TOKEN_LATERAL)) return "joins";
  if (kind == TOKEN_INSERT && statement_starts(site, "FROM|WITH") && site_expects(site, TOKEN_EOF))
    return "several INSERTs in one statement";
  if (kind == TOKEN_INPUTFORMAT && statement_starts(site, "LOAD")) return "LOAD with INPUTFORMAT";
  if (site_expects(site, TOKEN_VARCHAR) && site_is_in_phrase(site, "VARIANT"))
    return "the type VARIANT";
  if (kind == TOKEN_FORMAT && site_token(site, 1).kind == TOKEN_QUOTED &&
      site_expects(site, TOKEN_RIGHT_PAREN))
    return "CAST with FORMAT (use date_format or unix_timestamp)";
  if (site_expects(site, TOKEN_COMMENT) && site_expects(site, TOKEN_RIGHT_PAREN) &&
      site_is_in_phrase(site, "NOT|DEFAULT|UNIQUE|CHECK|REFERENCES"))
    return "constraints";
  if (is_name && before != TOKEN_FUNCTION && statement_starts(site, "DESC|DESCRIBE ? ?") &&
      !statement_starts(site, "? FUNCTION"))
    return "DESCRIBE of one column";
  if (site_text(site, 0).length > 1 && site_text(site, 0).bytes[0] == '_' &&
      site_token(site, 1).kind == TOKEN_INVALID && text_starts_with(site_text(site, 1), TEXT("0x")))
    return "character set literals";
  return NULL;
}

const char *site_missing_feature(const Site *site) {
  for (size_t i = 0; i < COUNT_OF(statements); i++)
    if (statement_starts(site, statements[i].phrase)) return statements[i].name;
  for (size_t i = 0; i < COUNT_OF(clauses); i++)
    if (site_is_in_phrase(site, clauses[i].phrase)) return clauses[i].name;
  return missing_by_context(site);
}
