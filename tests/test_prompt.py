"""The prompt, through a pseudo-terminal."""

import os
import re
import stat
import subprocess
import termios

import pytest
from terminal import PROMPT, Terminal

MORE = "    > "
UP, CTRL_C, CTRL_R = "\x1b[A", "\x03", "\x12"
ENDLESS = (
    "SELECT count(md5(concat(a, b, c))) FROM dual"
    " LATERAL VIEW posexplode(split(space(9999), ' ')) x AS a, i"
    " LATERAL VIEW posexplode(split(space(9999), ' ')) y AS b, j"
    " LATERAL VIEW posexplode(split(space(9999), ' ')) z AS c, k;"
)


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


@pytest.fixture
def shell():
    with Terminal("-S", columns=250) as terminal:
        yield terminal.ready()


def test_greets_and_times_statements():
    with Terminal() as shell:
        assert ".help" in shell.expect(PROMPT)
        shown = shell.enter("SELECT 1;")
        assert re.fullmatch(r"OK\n1\nTime taken: \d+\.\d{3} seconds, Fetched: 1 row\(s\)", shown)


def test_statement_over_several_lines(shell):
    shell.enter("SELECT parse_url(", MORE)
    shell.enter("'http://a.example/;', -- it's a comment;", MORE)
    assert shell.enter("'HOST'); -- done") == "a.example"


def test_prompt_follows_its_settings(shell):
    shell.enter("SET hive.cli.print.current.db=true;", "hive (default)> ")
    shell.enter("SET hive.cli.prompt=é;", "é (default)> ")
    shell.enter("SELECT", "           > ")


def test_error_skips_only_the_rest_of_its_line(shell):
    shown = shell.enter("SELECT 11; SELECT nothing; SELECT 33;")
    assert shown.startswith("11\nFAILED: SemanticException [Error 10004]")
    assert "33" not in shown
    assert shell.enter("SELECT 4;") == "4"


@pytest.mark.parametrize("word", ["quit;", "exit;", "quit", "EXIT", ".quit"])
def test_ways_to_leave(shell, word):
    shell.enter("SELECT nothing;")
    shell.send(word + "\r")
    assert shell.wait() == 0
    assert termios.tcgetattr(shell.master)[3] & termios.ECHO


def test_paste_waits_for_enter_and_keeps_tabs(shell):
    shell.send(pasted("SELECT nothing;\rSELECT\r\tlength('a\tb') + 40;") + "\r")
    assert shell.expect("\n43\n" + PROMPT).count("FAILED") == 1


def test_paste_with_its_prompts(shell):
    shell.send(pasted("hive> SELECT 20 +\r    > 1;\r  > SELECT 2\r  > > 1;") + "\r")
    shell.expect("\n21\ntrue\n")


def test_ctrl_c_drops_the_whole_entry(shell):
    shell.enter("SELECT 'unfinished", MORE)
    shell.send("more")
    shell.expect("more")
    shell.send(CTRL_C)
    shell.expect("\n" + PROMPT)
    assert shell.enter("SELECT 2;") == "2"


def test_ctrl_c_ends_a_search(shell):
    shell.send(CTRL_R + "x")
    shell.expect("search")
    shell.send(CTRL_C)
    shell.expect("\n" + PROMPT)
    assert shell.enter("SELECT 2;") == "2"


def test_ctrl_c_stops_a_statement_and_the_rest_of_a_paste(shell):
    shell.send(pasted(f"SELECT 6 * 7;\r{ENDLESS}\rSELECT 8 * 8;") + "\r")
    shell.expect("\n42\n")
    shell.send(CTRL_C)
    assert "64" not in shell.expect(PROMPT)
    assert shell.enter("SELECT 2;") == "2"


