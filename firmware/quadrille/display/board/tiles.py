"""A TiledView's board on screen. It stands in for a CellCache, whose cells cannot overlap."""

from quadrille.loader import const
from quadrille.views.shapes import IS_LEGAL, LAST, PAPER, PICKED, WON, box

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from quadrille.display.board.tile_port import TilePort
    from quadrille.display.canvas import Canvas
    from quadrille.views.boards.tiled import Area
    from quadrille.views.shapes import Rect, Shape

_MOST_PICTURES = const(10)
_LIGHTS = (0, LAST, PICKED, 0, WON)  # by half of any other flag


class Tiles:
    def __init__(self, canvas: "Canvas", port: "TilePort") -> None:
        self._canvas, self.port = canvas, port
        self._ground = (box(*(port.area + (PAPER,))),)
        self._looks = port.view.bare_looks(port.inner)
        self._labels = [""] * len(port.buttons)
        self._flags = bytearray(port.slots)
        self._flagged: dict[int, int] = {}  # the same flags, by cell
        if port.buttons:
            from . import tile_buttons

            self._buttons = tile_buttons
        self._pictures: dict[int, list[Shape]] = {}  # of small looks, with their style
        self.cursor: list[Shape] = []
        self._cursor_on_board = False
        self._shown_from = (0, 0)  # how far the board had scrolled when it was last sent

    def paint(self, left: int, top: int, right: int, bottom: int) -> None:
        """Paint a rectangle of the screen: the board, over any of the canvas's own shapes."""
        paint, port = self._canvas.painter.paint, self.port
        x, y, width, height = port.area
        if x > left or right > x + width or y > top or bottom > y + height:
            paint(self._canvas.shapes, 0, 0, left, top, right, bottom)
            left, right = max(left, x), min(right, x + width)
            top, bottom = max(top, y), min(bottom, y + height)
            if left >= right or top >= bottom:
                return
        paint(self._ground, 0, 0, left, top, right, bottom)
        view, size, foot, pictures = port.view, port.size, port.window[3], self._pictures
        if bottom > foot:
            for index, (x1, y1, x2, y2) in enumerate(port.buttons):
                x1, y1, x2, y2 = max(x1, left), max(y1, top), min(x2, right), min(y2, bottom)
                if x1 < x2 and y1 < y2:
                    flags, label = self._flags[port.inner + index], self._labels[index]
                    light = _LIGHTS[flags >> 1]
                    shapes = self._buttons.button(port, index, label, flags & IS_LEGAL, light)
                    paint(shapes, 0, 0, x1, y1, x2, y2)
            if not self._cursor_on_board:
                paint(self.cursor, 0, 0, left, top, right, bottom)
            bottom = foot
        for style, cell, x, y in port.cells_over(left, top, right, bottom) if top < foot else ():
            x1, y1, x2, y2 = port.areas[style]
            # Conditionals, as min() and max() take several times as long on the device.
            x1, y1 = x + x1 if x + x1 > left else left, y + y1 if y + y1 > top else top
            x2, y2 = x + x2 if x + x2 < right else right, y + y2 if y + y2 < bottom else bottom
            if x1 < x2 and y1 < y2:
                flags = self._flags[cell]
                look = self._looks[cell]
                key = look << 8 | style if type(look) is int and 0 <= look < 4096 else 0
                if key and key in pictures:
                    shapes = pictures[key]
                else:
                    if len(pictures) >= _MOST_PICTURES:
                        pictures.clear()
                    shapes = pictures[key] = view.tile_shapes(style, look, size)
                if flags > IS_LEGAL:
                    lit = view.tile_light(style, size, _LIGHTS[flags >> 1])
                    shapes = shapes + lit if view.mono else lit + shapes
                if flags & IS_LEGAL:
                    shapes = shapes + [view.tile_marker(style, size)]
                if shapes:
                    paint(shapes, x, y, x1, y1, x2, y2)
        if self._cursor_on_board and top < foot:
            paint(self.cursor, 0, 0, left, top, right, bottom)

    def point(self, cell: int | None, nudge: int, group: "Rect | None") -> "Iterator[Area]":
        """As CellCache.point."""
        old, port, (x, y) = self.cursor, self.port, (0, 0)
        if cell is None:
            shapes = []
        elif group:
            from .tile_groups import group_cursor

            shapes = group_cursor(port, cell, group)
        elif cell >= port.inner:
            shapes = self._buttons.button_cursor(port, cell)
        else:
            shapes, (x, y) = port.view.tile_cursor(port.styles[cell], port.size), port.origin(cell)
        self.cursor = [(each[0], each[1] + x + nudge, each[2] + y) + each[3:] for each in shapes]
        self._cursor_on_board = cell is not None and cell < port.inner
        if self._canvas.overlay is self and self._shown_from == (port.left, port.top):
            # Each as one rectangle: finding the cells under a part costs more than its pixels.
            for shapes in (self.cursor, old) if self.cursor != old else ():
                if shapes:
                    lefts, tops = [each[1] for each in shapes], [each[2] for each in shapes]
                    right = max([each[1] + each[3] for each in shapes])
                    yield min(lefts), min(tops), right, max([each[2] + each[4] for each in shapes])

    def update(self, flagged: dict[int, int], changed: "Iterable[int] | None") -> "Iterator[Area]":
        """As CellCache.update. It knows every cell, in sight or not."""
        canvas, port, view = self._canvas, self.port, self.port.view
        looks, shown = self._looks, self._flags
        is_whole = canvas.overlay is not self or self._shown_from != (port.left, port.top)
        if changed is None or is_whole:
            changed = range(port.inner)
        else:
            changed = set(list(changed) + list(flagged) + list(self._flagged))
        self._flagged, stale = flagged, []
        for cell in changed:
            if cell < port.inner and port.styles[cell]:
                look, flags = view.look(cell), flagged.get(cell, 0)
                if look != looks[cell] or flags != shown[cell]:
                    only_marker = look == looks[cell] and flags ^ shown[cell] == IS_LEGAL
                    looks[cell], shown[cell] = look, flags
                    stale.append(~cell if only_marker else cell)
        for cell, label in enumerate(view.buttons() if port.buttons else (), port.inner):
            if label != self._labels[cell - port.inner] or flagged.get(cell, 0) != shown[cell]:
                self._labels[cell - port.inner], shown[cell] = label, flagged.get(cell, 0)
                stale.append(cell)
        if is_whole:
            canvas.overlay, self._shown_from = self, (port.left, port.top)
            x, y, width, height = port.area
            yield x, y, x + width, y + height
            return
        for cell in stale:
            if cell < 0:
                _, left, top, width, height, _, _ = view.tile_marker(port.styles[~cell], port.size)
                x, y = port.origin(~cell)
                area = (x + left, y + top, x + left + width, y + top + height)
            else:
                area = port.area_of(cell)
            x1, y1, x2, y2 = port.window if cell < port.inner else area
            yield max(area[0], x1), max(area[1], y1), min(area[2], x2), min(area[3], y2)
