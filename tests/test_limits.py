"""Statements past the limits of docs/limits.md are refused, and large ones below them are run.

Nothing is timed. The large statements are of a size at which work that grew with the square of it
would outlast the harness's patience.
"""

import resource

import pytest
from harness import SANITIZED, rows, run

MANY = 10_000 if SANITIZED else 100_000


def series(form, count=MANY, between=", "):
    return between.join(form.format(n=n, next=n + 1) for n in range(count))


def chain(query, length):
    """Tables of WITH, of which each reads the one before it as w{n}."""
    tables = series(f"w{{next}} AS ({query})", length)
    return f"WITH w0 AS (SELECT key a FROM src), {tables} SELECT * FROM w{length}"


def macros(body, count):
    """Macros of which each calls the one before it as m{n}."""
    made = series(f"CREATE TEMPORARY MACRO m{{next}}(a STRING) {body}", count, ";")
    return f"CREATE TEMPORARY MACRO m0(a STRING) upper(a); {made}; SELECT m{count}(key) FROM src"


def nested(function, depth):
    return f"{function}(" * depth + "a" + ")" * depth


def cap_memory():
    if not SANITIZED:  # a sanitizer reserves terabytes
        resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))


POSITIONS = "(SELECT posexplode(split(space(500000), ''))) t"

PAST = {
    "chain of macros": (lambda: macros("m{n}(a)", 2100), "limit of 2000 levels"),
    "macros that double in depth": (lambda: macros("m{n}(m{n}(a))", 30), "limit of 2000 levels"),
    "macros that double in width": (
        lambda: macros("concat(m{n}(a), m{n}(lower(a)))", 40),
        "limit of 2000000 expressions",
    ),
    "chain of WITH": (lambda: chain("SELECT a FROM w{n}", 1100), "limit of 1000 levels"),
    "expression through WITH": (
        lambda: chain(f"SELECT {nested('upper', 500)} a FROM w{{n}}", 10),
        "limit of 2000 levels",
    ),
    "type through WITH": (
        lambda: chain(f"SELECT {nested('array', 500)} a FROM w{{n}} LIMIT 1", 10),
        "limit of 2000 levels",
    ),
    "lateral views through WITH": (
        lambda: chain("SELECT a FROM w{n}" + " LATERAL VIEW explode(array(1)) v" * 900, 100),
        "lateral views and unions than hivesh's limit of 4000",
    ),
    "groupings that double": (
        lambda: chain("SELECT max(a) a FROM w{n} UNION ALL SELECT min(a) FROM w{n}", 17),
        "limit of 10000 groupings and sorts",
    ),
    "stars that double": (
        lambda: "SELECT *, * FROM (" * 40 + "SELECT 1" + ") t" * 40,
        "limit of 2000000 expressions",
    ),
    "wide table read often": (
        lambda: (
            f"CREATE TABLE t ({series('c{n} STRING', 10_000)});"
            + series("SELECT 1 FROM t", 10_000, " UNION ALL ")
        ),
        "limit of 2000000 expressions",
    ),
    "text that doubles": (
        lambda: chain("SELECT concat(a, a, a, a, a, a, a, a) a FROM w{n}", 40),
        "limit of 1 GiB",
    ),
    "collections in a column": (
        lambda: f"CREATE TABLE t (a {'ARRAY<' * 25}INT{'>' * 25})",
        "limit of 24 levels",
    ),
    "memory for a sort": (
        lambda: f"SET hivesh.memory.limit=1MB; SELECT pos FROM {POSITIONS} ORDER BY pos",
        "needs more than 1 MB",
    ),
    "memory for distinct values": (
        lambda: f"SET hivesh.memory.limit=2M; SELECT count(DISTINCT pos) FROM {POSITIONS}",
        "needs more than 2 MB",
    ),
    "pieces of a split": (lambda: "SELECT split(space(70000000), ' ')", "limit of 1 GiB"),
    "rows of stack": (lambda: "SELECT stack(2000000000, 1)", "limit of 1 GiB"),
    "variable that doubles": (
        lambda: "SET hivevar:a=x;" + "SET hivevar:a=${a}${a};" * 40,
        "more than 16 MB",
    ),
    "regex depth": (
        lambda: "SELECT 'a' RLIKE concat(repeat('(', 201), repeat(')', 201))",
        "more than 200 deep",
    ),
    "regex length": (lambda: "SELECT 'a' RLIKE repeat('a|', 1000000)", "a pattern this"),
    "regex counts": (lambda: "SELECT 'a' RLIKE '((a{1000}){1000}){1000}'", "a pattern this"),
    "XPath depth": (
        lambda: "SELECT xpath('<a/>', concat(repeat('(', 65), 'a', repeat(')', 65)))",
        "64 levels of brackets",
    ),
    "date pattern": (
        lambda: "SELECT date_format('2020-01-01', repeat('y-', 2049))",
        "limit is 4,096 bytes",
    ),
}


