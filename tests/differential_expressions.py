#!/usr/bin/env python3
"""Compares hivesh with a real Hive 4.2 on seeded, well-typed nested expressions.

The expressions come from expression_forms.txt, and each is computed on the same eight rows. Where
the two differ, Hive is asked again without its optimiser, and either answer will do. So will
another last digit from a function of libm. Exits 1 if any other difference remains.
"""

import argparse
import json
import math
import os
import random
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from differential import whole_url

FORMS = Path(__file__).with_name("expression_forms.txt")
ROW_COUNT = 8
BATCH = 48  # expressions in a statement
PLACE = re.compile(r"\{([a-z_]+)\}")
COLUMN = re.compile(r"([A-Z]+(?:\([\d,]+\))?) (\w+): (.*)")
CELL = re.compile(r"<#(\d+)>\t(.*?)\t<#>", re.DOTALL)
REAL = re.compile(r"(-?\d+\.\d+(?:E-?\d+)?)")
LIBM_CALL = re.compile(r"\b(exp|ln|log|log2|log10|pow|power|cbrt|a?(sin|cos|tan)h?)\(")
WORDS = {"comparison", "sign", "decimal_type"}  # kinds that are not expressions
PLAIN_LITERALS = {"BOOLEAN", "TINYINT", "SMALLINT", "INT", "DOUBLE", "DECIMAL(10,3)", "STRING"}

# An expression's value on each row, or None if it fails.
Answer = list[str] | None


class Grammar:
    def __init__(self, text: str) -> None:
        self.forms: dict[str, list[str]] = defaultdict(list)
        self.leaves: dict[str, list[str]] = defaultdict(list)
        self.columns: dict[str, list[str]] = {}
        kinds: list[str] = []
        for line in text.splitlines():
            if line.startswith("["):
                kinds = line[1:-1].split()
            elif column := COLUMN.fullmatch(line):
                self.add_column(kinds[0], column[1], column[2], column[3].split(" ; "))
            elif line and not line.startswith("#"):
                for kind in kinds:
                    for form in line.replace("{same}", f"{{{kind}}}").split(" ; "):
                        (self.forms if PLACE.search(form) else self.leaves)[kind].append(form)

    def add_column(self, kind: str, type_name: str, name: str, values: list[str]) -> None:
        self.columns[name] = [f"CAST({value} AS {type_name})" for value in values]
        literals = values if type_name in PLAIN_LITERALS else self.columns[name]
        self.leaves[kind] += [name] * 2 * len(values)
        self.leaves[kind] += [literal for literal in literals if "NULL" not in literal]

    def expression(self, rng: random.Random, kind: str, depth: int) -> str:
        if kind == "random_url":
            return "'" + whole_url(rng).replace(";", "\\073") + "'"
        leaves, forms = self.leaves[kind], self.forms[kind]
        if leaves and (depth <= 0 or not forms):
            return rng.choice(leaves)
        form = rng.choice(forms)
        if alias := PLACE.fullmatch(form):
            return self.expression(rng, alias[1], depth)
        return PLACE.sub(
            lambda place: self.expression(rng, place[1], depth - rng.choice([1, 1, 2])), form
        )

    def stray_call(self, rng: random.Random) -> str:
        """A call on leaves, one of which is of any type, to try conversions and refusals."""
        calls = [form for forms in self.forms.values() for form in forms if "(" in form]
        form = rng.choice(calls)
        place = rng.choice([place for place in PLACE.finditer(form) if place[1] not in WORDS])
        form = form[: place.start()] + "{single}" + form[place.end() :]
        return PLACE.sub(lambda place: self.expression(rng, place[1], 0), form)

    def statement(self, numbered: Sequence[tuple[int, str]]) -> str:
        """Marks stand around each value, as it may hold tabs and line feeds."""
        items = ", ".join(f"'<#{number}>', {text}, '<#>'" for number, text in numbered)
        words = set(re.findall(r"\w+", items))
        names = [name for name in self.columns if name in words or name == "n"]
        rows = ", ".join(
            f"struct({', '.join(self.columns[name][row] for name in names)})"
            for row in range(ROW_COUNT)
        )
        return f"SELECT {items} FROM (SELECT inline(array({rows})) AS ({', '.join(names)})) t;"


def generate(grammar: Grammar, seed: int, count: int, stray: bool) -> list[str]:
    rng = random.Random(seed)
    expressions: dict[str, None] = {}
    while len(expressions) < count:
        depth = rng.choice([1, 2, 2, 3, 3])
        text = grammar.stray_call(rng) if stray else grammar.expression(rng, "any", depth)
        if "(" in text:
            expressions[text] = None
    return list(expressions)


