"""`.import` and `--table`: files as people save them, the options, and TRANSFORM's format."""

import csv
import gzip
import io
import json
import random

import pytest
from harness import rows, run

HEADER = ["id", "Page URL", "note"]
DATA = [
    ["1", "https://a.example/?ll=48.8,2.3", "café; tea"],
    ["2", "https://b.example/p;x=1", 'say "hi"\nand go'],
    ["3", "https://c.example/", ""],
]
EXPECTED = [dict(zip(["id", "page_url", "note"], row, strict=True)) for row in DATA]
URLS = ["https://a.example/?ll=48.8,2.3", "http://b.example/;x=1|2", "c.example/p", "not a URL"]


def saved(table=(HEADER, *DATA), **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(table)
    return text.getvalue()


def imported(tmp_path, content, *options, query="SELECT * FROM t"):
    path = tmp_path / "data.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    bare_names = ["--hiveconf", "hive.resultset.use.unique.column.names=false"]
    return run("--table", f"t={path}", *options, *bare_names, "--outputformat=json", "-e", query)


def objects(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.split("\n")[:-1]]


FORMS = {
    "plain": saved(),
    "semicolons": saved(delimiter=";"),
    "tabs": saved(delimiter="\t"),
    "bars": saved(delimiter="|"),
    "all quoted": saved(quoting=csv.QUOTE_ALL),
    "crlf": saved(lineterminator="\r\n"),
    "cr": saved(lineterminator="\r", quoting=csv.QUOTE_ALL),
    "no last line end": saved()[:-1],
    "byte order mark": "\ufeff" + saved(quoting=csv.QUOTE_ALL),
    "blank rows": saved([[], HEADER, [], DATA[0], ["", "", ""], *DATA[1:], [], []]),
    "title": "Visits, by page\nfrom https://stats.example/\n\n" + saved(),
    "padded title": saved([["Visits", "", ""], ["", "", ""], HEADER, *DATA]),
    "grouped header": saved([["Page", "", "Other"], HEADER, *DATA]),
    "trailing commas": saved([[*row, "", ""] for row in (HEADER, *DATA)]),
    "upper case": saved([[name.upper() for name in HEADER], *DATA]),
    "spaces": saved(quoting=csv.QUOTE_ALL).replace('","', '", "'),
    "sep line": "sep=;\n" + saved(delimiter=";"),
    "gzip": gzip.compress(saved().encode()),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_way_of_saving_gives_the_same_table(tmp_path, form):
    assert objects(imported(tmp_path, FORMS[form])) == EXPECTED


@pytest.mark.parametrize("form", FORMS)
def test_a_pipe_is_read_as_a_file_is(form):
    query = "SELECT id, length(note) FROM t"
    result = run("-S", "--table", "t=-", "-e", query, stdin=FORMS[form])
    assert result.stdout == "1\t9\n2\t15\n3\t0\n"


@pytest.mark.parametrize("above", ["", "url\n", "Links\nURL\n", "My saved pages\n\nUrl\n"])
def test_a_list_of_urls_is_not_split(tmp_path, above):
    result = imported(tmp_path, above + "\n".join(URLS))
    assert objects(result) == [{"url": url} for url in URLS]


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        ("1,http://a/\n2,http://b/", [], [{"c1": "1", "c2": "http://a/"}, {"c1": "2", "c2": "http://b/"}]),
        ("name,city\nann,rome", [], [{"name": "ann", "city": "rome"}]),
        ("host\na.example", [], [{"host": "a.example"}]),
        ("a.example\nb.example", [], [{"url": "a.example"}, {"url": "b.example"}]),
        ("url\nlocalhost\n/a\n/b", [], [{"url": "localhost"}, {"url": "/a"}, {"url": "/b"}]),
        (",Größe,A,a\n0,1,2", [], [{"c1": "0", "größe": "1", "a": "2", "a_1": None}]),
        ('q\tn\n"red" hat\t1', [], [{"q": '"red" hat', "n": "1"}]),
        ("1\t\\N\n2\t3", [], [{"c1": "1", "c2": "\\N"}, {"c1": "2", "c2": "3"}]),
        ('{"a":1,"b":2}', [], [{"url": '{"a":1,"b":2}'}]),
        ("a\001b\n1\0012", [], [{"a": "1", "b": "2"}]),
        ("ann,rome", ["--no-header"], [{"c1": "ann", "c2": "rome"}]),
        ("1,2\n3,4", ["--header"], [{"1": "3", "2": "4"}]),
        ("9,9\na,b\n1,2", ["--skip=1"], [{"a": "1", "b": "2"}]),
        ("a,b,c\n1,2,3", ["--columns=x,Y"], [{"x": "1", "y": "2"}]),
        ("a:b\n'1:1':2", ["--delimiter=:", "--quote='"], [{"a": "1:1", "b": "2"}]),
        ('a,b\n"1,2', ["--format=csv", "--quote=none"], [{"a": '"1', "b": "2"}]),
        ("a,b\tc\n1,2\t3", ["--format=tsv"], [{"a_b": "1,2", "c": "3"}]),
        ("a,b\tc\n1,2\t3", ["--delimiter=tab"], [{"a_b": "1,2", "c": "3"}]),
        ('"http://a/?1,2', ["--format=lines"], [{"url": '"http://a/?1,2'}]),
    ],
)  # fmt: skip
def test_guesses_and_the_options_that_override_them(tmp_path, content, options, expected):
    assert objects(imported(tmp_path, content, *options)) == expected


def test_it_says_what_it_decided(tmp_path):
    result = imported(tmp_path, gzip.compress(("Visits\n\n" + saved(delimiter=";")).encode()))
    assert "Table t (id, page_url, note) reads" in result.stderr
    assert "gzip, semicolons, header on line 3." in result.stderr


