"""Loads a game's code, while the most memory is free, and starts or resumes its match."""

import gc

from quadrille.app.loader import forget, view_class
from quadrille.app.match import Match, SetUp
from quadrille.app.shell import Page, Shell
from quadrille.app.store import Store
from quadrille.games import NAMES
from quadrille.opponents import opponent_for


class Screen(Page):
    def __init__(
        self, shell: Shell, name: str, set_up: SetUp | None = None, after: tuple[object, ...] = ()
    ) -> None:
        """With `after`, the game is a demo: it is not saved, and any key leads there."""
        super().__init__(shell)
        if name not in NAMES:
            shell.go("menu")
            return
        forget("quadrille.app.listing")
        shell.canvas.painter.forget()
        view_class(name)
        gc.collect()
        opponent_for(name)
        if set_up:
            seed = shell.seed + (shell.keys.presses if after else 0)
            match: Match | None = Match.start(
                Store(None) if after else shell.store, name, set_up, seed
            )
        else:
            match = Match.resume(shell.store, name)
            shell.store.open(name)
        if match:
            shell.go("play", match, after)
        else:
            shell.go("set_up", name)
