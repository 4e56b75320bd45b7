"""The first screen: the games, the library and the settings."""

from quadrille import loader
from quadrille.app.menus.listing import Listing
from quadrille.app.shell.choices import Choice
from quadrille.app.shell.loop import Shell
from quadrille.app.shell.screen import Route
from quadrille.games import LEFT_OUT, NAMES, TITLES, all_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from quadrille.display.board.cells import CellCache
    from quadrille.views.shapes import Shape

_ERASE = "erase"
_PREVIEW_AFTER_MS = 250  # without a press, since loading a game holds up the next one
_LEAST_ROOM = (56, 120)  # for a preview: the width that the rows leave, and the screen's height


class Games(Listing):
    back_label = ""

    def __init__(self, shell: Shell) -> None:
        loader.forget_games()
        store = shell.store
        store.open("")
        super().__init__(shell, "Pocket Quadrille")
        self._previewed = ""  # the id of a row
        self._cells: CellCache | None = None
        self._about: list[Shape] = []
        left = max(shell.font.width(TITLES[name]) for name in NAMES) + 2 * shell.font.capitals + 8
        can_preview = self.right - left >= _LEAST_ROOM[0] and shell.canvas.height >= _LEAST_ROOM[1]
        # While a preview loads, a touch screen is not read.
        can_preview = can_preview and not shell.preferences.handheld.touch
        if can_preview and not any(row.value for row in self.choices()):
            self.right = max(left, self.right - 112)
        if store.asked:
            return
        if store.newer:  # a later release wrote the saves
            store.asked = True
            answers = [("Keep, play unsaved", None), ("Erase them", _ERASE)]
            shell.push(Route("question", title="Newer saves", answers=answers))
        elif store.is_short_of_room() and "unfinished" not in store.values:
            from .unfinished import question

            store.asked = True
            shell.push(question("Memory nearly full"))

    def resume(self, result: object) -> None:
        if result == _ERASE:
            self.shell.store.newer = False
            self.shell.store.save_now(rewrite=True)
        else:
            from .unfinished import take_answer

            take_answer(self.shell.store, result)
            self.refresh()

    def rows(self) -> list[Choice]:
        rows = [Choice("game:" + name, TITLES[name]) for name in all_names()]
        rows += [Choice("left out:" + folder, folder, "left out") for folder in sorted(LEFT_OUT)]
        if "library" in self.shell.store.values:
            rows.append(Choice("screen:library", "Library"))
        if self.shell.store.is_short_of_room():
            rows.append(Choice("screen:memory", "Memory", "nearly full"))
        # Settings stays last, where one press of up reaches it.
        return rows + [Choice("screen:settings", "Settings")]

    def choose(self, id: str, step: int) -> None:
        kind, name = id.split(":", 1)
        if kind == "game":
            self.shell.push(Route("set_up", name=name))
        elif kind == "left out":
            self.shell.push(Route("question", title=name, words=LEFT_OUT[name]))
        else:
            self.shell.push(Route(name))

    def ponder(self, idle_ms: int) -> bool:
        id, canvas = self.choices()[self.index].id, self.shell.canvas
        if idle_ms < _PREVIEW_AFTER_MS or id == self._previewed or self.right == canvas.width:
            return False
        self._previewed, self.shell.stale = id, True
        self._drop_preview()
        if id.startswith("game:") and not self.route.shortages and loader.has_room(loader.TO_SPARE):
            from .preview import preview

            try:
                self._cells, self._about = preview(canvas, id[len("game:") :], self.right)
            except Exception:
                pass  # an owner's game may be broken, which opening it will report
        return True

    def _drop_preview(self) -> None:
        canvas, cells = self.shell.canvas, self._cells
        self._cells, self._about, canvas.overlay = None, [], None
        if cells:
            x, y, width, height = cells.port.area
            canvas.send(x, y, x + width, y + height)
        loader.forget_games()

    def draw(self) -> None:
        canvas = self.shell.canvas
        canvas.show(self._picture() + self._about)
        try:
            for area in self._cells.update({}, ()) if self._cells else ():
                canvas.send(*area)
        except Exception:  # as in `ponder`
            self._drop_preview()

    def leave(self) -> None:
        self._drop_preview()
        super().leave()

    def back(self) -> None:
        pass
