"""Write exactly what goes on the CIRCUITPY drive, libraries included, to a folder.

Run again, it writes only what changed. It deletes nothing that it did not write: a file of
yours that is in the way is moved into backup/.
"""

import argparse
import sys
from pathlib import Path

from quadrille_tools.boards import Board, load_board
from quadrille_tools.bundle import Files, make_bundle
from quadrille_tools.check import check
from quadrille_tools.errors import UserError
from quadrille_tools.install.folder import Folder
from quadrille_tools.install.sync import sync


def add_build_arguments(parser: argparse.ArgumentParser) -> None:
    """The flags that `flash` shares."""
    parser.add_argument(
        "--board", required=True, metavar="NAME|FILE", help="one of `quadrille boards`, or your own"
    )
    parser.add_argument("--test-card", action="store_true", help="start on the wiring test card")


def checked_bundle(args: argparse.Namespace) -> tuple[Board, Files]:
    """What those flags ask for. Warns of code that would fail on the device."""
    board = load_board(args.board)
    files = make_bundle(board | {"test_card": True} if args.test_card else board)
    for finding in check():
        print(f"warning: {finding}", file=sys.stderr)
    return board, files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_build_arguments(parser)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="made if missing")


def run(args: argparse.Namespace) -> None:
    board, files = checked_bundle(args)
    if args.out.exists() and not args.out.is_dir():
        raise UserError(f"{args.out} is a file. Give --out a folder.")
    folder = Folder(args.out)
    args.out.mkdir(parents=True, exist_ok=True)
    print(f"{board['name']} is in {args.out}: {sync(files, folder)}.")