def test_long_scan_shows_progress_and_erases_it():
    feeder = subprocess.Popen(["yes", "http://a.example/"], stdout=subprocess.PIPE)
    script = "SELECT count(*) FROM t"
    with feeder, Terminal("--table", "t=-", "-e", script, stdin=feeder.stdout) as shell:
        shell.expect("Reading.")
        feeder.kill()
        assert shell.wait() == 0
        assert re.search(rb"Reading\.+\r\x1b\[K(OK\r\n)?\d+\r\n", shell.raw)


def test_long_scan_of_a_file_shows_how_far_it_is(tmp_path):
    (tmp_path / "t").write_text("http://a.example/\n" * 1_000_000)
    script = "SELECT max(md5(repeat(url, 500))) FROM t"
    with Terminal("--table", "t=t", "--columns=url", "-e", script, cwd=tmp_path) as shell:
        assert re.search(r"\[#*\.+\] \d+$", shell.expect("%"))
        shell.process.kill()
        shell.wait()


def test_control_characters_are_shown_escaped(shell):
    decoded = "reflect('java.net.URLDecoder', 'decode', '%1B[2J%0A%C2%9B%E2%80%AE')"
    assert shell.enter(f"SELECT {decoded}, 1;").startswith("\\x1B[2J\\n\\u009B\\u202E\t1")
    for mode in ("table", "json", "transform"):
        shell.enter(f".mode {mode}")
        shell.enter(f"SELECT {decoded};")
    shell.enter(f"SELECT assert_true(false), parse_url('x', 'QUERY', {decoded});")
    assert not re.search(rb"\x1b\[2J|\xc2\x9b|\xe2\x80\xae", shell.raw)


@pytest.mark.parametrize(
    ("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)]
)
def test_colour(env, coloured):
    with Terminal(env=env) as shell:
        assert shell.ready().enter("SELECT nothing;").startswith("FAILED")
        assert bool(re.search(rb"\x1b\[\d+m", shell.raw)) == coloured
        assert env.get("TERM") != "dumb" or b"\x1b" not in shell.raw


def test_table_follows_a_resized_terminal():
    with Terminal("-S", "--outputformat=table") as shell:
        shell.ready().enter("SET hivevar:q=SELECT repeat('ab', 30) x, 1 n;")
        assert len(shell.enter("${q};").split("\n")[0]) == 68
        shell.resize(30)
        shell.send("\x15")
        shell.send("${q};\r")
        shell.expect("+-")
        lines = ("+-" + shell.expect("\n" + PROMPT)).split("\n")
        assert {len(line) for line in lines} == {30}
        assert "".join(line[2:24].strip() for line in lines[3:-1]) == "ab" * 30


def test_c_locale_passes_text_through():
    with Terminal("-S", env={"LC_ALL": "C"}) as shell:
        assert shell.ready().enter("SELECT upper('é'), 1.5D;") == "É\t1.5"


def test_rows_alone_go_to_a_redirected_output(tmp_path):
    with (tmp_path / "out").open("w") as out, Terminal(stdout=out) as shell:
        shell.ready().enter("SELECT 1;")
    assert (tmp_path / "out").read_text() == "1\n"


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("sel\t", "select "),
        ("SEL\t", "SELECT "),
        ("SELECT parse_url_t\t", "SELECT parse_url_tuple("),
        ("SELECT url.norm\t", "SELECT url.normalize("),
        ("SELECT 1 FROM du\tLIM\t", "SELECT 1 FROM dual LIMIT "),
        ("SELECT dumm\t", "SELECT dummy "),
        ("SELECT parse_url(concat('a,', ')'), 'ho\t", "SELECT parse_url(concat('a,', ')'), 'HOST'"),
        ('SELECT parse_url_tuple(u, "REF", "PR\t', 'SELECT parse_url_tuple(u, "REF", "PROTOCOL"'),
        ("SELECT url.part(u, 'fr\t", "SELECT url.part(u, 'fragment'"),
        (".help url.is\t", ".help url.is_valid "),
        ("SELECT reflect('java.net.URLD\t", "SELECT reflect('java.net.URLDecoder'"),
        (
            "SELECT java_method('java.net.URLEncoder', \t",
            "SELECT java_method('java.net.URLEncoder', 'encode'",
        ),
        ("SELECT 'parse_url_t\t", "SELECT 'parse_url_t"),
        ("SELECT 1; DESC FUNCTION EXTENDED pmo\t", "SELECT 1; DESC FUNCTION EXTENDED pmod "),
        ("SET hive.cli.print.h\t", "SET hive.cli.print.header="),
        (".mo\tj\t", ".mode json "),
        (".import cli\t--enc\t", ".import clicks.csv --encoding="),
        ("source cli\t", "source clicks.csv"),
        ("ADD JAR cli\t", "ADD JAR clicks.csv"),
        ("LOAD DATA LOCAL INPATH 'cli\t", "LOAD DATA LOCAL INPATH 'clicks.csv'"),
    ],
)
def test_completion(tmp_path, typed, completed):
    (tmp_path / "clicks.csv").touch()
    history = tmp_path / "history"
    with Terminal("-S", cwd=tmp_path, env={"HIVESH_HISTORY": str(history)}) as shell:
        # Made a comment, the line goes into the history as it stands.
        shell.ready().enter(typed + "|\x01--")
    assert history.read_text() == f"--{completed}|\n"


