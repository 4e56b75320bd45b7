"""Installs the game on a board, and starts it."""

import time
from collections.abc import Callable
from pathlib import Path

from quadrille_sim.drive import SPARE
from quadrille_tools.boards import Board
from quadrille_tools.bundle import Files
from quadrille_tools.emulator.wiring import on_pico
from quadrille_tools.errors import UserError
from quadrille_tools.install.connection import Connection, reach
from quadrille_tools.install.identity import (
    BOOT_LOG,
    Identity,
    check_suits,
    installed_build,
    only_build,
    warn_of_little_heap,
)
from quadrille_tools.install.plan import NOTICE, board_data_on
from quadrille_tools.install.repl import Repl
from quadrille_tools.install.spare import gather_spare
from quadrille_tools.install.start_up import watch_start
from quadrille_tools.install.sync import sync
from quadrille_tools.install.target import Checksum

MakeFiles = Callable[[Board, Identity], Files]
_DELAY_SECONDS = 100  # Windows can hold a write to a small drive back for 90


def flash(
    board: Board | None, files: Files | MakeFiles, port: str | None, drive: Path | None
) -> None:
    """Install and start the game. What is None is found out from the connected board."""
    with reach(port, drive) as connection:
        identity, target, repl = connection.identity, connection.target, connection.repl
        build = _build_for(connection, board)
        connection.announce()
        try:
            bundle = files(build, identity) if callable(files) else files
        except OSError as error:  # which `connect` would blame on the cable
            raise UserError(f"cannot read {error.filename}: {error.strerror}.") from None
        warn_of_little_heap(identity, bundle)
        with connection.writing():
            summary = sync(bundle, target)
        if repl and target is not repl:
            _await_writes(repl, bundle)
        if repl and SPARE in bundle:
            gather_spare(connection, repl)
        print(f"Copied {build['name']}: {summary}.", flush=True)
        if repl:
            _start(repl)
        else:
            print(
                "Without its serial port, the board's start cannot be checked. Eject it and plug "
                "it in again:\nthat finishes the writes, ends any safe mode, and starts the game."
            )


def _build_for(connection: Connection, named: Board | None) -> Board:
    identity = connection.identity
    is_for_another = named and identity.board_id not in named["board"]
    if named and is_for_another and b'"emulated":true' in board_data_on(connection.target):
        named = on_pico(named) | {"board": [identity.board_id], "emulated": True}
    try:
        build = named or installed_build(identity, connection.target) or only_build(identity)
        check_suits(identity, build)
    except UserError as error:
        doubt = f" If you copied {BOOT_LOG} to the drive, plug the board in again first."
        raise UserError(f"{error}{'' if connection.repl else doubt}") from None
    return build


def _start(repl: Repl) -> None:
    if reason := repl.call("safe_mode"):
        raise UserError(
            f"the board is in safe mode ({reason}), so it will not start the game.\n"
            "Unplug it and plug it in again, pressing no button."
        )
    watch_start(repl.restart())
    print("The game has started.", flush=True)


def _await_writes(repl: Repl, files: Files) -> None:
    """Reading the drive shows the computer's cache. Only the board knows what has arrived."""
    awaited: dict[str, Checksum | None] = {path: Checksum.of(data) for path, data in files.items()}
    awaited.pop(SPARE, None)  # one that was there already is kept, with whatever it holds
    awaited[NOTICE] = None  # it must have gone
    deadline, told = time.monotonic() + _DELAY_SECONDS, False
    while True:
        arrived = repl.checksums(awaited)
        awaited = {path: each for path, each in awaited.items() if arrived.get(path) != each}
        if not awaited:
            return
        if time.monotonic() > deadline:
            raise UserError(
                f"the change to {min(awaited)} has not reached the board.\n"
                "Eject the drive, plug the board in again, and run this again."
            )
        if not told:
            print("Waiting for the computer to finish writing...", flush=True)
            told = True
        time.sleep(1)
