"""The .help command, and the tour."""

import re

import pytest
from harness import ROOT, rows, run
from terminal import Terminal

LESSONS = sorted((ROOT / "help/lessons").glob("*.md"))
TOPICS = sorted((ROOT / "help/topics").glob("*.md"))

# What a learner might type, which is not always the lesson's own answer.
DECODE = "reflect('java.net.URLDecoder', 'decode', "
ANSWERS = [
    "select PARSE_URL('https://news.example/world?page=2', 'HOST');",
    "SELECT parse_url('https://shop.example/?id=7&utm_source=mail', 'QUERY', 'utm_source');",
    "SELECT parse_url(concat('https://', 'www.example.org/about'), 'HOST');",
    f"SELECT {DECODE}'50%25+off+cr%C3%A8me', 'UTF-8');",
    f"SELECT {DECODE}parse_url('https://find.example/?q=R%26D+jobs&page=2', 'QUERY', 'q'));",
    r"SELECT regexp_extract('/item/4711/reviews', '\\d+', 0);",
    "SELECT id, parse_url(referrer, 'HOST') FROM tour_visits ORDER BY id DESC;",
    "SELECT h, count(1) FROM (SELECT parse_url(referrer, 'HOST') h FROM tour_visits) t "
    "WHERE h IS NOT NULL GROUP BY h;",
    "SELECT a, b FROM tour_visits "
    "LATERAL VIEW parse_url_tuple(referrer, 'HOST', 'QUERY:q') v AS a, b WHERE b <> '';",
    f"SELECT {DECODE}parse_url(referrer, 'QUERY', 'wd'), 'gbk') FROM tour_visits WHERE id = 6;",
    f"SELECT w, count(*) n FROM (SELECT lower({DECODE}parse_url(referrer, 'QUERY', 'q'))) w "
    "FROM tour_visits) t WHERE w IS NOT NULL GROUP BY w ORDER BY n DESC;",
]

OWN_LESSONS = """\
# Counting
Some text.
  indented: and kept

Setup: CREATE TEMPORARY TABLE n AS SELECT explode(array(2, 1, 3)) AS i;
Task: List i,
  in order.
Hint: First.
Hint: Second.
Answer: SELECT i FROM n ORDER BY i;
After: Well done.

# Adding
Task: Add them up.
Answer: SELECT sum(i) FROM n
"""


def test_the_tour_is_played_to_its_end():
    assert len(ANSWERS) == len(LESSONS)
    with Terminal() as terminal:
        shown = terminal.ready().enter(".tour")
        for number, answer in enumerate(ANSWERS, 1):
            assert f" {number} of {len(LESSONS)}: " in shown
            assert max(len(line) for line in shown.split("\n")) <= 80
            assert "Hint: " in terminal.enter(".hint")
            assert "Not yet: " in terminal.enter("SELECT 'a guess';")
            shown = terminal.enter(answer)
            assert "\nRight. " in shown
        assert "the end of the tour" in shown
        assert "Not yet" not in terminal.enter("SELECT 1;")


@pytest.mark.parametrize("number", range(1, len(LESSONS) + 1))
def test_a_lessons_example_is_true(number):
    example = re.search(r"((?:  > .*\n)+)((?:  .+\n)+)", LESSONS[number - 1].read_text())
    statement, output = (re.sub(r"(?m)^  (> )?", "", part) for part in example.groups())
    assert rows(f".tour {number}\n.tour stop\n{statement}").endswith("here.\n" + output)


def test_moving_about_in_the_tour():
    shown = rows(".tour 3\n.tour list\n.tour skip\n.tour stop\nSELECT 1;\n.tour\n")
    assert ">  3  When the answer is NULL" in shown
    assert "One answer:\n  SELECT parse_url('http://www.example.org/about', 'HOST');" in shown
    assert "Not yet" not in shown
    assert shown.count("4 of 11: Percent-encoding") == 2
    assert "numbered 1 to 11" in run(stdin=".tour 12\n").stderr
    assert "no lesson is open" in run(stdin=".hint\n").stderr


def play(path, content, script=""):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return run("-S", stdin=f".tour {path}\n{script}")


def test_a_teachers_own_lessons(tmp_path):
    queries = ["i, i FROM n", "1", "i + 1 FROM n", "i FROM n", "space(20000000)"]
    script = ".hint\n" * 3 + "".join(f"SELECT {query};\n" for query in queries)
    script += "SELECT i FROM n ORDER BY i;\nSELECT '6';\n"
    shown = play(tmp_path / "my lessons.md", OWN_LESSONS, script).stdout
    assert "\nSome text.\n  indented: and kept\n\nTask: List i, in order.\n" in shown
    assert "Hint: First.\nHint: Second.\nOne answer:\n  SELECT i FROM n ORDER BY i;\n" in shown
    assert re.findall("Not yet: (.*)", shown) == [
        "the answer has 1 column, and this has 2.",
        "the answer has 3 rows, and this has 1.",
        "the answer has other values.",
        "these are the right rows, in another order.",
        "this has too many rows.",
    ]
    assert "Right. Well done.\n\n── 2 of 2: Adding ─" in shown
    assert "Right.\n\nThat is the end of the tour." in shown


