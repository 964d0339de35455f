// The words that are not plain names.
#include "base/ascii.h"
#include "syntax/automaton.h"
#include "syntax/parse.h"

enum { KEYWORD_SIZE = 20 };

typedef struct Keyword {
  char word[KEYWORD_SIZE];
  int kind;
} Keyword;

// In the order of strcmp.
static const Keyword keywords[] = {
    {"ALL", TOKEN_ALL},
    {"ALTER", TOKEN_RESERVED},
    {"AND", TOKEN_AND},
    {"ANY", TOKEN_ANY},
    {"ARCHIVE", TOKEN_ARCHIVE},
    {"ARRAY", TOKEN_ARRAY},
    {"AS", TOKEN_AS},
    {"ASC", TOKEN_ASC},
    {"AUTHORIZATION", TOKEN_RESERVED},
    {"BETWEEN", TOKEN_BETWEEN},
    {"BIGINT", TOKEN_BIGINT},
    {"BINARY", TOKEN_BINARY},
    {"BOOLEAN", TOKEN_BOOLEAN},
    {"BOTH", TOKEN_BOTH},
    {"BY", TOKEN_BY},
    {"CASE", TOKEN_CASE},
    {"CAST", TOKEN_CAST},
    {"CHAR", TOKEN_CHAR},
    {"COLLECTION", TOKEN_COLLECTION},
    {"COLUMN", TOKEN_RESERVED},
    {"COMMENT", TOKEN_COMMENT},
    {"COMMIT", TOKEN_RESERVED},
    {"CONF", TOKEN_RESERVED},
    {"CONSTRAINT", TOKEN_RESERVED},
    {"CONVERT", TOKEN_RESERVED},
    {"CREATE", TOKEN_CREATE},
    {"CROSS", TOKEN_RESERVED},
    {"CUBE", TOKEN_RESERVED},
    {"CURRENT", TOKEN_RESERVED},
    {"CURRENT_DATE", TOKEN_CURRENT_DATE},
    {"CURRENT_TIMESTAMP", TOKEN_CURRENT_TIMESTAMP},
    {"CURSOR", TOKEN_RESERVED},
    {"DATA", TOKEN_DATA},
    {"DATABASE", TOKEN_RESERVED},
    {"DATABASES", TOKEN_DATABASES},
    {"DATE", TOKEN_DATE},
    {"DAY", TOKEN_DAY},
    {"DAYOFWEEK", TOKEN_DAYOFWEEK},
    {"DAYS", TOKEN_DAY},
    {"DEC", TOKEN_DECIMAL},
    {"DECIMAL", TOKEN_DECIMAL},
    {"DEFINED", TOKEN_DEFINED},
    {"DELETE", TOKEN_RESERVED},
    {"DELIMITED", TOKEN_DELIMITED},
    {"DESC", TOKEN_DESC},
    {"DESCRIBE", TOKEN_DESCRIBE},
    {"DISTINCT", TOKEN_DISTINCT},
    {"DIV", TOKEN_DIV},
    {"DOUBLE", TOKEN_DOUBLE},
    {"DROP", TOKEN_DROP},
    {"ELSE", TOKEN_ELSE},
    {"END", TOKEN_END},
    {"ESCAPED", TOKEN_ESCAPED},
    {"EXCEPT", TOKEN_RESERVED},
    {"EXCHANGE", TOKEN_RESERVED},
    {"EXISTS", TOKEN_EXISTS},
    {"EXTENDED", TOKEN_EXTENDED},
    {"EXTERNAL", TOKEN_EXTERNAL},
    {"EXTRACT", TOKEN_EXTRACT},
    {"FALSE", TOKEN_FALSE},
    {"FETCH", TOKEN_RESERVED},
    {"FIELDS", TOKEN_FIELDS},
    {"FILE", TOKEN_FILE},
    {"FIRST", TOKEN_FIRST},
    {"FLOAT", TOKEN_FLOAT},
    {"FLOOR", TOKEN_FLOOR},
    {"FOLLOWING", TOKEN_RESERVED},
    {"FOR", TOKEN_RESERVED},
    {"FOREIGN", TOKEN_RESERVED},
    {"FORMAT", TOKEN_FORMAT},
    {"FROM", TOKEN_FROM},
    {"FULL", TOKEN_RESERVED},
    {"FUNCTION", TOKEN_FUNCTION},
    {"FUNCTIONS", TOKEN_FUNCTIONS},
    {"GRANT", TOKEN_RESERVED},
    {"GROUP", TOKEN_GROUP},
    {"GROUPING", TOKEN_RESERVED},
    {"HAVING", TOKEN_HAVING},
    {"HOUR", TOKEN_HOUR},
    {"HOURS", TOKEN_HOUR},
    {"IF", TOKEN_IF},
    {"IMPORT", TOKEN_RESERVED},
    {"IN", TOKEN_IN},
    {"INNER", TOKEN_RESERVED},
    {"INPATH", TOKEN_INPATH},
    {"INPUTFORMAT", TOKEN_INPUTFORMAT},
    {"INSERT", TOKEN_INSERT},
    {"INT", TOKEN_INT},
    {"INTEGER", TOKEN_INTEGER},
    {"INTERSECT", TOKEN_RESERVED},
    {"INTERVAL", TOKEN_INTERVAL},
    {"INTO", TOKEN_INTO},
    {"IS", TOKEN_IS},
    {"ITEMS", TOKEN_ITEMS},
    {"JAR", TOKEN_JAR},
    {"JOIN", TOKEN_RESERVED},
    {"KEYS", TOKEN_KEYS},
    {"LAST", TOKEN_LAST},
    {"LATERAL", TOKEN_LATERAL},
    {"LEADING", TOKEN_LEADING},
    {"LEFT", TOKEN_RESERVED},
    {"LESS", TOKEN_RESERVED},
    {"LIKE", TOKEN_LIKE},
    {"LIMIT", TOKEN_LIMIT},
    {"LINES", TOKEN_LINES},
    {"LOAD", TOKEN_LOAD},
    {"LOCAL", TOKEN_LOCAL},
    {"LOCATION", TOKEN_LOCATION},
    {"MACRO", TOKEN_MACRO},
    {"MAP", TOKEN_MAP},
    {"MERGE", TOKEN_RESERVED},
    {"MINUS", TOKEN_RESERVED},
    {"MINUTE", TOKEN_MINUTE},
    {"MINUTES", TOKEN_MINUTE},
    {"MONTH", TOKEN_MONTH},
    {"MONTHS", TOKEN_MONTH},
    {"MORE", TOKEN_RESERVED},
    {"NONE", TOKEN_RESERVED},
    {"NOT", TOKEN_NOT},
    {"NULL", TOKEN_NULL},
    {"NULLS", TOKEN_NULLS},
    {"NUMERIC", TOKEN_DECIMAL},
    {"OF", TOKEN_RESERVED},
    {"OFFSET", TOKEN_OFFSET},
    {"ON", TOKEN_RESERVED},
    {"ONLY", TOKEN_RESERVED},
    {"OR", TOKEN_OR},
    {"ORDER", TOKEN_ORDER},
    {"OUT", TOKEN_RESERVED},
    {"OUTER", TOKEN_OUTER},
    {"OUTPUTFORMAT", TOKEN_OUTPUTFORMAT},
    {"OVER", TOKEN_RESERVED},
    {"OVERWRITE", TOKEN_OVERWRITE},
    {"PARTITION", TOKEN_RESERVED},
    {"PERCENT", TOKEN_RESERVED},
    {"PRECEDING", TOKEN_RESERVED},
    {"PRECISION", TOKEN_PRECISION},
    {"PREPARE", TOKEN_RESERVED},
    {"PRESERVE", TOKEN_RESERVED},
    {"PRIMARY", TOKEN_RESERVED},
    {"PROCEDURE", TOKEN_RESERVED},
    {"PURGE", TOKEN_PURGE},
    {"QUALIFY", TOKEN_RESERVED},
    {"QUARTER", TOKEN_QUARTER},
    {"RANGE", TOKEN_RESERVED},
    {"READS", TOKEN_RESERVED},
    {"REAL", TOKEN_REAL},
    {"REDUCE", TOKEN_RESERVED},
    {"REFERENCES", TOKEN_RESERVED},
    {"REGEXP", TOKEN_RLIKE},
    {"REVOKE", TOKEN_RESERVED},
    {"RIGHT", TOKEN_RESERVED},
    {"RLIKE", TOKEN_RLIKE},
    {"ROLLBACK", TOKEN_RESERVED},
    {"ROLLUP", TOKEN_RESERVED},
    {"ROW", TOKEN_ROW},
    {"ROWS", TOKEN_RESERVED},
    {"SCHEMAS", TOKEN_DATABASES},
    {"SECOND", TOKEN_SECOND},
    {"SECONDS", TOKEN_SECOND},
    {"SELECT", TOKEN_SELECT},
    {"SERDE", TOKEN_SERDE},
    {"SERDEPROPERTIES", TOKEN_SERDEPROPERTIES},
    {"SET", TOKEN_RESERVED},
    {"SHOW", TOKEN_SHOW},
    {"SMALLINT", TOKEN_SMALLINT},
    {"SOME", TOKEN_RESERVED},
    {"START", TOKEN_RESERVED},
    {"STORED", TOKEN_STORED},
    {"STRING", TOKEN_STRING},
    {"STRUCT", TOKEN_STRUCT},
    {"SYNC", TOKEN_RESERVED},
    {"TABLE", TOKEN_TABLE},
    {"TABLES", TOKEN_TABLES},
    {"TABLESAMPLE", TOKEN_RESERVED},
    {"TBLPROPERTIES", TOKEN_TBLPROPERTIES},
    {"TEMPORARY", TOKEN_TEMPORARY},
    {"TERMINATED", TOKEN_TERMINATED},
    {"THEN", TOKEN_THEN},
    {"TIME", TOKEN_RESERVED},
    {"TIMESTAMP", TOKEN_TIMESTAMP},
    {"TINYINT", TOKEN_TINYINT},
    {"TO", TOKEN_TO},
    {"TRAILING", TOKEN_TRAILING},
    {"TRANSFORM", TOKEN_RESERVED},
    {"TRIGGER", TOKEN_RESERVED},
    {"TRIM", TOKEN_TRIM},
    {"TRUE", TOKEN_TRUE},
    {"TRUNCATE", TOKEN_TRUNCATE},
    {"UNBOUNDED", TOKEN_RESERVED},
    {"UNION", TOKEN_UNION},
    {"UNIQUE", TOKEN_RESERVED},
    {"UNIQUEJOIN", TOKEN_RESERVED},
    {"UNKNOWN", TOKEN_UNKNOWN},
    {"UPDATE", TOKEN_RESERVED},
    {"USE", TOKEN_USE},
    {"USER", TOKEN_RESERVED},
    {"USING", TOKEN_USING},
    {"VALUES", TOKEN_VALUES},
    {"VARCHAR", TOKEN_VARCHAR},
    {"VARIANT", TOKEN_RESERVED},
    {"VIEW", TOKEN_VIEW},
    {"WEEK", TOKEN_WEEK},
    {"WEEKS", TOKEN_WEEK},
    {"WHEN", TOKEN_WHEN},
    {"WHERE", TOKEN_WHERE},
    {"WINDOW", TOKEN_RESERVED},
    {"WITH", TOKEN_WITH},
    {"YEAR", TOKEN_YEAR},
    {"YEARS", TOKEN_YEAR},
};

