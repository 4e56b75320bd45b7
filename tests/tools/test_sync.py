"""An install writes only what changed, survives interruption, and loses nothing."""

import itertools
import json
import zlib

import pytest

from quadrille_tools.bundle import files_in
from quadrille_tools.errors import UserError
from quadrille_tools.install.folder import Folder
from quadrille_tools.install.sync import MANIFEST, sync

OLD = {"code.py": b"old()", "quadrille/a.py": b"a = 1", "lib/gone/b.py": b"b", "lib/c.py": b"c"}
NEW = {"code.py": b"new()", "quadrille/a.py": b"a = 2", "quadrille/d/e.py": b"e", "lib/c.py": b"c"}


class Watched(Folder):
    """Notes the files that arrive, and loses power at a chosen step."""

    def __init__(self, root, steps=-1):
        super().__init__(root)
        self.arrived, self.steps = [], steps

    def _step(self):
        self.steps -= 1
        if self.steps == -1:
            raise KeyboardInterrupt

    def write(self, path, data):
        super().write(path, data[: len(data) // 2] if self.steps == 0 else data)
        self._step()

    def move(self, path, new_path):
        self._step()
        super().move(path, new_path)
        self.arrived.append(new_path)


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda descriptor: None)


def contents(root):
    return {name: path.read_bytes() for name, path in files_in(root) if name != MANIFEST}


def test_an_update_writes_what_changed_with_the_entry_point_last(tmp_path):
    sync(OLD, Folder(tmp_path))
    target = Watched(tmp_path)
    sync(NEW, target)
    assert target.arrived == ["quadrille/a.py", "quadrille/d/e.py", MANIFEST, "code.py"]
    assert contents(tmp_path) == NEW
    assert not (tmp_path / "lib/gone").exists()
    target = Watched(tmp_path)
    assert sync(NEW, target) == "0 written and verified, 5 up to date"
    assert target.arrived == []


def test_the_owners_files_are_kept_or_backed_up_and_the_owner_is_told(tmp_path, capsys):
    for name in ("code.py", "code.txt", "boot.py", "settings.toml", "quadrille"):
        (tmp_path / name).write_text("my " + name)
    sync(NEW, Folder(tmp_path))
    (tmp_path / "code.py").write_text("my second")
    sync(NEW, Folder(tmp_path))
    assert contents(tmp_path) == NEW | {
        "boot.py": b"my boot.py",
        "settings.toml": b"my settings.toml",
        "backup/code.py": b"my code.py",
        "backup/code.txt": b"my code.txt",
        "backup/quadrille": b"my quadrille",
        "backup-2/code.py": b"my second",
    }
    said = capsys.readouterr().out
    assert "Moved your code.py to backup/code.py." in said
    assert "Kept your boot.py and settings.toml." in said


def test_files_of_ours_that_the_owner_edited_are_theirs(tmp_path):
    sync(OLD, Folder(tmp_path))
    (tmp_path / "quadrille/a.py").write_text("edited")
    (tmp_path / "lib/gone/b.py").write_text("edited too")
    sync(NEW, Folder(tmp_path))
    kept = {"backup/quadrille/a.py": b"edited", "lib/gone/b.py": b"edited too"}
    assert contents(tmp_path) == NEW | kept


@pytest.mark.parametrize("before", [None, OLD])
def test_an_install_cut_at_any_step_is_mended_by_the_next(tmp_path, before):
    for steps in itertools.count():
        root = tmp_path / str(steps)
        root.mkdir()
        (root / "code.py").write_text("mine")
        if before:
            sync(before, Folder(root))
        try:
            sync(NEW, Watched(root, steps))
            break
        except KeyboardInterrupt:
            sync(NEW, Folder(root))
        assert contents(root) == NEW | {"backup/code.py": b"mine"}
    assert steps >= 8


@pytest.mark.parametrize("manifest", ["", "[1]", '{"code.py": 3}'])
def test_a_damaged_manifest_and_a_truncated_file_are_mended(tmp_path, manifest):
    sync(NEW, Folder(tmp_path))
    (tmp_path / MANIFEST).write_text(manifest)
    (tmp_path / "quadrille/a.py").write_text("a =")
    sync(NEW, Folder(tmp_path))
    assert contents(tmp_path) == NEW


def test_a_manifest_cannot_have_other_files_deleted(tmp_path):
    drive = tmp_path / "drive"
    (drive / "quadrille").mkdir(parents=True)
    names = ("notes.txt", "quadrille/../../outside.txt")
    for name in names:
        (drive / name).write_text("x")
    (drive / MANIFEST).write_text(json.dumps(dict.fromkeys(names, (1, zlib.crc32(b"x")))))
    sync(NEW, Folder(drive))
    assert all((drive / name).exists() for name in names)


def test_a_full_drive_is_left_untouched(tmp_path, monkeypatch):
    (tmp_path / "code.py").write_text("mine")
    monkeypatch.setattr(Folder, "space", lambda self: (2048, 512))
    with pytest.raises(UserError, match=r"too full.* 2 KB is free"):
        sync(NEW, Folder(tmp_path))
    assert contents(tmp_path) == {"code.py": b"mine"}


def test_a_file_that_reads_back_wrong_replaces_nothing(tmp_path):
    class Faulty(Folder):
        def write(self, path, data):
            super().write(path, data.swapcase())

    (tmp_path / "code.py").write_text("mine")
    with pytest.raises(UserError, match="did not read back"):
        sync(NEW, Faulty(tmp_path))
    assert (tmp_path / "code.py").read_text() == "mine"
    assert not (tmp_path / "quadrille/a.py").exists()
