"""Spares a memory that is erased at every write: what is appended goes to the drive instead.

Each save writes the log's last page to the next of a ring of slots, which all lie in different
sectors. The latest version of each page is passed over, so a cut costs only that save.
"""

from binascii import crc32

from quadrille.saves.recovery import read_block
from quadrille.saves.spare import BLOCK, PAGE, SECTOR, make_block, overwrite
from quadrille.saves.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Ring:
    def __init__(self, nvm: "Any", file: "Any") -> None:
        """`file` is open for reading, or is None."""
        self._nvm = nvm
        self.memory = nvm[0 : len(nvm)]  # a copy: as it would be, had every save gone there
        self._stamp = crc32(self.memory)  # a page belongs to the one nvm that it was added to
        self.pages: dict[int, int] = {}  # those that nvm lacks: each one's start, and its slot
        self.serial = self._slot = 0  # of the newest block
        first = 2 * SECTOR + len(nvm) // PAGE * BLOCK  # a sector on from the copy's last block
        self._places = range(first, file.seek(0, 2) - SECTOR + 1 if file else 0, SECTOR)
        serials: dict[int, int] = {}
        for slot, place in enumerate(self._places):
            at, page, stamp, serial = read_block(file, place) or (0, b"", None, 0)
            if serial > self.serial:
                self.serial, self._slot = serial, slot
            if stamp == self._stamp and serial > serials.get(at, 0):
                self.memory[at : at + len(page)] = page
                self.pages[at], serials[at] = slot, serial

    def append(self, store: Store, data: bytes, to_nvm: bool) -> None:
        """At the log's end. It goes to nvm if it must, and takes along all that nvm lacks."""
        drive: Any = store.drive
        end = store.end + len(data)
        self.memory[store.end : end] = data
        starts = range(store.end - store.end % PAGE, end, PAGE)
        has_slots = len(self.pages) + len(starts) + 1 < len(self._places)
        if to_nvm or not (has_slots and drive.open()):
            overwrite(store, [(0, self.memory)])
            return
        for at in starts:
            taken = [self._slot] + list(self.pages.values())
            while self._slot in taken:
                self._slot = (self._slot + 1) % len(self._places)
            self.serial += 1
            drive.file.seek(self._places[self._slot])
            drive.file.write(make_block(at, self.memory[at : at + PAGE], self._stamp, self.serial))
            drive.sync()
            self.pages[at] = self._slot

    def overwrite(self, start: int, data: "Any") -> None:
        if self.pages and len(data) < len(self.memory):  # nvm lacks some of the rest
            self._nvm[0 : len(self.memory)] = self.memory
        self._nvm[start : start + len(data)] = data
        if data is not self.memory:
            self.memory[start : start + len(data)] = data
        self._stamp = crc32(self.memory)
        self.pages.clear()
