"""Gives each fuzz target its first inputs and a dictionary, from the tests and the sources.

usage: seeds.py FOLDER
"""

import hashlib
import json
import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LONGEST_SEED = 2048
LITERAL = r"'((?:[^'\\]|\\.)*)'"
FILE_READINGS = 13  # in files_fuzz.c

# For each target: the functions whose literal arguments are seeds, and the order to take them in.
CALLS = {
    "url": (r"parse_url\w*|url\.\w+", [0, 2, 1]),
    "percent": (r"reflect\('java.net.URL\w+', *'\w+',|encode|url_\w+code", [0, 1]),
    "regex": (r"regexp_\w+|split", [1, 0, 2]),
    "strings": (r"printf|str_to_map|replace|translate|trim|lower|substring_index", [0, 1, 2]),
    "json": (r"get_json_object|json_tuple", [0, 1, 1]),
    "dates": (r"date_format|unix_timestamp|add_months|\w+_utc_timestamp", [1, 0, 1]),
    "xpath": (r"xpath\w*", [0, 1]),
}
WORDS = {
    "url": "http:// https:// file: jar: mailto: blob: ws: !/ [::1] :80 @ /../ %2e xn-- 0x7f ?a=1&",
    "percent": "%C3%A9 %E4%B8 %F0%9F %u00 %-0 %+1 \1UTF-16 \1UTF-32 \1GBK \1Shift_JIS \1ISO-8859-1",
    "regex": r"(?<= (?<! (?= (?> (?<n> \k<n> (?i) (?iu) (?U) (?x) (?m) \p{L} \p{IsHan} && \Q \E"
    r" \b \G \R \X \1 {2,3} *+ +? \x{1F600} \N{ ${n} $1 😀",
    "strings": "%s %08.3f %,d %a %g %1$ %< #,##0.00 E0 ‰ ¤ \\% 😀 Σ İ ß",
    "json": r'{"a": [*] $.a [0] null true 1e400 -0.0 \u00e9 \ud83d',
    "dates": "yyyy-MM-dd HH:mm:ss .SSS MMM EEEE XXX zzzz VV [ ] 'T' Europe/Paris +01:00 GMT PST",
    "xpath": "<![CDATA[ ]]> <!DOCTYPE <!ENTITY &#x41; xmlns:n= text() // @* sum( substring( ::",
    "calls": "\1",
    "files": '"" \r\n \\N \ufeff \1 \2 \3 sep= 2020-03-15',
}


def statements() -> Iterator[str]:
    for path in sorted(ROOT.glob("tests/cases/*.jsonl")):
        for line in path.read_text(encoding="utf-8").split("\n"):
            if line:
                yield json.loads(line)["sql"]
    for path in sorted(ROOT.glob("help/*/*.md")):
        yield "\n".join(re.findall(r"^  > (.*)", path.read_text(encoding="utf-8"), re.MULTILINE))


def arguments(script: str, functions: str, order: list[int]) -> Iterator[bytes]:
    for call in re.finditer(rf"\b(?:{functions})\(?((?: *{LITERAL},?)+)", script):
        texts = [re.sub(r"\\(.)", r"\1", text) for text in re.findall(LITERAL, call.group(1))]
        yield "\1".join(texts[index] if index < len(texts) else "" for index in order).encode()


def seeds(target: str, scripts: list[str]) -> Iterator[bytes]:
    if target == "sql":
        yield from (script.encode() for script in scripts)
        yield b".mode table\nSELECT * FROM src;\n.mode json\nSELECT map(1, 2);\n.why 1 / 0\n.help a"
    elif target == "calls":
        generator = random.Random(1)
        yield from (generator.randbytes(12) for _ in range(1000))
    elif target == "files":
        for path in sorted(ROOT.glob("tests/cases/files/*.*")):
            yield from (bytes([first]) + path.read_bytes() for first in range(FILE_READINGS))
    else:
        for script in scripts:
            yield from arguments(script, *CALLS[target])


def words(target: str, scripts: list[str]) -> set[str]:
    if target != "sql":
        return set(WORDS[target].split(" "))
    found = re.findall(r"\b[a-z_.0-9]{2,30}\(|\b[A-Z]{2,20} ", " ".join(scripts))
    return {*found, "2147483647", "9223372036854775807", "1e308", "-1", "NULL", "'😀'", "dummy"}


def main() -> None:
    scripts = list(statements())
    for target in [*WORDS, "sql"]:
        folder = Path(sys.argv[1], target)
        folder.mkdir(parents=True, exist_ok=True)
        for seed in seeds(target, scripts):
            if len(seed) <= LONGEST_SEED:
                (folder / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
        escaped = ("".join(f"\\x{b:02x}" for b in w.encode()) for w in words(target, scripts))
        folder.with_suffix(".dict").write_text("".join(f'"{word}"\n' for word in sorted(escaped)))


if __name__ == "__main__":
    main()
