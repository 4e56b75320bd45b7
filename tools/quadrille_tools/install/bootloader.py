"""Puts CircuitPython on a board that is in its bootloader, and waits for it to start."""

import contextlib
import os
import re
import time
from pathlib import Path

from quadrille_tools.boards import Board
from quadrille_tools.bundle.images import VERSION, Image, get_image, page_of
from quadrille_tools.errors import UserError
from quadrille_tools.install import discovery
from quadrille_tools.install.identity import (
    BOOT_LOG,
    BOOTLOADER_INFO,
    DOWNLOADS,
    check_version,
    ids_with_chip,
)

_CHIPS = {"RPI-RP2": "RP2040", "RP2350": "RP2350"}  # by the Board-ID that their boot ROMs give
_WAIT_SECONDS = 90  # the first start formats the drive, and Windows sets up a new device
_MOUNT_SECONDS = 20  # once its port is there


def install_circuitpython(
    drive: Path, board: Board | None, uf2: Path | None, yes: bool
) -> tuple[str | None, Path | None]:
    """`drive` is the bootloader's. Returns the board's new port or its new drive."""
    image = _agreed_image(drive, board, uf2, yes)
    old_ports, old_drives = set(discovery.serial_ports()), _circuitpy_drives(drive)
    _copy(image.path.read_bytes(), drive)
    print("Waiting for CircuitPython to start...", flush=True)
    deadline, port = time.monotonic() + _WAIT_SECONDS, None
    while time.monotonic() < deadline:
        if drives := _circuitpy_drives(drive) - old_drives:
            return None, min(drives)
        if not port and (ports := set(discovery.serial_ports()) - old_ports):
            deadline, port = time.monotonic() + _MOUNT_SECONDS, min(ports)
        time.sleep(0.25)
    if port:  # not every computer mounts a drive by itself
        return port, None
    raise UserError(
        f"the board at {drive} has not started CircuitPython. Plug it in again, with another "
        "cable if you can, and run this again."
    )


def _agreed_image(drive: Path, board: Board | None, uf2: Path | None, yes: bool) -> Image:
    if not board:
        raise UserError(
            f"the board at {drive} is in its bootloader, which cannot tell what board it is.\n"
            "Name your build with --board: `quadrille boards` lists them."
        )
    info = (drive / BOOTLOADER_INFO).read_text(encoding="utf-8", errors="replace")
    facts = dict(re.findall(r"^(Model|Board-ID): *([ -~]+)", info, re.MULTILINE))
    chip = _CHIPS.get(facts.get("Board-ID", "").strip())
    found = chip or facts.get("Model", "board")
    ids = ids_with_chip(board, chip)
    if not ids:
        raise UserError(
            f"{board['name']} is for {' or '.join(board['board'])}, and the {found} at {drive} "
            "is not that.\nCheck --board: `quadrille boards` lists the builds."
        )
    if not chip and not uf2:
        raise UserError(
            f"the {found} at {drive} is in its bootloader. Install CircuitPython as "
            f"{page_of(ids[0])} says, and run this again.\nOr name that page's file with --uf2."
        )

    image = get_image(ids, uf2, chip) if uf2 else None
    print(f"The {found} at {drive} is in its bootloader.")
    if image:
        check_version(image.version, image.board_id, board)
        print(f"It is to get CircuitPython {image.version} for {image.board_id}, from {uf2}.")
    else:
        print(f"It is to get CircuitPython {VERSION} for {ids[0]}.")
        print(f"For another board or version, add --uf2 and a file from {DOWNLOADS}")
        for other in ids[1:]:
            print(f"This build also suits {other}: {page_of(other)}")
        if ids[1:] and not yes:
            print("If that is your board, answer n: this file would lose its files and saves.")
    if not yes:
        _ask("This replaces the program on the board, and may erase its files and saves.")
    return image or get_image(ids, None, chip)


def _ask(warning: str) -> None:
    print(warning)
    try:
        answer = input("Go on? [y/N] ")
    except EOFError:
        print()
        answer = ""
    if answer.strip().lower() not in ("y", "yes"):
        raise UserError("nothing was changed. To go on, answer y, or add --yes.")


def _circuitpy_drives(bootloader: Path) -> set[Path]:
    """A computer may mount the new drive where the bootloader's was, or beside it."""
    nearby = [bootloader, *bootloader.resolve().parent.glob("CIRCUITPY*")]
    # CircuitPython writes its log before it shows its drive.
    drives = [each for each in nearby if os.path.isfile(each / BOOT_LOG)]
    return {each.resolve() for each in drives + discovery.drives_with(BOOT_LOG)}


def _copy(image: bytes, drive: Path) -> None:
    try:
        file = (drive / "firmware.uf2").open("wb")
    except OSError as error:
        raise UserError(
            f"could not write to {drive}: {error.strerror}. Plug the board in again, and run "
            "this again."
        ) from None
    # The board restarts at the last block, before the computer has finished with the file, so a
    # good copy may end in an error too. Only the new drive shows that it has worked.
    with contextlib.suppress(OSError), file:
        file.write(image)
        file.flush()
        os.fsync(file.fileno())
