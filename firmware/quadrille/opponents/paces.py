"""The opponent for Paces: takes the move that does most for its row and column."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from quadrille.games.paces import Rules
    from quadrille.opponents.dice import Dice

_NOISE = (12, 5, 2)


def think(game: "Rules", level: int, dice: "Dice") -> "Iterator[int | None]":
    yield None
    size, start, sign = game.size, game.at[game.to_move or 0], -1 if game.to_move else 1
    best = -1
    for move in game.legal_moves():
        value = dice.below(_NOISE[level])
        if game.at[0] >= 0:
            paces = abs(move // size - start // size) + abs(move % size - start % size)
            for line in (move // size, size + move % size):
                lead = sign * game.lead[line]
                value += paces + 4 * (lead <= 0 < lead + paces)
        best = max(best, value << 7 | move)
    yield best & 127
