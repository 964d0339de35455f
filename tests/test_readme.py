"""The sessions that the README shows are what an 80-column terminal shows."""

import re

from harness import ROOT
from terminal import PROMPT, Terminal

MORE = "    > "


def comparable(text):
    text = re.sub(r"Time taken: \d+\.\d+", "Time taken: T", text)
    return [line.rstrip() for line in text.strip().split("\n") if line.strip()]


def test_sessions():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    blocks = re.findall(r"^```console\n(.*?)^```", readme, re.MULTILINE | re.DOTALL)
    sessions = [block[block.index(PROMPT) :] for block in blocks if PROMPT in block]
    assert sessions
    for session in sessions:
        # A session that shows no timings was run with -S.
        with Terminal(*([] if "Time taken" in session else ["-S"]), cwd=ROOT) as shell:
            shell.ready()
            for entry in re.split(f"^{PROMPT}", session, flags=re.MULTILINE)[1:]:
                lines = entry.split("\n")
                typed = lines.pop(0)
                while lines[0].startswith(MORE):
                    shell.enter(typed, MORE)
                    typed = lines.pop(0).removeprefix(MORE)
                assert comparable(shell.enter(typed)) == comparable("\n".join(lines))
