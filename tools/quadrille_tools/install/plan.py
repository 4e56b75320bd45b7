"""Works out what an install must write, delete and move aside. It changes nothing itself.

A manifest on the target lists what `flash` wrote there. Only a file that still matches it is
ever deleted; any other file in the way is the owner's. An owner's game stays, and stays listed,
until a bundle brings it again.

Release 0.2.0 left files that are neither surely ours nor fit for backup/: all that lay in a game's
folder, passwords too, and all that it had written if it was cut before its manifest. These strays
are deleted once the computer has a copy.
"""

import json
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from quadrille_sim.drive import SPARE
from quadrille_tools.bundle import BOARD_DATA, ENTRY, OWNERS_NOTE, RESCUE, Files
from quadrille_tools.common.game_files import PRIVATE
from quadrille_tools.common.shelf import added_from_shelf
from quadrille_tools.install.shadows import GAMES, games_in, hiding_places, namesakes
from quadrille_tools.install.target import (
    FOLDER,
    Checksum,
    Target,
    folders_of,
    is_litter,
    litter_of,
    read_file,
)

MANIFEST = "quadrille/manifest.json"
# Each file is written here and then renamed, so that none is ever left half written.
PARTIAL = "quadrille/partial.tmp"
# There for as long as an install lasts. CircuitPython runs it in place of code.py.
NOTICE = "code.txt"
NOTICE_START = b"print('Pocket Quadrille is half installed. Run `quadrille flash` again.')\n"
_BUILD_IN_NOTICE = b"# The build: "  # its own file may be deleted long before it is written again
# Up to release 0.2.0 a manifest named no format, and could list a game's files that were written on
# the drive. So none of those is taken to match.
_FORMAT, _MATCHES_NOTHING = 2, Checksum(-2, 0)
# The first and the last file of the firmware that release 0.2.0 wrote.
LANDMARKS = ("quadrille/__init__.py", "quadrille/__init__.mpy", BOARD_DATA)
_OWNERS = ("boot.py", "settings.toml", "main.py")
_OUR_PATH = re.compile(r"code\.py|(quadrille|lib|games)(/[^./\\:][^/\\:]*)+")


@dataclass(frozen=True)
class Plan:
    writes: Files  # the manifest comes first
    deletions: dict[str, Checksum]  # of our files, including those that are then written afresh
    strays: list[str]  # those of the deletions that must first be copied
    old_folders: set[str]  # which those deletions leave empty
    in_the_way: list[str]  # the owner's files and folders
    manifest_size: int  # of the old one
    was_cut: bool  # the last install never finished, and its notice is still there
    present: set[str]  # all that lies in the folders concerned, in lower case
    remarks: list[str]  # on the owner's files that stay where they are
    summary: str


def manifest_of(sums: Mapping[str, Checksum]) -> bytes:
    return json.dumps({**sums, "format": _FORMAT}, separators=(",", ":"), sort_keys=True).encode()


def notice_for(bundle: Files) -> bytes:
    build = _BUILD_IN_NOTICE + bundle[BOARD_DATA] + b"\n" if BOARD_DATA in bundle else b""
    return NOTICE_START + build + bundle.get(RESCUE, b"")


def board_data_on(target: Target) -> bytes:
    """That of the installed build, or else of an install that was cut. Empty if there is none."""
    if data := read_file(target, BOARD_DATA):
        return data
    _, _, rest = read_file(target, NOTICE).partition(NOTICE_START + _BUILD_IN_NOTICE)
    return rest.partition(b"\n")[0]


