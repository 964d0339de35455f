"""Queries over many chunks: the same rows on any number of threads, and as Python computes them."""

import random
import re
import resource
import subprocess
from collections import Counter, defaultdict

import pytest
from harness import HIVESH, SANITIZED, SECONDS, rows, run

COUNT = 60_000


@pytest.fixture(scope="module")
def data():
    """Rows of (id, key, number). There are more keys than a worker's own table holds, and some
    share a long start."""
    chance = random.Random(7)
    starts = ["", "a", "é", "https://example.com/", "x" * 500]

    def key():
        start = chance.choices(starts, [20, 20, 20, 20, 1])[0]
        return None if chance.random() < 0.01 else f"{start}{chance.randrange(12_000)}"

    def number():
        return None if chance.random() < 0.05 else chance.randrange(-500, 500)

    return [(i, key(), number()) for i in range(COUNT)]


def text(table, null="NULL"):
    return "".join("\t".join(null if v is None else str(v) for v in row) + "\n" for row in table)


@pytest.fixture(scope="module")
def table(data, tmp_path_factory):
    path = tmp_path_factory.mktemp("engine") / "t.tsv"
    path.write_text(text(data, "\\N"), encoding="utf-8")
    return (
        "CREATE TABLE t (id INT, k STRING, n INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t';"
        f"LOAD DATA LOCAL INPATH '{path}' INTO TABLE t;"
    )


@pytest.fixture(params=[1, 5], ids=lambda threads: f"{threads} threads")
def setup(request, table):
    return f"SET hivesh.threads={request.param}; {table}"


def check(setup, query, expected):
    assert rows(f"{setup} {query};").split("\n") == text(expected).split("\n")


def by_bytes(key):
    return (key is None, (key or "").encode())


def groups(data):
    found = defaultdict(list)
    for _, key, number in data:
        found[key].append(number)
    return [(key, found[key]) for key in sorted(found, key=by_bytes)]


def present(values):
    return [value for value in values if value is not None]


def test_rows_keep_the_order_of_the_file(setup, data):
    check(setup, "SELECT * FROM t WHERE n > 0", [row for row in data if (row[2] or 0) > 0])


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("k LIKE '%com/11%'", lambda key: "com/11" in key),
        ("k LIKE 'é1_3%' AND id >= 0", lambda key: re.match("é1.3", key)),
        ("k NOT LIKE '%com/%'", lambda key: "com/" not in key),
        ("k LIKE '%com/11%' OR k = 'a7'", lambda key: "com/11" in key or key == "a7"),
        ("k RLIKE 'com/7'", lambda key: "com/7" in key),
        ("'1234' = k", lambda key: key == "1234"),
        ("parse_url(k, 'PATH') = '/77'", lambda key: key == "https://example.com/77"),
        ("upper(k) LIKE '%COM/77'", lambda key: key.endswith("com/77")),
    ],
)
def test_filters_that_let_the_scan_pass_over_rows(setup, data, condition, holds):
    expected = [row for row in data if row[1] and holds(row[1])]
    assert expected
    check(setup, f"SELECT * FROM t WHERE {condition}", expected)


def test_limit_and_offset_cut_across_chunks(setup, data):
    check(setup, "SELECT * FROM t LIMIT 25000, 20000", data[25000:45000])
    check(setup, "SELECT * FROM (SELECT * FROM t LIMIT 25000, 20000) s", data[25000:45000])


def test_groups_that_ignore_order(setup, data):
    expected = []
    for key, numbers in groups(data):
        known = present(numbers)
        total = sum(known) if known else None
        expected.append((key, len(numbers), total, min(known, default=None)))
    check(setup, "SELECT k, count(*), sum(n), min(n) FROM t GROUP BY k", expected)


def test_groups_that_follow_order(setup, data):
    expected = [
        (key, len(set(present(numbers))), str(present(numbers)).replace(" ", ""))
        for key, numbers in groups(data)
    ]
    check(setup, "SELECT k, count(DISTINCT n), collect_list(n) FROM t GROUP BY k", expected)


def test_doubles_are_added_in_the_order_of_the_file(setup, data):
    total = 0.0
    for number in present(row[2] for row in data):
        total += abs(number) / 700
    check(setup, "SELECT sum(abs(n) / 700) FROM t", [(total,)])


