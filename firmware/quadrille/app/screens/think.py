"""Runs one search with the play screen unloaded, where the heap has no room for both.

The panel keeps the picture meanwhile. The move is the same, and comes about a second later.
"""

from quadrille.app.keys import BACK
from quadrille.app.play.match import Match
from quadrille.app.play.thinker import Thinker
from quadrille.app.shell import WORKING, Page, Shell
from quadrille.loader import forget
from quadrille.views import view_class
from quadrille.views.shapes import BAR, box, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ONLY_FOR_DRAWING = (
    "app.play.board_display app.play.commentary app.play.picker app.play.status "
    "display.cell_cache display.viewport views.base"
)


def unload_drawing(shell: Shell, name: str) -> None:
    forget(view_class(name).__module__)
    for module in _ONLY_FOR_DRAWING.split():
        forget("quadrille." + module)
    shell.canvas.painter.forget()


class Screen(Page):
    def __init__(
        self, shell: Shell, match: Match, level: str, way_back: "tuple[Any, ...]", demo: bool
    ) -> None:
        """`way_back` is for `Shell.go`, once the move and `economised` are added to it."""
        super().__init__(shell)
        self._way_back, self._demo, self._dots = way_back, demo, ""
        unload_drawing(shell, match.game.name)
        self._thinker = Thinker(match)
        self._thinker.start(level, 0)

    def close(self) -> None:
        self._thinker.unload()

    def make_room(self) -> bool:
        return self._thinker.economise()

    def press(self, action: str) -> None:
        if action == BACK or self._demo:  # any key leaves a demo
            self.shell.go(*(self._way_back + (None, False)))

    def tick(self) -> int:
        thinker = self._thinker
        if thinker.work():
            self.shell.go(*(self._way_back + (thinker.move, thinker.economised)))
        elif thinker.dots() != self._dots:
            self._dots, self.shell.stale = thinker.dots(), True
        return WORKING

    def draw(self) -> None:
        canvas = self.shell.canvas
        layout = canvas.layout
        words = text("Thinking" + self._dots, layout.font, layout.words[0], layout.words[1] + 3)
        canvas.show([box(*(layout.message + (BAR,))), words])
