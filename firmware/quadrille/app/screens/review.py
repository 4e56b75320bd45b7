"""Steps through a match with its mistakes marked. OK leads from each to a better move, and on."""

from quadrille.app.keys import BACK, HINT, OK, STEPS
from quadrille.app.play import commentary, status
from quadrille.app.play.board_display import BoardDisplay
from quadrille.app.play.picker import Picker
from quadrille.app.play.thinker import Thinker
from quadrille.app.shell import IDLE, WAITING, WORKING, Page, Shell
from quadrille.hardware import clock
from quadrille.loader import borrow, has_room
from quadrille.views import view_class
from quadrille.views.shapes import BAR, box

TYPE_CHECKING = False
if TYPE_CHECKING:
    from quadrille.app.play.action_bar import ActionBar
    from quadrille.app.play.match import Match
    from quadrille.app.play.reviewer import Reviewer
    from quadrille.views.shapes import Shape

_ROOM_TO_JUDGE = 30000  # bytes of free heap: for a search, its code and a copy of the game
_STILL_MS = 1000  # without a press, before a cramped review leaves the board for judge.py


class Screen(Page):
    def __init__(
        self,
        shell: Shell,
        match: "Match",
        zoomed: bool,
        reviewer: "Reviewer | None" = None,
        hint: int | None = None,
        economised: bool = False,
    ) -> None:
        """`reviewer` comes back from judge.py or think.py, and the last two from think.py."""
        super().__init__(shell)
        canvas, game = shell.canvas, match.game
        canvas.clear()
        self.match = match
        self.view = view_class(game.name)(game, canvas.mono)
        self.board = BoardDisplay(canvas, self.view, Picker(self.view, True), zoomed)
        self.action_bar: ActionBar | None = None  # while it is open
        self.thinker = Thinker(match)  # for hints. It also unloads all that is loaded after it
        self._reviewer: Reviewer = reviewer or borrow("app.play.reviewer", "Reviewer")(match)
        self._place = place = self._reviewer.place
        place.cramped = place.cramped or not has_room(_ROOM_TO_JUDGE)
        self._timeline = borrow("app.play.timeline", "timeline")
        self._seeking = True  # is the game on its way to the position that is to be shown?
        self._said: object = None  # laying text out is slow, so it is kept
        self._message: list[Shape] = []
        if hint is not None:
            place.advice, place.hint = hint, "Low memory: a rough hint" if economised else "Hint"

    def close(self) -> None:
        self.shell.canvas.clear()
        self.thinker.unload()

    def make_room(self) -> bool:
        self.board.redraw_whole()
        if self.thinker.make_room():
            return True
        place, again = self._place, self._place.short
        self._reviewer.make_room(self._seeking)
        place.cramped = place.short = self._seeking = True
        self._stand_aside()
        return not again

    def _stand_aside(self) -> None:
        self._reviewer.stop()
        self.shell.go("judge", self.match, self.board.zoomed, self._reviewer)

    def _go_to(self, played: int, better: int | None = None) -> None:
        place = self._place
        place.played, place.advice, place.hint, place.finding = played, better, "", None
        self._seeking = True

    def _settle(self) -> None:
        match, game, place = self.match, self.match.game, self._place
        self.view.sync()
        self.board.position_changed(False)
        player, move = None, ""
        if place.advice is not None:
            player, move = game.to_move, game.move_to_text(place.advice)
            self.board.suggest(place.advice)
        elif game.history:
            player, move = game.mover_of(-1), match.last_move_text()
        caption = "" if player is None else commentary.player_names(match)[player] + " " + move
        place.heading = (place.played + (place.advice is not None), player, caption)
        self._seeking, self._shown_at, self.shell.stale = False, clock.now(), True

    def tick(self) -> int:
        reviewer, place, thinker, shell = self._reviewer, self._place, self.thinker, self.shell
        if self._seeking:
            if not reviewer.seek():
                pass
            elif place.leaving:
                shell.go("play", self.match, (), self.board.zoomed)
            else:
                self._settle()
        elif place.presses:
            self._obey(place.presses.pop(0))
        elif self.board.advance() or self._found():
            shell.stale = True
        elif thinker.busy and thinker.cramped():
            back = ("review", self.match, self.board.zoomed, reviewer)
            shell.go("think", self.match, "hard", back, False)
        elif thinker.busy:
            if thinker.work():
                place.advice, place.hint, self._seeking = thinker.move, "Hint", True
                thinker.stop()
        elif not reviewer.left or place.cramped and self.action_bar:
            return WAITING if self.board.animating() else IDLE
        elif not place.cramped:
            shell.stale = reviewer.work(False)
        elif place.finding is None and clock.since(self._shown_at) < _STILL_MS:
            return WAITING
        else:
            self._stand_aside()
        return WORKING

    def _found(self) -> bool:
        """End any wait for the next mistake, if the verdicts allow."""
        reviewer, index = self._reviewer, self._place.finding
        if index is None or reviewer.awaited():
            return False
        self._place.finding = None
        if index in reviewer.better:
            self._go_to(index + 1)
        else:
            self.notice = "No more mistakes" if reviewer.better else "No mistakes found"
        return True

    def press(self, action: str) -> None:
        self._place.presses.append(action)
        if not self._seeking:
            self._obey(self._place.presses.pop(0))

    def touch(self, x: int, y: int) -> None:
        self.press(BACK if self.action_bar else OK)

    def _obey(self, action: str) -> None:
        reviewer, place, said_none = self._reviewer, self._place, self.notice
        played, unfinished = place.played, self.match.game.to_move is not None
        self.board.skip_animation()
        self.thinker.stop()
        self.notice, place.finding, self._shown_at, self.shell.stale = "", None, clock.now(), True
        if self.action_bar:
            action = self.action_bar.press(action)
            if action:
                self.action_bar = None
        if action in STEPS:
            self._go_to(max(0, min(played + STEPS[action], reviewer.total)))
        elif action == OK and self._at_a_mistake() and not said_none:
            self._go_to(played - 1, reviewer.better[played - 1])
        elif action == OK:
            seen = place.advice is not None and not place.hint
            place.finding = reviewer.first_open(0 if said_none else played + seen)
        elif action == BACK:
            self.action_bar = borrow("app.play.action_bar", "ActionBar")(
                self.shell, self.match, self.board, unfinished, True
            )
        elif action == HINT and unfinished:
            reviewer.stop()  # the heap may have room for only one search
            self.thinker.start("hard", 0)
        elif action in ("Play", "Done"):
            reviewer.stop()
            if action == "Play":
                self.match.play_from_here()
            self._go_to(played if action == "Play" else place.origin)
            place.leaving = True

    def _at_a_mistake(self) -> bool:
        return self._place.played - 1 in self._reviewer.better and self._place.advice is None

    def _words(self) -> str:
        reviewer, place = self._reviewer, self._place
        if place.finding is not None:
            return "Looking..."
        if self.thinker.busy:
            return "Thinking..."
        if place.advice is not None:
            return (
                place.hint or ("Proved" if reviewer.proved(place.played) else "Likely") + " better"
            )
        if place.played:
            return reviewer.words(place.played - 1)
        return f"Mistakes: {len(reviewer.better)}" + (" so far" if reviewer.left else "")

    def draw(self) -> None:
        if self._seeking:
            return
        canvas, place = self.shell.canvas, self._place
        for area in self.board.update():
            canvas.send(*area)
        place.foot = [box(*(canvas.layout.message + (BAR,)))] + self._foot()
        canvas.show(self._timeline(canvas.layout, self._reviewer, *place.heading) + place.foot)
        place.short = False

    def _foot(self) -> "list[Shape]":
        if self.action_bar:
            return self.action_bar.shapes()
        layout, mistake = self.shell.canvas.layout, self._at_a_mistake()
        # Beside the board, the head is too narrow for the move's name.
        said = (self.notice or self._words(), self._place.heading[2] if layout.beside else "")
        if (said, mistake) != self._said:
            entries = self.shell.keys.legend("best" if mistake else "find", "menu", "step")
            legend = status.legend(layout, entries)
            self._message = status.message(layout, said[0], said[1], legend, mistake)
            self._said = (said, mistake)
        return self._message
