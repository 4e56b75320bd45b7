"""Checks the memory in a backup, and fits it to the page's. `quadrille restore` can do more."""

from quadrille.saves.library import Library
from quadrille.saves.log import entries
from quadrille.saves.snapshot import Snapshot
from quadrille.saves.store import HEADER, Store

_ERASED = b"\xff"
_SECTOR = 4096  # every board's memory is a whole number of these


def fitted(memory: bytes, size: int) -> tuple[bytearray, int]:
    """A memory of `size` bytes, and how many past games it lacks. ValueError if it is unsound."""
    store = Store(bytearray(memory))
    if store.newer:
        raise ValueError("a later release wrote it")
    if not memory.startswith(HEADER):
        raise ValueError("it holds no saves")
    if len(memory) % _SECTOR or not _is_whole(memory, store):
        raise ValueError("it seems damaged. `quadrille restore` can tell what is left")
    if len(memory) == size:
        return bytearray(memory), 0
    snapshot, image = Snapshot(store, Library(store), size, any_may_go=True), bytearray(size)
    if snapshot.short or snapshot.lacks_values:
        raise ValueError(f"its games in progress and settings need more than {size} bytes")
    snapshot.fill([(0, image)])
    return image, snapshot.dropped


def _is_whole(memory: bytes, store: Store) -> bool:
    """Whether there is nothing but the log, erased bytes and the library, each to its end."""
    library = end = store.numbers("library", 1)[0] or len(memory)
    for _, _, entry_end in entries(memory, library):
        end = entry_end
    is_first_half = store.end == len(memory) == _SECTOR  # of a larger memory
    return end == len(memory) and not (memory[store.end : library].strip(_ERASED) or is_first_half)
