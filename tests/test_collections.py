"""Seeded properties of the collection and JSON functions, with Python as the plain reading."""

import json
import random

import pytest
from harness import rows, run

WORDS = ["", "a", "b", "é", "😀", 'q"', "back\\slash", "line\n", "x" * 15, "y" * 16, "z" * 33]


def over_lines(tmp_path, select, lines):
    """The cells of each row of `select`, in which `s` is one of the lines."""
    path = tmp_path / "lines.txt"
    path.write_text("".join(line + "\n" for line in lines), encoding="utf-8")
    output = rows(
        f"CREATE TEMPORARY TABLE t (s STRING); LOAD DATA LOCAL INPATH '{path}' INTO TABLE t;"
        f"SELECT {select} FROM t;"
    )
    return [[json.loads(cell) for cell in line.split("\t")] for line in output.split("\n")[:-1]]


def json_value(rng, depth):
    kind = rng.randrange(5 if depth else 3)
    if kind == 3:
        return [json_value(rng, depth - 1) for _ in range(rng.randrange(4))]
    if kind == 4:
        return {key: json_value(rng, depth - 1) for key in rng.sample(WORDS, rng.randrange(11))}
    if kind == 2:
        return rng.choice([None, True, False, rng.randint(-(10**25), 10**25), rng.uniform(-9, 9)])
    return "".join(rng.choices(WORDS, k=rng.randrange(4)))


def json_text(rng, value):
    separators = rng.choice([(",", ":"), (" ,\t", " : ")])
    return json.dumps(value, ensure_ascii=rng.random() < 0.5, separators=separators)


def test_a_document_survives_being_read_and_written(tmp_path):
    rng = random.Random(1)
    documents = [{"a": json_value(rng, 3), "b": [json_value(rng, 2)]} for _ in range(500)]
    select = "get_json_object(s, '$'), get_json_object(s, '$.b')"
    found = over_lines(tmp_path, select, [json_text(rng, document) for document in documents])
    assert found == [[document, document["b"]] for document in documents]


def test_no_start_of_a_document_is_a_document(tmp_path):
    rng = random.Random(2)
    texts = [json_text(rng, [json_value(rng, 2)]) for _ in range(40)]
    starts = [text[:end] for text in texts for end in range(1, len(text))]
    assert over_lines(tmp_path, "get_json_object(s, '$') IS NULL", starts) == [[True]] * len(starts)


def test_sets_and_sorting_of_short_and_long_arrays(tmp_path):
    rng = random.Random(3)
    pairs = [
        [[str(rng.randrange(size)) for _ in range(rng.randint(1, size))] for _ in "ab"]
        for size in [2, 8, 9, 17, 300] * 40
    ]
    a, b = (f"split(split(s, '/')[{index}], ',')" for index in (0, 1))
    select = (
        f"sort_array({a}), array_union({a}, {b}), array_except({a}, {b}), array_intersect({a}, {b})"
    )
    found = over_lines(tmp_path, select, ["/".join(map(",".join, pair)) for pair in pairs])
    assert found == [
        [
            sorted(first),
            list(dict.fromkeys(first + second)),
            [item for item in dict.fromkeys(first) if item not in second],
            [item for item in dict.fromkeys(first) if item in second],
        ]
        for first, second in pairs
    ]


@pytest.mark.parametrize(
    ("expression", "reason"),
    [
        ("split('/a', '/')[2]", "no item at this index"),
        ("map('a', 1)['b']", "no such key"),
        ("404 NOT IN (200, NULL)", "holds a NULL"),
        ("CASE 1 WHEN 2 THEN 3 END", "no ELSE"),
        ("nullif('-', '-')", "are equal"),
        ("'-' > 400", "not a number"),
        ("CAST('300' AS TINYINT)", "does not fit"),
        ("array_join(array(), ',')", "is empty"),
        ("""get_json_object('{"a":1', '$.a')""", "ends too early"),
        ("get_json_object('{a:1}', '$.a')", "not valid JSON"),
        ("""get_json_object('{"a":1}', 'a')""", "must be $"),
        ("""get_json_object('{"a":null}', '$.a')""", "is null"),
        ("""get_json_object('[{"a":1}]', '$.a')""", "is an array"),
        ("""json_tuple('{"a":1}', '$.a')""", "no such key"),
    ],
)
def test_a_null_has_its_reason(expression, reason):
    result = run(stdin=f"SELECT {expression};\n.why\n")
    assert reason in result.stdout + result.stderr


@pytest.mark.parametrize(
    ("doubled", "limit"),
    [
        ("array(a, a)", "1 GiB"),
        ("map(1, a, 2, a)", "1 GiB"),
        ("struct(a, a)", "100000 parts"),
        ("named_struct('x', a, 'y', a)", "100000 parts"),
    ],
)
def test_a_value_that_keeps_doubling_is_refused(doubled, limit):
    query = "SELECT repeat(dummy, 1000) AS a FROM dual"
    for _ in range(60):
        query = f"SELECT {doubled} AS a FROM ({query}) t"
    result = run("-S", stdin=query + ";")
    assert (result.stdout, limit in result.stderr) == ("", True), result.stderr
