"""The first screen: the games, and the settings."""

from quadrille.app.listing import Listing
from quadrille.app.loader import forget_games
from quadrille.app.shell import Shell
from quadrille.games import NAMES, REGISTRY


class Screen(Listing):
    back_label = ""

    def __init__(self, shell: Shell, came_from: str = "") -> None:
        super().__init__(shell, "Pocket Quadrille")
        forget_games()
        shell.store.open("")
        if came_from:
            self.index = NAMES.index(came_from) if came_from in NAMES else len(NAMES)

    def rows(self) -> list[tuple[str, str]]:
        return [(title, "") for _, title in REGISTRY] + [("Settings", "")]

    def choose(self, label: str, step: int) -> None:
        if self.index < len(NAMES):
            self.shell.go("set_up", NAMES[self.index])
        else:
            self.shell.go("settings")

    def back(self) -> None:
        pass
