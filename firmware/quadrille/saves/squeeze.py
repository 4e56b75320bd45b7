"""Makes room in a full log when there is too little heap for a snapshot.

A move saved by itself takes 8 bytes, and in a run 2. Joining runs changes nothing that the log
says, and can be done to as little of its end as there is a buffer for.
"""

from quadrille.saves.log import entries
from quadrille.saves.spare import overwrite
from quadrille.saves.store import CHECK, HEADER, MOVES, Store, make_entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_LEAST_BUFFER, _LEAST_GAIN, _LONGEST_RUN = 128, 32, 240


def _joined(store: Store, start: int) -> "Iterator[bytes]":
    run = b""  # the payload of an entry of moves: an index, then the moves
    check = b""  # the latest entry of that kind within the run, which supersedes the others
    for log, begin, end in (
        (store.memory, start, store.end),
        (store.pending, 0, len(store.pending)),
    ):
        for kind, payload, after in entries(log, begin, end):
            if after > end:  # the library's
                break
            if run and kind == CHECK:
                check = make_entry(kind, payload)
                continue
            moves = kind == MOVES and len(payload) > 2 and not len(payload) & 1
            if run and moves and len(run) < _LONGEST_RUN:
                after_run = (run[0] | run[1] << 8) + len(run) // 2 - 1
                if payload[0] | payload[1] << 8 == after_run:
                    run += payload[2:]
                    continue
            if run:
                yield make_entry(MOVES, run) + check
            run, check = bytes(payload) if moves else b"", b""
            if not moves:
                yield make_entry(kind, payload)
    if run:
        yield make_entry(MOVES, run) + check


def rewrite(store: Store) -> bool:
    """Saves what is pending, at the cost of an erase, or else does nothing and is False."""
    size = store.limit - len(HEADER)
    while store.end and store.limit:
        start = len(HEADER)
        for _, _, after in entries(store.memory, start, store.end):
            if store.limit - start <= size:
                break
            start = after
        try:
            return _replace(store, start, bytearray(store.limit - start))
        except MemoryError:
            size //= 2
            if size < _LEAST_BUFFER:
                raise
    return False


def _replace(store: Store, start: int, buffer: bytearray) -> bool:
    used = 0
    for entry in _joined(store, start):
        if used + len(entry) + _LEAST_GAIN > len(buffer):
            return False
        buffer[used : used + len(entry)] = entry
        used += len(entry)
    if not store.pending and start + used + _LEAST_GAIN > store.end:
        return False
    for at in range(used, len(buffer)):
        buffer[at] = 0xFF
    overwrite(store, [(start, buffer)])
    store.end, store.pending = start + used, b""
    return True
