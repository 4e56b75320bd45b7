"""Cuts the memory into entries, and checks them."""

from binascii import crc32

from quadrille.saves.store import HEADER, OPEN, PART, VALUES, Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

HEADING, PAST_GAME = 6, 7  # the kinds of the library's entries


def entries(log: "Any", at: int, checked: int = 0) -> "Iterator[tuple[int, bytes, int]]":
    """(kind, payload, end) up to the first damage. What ends by `checked` is known to be sound."""
    begun, last = b"", len(log) - 4
    while at <= last:
        end = at + log[at] + 2
        kind, payload = log[at + 1], log[at + 2 : end]
        if end > checked and (
            end > last + 2 or crc32(log[at:end]) & 0x7FFF != log[end] | log[end + 1] << 8
        ):
            return
        at = end + 2
        if kind == PART:
            begun += payload
        else:
            yield kind, begun + payload if begun else payload, at
            begun = b""


def _add_the_spare(store: Store, wears: bool) -> str:
    """Take in what only the drive holds. Returns the stamp of any copy that a cut left there."""
    file, stamp = store.drive and store.drive.read(), ""
    if file:
        file.seek(4096)  # where a copy starts: see spare.py, which is seldom worth loading
        if file.read(4) != bytes(4):
            from .recovery import put_back

            stamp = put_back(file, store.memory)
    if wears:
        from .ring import Ring

        store.ring = Ring(store.memory, file)
        store.memory = store.ring.memory
    if file:
        file.close()
    return stamp


def take_stock(store: Store, wears: bool) -> None:
    """At start-up: find the values, the open game's name and the end of the log."""
    stamp = _add_the_spare(store, wears)
    log = store.memory  # a copy would take a piece of heap that may be lacking after a fault
    header = bytes(log[0 : min(len(log), len(HEADER))])
    if header == HEADER:
        store.end = len(HEADER)
        for kind, payload, end in entries(log, store.end):
            if kind <= OPEN:
                _take(store, kind, bytes(payload))
            elif kind == HEADING and store.end == store.numbers("library", 1)[0]:
                break  # the log has grown right up to the library
            store.end = end
    elif len(header) > 3 and header[:3] == HEADER[:3]:
        store.newer = HEADER[3] < header[3] < 0xFF  # 0xFF is a header that a power cut left short
    library = store.numbers("library", 1)[0]
    limit = library if store.end <= library < len(log) and library else len(log)
    if _is_erased(log, store.end, limit):  # else the first save must be a rewrite
        store.limit = limit
    store.nearly_full = limit - len(log) // 32
    if stamp and store.values.get("copy") != stamp:
        store.set_values({"copy": stamp})


def _is_erased(log: "Any", start: int, end: int) -> bool:
    erased = b"\xff" * 512
    for at in range(start, end, len(erased)):
        if not erased.startswith(bytes(log[at : min(at + len(erased), end)])):
            return False
    return True


def _take(store: Store, kind: int, payload: bytes) -> None:
    try:
        if kind == VALUES:
            pairs = [line.split("=", 1) for line in payload.decode().split("\n")]
            store.values.update({key: value for key, value in pairs})  # noqa: C416
        elif kind == OPEN:
            store.current = payload.decode()
    except ValueError:
        pass  # a senseless entry costs nothing but itself
