"""Every example in help/ gives the output that it shows, and pages and functions agree."""

import re
from functools import cache

import pytest
from harness import ROOT, environment_for, rows, run

FUNCTION_PAGES = sorted(ROOT.glob("help/functions/*.md"))
PAGES = FUNCTION_PAGES + sorted(ROOT.glob("help/topics/*.md"))
WIDTH = 78


def page_text(page):
    return page.read_text(encoding="utf-8")


def examples(page):
    """The statements of a page's examples as one script, and the lines that it shows as output."""
    script, output = [], []
    for block in re.findall(r"^Examples?:\n((?:  .*\n|\n)*)", page_text(page), re.MULTILINE):
        for line in block.split("\n"):
            if line.startswith("  >"):
                script.append(line[4:])
            else:
                output.append(line[2:])
    return "\n".join(script), output


def visible(lines):
    """A page cannot show an empty line of output, nor blanks at a line's end."""
    return [line.rstrip() for line in lines if line.strip()]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if examples(page)[0]], ids=lambda p: p.stem
)
def test_examples(page):
    script, shown = examples(page)
    result = run("-S", stdin=script, cwd=ROOT, env=environment_for(script))
    printed = result.stdout.split("\n")
    if result.returncode:  # an example may end in the start of an error
        error = visible(shown)[-1]
        assert error.startswith(("FAILED", "Failed")), result.stderr
        assert result.stderr.startswith(error.removesuffix("..."))
        printed.append(error)
    assert visible(printed) == visible(shown)


@cache
def descriptions():
    """What DESCRIBE FUNCTION EXTENDED says after its first line, by function."""
    names = rows("SHOW FUNCTIONS").splitlines()
    script = "".join(f"SET hivevar:end; DESCRIBE FUNCTION EXTENDED `{name}`;" for name in names)
    texts = rows(script, "-d", "end=").split("hivevar:end=\n")[1:]
    return {name: text.partition("\n")[2] for name, text in zip(names, texts, strict=True)}


def test_every_function_has_a_page():
    assert [name for name, text in descriptions().items() if "Example:" not in text] == []


def test_every_page_has_a_function():
    shown = {re.sub(r"\ASynonyms: .*\n", "", text) for text in descriptions().values()}
    unused = [p.name for p in FUNCTION_PAGES if page_text(p).partition("\n\n")[2] not in shown]
    assert unused == []


def test_every_function_page_has_a_summary_and_an_example():
    summary = re.compile(r"\A(.+\n)*.*( - | -\n)")
    poor = [p.name for p in FUNCTION_PAGES if not (summary.match(page_text(p)) and examples(p)[0])]
    assert poor == []


def test_pages_fit_a_terminal():
    lines = [(page.name, line) for page in PAGES for line in page_text(page).split("\n")]
    assert [(name, line) for name, line in lines if len(line) > WIDTH] == []
