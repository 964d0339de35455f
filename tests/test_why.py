"""The causes that why names, the fixes that it suggests, and how it shows them."""

import pytest
from harness import rows, run
from terminal import Terminal, width


def url(text, part="HOST"):
    return f"parse_url('{text}', '{part}')"


def key(query, name):
    return f"parse_url('http://a.example/{query}', 'QUERY', '{name}')"


def decode(text, *charset):
    return f"reflect('java.net.URLDecoder', 'decode', {', '.join(map(repr, (text, *charset)))})"


def encode(text, *charset):
    return decode(text, *charset).replace("Decoder', 'decode", "Encoder', 'encode")


def notes(script):
    result = run("-S", "--why", stdin=script)
    assert result.returncode == 0, result.stderr
    return result.stderr


# An expression, words of its note, and the value once the suggested change is made.
FIXES = [
    (url("http://a.example/", "host"), "part names are upper case; try 'HOST'", "a.example"),
    (url("http://a.example/", "HOST "), "white space around it; try 'HOST'", "a.example"),
    (url("http://a.example/", " protocol"), "white space around it", "http"),
    (url("http://u:1@a.example:8080/", "PORT"), "there is no part PORT", "8080"),
    (url("http://a.example/#top", "fragment"), "no part has this name; try 'REF'", "top"),
    (url("http://a.example/", "PROTOCAL"), "try 'PROTOCOL'", "http"),
    (url("http://a.example/?q=1", "QUERY:q"), "the key is an argument of its own", "1"),
    ("parse_url_tuple('http://a.example/?q=1', 'query:q')", "try 'QUERY:q'", "1"),
    ("parse_url_tuple('http://a.example/b', 'HOST', 'path')", "try 'PATH'", "a.example\t/b"),
    ("parse_url('http://a.example/?q=1', 'PATH', 'q')", "only with the part 'QUERY'", "1"),
    (url("www.example.com/a"), "the URL has no scheme", "www.example.com"),
    (url("example.com:8080/a"), "the host is taken for one", "example.com"),
    (url("//cdn.example/a.js"), "starts with //", "cdn.example"),
    (url("/search?q=1", "QUERY"), "this is a path", "q=1"),
    (url("android-app://mail.example/"), "know the scheme 'android-app'", "mail.example"),
    (url("s3://bucket/key", "PATH"), "know the scheme 's3'", "/key"),
    (url("s3://bucket/key", "PROTOCOL"), "know the scheme 's3'", "s3"),
    (url('"http://a.example"'), "still in quotes", "a.example"),
    (url("\\'http://a.example\\'"), "still in quotes", "a.example"),
    (url("<http://a.example>"), "still in quotes", "a.example"),
    (url("see http://a.example now"), "stands before the scheme", "a.example"),
    (url("\ufeffhttps://a.example/"), "stands before the scheme", "a.example"),
    (url("http%3A%2F%2Fa.example%2F"), "still percent-encoded", "a.example"),
    (url("http%253A%252F%252Fa.example"), "percent-encoded twice", "a.example"),
    (key("#q=1", "q"), "after the #", "1"),
    (key("?p=0#q=1", "q"), "after the #", "1"),
    (key("#q=1&next=/a?b", "q"), "after the #", "1"),
    (key("#/route?q=1&next=/a?b", "q"), "after the #", "1"),
    (key("#/route?p=0&q=1", "q"), "after the #", "1"),
    (key("?p=0#/route?q=1", "q"), "after the #", "1"),
    (url("http://a.example/#/route?q=1", "QUERY"), "after the #", "q=1"),
    ("parse_url('www.example.com/a?p=1', 'QUERY', 'p')", "the URL has no scheme", "1"),
    (key("?Q=1", "q"), "in another case; try 'Q'", "1"),
    ("parse_url_tuple('http://a.example/?Q=1', 'QUERY:q')", "try 'QUERY:Q'", "1"),
    (key("?p=1&debug", "debug"), "without =", "true"),
    (key("?p=1&amp;q=2", "q"), "follows &amp;", "2"),
    (key("?p=1;q=2", "q"), "follows ;", "2"),
    (key("?p=1?q=2", "q"), "a second ?", "2"),
    (key("?ids[0]=7", "ids[0]"), r"read as a regex; try 'ids\\[0\\]'", "7"),
    (key("?ids%5B0%5D=7", "ids[0]"), "the key percent-encoded; try 'ids%5B0%5D'", "7"),
    (key("?utm_source=a", "utm_sorce"), "try 'utm_source'", "a"),
    (decode("50% off%21"), "not followed by two hex digits", "50% off!"),
    (decode("50%"), "ends in the middle of a % escape", "50%"),
    (decode("%C3%A9", "UTF_8"), "no charset 'UTF_8'; try 'UTF-8'", "é"),
    (decode("%E9", "latin-1"), "try 'ISO-8859-1'", "é"),
    (encode("é", "nonsense"), "try 'UTF-8'", "%C3%A9"),
    ("CAST('12px' AS INT)", "cast to int: the text is not a whole number", "12"),
    ("CAST('1,234.5' AS DOUBLE)", "not a number", "1234.5"),
    (f"concat('a', {url('http://a.example/', 'REF')})", "one NULL makes it all NULL", "a"),
    (f"{url('http://b/', 'REF')} || 'a' || {url('http://b/', 'QUERY')}", "one NULL", "a"),
    (f"concat('on ', {url('a.example')})", "the URL has no scheme", "on a.example"),
    ("'a' = NULL", "a comparison with NULL is never true", "false"),
    ("NULL <> 'a'", "try 'a' IS NOT NULL", "true"),
    # These give a wrong value, and no NULL.
    (r"regexp_extract('/item/42', '/(\d+)', 1)", r"'\d' loses its backslash", "42"),
    (r"regexp_replace('a.b c', '\.|\s', '')", r"try '\\.|\\s'", "abc"),
    (r"'a1' RLIKE '^[\w.]+$'", r"'\w' loses", "true"),
    ("split('a.b', '.')", r"where . is any character; try '\\.'", '["a","b"]'),
    (r"split('a.b', '\.')", r"try '\\.'", '["a","b"]'),
    ("split('a|b', '|')", "where | means or", '["a","b"]'),
    (decode("/docs/c++"), "a + in a path became a space", "/docs/c++"),
    (f"reflect('java.net.URLDecoder', 'decode', {url('http://a/c+', 'PATH')})", "a +", "/c+"),
    (decode("a%2520b"), "encoded twice", "a b"),
    (decode("%25D6%25D0", "GBK"), "encoded twice", "中"),
    (encode("a%20b"), "already encoded", "a+b"),
    (key("?tag=a&tag=b", "tag"), "the key is repeated", '["a","b"]'),
    (key("?page_size=1&page.size=2", "page.size"), "matched page_size", "2"),
    (decode("%D6%D0%CE%C4"), "gives U+FFFD; in GBK it reads 中文", "中文"),
    (decode("caf%E9", "UTF-8"), "try 'windows-1252'", "café"),
    (decode("%93%FA%96%7B"), "Shift_JIS", "日本"),
    (decode("%EF%F0%E8%E2%E5%F2"), "windows-1251", "привет"),
    (decode("caf%C3%A9", "ISO-8859-1"), "in UTF-8 it reads café", "café"),
    (encode("中", "ISO-8859-1"), "became %3F", "%E4%B8%AD"),
]


