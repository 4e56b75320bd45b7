"""Whole memories: where they are kept, what they hold, and how one fits another chip."""

import argparse
from pathlib import Path

from quadrille.saves.library import Library
from quadrille.saves.snapshot import Snapshot
from quadrille.saves.store import HEADER, Store
from quadrille_tools.errors import UserError
from quadrille_tools.install import discovery


def add_place_arguments(parser: argparse.ArgumentParser) -> None:
    place = parser.add_mutually_exclusive_group()
    place.add_argument("--port", help="the board's serial port (default: look for the board)")
    place.add_argument(
        "--nvm", type=Path, metavar="FILE", help="use the simulator's memory instead of a board"
    )


def port_in(args: argparse.Namespace) -> str:
    port: str | None = args.port or discovery.find_board()[0]
    if port is None:
        raise UserError("found the board's drive, but not its serial port. Name it with --port.")
    return port


def is_newer(memory: bytes) -> bool:
    """Whether it says that a later release wrote it."""
    return Store(bytearray(memory)).newer


def open_store(memory: bytes) -> Store:
    store = Store(bytearray(memory))
    if store.newer:
        raise UserError(
            f"these saves are in format {memory[3]}, and this release reads format {HEADER[3]}. "
            "Update Pocket Quadrille.\n`quadrille pull --backup FILE` copies them as they are."
        )
    return store


def inventory(memory: bytes) -> str:
    """What it holds, in words."""
    store = open_store(memory)
    library = Library(store)
    tallies = sum(key.startswith("tally.") for key in store.values)
    counts = (
        (len(library.games), "game under Continue", "games under Continue"),
        (len(library.past), "past game", "past games"),
        (tallies, "tally", "tallies"),
    )
    words = [f"{count} {one if count == 1 else many}" for count, one, many in counts if count]
    return ", ".join(words) or "no games"


def resized(memory: bytes, size: int) -> tuple[bytes, int]:
    """The same saves in a memory of `size` bytes, and how many past games had to be left out."""
    if len(memory) == size:
        return memory, 0
    store = open_store(memory)
    snapshot, image = Snapshot(store, Library(store), size, any_may_go=True), bytearray(size)
    if snapshot.short or snapshot.lacks_values:
        raise UserError(
            f"the backup's games in progress and settings need more than the {size} bytes there.\n"
            "Nothing was changed. `quadrille pull --nvm FILE` turns a backup into records."
        )
    snapshot.fill([(0, image)])
    return bytes(image), snapshot.dropped
