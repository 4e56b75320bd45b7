"""The player's worst mistakes in a game, as positions to try again."""

from quadrille.app.play.mode import LOOK, ZOOM, Mode, Words
from quadrille.app.shell.job import Job
from quadrille.app.shell.keys import HINT, OK
from quadrille.app.shell.screen import Route

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from quadrille.app.play.moves_made import MovesMade
    from quadrille.app.shell.loop import Shell

    Verdict = tuple[bool, str]  # whether the move tried will do, and words for that


class Retry(Mode):
    def __init__(
        self,
        shell: "Shell",
        name: str,
        made: "MovesMade",
        mistakes: list[tuple[int, int, bool]],
        number: int = 0,
    ) -> None:
        """A mistake is its index among the moves, a better move, and whether that is proved."""
        super().__init__(shell)
        self._count, self._number = len(mistakes), number
        index, self._better, self._proved = mistakes[number]
        self.game, self.seats = made.game_after(index), made.seats
        self._mistake = made.move(index)
        self._verdict: Verdict | None = None

    def is_live(self) -> bool:
        return not (self._verdict or self.shell.job)

    def position_shown(self) -> None:
        if self.is_live():
            self.board.notice = "Do better than " + self.game.move_to_text(self._mistake)

    def banner(self) -> tuple[str, int | None]:
        if self._verdict and not self._verdict[0]:
            return "Not that one", None
        words = "Well done!" if self._verdict else f"Retry {self._number + 1} of {self._count}"
        return words, self.game.mover_of(-1) if self._verdict else self.game.to_move

    def words(self) -> Words:
        if not self._verdict:
            return Words("Checking..." if self.shell.job else "")
        will_do, words = self._verdict
        return Words(words, "next" if will_do else "retry")

    def actions(self) -> list[str]:
        return ([HINT] if self.is_live() else []) + [ZOOM, LOOK, "skip", "done"]

    def act(self, id: str) -> None:
        has_it = self._verdict and self._verdict[0]
        if id in ("done", "skip") or id == OK and has_it:
            self._move_on(id != "done" and self._number + 1 < self._count)
        elif id == OK and self._verdict:
            self.game.undo()
            self._verdict = None
            self.board.new_position()
        elif id == HINT and self.is_live():
            self.hint(self._better, "Hint: " + self._praise().lower())
        else:
            super().act(id)

    def _move_on(self, to_the_next: bool) -> None:
        if to_the_next:
            route = Route("retry", self.route.place, **self.route.fields)
            route.fields["number"] = self._number + 1
            self.shell.replace(route)
        else:
            self.shell.pop()

    def _praise(self) -> str:
        return "Proved better" if self._proved else "Likely better"

    def play(self, move: int) -> None:
        if move == self._better:
            self.resume((move, True, self._praise()))
        elif move == self._mistake:
            self.resume((move, False, "That was the mistake"))
        else:
            self.shell.run(Job(self.shell, self._check(move), "Checking"))

    def _check(self, move: int) -> "Iterator[tuple[int, bool, str] | None]":
        from quadrille.opponents.assessment import DEVICE_EFFORTS, appraiser, assess
        from quadrille.opponents.coach import copy_of

        appraise, copy = appraiser(self.game.name), (yield from copy_of(self.game))
        better, proved = yield from assess(copy, move, appraise, DEVICE_EFFORTS, {})
        if better is None:
            yield move, True, "Proved sound" if proved else "That looks fine"
        else:
            yield move, False, "Proved mistake too" if proved else "Likely mistake too"

    def resume(self, result: object) -> None:
        if isinstance(result, tuple):
            move, will_do, words = result
            self._verdict = will_do, words
            self.game.play(move)
            self.board.new_position(one_move_on=True)
            self.shell.sound("win" if will_do else "miss")
