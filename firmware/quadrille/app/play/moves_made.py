"""A match's moves, for a review to look through. Unlike a match, it changes and saves nothing."""

from quadrille.app.shell.screen import Route
from quadrille.games import new_game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from quadrille.app.play.match import Match
    from quadrille.games.base import Game


class MovesMade:
    def __init__(self, match: "Match") -> None:
        self.name, self._options = match.game.name, match.game.options
        self.seats, self.seed = match.seats, match.set_up.seed
        self.count, self.move = match.saved.at, match.saved.move

    def game_after(self, played: int) -> "Game":
        game = new_game(self.name, **self._options)
        self.go_to(game, played)
        return game

    def go_to(self, game: "Game", played: int) -> None:
        for _ in self.steps_to(game, played):
            pass

    def steps_to(self, game: "Game", played: int) -> "Iterator[None]":
        """As `go_to`, a move at a time."""
        while len(game.history) != played:
            if len(game.history) > played:
                game.undo()
            else:
                game.play(self.move(len(game.history)))
            yield None


def review_route(match: "Match", beneath: Route, retrying: bool = False) -> Route:
    """It shares its place with the route `beneath`, so that a zoom lasts."""
    made, shown = MovesMade(match), len(match.game.history)
    played = shown if shown < made.count else 0
    return Route(
        "review", beneath.place, name=made.name, made=made, played=played, retrying=retrying
    )
