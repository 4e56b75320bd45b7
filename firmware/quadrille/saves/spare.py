"""Keeps a copy of the memory on the drive while it is erased. See __init__.py.

The copy is written first and struck out afterwards, so only a power cut leaves one behind.
"""

import struct
from binascii import crc32

from quadrille.saves.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    Pieces = list[tuple[int, bytearray]]  # each after the place where it starts in the memory

SECTOR = 4096  # what the drive erases at once. The file's first is a margin; then comes the copy
BLOCK = 512  # less than a whole one would wait in a cache that only closing the file empties
PAGE = 496  # bytes of the memory in one block
# Where the page starts in the memory, its length, a memory's CRC, a serial number, and the page.
# No block may start with four 0xFF: a SAMD51 would take it to be erased.
LAYOUT = "<HHII496s"


def make_block(at: int, page: "Any", stamp: int, serial: int) -> bytes:
    body = struct.pack(LAYOUT, at, len(page), stamp, serial, page)
    return body + struct.pack("<I", crc32(body))


def copy_overlap(target: bytearray, at: int, data: "Any", start: int) -> None:
    """`target` stands for the memory from `at` on, and `data` for it from `start` on."""
    first, last = max(at, start), min(at + len(target), start + len(data))
    if first < last:
        target[first - at : last - at] = data[first - start : last - start]


def _pages(memory: "Any", pieces: "Pieces") -> "Iterator[tuple[int, bytearray]]":
    """The memory as it will be. The heap may have no room for it whole."""
    for at in range(0, len(memory), PAGE):
        page = memory[at : min(at + PAGE, len(memory))]
        for start, data in pieces:
            copy_overlap(page, at, data, start)
        yield at, page


def _write(store: Store, pieces: "Pieces") -> None:
    """Each leaves the list once it is written."""
    while pieces:
        start, data = pieces[0]
        if store.ring:
            store.ring.overwrite(start, data)
        else:
            store.memory[start : start + len(data)] = data  # type: ignore[index]
        pieces.pop(0)


def overwrite(store: Store, pieces: "Pieces") -> None:
    """A write that erases the memory, once for each piece. Once begun, it is finished."""
    drive: Any = store.drive
    file, blank, left = drive and drive.open(), bytes(BLOCK), list(pieces)
    try:
        if file:
            stamp = 0
            for _, page in _pages(store.memory, pieces):
                stamp = crc32(page, stamp)
            file.seek(SECTOR)
            for at, page in _pages(store.memory, pieces):
                file.write(make_block(at, page, stamp, 0))
            drive.sync()
        _write(store, left)
    except Exception:
        if len(left) == len(pieces):
            raise
        _write(store, left)
    except BaseException:  # Ctrl-C or a reload. The store cannot learn what was written
        _write(store, left)
        store.pending = b""
        raise
    finally:
        if 0 < len(left) < len(pieces):  # save no more, and let the next start put the copy back
            store.memory, store.pending, store.limit = b"", b"", 0
        elif file:
            file.seek(SECTOR)
            file.write(blank)
            drive.sync()
