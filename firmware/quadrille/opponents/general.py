"""The opponent of any game that has none of its own. It knows only the public interface.

Half of the work goes into looking ahead, which finds forced wins and, in a game with a
score, the best lead. Random games then choose among the moves that came out level.
"""

from quadrille.games.base import Game
from quadrille.opponents.dice import Dice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

# By level: (work, deepest look ahead). A position costs _VISIT, plus one for each of its
# moves, since listing them is the only cost that shows from outside a game.
_LEVELS = ((900, 1), (3400, 2), (11000, 16))
_VISIT = 8
_PAUSE = 32  # work between yields
_LONGEST_PLAYOUT = 40
_WIN = 1 << 20  # beyond any lead in score


class _Search:
    def __init__(self, game: Game, dice: Dice) -> None:
        self.game = type(game)(game.name, game.options)
        self.player = game.to_move or 0
        self.dice = dice
        self.work = 0
        self.paused_at = 0
        self.guessed = False  # whether a look ahead has stopped short of the game's end

    def spend(self, work: int) -> bool:
        """Count some work. True when it is time to yield."""
        self.work += work
        if self.work - self.paused_at < _PAUSE:
            return False
        self.paused_at = self.work
        return True

    def value(self) -> int:
        """How the copy stands for us. A win is worth more the sooner it comes."""
        game = self.game
        if game.to_move is None:
            if game.winner is None:
                return 0
            return (_WIN - len(game.history)) * (1 if game.winner == self.player else -1)
        self.guessed = True
        score = game.score()
        if not score:
            return 0
        self.work += _VISIT // 2
        return score[self.player] - score[1 - self.player]

    def look(self, first: int, depth: int, low: int, limit: int) -> "Generator[None, None, int]":
        """Alpha-beta after the move `first`. Values up to `low` are not told apart.

        The result means nothing if the work reaches `limit`.
        """
        game, high = self.game, _WIN
        stack: list[tuple[list[int], int, int]] = []  # untried moves, and the bounds so far
        game.play(first)
        while True:
            if self.spend(_VISIT):
                yield None
            if game.to_move is not None and len(stack) + 1 < depth and self.work < limit:
                moves = game.legal_moves()
                self.work += len(moves)
            else:
                value = self.value()
                while True:
                    game.undo()
                    if not stack:
                        return value
                    moves, low, high = stack.pop()
                    if game.to_move == self.player:
                        value = low = max(low, value)
                    else:
                        value = high = min(high, value)
                    if moves and low < high and self.work < limit:
                        break
            stack.append((moves, low, high))
            game.play(moves.pop())

    def best_ahead(
        self, moves: list[int], deepest: int, limit: int
    ) -> "Generator[None, None, list[int]]":
        """The moves that do best in the deepest look ahead that the work allows."""
        best = moves
        for depth in range(1, deepest + 1):
            self.guessed = False
            top = -_WIN
            leaders: list[int] = []
            for move in moves:
                # The first pass is always finished, so that a win in one is never missed.
                value = yield from self.look(move, depth, top - 1, limit)
                if depth > 1 and self.work >= limit:
                    return best
                if value > top:
                    top, leaders = value, []
                if value == top:
                    leaders.append(move)
            best = leaders
            if abs(top) > _WIN // 2 or not self.guessed:
                break
            moves.remove(best[0])
            moves.insert(0, best[0])  # a good move first makes the next pass cheaper
        return best

    def playout(self, move: int) -> "Generator[None, None, int]":
        """Play on at random after `move`: 2 for a win or a lead, 1 if level, else 0."""
        game, played = self.game, 1
        game.play(move)
        self.work += _VISIT
        while game.to_move is not None and played < _LONGEST_PLAYOUT:
            moves = game.legal_moves()
            game.play(moves[self.dice.below(len(moves))])
            played += 1
            if self.spend(_VISIT + len(moves)):
                yield None
        value = self.value()
        for _ in range(played):
            game.undo()
            if self.spend(_VISIT // 4):
                yield None
        return 1 + (value > 0) - (value < 0)


def think(game: Game, level: int, dice: Dice) -> "Iterator[int | None]":
    moves = game.legal_moves()
    if len(moves) > 1:
        search = _Search(game, dice)
        for move in game.history:
            search.game.play(move)
            if search.spend(_VISIT):
                yield None
        for i in range(1, len(moves)):  # ties go to the first move, so shuffle
            j = dice.below(i + 1)
            moves[i], moves[j] = moves[j], moves[i]
            if search.spend(1):
                yield None
        work, deepest = _LEVELS[level]
        limit = search.work + work
        moves = yield from search.best_ahead(moves, deepest, limit - work // 2)
        # Each round of playouts drops the worse half of the moves.
        moves = moves[:32]
        points = [0] * len(moves)
        while len(moves) > 1 and search.work < limit:
            rounds = 1
            while 1 << rounds < len(moves):
                rounds += 1
            end, played = search.work + (limit - search.work) // rounds, 0
            while search.work < (end if played % len(moves) == 0 else limit) or not played:
                i = played % len(moves)
                points[i] += yield from search.playout(moves[i])
                played += 1
            order = sorted((-points[i], i) for i in range(len(moves)))[: (len(moves) + 1) // 2]
            moves, points = [moves[i] for _, i in order], [points[i] for _, i in order]
    yield moves[0]
