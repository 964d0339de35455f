"""Seeded random numbers, against Python's own doubles and decimals."""

import decimal
import math
import random
import struct
from decimal import Decimal

from harness import rows

COUNT = 5000


def evaluate(tmp_path, texts, expressions):
    """The cells of each row, where a table of the lines `a b` has columns of those names."""
    (tmp_path / "t.txt").write_text("".join(f"{text}\n" for text in texts))
    script = f"""
        CREATE TABLE t(a STRING, b STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ' ';
        LOAD DATA LOCAL INPATH 't.txt' INTO TABLE t;
        SELECT {expressions} FROM t;"""
    return [line.split("\t") for line in rows(script, cwd=tmp_path).splitlines()]


def as_java_prints(real):
    shortest = Decimal(repr(real)).normalize()
    if 1e-3 <= abs(real) < 1e7:
        return repr(real)
    sign, digits, _ = shortest.as_tuple()
    rest = "".join(map(str, digits[1:])) or "0"
    return f"{'-' * sign}{digits[0]}.{rest}E{shortest.adjusted()}"


def test_doubles_are_read_exactly_and_printed_shortest(tmp_path):
    rng = random.Random(1)
    patterns = (struct.unpack("d", rng.randbytes(8))[0] for _ in range(COUNT))
    texts = [f"{real:.25e}" for real in patterns if math.isfinite(real)]
    texts += [repr(2.0**power) for power in range(-1000, 1024)]
    texts += [
        f"{rng.randrange(1, 10 ** rng.randint(1, 19))}e{rng.randint(-30, 20)}" for _ in range(COUNT)
    ]
    printed = evaluate(tmp_path, texts, "CAST(a AS DOUBLE)")
    assert printed == [[as_java_prints(float(text))] for text in texts]


def test_decimal_arithmetic_rounds_half_up(tmp_path):
    rng = random.Random(2)

    def number():
        return Decimal(rng.choice([-1, 1]) * rng.randrange(1, 10 ** rng.randint(1, 18))).scaleb(-6)

    pairs = [(number(), number()) for _ in range(COUNT)]
    a, b = "CAST(a AS DECIMAL(18,6))", "CAST(b AS DECIMAL(18,6))"
    expressions = ", ".join(f"{a} {operator} {b}" for operator in "+-*/%") + f", round({a}, 2)"
    found = evaluate(tmp_path, (f"{x:f} {y:f}" for x, y in pairs), expressions)
    # Hive rounds a quotient twice: to 38 digits, and then to the scale of its type.
    with decimal.localcontext(prec=38, rounding=decimal.ROUND_HALF_UP):
        wanted = [
            [
                x + y,
                x - y,
                x * y,
                (x / y).quantize(Decimal("1e-20")),
                x % y,
                x.quantize(Decimal("0.01")),
            ]
            for x, y in pairs
        ]
    assert [[Decimal(cell) for cell in row] for row in found] == wanted
