"""url.resolve, url.normalize, url.part and url.is_valid, which Hive cannot judge."""

import json

import pytest
from harness import rows, run

BASE = "http://a/b/c/d;p?q"
# The examples of RFC 3986, sections 5.4.1 and 5.4.2: a reference, and its target.
RESOLUTIONS = """
g:h g:h | g http://a/b/c/g | ./g http://a/b/c/g | g/ http://a/b/c/g/ | /g http://a/g
//g http://g | ?y http://a/b/c/d;p?y | g?y http://a/b/c/g?y | #s http://a/b/c/d;p?q#s
g#s http://a/b/c/g#s | g?y#s http://a/b/c/g?y#s | ;x http://a/b/c/;x | g;x http://a/b/c/g;x
g;x?y#s http://a/b/c/g;x?y#s | http://a/b/c/d;p?q | . http://a/b/c/ | ./ http://a/b/c/
.. http://a/b/ | ../ http://a/b/ | ../g http://a/b/g | ../.. http://a/ | ../../ http://a/
../../g http://a/g
../../../g http://a/g | ../../../../g http://a/g | /./g http://a/g | /../g http://a/g
g. http://a/b/c/g. | .g http://a/b/c/.g | g.. http://a/b/c/g.. | ..g http://a/b/c/..g
./../g http://a/b/g | ./g/. http://a/b/c/g/ | g/./h http://a/b/c/g/h | g/../h http://a/b/c/h
g;x=1/./y http://a/b/c/g;x=1/y | g;x=1/../y http://a/b/c/y | g?y/./x http://a/b/c/g?y/./x
g?y/../x http://a/b/c/g?y/../x | g#s/./x http://a/b/c/g#s/./x | g#s/../x http://a/b/c/g#s/../x
http:g http:g
"""
PARTS = ["scheme", "user", "password", "host", "port", "path", "query", "fragment"]


def values(*expressions):
    output = rows(f"SELECT {', '.join(expressions)};", "--outputformat=json")
    return list(json.loads(output).values())


def test_resolve_gives_the_rfcs_examples():
    examples = [
        pair.strip().rpartition(" ") for pair in RESOLUTIONS.strip().replace("\n", "|").split("|")
    ]
    assert len(examples) == 42
    found = values(*(f"url.resolve('{BASE}', '{reference}')" for reference, _, _ in examples))
    assert found == [target for _, _, target in examples]


@pytest.mark.parametrize(
    ("url", "parts"),
    [
        ("s3://u:p@h:1/a?b#c", ["s3", "u", "p", "h", "1", "/a", "b", "c"]),
        ("ftp://host/", ["ftp", None, None, "host", None, "/", None, None]),
        ("ftp://@host/", ["ftp", "", None, "host", None, "/", None, None]),
        ("ftp://user:@host:?#", ["ftp", "user", "", "host", "", "", "", ""]),
        ("//[::1]:80", [None, None, None, "[::1]", "80", "", None, None]),
        ("file:///a", ["file", None, None, "", None, "/a", None, None]),
        ("mailto:a@b", ["mailto", None, None, None, None, "a@b", None, None]),
        ("", [None, None, None, None, None, "", None, None]),
        ("http://a b/", [None] * 8),
    ],
)
def test_part_tells_absent_from_empty(url, parts):
    assert values(*(f"url.part('{url}', '{name}')" for name in PARTS)) == parts


@pytest.mark.parametrize(
    ("url", "normal"),
    [
        ("eXAMPLE://a/./b/../b/%63/%7bfoo%7d", "example://a/b/c/%7Bfoo%7D"),
        ("HTTP://Ann@B%c3%a9.Example:80/%7E?%7e#%7E", "http://Ann@b%C3%A9.example:80/~?~#~"),
        ("http://[2001:DB8::1]/", "http://[2001:db8::1]/"),
        ("a:/b/..//c", "a:/.//c"),
        ("/..//a", "/.//a"),
        ("x/../a:b", "./a:b"),
        ("x/../:a", "./:a"),
        ("x/..//a", ".//a"),
        ("x/..?q", "./?q"),
        ("../x/./y", "../x/y"),
        ("?q", "?q"),
    ],
)
def test_normalize(url, normal):
    assert values(f"url.normalize('{url}')") == [normal]


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("url.normalize('http://a/é')", "the URL holds a character that RFC 3986 allows nowhere"),
        ("url.part('http://a/50%', 'path')", "the URL holds a % that two hex digits do not"),
        ("url.normalize('http://a:b/')", "the URL breaks the grammar"),
        ("url.resolve('a b', 'c')", "the base holds a character"),
        ("url.resolve('http://a/', 'c d')", "the reference holds a character"),
        ("url.resolve('/a', 'b')", "the base has no scheme"),
    ],
)
def test_a_refusal_has_a_cause(expression, cause):
    result = run("-S", "--why", "-e", f"SELECT {expression}")
    assert result.stdout == "NULL\n"
    assert cause in result.stderr


def test_is_valid():
    urls = ["'http://a/'", "'../a?b'", "'http://a/ b'", "'http://[::g]'", "NULL"]
    assert values(*(f"url.is_valid({url})" for url in urls)) == [True, True, False, False, None]


def test_the_name_of_a_part_may_vary_but_must_exist():
    query = "SELECT url.part('http://a/b', n) FROM (SELECT explode(array('HOST', '{}')) n) t"
    assert rows(query.format("path")) == "a\n/b\n"
    assert "no part is called 'paht'" in run("-e", query.format("paht")).stderr
    assert "did you mean fragment?" in run("-e", "SELECT url.part('a', 'fragmnt')").stderr


@pytest.mark.parametrize(
    "call", ["is_valid({})", "normalize({})", "part({}, 'path')", "resolve('a:', {})"]
)
def test_the_limit_on_length(call):
    assert run("-e", "SELECT url." + call.format("repeat('/a', 32768)")).returncode == 0
    assert "limit of 64 KiB" in run("-e", "SELECT url." + call.format("space(65537)")).stderr


def test_a_charset_that_only_java_has_is_named():
    result = run("-e", "SELECT reflect('java.net.URLDecoder', 'decode', '%41', 'ISO-2022-CN')")
    assert "Java has the charset 'ISO-2022-CN', but hivesh does not" in result.stderr