def test_extremes_of_text(setup, data):
    keys = sorted(present(row[1] for row in data), key=by_bytes)
    check(setup, "SELECT min(k), max(k) FROM t", [(keys[0], keys[-1])])


def test_counts_of_every_key(setup, data):
    expected = [(key, len(numbers)) for key, numbers in groups(data)]
    check(setup, "SELECT k, count(1) FROM t GROUP BY k", expected)


def test_commonest_keys(setup, data):
    counts = Counter(row[1] for row in data).items()
    expected = sorted(counts, key=lambda pair: (-pair[1], by_bytes(pair[0])))[:50]
    check(setup, "SELECT k, count(*) c FROM t GROUP BY k ORDER BY c DESC LIMIT 50", expected)


@pytest.mark.parametrize("number", ["n", "n / 3", "CAST(n AS decimal(5,1))"])
def test_sorting_by_number_and_text_keeps_ties_in_order(setup, data, number):
    expected = sorted(data, key=lambda row: by_bytes(row[1]), reverse=True)
    expected.sort(key=lambda row: (row[2] is not None, row[2] or 0))
    check(setup, f"SELECT * FROM t ORDER BY {number} NULLS FIRST, k DESC", expected)


def test_sorting_with_a_limit(setup, data):
    expected = sorted(data, key=lambda row: by_bytes(row[1]))
    check(setup, "SELECT * FROM t ORDER BY k LIMIT 100, 700", expected[100:800])
    check(setup, "SELECT * FROM t ORDER BY k", expected)


def test_a_union_keeps_its_branches_in_order(setup, data):
    query = "SELECT id FROM t UNION ALL SELECT -id FROM t LIMIT 90000"
    check(setup, query, [(i,) for i in range(COUNT)] + [(-i,) for i in range(30000)])


def test_a_lateral_view_may_make_far_more_than_it_reads(setup):
    view = "LATERAL VIEW explode(split(space(99), ' ')) v AS x"
    query = f"SELECT concat(id, x, '!'), space(150) FROM t {view} WHERE id % 100 = 0"
    check(setup, query, [(f"{i}!", " " * 150) for i in range(0, COUNT, 100) for _ in range(100)])


def test_the_rows_before_a_failure_come_out_and_no_others(setup):
    result = run("-S", stdin=f"{setup} SELECT id, assert_true(id % 40000 < 39999) FROM t;")
    assert result.stdout == text((i, None) for i in range(39999))
    assert result.returncode != 0
    assert "assert_true" in result.stderr


def test_a_failure_past_the_limit_is_none(setup):
    query = "SELECT id, assert_true(id < 40000) FROM t LIMIT 40000"
    check(setup, query, [(i, None) for i in range(40000)])


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * FROM t ORDER BY k",
        "SELECT k, count(*) FROM t GROUP BY k",
        "SELECT count(DISTINCT id) FROM t",
    ],
)
def test_running_out_of_memory_is_an_error(setup, query):
    result = run("-S", stdin=f"{setup} SET hivesh.memory.limit=1000000; {query};")
    assert (result.stdout, result.returncode != 0) == ("", True)
    assert "out of memory" in result.stderr


def test_limit_stops_reading_an_endless_pipe():
    with subprocess.Popen(["yes", "http://example.com/"], stdout=subprocess.PIPE) as endless:
        command = [HIVESH, "-S", "--table", "t=-", "-e", "SELECT 1 FROM t LIMIT 100000"]
        result = subprocess.run(
            command, stdin=endless.stdout, capture_output=True, timeout=SECONDS, check=True
        )
        endless.kill()
    assert result.stdout == b"1\n" * 100000


@pytest.mark.skipif(SANITIZED, reason="sanitizers reserve terabytes of address space")
def test_nested_lateral_views_run_in_little_memory():
    def limit_memory():
        resource.setrlimit(resource.RLIMIT_AS, (300 << 20, 300 << 20))

    views = (f"LATERAL VIEW explode(split(space(99), ' ')) v{n} AS x{n}" for n in range(3))
    query = "SELECT sum(length(concat(x2, space(1000)))) FROM dual "
    script = query + " ".join(views) + ";"
    assert rows(script, preexec_fn=limit_memory) == "1000000000\n"
