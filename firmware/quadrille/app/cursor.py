"""The cursor: four corner brackets on layers of their own, so moving it redraws little."""

import displayio
from bitmaptools import fill_region

from quadrille.app.canvas import Canvas
from quadrille.views.shapes import CURSOR


class Cursor:
    def __init__(self, canvas: Canvas, cell: int, bold: bool) -> None:
        """`bold` closes the brackets into a frame, to stand out from ruling of their colour."""
        self._canvas = canvas
        pen = 1 if cell < 8 else 2 if cell < 28 else 3
        self._arm = arm = cell // 2 + 1 if bold else max(3, cell // 4 + pen)
        pen += bold and cell < 16
        # It stands outside a small cell, to leave the contents clear.
        self._size = max(cell + (2 * pen - 1 if cell < 20 else 1), 2 * arm)
        self._outset = (self._size - cell) // 2
        palette = displayio.Palette(2)
        palette.make_transparent(0)
        palette[1] = canvas.colours[CURSOR]
        # A frame, cut in four.
        frame = displayio.Bitmap(2 * arm, 2 * arm, 2)
        frame.fill(1)
        fill_region(frame, pen, pen, 2 * arm - pen, 2 * arm - pen, 0)
        self._corners = [
            displayio.TileGrid(
                frame, pixel_shader=palette, tile_width=arm, tile_height=arm, default_tile=tile
            )
            for tile in range(4)
        ]
        self._at: tuple[int, int] | None = None
        for corner in self._corners:
            corner.x = -arm
            canvas.layers.append(corner)

    def move(self, at: tuple[int, int] | None) -> None:
        """Put it round the cell whose top left pixel is `at`, or out of sight."""
        if at == self._at:
            return
        self._at = at
        x, y = at or (-2 * self._size, 0)
        span = self._size - self._arm
        for tile, corner in enumerate(self._corners):
            corner.x = x - self._outset + (tile & 1) * span
            corner.y = y - self._outset + (tile >> 1) * span
        self._canvas.flush()

    def remove(self) -> None:
        for corner in self._corners:
            self._canvas.layers.remove(corner)
