"""One puzzle on the board. Its stored tree checks each move and defends, so nothing searches."""

from quadrille.app.play.match import Match
from quadrille.app.play.mode import LOOK, ZOOM, Mode, Words
from quadrille.app.play.script import Script
from quadrille.app.play.seats import Seat
from quadrille.app.puzzle.file import PuzzleFile
from quadrille.app.shell.keys import BACK, HINT, OK
from quadrille.app.shell.loop import Shell
from quadrille.app.shell.screen import Route
from quadrille.saves.store import SavedGame, Store


class Puzzle(Mode):
    match: Match

    def __init__(self, shell: Shell, name: str, index: int, made: tuple[int, ...] = ()) -> None:
        """`made` are the right moves so far, and the replies."""
        super().__init__(shell)
        self._puzzles, self._index = PuzzleFile(name), index
        self._options, moves, self._tree = self._puzzles.read(index)
        # In a store that saves nothing, so the game in progress and the tally are left alone.
        self.match = Match(Store(None), name, SavedGame(f"two hard 0 {self._options}".strip()))
        self.match.catch_up()
        self.game, self.seats = self.match.game, self.match.seats
        for move in moves:
            self._make(move)
        self._start, self._player = len(moves), self.game.to_move or 0
        self.seats[self._player] = Seat("You")
        self.seats[1 - self._player] = Script("Device", self._best_move)
        for move in made:
            self._make(move)
        self._astray = False  # has the last move left the tree?

    def _make(self, move: int) -> None:
        if not self.game.is_legal(move):
            raise ValueError(f"{self.game.name}'s rules have changed: mine its puzzles again")
        self.match.play(move)

    def _branches(self) -> list[tuple[int, int]]:
        """The tree's moves from this position, the best first, each with its node."""
        branches = self._puzzles.branches(self._tree, 0)
        for move in self.game.history[self._start :]:
            branches = self._puzzles.branches(self._tree, dict(branches)[move])
        return branches

    def _best_move(self) -> int:
        return self._branches()[0][0]

    def _moves_left(self) -> int:
        """Of the player's, in the quickest win."""
        game, count, played = self.game, 0, len(self.game.history)
        while game.to_move is not None and (branches := self._branches()):
            count += game.to_move == self._player
            game.play(branches[0][0])
        while len(game.history) > played:
            game.undo()
        return count

    def _go_back_to(self, played: int) -> None:
        self.match.go_to(played)
        self.match.play_from_here()
        self._astray = False
        self.board.new_position()

    def is_live(self) -> bool:
        return self.game.to_move is not None and not self._astray

    def position_shown(self) -> None:
        super().position_shown()
        made = tuple(self.game.history[self._start :])
        self.route.fields["made"] = made[:-1] if self._astray else made
        if made and self.is_picking():
            self.board.notice = self.board.notice or f"Now win in {self._moves_left()}"
        elif not made:
            view = self.board.view
            sizes = (str(view.columns), str(view.rows))  # these options can be seen
            rules = [word for word in self._options.split() if word.split("=")[1] not in sizes]
            self.board.notice = f"Move, and win in {self._puzzles.rating(self._index)[1]}"
            if rules:
                self.board.notice += ": " + ", ".join(rules).replace("=", " ")

    def banner(self) -> tuple[str, int | None] | None:
        if self._astray:
            return "Not that one", None
        return None if self.is_live() else (f"No. {self._index + 1} solved!", self._player)

    def words(self) -> Words:
        if self._astray:
            words = Words("That lets the win go", "retry")
            words.urgent = True
            return words
        if not self.is_live():
            return Words(self.board.view.verdict(), "next", "list")
        return Words("" if self.is_picking() else "Good: you still win")

    def actions(self) -> list[str]:
        return ([HINT] if self.is_picking() else []) + [ZOOM, LOOK, "restart", "list"]

    def act(self, id: str) -> None:
        if self._astray and id in (OK, BACK, HINT):
            self._go_back_to(len(self.game.history) - 1)
        solved = not (self._astray or self.is_live())
        if id == "list" or solved and id in (OK, BACK):
            self._move_on(id == OK)
        elif id == "restart":
            self._go_back_to(self._start)
        elif id == HINT and self.is_picking():
            self.hint(self._best_move(), "Hint: the quickest win")
        else:
            super().act(id)

    def _move_on(self, to_the_next: bool) -> None:
        """To the next puzzle that is not solved, or else to the list."""
        shell, index = self.shell, self._index
        later = self._puzzles.solved(shell.store)[index + 1 :]
        if to_the_next and 0 in later:
            shell.replace(Route("puzzle", name=self.game.name, index=index + 1 + later.index(0)))
        else:
            shell.pop(index)

    def play(self, move: int) -> None:
        game, nodes = self.game, dict(self._branches())
        self._make(move)
        self.board.new_position(one_move_on=True)
        self._astray = move not in nodes or game.to_move is None and game.winner != self._player
        if self._astray:
            self.shell.sound("miss")
        elif game.to_move is None:
            self._puzzles.mark_solved(self.shell.store, self._index)
            self.shell.sound("win")
        else:
            self.sound_move()
