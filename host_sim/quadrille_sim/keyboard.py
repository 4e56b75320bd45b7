"""Reads single keys from a terminal, by the names that controls.py uses."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_NAMES = {
    "\x1b[A": "up", "\x1b[B": "down", "\x1b[C": "right", "\x1b[D": "left",
    "\xe0H": "up", "\xe0P": "down", "\xe0M": "right", "\xe0K": "left",  # on Windows
    "\r": "return", "\n": "return", " ": "space", "\t": "tab",
    "\x7f": "backspace", "\x08": "backspace", "\x1b": "escape", "\x03": "q", "\x04": "q",
}  # fmt: skip
_KEY = re.compile(r"\x1b\[[\d;]*.|\xe0.|.", re.DOTALL)


def key_names(typed: str) -> list[str]:
    return [_NAMES.get(key, key) for key in _KEY.findall(typed.replace("\x1bO", "\x1b["))]


if sys.platform == "win32":
    import msvcrt
    import time

    @contextmanager
    def single_keys() -> Iterator[None]:
        os.system("")  # has the console obey escape sequences
        yield

    def read_keys(seconds: float) -> list[str]:
        time.sleep(seconds)
        typed = ""
        while msvcrt.kbhit():
            typed += msvcrt.getwch()
        return key_names(typed)

else:
    import select
    import termios
    import tty

    @contextmanager
    def single_keys() -> Iterator[None]:
        """Keys arrive at once and are not echoed."""
        before = termios.tcgetattr(sys.stdin)
        tty.setcbreak(sys.stdin)
        try:
            yield
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSADRAIN, before)

    def read_keys(seconds: float) -> list[str]:
        """The keys typed within `seconds`; "q" if the terminal has gone."""
        if not select.select([sys.stdin], [], [], seconds)[0]:
            return []
        return key_names(os.read(sys.stdin.fileno(), 256).decode("ascii", "replace") or "q")
