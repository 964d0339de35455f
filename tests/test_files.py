"""Tables over real files: large ones, faulty ones, pipes, and that no file is ever changed."""

import gzip
import os
import random
import resource
import signal
import subprocess
from subprocess import PIPE

import pytest
from harness import HIVESH, ROOT, SANITIZED, SECONDS, rows, run

TABS = r"ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'"
OPEN_CSV = "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde'"
ROW_COUNT = 200_000
TEXT = "".join(f"{i}\thttps://host{i % 7}.example/?n={i}\n" for i in range(ROW_COUNT))
PACKED = gzip.compress(TEXT.encode(), 1)
LONGEST_ROW = 16 << 20
EXAMPLES = ROOT / "help/examples"


def table(path, row_format=TABS):
    return f"""CREATE TABLE t (id STRING, url STRING) {row_format};
        LOAD DATA LOCAL INPATH '{path}' INTO TABLE t;"""


def written(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def start(*arguments, **options):
    return subprocess.Popen([HIVESH, "-S", *arguments], stdout=PIPE, stderr=PIPE, **options)


@pytest.mark.parametrize(
    ("script", "output"),
    [
        ("decode-urls", "decode-urls"),
        ("video-ids", "video-ids"),
        ("video-ids-quick", "video-ids"),
        ("access-log", "access-log"),
    ],
)
def test_an_example_prints_what_hive_printed(script, output):
    result = run("-S", "-f", f"{script}.hql", cwd=EXAMPLES)
    assert (result.stdout, result.stderr) == ((EXAMPLES / f"{output}.out").read_text("utf-8"), "")


def test_the_command_of_the_transform_example():
    command = (EXAMPLES / "transform.hql").read_text().split("USING '")[1].split("'\n")[0]
    sent = '1\tHTTP://Shop.Example/a/../b/%7Eann\n2\t\\N\n3\t\n4\tnot a "URL"\n5\turl\n'
    printed = subprocess.check_output(
        command, shell=True, input=sent, text=True, env={**os.environ, "hivesh": str(HIVESH)}
    )
    assert printed.replace("\\N", "NULL") == (EXAMPLES / "transform.out").read_text()


def test_no_statement_changes_a_file(tmp_path):
    def state():
        return {
            p: (p.stat().st_mtime_ns, p.is_dir() or p.read_bytes()) for p in tmp_path.rglob("*")
        }

    (tmp_path / "folder").mkdir()
    written(tmp_path / "folder/part", "1\t/a\n")
    written(tmp_path / "file.tsv", "2\t/b\n")
    before = state()
    changes = [
        "INSERT INTO t VALUES ('3', '/c')",
        "INSERT OVERWRITE TABLE t SELECT * FROM t WHERE false",
        "LOAD DATA LOCAL INPATH 'file.tsv' INTO TABLE t",
        "LOAD DATA INPATH 'file.tsv' OVERWRITE INTO TABLE t",
        "TRUNCATE TABLE t",
    ]
    script = ""
    for change in changes:
        for making in (
            f"CREATE TABLE t (id STRING, url STRING) {TABS} LOCATION 'folder';",
            "CREATE TABLE t (id STRING, url STRING) LOCATION 'missing';",
            "CREATE TABLE t LOCATION 'folder' AS SELECT 'x' id, 'y' url;",
            table("file.tsv"),
            ".import file.tsv t\n",
        ):
            script += f"{making} {change}; SELECT count(*) FROM t; DROP TABLE t PURGE;\n"
    counts = rows(script, cwd=tmp_path).split()
    assert "".join(counts) == "21222" + "00000" + "21222" + "11111" + "00000"
    assert state() == before


@pytest.mark.parametrize("threads", [1, 2, 5])
@pytest.mark.parametrize("name", ["lf", "crlf", "cr", "one.gz", "members.gz"])
def test_rows_keep_their_order_in_every_form(tmp_path, name, threads):
    content = {
        "lf": lambda: TEXT[:-1],
        "crlf": lambda: TEXT.replace("\n", "\r\n"),
        "cr": lambda: TEXT.replace("\n", "\r"),
        "one.gz": lambda: PACKED,
        "members.gz": lambda: gzip.compress(b"0\t") + gzip.compress(TEXT[2:].encode(), 1) + b"\0",
    }[name]()
    script = table(written(tmp_path / name, content))
    assert rows(f"SET hivesh.threads={threads}; {script} SELECT * FROM t;") == TEXT


def test_header_and_footer_of_a_large_file(tmp_path):
    skip = "TBLPROPERTIES ('skip.header.line.count'='30000', 'skip.footer.line.count'='30000')"
    printed = rows(table(written(tmp_path / "a", TEXT), f"{TABS} {skip}") + "SELECT * FROM t;")
    assert printed.splitlines() == TEXT.splitlines()[30_000:-30_000]


@pytest.mark.parametrize("row_format", [TABS, rf"{TABS} ESCAPED BY '\\'", OPEN_CSV])
@pytest.mark.parametrize("kinds", [6, 13], ids=["plain", "awkward"])
def test_indexed_rows_agree_with_rows_split_one_by_one(tmp_path, row_format, kinds):
    """A file of one short line is never indexed."""
    rng = random.Random(5)
    fields = [b"", b"N", b"url" * 12, b'"a,b"', b'""', b" ", b"\\N", "é".encode(), b"\xff"]
    fields = [*fields, b'"a""b"', b"a\\,b", b' "a" ', b"a\\\tb"][:kinds]
    separator = b"," if row_format == OPEN_CSV else b"\t"
    lines = [separator.join(rng.choices(fields, k=rng.randrange(5))) + b"\n" for _ in range(600)]
    (tmp_path / "apart").mkdir()
    for i, line in enumerate(lines):
        written(tmp_path / f"apart/{i:04}", line)
    written(tmp_path / "together", b"".join(lines))
    query = "SELECT hex(id), hex(url) FROM t;"
    apart, together = (rows(table(tmp_path / p, row_format) + query) for p in ("apart", "together"))
    assert (together, together.count("\n")) == (apart, len(lines))


def test_many_inserted_rows_go_to_a_nameless_file(tmp_path):
    (tmp_path / "tmp").mkdir()
    script = table(written(tmp_path / "a", TEXT)) + "CREATE TABLE u AS SELECT * FROM t;"
    assert rows(script + "SELECT * FROM u;", env={"TMPDIR": str(tmp_path / "tmp")}) == TEXT
    assert not list((tmp_path / "tmp").iterdir())
    assert "TMPDIR" in run(stdin=script, env={"TMPDIR": str(tmp_path / "missing")}).stderr


def test_an_insert_that_runs_out_of_disk_leaves_the_table_as_it_was(tmp_path):
    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (2 << 20, 2 << 20))

    script = f"""SET hive.cli.errors.ignore=true; {table(written(tmp_path / "a", TEXT))}
        INSERT OVERWRITE TABLE t SELECT * FROM t; SELECT count(*) FROM t;"""
    result = run(stdin=script, preexec_fn=limit_files)
    assert "cannot keep the inserted rows" in result.stderr
    assert result.stdout == f"{ROW_COUNT}\n"


