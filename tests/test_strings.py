"""What recorded cases cannot show of the string functions: limits, refusals and fast paths."""

import random
import re
import time

import pytest
from harness import failure, quoted, rows, run
from terminal import PROMPT, Terminal


def error_of(expression):
    return " ".join(failure(f"SELECT {expression};").split())


@pytest.mark.parametrize(
    ("pattern", "name"),
    [
        (r"(?<=\w+)=", "a look-behind that can match texts of so many lengths"),
        (r"(?<=a?+)=", "a possessive repeat in a look-behind"),
        (r"(?<=\R{2})=", "an atomic group in a look-behind"),
        (r"(?<=(?:a\R){2})=", "a repeated \\R in a look-behind"),
        (r"(\1a|){2}", "a counted repeat of a group that may be empty"),
        (r"a{70000}", "a count above 65535"),
        (r"(?c)a", "canonical equivalence"),
        (r"\b{g}", "the grapheme boundary"),
        (r"[a&&]", "&& with no class on its right"),
        (r"[a&&[b]c&&d]", "loose characters between two &&"),
        (r"(?x)[a& b]", "an & before white space"),
        (r"\c\Q(\E", r"\c before \Q"),
        (r"\N{LINE FEED (LF)}", r"\N{...} with this name"),
        (r"(?:(\S))+\1", "a group inside a repeated group of fixed length"),
        (r"(?!(a)b)\1", "a group in a look-around"),
        (r"(?>\1?(a))b", "a group in an atomic group"),
        (r"()*\1", "a repeated group that can be empty"),
        (r"(?:^|a){2}b", "a counted repeat of a group that may be empty"),
        ("(" * 201 + ")" * 201, "nesting more than 200 deep"),
        ("(a)" * 5001, "a pattern this large"),
        ("a." * 50001, "a pattern this large"),
        ("(?:(?:ab|c){999}){999}", "a pattern this large"),
    ],
    ids=lambda text: text[:20],
)
def test_a_regex_that_cannot_be_translated_is_refused_by_name(pattern, name):
    assert name in error_of(f"'a' RLIKE {quoted(pattern)}").partition("hivesh cannot match")[2]


@pytest.mark.parametrize(
    ("pattern", "name"),
    [
        (r"(?!(www))\w+", "a group in a look-around"),
        (r"(?>(a))x|ab", "a group in an atomic group"),
        (r"(a)?+b", "a group in a possessive repeat"),
        (r"(?:(\w))+b", "a group inside a repeated group of fixed length"),
        (r"(?:(\w)+/?)+", "a repeated group of fixed length inside another repeat"),
        (r"()*ab", "a repeated group that can be empty"),
    ],
)
def test_a_group_that_java_may_set_otherwise_is_refused_only_when_read(pattern, name):
    arguments = f"'ab', {quoted(pattern)}"
    assert rows(f"SELECT regexp_extract({arguments}, 0), `rlike`({arguments});") == "ab\ttrue\n"
    assert name in error_of(f"regexp_extract({arguments}, 1)")
    assert name in error_of(f"regexp_replace({arguments}, '$1')")


@pytest.mark.parametrize("pattern", [r"(?<=a.)b", r"(?<=\p{So})b", r"\B", r"(?!^)", r"(?<=.)"])
def test_a_regex_that_would_see_half_a_character_is_refused_only_on_such_text(pattern):
    assert rows(f"SELECT regexp_replace('aé©b', {quoted(pattern)}, '');").startswith("aé©")
    text = "😀b" if pattern == "(?!^)" else "a😀b"
    assert "beyond U+FFFF" in error_of(f"regexp_replace('{text}', {quoted(pattern)}, '')")


@pytest.mark.parametrize(
    ("pattern", "words"),
    [("(?:(.))+b", "group 1 of input.regex"), ("(.*)(?<=a.)b", "beyond U+FFFF")],
)
def test_a_regex_table_refuses_the_same(tmp_path, pattern, words):
    (tmp_path / "log").write_text("a😀b\n", encoding="utf-8")
    script = f"""CREATE EXTERNAL TABLE t (s string)
        ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.RegexSerDe'
        WITH SERDEPROPERTIES ('input.regex' = '{pattern}') LOCATION '{tmp_path}';
        SELECT s FROM t;"""
    assert words in " ".join(failure(script).split())


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("regexp_extract('a', 'é(b', 1)", "at character 2: the ( is not closed"),
        ("parse_url('http://h/?ab=1', 'QUERY', '(?:(.))+b')", "cannot give group 2"),
        ("regexp_extract('a', 'a')", "ask for group 0"),
        ("split('a', '\\\\')", "try '\\\\\\\\'"),
        ("printf('%tF', 0L)", "hivesh lacks Hive's '%tF'"),
        ("printf('%h', DATE '2020-01-01')", "hivesh lacks Hive's '%h'"),
        ("format_number(1, '')", "it is empty"),
        ("encode('中', 'latin1')", "ISO-8859-1 has no character U+4E2D"),
        ("encode('a', 'UTF-9')", "did you mean UTF-8?"),
        ("encode('a', 'x-JISAutoDetect')", "but hivesh does not"),
        ("decode(unhex('61FF'), 'UTF-8')", "not valid UTF-8, from byte 2 on"),
    ],
)
def test_an_error_names_its_cause(expression, words):
    assert words in error_of(expression)


