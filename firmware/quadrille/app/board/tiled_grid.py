"""The grid on screen, for a view from views/boards/."""

from quadrille.app.board.grid import Grid
from quadrille.display.board import tile_port  # noqa: F401  (now, so that it stays)
from quadrille.display.board.tiles import Tiles
from quadrille.loader import Briefly
from quadrille.views.shapes import IS_LEGAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class TiledGrid(Grid):
    _view: "Any"
    cells: "Any"

    def _show_through(self, port: "Any") -> None:
        """A `port` is a lesson's."""
        self._anchored = False  # the scroller knows what is in sight, as rows and columns do not
        if port:
            self.sizes = [port.size]
        else:
            with Briefly():
                from quadrille.display.board.tile_layout import port_for_play

                port, self.sizes = port_for_play(self._view, self._canvas.layout.board, self.zoomed)
        self.cells, self.scroller = Tiles(self._canvas, port), None
        if port.scrolls:
            from quadrille.display.board.tile_scroller import TileScroller

            self.scroller = scroller = TileScroller(port)
            self._view.busy_cells = scroller.busy_cells

    def name_of(self, cell: int) -> str:
        view = self._view
        return str(view.cell_name(cell)) if cell < view.button(0) else ""

    def _make_flags(self) -> dict[int, int]:
        """A button shows whether it can be picked, whichever cells the view marks."""
        flags, first = super()._make_flags(), self._view.button(0)
        for cell in self._picker.choices:
            if cell >= first:
                flags[cell] = flags.get(cell, 0) | IS_LEGAL
        return flags
