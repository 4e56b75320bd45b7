"""A game's puzzles, from easy to hard, and which of them are solved."""

from quadrille.app.menus.listing import Listing
from quadrille.app.puzzle.file import PuzzleFile
from quadrille.app.shell.choices import Choice
from quadrille.app.shell.loop import Shell
from quadrille.app.shell.screen import Route
from quadrille.loader import FOR_A_NEW_SCREEN, has_room


class Puzzles(Listing):
    leap = 10

    def __init__(self, shell: Shell, name: str) -> None:
        self._name, self._puzzles = name, PuzzleFile(name)
        self._solved = solved = self._puzzles.solved(shell.store)
        if 0 in solved:
            shell.routes[-1].place.setdefault("row", str(solved.index(0)))
        if has_room(FOR_A_NEW_SCREEN):  # now, since a crowded board is slow enough to open
            import quadrille.app.board.screen  # noqa: F401
        super().__init__(shell, f"Puzzles {sum(solved)}/{len(solved)}")

    def resume(self, result: object) -> None:
        if isinstance(result, int):  # the puzzle that was left
            self.index = result

    def rows(self) -> list[Choice]:
        rows = []
        for index, solved in enumerate(self._solved):
            grade, length = self._puzzles.rating(index)
            task = "solved" if solved else f"win in {length}"
            rows.append(Choice(str(index), f"{index + 1} {grade}", task))
        return rows

    def choose(self, id: str, step: int) -> None:
        self.shell.push(Route("puzzle", name=self._name, index=self.index))
