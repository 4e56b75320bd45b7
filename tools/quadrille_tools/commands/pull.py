"""Read the saved games off a board, and write each as a record: paces.txt, wild.txt and so on.

No file is overwritten: if a name is taken, the record becomes paces-2.txt. Nothing on the board
changes, and the game starts again where it was.
"""

import argparse
from pathlib import Path

from quadrille_tools.errors import UserError
from quadrille_tools.install import discovery
from quadrille_tools.install.repl import connect
from quadrille_tools.saves import saved_records, write_new

_LARGEST_NVM = 65536


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--port", help="the board's serial port (default: look for the board)")
    source.add_argument(
        "--nvm", type=Path, metavar="FILE", help="read the simulator's memory instead of a board"
    )
    parser.add_argument(
        "--out", type=Path, default=Path(), metavar="DIR", help="where to write (default: here)"
    )


def run(args: argparse.Namespace) -> None:
    if args.out.exists() and not args.out.is_dir():
        raise UserError(f"{args.out} is a file. Give --out a folder.")
    records = saved_records(_read_memory(args))
    for name, record in records.items():
        path, is_new = write_new(args.out, name, record)
        print(path if is_new else f"{path} (there already)")
    if not records:
        print("There is no saved game.")


def _read_memory(args: argparse.Namespace) -> bytes:
    if args.nvm:
        with args.nvm.open("rb") as file:
            return bytes(file.read(_LARGEST_NVM))
    port = args.port or discovery.find_board()[0]
    if port is None:
        raise UserError("found the board's drive, but not its serial port. Name it with --port.")
    with connect(port) as repl:
        return repl.nvm()
