"""Timing and weighing a command."""

import os
import shutil
import subprocess
import time
from pathlib import Path
from subprocess import DEVNULL, PIPE


def discard_path(folder):
    """A link to /dev/null for a peer to write to. DuckDB deletes its output when a query fails,
    and would delete the device itself if it were given that and ran as root."""
    link = Path(folder) / "discard"
    link.unlink(missing_ok=True)
    link.symlink_to(os.devnull)
    return str(link)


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