@pytest.mark.parametrize(
    ("content", "doubt"),
    [
        ("", "has no rows"),
        ("http://a/?ll=1,2\nhttp://b/?ll=3,4\n", "--format=lines"),
        ('a,b\n"x\\"y",1\n', "--quote=none"),
        ("a,b\n1,2,3\n4,5,6\n", "fewer headings"),
        ("1\n2\t/b\n3\t/c\t200\n4\t/d\t200\tx\n", "differing numbers"),
        ("2024\n1,2\n3,4\n", "--skip"),
    ],
)
def test_a_doubtful_guess_is_reported_even_when_silent(tmp_path, content, doubt):
    result = imported(tmp_path, content, "-S")
    assert (result.returncode, doubt in result.stderr) == (0, True)


@pytest.mark.parametrize("encoding", ["windows-1252", "UTF-16", "UTF-16LE", "GB18030"])
def test_another_encoding_is_refused_until_it_is_named(tmp_path, encoding):
    content = saved().encode(encoding)
    refused = imported(tmp_path, content)
    assert refused.returncode and "UTF-8" in refused.stderr and "--encoding" in refused.stderr
    assert objects(imported(tmp_path, content, f"--encoding={encoding}")) == EXPECTED


@pytest.mark.parametrize(
    ("last_row", "cause"),
    [
        (b"9,caf\xe9", "--encoding"),
        (b"9,http://a/?ll=1,2", "more fields"),
        (b'9,"open', "quote is left open"),
        (b'9,"open\n10,"next"', "quote is left open"),
    ],
)
def test_a_fault_far_into_a_file_is_an_error(tmp_path, last_row, cause):
    content = b"id,url\n" + b"1,http://a.example/\n" * 50_000 + last_row + b"\n"
    result = imported(tmp_path, content, query="SELECT count(*) FROM t")
    assert (result.returncode, result.stdout, cause in result.stderr) == (1, "", True)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "FILE"),
        ("missing.csv", "No such file"),
        ("empty", "has no files"),
        ("book.xlsx", "workbook"),
        ("a.csv t extra", "put quotes around"),
        ("a.csv --heder", "--header"),
        ("a.csv --header=yes", "takes no value"),
        ("a.csv --format=xml", "csv|tsv|lines|transform"),
        ("a.csv --delimiter=ab", "one ASCII character"),
        ("a.csv --delimiter=, --quote=,", "must differ"),
        ("a.csv --skip=x", "a number of lines"),
        ("a.csv --skip=90000", "goes past"),
        ("a.csv --encoding nope", "name of an encoding"),
        ("a.csv --format=transform", "needs --columns"),
        ("a.csv --format=transform --header", "no header"),
    ],
)
def test_a_wrong_command_is_explained(tmp_path, words, message):
    (tmp_path / "empty").mkdir()
    (tmp_path / "book.xlsx").write_bytes(b"PK\x03\x04\x14\x00")
    (tmp_path / "a.csv").write_text("1,2\n" * 100_000)
    result = run(stdin=f".import {words}\n", cwd=tmp_path)
    assert (result.returncode > 0, message in result.stderr) == (True, True), result.stderr


def test_the_table_is_named_after_the_file_and_replaces_another(tmp_path):
    (tmp_path / "Watch List.2024.csv").write_text("url\n/a\n")
    script = """CREATE TEMPORARY TABLE watch_list (n INT);
.import "~/Watch List.2024.csv"
INSERT INTO watch_list VALUES ('/b,"c"'); SELECT url FROM watch_list;"""
    assert rows(script, env={"HOME": str(tmp_path)}) == '/a\n/b,"c"\n'


def test_each_file_of_a_folder_has_its_header(tmp_path):
    (tmp_path / "a.csv").write_text("id,url\n1,/a\n")
    (tmp_path / "b.csv.gz").write_bytes(gzip.compress(b"id,url\n2,/b\n"))
    assert rows(f".import {tmp_path}/ t\nSELECT * FROM t;") == "1\t/a\n2\t/b\n"


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize("threads", [1, 4])
def test_quoted_line_ends_across_chunks(tmp_path, threads, packed):
    rng = random.Random(threads)
    pieces = ["a", "é", ",", '"', "\n", "\r\n", " x", "http://a.example/" * 3]
    data = [[str(i), "".join(rng.choices(pieces, k=rng.randrange(9)))] for i in range(40_000)]
    data[20_000][1] = "line\n" * 120_000  # longer than two chunks
    content = saved([["id", "text"], *data], lineterminator="\r\n").encode()
    content = gzip.compress(content, 1) if packed else content
    result = imported(tmp_path, content, "--hiveconf", f"hivesh.threads={threads}")
    assert [list(row.values()) for row in objects(result)] == data


TRANSFORM = ["-S", "--table", "t=-", "--format=transform", "--columns=a,b"]


def test_transform_guesses_nothing_and_loses_no_row():
    sent = '\ufeffid\turl\n\t\n\\N\t"open\n, \t\\N\nNULL\t a,b \n' * 20_000
    result = run(*TRANSFORM, "--outputformat=transform", "-e", "SELECT * FROM t", stdin=sent)
    assert result.stdout == sent


def test_transform_reads_nulls_and_empty_lines():
    result = run(*TRANSFORM, "-e", "SELECT a IS NULL, b IS NULL FROM t", stdin="\\N\t\n\n")
    assert result.stdout == "true\tfalse\nfalse\ttrue\n"


def test_a_second_import_replaces_the_first(tmp_path):
    for name in ("first", "second"):
        (tmp_path / name).write_text(f"url\nhttp://{name}.example/\n")
    script = ".import first t\n.import second t\nSELECT * FROM t;"
    assert rows(script, cwd=tmp_path) == "http://second.example/\n"
