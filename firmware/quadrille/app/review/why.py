"""Plays out what follows a mistake, or the better move, and ends by saying what came of it."""

from quadrille.app.play.mode import Mode, Words
from quadrille.app.play.seats import Seat
from quadrille.app.shell.keys import BACK, OK, STEPS
from quadrille.opponents.lines import Line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from quadrille.app.play.moves_made import MovesMade
    from quadrille.app.play.seats import Steps
    from quadrille.app.shell.loop import Shell
    from quadrille.games.base import Game

_RETRIES_OF_A_LINE = 2  # when memory runs out. After more, the line ends where it is


class _Coach(Seat):
    is_person = False
    searches = True

    def __init__(self, name: str, line: Line) -> None:
        super().__init__(name)
        self._line = line

    def choose(self, game: "Game", shortages: int = 0) -> "Steps":
        from quadrille.opponents.assessment import appraiser

        yield (yield from self._line.next_move(game, appraiser(game.name)))


class Why(Mode):
    pause = 900

    def __init__(
        self,
        shell: "Shell",
        name: str,
        made: "MovesMade",
        index: int,
        better: int | None,
        proved: bool,
        moves: list[int] | None = None,
        has_ended: bool = False,
    ) -> None:
        """The line begins with the move at `index`, or with a `better` one in its place.

        `moves` are those of it that have been found so far.
        """
        super().__init__(shell)
        self.game, self._index, self._is_better = made.game_after(index), index, better is not None
        self._moves = moves or [made.move(index) if better is None else better]
        self._mover = self.game.to_move or 0
        people = [side for side in (0, 1) if made.seats[side].is_person]
        self._you = people[0] if len(people) == 1 else self._mover
        self._line = Line(proved, len(self._moves) - 1)
        self.seats = [_Coach(seat.name, self._line) for seat in made.seats]
        for move in self._moves:
            self.game.play(move)
        has_ended |= self.route.shortages > _RETRIES_OF_A_LINE
        self._goes_on = not has_ended and self._line.goes_on(self.game)

    def _shown(self) -> int:
        return len(self.game.history) - self._index

    def is_live(self) -> bool:
        return self._shown() == len(self._moves) and self._goes_on

    def _is_at_end(self) -> bool:
        return self._shown() == len(self._moves) and not self.is_live()

    def position_shown(self) -> None:
        super().position_shown()
        self.route.fields.update(
            moves=self._moves, proved=self._line.proved, has_ended=not self._goes_on
        )
        self._said = self.seats[self.game.mover_of(-1)].name + ": " + self.last_move_text()
        if self._is_at_end():
            from quadrille.views.upshot import upshot

            gainer = self._mover if self._is_better else 1 - self._mover
            self._said = "and " + upshot(self.board.view, self._index, self._you, gainer)
            self.board.notice = ""

    def banner(self) -> tuple[str, int | None]:
        game = self.game
        if not self._is_at_end():
            return "What follows", None
        if not (self._line.proved and game.to_move is None):
            return "Likely, not proved", None
        if game.winner is None:
            return "Proved: a draw", None
        return "Proved: " + ("you win" if game.winner == self._you else "they win"), game.winner

    def words(self) -> Words:
        return Words(self._said, "find" if self._is_better else "best", "back", "step")

    def tick(self) -> int:
        state = super().tick()
        if self.shell.job:
            self.shell.job.any_key_stops = True
        return state

    def act(self, id: str) -> None:
        shown = self._shown()
        if id in (OK, BACK):
            self.shell.pop(self.words().ok if id == OK else None)
        elif STEPS.get(id, 0) < 0 and shown > 1:
            self.game.undo()
            self.board.new_position()
        elif STEPS.get(id, 0) > 0 and shown < len(self._moves):
            self.game.play(self._moves[shown])
            self.board.new_position()

    def play(self, move: int) -> None:
        self._moves.append(move)
        self.game.play(move)
        self._goes_on = self._line.goes_on(self.game)
        self.board.new_position(one_move_on=True)
        self.sound_move()
