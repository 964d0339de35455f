"""Times every function that SHOW FUNCTIONS lists, by the calls in functions.txt, beside ClickHouse
or DuckDB (the Python packages chdb and duckdb) where they have the same function.

Each engine reads the same tab-separated file on one thread, calls the function on each row, and
writes the results as text to /dev/null. A figure is the least CPU time of some runs, less that
of the same statement over one row; `ratio` is hivesh's over the peer's, and a ~ marks a peer whose
results differ. The rows named (read ...) only copy a column: they show how much of a figure is not
the function's. Functions of XML, which take microseconds, get a twentieth of the rows.

Functions of text are then timed on values of 10 bytes to 1 MB. `growth` is the cost of a byte in
the largest values over that in the size before, which is near 1 if time is linear.
"""

import argparse
import importlib.metadata
import math
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path
from subprocess import PIPE

from columns import COLUMNS, write_table
from measure import discard_path

SIZES = {"10 B": 10, "1 KB": 1_000, "30 KB": 30_000, "1 MB": 1_000_000}
BYTES_PER_ROW = 32  # the files of sized values hold --rows times as many bytes
ROW_COST_IN_BYTES = 150  # which keeps the files of short values as quick as the others
CHECKED_ROWS = 200
TIMEOUT_SECONDS = 60
LEAST_SECONDS = 1e-4  # what noise would make nothing or less
SLOW_RATIO = 2
STEEP_GROWTH = 4  # leaves room for sorting and for caches; quadratic time shows as 33
PEER_LIMITS = {"levenshtein": 65_536}  # the longest values that the peer takes
READINGS = ["n", "x", "ts", "line", "url"]


@dataclass
class Benchmark:
    names: list
    call: str
    peer: str | None = None
    peer_call: str | None = None

    @property
    def columns(self):
        words = re.findall(r"(?<![\w.])\w+(?![\w.(])", re.sub(r"'[^']*'", "", self.call))
        return tuple(name for name in COLUMNS if name in words) or ("small",)

    def share(self, amount):
        return amount // 20 if "xml" in self.columns else amount


def read_benchmarks():
    for line in Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines():
        if not line or line.startswith("#"):
            continue
        names, call, *rest = line.split(" :: ")
        benchmark = Benchmark(names.split(), call.replace("ITEMS", "split(csv, ',')"))
        for theirs in rest:
            benchmark.peer = "duckdb" if theirs.startswith("duckdb ") else "chdb"
            theirs = theirs.removeprefix("duckdb ").replace("ITEMS", "splitByChar(',', csv)")
            benchmark.peer_call = call if theirs == "=" else theirs
        yield benchmark


def unmatched_names(shell, benchmarks):
    """The functions that have no benchmark, and the benchmarks that have no function."""
    listed = subprocess.check_output([shell, "-S", "-e", "SHOW FUNCTIONS"], text=True).split()
    return sorted(set(listed) ^ {name for benchmark in benchmarks for name in benchmark.names})


class PastLimit(Exception):
    """hivesh refused a value as longer than the function's stated limit."""


# Each engine's `run` writes a call's results over a file to `output`, and returns its CPU seconds.


class Hivesh:
    def __init__(self, shell):
        self.shell = shell

    def run_script(self, script, output):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        with open(output, "wb") as out:
            command = [self.shell, "-S", "-e", script]
            run = subprocess.run(
                command, stdout=out, stderr=PIPE, text=True, timeout=TIMEOUT_SECONDS
            )
        if run.returncode:
            raise (PastLimit if "hivesh's limit" in run.stderr else RuntimeError)(run.stderr)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    def run(self, call, columns, path, output):
        schema = ", ".join(f"{name} {COLUMNS[name].hive}" for name in columns)
        script = rf"""SET hivesh.threads=1; SET hive.local.time.zone=UTC;
            CREATE TABLE t ({schema}) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t';
            LOAD DATA LOCAL INPATH '{path}' INTO TABLE t; SELECT {call} FROM t;"""
        return self.run_script(script, output)


def cpu_seconds(action, *arguments):
    start = time.process_time()
    action(*arguments)
    return time.process_time() - start


