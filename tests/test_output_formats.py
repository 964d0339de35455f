"""The boxed table, JSON Lines and TRANSFORM's format."""

import json

from harness import rows, run


def test_table_tells_null_from_text():
    script = r"SELECT NULL n, 'NULL' s, '' e, ' a\t' p, '中文' wide, 7 count, array(1) a"
    assert rows(script, "--outputformat=table") == (
        "+------+--------+----+--------+------+-------+-----+\n"
        "| n    | s      | e  | p      | wide | count | a   |\n"
        "+------+--------+----+--------+------+-------+-----+\n"
        "| NULL | 'NULL' | '' | ' a\\t' | 中文 |     7 | [1] |\n"
        "+------+--------+----+--------+------+-------+-----+\n"
    )


def test_table_leaves_prose_and_empty_results_unboxed():
    script = ".mode table\nSET a; SELECT 1 LIMIT 0; CREATE TABLE t AS SELECT 1;\n.mode"
    assert rows(script) == "a is undefined\ntable\n"


def test_long_table_streams_and_loses_nothing(tmp_path):
    values = [f"http://a.example/{i}" for i in range(200_000)]
    (tmp_path / "urls").write_text("url\n" + "\n".join(values))
    shown = rows("SELECT * FROM t", "--table", f"t={tmp_path}/urls", "--outputformat=table")
    assert [line.strip("| ") for line in shown.split("\n")[3:-2]] == values


def test_failed_table_is_not_closed():
    result = run("--outputformat=table", "-e", "SELECT assert_true(key = '') FROM src")
    assert (result.returncode, result.stdout) == (1, "")


def test_json_is_valid_for_every_type():
    script = r"""SELECT NULL n, 'a"\n\u001b' s, 1.50 d, true b, CAST('NaN' AS DOUBLE) nan, 1e3 r,
        map(1, array(NULL, 'x')) m, named_struct('k', DATE '2024-02-29') st, unhex('FF00') bin,
        INTERVAL '1' DAY i, CAST(unhex('FF') AS STRING) bad, 1 `q"`"""
    assert json.loads(rows(script, "--outputformat=json")) == {
        "n": None,
        "s": 'a"\n\x1b',
        "d": 1.5,
        "b": True,
        "nan": "NaN",
        "r": 1000.0,
        "m": {"1": [None, "x"]},
        "st": {"k": "2024-02-29"},
        "bin": "/wA=",
        "i": "1 00:00:00.000000000",
        "bad": "\ufffd",
        'q"': 1,
    }


def test_json_keeps_columns_of_one_name():
    shown = rows(".mode JSON\nSELECT key, key FROM src; SHOW DATABASES")
    assert shown == '{"key":"238","key_1":"238"}\n{"database_name":"default"}\n'


def test_transform_keeps_one_line_a_row():
    script = r"SET hive.cli.print.header=true; SELECT NULL, 'NULL', '', 'a\tb\r\nc'"
    assert rows(script, "--outputformat=transform") == "\\N\tNULL\t\ta\\tb\\r\\nc\n"


def test_transform_passes_malformed_text_on_as_it_is(tmp_path):
    (tmp_path / "t").write_bytes(b"A\xff\n")
    script = "CREATE TABLE t (a STRING); LOAD DATA LOCAL INPATH 't' INTO TABLE t; SELECT a FROM t"
    assert rows(script, "--outputformat=transform", cwd=tmp_path) == "A\\xff\n"
