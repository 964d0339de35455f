"""Every NULL of the recorded cases is explained by --why, and --why changes no row.

NULL_REASON_CASES may name other files of cases, with colons between them.
"""

import json
import os
import re
from pathlib import Path

import pytest
from harness import ROOT, environment_for, run

OWN_FILES = sorted((ROOT / "tests/cases").glob("*.jsonl"))
FILES = [Path(name) for name in os.environ.get("NULL_REASON_CASES", "").split(":") if name]
NULL_CELL = re.compile(r"(?<![^\t\n])NULL(?=[\t\n])")
COUNT_LINE = re.compile(r" +(\d+) NULL  (.*)")
NOTE_LINE = re.compile(r"(?!.*, over \d+ rows$)\S.*?: (.*?)(?: \((\d+) times\))?(?:;.*)?")
# A NULL that spreads to several columns of a row is counted once.
MAY_SHARE_NULLS = re.compile(r"FROM (?!dual)|tuple|stack|inline|explode|MACRO", re.IGNORECASE)


def cases_with_nulls():
    for path in FILES or OWN_FILES:
        for number, line in enumerate(path.read_text(encoding="utf-8").split("\n"), 1):
            case = json.loads(line) if line else {}
            if NULL_CELL.search(case.get("out", "")) and not case.get("java"):
                yield pytest.param(path.parent, case, id=f"{path.stem}:{number}")


def causes(notes):
    """Each cause, with the number of NULLs that it is given for."""
    for line in re.sub(r"\n  (?! *\d+ (NULL|trap)  ) *", " ", notes).split("\n"):
        if counted := COUNT_LINE.fullmatch(line):
            yield counted[2], int(counted[1])
        elif (note := NOTE_LINE.fullmatch(line)) and "one NULL makes" not in note[1]:
            yield note[1], int(note[2] or 1)


def nulls_by_row(json_lines):
    found = [json.loads(line) for line in json_lines.split("\n") if line.startswith("{")]
    return [list(row.values()).count(None) for row in found]


@pytest.mark.parametrize(("folder", "case"), cases_with_nulls())
def test_each_null_has_a_cause(folder, case):
    script = case["sql"] + "\n"
    options = {"stdin": script, "cwd": folder, "env": environment_for(script)}
    explained = run("-S", "--why", **options)
    assert sorted(explained.stdout.split("\n")) == sorted(case["out"].split("\n"))
    nulls = nulls_by_row(run("-S", "--outputformat=json", **options).stdout)
    wanted = sum(map(bool, nulls)) if MAY_SHARE_NULLS.search(script) else sum(nulls)
    found = list(causes(explained.stderr))
    assert sum(count for _, count in found) >= wanted, script + explained.stderr
    assert all(len(cause.split()) >= 3 for cause, _ in found), explained.stderr
