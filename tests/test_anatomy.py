"""The drawing of a URL, the expressions beside its parts, and the comparison of readers."""

import json
import random
import re

import pytest
from harness import quoted, rows
from terminal import Terminal, width


def anatomy(url):
    return rows("", "--url", url)


def on_terminal(url, columns):
    with Terminal("--url", url, columns=columns, env={"NO_COLOR": "1"}) as terminal:
        assert terminal.wait() == 0
        return terminal.raw.decode().replace("\r\n", "\n")


def test_whole_page():
    assert (
        anatomy("https://ann@shop.example.co.uk/caf%C3%A9?q=red+shoes&n=2#top")
        == """
  https://ann@shop.example.co.uk/caf%C3%A9?q=red+shoes&n=2#top
  ├───┘   ├─┘ ├────────────────┘├────────┘ ├─────────┘ ├─┘ ├─┘
  scheme  │   host              path       query q     │   fragment
          user                                         query n

  Part         Value                In Hive
  scheme       https                parse_url(url, 'PROTOCOL')
  user         ann                  parse_url(url, 'USERINFO')
  host         shop.example.co.uk   parse_url(url, 'HOST')
    domain     example.co.uk        url.domain(url) -- not in Hive
  port         (absent; the default is 443)
  path         /caf%C3%A9           parse_url(url, 'PATH')
    decoded    /café                reflect('java.net.URLDecoder', 'decode',
                                      parse_url(url, 'PATH'), 'UTF-8')
  query        q=red+shoes&n=2      parse_url(url, 'QUERY')
    q          red+shoes            parse_url(url, 'QUERY', 'q')
      decoded  red shoes            reflect('java.net.URLDecoder', 'decode',
                                      parse_url(url, 'QUERY', 'q'), 'UTF-8')
    n          2                    parse_url(url, 'QUERY', 'n')
  fragment     top                  parse_url(url, 'REF')
  absent       password

  Hive 4, Hive 3, Spark, RFC 3986 and a browser's window.location all agree.
"""
    )


SAYINGS = [
    ("ftp://@host/", ["empty user", "user (empty)", "absent password,"]),
    ("ftp://host/", ["absent user, password,"]),
    ("ftp://user:@host/", ["empty password", "password (empty)"]),
    ("file:///a?#", ["empty host", "empty query", "empty fragment"]),
    ("http://a.example:81/", ["port 81", "default 80"]),
    ("http://xn--bcher-kva.example/", ["Unicode bücher.example"]),
    ("http://bücher.example/", ["ASCII xn--bcher-kva.example", "Hive reads it like this"]),
    (
        "http://a_b.example/",
        ["≠ host a_b.example Hive 4, Hive 3, RFC 3986, browser (absent) Spark"],
    ),
    ("s3://logs/a", ["Hive 4 refuses it: Java knows only", "Spark accepts it"]),
    ("a.example/b", ["RFC 3986 accepts it, as a relative reference"]),
    ("http://a.example/?p=5%+1", ["a stray % stops URLDecoder"]),
    (
        "http://a.example\\@b.example/",
        ["a browser makes this of it", "≠ host b.example Hive 3 a.example browser"],
    ),
    ("http://a b:c/", ["no parts to draw", "Hive 3 refuses it: the port is not a number"]),
    ("", ["The URL is empty"]),
    ("http://a.example/" + "b" * 70000, ["too long to draw"]),
]


@pytest.mark.parametrize(("url", "phrases"), SAYINGS, ids=range(len(SAYINGS)))
def test_says(url, phrases):
    page = " ".join(anatomy(url).split())
    for phrase in phrases:
        assert phrase in page


@pytest.mark.parametrize("path", ["a", "a" * 300])
def test_caret_is_under_the_fault(path):
    lines = anatomy(f"http://a.example/{path}|{path}").splitlines()
    assert lines[1].index("|") == lines[2].index("^")


