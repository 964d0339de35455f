"""Options, scripts, exit statuses and error reports."""

import re
import subprocess

import pytest
from harness import HIVESH, rows, run


def test_rows_go_to_standard_output_and_timings_to_standard_error():
    result = run("-e", "SELECT 1, 'a'; SET x=1; USE default; SELECT 1 LIMIT 0")
    assert (result.returncode, result.stdout) == (0, "1\ta\n")
    assert re.sub(r"\d+\.\d{3}", "T", result.stderr) == (
        "OK\nTime taken: T seconds, Fetched: 1 row(s)\n" + "OK\nTime taken: T seconds\n" * 2
    )


def test_joined_streams_keep_their_order():
    result = run("-e", "SELECT 1; SELECT 2", stderr=subprocess.STDOUT)
    assert re.sub("Time.*", "T", result.stdout) == "OK\n1\nT\nOK\n2\nT\n"


def test_pipe_is_answered_statement_by_statement():
    with subprocess.Popen([HIVESH, "-S"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as shell:
        for number in (b"1", b"2"):
            shell.stdin.write(b"SELECT " + number + b";\n")
            shell.stdin.flush()
            assert shell.stdout.readline() == number + b"\n"
    assert shell.returncode == 0


@pytest.mark.parametrize(
    ("arguments", "output"),
    [
        (["-d", "a=x=y", "--define", "b=2", "-e", "SELECT '${a}', ${b}"], "x=y\t2\n"),
        (["--hivevar", "a", "-hivevar", "b=", "-e", "SELECT ${hivevar:a}, '${b}'"], "true\t\n"),
        (["-hiveconf", "hive.cli.print.header=true", "-e", "SELECT 1 a"], "a\n1\n"),
        (["--hiveconf", "a=1", "-e", "SELECT ${hiveconf:a}, ${system:a}"], "1\t1\n"),
        (["--hiveconf", "tez.a=1", "-e", "SET tez.a=2; RESET; SET tez.a"], "tez.a=1\n"),
        (["-v", "-e", "SELECT\n1; SET a"], "SELECT\n1\n1\nSET a\na is undefined\n"),
        (["--database", "DEFAULT", "-e", "SELECT 1", "-e", "SELECT 2"], "1\n2\n"),
        (["-e", "SELECT 1; quit; SELECT 2", "-e", "SELECT 3"], "1\n"),
        (["-e", "SELECT '${env:TZ}', '${system:user.home}' = '${env:HOME}'"], "UTC\ttrue\n"),
        (["-e", ""], ""),
    ],
)
def test_options(arguments, output):
    assert rows("", *arguments) == output


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--outputfromat=json"], 1, "did you mean --outputformat?"),
        (["-x"], 1, "usage: hivesh"),
        (["-e"], 1, "-e needs a value"),
        (["SELECT 1"], 1, "put -e before statements"),
        (["--no-header"], 1, "put it right after --table"),
        (["-e", "SELECT 1", "-f", "a.hql"], 2, "cannot be given together"),
        (["-f", "missing.hql"], 3, "cannot read missing.hql: No such file"),
        (["-f", "/"], 3, "Is a directory"),
        (["-i", "missing.hql", "-e", "SELECT 1"], 3, "missing.hql"),
        (["--outputformat", "xml"], 1, "the formats are hive, table, json and transform"),
        (["--database", "logs"], 88, "[Error 10072]: Database does not exist: logs"),
        (["--hiveconf", "hive.datetime.formatter=SIMPLE"], 64, "hive.datetime.formatter"),
        (["--table", "t=-"], 1, "standard input cannot be a table and a script"),
        (["-e", "SELECT * FROM nowhere"], 17, "[Error 10001]"),
        (["-e", "SELECT nothing"], 20, "[Error 10004]"),
        (["-e", "SELECT parse_uri('a')"], 27, "did you mean parse_url?"),
        (["-e", "SELEC 1"], 64, "FAILED: ParseException line 1:0"),
        (["-e", "SELECT assert_true(key = '') FROM src"], 1, "Failed with exception"),
        (["-e", "source missing.hql"], 1, "cannot read missing.hql"),
        (["-e", "source"], 1, "source needs a file"),
        (["-e", "!ls"], 64, "Hive has shell commands"),
        (["-e", "dfs -ls /"], 64, "Hive has dfs commands"),
        (["-e", "SET env:A=1"], 1, "cannot be set"),
        (["-e", "SET hivevar:a"], 1, "hivevar:a is undefined"),
        (["-e", "SET hive.cli.print.haeder=true"], 1, "did you mean hive.cli.print.header?"),
        (["-e", "SET hivesh.threads=many"], 1, "a number from 0 to 1024"),
        (["-e", "SET hivesh.memory.limit=1X"], 1, "a size such as 512M"),
        (["-e", "SET hive.execution.engine=spark"], 1, "tez or mr"),
        (["-e", "RESET -d mine"], 1, "mine has no default"),
        (["-e", ".mod json"], 1, "did you mean .mode?"),
        (["-e", ".frobnicate"], 1, ".help lists the commands"),
        (["-e", ".import 'a b"], 1, "a ' is never closed"),
    ],
)
def test_failures(arguments, status, message):
    result = run("-S", *arguments)
    assert (result.returncode, result.stdout) == (status, "")
    assert message in result.stderr


