"""Installs a bundle on a board in such an order that it may be cut at any moment.

1. A notice goes on, which the board runs in place of the game, and which says what has happened.
2. Every file of ours that is not to stay is deleted, and the owner's are moved out of the way.
3. The new manifest is written, and then the new files.
4. The notice is deleted.

So each file of ours always matches the manifest that is there, and is never taken for the owner's.
"""

import itertools
from collections.abc import Iterable

from tqdm import tqdm

from quadrille_tools.bundle import ENTRY, RESCUE, Files
from quadrille_tools.common.paths import data_folder
from quadrille_tools.common.text_files import printable
from quadrille_tools.common.writing import write_new
from quadrille_tools.errors import UserError
from quadrille_tools.install.plan import (
    LANDMARKS,
    MANIFEST,
    NOTICE,
    PARTIAL,
    is_private,
    notice_for,
    plan_install,
)
from quadrille_tools.install.space import check_space
from quadrille_tools.install.target import BACKUP, FOLDER, Checksum, Target, folders_of, is_litter


def sync(bundle: Files, target: Target) -> str:
    """Install, saying what becomes of the owner's files. Returns a summary."""
    if target.checksums([MANIFEST, PARTIAL]).keys() == {PARTIAL}:
        target.move(PARTIAL, MANIFEST)  # a rename deletes the old file first, and was cut there
    plan = plan_install(bundle, target)
    changes_anything = plan.writes or plan.deletions or plan.in_the_way
    notice = b""
    if changes_anything and not plan.was_cut:
        notice = notice_for(bundle)
    free, block = target.space()
    check_space(bundle, plan, len(notice), free, block)
    copy_strays(target, plan.strays)

    # A full drive must first make room for the notice. If that is cut, code.py reports the fault.
    last = (ENTRY, RESCUE, *LANDMARKS)
    deletions = sorted(plan.deletions, key=lambda path: (path != PARTIAL, path in last))
    while deletions and (deletions[0] == PARTIAL or target.space()[0] < len(notice) + 2 * block):
        target.remove(deletions.pop(0))
    blockers = {NOTICE, *folders_of([PARTIAL])}.intersection(plan.in_the_way)
    _back_up_and_tell(target, blockers)
    if notice:
        put(target, NOTICE, notice)
        target.flush()

    for path in deletions:
        target.remove(path)
    remove_emptied(target, plan.old_folders)
    _back_up_and_tell(target, {*plan.in_the_way} - blockers)
    target.flush()

    total = sum(map(len, plan.writes.values()))
    with tqdm(total=total, unit="B", unit_scale=True, leave=False, disable=None) as progress:
        for path, data in plan.writes.items():
            progress.set_postfix_str(printable(path))
            put(target, path, data)
            if path == MANIFEST:
                target.flush()
            progress.update(len(data))
    target.flush()
    if notice or plan.was_cut:
        target.remove(NOTICE)
        target.flush()
    for remark in plan.remarks:
        print(printable(remark))
    return plan.summary


def copy_strays(target: Target, paths: list[str]) -> None:
    """To the user's data folder, which is never shared with a bundle or a board."""
    kept = data_folder() / "kept"
    for path in paths:
        write_new(kept / path, target.read(path))
    if paths:
        what = paths[0] if len(paths) == 1 else f"{len(paths)} files"
        print(printable(f"Moved {what} of an earlier install to {kept}."), flush=True)
    for path in filter(is_private, paths):
        print(printable(f"If that install was shared, change any password in {path}."))


def remove_emptied(target: Target, folders: set[str]) -> None:
    """An empty folder would hide a module of its name."""
    for folder in sorted(folders, reverse=True):  # the inner ones first
        names = target.names(folder)
        if all(map(is_litter, names)):
            for name in names:
                target.remove(f"{folder}/{name}")
            target.remove(folder)


def back_up(target: Target, path: str) -> str:
    """Move a file or folder into the first backup folder that has room for it. Returns where."""
    for number in itertools.count(1):
        place = f"{BACKUP}/{path}" if number == 1 else f"{BACKUP}-{number}/{path}"
        there = target.checksums([place, *folders_of([place])])
        if place not in there and all(each == FOLDER for each in there.values()):
            break
    target.move(path, place)
    return place


def tell_of_backup(path: str, place: str) -> None:
    print(printable(f"Moved your {path} to {place}."), flush=True)


def _back_up_and_tell(target: Target, paths: Iterable[str]) -> None:
    for path in sorted(paths):
        if target.checksums([path]):  # or it has gone with its folder
            tell_of_backup(path, back_up(target, path))


def put(target: Target, path: str, data: bytes) -> None:
    target.write(PARTIAL, data)
    if target.checksums([PARTIAL]) != {PARTIAL: Checksum.of(data)}:
        raise UserError(
            f"{path} did not read back as it was written. Run this again; if it recurs, "
            "try another cable, or repair the drive."
        )
    target.move(PARTIAL, path)
