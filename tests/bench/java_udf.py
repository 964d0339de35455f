"""Times a Java URL decoder over a million rows, in hivesh and in a real Hive.

Start-up is left out of both: the cost of a script that decodes one row is taken from that of a
script that goes on to decode them all, REPEATS times.
"""

import argparse
import hashlib
import os
import random
import shlex
import subprocess
import tempfile
import time
from pathlib import Path
from urllib.parse import quote_plus

from clickstream import make_ending, make_origin, make_path
from measure import print_row

SOURCE = Path(__file__).resolve().parent.parent / "java/com/example/hive/DecodeUrl.java"
REPEATS = 3
SET_UP = """
ADD JAR udf.jar;
CREATE TEMPORARY FUNCTION decode_url AS 'com.example.hive.DecodeUrl';
CREATE TABLE urls(url STRING);
LOAD DATA LOCAL INPATH 'urls.txt' INTO TABLE urls;
SELECT decode_url(url) FROM urls LIMIT 1;
"""


def prepare(folder, hivesh, rows):
    classpath = subprocess.check_output([hivesh, "--classpath"], text=True).strip()
    subprocess.run(["javac", "--release", "8", "-cp", classpath, "-d", folder, SOURCE], check=True)
    subprocess.run(["jar", "cf", "udf.jar", "com"], cwd=folder, check=True)
    rng = random.Random(1)
    with open(folder / "urls.txt", "w") as file:
        for _ in range(rows):
            print(quote_plus(make_origin(rng) + make_path(rng) + make_ending(rng)), file=file)


def run(command, folder, repeats):
    """Seconds elapsed, seconds of CPU, peak megabytes, and a digest of the output."""
    (folder / "script.hql").write_text(SET_UP + "SELECT decode_url(url) FROM urls;\n" * repeats)
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(
            [*command, "-S", "-f", "script.hql"],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=output,
        )
        _, process.returncode, usage = os.wait4(process.pid, 0)
        elapsed = time.perf_counter() - start
        if process.returncode:
            raise SystemExit(f"{command[0]} failed")
        output.seek(0)
        digest = hashlib.file_digest(output, "md5").hexdigest()[:8]
    return elapsed, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, digest


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hivesh", required=True, type=os.path.abspath)
    parser.add_argument("--hive", help="the command that starts a real Hive")
    parser.add_argument("--rows", type=int, default=1_000_000)
    options = parser.parse_args()
    commands = {"hivesh": [options.hivesh]}
    if options.hive:
        commands["Hive"] = shlex.split(options.hive)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        prepare(folder, options.hivesh, options.rows)
        print_row("", "seconds", "of CPU", "peak MB", "output")
        for engine, command in commands.items():
            before = run(command, folder, 0)
            after = run(command, folder, REPEATS)
            costs = (f"{(after[i] - before[i]) / REPEATS:.2f}" for i in range(2))
            print_row(engine, *costs, f"{after[2]:.0f}", after[3])


if __name__ == "__main__":
    main()
