#!/usr/bin/env python3
"""Compares hivesh with a real Hive 4.2 on seeded, mutated URLs and percent-encoded strings.

Both run the same script over the same two files. Values travel as hex, so that they can hold tabs
and line feeds. Exits 1 if any row differs.
"""

import argparse
import random
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

SCHEMES = ["http"] * 8 + ["https"] * 8 + ["HTTP", "hTTps", "ftp", "file", "jrt", "jmod", "s3"]
OPAQUE = ["mailto:", "mailto:ann@example.com", "jar:", "url:", "URL:jar:", "netdoc:", "//", ""]
USERS = [""] * 12 + ["ann@", "ann:pw@", "@", ":@", "a@b@", "a%40b@", "é:[@"]
HOSTS = [
    *["example.com", "www.Example.org", "a_b.example", "192.0.2.1", "x"] * 3,
    "a-host-name-that-is-longer-than-thirty-two-bytes.static.cdn.example",
    *["bücher.example", "例え.example", "", "[::1]", "[2001:db8::8:800:200c:417a]", "[::]"],
    *["[1:2:3:4:5:6:7:8]", "[::ffff:192.0.2.1]", "[1:2:3:4:5:6:1.2.3.4]", "[fe80::1%eth0]"],
    *["[1:2:3:4:5:6:7::]", "[::2:3:4:5:6:7:8]", "[00001::001.2.3.004]", "[1::1.2.3]", "[v1.a]"],
]
PORTS = [""] * 12 + [
    ":80",
    ":",
    ":8080",
    ":+1",
    ":-1",
    ":-0",
    ":2147483647",
    ":2147483648",
    ":８０",
]
SEGMENTS = ["", ".", "..", "a", "index.html", "a b", "%7Eann", "é", "c++", "a.jar!", "x" * 40]
KEYS = ["q", "q", "id", "utm_source", "utm_source", "Q", "qq", "a.b", "aXb", "", "amp;q", "é"]
VALUES = ["", "1", "a+b", "%E4%B8%AD", "a=b", "http://example.org/?q=2", "50%", "v" * 70]
URL_NOISE = [
    *":/?#[]@&=%.!\\-+_;" * 4,
    *"0129afAFgz \t\n\r\0\x1f\x7f\"<>^`{|}'~*$,()",
    *"éß\x85\xa0\u2003\u2028\u3000\u180e٣８／：＃？＠℀⁇﹕\u0de6😀\U0001d7ce\ufffd",
    *["//", "::", "://", "!/", "jar:", "url:", "&q=", "?q=", "%25"],
]

# Java's name of a charset, and Python's for the same or a near one.
CHARSETS = {
    "UTF-8": "utf-8",
    "utf8": "utf-8",
    "Utf-8": "utf-8",
    "UTF-16": "utf-16",
    "UTF-16LE": "utf-16-le",
    "UTF-16BE": "utf-16-be",
    "x-UTF-16LE-BOM": "utf-16",
    "UTF-32": "utf-32",
    "UTF-32LE": "utf-32",
    "X-UTF-32BE-BOM": "utf-32-be",
    "US-ASCII": "latin-1",
    "latin1": "latin-1",
    "ISO-8859-2": "iso8859-2",
    "ISO-8859-7": "iso8859-7",
    "ISO-8859-15": "iso8859-15",
    "ISO-8859-16": "iso8859-16",
    "windows-1251": "cp1251",
    "cp1252": "cp1252",
    "windows-1255": "cp1255",
    "KOI8-R": "koi8-r",
    "IBM866": "cp866",
    "TIS-620": "cp874",
    "GBK": "gbk",
    "ms936": "gbk",
    "GB2312": "gbk",
    "GB18030": "gb18030",
    "Big5": "cp950",
    "ms950": "cp950",
    "Big5-HKSCS": "big5hkscs",
    "Shift_JIS": "cp932",
    "windows-31j": "cp932",
    "EUC-JP": "euc-jp",
    "EUC-KR": "cp949",
    "ms949": "cp949",
    "UTF_8": "utf-8",
    "": "utf-8",
}
SCRIPTS = [
    *[(0x20, 0x7E)] * 3,
    *[(0, 0x17F), (0x370, 0x5FF), (0xE00, 0xE5B), (0x2010, 0x266F), (0x3000, 0x33FF)],
    *[(0x4E00, 0x9FFF), (0xAC00, 0xD7A3), (0xE000, 0xFFFF), (0x1F600, 0x1F64F), (0x20000, 0x2A6DF)],
]
ESCAPE_NOISE = [
    *["%", "%4", "%+1", "%-0", "%-1", "%u4E2D", "%４１", "%٤ａ", "%😀", "+", " ", "a", "0", "é"],
    *["%FE%FF", "%FF%FE", "%D8%3D", "%DE%00", "%ED%A0", "%00%00", "%8F", "%81%30", "%39"],
]

PARTS = ["PROTOCOL", "AUTHORITY", "USERINFO", "HOST", "PATH", "QUERY", "REF", "FILE"]
URL_COLUMNS = [
    *(f"parse_url(u, '{part}')" for part in PARTS),
    *(f"parse_url(u, 'QUERY', {key})" for key in ["'q'", "'utm_source'", "'a.b'", "''", "k"]),
    *["host", "file", "id"],
]
STRING_COLUMNS = [
    "reflect('java.net.URLDecoder', 'decode', encoded)",
    "reflect('java.net.URLDecoder', 'decode', encoded, charset)",
    "reflect('java.net.URLEncoder', 'encode', plain)",
    "java_method('java.net.URLEncoder', 'encode', plain, charset)",
]
SCRIPT = """
CREATE TEMPORARY TABLE urls (n STRING, u STRING, k STRING);
LOAD DATA LOCAL INPATH '{folder}/urls' INTO TABLE urls;
SELECT n, {url_columns}
FROM (SELECT n, decode(unhex(u), 'UTF-8') AS u, decode(unhex(k), 'UTF-8') AS k FROM urls) t
LATERAL VIEW parse_url_tuple(u, 'HOST', 'FILE', 'QUERY:id') p AS host, file, id;
CREATE TEMPORARY TABLE strings (n STRING, e STRING, p STRING, c STRING);
LOAD DATA LOCAL INPATH '{folder}/strings' INTO TABLE strings;
SELECT n, {string_columns}
FROM (SELECT n, decode(unhex(e), 'UTF-8') AS encoded, decode(unhex(p), 'UTF-8') AS plain,
             decode(unhex(c), 'UTF-8') AS charset FROM strings) t;
"""

