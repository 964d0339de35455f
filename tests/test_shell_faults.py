"""Faults around the shell, and its limits: each ends in the right answer or a clear error."""

import os
import resource
import subprocess

import pytest
from harness import HIVESH, SANITIZED, SECONDS, rows, run

MANY_ROWS = "SELECT explode(split(repeat('abcdefgh ', 200000), ' '))"


@pytest.mark.parametrize(
    "arguments",
    [
        ["-e", "SELECT 1"],
        ["-e", "SET hive.cli.errors.ignore=true; SHOW FUNCTIONS; SELECT 1"],
        ["-e", "SET a"],
        ["-e", ".mode"],
        ["--outputformat=table", "-e", "SELECT 1"],
        ["--version"],
    ],
)
def test_full_disk(arguments):
    with open("/dev/full", "w") as full:
        result = run("-S", *arguments, stdout=full)
    assert result.returncode == 1
    assert result.stderr == "FAILED: cannot write the output: No space left on device\n"


def test_file_size_limit(tmp_path):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))

    with (tmp_path / "out").open("w") as out:
        result = run("-S", "-e", MANY_ROWS, stdout=out, preexec_fn=limit)
    assert result.returncode == 1
    assert "File too large" in result.stderr


def test_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    result = run("-S", "-e", MANY_ROWS + "; SELECT nothing", stdout=writer)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, "")


def test_output_that_does_not_block():
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    with subprocess.Popen([HIVESH, "-S", "-e", MANY_ROWS], stdout=writer) as shell:
        os.close(writer)
        with open(reader) as output:
            assert output.read() == "abcdefgh\n" * 200000 + "\n"
    assert shell.returncode == 0


def test_failing_standard_error_does_not_stop_the_rows():
    with open("/dev/full", "w") as full:
        result = run("-e", "SELECT 1; SELECT 2", stderr=full)
    assert (result.returncode, result.stdout) == (0, "1\n2\n")


def test_empty_environment():
    command = [HIVESH, "-S", "-e", "SELECT upper('é'), 1.5D"]
    assert subprocess.check_output(command, env={}, timeout=SECONDS).decode() == "É\t1.5\n"


def test_source_of_itself(tmp_path):
    (tmp_path / "loop.hql").write_text("source loop.hql; source loop.hql;")
    for ignore in ("false", "true"):
        setting = f"hive.cli.errors.ignore={ignore}"
        result = run("--hiveconf", setting, "-f", "loop.hql", cwd=tmp_path)
        assert result.returncode == 1
        assert result.stderr.count("nested more than 64 deep") == 1


@pytest.mark.parametrize(
    ("value", "message"), [("${a}", "nested more than 40 deep"), ("${a}${a}", "more than 16 MB")]
)
def test_variable_that_names_itself(value, message):
    result = run("-d", f"a={value}", "-e", "SELECT '${a}'")
    assert result.returncode == 1
    assert message in result.stderr


def test_statement_size():
    assert rows(f"SELECT length('{'x' * (8 << 20)}')") == f"{8 << 20}\n"
    result = run("-f", "/dev/zero")
    assert result.returncode == 3
    assert "more than 64 MB" in result.stderr


@pytest.mark.skipif(SANITIZED, reason="a sanitizer holds freed memory")
def test_long_script_runs_in_constant_memory():
    def peak_kilobytes(statements):
        # The shell is still waiting for input when it is measured.
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen([HIVESH, "-S"], **pipes) as shell:
            for _ in range(statements // 500):
                shell.stdin.write(b"SELECT parse_url('http://a.example/', 'HOST');\n" * 500)
                shell.stdin.flush()
                assert shell.stdout.read(5000) == b"a.example\n" * 500
            with open(f"/proc/{shell.pid}/status") as status:
                return next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))

    assert peak_kilobytes(100_000) < peak_kilobytes(1000) + 1024
