"""Times hivesh over a generated clickstream beside each peer that is installed, and checks that
their answers agree. The peers are the Python packages chdb, duckdb and polars.

Each figure is the best wall-clock time of several runs that write their rows to /dev/null, with
the file in the page cache. hivesh's includes its start-up, and the peers' do not.
"""

import argparse
import importlib.metadata
import importlib.util
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import peers
from clickstream import clickstream
from measure import peak_megabytes, print_row, seconds

SIX_JOBS = list(peers.HIVE)[:6]
ROW_FORMATS = {
    "tsv": r"DELIMITED FIELDS TERMINATED BY '\t'",
    "gzip": r"DELIMITED FIELDS TERMINATED BY '\t'",
    "csv": "SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde' "
    "TBLPROPERTIES ('skip.header.line.count'='1')",
}


def hive_command(shell, job, path, form):
    script = f"""CREATE TABLE clicks (ts STRING, uid STRING, url STRING)
        ROW FORMAT {ROW_FORMATS[form]};
        LOAD DATA LOCAL INPATH '{path}' INTO TABLE clicks;
        {peers.HIVE[job]};"""
    return [shell, "-S", "-e", script]


def fingerprint(path):
    """The same for the same rows in any order. The peers have nothing where Hive has NULL."""
    count = total = 0
    with open(path, "rb") as rows:
        while block := rows.read(1 << 22) + rows.readline():
            lines = block.replace(b"NULL", b"").splitlines()
            count += len(lines)
            total += sum(map(hash, lines))
    return count, total


def run_engine(options, engine, job, path, form):
    """The best time, and the fingerprint of the answer."""
    with tempfile.NamedTemporaryFile(dir=options.data) as answer:
        if engine in peers.PEERS:
            command = [sys.executable, peers.__file__, engine, job, path, answer.name]
            printed = subprocess.check_output([*command, str(options.runs)], text=True)
            times = [float(line) for line in printed.split()]
        else:
            shell = options.hive if engine == "hive" else options.hivesh
            command = hive_command(shell, job, path, form)
            times = [seconds(command, answer)]
            times += [seconds(command) for _ in range(0 if engine == "hive" else options.runs)]
        return min(times), fingerprint(answer.name)


def compare(options, form):
    """Prints a table of times, and returns the jobs on which the answers differ."""
    path = clickstream(options.data, options.rows, form)
    print(f"\n{form}: {options.rows:,} rows, {path.stat().st_size / 1e6:.0f} MB; seconds")
    print_row("job", *options.engines, "lead", "hivesh MB")
    leads = {}
    disagreements = []
    for job in options.jobs:
        results = {name: run_engine(options, name, job, path, form) for name in options.engines}
        times = {name: result[0] for name, result in results.items()}
        first, expected = options.engines[0], results[options.engines[0]][1]
        disagreements += [
            f"{form} {job}: {name} and {first} give different answers"
            for name, result in results.items()
            if result[1] != expected
        ]
        rivals = [times[name] for name in times if name in peers.PEERS]
        lead = memory = "-"
        if "hivesh" in times:
            memory = peak_megabytes(hive_command(options.hivesh, job, path, form))
        if "hivesh" in times and rivals:
            leads[job] = min(rivals) / times["hivesh"]
            lead = f"{leads[job]:.1f}x"
        print_row(job, *(f"{time:.3f}" for time in times.values()), lead, memory)
    if all(job in leads for job in SIX_JOBS):
        mean = statistics.geometric_mean(leads[job] for job in SIX_JOBS)
        print(f"Lead over the best peer, as the geometric mean of the first six jobs: {mean:.1f}x")
    return disagreements


def show_scaling(options):
    sizes = [options.rows // 10, options.rows]
    print(f"\nhivesh on {sizes[0]:,} and on {sizes[1]:,} rows")
    print_row("job", "seconds", "seconds", "ratio", "MB", "MB")
    paths = [clickstream(options.data, rows, "tsv") for rows in sizes]
    for job in options.jobs:
        commands = [hive_command(options.hivesh, job, path, "tsv") for path in paths]
        small, large = (min(seconds(c) for _ in range(options.runs + 1)) for c in commands)
        memory = map(peak_megabytes, commands)
        print_row(job, f"{small:.3f}", f"{large:.3f}", f"{large / small:.1f}", *memory)


def parse_options():
    installed = [name for name, peer in peers.PEERS.items() if importlib.util.find_spec(peer[0])]
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--hivesh", default="build/hivesh")
    add("--hive", help="the command of a real Hive, to be timed too")
    add("--rows", type=int, default=4_000_000)
    add("--runs", type=int, default=3, help="timed runs after the one whose answer is checked")
    add("--jobs", nargs="+", choices=peers.HIVE, default=list(peers.HIVE))
    add("--formats", nargs="+", choices=ROW_FORMATS, default=["tsv", "csv", "gzip"])
    add("--engines", nargs="+", choices=["hivesh", *installed], default=["hivesh", *installed])
    add("--no-scaling", action="store_true", help="leave out the run on a tenth of the rows")
    add(
        "--data",
        type=lambda text: Path(text).resolve(),
        default=Path(tempfile.gettempdir()) / "bench",
        help="where the generated files are kept (default: %(default)s)",
    )
    options = parser.parse_args()
    options.engines += ["hive"] if options.hive else []
    return options


def main():
    options = parse_options()
    packages = [peers.PEERS[name][0] for name in options.engines if name in peers.PEERS]
    versions = [f"{package} {importlib.metadata.version(package)}" for package in packages]
    print(", ".join([f"{os.cpu_count()} cores", *versions]))
    disagreements = [line for form in options.formats for line in compare(options, form)]
    if "hivesh" in options.engines and not options.no_scaling:
        show_scaling(options)
    if disagreements:
        sys.exit("\n".join(disagreements))
    if len(options.engines) > 1:
        print("\nAll answers agree.")


if __name__ == "__main__":
    main()
