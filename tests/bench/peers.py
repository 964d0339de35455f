"""The benchmark's jobs as each engine does them best.

usage: peers.py ENGINE JOB INPUT OUTPUT RUNS

Runs a job in ClickHouse, DuckDB or Polars, and prints the seconds that each run took, without
start-up. The first run writes its rows to OUTPUT, with nothing for NULL; the others discard them.
"""

import sys
import tempfile
import time
from urllib.parse import unquote_plus

from measure import discard_path

TOP_TEN = "GROUP BY k ORDER BY n DESC, k LIMIT 10"
PRODUCT = "/product/([0-9]+)"
FROM_GOOGLE = "utm_source=google"

HIVE = {
    "host": "SELECT parse_url(url, 'HOST') FROM clicks",
    "param": """SELECT reflect('java.net.URLDecoder', 'decode',
        coalesce(parse_url(url, 'QUERY', 'q'), ''), 'UTF-8') FROM clicks""",
    "tuple": "SELECT parse_url_tuple(url, 'HOST', 'PATH', 'QUERY', 'QUERY:utm_source') FROM clicks",
    "top-hosts": f"""SELECT k, count(*) n FROM (SELECT parse_url(url, 'HOST') k FROM clicks) t
        {TOP_TEN}""",
    "like-regex": f"""SELECT regexp_extract(url, '{PRODUCT}', 1) FROM clicks
        WHERE url LIKE '%{FROM_GOOGLE}%'""",
    "top-keys": f"""SELECT k, count(*) n FROM clicks
        LATERAL VIEW explode(str_to_map(parse_url(url, 'QUERY'), '&', '=')) p AS k, v {TOP_TEN}""",
    "million-keys": f"SELECT k, count(*) n FROM (SELECT uid k FROM clicks) t {TOP_TEN}",
}

CLICKHOUSE = {
    "host": "SELECT domain(url) FROM clicks",
    "param": "SELECT decodeURLFormComponent(extractURLParameter(url, 'q')) FROM clicks",
    "tuple": """SELECT domain(url), path(url), queryString(url),
        extractURLParameter(url, 'utm_source') FROM clicks""",
    "top-hosts": f"SELECT domain(url) k, count() n FROM clicks {TOP_TEN}",
    "like-regex": f"SELECT extract(url, '{PRODUCT}') FROM clicks WHERE url LIKE '%{FROM_GOOGLE}%'",
    "top-keys": f"""SELECT arrayJoin(extractURLParameterNames(url)) k, count() n FROM clicks
        {TOP_TEN}""",
    "million-keys": f"SELECT uid k, count() n FROM clicks {TOP_TEN}",
}

# Neither DuckDB nor Polars has URL functions. Splitting is quicker than a regex where it will do.
DUCKDB_HOST = "split_part(split_part(url, '/', 3), ':', 1)"
DUCKDB = {
    "host": f"SELECT nullif({DUCKDB_HOST}, '') FROM clicks",
    "param": """SELECT url_decode(replace(regexp_extract(url, '[?&]q=([^&#]*)', 1), '+', ' '))
        FROM clicks""",
    "tuple": """SELECT p.h, p.p, p.q, regexp_extract(p.q, 'utm_source=([^&]*)', 1) FROM (SELECT
        regexp_extract(url, '^[a-z]+://([^/:]*)[^/]*([^?#]*)[?]?([^#]*)', ['h', 'p', 'q']) p
        FROM clicks)""",
    "top-hosts": f"SELECT {DUCKDB_HOST} k, count(*) n FROM clicks {TOP_TEN}",
    "like-regex": f"""SELECT regexp_extract(url, '{PRODUCT}', 1) FROM clicks
        WHERE contains(url, '{FROM_GOOGLE}')""",
    "top-keys": f"""SELECT split_part(pair, '=', 1) k, count(*) n FROM (SELECT
        unnest(string_split(split_part(url, '?', 2), '&')) pair FROM clicks
        WHERE contains(url, '?')) {TOP_TEN}""",
    "million-keys": f"SELECT uid k, count(*) n FROM clicks {TOP_TEN}",
}


