"""A game's lesson, a step at a time: pages to read, and moves to make on the board."""

from quadrille.app.play.mode import Mode, Words
from quadrille.app.play.script import Script
from quadrille.app.play.seats import Seat
from quadrille.app.shell.keys import BACK, OK, STEPS
from quadrille.app.shell.loop import Shell
from quadrille.app.shell.screen import Route
from quadrille.games import lesson_path
from quadrille.loader import Briefly
from quadrille.views.lesson import Example, Step, read_steps
from quadrille.views.shapes import SIDE_NAMES

_REPLY_MS = 600


class Lesson(Mode):
    panel = "caption"

    def __init__(self, shell: Shell, name: str, index: int = 0) -> None:
        super().__init__(shell)
        self._name = name
        try:
            self.count = sum(1 for _ in read_steps(lesson_path(name)))
        except ValueError as error:
            raise ValueError(f"{name}'s lesson.txt, {error}")
        if not self.count:
            raise ValueError(f"{name}'s lesson.txt has no page")
        self.step = self._step_at(index)
        try:
            self.example = Example(name, self.step.example)
        except ValueError as error:
            raise self._blame(error)
        self.game = self.example.game
        with Briefly():  # a game may load more of itself to read moves
            self._begin_step(index)

    def _blame(self, error: ValueError) -> ValueError:
        return ValueError(f"{self._name}'s lesson.txt, line {self.step.number}: {error}")

    def _step_at(self, index: int) -> Step:
        """Steps are read again each time: kept, they would lie scattered all over a small heap."""
        steps = enumerate(read_steps(lesson_path(self._name)))
        (step,) = [step for at, step in steps if at == index]
        return step

    def _begin_step(self, index: int) -> None:
        self.index = self.route.fields["index"] = index
        try:
            self.example.seek(self.step.start)
        except ValueError as error:
            raise self._blame(error)
        self._pupil = self.game.to_move or 0
        self.seats = [Script(name, self.example.next_move) for name in SIDE_NAMES]
        self.seats[self._pupil] = Seat("You")
        self._pages: list[str] = []  # the one on screen first. The board's panel cuts them
        self._said = ""  # what stands in their place once the task is done
        self._done = not self.has_task()

    def _turn_to(self, index: int) -> None:
        if index == self.count:
            self.shell.pop()
        elif (step := self._step_at(index)).example != self.step.example:  # it needs a new board
            self.shell.replace(Route("lesson", name=self._name, index=index))
        else:
            self.step = step
            self._begin_step(index)
            self.board.new_position()

    def has_task(self) -> bool:
        return self.step.kind not in ("", "credit")

    def _is_at_task(self) -> bool:
        """A task starts on the step's last page."""
        return not self._done and len(self._pages) == 1

    def is_live(self) -> bool:
        return self._is_at_task() and self.step.kind != "try"

    def position_shown(self) -> None:
        board, step = self.board, self.step
        if not self._pages:
            self._pages = board.panel.pages(step.words)  # type: ignore[union-attr]
        self._misses, self.picks_are_given = 0, not self.is_live()
        try:
            if self.is_live():
                self._wanted = self.example.next_move()
            elif self._is_at_task():  # without arrows, the cursor could not reach such a cell
                board.picker.point_at(step.picks(board.view))
        except ValueError as error:
            raise self._blame(error)
        if self.is_picking():
            board.picker.offer()
            if step.kind == "play":
                board.light(self._wanted, blink=True)
        elif self.is_live():
            is_in_sight = board.grid.cells.port.slot(board.view.picks(self._wanted)[-1]) >= 0
            self.pause = _REPLY_MS if is_in_sight else 0
        elif step.marked and len(self.game.history) <= step.start and not self._is_at_task():
            if self.game.to_move is not None:
                board.picker.offer()
            board.grid.cursor_hidden = True  # the markers, but no cursor

    def words(self) -> Words:
        message = self._said or self._pages[0]
        if self.has_task() and self._done and self.game.winner == self._pupil:
            verdict = self.board.view.verdict()
            message = "You win!\n" + verdict.replace(SIDE_NAMES[self._pupil], "You")
        if not self._is_at_task():
            return Words(message, "next", "skip")
        return Words(message, "try" if self.step.kind == "try" else "ok", "skip")

    def act(self, id: str) -> None:
        if id == BACK:
            self.shell.pop()
        elif self._is_at_task():
            if id == OK and self.step.kind == "try":
                self._try()
        elif STEPS.get(id, 0) < 0:
            self._turn_to(max(0, self.index - 1))
        elif (id == OK or id in STEPS) and len(self._pages) > 1:
            self._pages.pop(0)
            self.board.new_position()
        elif id == OK or id in STEPS:
            self._turn_to(self.index + 1)

    def resume(self, result: object) -> None:
        if self.is_live():  # else a shortage of memory has put the step back to its start
            super().resume(result)

    def _try(self) -> None:
        reason = self.board.picker.refusal()
        if not reason:
            raise self._blame(ValueError("the move to try is not refused"))
        self._said, self._done = "No: " + reason, True
        self.board.refuse()

    def refused(self, reason: str) -> None:
        self._miss("No: " + reason)

    def picked(self, move: int) -> None:
        view = self.board.view
        if sorted(view.picks(move)) == sorted(view.picks(self._wanted)):
            self.play(self._wanted)  # a line may be drawn from either end
        elif self.step.kind == "win" and self._wins(move):
            self.play(move)
        else:
            self.board.picker.offer()
            self.board.refuse()
            self._miss("Not that one. Try again.")

    def _wins(self, move: int) -> bool:
        self.game.play(move)
        won = self.game.winner == self._pupil
        self.game.undo()
        return won

    def _miss(self, words: str) -> None:
        """After two, the cursor is put on the move: OK alone gets through any lesson."""
        self._misses += 1
        self.board.notice = words
        if self._misses > 1:
            self.board.light(self._wanted, point=True, blink=True)
            self.board.notice, self.picks_are_given = "Here is the move. Play it.", True

    def play(self, move: int) -> None:
        game, step = self.game, self.step
        game.play(move)
        self.sound_move()
        self.board.new_position(one_move_on=True)
        self._done = game.to_move is None or step.kind == "play" and len(game.history) >= step.stop
        if self._done and game.winner != self._pupil:  # a win stays, to be seen
            if self.index + 1 < self.count:
                self._turn_to(self.index + 1)
            else:
                self._said = "Well done."
