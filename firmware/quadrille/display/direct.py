"""Sends a colour panel its pixels ready made, a tile at a time.

The panel remembers its picture, so the heap need not: a bitmap of 240x240 would take a
sixth of it. And displayio, which works each pixel out afresh, is six times as slow.
"""

from displayio import Bitmap

from quadrille import loader
from quadrille.display.painter import Painter
from quadrille.loader import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from quadrille.display.painter import Picture
    from quadrille.hardware.panel import Panel

# Of the tile. It holds most cells whole, unless the board has too little heap for that.
_WIDTH = const(48)
_HEIGHT = const(34)
_LOW_HEIGHT = const(8)


class Surface:
    """Where a canvas paints. Its picture starts `inset` pixels in from the top and the left."""

    SLACK = 700  # pixels that cost about as much as one more round of painting

    def __init__(self, panel: "Panel", inset: int) -> None:
        self._rows: Any = panel.rows
        self._inset = inset
        height = _HEIGHT if loader.has_room(loader.FOR_A_LARGE_TILE) else _LOW_HEIGHT
        tile = Bitmap(_WIDTH, height, 65536)
        # displayio documents this: with 16 bits a pixel and an even width, the buffer is
        # the pixels, row after row.
        self._buffer = memoryview(tile)  # type: ignore[arg-type]
        self._lines = [self._buffer[y * _WIDTH : (y + 1) * _WIDTH] for y in range(height)]
        self.painter = Painter(tile, spare=True)

    def set_colours(self, colours: tuple[int, ...]) -> None:
        """As RGB565 with its bytes swapped, since the panel wants the high one first."""
        values = (c >> 8 & 0xF800 | c >> 5 & 0x07E0 | c >> 3 & 0x001F for c in colours)
        self.painter.inks = tuple(value >> 8 | (value & 255) << 8 for value in values)

    def send(self, picture: "Picture", left: int, top: int, right: int, bottom: int) -> None:
        """Have a rectangle of the picture painted, and send it."""
        buffer, inset, height = self._buffer, self._inset, len(self._lines)
        while top < bottom:
            y2 = top + height if top + height < bottom else bottom
            x1 = left
            while x1 < right:
                x2 = x1 + _WIDTH if x1 + _WIDTH < right else right
                self.painter.begin(x1, top, x2, y2)
                picture.paint(x1, top, x2, y2)
                width, end = x2 - x1, 0
                if width < _WIDTH:  # close up the rows: each overwrites the last one's unused end
                    for row in range(1, y2 - top):
                        end += width
                        # Through a view, or the device would move the whole rest of the buffer.
                        buffer[end : end + _WIDTH][:] = self._lines[row]
                self._rows.send(
                    x1 + inset, top + inset, x2 + inset, y2 + inset, buffer[: width * (y2 - top)]
                )
                x1 = x2
            top = y2

    def resend(self) -> None:
        """SPI cannot miss a transfer, as I2C can."""