def test_rules_line_up_under_wide_characters():
    lines = anatomy("http://例え.example/日本語?名=値").splitlines()
    rules = next(i for i, line in enumerate(lines) if "├" in line)
    assert lines[rules - 1 : rules + 1] == [
        "  http://例え.example/日本語?名=値",
        "  ├──┘   ├──────────┘├─────┘ ├───┘",
    ]


def test_long_url_is_drawn_whole():
    url = "https://a.example/" + "p" * 100 + "?" + "&".join(f"key{i}=value" for i in range(30))
    lines = anatomy(url).splitlines()
    drawn = [lines[i - 1].strip() for i, line in enumerate(lines) if "├" in line]
    assert "".join(drawn) == url


URLS = [
    "https://ann:p%40ss@shop.example:8443/a+b%20c?q=caf%C3%A9&q=2&&ids[]=3&it's=4&a.b=5&axb=6#t%21",
    "URL:HTTP://Bücher.example:+80/a|b?a\\b=1&=2&名=3&" + "k" * 50 + "=4",
    "redis://:pw@[2001:db8::1]:6379/0?a=1&b=x+y#c",
    "hdfs://ann:1@node.example/a:b@c?d?e=f",
    "mailto:ann@a.example?subject=a?b",
    "jar:file:/a.jar!/b",
    "//cdn.example:/a//b",
    "a.example/b?c=d",
    "ftp://:@host",
    "file:///a?#",
    "http:\\\\ann:pw@a.example:81\\b?c=d e#f",
    "wss://a.example/b c?d=%C3%A9#e",
]


def mutated(seed):
    choose = random.Random(seed)
    url = choose.choice(URLS)
    for _ in range(3):
        at = choose.randrange(len(url))
        url = url[:at] + choose.choice([*":/?#@&=%+[]'\\é中", "%41", ""]) + url[at + 1 :]
    return url


def listed_expressions(page):
    """The values of the table of parts that have an expression, each with it."""
    table = re.search(r"^  Part +Value .*?\n(.*?)\n\n", page, re.MULTILINE | re.DOTALL)
    # A long value leaves its expression to the next line.
    for line in re.sub(r"\n {20,}", "  ", table.group(1)).splitlines() if table else []:
        start = next(at for at in range(len(line) + 1) if width(line[:at]) >= 14)
        # A long label pushes the value along.
        cells = re.fullmatch(r"(?: |\S.*?  )(\S.*?) {2,}([a-z_.]+\(.*?)( -- .*)?", line[start:])
        if cells:
            yield cells.group(1).replace("(empty)", ""), cells.group(2)


@pytest.mark.parametrize("url", URLS + [mutated(seed) for seed in range(60)])
def test_each_expression_extracts_its_part(url):
    listed = list(listed_expressions(on_terminal(url, 400)))
    if url in URLS:
        assert len(listed) >= 2
    elif not listed:
        assert "no parts to draw" in " ".join(anatomy(url).split())
        return
    expressions = ", ".join(expression for _, expression in listed)
    found = rows(f"SELECT array({expressions}) FROM (SELECT {quoted(url)} AS url) t")
    assert json.loads(found) == [value for value, _ in listed]


@pytest.mark.parametrize("columns", [40, 60, 80, 120])
def test_any_text_stays_harmless_and_inside_the_width(columns):
    hostile = "http://a.example/\x1b[2J\u202e\udcff?\x07=%1B%0A&" + "中" * 90 + "=\u0301#\u0301"
    for url in [*URLS, hostile]:
        page = on_terminal(url, columns)
        assert max(map(width, page.splitlines())) <= columns
        assert not re.search("[\x00-\x09\x0b-\x1f\u202e]", page)


def test_a_bare_url_at_the_prompt_is_drawn_in_colour():
    url = "https://a.example/b?c=d"
    with Terminal("-S", env={"NO_COLOR": None}) as terminal:
        assert terminal.ready().enter(url).strip() == anatomy(url).strip()
        assert terminal.enter(f".url '{url}'").strip() == anatomy(url).strip()
        assert b"\x1b[32ma.example\x1b[0m" in terminal.raw
