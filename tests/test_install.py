"""The man page and bash completion agree with the program."""

import re
import subprocess

import pytest
from harness import HIVESH, ROOT, run


def test_man_page_has_every_option_and_command():
    page = (ROOT / "docs/hivesh.1").read_text().replace("\\-", "-")
    options = re.findall(r"(?<= )--?[A-Za-z][a-z-]*", run("--help").stdout)
    commands = re.findall(r"^ +(\.[a-z]+)", run("-e", ".help").stdout, re.MULTILINE)
    assert "--table" in options
    assert ".import" in commands
    assert [name for name in options + commands if f" {name}" not in page] == []


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("--hive", "--hiveconf --hivevar"),
        ("--table t = a.csv --no-h", "--no-header"),
        ("--outputformat t", "table transform"),
        ("--outputformat = j", "json"),
        ("--format =", "csv lines transform tsv"),
        ("-f a", ""),
    ],
)
def test_bash_completion(words, offered):
    script = """source packaging/completion.bash; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _hivesh "$1"; echo "${COMPREPLY[@]}" """
    command = ["bash", "-c", script, "bash", HIVESH, *words.split()]
    assert sorted(subprocess.check_output(command, cwd=ROOT, text=True).split()) == offered.split()
