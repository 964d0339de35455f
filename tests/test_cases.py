"""Runs the scripts of tests/cases/*.jsonl, one JSON object a line, in that folder.

sql        the script
topic      what it is about; `-k TOPIC` picks it
out        its standard output, as real Hive printed it; in any order with "unordered": true
error      in place of out, Hive's error; ours must have the same number, or be of the same kind
stderr     optional: text that our own standard error must hold
java       optional: true if it loads a JVM
"""

import json
import re

import pytest
from harness import ROOT, environment_for, java_environment, run

FOLDER = ROOT / "tests/cases"


def read_cases():
    for path in sorted(FOLDER.glob("*.jsonl")):
        for number, line in enumerate(path.read_text(encoding="utf-8").split("\n"), 1):
            if line:
                case = json.loads(line)
                yield pytest.param(case, id=f"{path.stem}:{number}:{case.get('topic', '')}")


def error_pattern(error):
    found = re.search(r"\[Error \d+\]|ParseException", error)
    return re.escape(found.group()) if found else "FAILED:|Failed with exception"


@pytest.mark.parametrize("case", list(read_cases()))
def test_case(case):
    script = case["sql"]
    environment = java_environment() if case.get("java") else environment_for(script)
    result = run("-S", stdin=script + "\n", cwd=FOLDER, env=environment)
    report = f"{script}\n{result.stderr}"
    if "error" in case:
        assert result.returncode != 0, report
        assert re.search(error_pattern(case["error"]), result.stderr), report
    else:
        order = sorted if case.get("unordered") else list
        assert result.returncode == 0, report
        assert order(result.stdout.split("\n")) == order(case["out"].split("\n")), report
    assert case.get("stderr", "") in result.stderr, report