def test_help_and_version():
    result = run("-H")
    assert result.returncode == 2
    assert result.stdout.startswith("usage: hivesh")
    assert max(map(len, result.stdout.split("\n"))) <= 80
    assert re.match(r"hivesh \d+\.\d+\.\d+ ", rows("", "--version"))


def test_first_error_ends_a_script_unless_errors_are_ignored():
    script = "SELECT 1; SELECT nothing; SELECT 2;"
    result = run("-S", stdin=script)
    assert (result.returncode, result.stdout) == (20, "1\n")
    assert rows("SET hive.cli.errors.ignore=true;" + script) == "1\n2\n"


def test_error_shows_its_place_in_a_sourced_file(tmp_path):
    (tmp_path / "inner.hql").write_text("SELECT 1;\n\nSELECT '中',\n\t'中', parse_uri('a');\n")
    result = run("-S", "-d", "f=inner", "-e", "source ${f}.hql; SELECT 2", cwd=tmp_path)
    assert result.stdout == "1\n"
    assert result.stderr.split("\n")[1:] == [
        "   '中', parse_uri('a')",
        "         ^^^^^^^^^",
        "  did you mean parse_url?",
        "  at inner.hql:4",
        "",
    ]


def test_error_in_a_long_line_is_shown_in_a_window():
    filler = "'" + "x" * 300 + "'"
    _, source, carets = run("-e", f"SELECT {filler}, nothing, {filler}").stderr.split("\n")[:3]
    assert len(source) < 80
    assert source.startswith("  ...")
    assert source.endswith("...")
    assert source.index("nothing") == carets.index("^^^^^^^")


def test_parse_errors_count_from_the_previous_semicolon():
    assert "line 2:0 " in run(stdin="SELECT 1;\nSELECT 2;\nSELEC 3;").stderr
    assert "line 1:2 " in run(stdin="SELECT 1;  SELEC 3;").stderr


def test_errors_cannot_steer_a_terminal():
    assert "\x1b" not in run("-e", "SELECT `\x1b[2J`").stderr


def test_start_up_files(tmp_path):
    (tmp_path / ".hiveshrc").write_text("SELECT 'rc';\n.mode json\n")
    (tmp_path / "init.hql").write_text("SELECT 'init'")
    options = {"env": {"HOME": str(tmp_path)}, "cwd": tmp_path}
    result = run("-e", "SELECT 1 a", **options)
    assert result.stdout == 'rc\n{"a":1}\n'
    assert result.stderr.count("OK") == 1
    assert rows("SELECT 1", "-i", "init.hql", "-i", "init.hql", **options) == "init\ninit\n1\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_scripts_as_editors_save_them(mark, line_end):
    script = "-- note\n.mode hive\nSELECT length('a\nb');\n".replace("\n", line_end)
    assert rows(mark + script) == "3\n"


def test_line_end_across_two_reads(tmp_path):
    start = "SELECT length('"
    (tmp_path / "s").write_bytes((start.rjust((64 << 10) - 1) + "\r\n')").encode())
    assert rows("", "-f", tmp_path / "s") == "1\n"


@pytest.mark.parametrize(
    ("script", "cause"), [("SELECT 1;".encode("utf-16"), "UTF-16"), (b"\x1f\x8b\x08", "gunzip")]
)
def test_script_that_is_not_text(script, cause):
    result = run(stdin=script)
    assert result.returncode == 3
    assert cause in result.stderr


def test_script_in_another_encoding_gets_a_warning():
    result = run("-S", stdin="SELECT 'café'".encode("latin-1"))
    assert result.stdout == "caf\ufffd\n"
    assert "not UTF-8" in result.stderr


def test_tables_from_the_command_line_and_from_import(tmp_path):
    (tmp_path / "a=b c.csv").write_bytes(b"url,n\ncaf\xe9,1\n")
    table = ["--table", "t=a=b c.csv", "--encoding", "latin1", "--header"]
    assert rows("SELECT url FROM t", *table, cwd=tmp_path) == "café\n"
    script = ".import 'a=b ${c}.csv' t --encoding=latin1 --header;\nSELECT url FROM t"
    assert rows(script, "-d", "c=c", cwd=tmp_path) == "café\n"


def test_set_lists_what_was_set():
    assert rows("SET b=2; SET hivevar:a=1; SET system:c=3; SET") == "b=2\nhivevar:a=1\nsystem:c=3\n"
    assert "hive.cli.print.header=false\n" in rows("SET -v")
    many = "".join(f"SET hivevar:v{i}={i};" for i in range(1000))
    assert rows(many + "SELECT ${v0}, ${v999}") == "0\t999\n"


def test_describe_and_show():
    assert rows("DESC FUNCTION java_method").startswith("java_method(class, method")
    assert "\nSynonyms: java_method\n" in rows("DESC FUNCTION EXTENDED reflect")
    assert "is in Hive, but not in hivesh" in rows("DESC FUNCTION st_point")
    assert "Did you mean parse_url?" in run("-e", "DESC FUNCTION parse_uri").stderr
    assert "LIKE 'parse%'" in run("-S", "-e", "SHOW FUNCTIONS LIKE 'parse*'").stderr


def test_a_comment_may_hold_a_semicolon_and_a_value_a_lone_quote():
    assert (
        rows('/* first; of all */ SET hivevar:a=the \'nineties;\nSELECT "${a}";')
        == "the 'nineties\n"
    )
