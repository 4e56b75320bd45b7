"""The grid on screen: which cells are lit, the cursor, and the zoom."""

from quadrille.games import OWN_FOLDERS
from quadrille.games.base import square_name
from quadrille.loader import Briefly
from quadrille.views.shapes import IS_LAST, IS_LEGAL, IS_PICKED, IS_WON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from quadrille.app.board.animations import Animation
    from quadrille.app.board.picker import Picker
    from quadrille.display.board.cells import Area
    from quadrille.display.board.scroller import Scroller
    from quadrille.display.board.viewport import Viewport
    from quadrille.display.canvas import Canvas
    from quadrille.views.base import GridView


class Grid:
    def __init__(
        self,
        canvas: "Canvas",
        view: "GridView",
        picker: "Picker",
        port: "Viewport | None",
        zoomed: bool,
    ) -> None:
        """With a `port`, the top left corner stays in sight until the cursor leaves it."""
        self._canvas, self._view, self._picker = canvas, view, picker
        self._changed: Iterable[int] | None = None
        self._flags: dict[int, int] = {}
        self._flags_for: object = None  # the choices that the flags were made for
        self._won: list[int] = []  # or else the cells of a suggested move
        self._suggesting = False
        self.animation: Animation | None = None
        self.nudge = 0  # pixels by which the cursor is shaken
        self.cursor_hidden = False  # as while the last move is shown, far from it
        self.looking = False  # is the player moving the board about, away from the cursor?
        self.zoomed, self._anchored = zoomed, port is not None
        self._show_through(port)

    def _show_through(self, port: "Viewport | None") -> None:
        """It imports the code for square cells itself, so that a TiledGrid goes without."""
        from quadrille.display.board.cells import CellCache
        from quadrille.display.board.viewport import Viewport, cell_sizes

        view, area = self._view, self._canvas.layout.board
        self.sizes = cell_sizes(view, area[2], area[3])
        self._has_names = view.game.name not in OWN_FOLDERS
        if not self._has_names:
            with Briefly():
                from quadrille.views.naming import names_agree

                self._has_names = names_agree(view)
        if not port and self._has_names and len(self.sizes) == 1:
            with Briefly():
                from quadrille.display.board.coordinates import port_with_coordinates

                port = port_with_coordinates(view, area)
        port = port or Viewport(view, area, self.sizes[self.zoomed])
        self.cells = CellCache(self._canvas, port)
        self.scroller: Scroller | None = None
        if port.scrolls:
            from quadrille.display.board import scroller

            self.scroller = scroller.Scroller(port)

    def name_of(self, cell: int) -> str:
        """Empty if it has none, or if the board's coordinates give it."""
        columns = self._view.columns
        is_named = self._has_names and cell % columns < columns - self._view.TRAY_COLUMNS
        return square_name(cell, columns) if is_named and not self.cells.port.labels else ""

    def zoom(self) -> None:
        self.zoomed = not self.zoomed
        self._show_through(None)

    def redraw(self) -> None:
        self._changed = None

    def position_changed(self, one_move_on: bool) -> None:
        view = self._view
        self.skip_animation()
        self._changed = view.changed_cells() if one_move_on and self._changed == () else None
        self.set_lit([] if one_move_on else self.winning_cells())  # a move has them revealed
        self.cursor_hidden = self._suggesting = False

    def winning_cells(self) -> list[int]:
        return [] if self._view.game.winner is None else list(self._view.winning_cells())

    def set_lit(self, cells: list[int]) -> None:
        self._flags_for, self._won = None, cells

    def light(self, cells: "Iterable[int]", blink: bool) -> None:
        """Light up the cells of a move, in view, until the next position."""
        self.set_lit(list(cells))
        self._suggesting, self.cursor_hidden = True, False
        if blink and self._canvas.mono:  # where a lit cell has only a frame, easily missed
            from . import animations

            animations.Animation(self, animations.blink(self, self._won))

    def _make_flags(self) -> dict[int, int]:
        view, picker = self._view, self._picker
        flags = {}
        for cell in view.last_cells() if view.game.history else ():
            flags[cell] = IS_LAST
        if view.mid_turn():
            flags[cell] = IS_PICKED
        for cell in self._won:
            flags[cell] = IS_WON
        for cell in picker.picks:
            flags[cell] = IS_PICKED
        for cell in view.marked(picker.picks, picker.choices) if picker.choices else ():
            flags[cell] = flags.get(cell, 0) | IS_LEGAL
        return flags

    def update(self) -> "Iterator[Area]":
        """As CellCache.update."""
        picker, cells = self._picker, self.cells
        pointing = picker.choices and not self.cursor_hidden
        if self._suggesting and self._won and not pointing:
            focus = self._won[-1]
        elif pointing or not self._view.game.history:
            focus = picker.cursor
        else:
            focus = self._view.last_cells()[-1]
        port, scroller = cells.port, None if self.looking else self.scroller
        row, column = divmod(picker.cursor, self._view.columns)
        if self._anchored and (not pointing or column < port.columns and row < port.rows):
            if port.left or port.top:
                port.left = port.top = 0
                self.redraw()
        elif scroller and scroller.follow(focus, self._canvas.overlay is not cells):
            self.redraw()
        yield from cells.point(picker.cursor if pointing else None, self.nudge, picker.group())
        if self._flags_for is not picker.choices:
            self._flags, self._flags_for = self._make_flags(), picker.choices
        elif self._changed == () and self._canvas.overlay is cells:
            return
        yield from cells.update(self._flags, self._changed)
        self._changed = ()

    def skip_animation(self) -> None:
        for _ in self.animation.frames if self.animation else ():
            pass
        self.animation = None

    def bring_last_move_into_view(self) -> None:
        """Scroll to the last move and the cursor, or if they lie too far apart, to the move alone.

        The cursor is then out of sight, and the next press is only to bring it back.
        """
        if self.scroller and not self._anchored:
            last = self._view.last_cells()[-1]
            self.cursor_hidden = not self.scroller.take_in(last, self._picker.cursor)
            self.redraw()
