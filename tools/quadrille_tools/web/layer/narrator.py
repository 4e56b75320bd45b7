"""Puts the screen into words: for a screen reader, a link and a record."""

from quadrille.app.play.ending import news_of_the_ladder
from quadrille.games import TITLES, new_game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from quadrille.app.play.match import Match
    from quadrille.app.shell.choices import Description

_MOST_NEWS = 6  # moves: a turn may be several


class Transcript:
    """Follows a match on a game of its own, since a move has a spelling only where it is legal."""

    def __init__(self, match: "Match") -> None:
        self.match = match
        self._game = new_game(match.game.name, **match.game.options)
        self._texts: list[str] = []
        self._seen: object = None

    def catch_up(self) -> bool:
        """True if there is anything new."""
        saved, game = self.match.saved, self._game
        played = bytes(saved.data[: 2 * saved.at])  # looking back does not shorten a game
        if played == self._seen:
            return False
        self._seen = played
        moves = [saved.move(index) for index in range(saved.at)]
        while game.history != moves[: len(game.history)]:
            game.undo()
            self._texts.pop()
        for move in moves[len(game.history) :]:
            self._texts.append(game.move_to_text(move))
            game.play(move)
        return True

    def written(self) -> "dict[str, Any]":
        game = self._game
        return {
            "name": game.name,
            "title": TITLES[game.name],
            "options": [(key, str(game.options[key])) for key, _, _ in game.OPTIONS],
            "moves": self._texts,
            "movers": [game.mover_of(index) for index in range(len(self._texts))],
            "isOver": game.to_move is None,
            "movesAgain": bool(game.history) and game.mover_of(-1) == game.to_move,
            "news": self._news(),
        }

    def _news(self) -> str:
        game, names = self._game, [seat.name for seat in self.match.seats]
        said, first = [], len(self._texts)
        if first:
            mover, earliest = game.mover_of(-1), max(0, first - _MOST_NEWS)
            while first > earliest and game.mover_of(first - 1) == mover:
                first -= 1
            said.append(f"{names[mover]} played {', '.join(self._texts[first:])}.")
        if game.to_move is not None:
            name = names[game.to_move]
            said.append("Your move." if name == "You" else f"{name} to move.")
        else:
            result = self.match.headline() + news_of_the_ladder(self.match)
            said.append(result if result.endswith("!") else result + ".")
        return " ".join(said)


def read_out(screen: "Description", on_square: str) -> str:
    """The chosen row or action; or else the cursor's square, what is on it, and the words."""
    chosen = screen.chosen
    if chosen:
        heading = f"{screen.title}: " if screen.title else ""
        words = [screen.words, chosen.label, chosen.value, chosen.detail]
        return heading + " ".join(each for each in words if each)
    square = f"{screen.cursor}: {on_square}" if on_square else screen.cursor
    return f"{square}. {screen.text}" if square else screen.text
