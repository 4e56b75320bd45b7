"""Write exactly what goes on the CIRCUITPY drive, libraries included, to a folder.

Run again, it writes only what changed. It deletes nothing that it did not write: a file of
yours that is in the way is moved into backup/.
"""

import argparse
from pathlib import Path

from quadrille_tools.boards import DEFAULT_BOARD, load_board
from quadrille_tools.bundle import make_bundle
from quadrille_tools.errors import UserError
from quadrille_tools.install.folder import Folder
from quadrille_tools.install.sync import sync


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--board",
        default=DEFAULT_BOARD,
        metavar="NAME|FILE",
        help="the build (default: %(default)s)",
    )
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="made if missing")
    parser.add_argument("--test-card", action="store_true", help="start on the wiring test card")


def run(args: argparse.Namespace) -> None:
    board = load_board(args.board)
    files = make_bundle(board | {"test_card": True} if args.test_card else board)
    if args.out.exists() and not args.out.is_dir():
        raise UserError(f"{args.out} is a file. Give --out a folder.")
    folder = Folder(args.out)
    args.out.mkdir(parents=True, exist_ok=True)
    print(f"{board['name']} is in {args.out}: {sync(files, folder)}.")