class ClickHouse:
    def __init__(self):
        from chdb import session

        self.connection = session.Session()
        self.connection.query("""SET max_threads = 1, input_format_parallel_parsing = 0,
            output_format_parallel_formatting = 0, optimize_count_from_files = 0,
            extract_key_value_pairs_max_pairs_per_row = 0""")

    def run(self, call, columns, path, output):
        schema = ", ".join(f"{name} {COLUMNS[name].clickhouse}" for name in columns)
        query = f"""SELECT {call} FROM file('{path}', 'TSV', $${schema}$$)
            INTO OUTFILE '{output}' APPEND FORMAT TSVRaw"""
        return cpu_seconds(self.connection.query, query)


class DuckDB:
    def __init__(self):
        import duckdb

        self.connection = duckdb.connect()
        self.connection.execute("SET threads = 1; SET enable_progress_bar = false")

    def run(self, call, columns, path, output):
        schema = {name: COLUMNS[name].duckdb for name in columns}
        query = rf"""COPY (SELECT {call} FROM read_csv('{path}', auto_detect = false,
            columns = {schema}, delim = '\t', quote = '', nullstr = '\N', max_line_size = 4000000))
            TO '{output}' (FORMAT csv, HEADER false, DELIM '\t', QUOTE '', USE_TMP_FILE false)"""
        return cpu_seconds(self.connection.execute, query)


def open_peers(wanted):
    peers = {}
    for package, engine in {"chdb": ClickHouse, "duckdb": DuckDB}.items():
        if package in wanted:
            try:
                peers[package] = engine()
                print(package, importlib.metadata.version(package))
            except ImportError:
                print(package, "is not installed")
    return peers


def essence(output):
    """The words and numbers of some results, without each engine's way of writing them."""
    spellings = {"true": "1", "false": "0", "NULL": "", "null": "", r"\N": ""}
    tokens = re.findall(r"\\N|\d+\.?\d*(?:[eE][-+]?\d+)?|[^\W\d]+", output.read_text("utf-8"))
    tokens = [spellings.get(token, token) for token in tokens]
    return [f"{float(token):.9g}" if token[0].isdigit() else token for token in tokens if token]


class Bench:
    def __init__(self, options, folder, peers):
        self.options, self.folder, self.peers = options, folder, peers
        self.hivesh = Hivesh(options.hivesh)
        self.overheads = {}

    def table(self, columns, rows, size=None):
        path = self.folder / f"{'+'.join(columns)}-{rows}-{size}.tsv"
        if not path.exists():
            write_table(path, columns, rows, size)
        return path

    def keep_only_tables_of(self, columns):
        for path in self.folder.glob("*.tsv"):
            if not path.name.startswith("+".join(columns) + "-"):
                path.unlink()

    def contestants(self, benchmark):
        yield self.hivesh, benchmark.call
        if benchmark.peer in self.peers:
            yield self.peers[benchmark.peer], benchmark.peer_call

    def agrees(self, benchmark):
        results = []
        for engine, call in self.contestants(benchmark):
            output = self.folder / "output"
            output.write_bytes(b"")
            engine.run(call, benchmark.columns, self.table(benchmark.columns, CHECKED_ROWS), output)
            results.append(essence(output))
        return results[0] == results[1]

    def least_seconds(self, engine, call, columns, path, runs):
        """A run of over a quarter of a second is not repeated, as noise matters little to it."""
        times = []
        while len(times) < runs and sum(times) < 0.25:
            try:
                times.append(engine.run(call, columns, path, discard_path(self.folder)))
            except subprocess.TimeoutExpired:
                return math.inf
        return min(times)

    def net_seconds(self, engine, call, columns, path):
        if (engine, call) not in self.overheads:
            one_row = self.table(columns, 1)
            self.overheads[engine, call] = self.least_seconds(engine, call, columns, one_row, 3)
        seconds = self.least_seconds(engine, call, columns, path, self.options.runs)
        return max(seconds - self.overheads[engine, call], LEAST_SECONDS)

    def time(self, benchmark, rows, size=None):
        """hivesh's seconds and the peer's, if there is one, and the file's bytes."""
        path = self.table(benchmark.columns, rows, size)
        contestants = self.contestants(benchmark)
        times = [self.net_seconds(*one, benchmark.columns, path) for one in contestants]
        return times[0], times[1] if times[1:] else None, path.stat().st_size


