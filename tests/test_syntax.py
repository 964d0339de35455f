"""What the parser says of statements that it cannot take. tests/cases/syntax.jsonl has the rest."""

import re

import pytest
from harness import ROOT, failure, rows

# Hive's own first lines, short of the name of a grammar rule that it adds to some.
FIRST_LINES = [
    ("SELECT 1 +", "1:10 cannot recognize input near '<EOF>' '<EOF>' '<EOF>'"),
    ("SELECT FROM src", "1:7 cannot recognize input near 'FROM' 'src' '<EOF>'"),
    ("SELECT 1 FORM src", "1:14 extraneous input 'src' expecting EOF near '<EOF>'"),
    ("SELECT 3 * 4) FROM src", "1:12 missing EOF at ')' near '4'"),
    ("SELECT (3 * 4 FROM src", "1:14 missing ) at 'FROM' near '<EOF>'"),
    ("SELECT CASE WHEN true THEN 2 FROM src", "1:29 missing KW_END at 'FROM' near '<EOF>'"),
    ("SELECT “a”", "1:7 character '“' not supported here"),
]


@pytest.mark.parametrize(("statement", "line"), FIRST_LINES)
def test_first_line_is_hives(statement, line):
    assert failure(statement).splitlines()[0] == f"FAILED: ParseException line {line}"


HINTS = [
    ("SELECT upper('a',)", "expected an expression"),
    ("SELECT upper('a' 1)", "expected an operator, ',' or ')'"),
    ("SELECT array(1)[0", "expected an operator or ']'"),
    ("SELECT key FROM src ORDER key", "expected BY"),
    ("SELECT key FROM src LIMIT -1", "expected a number"),
    ("SELECT CAST('a' AS VARCHAR)", "expected '('"),
    ("SELECT extract(epoch FROM current_date)", "expected DAY, DAYOFWEEK, HOUR"),
    ("CREATE TABLE t (url TEXT)", "expected a type"),
    ("CREATE TABLE t (url STRING,)", "expected a name"),
    ("LOAD DATA LOCAL INPATH /a INTO TABLE t", "expected a string in quotes"),
    ("DESCRIBE FUNCTION", "expected a function's name"),
    ("42", "a statement starts with a word such as SELECT"),
    ("SELEC 1", "did you mean SELECT for SELEC?"),
    ("SELECT key FROM src WERE key = 1", "did you mean WHERE for WERE?"),
    ("SHOW TABELS", "did you mean TABLES for TABELS?"),
    ("SelectParse_url('a', 'HOST')", "a space is missing after the keyword: SELECT Parse_url"),
    ("SELECT key FROMsrc s", "a space is missing after the keyword: FROM src"),
    ("SELECT upper(\u2018a\u2019)", "curly quote"),
    ("SELECT parse_url(\u201chttp://a.example/\u201d, 'HOST')", "curly quote"),
    ("SELECT\u00a01", "no-break or invisible space"),
    ("SELECT 1 \u2013 2", "typographic dash"),
    ("SELECT upper\uff08'a')", "full-width character"),
    ("SELECT é", "text needs quotes"),
    ("SELECT 'a", "this string is never closed"),
    ("SELECT `a", "backticks must be closed"),
    ("SELECT 1 /* a", "this comment is never closed"),
    ("SELECT 1 # a", "a comment starts with --"),
    ("SELECT 1 \\\n+ 2", "a backslash belongs inside a string"),
    ("SELECT ${unset}", "a variable that is not set"),
    ("SELECT 0x1F", "no hexadecimal numbers"),
    ("SELECT .5", "a digit before its point"),
    ("SELECT _c0 FROM (SELECT 1) t", "needs backticks"),
    ("SELECT user FROM src", "user is a reserved word"),
    ("SELECT date FROM src", "date is a reserved word"),
    ("SELECT key AS order FROM src", "order is a reserved word"),
    ("SELECT key, from, value FROM src", "from is a reserved word"),
    ("SELECT 1 AS 'a'", "not in quotes"),
    ("SELECT key, FROM src", "remove the comma before FROM"),
    ("SELECT parse_url(http://a.example, 'HOST')", "a URL is text, and needs quotes"),
    ("upper('a')", "put SELECT before an expression"),
    ("SELECT 1\nSELECT 2", "a semicolon is missing"),
    ("SELECT 1 < 2 < 3", "comparisons do not chain"),
    ("SELECT 1::string", "write CAST(x AS type)"),
    ("SELECT left('abc', 1)", "write substr"),
    ("SELECT * FROM (SELECT 1)", "a subquery needs an alias"),
    ("SELECT * FROM src LATERAL VIEW explode(array(1)) AS x", "a lateral view needs an alias"),
    ("SELECT * FROM src WHERE true LATERAL VIEW explode(array(1)) v", "comes before WHERE"),
    ("SELECT 1 LIMIT 1 UNION ALL SELECT 2", "in parentheses"),
    ("SELECT 300Y +", "expected an expression"),
]


@pytest.mark.parametrize(("statement", "hint"), HINTS)
def test_hint_names_the_cause(statement, hint):
    message = failure(statement)
    assert message.startswith("FAILED: ParseException")
    assert hint in " ".join(message.split())


