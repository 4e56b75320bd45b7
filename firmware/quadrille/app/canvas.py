"""Paints shapes into the one screen bitmap, and sends only what changed to the panel.

On a Pico a pixel costs about 1 us to fill and 5 us to send, so area is what counts.
"""

import displayio
from bitmaptools import blit, fill_region, readinto

from quadrille.app.themes import theme
from quadrille.views.fonts import HEADER_BYTES, Font
from quadrille.views.shapes import BOX, DISC, DOTTED, INK, PAPER, PLAIN, SLANT, TEXT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from quadrille.hardware.panel import Panel
    from quadrille.views.shapes import Shape

_MERGE_SLACK = 200  # pixels that cost about as much as one more round of painting


def _disc_bands(size: int) -> bytes:
    """(inset, first row, rows) for each band of equal width, from the top down."""
    bands = bytearray()
    for row in range(size):
        inset, height = 0, 2 * row + 1 - size
        while (2 * inset + 1 - size) ** 2 + height * height > size * size - (2 < size < 7) * 2:
            inset += 1
        if bands and bands[-3] == inset:
            bands[-1] += 1
        else:
            bands.extend(bytes((inset, row, 1)))
    return bytes(bands)


def _damage(old: "Sequence[Shape]", new: "Sequence[Shape]") -> list[tuple[int, int, int, int]]:
    """Rectangles, as (left, top, right, bottom), that cover every shape not in both lists."""
    areas: list[tuple[int, int, int, int]] = []
    for shape in [s for s in new if s not in old] + [s for s in old if s not in new]:
        left, top = shape[1], shape[2]
        right, bottom = left + shape[3], top + shape[4]
        for index, (x1, y1, x2, y2) in enumerate(areas):
            apart = (x2 - x1) * (y2 - y1) + (right - left) * (bottom - top)
            x1, y1, x2, y2 = min(x1, left), min(y1, top), max(x2, right), max(y2, bottom)
            if (x2 - x1) * (y2 - y1) <= apart + _MERGE_SLACK:
                areas[index] = (x1, y1, x2, y2)
                break
        else:
            areas.append((left, top, right, bottom))
    return areas