@pytest.mark.parametrize(("expression", "words", "mended_value"), FIXES)
def test_the_suggested_statement_works(expression, words, mended_value):
    assert words in " ".join(notes(f"SELECT {expression};").split())
    assert rows(f"SELECT {expression};") != mended_value + "\n"
    _, _, mended = rows(f".why {expression}\n").partition("\nTry:\n")
    assert rows(mended) == mended_value + "\n"


def test_split_on_a_question_mark_fails_with_a_fix():
    assert r"try '\\?'" in run("-e", "SELECT split('a?b', '?')").stderr
    assert rows(r"SELECT split('a?b', '\\?');") == '["a","b"]\n'


def test_a_fix_is_worded_in_the_names_of_its_own_query():
    inner = "(SELECT lower(u) AS link FROM (SELECT 'A.example' AS u) a) b"
    _, _, mended = rows(f".why SELECT parse_url(link, 'HOST') FROM {inner}\n").partition("Try:\n")
    assert "concat('http://', link)" in mended
    assert rows(mended) == "a.example\n"


@pytest.mark.parametrize(
    ("expression", "words", "at_caret"),
    [
        (url("http://a.example:80x/"), "the port is not a number", "x/"),
        (url("http://a b.example/"), "not allow a space in a host; Hive 3 accepts", " b."),
        (url("http://例え|.example/"), "not allow | in a host", "|"),
        (url("http://" + "a" * 500 + "^" + "b" * 500), "not allow ^ in a host", "^b"),
        (url("http://[::g]/"), "not an IPv6 address", "::g"),
        (key("?p=1", "q").replace("http", "wss"), "the scheme 'wss'", "wss"),
        (url("-"), "which logs write for none", "-"),
        (key("?p=1", "q"), "the query has no key 'q'", "p=1"),
        (key("?a=1&amp;q=2", "q"), "&amp;", "&amp;q"),
        (decode("a+%u4E2D"), "JavaScript", "%u4E"),
        (decode("%E4%B8%AD%E6%96"), "cut inside a character", "%E6"),
        (decode("a%EF%BF%BD"), "held U+FFFD before", "%EF"),
        ("'12px' + 1", "implicit cast to double", "px"),
        (r"regexp_extract('a', '/x/(\d+)', 1)", "loses its backslash", "d+)  "),
    ],
)
def test_the_caret_marks_the_byte_at_fault(expression, words, at_caret):
    assert words in " ".join(notes(f"SELECT {expression};").split())
    lines = rows(f".why {expression}\n").partition("\nTry:")[0].splitlines()
    caret = next(i for i, line in enumerate(lines) if line.lstrip("│ ").startswith("^"))
    above, column = lines[caret - 1], lines[caret].index("^")
    start = next(i for i in range(len(above)) if width(above[:i]) == column)
    assert above[start:].startswith(at_caret)
    assert max(map(width, lines)) <= 80