# Hive's parser takes each of these.
MISSING = [
    ("SELECT 1 FROM src a JOIN src b ON a.key = b.key", "joins"),
    ("SELECT 1 FROM src LEFT OUTER JOIN dual ON true", "joins"),
    ("SELECT 1 FROM src, dual", "joins"),
    ("SELECT 1 FROM src LATERAL VIEW explode(array(1)) v, dual", "joins"),
    ("SELECT rank() OVER (ORDER BY key) FROM src", "window functions"),
    ("SELECT 1 FROM src WHERE key IN (SELECT 1)", "subqueries outside FROM"),
    ("SELECT 1 FROM src WHERE NOT EXISTS (SELECT 1)", "subqueries outside FROM"),
    ("SELECT 1 FROM src WHERE key > ALL (SELECT 1)", "subqueries outside FROM"),
    ("SELECT (SELECT 1)", "subqueries outside FROM"),
    ("SELECT 1 INTERSECT SELECT 1", "INTERSECT"),
    ("SELECT 1 MINUS SELECT 1", "EXCEPT and MINUS"),
    ("SELECT key FROM src SORT BY key", "SORT BY"),
    ("SELECT key FROM src WHERE true DISTRIBUTE BY key", "DISTRIBUTE BY"),
    ("SELECT key FROM src GROUP BY key WITH ROLLUP", "ROLLUP and CUBE"),
    ("SELECT key FROM src GROUP BY key GROUPING SETS (key)", "grouping sets"),
    ("SELECT key FROM src TABLESAMPLE (1 ROWS)", "TABLESAMPLE"),
    ("SELECT TRANSFORM (key) USING 'cat' FROM src", "TRANSFORM"),
    ("FROM src MAP key USING 'cat'", "TRANSFORM, MAP and REDUCE"),
    ("SELECT CAST(key AS DATE FORMAT 'yyyy') FROM src", "CAST with FORMAT"),
    ("SELECT CAST(key AS TIMESTAMP WITH LOCAL TIME ZONE) FROM src", "TIMESTAMP WITH LOCAL"),
    ("SELECT _utf8 0x41", "character set literals"),
    ("VALUES (1 a, 2 b)", "column names inside VALUES"),
    ("CREATE TABLE t (a INT) PARTITIONED BY (b INT)", "partitions"),
    ("CREATE TABLE t (a INT NOT NULL)", "constraints"),
    ("CREATE TABLE t (a INT, PRIMARY KEY (a) DISABLE)", "constraints"),
    ("CREATE TABLE t (a UNIONTYPE<INT>)", "union types"),
    ("CREATE TABLE t (a VARIANT)", "the type VARIANT"),
    ("CREATE VIEW v AS SELECT 1", "views"),
    ("CREATE DATABASE d", "other databases"),
    ("CREATE FUNCTION f AS 'F'", "permanent functions"),
    ("LOAD DATA LOCAL INPATH 'a' INTO TABLE t PARTITION (b = 1)", "partitions"),
    ("LOAD DATA INPATH 'a' INTO TABLE t INPUTFORMAT 'b' SERDE 'c'", "LOAD with INPUTFORMAT"),
    ("INSERT OVERWRITE LOCAL DIRECTORY 'a' SELECT 1", "INSERT OVERWRITE DIRECTORY"),
    ("FROM src INSERT INTO a SELECT 1 INSERT INTO b SELECT 2", "several INSERTs"),
    ("ALTER TABLE src RENAME TO t", "ALTER"),
    ("EXPLAIN SELECT 1", "EXPLAIN"),
    ("UPDATE src SET key = 1", "UPDATE"),
    ("DELETE FROM src", "DELETE"),
    ("DESCRIBE FORMATTED src", "DESCRIBE EXTENDED and FORMATTED"),
    ("DESCRIBE src key", "DESCRIBE of one column"),
    ("SHOW PARTITIONS src", "partitions"),
]


@pytest.mark.parametrize(("statement", "feature"), MISSING)
def test_what_hive_has_is_no_mistake(statement, feature):
    message = failure(statement)
    assert f"Hive has {feature}" in message
    assert "ParseException" not in message


NESTINGS = {
    "parentheses": lambda n: "SELECT " + "(" * n + "1" + ")" * n,
    "calls": lambda n: "SELECT " + "abs(" * n + "1" + ")" * n,
    "sums": lambda n: "SELECT 1" + " + 0" * n,
    "cases": lambda n: "SELECT " + "CASE WHEN true THEN " * n + "1" + " END" * n,
    "subqueries": lambda n: "SELECT * FROM (" * n + "SELECT 1" + ") t" * n,
    "queries": lambda n: "(" * n + "SELECT 1" + ")" * n,
    "unions": lambda n: "SELECT 1" + " UNION ALL SELECT 1 UNION SELECT 1" * (n // 2),
    "views": lambda n: (
        "SELECT 1 FROM src" + "".join(f" LATERAL VIEW explode(array(1)) v{i}" for i in range(n))
    ),
    "types": lambda n: f"CREATE TEMPORARY MACRO m(a {'ARRAY<' * n}INT{'>' * n}) a; SELECT 1",
}


@pytest.mark.parametrize("nest", NESTINGS.values(), ids=NESTINGS)
def test_nesting_is_limited(nest):
    assert rows(nest(200)) == "1\n"
    for depth in (1100, 100_000):
        assert "limit of 1000 levels" in failure(nest(depth))


def test_long_lists_are_not_deep():
    tests = " OR ".join(f"key = '{i}'" for i in range(5000))
    assert (
        rows(f"SELECT {tests}, length({' || '.join(['key'] * 5000)}) FROM src") == "true\t15000\n"
    )


def test_statement_size_is_limited():
    assert "limit of 16 M" in failure(f"SELECT '{'a' * (16 << 20)}'")


def test_keywords_are_in_the_order_that_their_search_needs():
    words = re.findall(r'\{"(\w+)", TOKEN_', (ROOT / "src/syntax/keywords.c").read_text())
    assert len(words) > 200
    assert words == sorted(set(words))
