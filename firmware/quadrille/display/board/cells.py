"""The board on screen. It remembers what each cell shows, and sends only the changes."""

from quadrille.views.shapes import (
    INK,
    IS_LEGAL,
    IS_PICKED,
    IS_WON,
    LAST,
    PAPER,
    PICKED,
    RULED,
    WON,
    box,
    brackets,
    sheet,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

    from quadrille.display.board.viewport import Viewport
    from quadrille.display.canvas import Canvas
    from quadrille.views.shapes import Rect, Shape

    Area = tuple[int, int, int, int]  # left, top, right, bottom


class CellCache:
    def __init__(self, canvas: "Canvas", port: "Viewport") -> None:
        self._canvas, self.port, size = canvas, port, port.size
        self._paper = port.view.MONO_PAPER if canvas.mono else RULED
        across, down = port.columns * size + 1, port.rows * size + 1
        self._right, self._bottom = port.x + across, port.y + down
        across -= port.view.TRAY_COLUMNS * size * (not port.scrolls)
        if size < 6:  # too small to rule: one square, for the edge of the sheet
            ruled = sheet(port.x, port.y, across, down, across - 1)
        else:
            ruled = sheet(port.x, port.y, across, down, size, self._paper)
        bare = box(*(port.area + (PAPER,)))
        self._ground = (bare, ruled) + port.labels
        self._under_cells = (bare, ruled) if port.view.TRAY_COLUMNS else (ruled,)
        self._blank = (box(0, 0, size, size, PAPER),)
        self._marker = port.view.marker(size)
        self._looks = port.view.bare_looks(port.slots)
        self._flags = bytearray(port.slots)
        self._flagged: dict[int, int] = {}  # the same flags, by cell
        self.cursor: list[Shape] = []
        self._pictured = -1  # the slot that `_shapes` belong to
        self._shapes: list[Shape] = []

    def _picture(self, slot: int) -> "list[Shape]":
        """What is shown in a slot, over the bare paper."""
        if self._pictured == slot:  # a cell is often sent in several parts
            return self._shapes
        port, look, flags = self.port, self._looks[slot], self._flags[slot]
        size, edge = (port.size, 1) if slot < port.inner else (port.rim, 0)
        shapes = port.view.shapes(look, size) if look else []
        if flags > IS_LEGAL and not self._canvas.mono:
            colour = WON if flags & IS_WON else PICKED if flags & IS_PICKED else LAST
            shapes = [box(edge, edge, size - edge, size - edge, colour)] + shapes
        elif flags > IS_LEGAL and size > 5 and edge:
            near = int(self._paper == RULED)
            reach = 3 - near if flags < IS_PICKED else size  # the last move gets a corner
            shapes = shapes + [box(near, near, reach, 1, INK), box(near, near, 1, reach, INK)]
            if flags >= IS_PICKED:
                shapes += [box(0, size - 1, size, 1, INK), box(size - 1, 0, 1, size, INK)]
        if flags & IS_LEGAL and size > 5:
            shapes = shapes + [self._marker]
        self._pictured, self._shapes = slot, shapes
        return shapes

    def paint(self, left: int, top: int, right: int, bottom: int) -> None:
        """Paint a rectangle of the screen: the board, over any of the canvas's own shapes.

        This runs for every rectangle sent, so it works out places itself, without calls.
        """
        paint, port = self._canvas.painter.paint, self.port
        size, columns = port.size, port.columns
        looks, flags = self._looks, self._flags
        first, row = (left - port.x) // size, (top - port.y) // size
        x, y = port.x + first * size, port.y + row * size
        from_a_cell = 0 <= first < columns and 0 <= row < port.rows
        if from_a_cell and x < left and right <= x + size and y < top and bottom <= y + size:
            # Inside one cell, clear of the ruling: as are most markers and the cursor's corners.
            paint(self._blank, x, y, left, top, right, bottom)
            slot = row * columns + first
            if looks[slot] or flags[slot]:
                paint(self._picture(slot), x, y, left, top, right, bottom)
        else:
            if from_a_cell and right <= self._right and bottom <= self._bottom:
                paint(self._under_cells, 0, 0, left, top, right, bottom)
            else:
                x, y, width, height = port.area
                if x > left or right > x + width or y > top or bottom > y + height:
                    paint(self._canvas.shapes, 0, 0, left, top, right, bottom)
                    left, right = max(left, x), min(right, x + width)
                    top, bottom = max(top, y), min(bottom, y + height)
                    if left >= right or top >= bottom:
                        return
                paint(self._ground, 0, 0, left, top, right, bottom)
                for slot in port.rim_slots_in(left, top, right, bottom):
                    x, y = port.origin(slot)
                    x1, y1 = max(x, left), max(y, top)
                    x2, y2 = min(x + port.rim, right), min(y + port.rim, bottom)
                    if x1 < x2 and y1 < y2:
                        paint(self._picture(slot), x, y, x1, y1, x2, y2)
                first, row = max(first, 0), max(row, 0)
            end, y = min((right - port.x - 1) // size + 1, columns), port.y + row * size
            while y < bottom and row < port.rows:
                y1, y2 = y if y > top else top, y + size if y + size < bottom else bottom
                for slot in range(row * columns + first, row * columns + end):
                    if looks[slot] or flags[slot]:
                        x = port.x + (slot - row * columns) * size
                        x1, x2 = x if x > left else left, x + size if x + size < right else right
                        paint(self._picture(slot), x, y, x1, y1, x2, y2)
                row, y = row + 1, y + size
        if self.cursor:
            paint(self.cursor, 0, 0, left, top, right, bottom)

    def point(self, cell: int | None, nudge: int, group: "Rect | None") -> "Iterator[Area]":
        """Put the cursor round a cell or its group, `nudge` pixels to the right; or out of sight.

        It yields as `update` does.
        """
        place, size = None if cell is None else self.port.place_of(cell), self.port.size
        bold = self._canvas.mono and self._paper == RULED
        old = self.cursor
        if place and group:  # as much of it as is in sight
            port = self.port
            left, top = max(group[0] - port.left, 0), max(group[1] - port.top, 0)
            across = min(group[0] + group[2] - port.left, port.columns) - left
            down = min(group[1] + group[3] - port.top, port.rows) - top
            x, y = port.x + left * size, port.y + top * size
            self.cursor = brackets(x, y, size, across, bold, down)
        else:
            self.cursor = brackets(place[0] + nudge, place[1], size, 1, bold) if place else []
        if self.cursor == old or self._canvas.overlay is not self:
            return
        # Corners go one by one, unless they are so close that one rectangle is quicker.
        for arms in (self.cursor, old):
            step = 2 if arms and arms[-1][1] - arms[0][1] > 24 else 8
            for i in range(0, len(arms), step):
                flat, upright = arms[i + step - 2], arms[i + step - 1]
                yield arms[i][1], arms[i + 1][2], flat[1] + flat[3], upright[2] + upright[4]

    def update(self, flagged: dict[int, int], changed: "Iterable[int] | None") -> "Iterator[Area]":
        """Take in new flags and looks, and yield the rectangles that the caller must then send.

        `changed` lists the cells with a new look; None for any. Sending them from here would
        take more stack than CircuitPython 9 has.
        """
        canvas, port, old = self._canvas, self.port, self._flagged
        on_screen, self._flagged = canvas.overlay is self, flagged
        if changed is None or not on_screen:
            cells: Any = port.cells_in_sight()
        else:
            cells = [cell for cell in flagged if flagged[cell] != old.get(cell)]
            cells += [cell for cell in old if cell not in flagged] + list(changed)
            cells.sort()
        look_of, looks, shown = port.view.look, self._looks, self._flags
        run = (0, 0, 0, 0)  # small cells side by side go as one rectangle
        for cell in cells:
            slot, look, flags = port.slot(cell), look_of(cell), flagged.get(cell, 0)
            if slot < 0 or look == looks[slot] and flags == shown[slot]:
                continue
            if not on_screen:
                looks[slot], shown[slot] = look, flags
                continue
            for area in self._change(slot, look, flags):
                if port.size < 16 and area[0] == run[2] and area[1] == run[1] and area[3] == run[3]:
                    area = (run[0],) + area[1:]
                else:
                    yield run
                run = area
        yield run
        if not on_screen:
            canvas.overlay, self._pictured = self, -1
            x, y, width, height = port.area
            yield x, y, x + width, y + height

    def _change(self, slot: int, look: int, flags: int) -> "list[Area]":
        port = self.port
        x, y = port.origin(slot)
        size = port.size if slot < port.inner else port.rim
        only_marker = look == self._looks[slot] and flags ^ self._flags[slot] == IS_LEGAL
        # Comparing small pictures would cost more than it saves.
        before = None if only_marker or size < 16 else self._picture(slot)
        self._looks[slot], self._flags[slot] = look, flags
        self._pictured = -1
        if only_marker:
            _, left, top, width, height, _, _ = self._marker
            return [(x + left, y + top, x + left + width, y + top + height)]
        if before is None:
            return [(x, y, x + size, y + size)]
        return [
            (x + max(left, 0), y + max(top, 0), x + min(right, size), y + min(bottom, size))
            for left, top, right, bottom in self._canvas.damage(before, self._picture(slot))
        ]