Row = tuple[str, ...]


def mutate(rng: random.Random, text: str, noise: Sequence[str]) -> str:
    for _ in range(rng.choice([0, 0, 1, 1, 1, 2, 3])):
        at = rng.choice([0, len(text), *[int(len(text) * rng.random() ** 1.5)] * 10])
        inserted = rng.choice(noise) if rng.random() < 0.8 else ""
        text = text[:at] + inserted + text[at + rng.choice([0, 0, 0, 1, 1, 3]) :]
    return text


def whole_url(rng: random.Random) -> str:
    url = f"{rng.choice(SCHEMES)}://{rng.choice(USERS)}{rng.choice(HOSTS)}{rng.choice(PORTS)}"
    url += "".join("/" + rng.choice(SEGMENTS) for _ in range(rng.randrange(4)))
    if rng.random() < 0.1:
        url = rng.choice([f"jar:{url}!/a", f" jar:{url}!/", rng.choice(OPAQUE) + url, *OPAQUE])
    for mark, chance in (("?", 0.8), ("#", 0.25)):
        if rng.random() < chance:
            pairs = (f"{rng.choice(KEYS)}={rng.choice(VALUES)}" for _ in range(rng.randrange(6)))
            url += mark + "&".join(pairs)
    return url


def url_row(rng: random.Random) -> Row:
    return mutate(rng, whole_url(rng), URL_NOISE), rng.choice([*KEYS, "q|id", "(?i)q", "id=1&q"])


def string_row(rng: random.Random) -> Row:
    charset = rng.choice(list(CHARSETS))
    scripts = rng.sample(SCRIPTS, 2)
    length = rng.choice([0, 1, 2, 4, 8, 20, 50])
    plain = "".join(chr(rng.randint(*rng.choice(scripts))) for _ in range(length))
    raw = plain.encode(CHARSETS[charset], "ignore") if rng.random() < 0.7 else rng.randbytes(length)
    escape, kept = rng.choice(["%{:02X}", "%{:02x}"]), rng.choice([0, 0.5, 1])
    encoded = "".join(
        chr(byte) if 0x20 <= byte < 0x7F and rng.random() < kept else escape.format(byte)
        for byte in raw
    )
    if rng.random() < 0.4:
        encoded = mutate(rng, encoded, ESCAPE_NOISE)
    return encoded, plain, charset


def write_table(
    path: Path, make_row: Callable[[random.Random], Row], count: int, seed: int
) -> dict[str, Row]:
    rng = random.Random(seed)
    rows = {f"{path.name}:{number}": make_row(rng) for number in range(count)}
    with path.open("w", encoding="ascii") as file:
        for name, row in rows.items():
            print(name, *(value.encode().hex() for value in row), sep="\x01", file=file)
    return rows


def answers(command: list[str], script: Path) -> dict[str, list[str]]:
    run = subprocess.run(
        [*command, "-S", "-f", script], stdin=subprocess.DEVNULL, capture_output=True, check=False
    )
    if run.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{run.stderr.decode(errors='replace')[-2000:]}")
    rows = (line.split("\t") for line in run.stdout.decode(errors="replace").splitlines())
    return {row[0]: row[1:] for row in rows}


def readable(cell: str) -> str:
    return cell if cell == "NULL" else ascii(bytes.fromhex(cell).decode(errors="backslashreplace"))


def difference(name: str, theirs: list[str] | None, ours: list[str] | None) -> str | None:
    if not theirs or not ours:
        return f"no row from {'hivesh' if theirs else 'Hive'}"
    columns = URL_COLUMNS if name.startswith("urls") else STRING_COLUMNS
    for column, their_cell, our_cell in zip(columns, theirs, ours, strict=True):
        if their_cell != our_cell:
            return f"{column}: Hive {readable(their_cell)}, hivesh {readable(our_cell)}"
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hive", help="the command that runs Hive's own command line")
    parser.add_argument("--hivesh", default="build/hivesh")
    parser.add_argument("--count", type=int, default=100_000, help="of each kind")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--show", type=int, default=20, help="differences to print")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        rows = write_table(Path(folder, "urls"), url_row, args.count, args.seed)
        rows |= write_table(Path(folder, "strings"), string_row, args.count, args.seed)
        script = Path(folder, "script.hql")
        text = SCRIPT.format(
            folder=folder,
            url_columns=", ".join(f"hex({column})" for column in URL_COLUMNS),
            string_columns=", ".join(f"hex({column})" for column in STRING_COLUMNS),
        )
        script.write_text(text, encoding="utf-8")
        ours = answers([args.hivesh], script)
        theirs = answers(shlex.split(args.hive), script)
    differences = [
        f"{row!a}\n  {found}"
        for name, row in rows.items()
        if (found := difference(name, theirs.get(name), ours.get(name)))
    ]
    for found in differences[: args.show]:
        print(found)
    print(f"seed {args.seed}: {args.count} URLs, {args.count} strings, {len(differences)} differ")
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())
