"""What a board says about itself, and whether a build suits it."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

from quadrille_tools.boards import Board, board_names, load_board
from quadrille_tools.errors import UserError

OLDEST, NEWEST = 9, 10  # the versions of CircuitPython that the firmware is written for
DOWNLOADS = "https://circuitpython.org/downloads"
BOOT_LOG = "boot_out.txt"
BOOTLOADER_INFO = "INFO_UF2.TXT"


@dataclass(frozen=True)
class Identity:
    version: str
    board_id: str
    uid: str  # the chip's serial number, in upper-case hex; empty if unknown


def bootloader_error(drive: Path) -> UserError:
    return UserError(
        f"the board at {drive} is in its bootloader. Copy CircuitPython's UF2 from {DOWNLOADS} "
        "onto that drive, wait for CIRCUITPY to appear, and run this again."
    )


def identify_drive(drive: Path) -> Identity:
    """Read the log that CircuitPython writes at power-on."""
    if (drive / BOOTLOADER_INFO).is_file():
        raise bootloader_error(drive)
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


def check_suits(identity: Identity, board: Board) -> None:
    major = int(identity.version.split(".")[0])
    if major < OLDEST:
        raise UserError(
            f"the board has CircuitPython {identity.version}, and the game needs {OLDEST} or "
            f"{NEWEST}. Update it from {DOWNLOADS}; that keeps your files."
        )
    if identity.board_id not in board["board"]:
        fitting = [name for name in board_names() if identity.board_id in load_board(name)["board"]]
        cure = f"Builds for it: {', '.join(fitting)}." if fitting else "It needs a board file."
        raise UserError(
            f"{board['name']} is for {' or '.join(board['board'])}, but this board is "
            f"{identity.board_id or 'unknown'}.\n{cure}"
        )
    if major > NEWEST:
        print(f"warning: the game is untested on CircuitPython {major}.", file=sys.stderr)
