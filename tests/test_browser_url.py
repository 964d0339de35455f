"""url.location against the URL Standard's rules, and the lenient functions for logs."""

import json

import pytest
from harness import quoted, rows, run


def call(function, *arguments):
    """The result as Python's, with None for NULL."""
    listed = ", ".join(quoted(argument) for argument in arguments)
    return json.loads(rows(f"SELECT array({function}({listed}))"))[0]


def test_location_has_every_field():
    assert call("url.location", "https://ann:pw@shop.example:8443/a?q=1#top") == {
        "href": "https://ann:pw@shop.example:8443/a?q=1#top",
        "origin": "https://shop.example:8443",
        "protocol": "https:",
        "username": "ann",
        "password": "pw",
        "host": "shop.example:8443",
        "hostname": "shop.example",
        "port": "8443",
        "pathname": "/a",
        "search": "?q=1",
        "hash": "#top",
    }


ABSOLUTE = [
    (" HTTPS://Shop.Example:443 ", "https://shop.example/"),
    ("ht\ttp://a.exam\nple/\rb", "http://a.example/b"),
    ("http:a.example", "http://a.example/"),
    ("http:\\\\/a.example\\b", "http://a.example/b"),
    ("http://a.example:0080?#", "http://a.example/?#"),
    ("ws://a.example:443", "ws://a.example:443/"),
    ("http://a@b:c:d@a.example", "http://a%40b:c%3Ad@a.example/"),
    ("http://:@a.example", "http://a.example/"),
    ("http://a.example/b/./c/../%2E%2e/d/.", "http://a.example/d/"),
    ("http://a.example/../...//..", "http://a.example/.../"),
    (
        "http://a.example/é ^`|%?é '`#é '`",
        "http://a.example/%C3%A9%20%5E%60|%?%C3%A9%20%27`#%C3%A9%20'%60",
    ),
    ("http://Straße.%C3%A9xample/", "http://xn--strae-oqa.xn--xample-9ua/"),
    ("http://\uff21\u3002example/", "http://a.example/"),
    ("http://\u3312.example/", "http://xn--nck1fpa6e.example/"),
    ("http://XN--a.example/", "http://xn--a.example/"),
    ("http://0xC0.0250.513./", "http://192.168.2.1/"),
    ("http://3221225985/", "http://192.0.2.1/"),
    ("http://[2001:DB8:0:0:1:0:0:1]:81/", "http://[2001:db8::1:0:0:1]:81/"),
    ("http://[0::ffff:192.0.2.1]/", "http://[::ffff:c000:201]/"),
    ("http://[1:0:2:3:4:5:0:0]/", "http://[1:0:2:3:4:5::]/"),
    ("s3://Bücket:80", "s3://B%C3%BCcket:80"),
    ("s3:///a\\b?'", "s3:///a\\b?'"),
    ("app:/a/..//b", "app:/.//b"),
    ("mailto:Ann é ?a", "mailto:Ann %C3%A9%20?a"),
    ("file:a", "file:///a"),
    ("file://LOCALHOST/a", "file:///a"),
    ("file://c|/../a", "file:///c:/a"),
    ("file:\\\\nas\\a", "file://nas/a"),
]


@pytest.mark.parametrize(("url", "href"), ABSOLUTE)
def test_location_repairs(url, href):
    assert call("url.location", url)["href"] == href


BASE = "http://ann@a.example:81/b/c?q#f"
RELATIVE = [
    ("", BASE, "http://ann@a.example:81/b/c?q"),
    ("#g", BASE, "http://ann@a.example:81/b/c?q#g"),
    ("?r", BASE, "http://ann@a.example:81/b/c?r"),
    ("d", BASE, "http://ann@a.example:81/b/d"),
    ("http:../d", BASE, "http://ann@a.example:81/d"),
    ("\\d", BASE, "http://ann@a.example:81/d"),
    ("//b.example", BASE, "http://b.example/"),
    ("https:b.example", BASE, "https://b.example/"),
    ("#g", "mailto:ann?q", "mailto:ann?q#g"),
    ("c", "app:/a/b", "app:/a/c"),
    ("/b", "file:///c:/a", "file:///c:/b"),
    ("d|/b", "file:///c:/a", "file:///d:/b"),
]


@pytest.mark.parametrize(("url", "base", "href"), RELATIVE)
def test_location_resolves(url, base, href):
    assert call("url.location", url, base)["href"] == href


