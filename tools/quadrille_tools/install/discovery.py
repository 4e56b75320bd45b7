"""Looks for boards among the computer's serial ports and drives, opening no port."""

import os
import string
import sys
from pathlib import Path

from serial.tools import list_ports

from quadrille_tools.errors import UserError
from quadrille_tools.install.identity import BOOT_LOG, BOOTLOADER_INFO, bootloader_error

# Adafruit, Raspberry Pi (which Pimoroni shares) and MicroPython.
_VENDORS = (0x239A, 0x2E8A, 0xF055)
_MOUNTS = (
    "Volumes/*",
    "media/*",
    "media/*/*",
    "run/media/*/*",
    "mnt/*",
    "mnt/chromeos/removable/*",
)


def serial_ports() -> list[str]:
    """The ports that are likely to be a board's console."""
    ports = [port for port in list_ports.comports() if "CDC2" not in (port.interface or "")]
    # Windows does not report the interface's name, so there the vendor has to do.
    named = [port for port in ports if (port.interface or "").startswith("CircuitPython")]
    return sorted(port.device for port in named or [p for p in ports if p.vid in _VENDORS])


def mount_points() -> list[Path]:
    if sys.platform == "win32":
        return [Path(f"{letter}:/") for letter in string.ascii_uppercase[3:]]
    return [path for place in _MOUNTS for path in Path("/").glob(place) if os.path.ismount(path)]


def drives_with(name: str) -> list[Path]:
    return sorted(drive for drive in mount_points() if os.path.isfile(drive / name))


def find_board() -> tuple[str | None, Path | None]:
    """The port and the drive of the one connected board. Either may be missing, but not both."""
    ports, drives = serial_ports(), drives_with(BOOT_LOG)
    if len(ports) > 1 or len(drives) > 1:
        raise several_boards([*ports, *drives])
    if not drives:
        for drive in drives_with(BOOTLOADER_INFO):
            raise bootloader_error(drive)
    if not ports and not drives:
        raise UserError(
            "no board found. Plug it in with a cable that carries data, not only power.\n"
            "If it is plugged in and runs CircuitPython, name its port with --port."
        )
    return next(iter(ports), None), next(iter(drives), None)


def several_boards(places: list[str | Path]) -> UserError:
    return UserError(
        f"more than one board is connected: {', '.join(map(str, places))}.\n"
        "Unplug the others, or choose one with --port."
    )
