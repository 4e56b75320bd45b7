"""The seat whose moves are given, as in a lesson or a puzzle."""

from quadrille.app.play.seats import Seat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from quadrille.app.play.seats import Steps
    from quadrille.games.base import Game


class Script(Seat):
    is_person = False

    def __init__(self, name: str, next_move: "Callable[[], int]") -> None:
        super().__init__(name)
        self._next_move = next_move

    def choose(self, game: "Game", shortages: int = 0) -> "Steps":
        yield self._next_move()