REFUSED = [
    (["a.example/b"], "no scheme"),
    ([""], "no scheme"),
    (["http://"], "the host is missing"),
    (["s3://ann@/"], "the host is missing"),
    (["http://a.example:65536/"], "the port is not a number"),
    (["http://a.example:8a/"], "the port is not a number"),
    (["http://a%20b/"], "a character that no host may hold"),
    (["s3://a|b/"], "a character that no host may hold"),
    (["http://a\u200db.example/"], "IDNA"),
    (["http://" + "é" * 40000], "IDNA"),
    (["http://a.example.7/"], "not an IPv4 address"),
    (["http://1.2.3.4.5/"], "not an IPv4 address"),
    (["http://1.2.3.09/"], "not an IPv4 address"),
    (["http://4294967296/"], "not an IPv4 address"),
    (["http://[1::2::3]/"], "not an IPv6 address"),
    (["http://[::1\0]/"], "not an IPv6 address"),
    (["b", "a.example"], "the base is not a URL"),
    (["b", "mailto:ann"], "nothing but a #fragment"),
]


@pytest.mark.parametrize(("arguments", "cause"), REFUSED, ids=range(len(REFUSED)))
def test_location_says_why_it_refuses(arguments, cause):
    result = run("-S", "--why", stdin=f"SELECT url.location({', '.join(map(quoted, arguments))})")
    assert result.stdout == "NULL\n"
    assert cause in " ".join(result.stderr.split())


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("ftp://a.example:21/b", "ftp://a.example"),
        ("blob:https://a.example:81/id", "https://a.example:81"),
        ("blob:ftp://a.example/id", "null"),
        ("file:///a", "null"),
        ("mailto:ann", "null"),
    ],
)
def test_origin(url, origin):
    assert call("url.location", url)["origin"] == origin


ODD = "a b|?q=th%C3%A9+vert&&flag&ids%5B%5D=1&ids[]=2&a+b=50%&=x&e=a=b&bad=%E9%+1&q=again#late=1"


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("q", ["thé vert", "again"]),
        ("flag", [""]),
        ("ids[]", ["1", "2"]),
        ("a b", ["50%"]),
        ("a+b", ["50%"]),
        ("", ["x"]),
        ("e", ["a=b"]),
        ("bad", ["\ufffd% 1"]),
        ("Q", []),
        (".", []),
        ("flags", []),
        ("late", []),
    ],
)
def test_parameters_by_name(name, values):
    assert call("url.param_values", ODD, name) == values
    assert call("url.param", ODD, name) == (values[0] if values else None)


def test_params_keeps_order_and_first_values():
    assert list(call("url.params", ODD).items()) == [
        ("q", "thé vert"),
        ("flag", ""),
        ("ids[]", "1"),
        ("a b", "50%"),
        ("", "x"),
        ("e", "a=b"),
        ("bad", "\ufffd% 1"),
    ]


@pytest.mark.parametrize("url", ["", "/a", "/a#?q=1"])
def test_no_query(url):
    assert call("url.param", url, "q") is None
    assert call("url.param_values", url, "q") == []
    assert call("url.params", url) == {}


DOMAINS = [
    ("https://www.example.com/a", "example.com"),
    ("https://a.b.Example.CO.uk.:8443/", "example.co.uk"),
    ("https://WWW.example.org", "example.org"),
    (" hdfs://ann:p@w@node.example.org:8020\\a", "example.org"),
    ("//cdn.example.net?a", "example.net"),
    ("www.example.com:8080/a b", "example.com"),
    ("https://ann.github.io/", "ann.github.io"),
    ("https://www.BÜCHER.example/", "bücher.example"),
    ("https://www.b%C3%BCcher.example/", "bücher.example"),
    ("https://www.xn--bcher-kva.example/", "xn--bcher-kva.example"),
    ("https://co.uk/", None),
    ("http://localhost/", None),
    ("http://192.0.2.1/", None),
    ("http://[::1]:80/", None),
    ("http://a..example/", None),
    ("http://./", None),
    ("http://" + "a." * 600 + "example/", None),
    ("mailto:ann@example.com", None),
    ("/index.html", None),
    ("not a url.", None),
    ("", None),
]


def test_domain_is_the_same_for_a_host_seen_before():
    urls = ", ".join(quoted(url) for url, _ in DOMAINS * 2)
    found = rows(f"SELECT url.domain(url) FROM (SELECT explode(array({urls})) AS url) t")
    assert found.splitlines() == [domain or "NULL" for _, domain in DOMAINS * 2]