# Faults


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 0x55]) + data[at + 1 :]


DAMAGE = {
    "header cut": (PACKED[:5], "cut short"),
    "half": (PACKED[: len(PACKED) // 2], "cut short"),
    "checksum cut": (PACKED[:-3], "cut short"),
    "changed byte": (flipped(PACKED, len(PACKED) // 2), "damaged"),
    "wrong checksum": (flipped(PACKED, len(PACKED) - 6), "damaged"),
    "plain text": (TEXT.encode(), "not gzip"),
    "text after it": (PACKED + b"more text that is not packed\n", "not gzip"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_bad_gzip_is_an_error(tmp_path, damage):
    content, cause = DAMAGE[damage]
    result = run(stdin=table(written(tmp_path / "a.gz", content)) + "SELECT count(*) FROM t;")
    assert (result.returncode, result.stdout) == (1, "")
    assert "a.gz" in result.stderr and cause in result.stderr


def test_other_codecs_are_not_read_as_text(tmp_path):
    result = run(stdin=table(written(tmp_path / "a.bz2", "BZh9")) + "SELECT * FROM t;")
    assert result.returncode and "only gzip" in result.stderr


def scan_while(script, mishap):
    """The scan cannot get far before the mishap, since its output is not read until then."""
    with start("-e", f"SET hivesh.threads=2; {script} SELECT * FROM t", bufsize=0) as process:
        first = process.stdout.read(1)
        mishap()
        rest, errors = process.communicate(timeout=SECONDS)
    return process.returncode, (first + rest).decode(), errors.decode()


@pytest.mark.parametrize("name", ["a", "a.gz"])
def test_a_file_that_shrinks_is_an_error(tmp_path, name):
    path = written(tmp_path / name, PACKED * 4 if name == "a.gz" else TEXT * 4)
    status, _, errors = scan_while(table(path), lambda: os.truncate(path, 1000))
    assert (status, "shrank" in errors) == (1, True)


def test_a_file_that_is_deleted_or_grows_is_read_as_it_was(tmp_path):
    def grow_and_delete():
        with path.open("a") as file:
            file.write("late\n")
        path.unlink()

    path = written(tmp_path / "a", TEXT * 2)
    assert scan_while(table(path), grow_and_delete) == (0, TEXT * 2, "")


def test_a_file_that_vanishes_before_its_turn_is_an_error(tmp_path):
    written(tmp_path / "a", TEXT * 2)
    status, _, errors = scan_while(table(tmp_path), written(tmp_path / "b", "1\n").unlink)
    assert (status, "No such file" in errors) == (1, True)


@pytest.mark.parametrize("name", ["a", "a.gz"])
@pytest.mark.parametrize("before", ["", "1\t2\n"])
def test_the_limit_on_a_row(tmp_path, name, before):
    def longest(length):
        content = f"{before}{'x' * length}\n3\t4\n".encode()
        path = written(tmp_path / name, gzip.compress(content, 1) if name == "a.gz" else content)
        return run("-S", stdin=table(path) + "SELECT max(length(id)) FROM t;")

    assert longest(LONGEST_ROW - 1).stdout == f"{LONGEST_ROW - 1}\n"
    refused = longest(LONGEST_ROW + (1 << 20))
    assert (refused.returncode, "limit of 16 MiB" in refused.stderr) == (1, True)


def test_an_endless_row_is_refused():
    assert "limit of 16 MiB" in run(stdin=table("/dev/zero") + "SELECT * FROM t;").stderr


# Pipes


def test_a_filter_keeps_up_with_its_input_and_limit_ends_it():
    with start("--table", "t=-", "-e", "SELECT url FROM t LIMIT 3", stdin=PIPE) as process:
        for url in (b"/a\n", b"/b\n", b"/c\n"):
            process.stdin.write(url)
            process.stdin.flush()
            assert process.stdout.readline() == url
        assert process.wait(SECONDS) == 0


def test_a_short_pipe_can_be_read_twice_and_a_long_one_says_why_not():
    arguments = ["-S", "--table", "t=-", "-e", "SELECT count(*) FROM t;" * 2]
    assert run(*arguments, stdin="/a\n/b\n").stdout == "2\n2\n"
    result = run(*arguments, stdin=TEXT)
    assert (result.stdout, "used it up" in result.stderr) == (f"{ROW_COUNT}\n", True)


def test_redirected_standard_input_can_be_read_twice(tmp_path):
    with written(tmp_path / "a", TEXT).open() as file:
        process = start("--table", "t=-", "-e", "SELECT count(*) FROM t;" * 2, stdin=file)
        assert process.communicate(timeout=SECONDS)[0].split() == [b"%d" % ROW_COUNT] * 2


@pytest.mark.skipif(SANITIZED, reason="a sanitizer has memory of its own")
def test_a_scan_holds_under_64_megabytes_of_a_larger_stream():
    arguments = ["--table", "t=-", "--hiveconf", "hivesh.threads=4"]
    query = "SELECT max(parse_url(c2, 'HOST')) FROM t"
    with start(*arguments, "-e", query, stdin=PIPE) as process:
        process.stdin.writelines([TEXT.encode()] * 20)
        process.stdin.flush()
        with open(f"/proc/{process.pid}/status") as status:
            peak = next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
        assert process.communicate(timeout=SECONDS)[0] == b"host6.example\n"
    assert peak < 64 << 10
