"""A match on screen: playing it, its result, and stepping back through it."""

from quadrille.app import commentary
from quadrille.app.keys import BACK, HINT, OK, STEPS
from quadrille.app.loader import lesson_path, view_class
from quadrille.app.match import Match
from quadrille.app.picker import Picker
from quadrille.app.shell import IDLE, WAITING, WORKING, Page, Shell
from quadrille.app.status import Status
from quadrille.app.table import Table
from quadrille.app.thinker import Thinker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from quadrille.views.shapes import Shape

_REPLY_MS, _DEMO_MS, _PASS_MS = 300, 600, 900  # the least time before the computer moves


class Screen(Page):
    def __init__(self, shell: Shell, match: Match, after_demo: "tuple[Any, ...]" = ()) -> None:
        super().__init__(shell)
        canvas, shell.shown = shell.canvas, []
        self.match, self._after_demo = match, after_demo
        self.view = view_class(match.game.name)(match.game, canvas.mono)
        self.picker = Picker(self.view, shell.keys.has_arrows)
        self._status = Status(canvas.width, canvas.height, shell.font)
        self.table = Table(canvas, self.view, self.picker, self._status.board)
        self.actions: list[str] = []  # the strip of actions, while it is open
        self.chosen = 0
        self.reviewing = False
        self._warned = False
        self._settle(False)

    def close(self) -> None:
        self.table.close()
        self.shell.shown = []

    def _settle(self, one_move_on: bool) -> None:
        """Take in a new position, and hand it to whoever moves next."""
        match, shell = self.match, self.shell
        self.view.sync()
        self.picker.clear()
        self._thinker: Thinker | None = None
        self.notice = commentary.forced_pass(match, self.view)
        self._last, self._dots = match.last_move_text(), ""
        self._players = self._status.players(
            commentary.player_names(match), match.game.score(), match.game.to_move
        )
        self.table.position_changed(one_move_on)
        if match.game.to_move is None:
            self.reviewing = False
            match.count_result()
        elif match.computers_turn() and not self.reviewing:
            pause = _PASS_MS if self.notice else _DEMO_MS if self._after_demo else _REPLY_MS
            self._thinker = Thinker(match, match.set_up.level, pause)
        elif not self.reviewing:
            self.picker.offer()
        shell.stale = True

    def play(self, move: int) -> None:
        match = self.match
        tune: tuple[int, ...] = (587 if match.game.to_move else 784,)
        match.play(move)
        self._settle(True)
        self.shell.sound(*(commentary.result_tune(match) if match.game.to_move is None else tune))

    def tick(self) -> int:
        thinker = self._thinker
        if self.table.advance():
            self.shell.stale = True
        if self.match.saved.kept is not None and not (self._warned or self._after_demo):
            self.notice = f"Memory full: saved to move {self.match.saved.kept}"
            self._warned = self.shell.stale = True
            return WORKING
        if thinker is None or self.actions:
            return WAITING if self.table.animating() else IDLE
        if not thinker.work() or thinker.move is None:
            if thinker.dots() != self._dots:
                self._dots, self.shell.stale = thinker.dots(), True
            return WORKING if thinker.move is None else WAITING
        if self.match.computers_turn():
            self.play(thinker.move)
            if self.picker.choices:
                self.table.linger()
        else:
            picks = self.view.picks(thinker.move)
            self.picker.offer(picks[:-1], picks[-1])
            self.notice = "Hint: " + self.match.game.move_to_text(thinker.move)
            self._thinker, self.shell.stale = None, True
        return WORKING

    def press(self, action: str) -> None:
        over, hurried = self.match.game.to_move is None, self.table.animating()
        self.table.skip_animation()
        self.notice = ""
        if self._after_demo:
            self.shell.go(*self._after_demo)
        elif self.actions:
            self._press_in_strip(action)
        elif action == BACK and self.picker.can_cancel():
            self.picker.cancel()
        elif action == BACK:
            self._open_strip()
        elif action == HINT:
            self._act("Hint")
        elif over or self.reviewing:
            if action in STEPS and self.match.step(STEPS[action]):
                self.reviewing = True
                self._settle(False)
            elif action == OK and self.reviewing:
                self.reviewing = False
                self._settle(False)
            elif action == OK and not hurried:  # a press meant for one more move is no rematch
                self.shell.go("opening", self.match.game.name, self.match.set_up)
        elif self.picker.choices and action == OK:
            self._pick()
        elif self.picker.choices:
            self.picker.steer(action)

    def _pick(self) -> None:
        try:
            move = self.picker.pick()
        except ValueError as refusal:
            self.notice = str(refusal)
            self.table.shake()
            self.shell.sound(147, 147)
            return
        if move is not None:
            self.play(move)

    def _open_strip(self) -> None:
        self.actions = ["Undo", "Redo"] + (["Hint"] if self.picker.choices else [])
        if len(self.table.sizes) > 1:
            self.actions.append("Zoom")
        if lesson_path(self.match.game.name):
            self.actions.append("Rules")
        self.actions += ["New", "Menu"]
        self.chosen = 0

    def _press_in_strip(self, action: str) -> None:
        if action in STEPS:
            self.chosen = (self.chosen + STEPS[action]) % len(self.actions)
        elif action == OK:
            self._act(self.actions[self.chosen])
        else:
            self.actions = []

    def _act(self, label: str) -> None:
        match, name = self.match, self.match.game.name
        if label in ("Undo", "Redo"):  # the strip stays open, for another
            if match.undo() if label == "Undo" else match.redo():
                self.reviewing = False
                self._settle(False)
                return
            self.notice = "Nothing to " + label.lower()
        elif label == "Hint" and self.picker.choices:
            self._thinker = Thinker(match, "hard", 0)
        elif label == "Zoom":
            self.table.zoom()
        elif label == "Rules":
            self.shell.go("lesson", name, ("play", match))
        elif label == "New":
            self.shell.go("set_up", name)
        elif label == "Menu":
            self.shell.go("menu", name)
        self.actions = []

    def words(self) -> tuple[str, list[str]]:
        """The message, unless a notice replaces it, and the legend."""
        game, keys, picker = self.match.game, self.shell.keys, self.picker
        if self._after_demo:
            return "Demo" if game.to_move is not None else self.view.verdict(), [
                "any key",
                "leaves",
            ]
        if game.to_move is None:
            return self.view.verdict(), keys.legend("again", "menu", "review")
        if self.reviewing:
            words = f"Move {len(game.history)} of {len(self.match.saved)}"
            return words, keys.legend("play", "menu", "step")
        legend = keys.legend("ok", "back" if picker.can_cancel() else "menu")
        if self._thinker:
            return "Thinking", legend
        words = (
            "Pick a row" if picker.choosing_row else self.view.prompt(picker.picks, picker.cursor)
        )
        return words, legend

    def _surround(self) -> "list[Shape]":
        status, game = self._status, self.match.game
        shapes = status.bars()
        if game.to_move is None:
            shapes += status.banner(commentary.headline(self.match), game.winner)
        else:
            shapes += self._players
        if self.actions:
            return shapes + status.actions(self.actions, self.chosen)
        words, legend = self.words()
        last = self._last and game.to_move is not None and "last " + self._last
        dots = self._dots if self._thinker and words == "Thinking" else ""
        return shapes + status.message(
            self.notice or words + dots, last or "", legend, bool(self.notice)
        )

    def draw(self) -> None:
        self.table.draw()
        self.shell.show(self._surround())
