"""Who makes a side's moves: a person, or a level of the computer. script.py has a third kind."""

from quadrille.opponents import LEVELS, RUNG, think

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from quadrille.games.base import Game

    Steps = Iterator[int | None]  # None while it works, and the move last


def spelt_out(level: str) -> str:
    return level.replace(RUNG, RUNG + " ")


class Seat:
    """As it stands, a person's."""

    is_person = True
    searches = False

    def __init__(self, name: str) -> None:
        self.name = name

    def choose(self, game: "Game", shortages: int = 0) -> "Steps | None":
        """None when a person picks. `shortages` says how often memory has run out for this move."""
        return None

    def is_slow(self, game: "Game") -> bool:
        """Is it worth searching ahead for this seat, while a person picks?"""
        return False


class Computer(Seat):
    is_person = False
    searches = True

    def __init__(self, level: str, seed: int) -> None:
        super().__init__(level[0].upper() + spelt_out(level)[1:])
        self.level, self.seed = level, seed

    def is_slow(self, game: "Game") -> bool:
        if self.level in LEVELS:
            return self.level == "hard"
        from quadrille.opponents.ladder import mixture

        return "hard" in mixture(game.name, self.level)

    def choose(self, game: "Game", shortages: int = 0) -> "Steps":
        """The first shortage has cleared the heap. Each one after it costs a level."""
        weaker = max(0, shortages - 1)
        if self.level in LEVELS:
            level = LEVELS.index(self.level) - weaker
            steps = think(game, LEVELS[level], self.seed) if level >= 0 else game.legal_moves()
        else:
            from quadrille.opponents.ladder import think_on_rung

            steps = think_on_rung(game, self.level, self.seed, weaker)
        for move in steps:
            if move is not None and not game.is_legal(move):
                raise ValueError(f"{game.name}'s opponent chose the illegal move {move}")
            yield move
