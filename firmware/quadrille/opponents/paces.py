"""The opponent for Paces: a selective search on weights learnt from self-play."""

from array import array

from quadrille.opponents.lookahead import POINT, Search, read_table
from quadrille.opponents.paces_board import WEIGHTS, PacesBoard

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from quadrille.games.paces import Rules
    from quadrille.opponents.dice import Dice

# For each level: the work of its search, and how far it may misjudge a move.
LEVELS = ((0, 3 * POINT), (1000, 5 * POINT // 4), (25000, POINT // 16))


def weights_offset(size: int) -> int:
    return (size - 4) * 2 * WEIGHTS


def think(game: "Rules", level: int, dice: "Dice") -> "Iterator[int | None]":
    weights = array("h", bytes(2 * WEIGHTS))
    read_table(__file__, "paces_weights.bin", weights_offset(game.size), weights)
    yield None
    reach, scope = bytearray(8 << 8), bytearray(8 << 8)
    read_table(__file__, "paces_moves.bin", 0, reach)
    read_table(__file__, "paces_moves.bin", len(reach), scope)
    yield None
    work, whim = LEVELS[level]
    # Searching the first start would only compare the same table's entries.
    search = Search(PacesBoard(game, weights, reach, scope), work if game.history else 0)
    yield None
    yield from search.run(whim, dice)