class Canvas:
    def __init__(self, panel: "Panel") -> None:
        self._display = display = panel.display
        self.width: int = display.width
        self.height: int = display.height
        self.mono = panel.mono
        self.after_flush: Callable[[], None] | None = None
        self._bitmap = displayio.Bitmap(self.width, self.height, 16)
        self.palette = displayio.Palette(15)
        self._stencil = displayio.Bitmap(16, 20, 16)  # one glyph, on its way to being coloured
        self._glyphs: dict[Font, displayio.Bitmap] = {}
        self._discs: dict[int, bytes] = {}
        self._clip = (0, 0, self.width, self.height)
        self.layers = displayio.Group()
        self.layers.append(displayio.TileGrid(self._bitmap, pixel_shader=self.palette))
        self.set_theme(False)
        display.root_group = self.layers

    def set_theme(self, high_contrast: bool) -> None:
        self.colours = (0,) + theme(self.mono, high_contrast)
        for index, colour in enumerate(self.colours):
            self.palette[index] = colour

    def flush(self) -> None:
        self._display.refresh()
        if self.after_flush:
            self.after_flush()

    def update(
        self, old: "Sequence[Shape]", new: "Sequence[Shape]", x: int, y: int, w: int, h: int
    ) -> None:
        """Turn one picture into another on the panel. Both are relative to this rectangle."""
        for left, top, right, bottom in _damage(old, new):
            self.clip(x + max(left, 0), y + max(top, 0), x + min(right, w), y + min(bottom, h))
            self.paint(new, x, y)
            self.flush()  # a bitmap has one dirty rectangle, which would span them all

    def clip(self, left: int, top: int, right: int, bottom: int) -> None:
        self._clip = (left, top, right, bottom)

    def paint(self, shapes: "Sequence[Shape]", dx: int, dy: int) -> None:
        """Paint within the clip, into the bitmap only."""
        left, top, right, bottom = self._clip
        fill = self._fill
        for kind, x, y, w, h, colour, detail in shapes:
            x += dx
            y += dy
            if x >= right or y >= bottom or x + w <= left or y + h <= top:
                continue
            if kind == BOX:
                fill(x, y, x + w, y + h, colour)
            elif kind == TEXT:
                self._text(detail[0], detail[1], x, y, colour)
            elif kind == DISC:
                if w not in self._discs:
                    self._discs[w] = _disc_bands(w)
                bands = self._discs[w]
                for i in range(0, len(bands), 3):
                    row = y + bands[i + 1]
                    fill(x + bands[i], row, x + w - bands[i], row + bands[i + 2], colour)
            elif kind == SLANT:
                for row in range(max(y, top), min(y + h, bottom)):
                    start = x + (y + h - 1 - row if detail else row - y)
                    fill(start, row, start + w - h + 1, row + 1, colour)
            else:
                self._sheet(x, y, x + w, y + h, colour, detail)

    def _fill(self, x1: int, y1: int, x2: int, y2: int, colour: int) -> None:
        left, top, right, bottom = self._clip
        # Conditionals, as min() and max() take several times as long on the device.
        x1, y1 = left if x1 < left else x1, top if y1 < top else y1
        x2, y2 = right if x2 > right else x2, bottom if y2 > bottom else y2
        if x1 < x2 and y1 < y2:
            fill_region(self._bitmap, x1, y1, x2, y2, colour)

    def _sheet(
        self, x1: int, y1: int, x2: int, y2: int, colour: int, detail: tuple[int, int]
    ) -> None:
        pitch, paper = detail
        left, top, right, bottom = self._clip
        fill = self._fill
        fill(x1, y1, x2, y2, PAPER)
        if paper == PLAIN:
            return
        columns = range(x1 + max(0, left - x1 + pitch - 1) // pitch * pitch, min(x2, right), pitch)
        for y in range(y1 + max(0, top - y1 + pitch - 1) // pitch * pitch, min(y2, bottom), pitch):
            if paper == DOTTED:
                for x in columns:
                    fill(x, y, x + 1, y + 1, colour)
            else:
                fill(x1, y, x2, y + 1, colour)
        for x in () if paper == DOTTED else columns:
            fill(x, y1, x + 1, y2, colour)

    def _text(self, words: str, font: Font, x: int, y: int, colour: int) -> None:
        if font not in self._glyphs:
            self._glyphs[font] = displayio.Bitmap(font.starts[127], font.height, 2)
            with open(font.path, "rb") as file:
                file.seek(HEADER_BYTES)
                readinto(self._glyphs[font], file, 1, reverse_pixels_in_element=True)
        glyphs, bitmap, stencil = self._glyphs[font], self._bitmap, self._stencil
        left, top, right, bottom = self._clip
        y1, y2 = max(0, top - y), min(font.height, bottom - y)
        y += y1
        for code in words.encode():
            width = font.widths[code & 127]
            hidden = left - x if x < left else 0
            shown = (right - x if x + width > right else width) - hidden
            if shown > 0 and code != 32:
                x1 = font.starts[code & 127] + hidden
                if colour == INK:  # a glyph's own bits are 1, which is INK
                    source, row = glyphs, y1
                else:
                    stencil.fill(colour)
                    blit(
                        stencil, glyphs, 0, 0, x1=x1, y1=y1, x2=x1 + shown, y2=y2,
                        skip_source_index=1,
                    )  # fmt: skip
                    source, x1, row = stencil, 0, 0
                blit(
                    bitmap, source, x + hidden, y, x1=x1, y1=row, x2=x1 + shown, y2=row + y2 - y1,
                    skip_source_index=0,
                )  # fmt: skip
            x += width + font.gap
