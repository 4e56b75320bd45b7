"""The board on screen: fits or scrolls a view, and redraws only the cells that changed."""

from quadrille.app.canvas import Canvas
from quadrille.views.base import GridView
from quadrille.views.shapes import INK, LAST, PAPER, PICKED, PLAIN, RULED, WON, box, sheet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from quadrille.views.shapes import Rect, Shape

# What can be shown on a cell besides its look.
IS_LEGAL, IS_LAST, IS_PICKED, IS_WON = 1, 2, 4, 8
_LARGEST = 48  # bigger cells take too long to send


def cell_sizes(view: GridView, width: int, height: int) -> list[int]:
    """The sizes that Zoom goes through. The first is the default."""
    spare = 1 + (min(width, height) // 17 if view.RIM else 0)
    whole = min((width - spare) // view.columns, (height - spare) // view.rows, _LARGEST)
    if whole < view.SMALLEST:
        return [view.SMALLEST, whole] if view.OVERVIEW else [view.SMALLEST, 2 * view.SMALLEST]
    return [whole, 2 * whole] if whole < 16 else [whole]


def position_flags(view: GridView) -> dict[int, int]:
    """The flags that the position alone decides: the last move, and a turn in progress."""
    flags = {}
    for cell in view.last_cells() if view.game.history else ():
        flags[cell] = IS_LAST
    if view.mid_turn():
        flags[cell] = IS_PICKED
    return flags


class Pane:
    """A slot is a place on screen. Slots are numbered like the cells, rim included."""

    def __init__(
        self, canvas: Canvas, view: GridView, area: "Rect", size: int, most: int = 99
    ) -> None:
        """Shows cells of `size` pixels: as many as fit, and at `most` so many each way."""
        self._canvas, self._view, self._area, self.size = canvas, view, area, size
        x, y, width, height = area
        self._paper = PLAIN if size < 6 else view.MONO_PAPER if canvas.mono else RULED
        spare = 4 if view.RIM else 1
        self._columns = min(view.columns, (width - spare) // size, most)
        self._rows = min(view.rows, (height - spare) // size, most)
        self.scrolls = self._columns < view.columns or self._rows < view.rows
        width -= self._columns * size + 1
        height -= self._rows * size + 1
        self._rim = min(width, height, size * 2 // 3) if view.RIM else 0
        self._x, self._y = x + (width - self._rim) // 2, y + (height - self._rim) // 2
        self._left = self._top = 0  # the first column and row in sight
        slots = self._columns * self._rows + (self._columns + self._rows if view.RIM else 0)
        self._looks = [0] * slots
        self._flags = bytearray(slots)
        self._flagged: dict[int, int] = {}
        self._blank = self._scrolled = True

    def _slot(self, cell: int) -> int:
        """Where a cell is shown, or -1 if it is out of sight."""
        view, columns, rows = self._view, self._columns, self._rows
        line = cell - view.columns * view.rows
        if line < 0:
            column, row = cell % view.columns - self._left, cell // view.columns - self._top
            return row * columns + column if 0 <= column < columns and 0 <= row < rows else -1
        if line < view.rows:
            return columns * rows + line - self._top if 0 <= line - self._top < rows else -1
        line -= view.rows + self._left
        return columns * rows + rows + line if 0 <= line < columns else -1

    def _origin(self, slot: int) -> tuple[int, int]:
        columns, rows, size = self._columns, self._rows, self.size
        line, inset = slot - columns * rows, (size + 1 - self._rim) // 2
        if line < 0:
            return self._x + slot % columns * size, self._y + slot // columns * size
        if line < rows:
            return self._x + columns * size + 1, self._y + line * size + inset
        return self._x + (line - rows) * size + inset, self._y + rows * size + 1

    def place_of(self, cell: int) -> tuple[int, int] | None:
        slot = self._slot(cell)
        return None if slot < 0 else self._origin(slot)

    def follow(self, cell: int) -> None:
        """Scroll a cell and its neighbours into sight: by half a screen, so seldom."""
        view = self._view
        left = _scroll(self._left, self._columns, view.columns, cell % view.columns)
        top = _scroll(self._top, self._rows, view.rows, cell // view.columns)
        if (left, top) != (self._left, self._top):
            self._left, self._top, self._scrolled = left, top, True

    def _cells_in_sight(self) -> "Iterable[int]":
        view = self._view
        for row in range(self._top, self._top + self._rows):
            first = row * view.columns + self._left
            yield from range(first, first + self._columns)
        first = view.columns * view.rows
        yield from range(first, first + (view.columns + view.rows if view.RIM else 0))

    def _picture(self, look: int, flags: int, size: int, on_rim: bool) -> "list[Shape]":
        shapes = [sheet(0, 0, size, size, size, PLAIN if on_rim else self._paper)]
        edge = 0 if on_rim else 1
        if flags > IS_LEGAL and not self._canvas.mono:
            colour = WON if flags & IS_WON else PICKED if flags & IS_PICKED else LAST
            shapes.append(box(edge, edge, size - edge, size - edge, colour))
        if look:
            shapes += self._view.shapes(look, size)
        if flags > IS_LEGAL and self._canvas.mono and size > 5 and not on_rim:
            near = int(self._paper == RULED)
            reach = 3 - near if flags < IS_PICKED else size  # the last move gets a corner
            shapes += [box(near, near, reach, 1, INK), box(near, near, 1, reach, INK)]
            if flags >= IS_PICKED:
                shapes += [box(0, size - 1, size, 1, INK), box(size - 1, 0, 1, size, INK)]
        if flags & IS_LEGAL and size > 5:
            shapes.append(self._view.marker(size))
        return shapes

    def draw(self, flagged: dict[int, int], changed: "Iterable[int] | None") -> None:
        """Bring the screen up to date. `changed` lists cells with a new look; None for any."""
        canvas, size, looks, shown = self._canvas, self.size, self._looks, self._flags
        if self._blank:
            x, y, width, height = self._area
            canvas.clip(x, y, x + width, y + height)
            across, down = self._columns * size + 1, self._rows * size + 1
            ruled = sheet(self._x, self._y, across, down, size, self._paper)
            canvas.paint((box(x, y, width, height, PAPER), ruled), 0, 0)
        if changed is None or self._scrolled:
            cells = self._cells_in_sight()
        elif flagged is self._flagged and not changed:
            return
        else:
            old = self._flagged
            cells = [cell for cell in flagged if flagged[cell] != old.get(cell)]
            cells += [cell for cell in old if cell not in flagged] + list(changed)
        look_of, inner = self._view.look, self._columns * self._rows
        for cell in cells:
            slot = self._slot(cell) if self.scrolls else cell
            look, flags = look_of(cell), flagged.get(cell, 0)
            if slot < 0 or look == looks[slot] and flags == shown[slot]:
                continue
            x, y = self._origin(slot)
            on_rim = slot >= inner
            span = self._rim if on_rim else size
            new = self._picture(look, flags, span, on_rim)
            if self._blank or span < 16:  # comparing small pictures saves less than it costs
                canvas.clip(x, y, x + span, y + span)
                canvas.paint(new, x, y)
                if not self._blank:
                    canvas.flush()
            else:
                before = self._picture(looks[slot], shown[slot], span, on_rim)
                canvas.update(before, new, x, y, span, span)
            looks[slot], shown[slot] = look, flags
        if self._blank:
            canvas.flush()
        self._flagged = flagged
        self._blank = self._scrolled = False


def _scroll(first: int, shown: int, total: int, wanted: int) -> int:
    margin = 1 if shown > 4 else 0
    if not first + margin <= wanted < first + shown - margin:
        first = wanted - shown // 2
    return max(0, min(first, total - shown))