int keyword_kind(Text word) {
  if (word.length >= KEYWORD_SIZE) return TOKEN_NAME;
  char upper[KEYWORD_SIZE] = {0};
  for (size_t i = 0; i < word.length; i++) upper[i] = ascii_upper(word.bytes[i]);
  size_t low = 0;
  size_t high = COUNT_OF(keywords);
  while (low < high) {
    size_t middle = (low + high) / 2;
    int order = upper[0] - keywords[middle].word[0];
    if (!order) order = strcmp(upper, keywords[middle].word);
    if (!order) return keywords[middle].kind;
    if (order < 0)
      high = middle;
    else
      low = middle + 1;
  }
  return TOKEN_NAME;
}

const char *keyword_spelling(int kind) {
  const char *spelling = NULL;
  // DECIMAL rather than DEC, and RLIKE rather than REGEXP.
  if (kind == TOKEN_DECIMAL) return "DECIMAL";
  if (kind == TOKEN_RLIKE) return "RLIKE";
  for (size_t i = 0; !spelling && i < COUNT_OF(keywords); i++)
    if (keywords[i].kind == kind) spelling = keywords[i].word;
  return spelling;
}

const char *syntax_keyword(size_t index) {
  for (size_t i = 0; i < COUNT_OF(keywords); i++)
    if (keywords[i].kind != TOKEN_RESERVED && index-- == 0) return keywords[i].word;
  return NULL;
}

bool syntax_is_reserved(Text name) {
  int kind = keyword_kind(name);
  return kind != TOKEN_NAME && !automaton_falls_back(kind);
}
