"""What a board says about itself, and whether a build suits it."""

import json
import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from quadrille_sim.microcontrollers import microcontroller
from quadrille_tools.boards import Board, board_names, load_board
from quadrille_tools.bundle import Files, is_source
from quadrille_tools.bundle.images import page_of
from quadrille_tools.errors import UserError
from quadrille_tools.install.plan import board_data_on
from quadrille_tools.install.target import Target

OLDEST, NEWEST = 9, 10  # the versions of CircuitPython that the firmware is written for
DOWNLOADS = "https://circuitpython.org/downloads"
GET_CIRCUITPYTHON = (
    "To install CircuitPython on a Pico or the like, hold BOOTSEL while you plug it in, and run "
    f"`quadrille flash`. For other boards, see {DOWNLOADS}."
)
BOOT_LOG = "boot_out.txt"
BOOTLOADER_INFO = "INFO_UF2.TXT"


@dataclass(frozen=True)
class Identity:
    version: str
    board_id: str
    uid: str  # the chip's serial number, in upper-case hex; empty if unknown
    mpy_format: int | None = None  # of the compiled modules that it loads; a drive does not say


def in_bootloader(drive: Path) -> bool:
    """A bootloader's drive stores nothing, so one with CircuitPython's log is not one."""
    return os.path.isfile(drive / BOOTLOADER_INFO) and not os.path.isfile(drive / BOOT_LOG)


def ids_with_chip(board: Board, chip: str | None) -> list[str]:
    """Those of a build's boards that have an RP2040, an RP2350 or, for None, neither."""
    return [board_id for board_id in board["board"] if _chip_of(board_id) == chip]


def _chip_of(board_id: str) -> str | None:
    facts = microcontroller(board_id)
    if facts.port != "raspberrypi":
        return None
    return "RP2350" if facts.is_rp2350 else "RP2040"


def identify_drive(drive: Path) -> Identity:
    """Read the log that CircuitPython writes at power-on."""
    if not drive.is_dir():
        raise UserError(f"there is no drive at {drive}. Plug the board in, and check the path.")
    log = drive / BOOT_LOG
    text = log.read_text(encoding="utf-8", errors="replace") if log.is_file() else ""
    version = re.search(r"CircuitPython (\d+\.\S+)", text)
    if not version:
        raise UserError(
            f"{drive} is not a CIRCUITPY drive: it has no {BOOT_LOG} from CircuitPython.\n"
            "If it is one, reset the board. For an ordinary folder, use `quadrille bundle`."
        )
    facts = dict(re.findall(r"^(Board ID|UID): *(\S+)", text, re.MULTILINE))
    return Identity(version[1], facts.get("Board ID", ""), facts.get("UID", "").upper())


def installed_build(identity: Identity, target: Target) -> Board | None:
    """As it is on the board, since it may have come from a board file of the owner's."""
    try:
        build: Board = json.loads(board_data_on(target))
    except ValueError:
        return None
    match build:
        case {"name": str(name), "board": list(ids), "display": {"driver": str()}}:
            if identity.board_id not in ids:  # the files were copied from another board
                return None
        case _:
            return None
    build.pop("test_card", None)
    is_changed = name in board_names() and json.loads(json.dumps(load_board(name))) != build
    advice = f"It differs from ours, which --board {name} installs." if is_changed else ""
    print(f"Keeping the installed build, {name}. {advice or '--board replaces it.'}")
    if "sources" in build:
        print(f"That includes its copy of {' and '.join(build['sources'])}.")
    return build


def only_build(identity: Identity) -> Board:
    """The build for a board that has just one."""
    fitting = _builds_for(identity)
    if len(fitting) == 1:
        return load_board(fitting[0])
    if fitting:
        raise UserError(
            f"this board is {identity.board_id}, and cannot tell what is wired to it.\n"
            f"Choose with --board: {', '.join(fitting)}."
        )
    raise UserError(
        f"no build is for this board, {identity.board_id or 'which gives no id'}. "
        "Write a board file, and name it with --board."
    )


def _has_little_heap(version: str, board_id: str | None) -> bool:
    numbers = [int(number) for number in re.findall(r"\d+", version)[:3]]
    return board_id == "raspberry_pi_pico_w" and numbers < [9, 2, 5]


def check_version(version: str, board_id: str, board: Board) -> None:
    major = int(version.split(".")[0])
    if major < OLDEST:
        raise UserError(
            f"this is CircuitPython {version}, and the game needs {OLDEST} or later. "
            f"Update it from {page_of(board_id)}; that keeps your files."
        )
    if version.startswith("9.0.") and "dc" in board["display"] and "cs" not in board["display"]:
        raise UserError(
            f"this is CircuitPython {version}, and a display without cs needs 9.1 or later. "
            f"Update it from {page_of(board_id)}; that keeps your files."
        )
    if "touch" in board and _has_little_heap(version, board_id):
        raise UserError(
            f"this is CircuitPython {version}, which leaves a Pico W too little memory for a touch "
            f"screen. Update it from {page_of(board_id)}; that keeps your files."
        )
    if major > NEWEST:
        print(f"warning: the game is untested on CircuitPython {major}.", file=sys.stderr)


def check_suits(identity: Identity, board: Board) -> None:
    check_version(identity.version, identity.board_id or board["board"][0], board)
    if identity.board_id not in board["board"]:
        fitting = _builds_for(identity)
        cure = f"Builds for it: {', '.join(fitting)}." if fitting else "It needs a board file."
        raise UserError(
            f"{board['name']} is for {' or '.join(board['board'])}, but this board is "
            f"{identity.board_id or 'unknown'}.\n{cure}"
        )
    is_rp2350 = microcontroller(identity.board_id).is_rp2350
    if is_rp2350 and identity.version.partition("-")[0] == "9.2.0":  # the first for that chip
        print(
            "warning: on a Pico 2 or any RP2350, CircuitPython 9.2.0 crashes at the first save. "
            f"Update it to 9.2.1 or later, from {page_of(identity.board_id)}",
            file=sys.stderr,
        )


def warn_of_little_heap(identity: Identity, bundle: Files) -> None:
    """A Pico W's radio takes the heap that the board would need to compile in mid-game."""
    if identity.board_id == "raspberry_pi_pico_w" and is_source(bundle):
        print(
            "warning: as source, the largest games may run out of memory on a Pico W.",
            file=sys.stderr,
        )
    if _has_little_heap(identity.version, identity.board_id):
        print(
            "warning: this CircuitPython leaves a Pico W little memory for a long Borromeo. For "
            f"40 KB more, update it from {page_of(identity.board_id)}; that keeps your files.",
            file=sys.stderr,
        )


def _builds_for(identity: Identity) -> list[str]:
    return [name for name in board_names() if identity.board_id in load_board(name)["board"]]
