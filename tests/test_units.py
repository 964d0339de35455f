"""Runs the cmocka programs that `make test` builds from tests/unit."""

import subprocess

import pytest
from harness import HIVESH, ROOT, SECONDS


@pytest.mark.parametrize("name", sorted(path.stem for path in ROOT.glob("tests/unit/*_test.c")))
def test_unit(name):
    program = HIVESH.parent / "tests/unit" / name
    result = subprocess.run([program], cwd=ROOT, capture_output=True, timeout=SECONDS, check=False)
    assert result.returncode == 0, (result.stdout + result.stderr).decode(errors="replace")
