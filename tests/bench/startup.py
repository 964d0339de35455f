"""Times one statement from a cold process, and a long script, beside sqlite3 and DuckDB."""

import argparse
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from measure import peak_megabytes, print_row, seconds

STATEMENT = "SELECT parse_url('http://example.com/a?b={}','HOST')"


def is_program(path):
    with open(path, "rb") as file:
        return file.read(2) != b"#!"


def find_duckdb():
    """The program itself: pip and pyenv put slow scripts of its name on the PATH."""
    packaged = [path for folder in sys.path for path in Path(folder).glob("duckdb_cli/duckdb")]
    found = [shutil.which("duckdb"), *packaged]
    return next((path for path in found if path and is_program(path)), None)


def show_start_up(options):
    commands = {
        "hivesh": [options.hivesh, "-S", "-e", STATEMENT.format(1)],
        "sqlite3": [shutil.which("sqlite3"), ":memory:", "select 1"],
        "duckdb": [options.duckdb, "-c", "select 1"],
    }
    times = {name: [] for name, command in commands.items() if command[0]}
    for _ in range(options.runs):  # in turns, so that all meet the same noise
        for name, taken in times.items():
            taken.append(seconds(commands[name]))
    print(f"One statement, the median of {options.runs} runs")
    print_row("shell", "ms", "/ hivesh")
    medians = {name: statistics.median(taken) for name, taken in times.items()}
    for name, median in medians.items():
        print_row(name, f"{1000 * median:.2f}", f"{median / medians['hivesh']:.2f}")


def show_script(options, folder, count):
    ours, theirs = folder / "ours.hql", folder / "theirs.sql"
    ours.write_text("".join(STATEMENT.format(i) + ";\n" for i in range(count)))
    theirs.write_text("".join(f"select {i};\n" for i in range(count)))
    commands = {"hivesh": [options.hivesh, "-S", "-f", ours]}
    if shutil.which("sqlite3"):
        commands["sqlite3"] = ["sqlite3", ":memory:", f".read {theirs}"]
    print(f"\nA script of {count:,} statements, the best of 5 runs")
    print_row("shell", "seconds", "MB")
    for name, command in commands.items():
        best = min(seconds(command) for _ in range(5))
        print_row(name, f"{best:.3f}", peak_megabytes(command))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hivesh", default="build/hivesh")
    parser.add_argument("--duckdb", default=find_duckdb())
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--statements", type=int, default=100_000)
    options = parser.parse_args()
    show_start_up(options)
    with tempfile.TemporaryDirectory() as folder:
        for count in (options.statements // 10, options.statements):
            show_script(options, Path(folder), count)


if __name__ == "__main__":
    main()
