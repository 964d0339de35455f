"""Values and rows of every length around a block's and a chunk's, against Python's results."""

import base64
import random

import pytest
from harness import rows

CHUNK = 256 << 10


def select(path, lines, columns, ending="\n", threads=1):
    path.write_bytes("".join(line + ending for line in lines).encode())
    return rows(rf"""SET hivesh.threads={threads};
        CREATE TABLE t (s STRING, u STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t';
        LOAD DATA LOCAL INPATH '{path}' INTO TABLE t; SELECT {columns} FROM t;""").splitlines()


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("hex(s)", lambda text: text.encode().hex().upper()),
        ("reverse(s)", lambda text: text[::-1]),
        ("CAST(unbase64(u) AS STRING)", lambda text: text),
        ("hex(encode(s, 'UTF-16BE'))", lambda text: text.encode("utf-16-be").hex().upper()),
        ("hex(encode(s, 'UTF-32LE'))", lambda text: text.encode("utf-32-le").hex().upper()),
        ("rpad(replace(s, '😀', ''), 9, '.')", lambda text: f"{text.replace('😀', ''):.<9.9}"),
    ],
)
def test_functions_that_work_by_blocks(tmp_path, call, expected):
    rng = random.Random(1)
    alphabets = ["az?~", "東京", "abcdefghijkl?é東😀"]
    texts = ["".join(rng.choices(letters, k=n)) for letters in alphabets for n in range(150)]
    lines = [f"{text}\t{base64.b64encode(text.encode()).decode()}" for text in texts]
    assert select(tmp_path / "t", lines, call) == [expected(text) for text in texts]


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_rows_that_span_chunks_are_each_read_once(tmp_path, ending, threads):
    lengths = [3 * CHUNK - 1 - len(ending) + shift for shift in (0, -1, 2, -3, 4)] + [1, 1]
    lines = ["x" * (length - 1) + f"\t{i:x}" for i, length in enumerate(lengths)]
    expected = [f"{length - 1}\t{i:x}" for i, length in enumerate(lengths)]
    assert select(tmp_path / "t", lines, "length(s), u", ending, threads) == expected
