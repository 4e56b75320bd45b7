"""A match on screen: playing it, its result, and stepping back through it."""

from quadrille.app.keys import BACK, HINT, OK, STEPS
from quadrille.app.play import commentary, status
from quadrille.app.play.board_display import BoardDisplay
from quadrille.app.play.match import Match
from quadrille.app.play.picker import Picker
from quadrille.app.play.thinker import Thinker
from quadrille.app.shell import IDLE, WAITING, WORKING, Page, Shell
from quadrille.loader import borrow
from quadrille.views import view_class
from quadrille.views.shapes import BAR, INK, SIDE, box

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from quadrille.app.play.action_bar import ActionBar
    from quadrille.views.shapes import Shape

_REPLY_MS, _DEMO_MS, _PASS_MS = 300, 600, 900  # the least time before the computer moves
_MUSING_MS = 600  # without a press, before the computer thinks ahead


class Screen(Page):
    def __init__(
        self,
        shell: Shell,
        match: Match,
        after_demo: "tuple[Any, ...]" = (),
        zoomed: bool = False,
        last_picks: tuple[int, int] | None = None,
        found: int | None = None,
        economised: bool = False,
    ) -> None:
        """The last three come from think.py. If it has not found a move, Back was pressed."""
        super().__init__(shell)
        canvas = shell.canvas
        canvas.clear()
        self.match, self._after_demo, self._layout = match, after_demo, canvas.layout
        self.view = view_class(match.game.name)(match.game, canvas.mono)
        self.picker = Picker(self.view, shell.keys.has_arrows)
        self.board = BoardDisplay(canvas, self.view, self.picker, zoomed)
        self.action_bar: ActionBar | None = None  # while it is open
        self.thinker = Thinker(match)
        self._warning = ""
        # Laying text out takes longer than the cursor's whole step, so it is kept.
        self._said: object = None
        self._uses: object = None
        self._legend: list[Shape] = []
        self._message: list[Shape] = []
        self.picker.last_picks = last_picks or self.picker.last_picks
        self.settle()
        shell.store.make_room = self.thinker.unload
        if found is not None:
            if match.computers_turn() and not self.board.cells.port.scrolls:
                for _ in self.board.update():  # the panel shows all this already
                    pass
            self._answer(found, economised)
        elif last_picks:
            self.press(BACK)

    def close(self) -> None:
        self.shell.canvas.clear()
        self.shell.store.make_room = None
        self.thinker.unload()

    def make_room(self) -> bool:
        self.board.redraw_whole()
        return self.thinker.make_room()

    def settle(
        self, one_move_on: bool = False, begun: "Iterator[int | None] | None" = None
    ) -> None:
        """Take in a new position and, unless reviewing, hand it to whoever moves next."""
        match, game, layout = self.match, self.match.game, self._layout
        reviewing = match.reviewing()
        self.thinker.stop()
        self.view.sync()
        self.picker.clear()
        self.notice = "" if reviewing else commentary.forced_pass(match, self.view)
        self._last = self._dots = ""
        self._risked: int | None = None  # a move that was warned of: picked again, it is played
        self.board.position_changed(one_move_on)
        self.shell.stale = True
        if game.to_move is None:
            colour = INK if game.winner is None else SIDE[game.winner]
            self._head = status.banner(layout, commentary.headline(match), colour)
            match.count_result()
            return
        names = commentary.player_names(match)
        self._head = status.players(layout, names, game.score(), game.to_move)
        if layout.beside and game.history:
            self._last = "last " + match.last_move_text()
        if match.computers_turn() and not reviewing:
            pause = _PASS_MS if self.notice else _DEMO_MS if self._after_demo else _REPLY_MS
            self.thinker.start(match.set_up.level, pause, begun)
        elif not reviewing:
            self.picker.offer()
            if not self.notice and self._danger("threatened"):
                self.notice = "Careful: they can win"
            self.thinker.may_muse = bool(match.computer) and match.set_up.level == "hard"

    def play(self, move: int) -> None:
        match, begun = self.match, self.thinker.begun_reply(move)
        self.thinker.stop()
        tune: tuple[int, ...] = (587 if match.game.to_move else 784,)
        match.play(move)
        self.settle(True, begun)
        self.shell.sound(*(commentary.result_tune(match) if match.game.to_move is None else tune))

    def tick(self) -> int:
        thinker = self.thinker
        if self.board.advance():
            self.shell.stale = True
        if not self.action_bar and self.match.save_warning() != self._warning:
            self._warning = self.match.save_warning()
            self.notice, self.shell.stale = self._warning or self.notice, True
            return WORKING
        if not thinker.busy or self.action_bar:
            return WAITING if self.board.animating() else IDLE
        if thinker.cramped():
            match = self.match
            back = ("play", match, self._after_demo, self.board.zoomed, self.picker.last_picks)
            level = match.set_up.level if match.computers_turn() else "hard"
            self.shell.go("think", match, level, back, bool(self._after_demo))
        elif thinker.work() and thinker.move is not None:
            self._answer(thinker.move, False)
        elif thinker.dots() != self._dots:
            self._dots, self.shell.stale = thinker.dots(), True
        return WAITING if thinker.busy and thinker.move is not None else WORKING

    def _answer(self, move: int, economised: bool) -> None:
        """Play the computer's move, or show a hint."""
        if self.match.computers_turn():
            self.play(move)
            self.board.linger()
            if economised:
                self.notice = "Low memory: weaker move"
        else:
            self.thinker.stop()
            picks = self.view.picks(move)
            self.picker.offer(picks[:-1], picks[-1])
            self.board.suggest(move)
            self.notice = "Low memory: a rough hint" if economised else "Hint: play here"
            self.shell.stale = True

    def muse(self, idle_ms: int) -> bool:
        ready = self.thinker.may_muse and idle_ms >= _MUSING_MS and not self.action_bar
        return ready and self.thinker.muse(self.picker.pointed_at())

    def press(self, action: str) -> None:
        # OK during the last animation only ends it: it may have been meant for one more move.
        over = self.match.game.to_move is None
        hurried, hidden = over and self.board.animating(), self.board.lingering
        self.board.skip_animation()
        self.board.lingering = False
        if not self.action_bar:  # which hides it
            self.notice = ""
        if self._after_demo:
            self.shell.go(*self._after_demo)
        elif self.action_bar:
            outcome = self.action_bar.press(action)
            if outcome == "settle":
                self.settle()
            elif outcome:
                self.action_bar = None
                if outcome == "hint":
                    self.hint()
        elif action == BACK and self.picker.can_cancel():
            self.picker.cancel()
        elif action == BACK:
            self.action_bar = borrow("app.play.action_bar", "ActionBar")(
                self.shell, self.match, self.board, bool(self.picker.choices)
            )
        elif action == HINT:
            self.hint()
        elif hidden or action == OK and hurried:
            pass
        elif over or self.match.reviewing():
            if action in STEPS and self.match.step(STEPS[action]):
                self.settle()
            elif action == OK and self.match.reviewing():
                self.match.play_from_here()
                self.settle()
            elif action == OK:
                self.shell.go("load_game", self.match.game.name, self.match.set_up)
        elif self.picker.choices and action == OK:
            self._pick()
        elif self.picker.choices:
            self.picker.steer(action)

    def _pick(self) -> None:
        refusal = self.picker.refusal()
        if refusal:
            self.notice = refusal
            self.board.shake()
            self.shell.sound(147, 147)
        elif (move := self.picker.pick()) is None:
            pass
        elif move != self._risked and self._danger("lets_them_win", move):
            self.notice, self._risked = "That can lose. Sure?", move
        else:
            self.play(move)

    def _danger(self, question: str, *move: int) -> bool:
        if self.shell.store.values.get("warnings") != "on":
            return False
        return bool(borrow("app.play.danger", question)(self.match.game, *move))

    def touch(self, x: int, y: int) -> None:
        if self._after_demo or self.action_bar:
            self.press(BACK)
        elif borrow("app.play.touch", "aim")(self.picker, self.board.cells.port, x, y):
            self.board.lingering = False
            self.press(OK)

    def hint(self) -> None:
        if self.picker.choices:
            self.thinker.start("hard", 0)

    def draw(self) -> None:
        for area in self.board.update():
            self.shell.canvas.send(*area)
        self.shell.canvas.show(self._round_the_board())

    def _round_the_board(self) -> "list[Shape]":
        layout, head, bar = self._layout, self._head, self.action_bar
        if bar:  # it has the keys, so nothing may hide it
            self._said, self._message = None, bar.shapes()
            if bar.refusal:
                head = status.banner(layout, bar.refusal, SIDE[1])
        else:
            doing = "Demo" if self._after_demo else "Thinking"
            busy = doing + self._dots if self.thinker.busy else ""
            words, uses = commentary.prompt(
                self.match, self.view, self.picker, busy, self.board.lingering
            )
            if uses != self._uses:
                entries = (
                    ["any key", "leaves"] if self._after_demo else self.shell.keys.legend(*uses)
                )
                self._uses, self._legend, self._said = uses, status.legend(layout, entries), None
            if (self.notice, self._last, words) != self._said:
                self._said = (self.notice, self._last, words)
                words = self.notice or commentary.with_names(self.match, words)
                self._message = status.message(
                    layout, words, self._last, self._legend, bool(self.notice)
                )
        return head + [box(*(layout.message + (BAR,)))] + self._message