def run_script(command: Sequence[str], lines: Sequence[str]) -> str:
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".hql") as script:
        print("SET hive.cli.errors.ignore=true;", *lines, sep="\n", file=script, flush=True)
        run = subprocess.run(
            [*command, "-S", "-f", script.name],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            env={**os.environ, "TZ": "UTC"},
            check=False,
        )
    if run.returncode < 0:
        sys.exit(f"{command[0]} was killed by signal {-run.returncode}")
    return run.stdout.decode(errors="replace")


def ask(
    grammar: Grammar,
    command: Sequence[str],
    expressions: Sequence[str],
    size: int = BATCH,
    settings: Sequence[str] = (),
) -> dict[str, Answer]:
    """Puts `size` expressions in a statement, and asks again in thirds where one fails."""
    if not expressions:
        return {}
    numbered = list(enumerate(expressions))
    statements = [
        grammar.statement(numbered[at : at + size]) for at in range(0, len(numbered), size)
    ]
    cells = defaultdict(list)
    for number, cell in CELL.findall(run_script(command, [*settings, *statements])):
        cells[expressions[int(number)]].append(cell)
    answers: dict[str, Answer] = {
        text: cells[text] if len(cells[text]) == ROW_COUNT else None for text in expressions
    }
    failed = [text for text, answer in answers.items() if answer is None]
    return answers | (ask(grammar, command, failed, -(-size // 3), settings) if size > 1 else {})


def differ_in_last_digit(text: str, theirs: Answer, ours: Answer) -> bool:
    if theirs is None or ours is None or not LIBM_CALL.search(text):
        return False
    a, b = REAL.split("\n".join(theirs)), REAL.split("\n".join(ours))
    return a[::2] == b[::2] and all(
        math.isclose(float(x), float(y), rel_tol=1e-15)
        for x, y in zip(a[1::2], b[1::2], strict=True)
    )


def describe(text: str, theirs: Answer, ours: Answer) -> str:
    if theirs is None or ours is None:
        return f"{text}\n  only {'Hive' if theirs is None else 'hivesh'} fails"
    row = next(row for row in range(ROW_COUNT) if theirs[row] != ours[row])
    return f"{text}\n  row {row}: Hive {theirs[row][:200]!r}, hivesh {ours[row][:200]!r}"


def untested_functions(hivesh: str) -> list[str]:
    used = set(re.findall(r"\w+", FORMS.read_text(encoding="utf-8").lower()))
    names = run_script([hivesh], ["SHOW FUNCTIONS;"]).split()
    return [name for name in names if name.isidentifier() and name not in used]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hive", type=shlex.split, help="the command that runs Hive's command line")
    parser.add_argument("--hivesh", default="build/hivesh")
    parser.add_argument("--count", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--stray", action="store_true", help="single calls, ill-typed on purpose")
    parser.add_argument("--show", type=int, default=20, help="differences to print, shortest first")
    parser.add_argument(
        "--answers",
        type=Path,
        help="keeps Hive's answers; those of earlier runs are compared again, without Hive",
    )
    return parser.parse_args()


def main() -> int:
    args = parse_arguments()
    grammar = Grammar(FORMS.read_text(encoding="utf-8"))
    hive: dict[str, Answer] = {}
    unoptimised: dict[str, Answer] = {}
    if args.answers and args.answers.exists():
        hive, unoptimised = json.loads(args.answers.read_text(encoding="utf-8"))
    new = [
        text for text in generate(grammar, args.seed, args.count, args.stray) if text not in hive
    ]
    ours = ask(grammar, [args.hivesh], [*hive, *new])
    hive |= ask(grammar, args.hive, [text for text in new if ours[text]])
    hive |= ask(grammar, args.hive, [text for text in new if not ours[text]], size=1)
    if not any(hive.values()):
        sys.exit(f"{shlex.join(args.hive)} gave no rows: is it Hive's command line?")

    unequal = sorted((text for text in hive if hive[text] != ours[text]), key=len)
    again = [text for text in unequal if text not in unoptimised and ours[text]]
    unoptimised |= ask(grammar, args.hive, again, settings=["SET hive.cbo.enable=false;"])
    if args.answers:
        args.answers.write_text(json.dumps([hive, unoptimised]), encoding="utf-8")

    different = [text for text in unequal if not ours[text] or unoptimised[text] != ours[text]]
    serious = [text for text in different if not differ_in_last_digit(text, hive[text], ours[text])]
    for text in serious[: args.show]:
        print(describe(text, hive[text], ours[text]))
    print("not generated:", *untested_functions(args.hivesh))
    print(
        f"{len(hive)} expressions: {len(hive) - len(unequal)} agree, "
        f"{len(unequal) - len(different)} agree without Hive's optimiser, "
        f"{len(different) - len(serious)} but for libm's last digit, {len(serious)} differ"
    )
    return 1 if serious else 0


if __name__ == "__main__":
    sys.exit(main())
