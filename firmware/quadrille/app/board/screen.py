"""The one screen with a board. It has the keys, and its mode says what the board is for."""

from quadrille.app.board.grid import Grid
from quadrille.app.board.picker import Picker
from quadrille.app.shell.keys import BACK, HINT, OK, STEPS
from quadrille.app.shell.screen import IDLE, WAITING, Screen
from quadrille.loader import Briefly, forget_extras, room_to_search
from quadrille.views import view_class

TYPE_CHECKING = False
if TYPE_CHECKING:
    from quadrille.app.board.action_bar import ActionBar
    from quadrille.app.board.caption import Caption
    from quadrille.app.board.status import Status
    from quadrille.app.play.mode import Mode
    from quadrille.app.shell.choices import Choice, Description
    from quadrille.app.shell.loop import Shell
    from quadrille.app.shell.pointer import Touch
    from quadrille.views.base import GridView


def _panel_class(name: str) -> "type[Status] | type[Caption]":
    if name == "timeline":
        from .timeline import Timeline

        return Timeline
    if name == "caption":
        from .caption import Caption

        return Caption
    from .status import Status

    return Status


class BoardScreen(Screen):
    view: "GridView"
    picker: Picker
    panel: "Status | Caption"
    grid: Grid
    objection = ""  # to an action of the bar

    def __init__(self, shell: "Shell", mode: "Mode") -> None:
        super().__init__(shell)
        canvas, place = shell.canvas, self.route.place
        canvas.clear()
        self.mode, mode.board = mode, self
        self.view = view_class(mode.game.name)(mode.game, canvas.mono)
        self.picker = Picker(self.view, shell.keys.has_arrows)
        self.picker.last_picks = place.get("last_picks", self.picker.last_picks)
        self.panel = _panel_class(mode.panel)(self)
        zoomed = place.get("zoomed", False)
        grid = Grid
        if self.view.TILED:
            from .tiled_grid import TiledGrid as grid
        self.grid = grid(canvas, self.view, self.picker, self.panel.viewport(), zoomed)
        self.bar: ActionBar | None = None  # while it is open
        self._settled = False
        self.new_position()

    def leave(self) -> None:
        self.shell.canvas.clear()
        self.mode.leave()
        # As loader.forget_drawing says, a leftover on the stack may keep this screen itself.
        self.view = self.picker = self.panel = self.grid = self.bar = None  # type: ignore[assignment]

    # What a mode asks of the board. The first two wait for `draw`, where the stack is shallow.

    def new_position(self, one_move_on: bool = False) -> None:
        if not self._settled:  # the last position was never drawn
            self.grid.redraw()
        self._one_move_on, self._settled = one_move_on, False
        self._to_light: int | None = None
        self.notice, self.shell.job, self.shell.stale = "", None, True

    def light(self, move: int, point: bool = False, blink: bool = False) -> None:
        """Light up a legal move's cells until the next position; perhaps with the cursor ready."""
        self._to_light, self._point, self._blink = move, point, blink

    def refuse(self) -> None:
        from .animations import Animation, shake

        Animation(self.grid, shake(self.grid))
        self.shell.sound("refusal")

    def open_actions(self) -> None:
        self.shell.job = None
        if not room_to_search():  # or the bar and its action might not fit beside an opponent
            forget_extras()
        actions = self.mode.actions()
        with Briefly():
            from .action_bar import ActionBar

        self.bar = ActionBar(self, actions)

    # Keys and taps.

    def can_cancel(self) -> bool:
        """Would Back take a pick back?"""
        return self.picker.can_cancel() and not self.mode.picks_are_given

    def choices(self) -> "list[Choice]":
        return self.bar.choices() if self.bar else []

    def touched(self, touch: "Touch") -> str | None:
        from .touch import touched

        return touched(self, touch)

    def act(self, id: str) -> None:
        mode, picker, grid = self.mode, self.picker, self.grid
        picking = mode.is_picking()
        # OK during the last animation only ends it: it may have been meant for one more move.
        hurried = mode.game.to_move is None and grid.animation
        hidden = picking and (grid.cursor_hidden or grid.cells.port.slot(picker.cursor) < 0)
        grid.skip_animation()
        if picking:
            grid.cursor_hidden = False
        if self.bar:
            self.objection = ""
            if action := self.bar.act(id):
                mode.act(action)
            return
        self.notice, grid.looking = "", False  # a drag may have moved the board
        if id == BACK and self.can_cancel():
            picker.cancel()
        elif id in (BACK, HINT):
            mode.act(id)
        elif hidden or id == OK and hurried:
            pass
        elif not picking:
            mode.act(id)
        elif id in STEPS:
            picker.steer(id)
        elif reason := picker.refusal():
            self.refuse()
            mode.refused(reason)
        elif (move := picker.pick()) is not None:
            self.route.place["last_picks"] = picker.last_picks  # in case the screen is rebuilt
            mode.picked(move)

    # The rest of a screen's duties.

    def tick(self) -> int:
        grid = self.grid
        if grid.animation and grid.animation.advance():
            self.shell.stale = True
        state = IDLE if self.bar else self.mode.tick()
        return state or (WAITING if grid.animation else IDLE)

    def ponder(self, idle_ms: int) -> bool:
        return not self.bar and self.mode.ponder(idle_ms)

    def resume(self, result: object) -> None:
        self.mode.resume(result)

    def _settle(self) -> None:
        mode, game = self.mode, self.mode.game
        self.view.sync()
        self.picker.clear()
        self.grid.looking = False
        self.grid.position_changed(self._one_move_on)
        if mode.is_picking():
            self.picker.offer()
            if self._one_move_on and not mode.seats[game.mover_of(-1)].is_person:
                self.grid.bring_last_move_into_view()
        mode.position_shown()
        self.panel.position_changed()

    def draw(self) -> None:
        has_ended = not self._settled and self.mode.game.to_move is None
        if not self._settled:
            self._settled = True
            self._settle()
        if self._to_light is not None:
            picks, self._to_light = self.view.picks(self._to_light), None
            self.grid.light(picks, self._blink)
            if self._point:
                self.picker.point_at(picks)
        canvas = self.shell.canvas
        for area in self.grid.update():
            canvas.send(*area)
        canvas.show(self.panel.shapes())
        if has_ended:
            if self._one_move_on:
                from .animations import Animation, reveal

                Animation(self.grid, reveal(self.grid))
            self.mode.end_drawn(self._one_move_on)

    def describe(self) -> "Description":
        from .describing import describe

        return describe(self, super().describe())
