"""Oracle's XML functions. Apache Hive lacks them, so what is expected comes from XQuery's rules."""

import select
import socket

import pytest
from harness import java_environment, run
from terminal import PROMPT, Terminal

SHOP = """'<x><y id="1">a</y><z/><y id="2">é😀</y></x>'"""


@pytest.fixture
def hivesh(tmp_path):
    def run_script(script, *options, env=None):
        environment = {**java_environment(), **(env or {})}
        return run("-S", *options, stdin=script, cwd=tmp_path, env=environment)

    return run_script


def check(hivesh, answers, before=""):
    """Runs all queries in one process, as Saxon is slow to start."""
    result = hivesh(before + "".join(f"SELECT {query};\n" for query in answers))
    assert result.returncode == 0, result.stderr
    assert result.stdout == "".join(answer + "\n" for answer in answers.values()), result.stderr
    return result.stderr


def test_queries(hivesh):
    hello = 'xml_query("x/y", "<x><y>hello</y><z/><y>world</y></x>") FROM src LIMIT 1'
    flwor = "for $y in //y order by $y/@id descending return <a>{$y/@id + 1}</a>"
    answers = {
        hello: '["hello","world"]',
        f"xml_query('x/y', {SHOP}), xml_query('x/w', {SHOP})": '["a","é😀"]\t[]',
        f"xml_query('x/z/serialize(.)', {SHOP})": '["<z/>"]',
        f"xml_query('{flwor}', {SHOP})": '["3","2"]',
        "xml_query('[1, (2.5, true())]', NULL), xml_query('x', NULL)": '["1","2.5","true"]\t[]',
        "xml_query('k', concat('<k>', key, '</k>')) FROM src": '["238"]',
        "xml_query('a', CAST('<a>1</a>' AS VARCHAR(9)))": '["1"]',
        """xml_query('a', '<?xml version="1.0" encoding="ISO-8859-1"?><a>é</a>')""": '["é"]',
        """xml_query('a', '<!DOCTYPE a [<!ENTITY e "in">]><a>&e;<![CDATA[<]]></a>')""": '["in<"]',
        "xml_query('parse-xml-fragment($f)/*', struct('f', '<a>1</a><b>2</b>'))": '["1","2"]',
        f"xml_exists('x/z', {SHOP}), xml_exists('x/w', {SHOP})": "true\tfalse",
        "xml_exists('false()', NULL), xml_exists('map {}', NULL)": "true\ttrue",
    }
    assert check(hivesh, answers) == ""


def test_variables(hivesh):
    kinds = {
        "1Y": "byte", "1S": "short", "1": "int", "1L": "long", "true": "boolean",
        "CAST(1 AS FLOAT)": "float", "1D": "double", "'1'": "string",
    }  # fmt: skip
    answers = {
        f"xml_query('$v instance of xs:{kind}', struct('v', {value}))": '["true"]'
        for value, kind in kinds.items()
    }
    answers |= {
        f"xml_query('parse-xml($d)/x/y[@id = $id]', struct('d', {SHOP}, 'id', 1))": '["a"]',
        "xml_query('$k || $v', struct('k', key, 'v', value)) FROM src": '["238val_238"]',
        "xml_query('count($v)', struct('v', NULL))": '["0"]',
        "xml_query('declare variable $v as xs:int external; $v + 1', struct('v', 1))": '["2"]',
        "xml_query('declare function local:f() { $v }; local:f()', struct('v', 1))": '["1"]',
    }
    check(hivesh, answers)


def test_first_item_is_cast(hivesh):
    casts = [
        ("tinyint", "127", "127"), ("tinyint", "128", "NULL"), ("smallint", '" -7 "', "-7"),
        ("int", "(1.9, 2)", "1"), ("int", '"1.9"', "NULL"), ("int", "()", "NULL"),
        ("bigint", "9223372036854775807", "9223372036854775807"), ("boolean", '"0"', "false"),
        ("boolean", '"yes"', "NULL"), ("float", "0.1", "0.1"), ("double", '"-INF"', "-Infinity"),
        ("string", "1e7", "1.0E7"), ("string", "<a>b<c>d</c></a>", "bd"),
        ("int", "current-date()", "NULL"),
    ]  # fmt: skip
    check(hivesh, {f"xml_query_as_{to}('{query}', '<x/>')": answer for to, query, answer in casts})


def test_tables(hivesh):
    ns = """'<f xmlns="urn:a"><e><t>1</t></e><e/></f>'"""
    failing = f"xml_table('x/y', {SHOP}, struct('@id', 'xs:int(.)'))"
    answers = {
        f"xml_table('x/y', {SHOP})": "a\né😀",
        f"key, c0, c1 FROM src LATERAL VIEW {failing} v": "238\t1\tNULL\n238\t2\tNULL",
        f"xml_table(struct('a', 'urn:a'), '//a:e', {ns}, struct('a:t', '1,2'))": "1\t1\nNULL\t1",
        "xml_table('1 to $n', struct('n', 2), struct('. * $n'))": "2\n4",
        "key, c FROM src LATERAL VIEW OUTER xml_table('x', '<broken') v AS c": "238\tNULL",
    }
    check(hivesh, answers)


def test_only_the_first_error_on_the_rows_is_shown(hivesh, tmp_path):
    (tmp_path / "t.txt").write_text(("<a>1</a>" + " " * 500 + "\n<a>\n") * 5000)
    script = "SET hivesh.threads=3; SELECT sum(xml_query_as_int('a', line)), count(*) FROM t;"
    result = hivesh(script, "--table", "t=t.txt", "--format=lines", "--columns=line")
    assert result.stdout == "5000\t10000\n"
    assert len(result.stderr.splitlines()) == 1, result.stderr


