"""Warn about code that runs on the desktop but would fail on a board.

It finds missing modules, functions and methods, unsupported syntax, recursion and files too
large to compile. The exit code is 1 if there is a warning. For proof, use `quadrille emulate`.
"""

import argparse
from pathlib import Path

from quadrille_tools.check import check


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        type=Path,
        metavar="PATH",
        help="files or folders (default: the firmware)",
    )


def run(args: argparse.Namespace) -> int:
    findings = check(args.paths)
    print("\n".join(map(str, findings)) or "Nothing found that would fail on a board.")
    return 1 if findings else 0
