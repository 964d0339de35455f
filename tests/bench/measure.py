"""Timing and weighing a command."""

import shutil
import subprocess
import time
from subprocess import DEVNULL, PIPE


def seconds(command, output=DEVNULL):
    start = time.perf_counter()
    subprocess.run(command, stdin=DEVNULL, stdout=output, check=True)
    return time.perf_counter() - start


def peak_megabytes(command):
    """By GNU time, since a child of Python starts with Python's own peak."""
    if not shutil.which("time"):
        return "-"
    run = subprocess.run(
        ["time", "-f", "%M", *command], stdin=DEVNULL, stdout=DEVNULL, stderr=PIPE, check=True
    )
    return f"{int(run.stderr.split()[-1]) / 1024:.0f}"


def print_row(name, *cells):
    print(f"{name:<14}" + "".join(f"{cell:>12}" for cell in cells), flush=True)
