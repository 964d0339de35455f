"""What Hive has and hivesh lacks is refused by name, and a near miss gets a hint."""

import pytest
from harness import failure

TABLE = "CREATE TABLE t (a STRING)"


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("SELECT sentences('a')", "Hive has the function sentences, but hivesh does not"),
        ("SELECT url_decode('a')", "reflect('java.net.URLDecoder', 'decode', x, 'UTF-8')"),
        ("SELECT encodeURIComponent('a')", "'encode', x, 'UTF-8'); Spark's is spark.url_encode"),
        ("SELECT domain('a')", "did you mean url.domain?"),
        ("SELECT * FROM srcc", "did you mean src?"),
        ("SELECT * FROM logs.src", "hivesh has one database"),
        (f"{TABLE} STORED AS JSONFILE", "Hive has tables of JSON"),
        (f"{TABLE} ROW FORMAT SERDE 'org.apache.hive.hcatalog.data.JsonSerDe'", "get_json_object"),
        (f"{TABLE} STORED AS INPUTFORMAT 'a.In' OUTPUTFORMAT 'a.Out'", "only TextInputFormat"),
        (f"{TABLE} TBLPROPERTIES ('timestamp.formats'='y')", "property timestamp.formats"),
        ("SELECT xpath_int('<a/>', 'position()')", "belong in a [predicate]"),
        (f"SELECT width_bucket(1.5, -{'9' * 38}, {'9' * 38}, 10)", "cast the number to DOUBLE"),
    ],
)
def test_refusal(script, message):
    assert message in " ".join(failure(script).split())
