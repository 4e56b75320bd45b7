"""Replaces a full log with the shortest that holds the same.

Room goes first to the moves that were already saved of games in progress, then to the values,
then to unfinished past games, then to newer moves, then to a later release's entries, and last to
the rest of the library.
"""

from quadrille.saves.library import Library, PastGame
from quadrille.saves.log import HEADING, PAST_GAME
from quadrille.saves.spare import copy_overlap, overwrite
from quadrille.saves.store import (
    CHECK,
    HEADER,
    MOVES,
    OPEN,
    SEEK,
    START,
    VALUES,
    SavedGame,
    Store,
    make_entry,
    pair,
)
from quadrille.saves.thinning import entry_size, size_of, thin_out

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from quadrille.saves.spare import Pieces

_SMALLEST_PIECE = 256  # of a new memory
_CHUNK = 240  # bytes of moves in one entry
_POINTER_SIZE = 17  # of the entry that says where the library starts
_SHORT = make_entry(VALUES, b"room=short")
_WORKED_OUT = ("library", "room")  # values that each snapshot sets afresh


def _game_entries(name: str, game: SavedGame, count: int, packed: bool = True) -> "Iterator[bytes]":
    """A game's first `count` moves; nothing if that is negative. Is it `packed` in the library?"""
    if count < 0:
        return
    yield make_entry(OPEN, name.encode()) + make_entry(START, game.set_up.encode())
    for start in range(0, 2 * count, _CHUNK):
        moves = game.data[start : min(start + _CHUNK, 2 * count)]
        yield make_entry(MOVES, pair(start // 2) + bytes(moves))
    if 0 < game.checked() <= count:
        yield make_entry(CHECK, game.check)
    if game.result and count == len(game):
        yield make_entry(SEEK, pair(count) + bytes((game.result, int(packed))))
    if game.at < count:
        yield make_entry(SEEK, pair(game.at))


def _library_entries(past: list[PastGame]) -> "Iterator[bytes]":
    headings: list[str] = []
    for game in past:
        if game.heading not in headings:
            headings.append(game.heading)
            yield make_entry(HEADING, game.heading.encode())
        yield make_entry(PAST_GAME, bytes((headings.index(game.heading),)) + game.packed)


class Snapshot:
    """What of a store fits a memory of some size."""

    def __init__(
        self, store: Store, library: Library, size: int, any_may_go: bool, tidy: bool = True
    ) -> None:
        """Without `any_may_go`, it `fits` only if all the unfinished past games do.

        Without `tidy`, no past game goes if there is room for them all.
        """
        self._library = library
        self._room, self._current = size - len(HEADER), store.current
        self.counts = dict.fromkeys(library.games, -1)  # of the moves that fit; -1: not the game
        names = sorted(library.games, key=lambda name: (name == store.current, name))
        over = [name for name in names if name != store.current and self._is_over(name)]
        playing = [name for name in names if name not in over]
        for name in playing:
            game = library.games[name]
            self._extend(name, -1 if game.kept is None else min(game.kept, len(game)))
        self.can_grow = self._take(len(store.current.encode()) + 4)
        may_say_short = self._take(len(_SHORT))
        values = store.values
        lines = [key + "=" + values[key] for key in sorted(values) if key not in _WORKED_OUT]
        self._lines = [line for line in lines if self._take(entry_size(len(line.encode())))]
        kept = [] if any_may_go else [game for game in library.past if not game.result]
        set_aside = size_of(kept) + _POINTER_SIZE if kept else 0
        self.fits = self._take(set_aside)
        for name in playing:
            self._extend(name, len(library.games[name]))
        self._unknown = [each for each in library.unknown if self._take(len(make_entry(*each)))]
        self.short = [name for name in playing if self.counts[name] < len(library.games[name])]
        self.lacks_values = len(self._lines) < len(lines)

        # A game that is over is in the library, so its place under Continue is a mere comfort.
        wanted = sum(self._game_size(name, len(library.games[name])) for name in over)
        past = library.past
        # A game that has just ended stays in the log alone, where it would take its room twice.
        self._in_log = self._has_just_ended(store.current)
        if self._in_log:
            del past[0]
        before = len(past)
        loose = [game for game in past if game.result or any_may_go]
        self._room += set_aside if self.fits else 0
        room = self._room - _POINTER_SIZE
        if tidy or size_of(past) > room:
            thin_out(past, loose, room, size, wanted, store.is_short_of_room())
        taken = size_of(past)
        self.dropped, self.library_start = before - len(past), size - taken
        self.pointer = str(self.library_start) if taken else "0" if self._in_log else ""
        self._room -= taken + _POINTER_SIZE if self.pointer else 0
        self.free = max(self._room, 0)
        # The log cannot take in more than this before the next rewrite, so the warning is in time.
        self.says_short = may_say_short and self.free < size // 8
        for name in over:
            count = len(library.games[name])
            if self._take(self._game_size(name, count)):
                self.counts[name] = count

    def _is_over(self, name: str) -> bool:
        game = self._library.games[name]
        return bool(game.result) and game.at == len(game)

    def _has_just_ended(self, name: str) -> bool:
        game, past = self._library.games.get(name), self._library.past
        if not (game and game.result and past and past[0].heading.startswith(name + " ")):
            return False
        is_whole = self.counts[name] == len(game) and self._room >= _POINTER_SIZE
        return is_whole and past[0].unpack().data == game.data

    def _take(self, size: int) -> bool:
        fits = size <= self._room
        self._room -= size if fits else 0
        return fits

    def _game_size(self, name: str, count: int) -> int:
        return sum(len(each) for each in _game_entries(name, self._library.games[name], count))

    def _extend(self, name: str, count: int) -> None:
        """Give a game room for as many as fit of its first `count` moves."""
        had = self._game_size(name, self.counts[name])
        while count > self.counts[name]:
            more = self._game_size(name, count) - had
            if self._take(more):
                self.counts[name] = count
            else:
                count -= (more - self._room + 1) // 2

    def _log(self) -> "Iterator[bytes]":
        """What matters most comes first, in case the power fails while it is written."""
        yield HEADER
        if self.pointer:
            yield make_entry(VALUES, f"library={self.pointer}".encode())
        if self.says_short:
            yield _SHORT
        for line in self._lines:
            yield make_entry(VALUES, line.encode())
        for name in sorted(self.counts, key=lambda name: (name != self._current, name)):
            packed = not (self._in_log and name == self._current)
            yield from _game_entries(name, self._library.games[name], self.counts[name], packed)
        if self.can_grow:  # else what is appended would go to the wrong game
            yield make_entry(OPEN, self._current.encode())
        for kind, payload in self._unknown:
            yield make_entry(kind, payload)

    def fill(self, image: "Pieces") -> int:
        """Make `image` the whole memory, and return where its log ends."""
        end = _copy(self._log(), image, 0)
        for at in range(end, self.library_start, 64):
            _copy([b"\xff" * min(64, self.library_start - at)], image, at)
        _copy(_library_entries(self._library.past), image, self.library_start)
        return end


def _copy(entries: "Iterable[bytes]", image: "Pieces", at: int) -> int:
    for entry in entries:
        for start, piece in image:
            copy_overlap(piece, start, entry, at)
        at += len(entry)
    return at


def _new_image(size: int) -> "Pieces":
    """In as few pieces as the heap allows. After long use it has much room, but no large piece."""
    most = size
    while True:
        try:
            return [(at, bytearray(min(most, size - at))) for at in range(0, size, most)]
        except MemoryError:
            most //= 2
            if most < _SMALLEST_PIECE:
                raise


def take(store: Store, library: Library | None = None) -> Snapshot:
    """For the store's own memory. A `library` stands in for its own, and keeps all that fits."""
    any_may_go = store.values.get("unfinished") == "may go"
    return Snapshot(store, library or Library(store), len(store.memory), any_may_go, not library)


def rewrite(store: Store, library: Library | None = None) -> bool:
    """Erases the memory. If it is False, or the heap runs out, the saves have not changed."""
    size = len(store.memory)
    image = _new_image(size)  # first, as the hardest to find room for
    if store.ring:  # it knows a memory by its checksum, so no two may be alike
        store.values["ring"] = str(store.ring.serial)
    snapshot = take(store, library)
    if not snapshot.fits:
        return False
    end, start = snapshot.fill(image), snapshot.library_start
    store.values["library"] = store.values.get("library", "0")  # so that setting it cannot fail
    overwrite(store, image)
    store.pending, store.end, store.limit = b"", end, start if snapshot.can_grow else 0
    store.nearly_full = start - min(size // 32, (start - end) // 4)
    store.values["library"] = snapshot.pointer
    if not snapshot.pointer:
        del store.values["library"]
    if snapshot.says_short:
        store.values["room"] = "short"
    else:
        store.values.pop("room", None)
    store.overflowed = snapshot.lacks_values or snapshot.short not in ([], [store.current])
    if store.current in snapshot.short:
        store.game.kept = snapshot.counts[store.current]
    return True
