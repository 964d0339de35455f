"""The benchmark of functions still covers them all, and still runs. No time is checked."""

import subprocess
import sys

from harness import HIVESH, ROOT, rows

FOLDER = ROOT / "tests/bench"


def test_every_function_has_a_benchmark():
    lines = (FOLDER / "functions.txt").read_text(encoding="utf-8").splitlines()
    fields = [line.partition(" :: ")[0] for line in lines if not line.startswith("#")]
    assert sorted(" ".join(fields).split()) == sorted(rows("SHOW FUNCTIONS").split())


def test_the_benchmark_runs():
    options = ["--hivesh", HIVESH, "--no-peers", "--rows", "100", "--runs", "1", "upper"]
    output = subprocess.check_output([sys.executable, FOLDER / "functions.py", *options], text=True)
    assert [line.split()[0] for line in output.splitlines() if line].count("upper") == 2
