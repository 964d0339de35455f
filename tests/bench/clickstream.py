"""Makes the benchmark's clickstream: time, user and URL, about 100 bytes a row, always the same."""

import gzip
import itertools
import random
import shutil
import time
from pathlib import Path
from urllib.parse import quote_plus

BLOCK_ROWS = 100_000
START = 1_700_000_000
VOCABULARY = """red blue winter summer running leather wireless organic cheap best kids garden
    kitchen shoes coat laptop camera coffee table lamp guitar recipe hotel flights news weather
    review café crème größe 東京 c++ 50% r&b men's"""
WORDS = VOCABULARY.split()
PLAIN_WORDS = [word for word in WORDS if word.isascii() and word.isalpha()]
SOURCES = ["google", "google", "newsletter", "facebook", "bing", "partner", "twitter"]
MEDIUMS = ["cpc", "email", "social", "organic", "display"]


def make_origin(rng):
    prefix = rng.choice(["www.", "www.", "www.", "", "m.", "shop.", "blog."])
    name = "".join(rng.sample(PLAIN_WORDS, rng.randint(1, 2)))
    suffix = rng.choice(["com", "com", "com", "org", "net", "de", "co.uk", "io"])
    port = ":8443" if rng.random() < 0.02 else ""
    return f"{'https' if rng.random() < 0.9 else 'http'}://{prefix}{name}.{suffix}{port}"


def make_path(rng):
    slug = "-".join(rng.sample(PLAIN_WORDS, rng.randint(1, 3)))
    return rng.choice(
        [
            "/",
            "/search",
            f"/product/{rng.randrange(10**6)}",
            f"/product/{rng.randrange(10**6)}/{slug}",
            f"/category/{slug}",
            f"/{rng.randint(2015, 2023)}/{rng.randint(1, 12):02}/{slug}.html",
        ]
    )


def make_ending(rng):
    """A query and a fragment, either of which may be missing."""
    choices = [
        (0.30, "q=" + quote_plus(" ".join(rng.sample(WORDS, rng.randint(1, 3))))),
        (0.30, f"utm_source={rng.choice(SOURCES)}&utm_medium={rng.choice(MEDIUMS)}"),
        (0.12, f"utm_campaign={rng.choice(PLAIN_WORDS)}_{rng.randint(1, 40)}"),
        (0.08, f"gclid={rng.getrandbits(80):020x}"),
        (0.20, f"page={rng.randint(1, 30)}"),
        (0.15, f"id={rng.randrange(10**7)}"),
        (0.10, f"lang={rng.choice(['en', 'de', 'fr', 'ja'])}"),
        (0.05, f"sizes={rng.randint(30, 40)},{rng.randint(41, 50)}"),
        (0.03, "next=" + quote_plus(make_origin(rng) + make_path(rng))),
    ]
    parameters = [text for chance, text in choices if rng.random() < chance]
    rng.shuffle(parameters)
    query = "?" + "&".join(parameters) if parameters else ""
    return query + (f"#{rng.choice(PLAIN_WORDS)}" if rng.random() < 0.04 else "")


def write_tsv(path, rows):
    rng = random.Random(1)
    origins = [make_origin(rng) for _ in range(5_000)]
    popularity = list(itertools.accumulate(1 / rank for rank in range(1, len(origins) + 1)))
    paths = [make_path(rng) for _ in range(min(rows, 100_000))]
    endings = [make_ending(rng) for _ in range(min(rows, 100_000))]
    users = range(10**6, 10**6 + rows * 51 // 200 + 1)  # a million of them turn up in 4M rows
    with path.open("w", encoding="utf-8") as out:
        for first in range(0, rows, BLOCK_ROWS):
            count = min(BLOCK_ROWS, rows - first)
            seconds = range(START + first // 50, START + (first + count) // 50 + 1)
            times = [time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(second)) for second in seconds]
            columns = zip(
                range(count),
                rng.choices(users, k=count),
                rng.choices(origins, cum_weights=popularity, k=count),
                rng.choices(paths, k=count),
                rng.choices(endings, k=count),
                strict=True,
            )
            out.write(
                "".join([f"{times[i // 50]}\tu{u}\t{o}{p}{e}\n" for i, u, o, p, e in columns])
            )


def write_csv(path, tsv):
    """With a header, and with quotes around the URLs that hold a comma."""
    with tsv.open("rb") as lines, path.open("wb") as out:
        out.write(b"ts,uid,url\n")
        out.writelines(
            b'%s,%s,"%s"\n' % tuple(line[:-1].split(b"\t"))
            if b"," in line
            else line.replace(b"\t", b",")
            for line in lines
        )


def write_gzip(path, tsv):
    with tsv.open("rb") as plain, gzip.open(path, "wb", compresslevel=4) as out:
        shutil.copyfileobj(plain, out, 1 << 20)


def clickstream(folder, rows, form):
    """The path of the file in the form tsv, csv or gzip. It is made only if it is missing."""
    path = Path(folder) / f"clicks-{rows}.{'tsv.gz' if form == 'gzip' else form}"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_name(path.name + ".part")
        if form == "tsv":
            write_tsv(unfinished, rows)
        else:
            write = write_csv if form == "csv" else write_gzip
            write(unfinished, clickstream(folder, rows, "tsv"))
        unfinished.rename(path)
    return path