def print_row(name, *cells):
    print(f"{name:<24}" + "".join(f"{cell:>10}" for cell in cells), flush=True)


def print_worst(title, figures, limit):
    worst = sorted((figure, name) for name, figure in figures.items() if figure > limit)
    print(f"{title}:", ", ".join(f"{name} {figure:.1f}" for figure, name in worst[::-1]) or "none")


def print_ratios(ratios):
    if ratios:
        mean = statistics.geometric_mean(ratios.values())
        print(f"Geometric mean of {len(ratios)} ratios: {mean:.2f}")
        print_worst(f"Over {SLOW_RATIO} times slower", ratios, SLOW_RATIO)


def time_ordinary(bench, benchmarks, rows):
    print(f"\nNanoseconds a row, over {rows:,} ordinary values")
    print_row("", "hivesh", "peer", "", "ratio")
    readings = [Benchmark([f"(read {name})"], name, "chdb", name) for name in READINGS]
    ratios = {}
    for benchmark in readings + benchmarks:
        count = max(1, benchmark.share(rows))
        ours, theirs, _ = bench.time(benchmark, count)
        cells = [f"{ours / count * 1e9:.0f}"]
        if theirs:
            mark = " " if bench.agrees(benchmark) else "~"
            cells += [f"{theirs / count * 1e9:.0f}", benchmark.peer, f"{ours / theirs:.2f}{mark}"]
            if benchmark not in readings:
                ratios[benchmark.names[0]] = ours / theirs
        print_row(benchmark.names[0], *cells)
    print_ratios(ratios)


def time_sizes(bench, benchmarks, total_bytes):
    print("\nNanoseconds a byte, by the size of the values; then the ratios at each size")
    print_row("", *SIZES, "growth", *SIZES)
    ratios, growths = {}, {}
    for benchmark in sorted(benchmarks, key=lambda benchmark: benchmark.columns):
        bench.keep_only_tables_of(benchmark.columns)
        name, costs, cells = benchmark.names[0], [], []
        for label, size in SIZES.items():
            rows = max(1, benchmark.share(total_bytes) // (size + ROW_COST_IN_BYTES))
            refused = size > PEER_LIMITS.get(name, size)
            call = replace(benchmark, peer=None) if refused else benchmark
            try:
                ours, theirs, length = bench.time(call, rows, size)
            except PastLimit:
                break
            costs.append(ours / length * 1e9)
            if theirs:
                ratios[f"{name} ({label})"] = ours / theirs
                cells.append(f"{ours / theirs:.2f}")
        growths[name] = costs[-1] / costs[-2]
        shown = [f"{cost:.2f}" for cost in costs] + ["refused"] * (len(SIZES) - len(costs))
        print_row(name, *shown, f"{growths[name]:.1f}", *cells)
    print_ratios(ratios)
    print_worst(f"Growth over {STEEP_GROWTH}", growths, STEEP_GROWTH)


def parse_options():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("functions", nargs="*", help="the functions to time; all by default")
    parser.add_argument("--hivesh", default="build/hivesh")
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--runs", type=int, default=2)
    parser.add_argument("--only", choices=["ordinary", "sizes"], help="one of the two tables")
    parser.add_argument("--no-peers", action="store_true")
    return parser.parse_args()


def main():
    options = parse_options()
    benchmarks = list(read_benchmarks())
    if options.functions:
        benchmarks = [b for b in benchmarks if set(b.names) & set(options.functions)]
        unmatched = set(options.functions).difference(*(b.names for b in benchmarks))
    else:
        unmatched = unmatched_names(options.hivesh, benchmarks)
    if unmatched:
        sys.exit(f"Not in both SHOW FUNCTIONS and tests/bench/functions.txt: {' '.join(unmatched)}")
    peers = open_peers([] if options.no_peers else ["chdb", "duckdb"])
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options, Path(folder), peers)
        if options.only != "sizes":
            time_ordinary(bench, benchmarks, options.rows)
        sized = [b for b in benchmarks if any(COLUMNS[name].sized for name in b.columns)]
        if options.only != "ordinary" and sized:
            time_sizes(bench, sized, options.rows * BYTES_PER_ROW)


if __name__ == "__main__":
    main()
