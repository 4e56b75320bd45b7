"""Solves any game through its public interface: alpha-beta on win, draw and loss."""

import hashlib
import pickle
import sys
import time
from collections import Counter

from quadrille.games.base import Game

_MOST_REMEMBERED = 2_000_000  # positions; then the memory starts afresh
_LONGEST_GAME = 20_000


class OutOfTime(Exception):
    """The deadline has passed."""


def value_of(game: Game, deadline: float) -> int:
    """With best play: 1 if the first player wins, 0 for a draw, -1 if the second wins.

    `deadline` is a `time.time()`. After OutOfTime, `game` is left in mid-search.
    """
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _LONGEST_GAME))
    return _Search(game, deadline).value(-1, 1)


def _reads_history(game: Game) -> bool:
    """Whether the rules look at the moves so far, so that equal boards may play differently."""
    return any(
        "history" in getattr(getattr(member, "__code__", None), "co_names", ())
        for rules in type(game).__mro__
        if rules not in (Game, object)
        for member in vars(rules).values()
    )


class _Search:
    def __init__(self, game: Game, deadline: float) -> None:
        self.game, self.deadline = game, deadline
        # A position is whatever the rules keep. Their undo notes are no part of it.
        skipped = ("name", "options", "_notes", *(() if _reads_history(game) else ("history",)))
        self.skipped = frozenset(skipped)
        self.bounds: dict[bytes, tuple[int, int]] = {}
        self.refutations = (Counter[int](), Counter[int]())  # by player: how often a move was one

    def value(self, low: int, high: int) -> int:
        """Exact if it lies strictly between `low` and `high`, and otherwise a bound."""
        game = self.game
        mover = game.to_move
        if mover is None:
            return 0 if game.winner is None else 1 - 2 * game.winner
        if time.time() > self.deadline:
            raise OutOfTime
        state = [value for name, value in vars(game).items() if name not in self.skipped]
        key = hashlib.blake2b(pickle.dumps(state), digest_size=16).digest()
        least, most = self.bounds.get(key, (-1, 1))
        if least >= high or least == most:
            return least
        if most <= low:
            return most
        best = self._best_move(mover, low, high)
        if len(self.bounds) >= _MOST_REMEMBERED:
            self.bounds.clear()
        self.bounds[key] = (best if best > low else least, best if best < high else most)
        return best

    def _best_move(self, mover: int, low: int, high: int) -> int:
        game, refutations = self.game, self.refutations[mover]
        best = 1 if mover else -1
        for move in sorted(game.legal_moves(), key=refutations.__getitem__, reverse=True):
            game.play(move)
            value = self.value(low, high)
            game.undo()
            if mover:
                best, high = min(best, value), min(high, value)
            else:
                best, low = max(best, value), max(low, value)
            if low >= high:
                refutations[move] += 1
                break
        return best
