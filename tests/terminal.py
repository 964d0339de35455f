"""Runs hivesh on a real pseudo-terminal, as a person would."""

import fcntl
import os
import re
import select
import struct
import subprocess
import termios
import time
import unicodedata

from harness import HIVESH, SECONDS

PROMPT = "hive> "
ESCAPE_SEQUENCE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


def plain(text):
    return ESCAPE_SEQUENCE.sub("", text).replace("\r", "")


def width(line):
    """The columns that a line fills."""
    return sum(
        0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1
        for c in line
    )


class Terminal:
    """A context manager. Give None in `env` to remove a variable."""

    def __init__(self, *arguments: str, env: dict | None = None, columns: int = 80, **options):
        self.master, slave = os.openpty()
        self.resize(columns)
        self.raw = b""  # all that has been shown
        self.seen = 0  # how much of it, as plain text, has been returned
        environment = {**os.environ, "TERM": "xterm", "HIVESH_HISTORY": "", **(env or {})}
        self.process = subprocess.Popen(
            [HIVESH, *arguments],
            env={name: value for name, value in environment.items() if value is not None},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(slave, termios.TIOCSCTTY, 0),
            **{"stdin": slave, "stdout": slave, "stderr": slave, **options},
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        try:
            if not failure and self.process.returncode is None:
                assert self.leave() == 0, self.text()
        finally:
            self.process.kill()
            self.process.wait()
            os.close(self.master)

    def resize(self, columns):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))

    def text(self):
        return plain(self.raw.decode(errors="replace"))

    def send(self, keys):
        os.write(self.master, keys.encode())

    def read(self, deadline):
        """False once the program has closed the terminal."""
        ready, _, _ = select.select([self.master], [], [], max(deadline - time.monotonic(), 0))
        assert ready, f"nothing more was shown after:\n{self.text()[-2000:]}"
        try:
            more = os.read(self.master, 1 << 16)
        except OSError:
            return False
        self.raw += more
        return bool(more)

    def expect(self, wanted):
        """Waits for a text, and returns what was shown between the last such text and this."""
        deadline = time.monotonic() + SECONDS
        while (at := (text := self.text()).find(wanted, self.seen)) < 0:
            assert self.read(deadline), f"ended without {wanted!r} after:\n{text[-2000:]}"
        before, self.seen = text[self.seen : at], at + len(wanted)
        return before

    def ready(self):
        """Waits for the first prompt."""
        self.expect(PROMPT)
        return self

    def enter(self, keys, prompt=PROMPT):
        """Types a line at a prompt, and returns what is shown between it and the next prompt."""
        self.send(keys + "\r")
        return self.expect("\n" + prompt).partition("\n")[2]

    def wait(self):
        deadline = time.monotonic() + SECONDS
        while self.read(deadline):
            pass
        return self.process.wait(SECONDS)

    def leave(self):
        # Until readline has the terminal again, the terminal itself would take these keys.
        deadline = time.monotonic() + SECONDS
        while termios.tcgetattr(self.master)[3] & termios.ICANON:
            self.read(deadline)
        self.send("\x05\x15\x04")  # Ctrl-E, Ctrl-U, Ctrl-D
        return self.wait()
