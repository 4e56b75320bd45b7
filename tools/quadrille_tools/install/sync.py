"""Brings a target's files into line with a bundle, and loses none of the owner's.

A manifest on the target lists what the last install wrote. Only a file that still matches it
is ever replaced or deleted; any other file in the way is moved into backup/.
"""

import itertools
import json
import re
import sys
import zlib
from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import NamedTuple, Protocol

from tqdm import tqdm

from quadrille_tools.bundle import ENTRY, Files
from quadrille_tools.errors import UserError

MANIFEST = "quadrille/manifest.json"
# Each file is written here and then renamed, so that none is ever left half written.
PARTIAL = "quadrille/partial.tmp"
BACKUP = "backup"
_RUNS_FIRST = "code.txt"  # CircuitPython would run this in place of code.py
_KEPT = ("boot.py", "settings.toml", "main.py")
_OUR_PATH = re.compile(r"code\.py|(quadrille|lib)(/\w[\w.-]*)+")


class Checksum(NamedTuple):
    size: int  # -1 for a folder
    crc: int

    @classmethod
    def of(cls, data: bytes) -> "Checksum":
        return cls(len(data), zlib.crc32(data))


FOLDER = Checksum(-1, 0)


class Target(Protocol):
    """Somewhere to install. Paths are relative, with "/" between folders."""

    def checksums(self, paths: Iterable[str]) -> dict[str, Checksum]:
        """For those of the paths that exist."""

    def read(self, path: str) -> bytes: ...

    def space(self) -> tuple[int, int]:
        """Free bytes, and the size of the blocks in which files take them up."""

    def write(self, path: str, data: bytes) -> None:
        """Like `move`, this makes missing folders and replaces a file that is there."""

    def move(self, path: str, new_path: str) -> None: ...

    def remove(self, path: str) -> None:
        """Also removes the file's folder, if that leaves it empty."""


def sync(bundle: Files, target: Target) -> str:
    """Install, saying what becomes of the owner's files. Returns a summary."""
    listed = _read_manifest(target)
    sums = {path: Checksum.of(data) for path, data in bundle.items()}
    files = {path: data for path, data in bundle.items() if path != ENTRY}
    files[MANIFEST] = json.dumps(sums, separators=(",", ":")).encode()
    files[ENTRY] = bundle[ENTRY]  # last, so that nothing starts before the rest is there
    folders = sorted({str(up) for path in files for up in PurePosixPath(path).parents[:-1]})
    found = target.checksums({*files, *listed, *folders, *_KEPT, _RUNS_FIRST, PARTIAL})

    changed = {path: data for path, data in files.items() if found.get(path) != Checksum.of(data)}
    ours = {
        path for path in found if path in (MANIFEST, PARTIAL) or found[path] == listed.get(path)
    }
    ours |= {path for path in changed if path in found and _is_start_of(found[path], files[path])}
    stale = sorted(ours - files.keys())
    new_folders = [folder for folder in folders if found.get(folder) != FOLDER]
    _check_space(target, changed, {path: found[path] for path in ours}, stale, len(new_folders))

    for path in stale:
        target.remove(path)
    if ENTRY in ours and ENTRY in changed:
        target.remove(ENTRY)  # the new manifest will not know it, should the install stop there
    for path in (*new_folders, _RUNS_FIRST):
        if path in found:
            _back_up(target, path)
    total = sum(map(len, changed.values()))
    with tqdm(total=total, unit="B", unit_scale=True, leave=False, disable=None) as progress:
        for path, data in changed.items():
            progress.set_postfix_str(path)
            target.write(PARTIAL, data)
            if target.checksums([PARTIAL]) != {PARTIAL: Checksum.of(data)}:
                raise UserError(
                    f"{path} did not read back as it was written. Run this again; if it recurs, "
                    "try another cable, or repair the drive."
                )
            if path in found and path not in ours:
                _back_up(target, path)
            target.move(PARTIAL, path)
            progress.update(len(data))
    if kept := [path for path in _KEPT if path in found]:
        print(f"Kept your {' and '.join(kept)}.")
    removed = f", {len(stale)} removed" if stale else ""
    return f"{len(changed)} written and verified, {len(files) - len(changed)} up to date{removed}"


def _read_manifest(target: Target) -> dict[str, Checksum]:
    if target.checksums([MANIFEST]).get(MANIFEST, FOLDER) == FOLDER:
        return {}
    try:
        entries = json.loads(target.read(MANIFEST)).items()
        return {path: Checksum(*each) for path, each in entries if _OUR_PATH.fullmatch(path)}
    except (ValueError, TypeError, AttributeError):
        return {}  # damaged: the worst that follows is a needless backup


def _is_start_of(found: Checksum, data: bytes) -> bool:
    """Is this a copy that was cut short? Then replacing it loses nothing."""
    return found == Checksum.of(data[: found.size])


def _check_space(
    target: Target, changed: Files, ours: dict[str, Checksum], stale: list[str], new_folders: int
) -> None:
    free, block = target.space()

    def room(size: int) -> int:
        return -(-size // block) * block

    # Folders grow as they fill: each name takes up to four entries of 32 bytes.
    used = (new_folders + 1) * block + 128 * len(changed.keys() - ours.keys())
    used -= sum(room(ours[path].size) for path in stale)
    peak = 0
    for path, data in changed.items():
        used += room(len(data))
        peak = max(peak, used)
        used -= room(ours[path].size) if path in ours else 0
    if peak > free:
        raise UserError(
            f"the drive is too full: the install needs {-(-peak // 1024)} KB, and "
            f"{free // 1024} KB is free.\n"
            "Move some files off it, empty the trash, and run this again."
        )


def _back_up(target: Target, path: str) -> None:
    for number in itertools.count(1):
        folder = BACKUP if number == 1 else f"{BACKUP}-{number}"
        place = PurePosixPath(folder, path)
        there = target.checksums(map(str, [place, *place.parents[:-1]]))
        if str(place) not in there and all(each == FOLDER for each in there.values()):
            target.move(path, str(place))
            tqdm.write(f"Moved your {path} to {place}.", file=sys.stdout)
            return
