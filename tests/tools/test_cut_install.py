"""An install may be cut at any write. The board then says so, and the next install mends it."""

import errno
import json
from collections import Counter

import pytest

from quadrille_sim.drive import SPARE
from quadrille_tools.boards import load_board
from quadrille_tools.bundle import BOARD_DATA, RESCUE, make_bundle
from quadrille_tools.install.plan import MANIFEST, NOTICE, NOTICE_START, PARTIAL, board_data_on
from quadrille_tools.install.space import DriveFull
from quadrille_tools.install.sync import sync
from quadrille_tools.install.target import FOLDER, Checksum, folders_of

BLOCK = 512
OWNERS = {"code.py": b"mine", "code.txt": b"mine too", "settings.toml": b"secret"}
KEPT = {"backup/code.py": b"mine", "backup/code.txt": b"mine too", "settings.toml": b"secret"}
SOURCE = {"code.py": b"go()", "quadrille/a.py": b"a", "quadrille/b/c.py": b"c", "lib/d.py": b"d"}
COMPILED = {"code.py": b"go()", "quadrille/a.mpy": b"A", "quadrille/b/c.mpy": b"C", RESCUE: b"?"}
NEWER = COMPILED | {"code.py": b"run()", "quadrille/a.mpy": b"A2", "quadrille/b.mpy": b"B"}
del NEWER["quadrille/b/c.mpy"]  # its folder, were that left behind, would hide b.mpy
GAME = {"games/nim/rules.py": b"rules", "games/nim/view.py": b"view"}


