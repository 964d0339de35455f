"""What XPath does with documents and paths that Hive cannot be the judge of."""

import pytest
from harness import failure, quoted, rows


def xpath_string(xml, path="a"):
    return f"SELECT xpath_string({quoted(xml)}, {quoted(path)});"


def test_an_external_entity_is_empty(tmp_path):
    (tmp_path / "note").write_text("private")
    xml = f'<!DOCTYPE a [<!ENTITY e SYSTEM "{tmp_path}/note">]><a>x&e;y</a>'
    assert rows(xpath_string(xml)) == "xy\n"


@pytest.mark.parametrize(
    "doctype", ['<!DOCTYPE a SYSTEM "{}">', '<!DOCTYPE a [<!ENTITY % p SYSTEM "{}">%p;]>']
)
def test_an_external_dtd_is_not_read(tmp_path, doctype):
    dtd = tmp_path / "a.dtd"
    dtd.write_text('<!ENTITY e "private"><!ATTLIST a k CDATA "private">')
    assert rows(xpath_string(doctype.format(dtd) + "<a>x</a>", "concat(a, a/@k)")) == "x\n"
    assert "Entity 'e' not defined" in failure(xpath_string(doctype.format(dtd) + "<a>&e;</a>"))


@pytest.mark.parametrize("root", ["<a>&e9;</a>", '<a k="&e9;"/>'])
def test_nested_entities_do_not_blow_up(root):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    xml = f'<!DOCTYPE a [<!ENTITY e0 "ha">{entities}]>{root}'
    assert "entities expand too far" in failure(xpath_string(xml))


def test_one_large_entity_does_not_blow_up():
    xml = f'<!DOCTYPE a [<!ENTITY e "{"x" * 50_000}">]><a>{"&e;" * 50_000}</a>'
    assert "malformed" in failure(xpath_string(xml))


def test_the_depth_of_elements_is_limited():
    assert rows(xpath_string("<a>" * 256 + "x" + "</a>" * 256)) == "x\n"
    assert "limit of 256" in failure(xpath_string("<a>" * 300 + "</a>" * 300))


@pytest.mark.parametrize(
    "path", ["(" * 100 + "a" + ")" * 100, "a|" * 40_000 + "a", "current()"], ids=len
)
def test_a_path_beyond_hivesh_says_so(path):
    assert "hivesh supports paths" in failure(xpath_string("<a/>", path))


def test_malformed_xml_is_located():
    assert "on line 2, Opening and ending tag mismatch" in failure(xpath_string("<a>\n</b>"))


def test_many_different_names():
    script = """SELECT sum(xpath_int(concat('<e', n, '>1</e', n, '>'), '*'))
        FROM (SELECT posexplode(split(space(24999), ' ')) AS (n, blank)) t"""
    assert rows(script) == "25000\n"


def test_sideways_steps_are_limited():
    xml = "<a>" + "<b/>" * 5000 + "</a>"
    assert rows(xpath_string(xml, "count(a/b[1]/following-sibling::b)")) == "4999\n"
    assert rows(xpath_string(xml, "count(a/b/following-sibling::b[1])")) == "4999\n"
    assert "hivesh's limit" in failure(xpath_string(xml, "count(a/b/following-sibling::b)"))
