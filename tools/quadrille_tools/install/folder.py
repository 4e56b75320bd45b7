"""A folder as the target of an install: a mounted CIRCUITPY drive, or any other."""

import contextlib
import os
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

from quadrille_tools.errors import UserError
from quadrille_tools.install.sync import FOLDER, Checksum
from quadrille_tools.paths import FIRMWARE_PACKAGE


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root
        if (root / "quadrille").resolve().is_relative_to(FIRMWARE_PACKAGE):
            raise UserError(f"{root} holds the firmware's source. Choose another folder.")

    def checksums(self, paths: Iterable[str]) -> dict[str, Checksum]:
        return {
            path: FOLDER if (self.root / path).is_dir() else Checksum.of(self.read(path))
            for path in paths
            if (self.root / path).exists()
        }

    def read(self, path: str) -> bytes:
        return (self.root / path).read_bytes()

    def space(self) -> tuple[int, int]:
        block = 1024 if sys.platform == "win32" else os.statvfs(self.root).f_frsize
        return shutil.disk_usage(self.root).free, block

    def write(self, path: str, data: bytes) -> None:
        with self._with_folder(path).open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
            if sys.platform == "linux":  # so that verifying reads the drive, not the cache
                os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)

    def move(self, path: str, new_path: str) -> None:
        (self.root / path).replace(self._with_folder(new_path))

    def remove(self, path: str) -> None:
        (self.root / path).unlink()
        if "/" in path:
            with contextlib.suppress(OSError):
                (self.root / path).parent.rmdir()

    def _with_folder(self, path: str) -> Path:
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        return self.root / path
