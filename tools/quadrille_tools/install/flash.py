"""Chooses the way onto a board, its mounted drive or its serial port, and installs."""

import contextlib
import errno
import os
import sys
from pathlib import Path

from quadrille_tools.boards import Board
from quadrille_tools.bundle import Files
from quadrille_tools.errors import UserError
from quadrille_tools.install import discovery
from quadrille_tools.install.folder import Folder
from quadrille_tools.install.identity import BOOT_LOG, Identity, check_suits, identify_drive
from quadrille_tools.install.repl import PortUnavailable, connect
from quadrille_tools.install.sync import sync


def flash(board: Board, files: Files, port: str | None, drive: Path | None) -> None:
    """Install `files` and start the game. With neither port nor drive, find the board."""
    if port is None and drive is None:
        port, drive = discovery.find_board()
    if port is not None:
        try:
            _with_port(board, files, port, drive)
            print("The game is starting.")
            return
        except PortUnavailable:
            if drive is None:
                raise
    assert drive is not None
    _announce(identify_drive(drive), board, drive)
    _onto_drive(board, files, drive)
    print(
        "The board restarts by itself. If the game does not appear, eject it and plug it in again."
    )


def _with_port(board: Board, files: Files, port: str, found_drive: Path | None) -> None:
    with connect(port) as repl:
        identity = repl.identity()
        drive = _drive_of(identity)
        if found_drive and found_drive != drive:
            raise discovery.several_boards([port, found_drive])
        # Only one side may write. If the computer has the drive, that is also the quicker way.
        if drive and os.access(drive, os.W_OK):
            _announce(identity, board, drive)
            _onto_drive(board, files, drive)
        else:
            _announce(identity, board, port)
            with repl.writable():
                print(f"Installed {board['name']}: {sync(files, repl)}.")


def _drive_of(identity: Identity) -> Path | None:
    for drive in discovery.drives_with(BOOT_LOG):
        with contextlib.suppress(UserError, OSError):
            if identify_drive(drive).uid in (identity.uid, ""):
                return drive
    return None


def _announce(identity: Identity, board: Board, place: str | Path) -> None:
    check_suits(identity, board)
    print(
        f"Found {identity.board_id} with CircuitPython {identity.version} at {place}.", flush=True
    )


def _onto_drive(board: Board, files: Files, drive: Path) -> None:
    try:
        summary = sync(files, Folder(drive))
    except OSError as error:
        cure = "Check the cable, and run this again"
        if error.errno in (errno.EROFS, errno.EACCES):
            cure = (
                "Plug the board in again; if its boot.py locks the drive, eject it and use --port"
            )
        elif error.errno == errno.ENOSPC:
            cure = "The drive is full: move some files off it, and run this again"
        raise UserError(f"could not write to {drive}: {error.strerror}.\n{cure}.") from None
    if sys.platform != "win32":  # Windows does not delay writes to a removable drive
        os.sync()
    print(f"Installed {board['name']}: {summary}.")
