"""Which class makes the screen of each route. To add a screen, give it a row in `_class_of`."""

from quadrille import loader
from quadrille.app.shell.screen import Screen
from quadrille.views import view_class

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from quadrille.app.shell.loop import Recipe, Shell


def _class_of(screen: str) -> "Any":
    """A `Mode`, for a use of the board, or else a `Screen`."""
    found: Any
    if screen == "play":
        from .play.play import Play as found
    elif screen == "review":
        from .review.review import Review as found
    elif screen == "why":
        from .review.why import Why as found
    elif screen == "retry":
        from .review.retry import Retry as found
    elif screen == "lesson":
        from .lesson.lesson import Lesson as found
    elif screen == "puzzle":
        from .puzzle.puzzle import Puzzle as found
    elif screen == "games":
        from .menus.games import Games as found
    elif screen == "set_up":
        from .menus.set_up import SetUpPage as found
    elif screen == "question":
        from .menus.question import Question as found
    elif screen == "library":
        from .menus.library import LibraryPage as found
    elif screen == "puzzles":
        from .menus.puzzles import Puzzles as found
    elif screen == "settings":
        from .menus.settings import Settings as found
    elif screen == "memory":
        from .menus.memory import MemoryPage as found
    elif screen == "about":
        from .menus.about import About as found
    elif screen == "wiring_test":
        from .menus.wiring_test import WiringTest as found
    elif screen == "calibrate":
        from .touch.calibrate import Calibrate as found
    else:
        raise ValueError(f"routes.py has no screen called {screen}")
    return found


def recipe(shell: "Shell") -> "Recipe":
    """The class of the top route's screen, and its arguments. A mode gets the board screen."""
    route = shell.routes[-1]
    wanted = loader.FOR_A_LESSON if route.screen == "lesson" else loader.FOR_A_NEW_SCREEN
    if not (route.mode or loader.has_room(wanted)):
        loader.forget_drawing()
    if route.screen in ("review", "lesson") and not any(each.mode for each in shell.routes):
        loader.forget_match()
    held = loader.large_pieces(0 if route.mode else 3)
    found = None if route.mode else _class_of(route.screen)
    if "name" in route.fields:  # a game's. Load it now, while the stack is shallow
        view_class(route.fields["name"])
    held.clear()
    if found and issubclass(found, Screen):
        return found, route.fields
    if found:
        route.mode = found(shell, **route.fields)
    loader.forget_lists()
    if not route.mode.ready:
        with loader.Briefly():
            from .board.replaying import Replaying

        return Replaying, {"mode": route.mode}
    held = loader.large_pieces(1)
    if view_class(route.mode.game.name).TILED:
        loader.let_the_name_table_grow(may_wait=True)  # such a board has many more names
        from .board import tiled_grid  # noqa: F401
    from .board.screen import BoardScreen

    if route.mode.panel != "caption":
        from .board import status  # noqa: F401  (now, while the stack is shallow)
    held.clear()
    loader.let_the_name_table_grow(may_wait=True)
    return BoardScreen, {"mode": route.mode}
