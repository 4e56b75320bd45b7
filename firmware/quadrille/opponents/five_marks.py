"""The opponent for Five Marks: lands where it is nearest to winning a square."""

from quadrille.games.five_marks import STOP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from quadrille.games.five_marks import Rules
    from quadrille.opponents.dice import Dice

_NOISE = (12, 5, 2)


def think(game: "Rules", level: int, dice: "Dice") -> "Iterator[int | None]":
    yield None
    mine = game.marks[game.to_move or 0]
    best = -1
    for move in game.legal_moves():
        value = 0 if move == STOP else 1 + 3 * mine[move >> 1] + dice.below(_NOISE[level])
        best = max(best, value << 7 | move)
    yield best & 127
