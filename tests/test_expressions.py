"""The generator of differential_expressions.py, where there is no Hive to compare with."""

from differential_expressions import FORMS, Grammar, ask, generate
from harness import HIVESH

GRAMMAR = Grammar(FORMS.read_text(encoding="utf-8"))


def test_an_expression_means_the_same_alone_as_beside_others():
    """Equal parts of a statement are computed once, and its calls share caches."""
    expressions = generate(GRAMMAR, seed=1, count=1500, stray=False)
    together = ask(GRAMMAR, [str(HIVESH)], expressions)
    assert together == ask(GRAMMAR, [str(HIVESH)], expressions, size=1)
    assert sum(answer is None for answer in together.values()) < len(expressions) / 50


def test_an_argument_of_any_type_is_converted_or_refused():
    expressions = generate(GRAMMAR, seed=1, count=1500, stray=True)
    answers = ask(GRAMMAR, [str(HIVESH)], expressions, size=1)  # which exits on a crash
    assert {answer is None for answer in answers.values()} == {True, False}