def blocks(size):
    return -(-size // BLOCK) * BLOCK


class Drive:
    """A FAT drive in memory. `cuts` has a copy of it for each moment at which a cable could go."""

    def __init__(self, files, size=1 << 20):
        self.files, self.size, self.cuts = dict(files), size, None
        self.folders = dict.fromkeys(folders_of(files), BLOCK)  # a listing never shrinks
        self.names_in = Counter()

    def copy(self):
        twin = Drive({}, self.size)
        twin.files, twin.folders = dict(self.files), dict(self.folders)
        twin.names_in = Counter(self.names_in)
        return twin

    def checksums(self, paths):
        there = [path for path in paths if path in self.files or path in self.folders]
        return {p: FOLDER if p in self.folders else Checksum.of(self.files[p]) for p in there}

    def names(self, folder):
        start = folder + "/" if folder else ""
        inside = (p[len(start) :] for p in (*self.files, *self.folders) if p.startswith(start))
        return [name for name in inside if "/" not in name]

    def read(self, path):
        return self.files[path]

    def space(self):
        used = sum(self.folders.values()) + sum(blocks(len(data)) for data in self.files.values())
        return self.size - used, BLOCK

    def write(self, path, data):
        self._add(path, data[: len(data) // 2])
        self.files[path] = data
        if self.space()[0] < 0:
            raise OSError(errno.ENOSPC, "full")

    def move(self, path, new_path):
        if new_path in self.files:  # as CircuitPython's os.rename does
            self.remove(new_path)
        self._make_folders(new_path)
        self._list(path, -1)
        self._add(new_path, self.files.pop(path))

    def remove(self, path):
        assert not self.names(path) if path in self.folders else path in self.files
        self.files.pop(path, None)
        self.folders.pop(path, None)
        self._list(path, -1)
        self._changed()

    def flush(self):
        pass

    def _make_folders(self, path):
        for folder in sorted(folders_of([path]) - self.folders.keys()):
            self.folders[folder] = BLOCK
            self._list(folder, 1)
            self._changed()

    def _add(self, path, data):
        self._make_folders(path)
        self._list(path, path not in self.files)
        self.files[path] = data
        self._changed()

    def _list(self, path, change):
        folder, _, name = path.rpartition("/")
        self.names_in[folder] += change * 32 * (1 + -(-len(name) // 13))
        if folder:
            self.folders[folder] = max(self.folders[folder], blocks(64 + self.names_in[folder]))

    def _changed(self):
        if self.cuts is not None:
            self.cuts.append(self.copy())


def cuts_of(bundle, drive):
    drive.cuts = []
    sync(bundle, drive)
    return drive.cuts


def assert_mended(drive, bundle, kept):
    sync(bundle, drive)
    del drive.files[MANIFEST]
    assert drive.files == bundle | kept
    assert drive.folders.keys() == folders_of(drive.files)


@pytest.mark.parametrize("before", [None, SOURCE, COMPILED], ids=["bare", "source", "compiled"])
@pytest.mark.parametrize("cut", [SOURCE, NEWER], ids=["source", "newer"])
def test_two_cuts_at_any_writes_and_then_any_install_leave_exactly_that(before, cut):
    drive = Drive(OWNERS)
    if before:
        sync(before, drive)
    once = cuts_of(cut, drive)
    assert once or before == cut
    for each in once:
        for twice in [each.copy(), *cuts_of(COMPILED, each)]:
            for bundle in (SOURCE, NEWER):
                assert_mended(twice.copy(), bundle, KEPT)


@pytest.mark.parametrize("before", [None, SOURCE], ids=["bare", "source"])
def test_after_any_cut_the_board_runs_the_old_program_the_new_one_or_the_notice(before):
    drive = Drive({"code.py": b"mine"})
    if before:
        sync(before, drive)
    old = dict(drive.files)
    notices = 0
    for each in cuts_of(NEWER, drive):
        if NOTICE in each.files:
            assert each.files[NOTICE] == NOTICE_START + NEWER[RESCUE]
            notices += 1
        else:
            assert old.items() <= each.files.items() or NEWER.items() <= each.files.items()
    assert notices > 10


def test_after_any_cut_the_build_is_still_known():
    drive = Drive({})
    sync(COMPILED | {BOARD_DATA: b'{"name":"mine","test_card":true}'}, drive)
    for each in cuts_of(NEWER | {BOARD_DATA: b'{"name":"mine"}'}, drive):
        assert json.loads(board_data_on(each))["name"] == "mine"


@pytest.fixture(scope="module")
def forms():
    board = load_board("pico_lcd_1_3")
    return make_bundle(board, "10.2.1"), make_bundle(board)


def least_size(bundle, drive):
    """Of a drive on which this install is not refused."""
    refused, taken = 0, 1 << 21
    while taken - refused > BLOCK:
        trial = drive.copy()
        trial.size = (refused + taken) // 2
        try:
            sync(bundle, trial)  # which must then not run out of room
            taken = trial.size
        except DriveFull:
            assert trial.files == drive.files
            refused = trial.size
    return taken


def test_the_real_source_cut_at_any_write_on_the_tightest_drive_is_mended_by_either_form(forms):
    compiled, source = forms
    drive = Drive(OWNERS)
    sync(compiled, drive)
    drive.size = least_size(source, drive)
    cuts = cuts_of(source, drive)
    assert len(cuts) > 2 * len(source)
    assert drive.space()[0] < 16 * 1024  # so nothing that fits with room to spare is refused
    for each in cuts:
        for bundle in forms:
            assert_mended(each.copy(), bundle, KEPT)


def test_a_drive_with_no_room_even_for_the_notice_takes_a_smaller_install(forms):
    compiled, source = forms
    drive = Drive({})
    sync(source, drive)
    drive.size -= drive.space()[0]
    assert_mended(drive, compiled, {})


def test_a_game_that_a_cut_left_incomplete_is_named(capsys):
    for each in cuts_of(COMPILED | GAME, Drive({})):
        is_partial = len(each.files.keys() & GAME.keys()) == 1
        sync(COMPILED, each.copy())
        said = capsys.readouterr().out
        assert not is_partial or "games/nim is not all there" in said
        assert_mended(each, COMPILED | GAME, {})
        capsys.readouterr()


def cuts_of_release_0_2_0(before, bundle):
    """It deleted what was stale, and wrote the files, then a manifest, and code.py last."""

    def manifest(files):
        return json.dumps({path: Checksum.of(data) for path, data in files.items()}).encode()

    drive = Drive({"settings.toml": b"secret"} | before)
    if before:
        drive.write(MANIFEST, manifest(before))
    drive.cuts = []
    for path in sorted(before.keys() - bundle.keys()):
        drive.remove(path)
    files = bundle | {MANIFEST: manifest(bundle)}
    for path in sorted(files, key=lambda path: path == "code.py"):
        drive.write(PARTIAL, files[path])
        drive.move(PARTIAL, path)
    return drive.cuts


def release_0_2_0(ending):
    names = [f"quadrille/{name}{ending}" for name in ("__init__", "a", "b/c", "gone/e")]
    return dict.fromkeys([*names, BOARD_DATA, f"lib/d{ending}"], b"old") | {"code.py": b"old()"}


@pytest.mark.parametrize("before", [{}, release_0_2_0(".mpy")], ids=["bare", "compiled"])
def test_what_a_cut_left_of_release_0_2_0_is_not_taken_for_the_owners(
    before, tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    for each in cuts_of_release_0_2_0(before, release_0_2_0(".py")):
        for twice in [each.copy(), *cuts_of(SOURCE, each)]:
            assert_mended(twice, SOURCE, {"settings.toml": b"secret"})
    assert "Moved your" not in capsys.readouterr().out
    assert (tmp_path / "kept/quadrille/gone/e.py").read_bytes() == b"old"  # in case it was edited


def test_the_spare_file_is_kept_with_what_the_firmware_wrote_and_replaced_if_cut_short(forms):
    compiled, drive = forms[0], Drive({})
    sync(compiled, drive)
    drive.files[SPARE] = used = drive.files[SPARE][:-5] + b"moves"
    assert sync(compiled, drive).startswith("0 written")
    assert drive.files[SPARE] == used
    drive.files[SPARE] = used[:5000]
    sync(compiled, drive)
    assert (drive.files[SPARE], "backup" in drive.folders) == (compiled[SPARE], False)