@pytest.mark.parametrize(
    "expression",
    [
        "repeat('ab', 2147483647)",
        "space(2147483647)",
        "lpad('a', 2147483647, 'é')",
        "replace(space(100000), '', space(100000))",
        "printf('%2147483647d', 1)",
        "printf('%.2147483647f', 1D)",
        "format_number(1.5, 2147483647)",
        "levenshtein(repeat('a', 200000), repeat('b', 200000))",
    ],
)
def test_a_result_past_the_limit_is_refused(expression):
    assert "hivesh's limit" in error_of(expression)


RUNAWAY = "concat(repeat('a', 60), '!'), '^(a|aa)+\\\\1b?$'"


@pytest.mark.parametrize("call", [f"`rlike`({RUNAWAY})", f"split({RUNAWAY})"])
def test_runaway_backtracking_ends_in_an_error(call):
    assert "backtracks too much" in error_of(call)


@pytest.mark.parametrize(
    "expression",
    [
        "concat(repeat('a', 20000000), '!') RLIKE 'a*a*[bc]'",
        "repeat('a', 2000000) LIKE concat('%', repeat('a_', 500000), 'b%')",
        "levenshtein(repeat('a', 100000), repeat('b', 100000))",
    ],
)
def test_ctrl_c_at_the_prompt_stops_a_long_call(expression):
    with Terminal("-S") as shell:
        shell.ready().send(f"SELECT 6 * 7; SELECT {expression};\r")
        shell.expect("\n42\n")
        time.sleep(0.3)  # for the call to get under way
        shell.send("\x03")
        assert "interrupted" in shell.expect(PROMPT).lower()


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("regexp_extract('b', '(a)|b')", "the group took no part in the match"),
        ("str_to_map('a', '&', '=')['a']", "no delimiter and value"),
        ("lpad('a', 2, '')", "the text to pad with is empty"),
        ("unhex('0x2F')", "not a hexadecimal digit"),
        ("elt(3, 'a')", "no argument has this number"),
        ("sha2('a', 100)", "no digest has this many bits"),
        ("soundex('é')", "only the letters A to Z"),
        ("substr('a', 3000000000)", "does not fit an int"),
    ],
)
def test_a_null_has_its_reason(expression, cause):
    result = run("-S", "--why", stdin=f"SELECT {expression};")
    assert result.stdout == "NULL\n"
    assert cause in " ".join(result.stderr.split())


def test_long_repetitive_text_is_searched_in_linear_time():
    text, needle = "repeat('a', 4000000)", "repeat('a', 1000000)"
    calls = f"instr({text}, {needle}, 1, 3000000), instr({text}, concat({needle}, 'b'), -1)"
    assert rows(f"SELECT {calls};") == "3000000\t0\n"


@pytest.fixture(name="table")
def random_table(tmp_path):
    """Texts of every length around the vectors' sizes, and the arguments that import them."""
    generator = random.Random(1)
    texts = ["".join(generator.choices("aab&&==/é1", k=size % 140 + 1)) for size in range(700)]
    path = tmp_path / "texts"
    path.write_text("".join(text + "\n" for text in texts), encoding="utf-8")
    return texts, ["--table", f"t={path}", "--format=lines", "--no-header", "--columns=s"]


# A group around a pattern keeps it from every fast path, and changes nothing else.
@pytest.mark.parametrize(
    "call",
    [
        "split(s, '{/}')",
        "split(s, '{[&=]}')",
        "str_to_map(s, '{&}', '{=}')",
        "regexp_extract(s, '{[/&]a=([^&]*)}')",
        "regexp_extract(s, '{^a([^/]+)}')",
        "regexp_replace(s, '{[^a]+}', '<$0>')",
        "regexp_replace(s, '{ab}', '-')",
    ],
)
def test_fast_paths_agree_with_pcre2(table, call):
    fast, plain = re.sub("[{}]", "", call), call.replace("{", "(?:").replace("}", ")")
    lines = rows(f"SELECT {fast}, {plain} FROM t;", *table[1]).splitlines()
    assert len(lines) == len(table[0])
    assert [line for line in lines if len(set(line.split("\t"))) != 1] == []


@pytest.mark.parametrize("pattern", ["a%", "%é", "%ab&%", "%_é_=/%", "a%b_a%&%_", "%__", "%_%1"])
def test_like_agrees_with_a_regex(table, pattern):
    regex = re.compile(pattern.replace("%", ".*").replace("_", "."))
    expected = [str(bool(regex.fullmatch(text))).lower() for text in table[0]]
    assert rows(f"SELECT s LIKE '{pattern}' FROM t;", *table[1]).split() == expected