def test_completion_sees_earlier_lines_and_lists_choices(shell):
    shell.enter("SELECT parse_url('http://a.example/p', -- a (comment", MORE)
    shell.send("'P\t")
    assert "PATH" in shell.expect("PROTOCOL")
    shell.expect(MORE)
    assert shell.enter("A\t);") == "/p"


def at_home(home):
    return Terminal("-S", env={"HOME": str(home), "HIVESH_HISTORY": None})


def test_history_keeps_whole_statements_between_runs(tmp_path):
    with at_home(tmp_path) as shell:
        shell.ready().enter("SELECT length('a\\nb') -- three", MORE)
        shell.enter("  + 100;")
        shell.enter("SELECT 7;")
        shell.enter("SELECT 7;")
    assert stat.S_IMODE((tmp_path / ".hivesh_history").stat().st_mode) == 0o600
    with at_home(tmp_path) as shell:
        assert shell.ready().enter(UP + UP).endswith("\n103")
        shell.send(CTRL_R + "T 7\r")
        shell.expect("\n7\n" + PROMPT)


def test_history_is_made_private_and_kept_short(tmp_path):
    history = tmp_path / ".hivesh_history"
    history.write_text("".join(f"SELECT {i};\n" for i in range(10_001)))
    history.chmod(0o644)
    with at_home(tmp_path) as shell:
        assert shell.ready().enter(UP) == "10000"
    assert history.read_text().splitlines() == [f"SELECT {i};" for i in range(5001, 10_001)]
    assert stat.S_IMODE(history.stat().st_mode) == 0o600


def test_two_shells_share_a_history(tmp_path):
    with at_home(tmp_path) as first, at_home(tmp_path) as second:
        for number, shell in enumerate([first.ready(), second.ready(), first]):
            shell.enter(f"SELECT {number};")
    assert (tmp_path / ".hivesh_history").read_text() == "SELECT 0;\nSELECT 1;\nSELECT 2;\n"


def test_unwritable_history_is_said_once(tmp_path):
    os.mkdir(tmp_path / ".hivesh_history")
    with at_home(tmp_path) as shell:
        assert shell.ready().enter("SELECT 1;").startswith("History is not kept: cannot write")
        assert shell.enter(UP + " SELECT 2;") == "1\n2"


def test_no_home():
    with Terminal("-S", env={"HOME": None, "HIVESH_HISTORY": None}) as shell:
        assert shell.ready().enter("SELECT 1;") == "1"
        assert shell.enter(UP) == "1"