def test_files(hivesh, tmp_path):
    folder = tmp_path / "else where"
    folder.mkdir()
    (folder / "d.xml").write_text("<d>é</d>")
    (folder / "t.txt").write_text("1\n2\n")
    (folder / "inner.xq").write_text("module namespace i = 'urn:i'; declare variable $i:n := 2;")
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/m.xq").write_text(
        "module namespace m = 'urn:m'; import module namespace i = 'urn:i' at 'inner.xq';"
        "declare function m:scale($x) { $x * $i:n };"
    )
    answers = {
        """xml_query('doc("d.xml")', NULL)""": '["é"]',
        f"""xml_query('doc("{(folder / "d.xml").as_uri()}")', NULL)""": '["é"]',
        """xml_query('unparsed-text-lines("t.txt")', NULL)""": '["1","2"]',
        """xml_query('doc-available("no.xml")', NULL)""": '["false"]',
        """xml_query('import module namespace m = "urn:m" at "m.xq"; m:scale(4)', NULL)""": '["8"]',
    }
    added = " ".join(file.as_uri() for file in folder.iterdir())
    check(hivesh, answers, before=f"ADD FILES {added} lib/m.xq;")


def test_nothing_is_fetched_and_no_entity_is_loaded(hivesh, tmp_path):
    (tmp_path / "private.txt").write_text("private")
    leak = (
        f"""<!DOCTYPE a [<!ENTITY e SYSTEM "{(tmp_path / "private.txt").as_uri()}">]><a>&e;</a>"""
    )
    (tmp_path / "leak.xml").write_text(leak)
    laughs = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(9))
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/x"
        queries = [
            "doc($u)", "unparsed-text($u)", "json-doc($u)", "collection($u)", "uri-collection($u)",
            "parse-xml($leak)", 'doc("leak.xml")', 'doc("jar:" || $u || "!/a")',
            'transform(map {"stylesheet-location": $u, "source-node": <a/>})?output',
            'transform(map {"stylesheet-text": $leak, "source-node": <a/>})?output',
        ]  # fmt: skip
        answers = {
            f"xml_query('{q}', struct('u', '{url}', 'leak', '{leak}'))": "[]" for q in queries
        }
        answers |= {
            f"xml_query('a', '{leak}')": "[]",
            f"""xml_query('a', '<!DOCTYPE a SYSTEM "{url}"><a>1</a>')""": '["1"]',
            f"""xml_query('a', '<!DOCTYPE a [<!ENTITY % p SYSTEM "{url}">%p;]><a/>')""": "[]",
            f"""xml_query('a', '<!DOCTYPE a [<!ENTITY e0 "ha">{laughs}]><a>&e9;</a>')""": "[]",
        }
        assert "only local files" in check(hivesh, answers)
        module = f"""SELECT xml_query('import module namespace m = "m" at "{url}"; 1', NULL);"""
        assert "only local files" in hivesh(module).stderr
        assert not select.select([server], [], [], 0)[0]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("xml_query('x/', '<x/>')", "XPST0003"),
        ("xml_query('$nobody', '<x/>')", "XPST0008"),
        ("""xml_query('import schema "urn:s" at "s.xsd"; 1', '<x/>')""", "cannot `import schema`"),
        ("xml_query('validate { . }', '<x/>')", "or `validate`"),
        ("xml_query(key, '<x/>') FROM src", "must be a constant string"),
        ("xml_query('.', 1)", "XML in a string, or struct"),
        ("xml_query('.', struct('a'))", "XML in a string, or struct"),
        ("xml_query('.', struct(key, 1)) FROM src", "field 1 of argument 2"),
        ("xml_query('.', struct('$a', 1))", "without a $"),
        ("xml_query('.', struct('a', array(1)))", "not array<int>"),
        ("xml_table(struct('p'), '.', '<x/>')", "struct('prefix', 'uri', ...)"),
        ("xml_table(struct('p', 'u'), '.')", "Error 10015"),
        ("xml_table('.', '<x/>', '.')", "struct('expression', ...)"),
        ("xml_table('.', '<x/>', struct('('))", "XPST0003"),
    ],
)
def test_refusals(hivesh, call, message):
    result = hivesh(f"SELECT {call};")
    assert result.returncode != 0
    assert message in result.stderr


def test_without_saxon_it_says_what_to_install(hivesh):
    errors = hivesh("SELECT xml_query('1', NULL);", env={"SAXON_JAR": "/nonexistent"}).stderr
    assert "libsaxonhe-java" in errors


def test_help_needs_no_java():
    result = run("-e", "DESCRIBE FUNCTION EXTENDED xml_query", env={"JAVA_HOME": "/nonexistent"})
    summary = "xml_query(query, bindings) - Returns the result of the query as a STRING array\n"
    assert result.stdout.startswith(summary)
    assert "add-on" in result.stdout


def test_the_shell_outlives_endless_queries():
    endless = "declare function local:f($n) { if ($n) then local:f($n) else 0 };"
    endless += "local:f(trace(., 'go' || 'ing'))"
    deep = "declare function local:f($n) { 1 + local:f($n + 1) }; local:f(0)"
    with Terminal(env=java_environment()) as terminal:
        terminal.ready()
        assert "[]" in terminal.enter(f"SELECT xml_query('{deep}', '<x/>');")
        terminal.send(f"""SELECT xml_query("{endless}", '<x/>');\r""")
        terminal.expect("going")
        terminal.send("\x03")
        terminal.expect("Interrupted")
        terminal.expect(PROMPT)
        assert '["2"]' in terminal.enter("SELECT xml_query('1 + 1', NULL);")