@pytest.mark.parametrize(
    "expression",
    [
        url("http://a.example/"),
        key("?page.size=2", "page.size"),
        key("?page_size=2", "page[._]size"),
        r"regexp_extract('/a/1', '\/a\/(\\d+)[\.]?', 1)",
        "split('a&b', '&')",
        decode("a+b%2Fc"),
        decode("http%3A%2F%2Fa.example%2F%3Fq%3Da%2520b"),
        f"reflect('java.net.URLDecoder', 'decode', {decode('a%2520b')})",
        decode("%D6%D0", "GBK"),
        encode("50% off"),
        f"coalesce({url('http://a.example/', 'REF')}, '')",
        f"if(true, 'a', {url('http://a.example/', 'host')})",
    ],
)
def test_what_is_right_gets_no_note(expression):
    assert notes(f"SELECT {expression};") == ""


def test_the_tree():
    assert rows(".why concat('on ', parse_url('http://a.example/#q=1', 'QUERY', 'q'), 1)\n") == (
        """\
concat → NULL                      string
│  one NULL makes it all NULL; try coalesce(…, '')
├─ 'on '                           string
├─ parse_url → NULL                string
│  ├─ 'http://a.example/#q=1'      string
│  │                    ^ the parameters are after the #, in the fragment;
│  │                      try replace('http://a.example/#q=1', '#', '?')
│  ├─ 'QUERY'                      string
│  └─ 'q' → regex (&|^)q=([^&]*)   string
└─ implicit cast to string → '1'   string
   └─ 1                            int

Try:
SELECT concat('on ', parse_url(replace('http://a.example/#q=1', '#', '?'), 'QUERY', 'q'), 1);
"""
    )


VISITS = """CREATE TABLE t AS SELECT explode(array(
  'http://a.example/?q=1', 's3://b/c', 'a.example/x', 'wss://d/', 'http://a.example/?q=1&q=2',
  'http://a.example/?q=3', 'hdfs://e/')) AS url;
"""


def test_nulls_are_counted_by_reason():
    assert notes(VISITS + "SELECT parse_url(url, 'QUERY', 'q') FROM t;") == (
        """\
parse_url(url, 'QUERY', 'q'), over 7 rows
  3 NULL  Java does not know the scheme;
          try regexp_replace(url, '^[^:]+', 'http')
          row 2: s3://b/c
  1 NULL  the URL has no scheme; try concat('http://', url)
          row 3: a.example/x
  1 trap  the key is repeated, and the first wins;
          try url.param_values(url, 'q')
          row 5: http://a.example/?q=1&q=2
"""
    )


@pytest.mark.parametrize(
    "query",
    [
        "SELECT h, count(*) FROM (SELECT parse_url(url, 'HOST') h FROM t) s GROUP BY h",
        "SELECT parse_url(url, 'HOST') h FROM t ORDER BY h",
        "SELECT count(parse_url(url, 'HOST')) FROM t",
        "SELECT url FROM t WHERE parse_url(url, 'HOST') = 'a.example'",
        "SELECT h FROM t LATERAL VIEW parse_url_tuple(url, 'PATH', 'HOST') v AS p, h",
        "SELECT array(parse_url(url, 'HOST')) FROM t",
    ],
)
def test_each_null_is_counted_once_wherever_it_is_used(query):
    found = notes(f"{VISITS}{query};")
    assert (found.count("3 NULL"), found.count("1 NULL"), found.count("NULL")) == (1, 1, 2)