@pytest.mark.parametrize(
    "saved",
    [
        OWN_LESSONS.replace("\n", "\r\n").encode(),
        OWN_LESSONS.replace("\n", "\r").encode(),
        OWN_LESSONS.encode("utf-8-sig"),
        OWN_LESSONS.rstrip().encode(),
    ],
    ids=["crlf", "cr", "bom", "no last line end"],
)
def test_lessons_as_editors_save_them(tmp_path, saved):
    script = ".tour skip\n.tour skip\n"
    clean = play(tmp_path / "clean", OWN_LESSONS, script).stdout
    assert play(tmp_path / "saved", saved, script).stdout == clean


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "the file has no lesson"),
        ("\nTask: a\n", "line 2: a lesson starts with a title"),
        ("# A\nAnswer: SELECT 1\n", "line 1: the lesson has no Task:"),
        ("# A\nTask: a\nAnswer: SELECT 1\n# B\nTask: b\n", "line 4: the lesson has no Answer:"),
        ("# A\nTask: a\nTask: b\n", "line 3: the lesson has this part already"),
        (b"# A\ncaf\xe9\n", "line 2: the text is not UTF-8"),
        ("# A\n".encode("utf-16"), "line 1: the text is not UTF-8"),
        ("# A\nTask: a\nAnswer: SELECT nope(1)\n", "the Answer of the lesson 'A' fails: Invalid"),
        ("# A\nTask: a\nAnswer: USE default\n", "it must be a query"),
        ("# A\nTask: a\nAnswer: SELECT 1\nSetup: .mode json\n", "the Setup of the lesson 'A'"),
        pytest.param("# A\n" + "x" * (1 << 20), "limit of 1 MiB", id="large"),
    ],
)
def test_faulty_lessons_are_refused(tmp_path, content, message):
    result = play(tmp_path / "lessons", content)
    assert result.returncode != 0
    assert message in " ".join(result.stderr.split())


def test_a_missing_file_of_lessons(tmp_path):
    assert "No such file" in run(stdin=f".tour {tmp_path}/none\n").stderr
    assert "folder" in run(stdin=f".tour {tmp_path}\n").stderr


def test_lessons_cannot_steer_the_terminal(tmp_path):
    content = "# a\x1bc\na\x1bc\nTask: a\x1bc\nAnswer: SELECT '\x1bc'\n"
    shown = play(tmp_path / "lessons", content, ".hint\n.tour list\n").stdout
    assert "\x1b" not in shown
    assert shown.count(r"\x1Bc") == 5


def test_help_lists_commands_and_topics():
    shown = rows(".help\n")
    for name in [".why", ".tour", ".import", *(topic.stem for topic in TOPICS)]:
        assert f"\n  {name} " in shown
    assert max(len(line) for line in shown.split("\n")) <= 80


@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.stem)
def test_help_shows_a_topic(topic):
    assert rows(f".help {topic.stem}\n") == topic.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("words", "start"),
    [
        ("PARSE_URL", "parse_url(url, part[, key]) - "),
        ("java_method", "reflect(class, "),
        ("query strings", "query-strings - "),
        (".why", "why - "),
        ("quit", "  .quit  leave"),
        ("backslash", "  regex-escaping "),
        ("plus path decoding", "  percent-encoding "),
        ("parse_ulr", "No help mentions 'parse_ulr'; did you mean parse_url?"),
        ("xyzzy", "No help mentions 'xyzzy'."),
        ("histogram_numeric", "Hive has the function histogram_numeric, but hivesh does not."),
    ],
)
def test_help_finds(words, start):
    assert rows(f".help {words}\n").startswith(start)


def test_a_wide_search_is_cut_short():
    shown = rows(".help the\n")
    assert shown.endswith("more; add a word to narrow the search\n")
    assert shown.count("\n") < 40


def documented_blocks():
    return re.findall(r"(?s)```\n(.*?)```", (ROOT / "docs/learning.md").read_text(encoding="utf-8"))


@pytest.mark.parametrize("block", [block for block in documented_blocks() if "hive> " in block])
def test_the_documented_sessions_are_true(block):
    with Terminal("-S") as terminal:
        terminal.ready()
        for exchange in block.split("hive> ")[1:]:
            typed, _, shown = exchange.partition("\n")
            assert terminal.enter(typed).strip("\n") == shown.strip("\n")


def test_the_documented_lesson_can_be_solved(tmp_path):
    shown = play(tmp_path / "lesson", documented_blocks()[-1], "SELECT 'a.example';").stdout
    assert "Right. Part names" in shown
