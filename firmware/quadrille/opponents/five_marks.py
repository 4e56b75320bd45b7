"""The opponent for Five Marks: a selective search on weights learnt from self-play."""

from array import array

from quadrille.opponents.five_marks_board import WEIGHTS, FiveMarksBoard
from quadrille.opponents.lookahead import POINT, Search, read_table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from quadrille.games.five_marks import Rules
    from quadrille.opponents.dice import Dice

# For each level: the work of its search, and how far it may misjudge a move.
LEVELS = ((0, POINT), (300, POINT // 4), (3000, POINT // 32))


def weights_offset(size: int, goal: int) -> int:
    return (3 * (size - 4) + goal - 3) * 2 * WEIGHTS


def think(game: "Rules", level: int, dice: "Dice") -> "Iterator[int | None]":
    weights = array("h", bytes(2 * WEIGHTS))
    read_table(__file__, "five_marks_weights.bin", weights_offset(game.size, game.goal), weights)
    yield None
    work, whim = LEVELS[level]
    search = Search(FiveMarksBoard(game, weights), work // (1 + _jumps_so_far(game)))
    yield None
    yield from search.run(whim, dice)


def _jumps_so_far(game: "Rules") -> int:
    if game.jumping < 0:
        return 0
    jumps = 1
    while jumps < len(game.history) and game.mover_of(-1 - jumps) == game.to_move:
        jumps += 1
    return jumps
