"""The heap's one owner: how much room each thing needs, and all unloading of code.

Code lives in the heap. To load some, import it inside a function. It is freed once this module
has forgotten it and nothing else refers to it, and the next import loads it again.
docs/architecture.md gives the rules.
"""

import gc
import sys

# CircuitPython compiles `_NAME = const(n)` to the number itself, which then takes no heap and no
# look-up. To other Pythons it is a plain call.
const = int

# Bytes of free heap, for `has_room`.
_TO_LOAD_A_SEARCH = const(33000)  # an opponent's code, and its buffers
_FOR_NAMES_TWICE = const(20000)  # see `let_the_name_table_grow`
_TO_SEARCH = const(12000)  # once the code is loaded
TO_PONDER = 24000  # a second copy of the game, and a search that does not hold up the keys
FOR_A_SNAPSHOT = 28000  # of the saves: see saves/snapshot.py
FOR_A_LARGE_TILE = 100000  # at the start: see display/direct.py
FOR_A_NEW_SCREEN = 35000  # beside the board's code, which is otherwise dropped
FOR_A_LESSON = 26000  # beside that code and the game beneath, since a lesson searches nothing
_LARGE_PIECE = const(2048)  # holds a list of 512 moves
TO_SPARE = 45000  # between screens. With less, nothing is kept merely to save time
_PIECES_TO_FILL = const(20)  # a Pico's heap. A larger one need not be taken whole
_NAME_TABLE = const(7600)  # what it gains when it doubles, or a little less
# Names that are sure to fill that table: once a board's code is loaded, and at any time.
_FILLERS_FOR_A_BOARD, _FILLERS = 260, 520

_GAMES = "quadrille.collection."
_BOARD = ("quadrille.app.board.", "quadrille.display.board.")
_DRAWING = _BOARD + ("quadrille.views.base", "quadrille.views.boards.")
# What one screen leaves for the next, which would take 0.3 s to load it again.
_MATCH = "quadrille.app.play.match"
_MATCHES = (_MATCH, "quadrille.app.play.mode", "quadrille.app.play.seats")
_LISTS = (
    "quadrille.app.menus.listing",
    "quadrille.app.shell.choices",
    "quadrille.app.routes",
    "quadrille.games.options",
)
_SHARED = _DRAWING + _MATCHES + (_GAMES, "quadrille.app.shell.job") + _LISTS

# The names of the modules that were loaded at these two moments.
_at_start: list[str] = []
_with_the_screen: list[str] = []
_kept_for_names: list[int] = []  # a list, since clearing one frees its memory there and then
_in_the_last_area: list[list[int]] = []


def has_room(wanted: int) -> bool:
    """True where Python does not say how much is free, as on a desktop."""
    if not hasattr(gc, "mem_free") or gc.mem_free() >= wanted:
        return True
    gc.collect()
    return bool(gc.mem_free() >= wanted)


def room_to_search() -> bool:
    loaded = "quadrille.opponents.dice" in sys.modules  # which every search uses
    return has_room(_TO_SEARCH if loaded else _TO_LOAD_A_SEARCH)


def _starts_with(name: str, prefixes: tuple[str, ...]) -> bool:
    for prefix in prefixes:  # noqa: SIM110  (any() takes three times as long on a board)
        if name.startswith(prefix):
            return True
    return False


def _forget(name: str) -> None:
    del sys.modules[name]
    package, _, child = name.rpartition(".")
    if hasattr(sys.modules.get(package), child):
        delattr(sys.modules[package], child)


def _loaded_since(before: list[str]) -> list[str]:
    """Our modules that are not among those. Packages hold next to nothing, so they stay."""
    new = [name for name in sys.modules if name not in before and name.startswith("quadrille.")]
    return [name for name in new if not hasattr(sys.modules[name], "__path__")]


def forget_since(before: list[str]) -> None:
    for name in _loaded_since(before):
        _forget(name)


class Briefly:
    """What is imported within `with Briefly():` lasts only as long as it is in use."""

    def __enter__(self) -> None:
        self._before = list(sys.modules)

    def __exit__(self, *_: object) -> None:
        forget_since(self._before)


