"""What the tests share: where things are, and how to run the program."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
HIVESH = Path(os.environ.get("HIVESH", ROOT / "build/hivesh")).resolve()
PROGRAM = HIVESH.read_bytes()
ADDRESS_SANITIZED = b"__asan_init" in PROGRAM
THREAD_SANITIZED = b"__tsan_init" in PROGRAM
SANITIZED = ADDRESS_SANITIZED or THREAD_SANITIZED
SECONDS = 120 if SANITIZED else 30


def run(*arguments, stdin="", env=None, **options):
    """Runs hivesh and returns a CompletedProcess with text in it. A crash fails the test."""
    options.setdefault("stdout", subprocess.PIPE)
    options.setdefault("stderr", subprocess.PIPE)
    result = subprocess.run(
        [HIVESH, *arguments],
        input=stdin if isinstance(stdin, bytes) else stdin.encode(),
        env={**os.environ, **(env or {})},
        timeout=SECONDS,
        check=False,
        **options,
    )
    result.stdout = (result.stdout or b"").decode("utf-8", "backslashreplace")
    result.stderr = (result.stderr or b"").decode("utf-8", "backslashreplace")
    assert result.returncode >= 0, f"killed by signal {-result.returncode}\n{result.stderr}"
    return result


def rows(script, *arguments, **options):
    """The standard output of a script that must succeed."""
    result = run("-S", *arguments, stdin=script, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def failure(script, *arguments, **options):
    """The standard error of a script that must fail, and print no row."""
    result = run("-S", *arguments, stdin=script, **options)
    assert (result.returncode != 0, result.stdout) == (True, ""), result.stderr
    return result.stderr


def quoted(text):
    """A string literal that holds exactly this text."""
    units = memoryview(text.encode("utf-16-le")).cast("H")
    return "'" + "".join(f"\\u{unit:04x}" for unit in units) + "'"


def java_environment():
    """What a test that loads a JVM adds to the environment; skips it where none can run."""
    if not shutil.which("javac") or not Path("/usr/share/java/Saxon-HE.jar").exists():
        pytest.skip("needs a JDK and Saxon-HE, which `make deps test` installs")
    if THREAD_SANITIZED:
        pytest.skip("a JVM cannot run under ThreadSanitizer")
    # A JVM takes SIGSEGV for its own use, and never frees its memory.
    return {"ASAN_OPTIONS": os.environ["ASAN_OPTIONS"] + ":handle_segv=0:detect_leaks=0"}


def environment_for(script):
    uses_java = re.search(r"\bxml_(query|exists|table)|\bADD JAR\b", script, re.IGNORECASE)
    return java_environment() if uses_java else {}