def clickhouse(job, path):
    from chdb import session

    connection = session.Session()
    form = "CSVWithNames" if path.endswith(".csv") else "TSV"
    source = f"FROM file('{path}', '{form}', 'ts String, uid String, url String')"
    query = CLICKHOUSE[job].replace("FROM clicks", source)
    connection.query("SELECT 1")
    return lambda output: connection.query(f"{query} INTO OUTFILE '{output}' APPEND FORMAT TSVRaw")


def duckdb(job, path):
    import duckdb

    connection = duckdb.connect()
    connection.execute("SET preserve_insertion_order = false; SET enable_progress_bar = false")
    form = "header = true, quote = '\"'" if path.endswith(".csv") else "delim = '\t', quote = ''"
    columns = "{'ts': 'VARCHAR', 'uid': 'VARCHAR', 'url': 'VARCHAR'}"
    source = f"FROM read_csv('{path}', auto_detect = false, columns = {columns}, {form})"
    query = DUCKDB[job].replace("FROM clicks", source)
    options = "FORMAT csv, HEADER false, DELIMITER '\t', QUOTE '', USE_TMP_FILE false"
    return lambda output: connection.execute(f"COPY ({query}) TO '{output}' ({options})")


def polars_query(pl, job, clicks):
    url = pl.col("url")
    host = url.str.split_exact("/", 2).struct[2].str.split_exact(":", 0).struct[0]
    query = url.str.split_exact("?", 1).struct[1]

    def top_ten(keys):
        counts = keys.group_by("k").len("n")
        return counts.sort(["n", "k"], descending=[True, False]).head(10)

    def decoded():  # Polars cannot decode, so Python does that once for each distinct value.
        values = clicks.select(q=url.str.extract("[?&]q=([^&#]*)")).collect(engine="streaming")
        table = {value: unquote_plus(value) for value in values["q"].drop_nulls().unique()}
        return values.lazy().select(pl.col("q").replace_strict(table, default=None))

    def parts():
        split = clicks.select(url.str.split_exact("#", 0).struct[0].str.splitn("/", 4).alias("s"))
        rest = pl.col("s").struct[3].str.split_exact("?", 1)
        three = split.select(
            h=pl.col("s").struct[2].str.split_exact(":", 0).struct[0],
            p="/" + rest.struct[0],
            q=rest.struct[1],
        )
        return three.with_columns(source=pl.col("q").str.extract("utm_source=([^&]*)"))

    def keys():
        pairs = clicks.select(k=query.drop_nulls().str.split("&")).explode("k")
        return pairs.select(k=pl.col("k").str.split_exact("=", 0).struct[0])

    from_google = clicks.filter(url.str.contains(FROM_GOOGLE, literal=True))
    return {
        "host": lambda: clicks.select(host),
        "param": decoded,
        "tuple": parts,
        "top-hosts": lambda: top_ten(clicks.select(k=host)),
        "like-regex": lambda: from_google.select(url.str.extract(PRODUCT)),
        "top-keys": lambda: top_ten(keys()),
        "million-keys": lambda: top_ten(clicks.select(k="uid")),
    }[job]()


def polars(job, path):
    import polars as pl

    schema = dict.fromkeys(["ts", "uid", "url"], pl.String)
    tsv = {"separator": "\t", "has_header": False, "quote_char": None}

    def run(output):
        clicks = pl.scan_csv(path, schema=schema, **({} if path.endswith(".csv") else tsv))
        with open(output, "wb") as out:
            polars_query(pl, job, clicks).sink_csv(
                out, separator="\t", include_header=False, quote_style="never"
            )

    return run


# Each engine's Python package, and what prepares a job for it.
PEERS = {
    "clickhouse": ("chdb", clickhouse),
    "duckdb": ("duckdb", duckdb),
    "polars": ("polars", polars),
}


def main(engine, job, path, first_output, runs):
    run = PEERS[engine][1](job, path)
    with tempfile.TemporaryDirectory() as folder:
        for output in [first_output] + [discard_path(folder)] * int(runs):
            start = time.perf_counter()
            run(output)
            print(time.perf_counter() - start)


if __name__ == "__main__":
    main(*sys.argv[1:])
