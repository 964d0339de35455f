"""The columns over which functions are timed, always with the same values."""

import base64
import json
import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from urllib.parse import quote_plus

from clickstream import PLAIN_WORDS, START, WORDS, make_ending, make_origin, make_path

DISTINCT_ROWS = 20_000  # after which a file repeats itself


@dataclass
class Column:
    hive: str
    clickhouse: str
    duckdb: str
    ordinary: Callable  # takes a random generator
    sized: Callable | None = None  # takes a generator, and about how many bytes to make


def string(ordinary, sized=None):
    return Column("STRING", "String", "VARCHAR", ordinary, sized)


def integer(least, most):
    return Column("INT", "Int32", "INTEGER", lambda rng: rng.randint(least, most))


def real(least, most):
    return Column("DOUBLE", "Float64", "DOUBLE", lambda rng: f"{rng.uniform(least, most):.4f}")


def moment(pattern):
    return lambda rng: time.strftime(pattern, time.gmtime(START + rng.randrange(10**8)))


def pieces(make, separator, count, around="{}"):
    """A string of up to `count` pieces, or of as many as fill a size."""

    def ordinary(rng):
        return around.format(separator.join(make(rng) for _ in range(rng.randint(2, count))))

    def sized(rng, size):
        made = [make(rng)]
        length = len(around) + len(made[0])
        while length < size:
            made.append(make(rng))
            length += len(separator) + len(made[-1])
        return around.format(separator.join(made))

    return string(ordinary, sized)


def changed(column, change):
    return string(
        lambda rng: change(column.ordinary(rng)), lambda rng, size: change(column.sized(rng, size))
    )


def word(rng):
    return rng.choice(PLAIN_WORDS)


def pair(rng):
    return f"{word(rng)}{rng.randrange(10**5)}={word(rng)}"


def json_item(rng):
    return json.dumps({"sku": word(rng), "n": rng.randrange(100)}, separators=(",", ":"))


def xml_item(rng):
    return f'<item n="{rng.randrange(100)}">{word(rng)}</item>'


LINE = pieces(lambda rng: rng.choice([word(rng), word(rng).title()]), " ", 8)
FOREIGN = pieces(lambda rng: rng.choice(WORDS), " ", 8)

COLUMNS = {
    "n": integer(1, 10**6),
    "small": integer(1, 20),
    "maybe": Column(
        "INT", "Nullable(Int32)", "INTEGER", lambda rng: rng.choice([r"\N", rng.randrange(1000)])
    ),
    "x": real(1, 1000),
    "y": real(-1, 1),
    "flag": Column("BOOLEAN", "Bool", "BOOLEAN", lambda rng: rng.choice(["true", "false"])),
    "epoch": Column("BIGINT", "Int64", "BIGINT", lambda rng: START + rng.randrange(10**8)),
    "ts": Column("TIMESTAMP", "DateTime('UTC')", "TIMESTAMP", moment("%Y-%m-%d %H:%M:%S")),
    "dt": Column("DATE", "Date32", "DATE", moment("%Y-%m-%d")),
    "logtime": string(moment("%d/%b/%Y:%H:%M:%S +0100")),
    "line": LINE,
    "other": LINE,
    "intl": FOREIGN,
    "padded": changed(LINE, lambda text: f"  {text}  "),
    "hexed": changed(LINE, lambda text: text.encode().hex()),
    "based": changed(LINE, lambda text: base64.b64encode(text.encode()).decode()),
    "encoded": changed(FOREIGN, quote_plus),
    "csv": pieces(lambda rng: f"{word(rng)}{rng.randrange(10**5)}", ",", 8),
    "pairs": pieces(pair, "&", 6),
    "doc": pieces(json_item, ",", 3, '{{"items":[{}],"user":"ann"}}'),
    "xml": pieces(xml_item, "", 3, "<cart>{}</cart>"),
    "url": string(
        lambda rng: make_origin(rng) + make_path(rng) + make_ending(rng),
        pieces(pair, "&", 2, "http://a.io/?{}&q=1").sized,
    ),
}


@cache
def values(name, size, count):
    column, rng = COLUMNS[name], random.Random(name)
    if size and column.sized:
        return [column.sized(rng, size) for _ in range(count)]
    return [str(column.ordinary(rng)) for _ in range(count)]


def write_table(path, names, rows, size=None):
    """As tab-separated text. With a size, each column that can grow has values of that size."""
    distinct = min(rows, DISTINCT_ROWS if size is None else max(1, 200_000 // size))
    columns = [values(name, size, distinct) for name in names]
    lines = [("\t".join(row) + "\n").encode() for row in zip(*columns, strict=True)]
    block = b"".join(lines)
    with path.open("wb") as out:
        for _ in range(rows // distinct):
            out.write(block)
        out.writelines(lines[: rows % distinct])
