"""Install the game on a board that runs CircuitPython 9 or 10, and start it.

With neither --port nor --drive, the board is looked for. Only what changed is written, and
every file is read back. Your own files are kept: one that is in the way, such as code.py, is
moved into backup/. If an install is interrupted, run it again.
"""

import argparse
from pathlib import Path

from quadrille_tools.commands.bundle import add_build_arguments, checked_bundle
from quadrille_tools.install.flash import flash


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_build_arguments(parser)
    way = parser.add_mutually_exclusive_group()
    way.add_argument("--port", help="the board's serial port, such as COM5 or /dev/ttyACM0")
    way.add_argument("--drive", type=Path, metavar="DIR", help="the mounted CIRCUITPY drive")


def run(args: argparse.Namespace) -> None:
    flash(*checked_bundle(args), args.port, args.drive)
