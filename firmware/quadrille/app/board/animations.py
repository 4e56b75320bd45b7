"""The grid's animations. They only decorate a state that is already final, so a key skips them."""

from quadrille.hardware import clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from quadrille.app.board.grid import Grid


class Animation:
    def __init__(self, grid: "Grid", frames: "Iterator[int]") -> None:
        """It starts at once. `frames` yields the milliseconds to each next frame."""
        grid.skip_animation()
        self._grid, self.frames, grid.animation = grid, frames, self
        self._due = clock.later(clock.now(), next(frames))

    def advance(self) -> bool:
        """Move on, if it is time to. True if there is a new frame to draw."""
        if clock.since(self._due) < 0:
            return False
        for delay in self.frames:
            self._due = clock.later(clock.now(), delay)
            return True
        self._grid.animation = None
        return True


def shake(grid: "Grid") -> "Iterator[int]":
    for nudge in (2, -2, 1):
        grid.nudge = nudge
        yield 40
    grid.nudge = 0


def blink(grid: "Grid", lit: list[int]) -> "Iterator[int]":
    for cells in ([], lit) * 3:
        yield 250
        grid.set_lit(cells)


def reveal(grid: "Grid") -> "Iterator[int]":
    """Light up what won the game, a little at a time."""
    cells = grid.winning_cells()
    for step in range(1, 9):
        yield 70
        grid.set_lit(cells[: len(cells) * step // 8])