def plan_install(bundle: Files, target: Target) -> Plan:
    games = games_in(bundle)
    wanted = {path: Checksum.of(data) for path, data in bundle.items()}
    spellings = {path.lower(): path for path in bundle}  # to a drive, A.txt and a.txt are one file
    was_cut = read_file(target, NOTICE).startswith(NOTICE_START)
    known, is_current = read_manifest(target)
    remains = set() if is_current else _remains_of_cut(bundle, target, known, was_cut)
    listed = {spellings.get(path.lower(), path): each for path, each in known.items()}
    other_games = {path: listed.pop(path) for path in [*listed] if games_in([path]) - games}
    for path in _libraries_to_keep(listed, bundle):
        other_games[path] = listed.pop(path)
    folders = folders_of([*bundle, MANIFEST])
    unwanted = hiding_places(bundle) | {*namesakes(games, target.names(GAMES))}
    # An edited file that the game's author has since deleted would still be used.
    unwanted |= {path for path in listed if games_in([path]) and path not in bundle}
    paths = {*bundle, *listed, *remains, *folders, *folders_of(listed), MANIFEST, PARTIAL}
    litter = {litter_of(path) for path in (*paths, NOTICE)}
    paths |= {*unwanted, *litter, *_OWNERS}
    # Most do not exist, and a board lists a folder far sooner than it looks for each.
    present = {
        f"{folder}/{name}".lstrip("/").lower()
        for folder in ("", *folders_of([*paths, *other_games]))
        for name in target.names(folder)
    }
    found = target.checksums(sorted(path for path in paths if path.lower() in present))
    for game in games & added_from_shelf():
        # Another game of its name is the owner's, even if we wrote it. It is moved aside whole.
        inside = {path for path in found if games_in([path]) == {game} and not is_litter(path)}
        if any(found[path] not in (FOLDER, wanted.get(path)) for path in inside):
            unwanted.add(home := f"{GAMES}/{game}")
            found = {
                path: each
                for path, each in found.items()
                if not path.startswith(home + "/") or is_private(path)  # which is a stray
            }
    files = {path for path in found if found[path] != FOLDER}
    if SPARE in files and SPARE in wanted and found[SPARE].size == wanted[SPARE].size:
        found[SPARE] = wanted[SPARE]  # the firmware writes in it, and it may hold the last moves

    writes = {path: data for path, data in bundle.items() if found.get(path) != wanted[path]}
    entries = dict(other_games)
    for path in bundle:
        # A game's file that is there already may be the only copy of work done on the drive, as
        # when --with names the drive's own folder. We did not write it, so it is not made ours.
        if path in writes or not games_in([path]):
            entries[path] = wanted[path]
        elif path in listed:
            entries[path] = listed[path]
    manifest = manifest_of(entries)
    if found.get(MANIFEST) != Checksum.of(manifest):
        writes = {MANIFEST: manifest} | writes

    ours = {path for path in files & listed.keys() if found[path] == listed[path]}
    ours |= {path for path in files & listed.keys() if not found[path].size}  # as a cut leaves it
    ours |= files & {PARTIAL, SPARE, *litter}
    strays = {path for path in listed if listed[path] == _MATCHES_NOTHING and path not in bundle}
    strays |= {path for path in remains if path in writes or path not in bundle}
    strays = (strays & files) - ours - {MANIFEST}
    ours |= strays
    deletions = {path: found[path] for path in ours if path in writes or path not in bundle}
    in_the_way = (found.keys() & {*unwanted, *writes}) | (files & folders)
    in_the_way -= ours | (files & {MANIFEST}) | ({NOTICE} if was_cut else set())

    # A folder that holds nothing but files of ours goes with them.
    old_folders = ({*folders_of(listed), *remains} - folders) & (found.keys() - files)
    accounted_for = {path.lower() for path in (*deletions, *old_folders)}
    in_use = folders_of(path for path in present - accounted_for if not is_litter(path))
    old_folders = {folder for folder in old_folders if folder.lower() not in in_use}
    in_the_way -= old_folders

    remarks = []
    kept = [path for path in _OWNERS if path in found]
    others = [name for name in target.names(GAMES) if name.lower() not in games]
    kept_games = [f"{GAMES}/{name}" for name in sorted(others) if not name.startswith(".")]
    for group in (kept, [path for path in kept_games if path not in in_the_way]):
        if group:
            remarks.append(f"Kept your {' and '.join(group)}.")
    for path, each in other_games.items():
        if each == _MATCHES_NOTHING and is_private(path) and path.lower() in present:
            remarks.append(f"An earlier release copied {path} here. Delete it before sharing.")
    if was_cut:
        missing = [path for path in other_games if path.lower() not in present]
        for game in sorted(games_in(missing)):
            remarks.append(f"Your {GAMES}/{game} is not all there. Install it again, with --with.")

    removed = len(deletions.keys() - writes.keys() - {PARTIAL, *litter})
    summary = f"{len(writes)} written and verified, {len(bundle) + 1 - len(writes)} up to date"
    return Plan(
        writes=writes,
        deletions=deletions,
        strays=sorted(strays),
        old_folders=old_folders,
        in_the_way=sorted(in_the_way),
        manifest_size=found[MANIFEST].size if MANIFEST in files else 0,
        was_cut=was_cut,
        present=present,
        remarks=remarks,
        summary=f"{summary}, {removed} removed" if removed else summary,
    )


def _libraries_to_keep(listed: Collection[str], bundle: Files) -> list[str]:
    """Those that came for the owner's code. This computer may lack that code, or the library."""
    if not bundle:  # everything is being removed
        return []
    notes = [path for path in listed if path.endswith(OWNERS_NOTE) and path not in bundle]
    starts = tuple(note.removesuffix(OWNERS_NOTE) + sign for note in notes for sign in "./")
    brought = {path.rpartition(".")[0] for path in bundle}
    return [p for p in listed if p.startswith(starts) and p.rpartition(".")[0] not in brought]


def is_private(path: str) -> bool:
    return path.rpartition("/")[2].lower() in PRIVATE


def read_manifest(target: Target) -> tuple[dict[str, Checksum], bool]:
    """Its entries, and whether it is later than release 0.2.0."""
    try:
        entries = json.loads(read_file(target, MANIFEST))
        is_current = "format" in entries
        return {
            path: Checksum(*each) if is_current or not games_in([path]) else _MATCHES_NOTHING
            for path, each in entries.items()
            if _OUR_PATH.fullmatch(path)
        }, is_current
    except (ValueError, TypeError, AttributeError):
        return {}, False  # missing or damaged: the worst that follows is a needless copy


def _remains_of_cut(
    bundle: Files, target: Target, listed: Collection[str], was_cut: bool
) -> set[str]:
    """The files and folders of an install that has no manifest, or lacks what its old one lists."""
    firmware = [path for path in listed if path == ENTRY or path.startswith("quadrille/")]
    landmarks = target.checksums(LANDMARKS)
    if not (landmarks or was_cut) or (
        firmware and len(target.checksums(firmware)) == len(firmware)
    ):
        return set()
    remains, folders = set(), ["quadrille"]
    for folder in folders:  # which grows
        inside = [f"{folder}/{name}" for name in target.names(folder) if not is_litter(name)]
        remains.update(inside)
        folders += inside  # a file has no names in it
    if BOARD_DATA in landmarks:  # the libraries came next, in either form
        for path in (path for path in bundle if path.startswith("lib/")):
            remains |= {path, *(re.sub(r"\.m?py$", end, path) for end in (".py", ".mpy"))}
    return remains