def note_the_start() -> None:
    """What is loaded now stays for good."""
    _at_start[:] = _with_the_screen[:] = list(sys.modules)
    if hasattr(gc, "mem_free") and has_room(TO_SPARE):
        _kept_for_names.extend([0] * ((_NAME_TABLE + 800) // 4))


def take_the_whole_heap() -> None:
    """CircuitPython adds an area to its heap only when a collection has not freed enough.

    A game that nearly fills the areas in use would collect several times a move, at 20 ms each. So
    fill the heap once, and keep a few bytes of the last piece: an area that is not empty stays.
    """
    if _in_the_last_area or not hasattr(gc, "mem_free"):
        return
    pieces: list[list[int]] = [[]]
    try:
        while len(pieces) < _PIECES_TO_FILL:
            pieces.append([0] * 2000)  # 8 KB
    except MemoryError:
        pass
    last = pieces[-1]
    while pieces:
        pieces.pop().clear()
    last.extend(range(8))  # CircuitPython frees an area whose first 16 bytes alone are in use
    _in_the_last_area.append(last)


def note_the_screen() -> None:
    """A screen is up. What is loaded from now on was asked for, as an opponent is."""
    _with_the_screen[:] = list(sys.modules)


def forget_extras() -> None:
    """All that was asked for since the screen came up."""
    if _with_the_screen:
        forget_since(_with_the_screen)


def forget_screen() -> None:
    """The screen that was left, and its extras."""
    forget_extras()
    for name in _loaded_since(_at_start):
        if not _starts_with(name, _SHARED):
            _forget(name)


def forget_lists() -> None:
    """Before a board comes up."""
    for name in _LISTS:
        if name in sys.modules:
            _forget(name)


def forget_match() -> None:
    """For a review or a lesson that has no match beneath it."""
    if _MATCH in sys.modules and not has_room(TO_SPARE):
        _forget(_MATCH)


def large_pieces(count: int) -> list[bytearray]:
    """As many as there are, to hold while code loads, which would otherwise cut them all up.

    A long game then has a piece for each of its two lists of moves, and a board one for its cells.
    """
    pieces: list[bytearray] = []
    try:
        while len(pieces) < count:
            pieces.append(bytearray(_LARGE_PIECE))
    except MemoryError:
        pass
    return pieces


def forget_drawing() -> None:
    """All that only draws, to make room for a search or a list."""
    # CircuitPython's collector takes any leftover on the stack for a reference. Through a module's
    # names, one such leftover would keep all of the board's code. This loop needs no heap, and so
    # comes first: there may be none left.
    for name in sys.modules if sys.implementation.name == "circuitpython" else ():
        if _starts_with(name, _BOARD):
            sys.modules[name].__dict__.clear()
    for name in list(sys.modules):
        # A game's view.py, or a part of it such as view_squares.py.
        is_a_view = name.startswith(_GAMES) and ".view" in name[len(_GAMES) :]
        if is_a_view or _starts_with(name, _DRAWING):
            _forget(name)
    note_the_screen()
    gc.collect()


def forget_games() -> None:
    """For when no game is open: each one's rules, view and opponent."""
    for name in sorted(sys.modules, reverse=True):  # a package after its modules
        if name.startswith(_GAMES):
            _forget(name)


def let_the_name_table_grow(may_wait: bool = False, most: int = _FILLERS_FOR_A_BOARD) -> None:
    """CircuitPython keeps every name that it has met, in a table that doubles when it is full.

    In any game that soon takes 8 KB in one piece, which a busy heap may never have again. So the
    piece is kept from the start, and handed over here, by filling the table with a few more names.
    That takes 0.1 s, so it `may_wait` for the picture if there is room for both piece and table.
    """
    if not _kept_for_names or may_wait and has_room(_FOR_NAMES_TWICE):
        return
    free = gc.mem_free()  # type: ignore[attr-defined]
    try:
        for number in range(most):
            hasattr(sys, str(number))
            if number % 20 == 0 and gc.mem_free() < free - _NAME_TABLE:  # type: ignore[attr-defined]
                break  # it has found a piece by itself
    except MemoryError:
        _kept_for_names.clear()
        hasattr(sys, str(number))
    _kept_for_names.clear()


def forget_everything() -> None:
    """All that can go, which leaves the heap much as it was at the start."""
    forget_drawing()
    forget_games()
    if _at_start:
        forget_since(_at_start)
    gc.collect()
    let_the_name_table_grow(most=_FILLERS)
