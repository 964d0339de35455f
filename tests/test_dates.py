"""Dates: what depends on the machine, hivesh's own limits, and agreement with Python's calendar."""

import random
from datetime import datetime, timedelta, timezone
from pathlib import Path
from zoneinfo import TZPATH, ZoneInfo

import pytest
from harness import rows, run

PARIS = next(Path(p, "Europe/Paris") for p in TZPATH if Path(p, "Europe/Paris").exists())


def run_with(script, **variables):
    return run("-S", stdin=script + ";", env=variables)


def over_seconds(expressions, seconds):
    values = ", ".join(f"{second}L" for second in seconds)
    script = f"SELECT {expressions} FROM (SELECT explode(array({values})) s) t"
    return [line.split("\t") for line in run_with(script, TZ="UTC").stdout.splitlines()]


def test_the_calendar_agrees_with_python():
    seconds = random.Random(1).sample(range(-30_000_000_000, 250_000_000_000), 500)
    found = over_seconds(
        """from_unixtime(s), from_unixtime(s, 'DDD EEE'), weekofyear(from_unixtime(s)),
        unix_timestamp(from_unixtime(s, 'dd/MMM/yyyy:HH:mm:ss'), 'dd/MMM/yyyy:HH:mm:ss')""",
        seconds,
    )
    times = [datetime(1970, 1, 1, tzinfo=timezone.utc) + timedelta(seconds=s) for s in seconds]
    assert found == [
        [f"{time:%F %T}", f"{time:%j %a}", str(time.isocalendar().week), str(second)]
        for time, second in zip(times, seconds, strict=True)
    ]


@pytest.mark.parametrize("zone", ["Europe/Dublin", "America/Santiago", "Australia/Lord_Howe"])
def test_zones_agree_with_python(zone):
    seconds = random.Random(2).sample(range(-2_000_000_000, 6_000_000_000), 500)
    found = over_seconds(f"from_utc_timestamp(from_unixtime(s), '{zone}')", seconds)
    assert found == [[f"{datetime.fromtimestamp(s, ZoneInfo(zone)):%F %T}"] for s in seconds]


@pytest.mark.parametrize("zone", ["Europe/Paris", ":Europe/Paris", str(PARIS)])
def test_the_zone_comes_from_the_environment(zone):
    assert run_with("SELECT from_unixtime(0)", TZ=zone).stdout == "1970-01-01 01:00:00\n"


def test_more_zones_than_the_cache_holds():
    script = """SELECT sum(to_epoch_milli(from_utc_timestamp('1970-01-01',
          concat('+', from_unixtime(n, 'HH:mm:ss')))) DIV 1000)
        FROM (SELECT posexplode(split(space(2999), ' ')) AS (n, blank)) t"""
    assert run_with(script, TZ="UTC").stdout == f"{sum(range(3000))}\n"


@pytest.mark.parametrize("kept", [0, 10, 50, -200])
def test_a_cut_zone_file_is_no_zone(tmp_path, kept):
    (tmp_path / "Cut").write_bytes(PARIS.read_bytes()[:kept])
    result = run_with("SELECT from_utc_timestamp('2020-01-01', 'Cut')", TZDIR=str(tmp_path))
    assert "there is no time zone 'Cut'" in result.stderr


def test_a_missing_database_is_named(tmp_path):
    script = "SELECT from_utc_timestamp('2020-01-01', 'Europe/Paris')"
    assert "install tzdata" in run_with(script, TZDIR=str(tmp_path)).stderr


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("from_utc_timestamp('2020-01-01', 'Europe/Pariss')", "Europe/Paris?"),
        ("from_unixtime(0, 'hh aa')", "worked in Hive 3"),
        ("date_format('2020-01-01', 'v')", "not supported"),
        ("date_format('2020-01-01', repeat('[', 33))", "limit is 32"),
        ("unix_timestamp('x', space(4097))", "limit is 4,096"),
        ("from_unixtime(0, 'z')", "does not know Hive's name"),
        ("trunc(1.5D, 30)", "overflow"),
    ],
)
def test_failures_name_their_cause(expression, message):
    result = run_with(f"SELECT {expression}", TZ="Etc/GMT+3")
    assert result.returncode > 0
    assert message in result.stderr.replace("'?", "?")


def test_the_user_comes_from_the_environment():
    assert run_with("SELECT current_user()", HADOOP_USER_NAME="etl").stdout == "etl\n"


def test_uuids_differ():
    script = "SELECT count(DISTINCT uuid()) FROM (SELECT explode(split(space(999), ' '))) t"
    assert rows(script) == "1000\n"
    assert rows("SELECT uuid()") != rows("SELECT uuid()")


def test_the_printed_form_is_read_like_any_other():
    """A space in front takes a text off the quick path, and changes nothing else."""
    rng = random.Random(3)
    texts = []
    for _ in range(1000):
        text = list("2020-02-29 23:59:59"[: rng.choice([10, 19])])
        text[rng.randrange(len(text))] = rng.choice("0123456789/:- T")
        texts.append("".join(text))
    script = """SELECT CAST(x AS TIMESTAMP), CAST(x AS DATE), unix_timestamp(x)
        FROM (SELECT explode(array({})) x) t"""
    plain, spaced = (", ".join(f"'{gap}{text}'" for text in texts) for gap in ("", " "))
    assert rows(script.format(plain)) == rows(script.format(spaced))