@pytest.mark.parametrize(("script", "message"), PAST.values(), ids=PAST)
def test_past_a_limit(script, message):
    result = run("-S", stdin=script(), preexec_fn=cap_memory)
    assert result.returncode != 0
    assert result.stdout == ""
    assert message in result.stderr


def test_just_within_the_limits():
    assert rows(macros("m{n}(a)", 990)) == "238\n"
    assert rows(chain("SELECT a FROM w{n} WHERE a > 0", 990)) == "238\n"
    assert (
        rows(chain("SELECT a FROM w{n}" + " LATERAL VIEW explode(array(1)) v" * 990, 4)) == "238\n"
    )
    deep = chain(f"SELECT {nested('array', 495)} a FROM w{{n}} LIMIT 1", 4)
    assert rows(deep) == "[" * 1980 + '"238"' + "]" * 1980 + "\n"


def test_json_nests_as_deep_as_in_hive():
    def innermost(depth):
        document = f"concat(repeat('[', {depth}), repeat(']', {depth}))"
        return rows(f"SELECT length(get_json_object({document}, '$[0]'))")

    assert [innermost(depth) for depth in (1000, 1001, 1_000_000)] == ["1998\n", "NULL\n", "NULL\n"]


@pytest.mark.skipif(SANITIZED, reason="a sanitizer cannot run under a limit on memory")
def test_running_out_of_memory_is_reported():
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (400 << 20, 400 << 20))

    result = run("-S", "-e", "SELECT length(space(1000000000))", preexec_fn=cap)
    assert (result.returncode, result.stdout) == (1, "")
    assert "out of memory" in result.stderr


def numbers(between="\t"):
    return series("{n}", between=between) + "\n"


def test_wide_table():
    names = series("c{n}")
    script = f"""CREATE TABLE t ({series("c{n} INT")});
        INSERT INTO t ({names}) VALUES ({series("{n}")});
        SELECT {series("t.c{n}")} FROM t GROUP BY {names} ORDER BY {names};"""
    assert rows(script) == numbers()


def test_many_grouped_expressions_and_aggregates():
    keys = series("a + {n}")
    source = "(SELECT length(key) - 3 a FROM src) t"
    assert rows(f"SELECT {keys} FROM {source} GROUP BY {keys} ORDER BY {keys}") == numbers()
    assert rows(f"SELECT {series('sum(a + {n})')} FROM {source}") == numbers()


def test_many_calls_with_equal_computed_constants():
    assert rows(f"SELECT size(array({series('concat(key, 1 + 1)')})) FROM src") == f"{MANY}\n"


def test_many_macros():
    made = series("CREATE TEMPORARY MACRO m_{n}(a INT) a + {n}", between=";")
    output = rows(f"{made}; SELECT {series('m_{n}(0)')}; SHOW FUNCTIONS LIKE 'm\\\\_%'")
    values, *names = output.splitlines(keepends=True)
    assert values == numbers()
    assert len(names) == MANY


def test_macro_of_many_parameters():
    macro = f"CREATE TEMPORARY MACRO m({series('a{n} INT')}) array({series('a{n}')})"
    assert rows(f"{macro}; SELECT explode(m({series('{n}')}))") == numbers("\n")


def test_long_union_of_many_with_tables():
    union = series("SELECT a FROM w{n}", between=" UNION ALL ")
    assert rows(f"WITH {series('w{n} AS (SELECT {n} a)')} {union}") == numbers("\n")


def test_many_variables_on_one_line():
    script = f"{series('SET hivevar:v{n}={n}', between=';')}; SELECT {series('${{v{n}}}')}"
    assert rows(script) == numbers()


def test_many_inserts_and_a_long_in_list():
    script = f"""CREATE TABLE t (a INT); {series("INSERT INTO t VALUES ({n})", between=";")};
        INSERT INTO t VALUES {series("(-{next})")};
        SELECT count(*), count(if(a IN ({series("{n}")}), 1, NULL)) FROM t;"""
    assert rows(script) == f"{2 * MANY}\t{MANY}\n"


def test_header_past_what_import_reads(tmp_path):
    (tmp_path / "t.csv").write_text(
        f"{series('name{n}', 20_000, ',')}\n{series('{n}', 20_000, ',')}\n"
    )
    result = run("--table", "t=t.csv", "-e", "SELECT 1", cwd=tmp_path)
    assert result.returncode == 1
    assert "limit of 128 KiB" in result.stderr
    assert rows("SELECT * FROM t", "--table", "t=t.csv", "--columns=a,b", cwd=tmp_path) == "0\t1\n"


@pytest.mark.parametrize("header", ["", "body\n"])
def test_rows_longer_than_what_import_judges_by(tmp_path, header):
    (tmp_path / "t.txt").write_text(header + ("/" + " " * 200_000 + "\n") * 2)
    options = ["--table", "t=t.txt", "--header" if header else "--no-header", "--columns=body"]
    result = run("-S", *options, "-e", "SELECT length(body) FROM t", cwd=tmp_path)
    assert (result.stdout, result.stderr) == ("200001\n200001\n", "")