def test_a_large_table_is_counted_in_full(tmp_path):
    (tmp_path / "urls").write_text("http://a.example/\na.example\n" * 50_000)
    load = f"CREATE TABLE t (u STRING); LOAD DATA LOCAL INPATH '{tmp_path}/urls' INTO TABLE t;"
    found = notes(load + "SELECT count(parse_url(u, 'HOST')) FROM t;")
    assert "over 100000 rows\n   50000 NULL  the URL has no scheme" in found


def test_a_file_in_another_charset_is_named(tmp_path):
    (tmp_path / "words").write_bytes(b"caf\xe9\n")
    load = f"CREATE TABLE t (w STRING); LOAD DATA LOCAL INPATH '{tmp_path}/words' INTO TABLE t;"
    assert "w: the text is not UTF-8" in notes(load + "SELECT upper(w) FROM t;")


@pytest.mark.parametrize(
    "query",
    [
        "SELECT rand(7), concat(rand(1), parse_url(url, 'HOST')) FROM t",
        "SELECT if(url = '', assert_true(url <> url), NULL) FROM t",
        "SELECT url, c FROM t LATERAL VIEW explode(split(upper(url), '.')) v AS c",
    ],
)
def test_explaining_does_not_change_the_rows(query):
    assert rows(f"{VISITS}{query};", "--why") == rows(f"{VISITS}{query};")


def test_the_tree_is_of_the_first_row_with_a_cause():
    tree = rows(VISITS + "SELECT concat(rand(), parse_url(url, 'HOST')) FROM t;\n.why\n")
    assert "Row 2 of 7:\nconcat → NULL" in tree
    assert "url → 's3://b/c'" in tree


def test_a_macro_is_explained_without_a_rewrite():
    macro = "CREATE TEMPORARY MACRO host(u STRING) parse_url(u, 'HOST');\n"
    tree = rows(macro + ".why host('a.example')\n")
    assert "^ the URL has no scheme; start it with http://" in tree
    assert "Try:" not in tree


def test_large_statements_are_cut_short_or_refused():
    deep = "upper(" * 900 + url("a.example") + ")" * 900
    assert "parse_url: the URL has no scheme" in rows(f".why {deep}\n")
    assert rows(".why " + ", ".join(["upper('a')"] * 500) + "\n").endswith("…\n")
    wide = ", ".join(["upper('a')"] * 1500)
    assert "too large to explain" in rows(f".why {wide}\n")
    assert "too large to explain" in notes(f"SELECT {wide};")
    assert "no rows" in rows("CREATE TABLE e (a INT);\n.why SELECT a FROM e\n")


def test_text_cannot_steer_the_terminal():
    statement = r"SELECT parse_url('http://a\u001B[2J/', 'HOST'), " + key("?a=1", r"\u001Bc")
    for shown in (notes(statement + ";"), rows(f".why {statement}\n")):
        assert "\x1b" not in shown
        assert r"\x1B" in shown


def test_the_prompt_gives_one_quiet_line():
    statement = f"SELECT {url('http://a.example/', 'host')};"
    note = "parse_url: part names are upper case; try 'HOST'"
    with Terminal() as terminal:
        terminal.ready()
        assert f"NULL\n{note}\n" in terminal.enter(statement)
        assert f"\x1b[2m{note}".encode() in terminal.raw
        assert "^ part names are upper case" in terminal.enter(".why")
        assert "written" not in terminal.enter("SELECT NULL;")
        terminal.enter(".why off")
        assert note not in terminal.enter(statement)


def test_the_prompt_explains_only_small_results():
    spaces = "SELECT parse_url(s, 'HOST') FROM (SELECT explode(split(space({}), ' ')) s) t;"
    with Terminal() as terminal:
        terminal.ready()
        assert "parse_url: the URL is empty" in terminal.enter(spaces.format(5))
        assert "the URL is empty" not in terminal.enter(spaces.format(500))
        assert "Row 1 of the first 100:" in terminal.enter(".why")
        causes = ", ".join(key("?a=1", name) for name in "bcdefghi")
        assert "and 2 more causes" in terminal.enter(f"SELECT {causes};")


def test_a_table_function_with_empty_cells_is_explained():
    assert rows("SELECT stack(6, 1);", "--why") == "1\n" + "NULL\n" * 5
