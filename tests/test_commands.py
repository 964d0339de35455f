"""How the shell reaches .why, .url and .help. What they say is tested with each."""

import pytest
from harness import rows, run
from terminal import Terminal

NULL_QUERY = "SELECT parse_url('http://a.example/', 'host');"
FIX = "'HOST'"


@pytest.mark.parametrize(
    ("arguments", "commands", "explained"),
    [
        ([], "", False),
        (["--why"], "", True),
        (["--why"], ".why off\n", False),
        ([], ".why on\n", True),
        ([], ".why all\n", True),
    ],
)
def test_why_in_a_script_adds_only_to_standard_error(arguments, commands, explained):
    result = run("-S", *arguments, stdin=commands + NULL_QUERY)
    assert result.stdout == "NULL\n"
    assert (FIX in result.stderr) == explained


@pytest.mark.parametrize(("arguments", "explained"), [([], True), (["--no-why"], False)])
def test_why_at_the_prompt(arguments, explained):
    with Terminal("-S", *arguments) as shell:
        assert (FIX in shell.ready().enter(NULL_QUERY)) == explained
        shell.enter("SET a=1;")
        assert FIX in shell.enter(".why")


def test_why_of_an_expression_or_a_query():
    assert FIX in rows(".why " + NULL_QUERY.removeprefix("SELECT "))
    assert FIX in rows(".why " + NULL_QUERY)
    assert "SELECT 1 + nothing\n             ^^^^^^^" in run("-e", ".why 1 + nothing").stderr
    assert "no query to explain yet" in run("-e", ".why").stderr


def test_ways_to_draw_a_url():
    url = "https://shop.example/cart?item=7"
    drawing = rows("", "--url", url)
    assert "'QUERY', 'item'" in drawing
    assert rows(f".url {url}") == rows(".url '${u}';", "-d", f"u={url}") == drawing
    assert ".url needs a URL" in run("-e", ".url").stderr
    with Terminal("-S") as shell:
        assert shell.ready().enter(url).split() == drawing.split()


def test_help_without_a_dot():
    with Terminal("-S") as shell:
        assert ".import" in shell.ready().enter("help")
