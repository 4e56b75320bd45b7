"""What the board is being used for: play, a review, a lesson or a puzzle.

A mode imports no drawing code, so the board screen can be unloaded while the mode lives on.
"""

from quadrille.app.shell.job import Job
from quadrille.app.shell.keys import BACK
from quadrille.app.shell.screen import IDLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from quadrille.app.board.screen import BoardScreen
    from quadrille.app.play.match import Match
    from quadrille.app.play.seats import Seat, Steps
    from quadrille.app.shell.loop import Shell
    from quadrille.games.base import Game

ZOOM, LOOK = "zoom", "look"  # actions that the board takes itself, and leaves out if it is small


class Words:
    """What stands under the board."""

    def __init__(
        self, message: str = "", ok: str = "ok", back: str = "menu", arrows: str = ""
    ) -> None:
        """With no `message`, the board asks for a move. The rest say what those keys do."""
        self.message, self.ok, self.back, self.arrows = message, ok, back, arrows
        self.extra = ""  # a faint line more, where there is room
        self.urgent = self.brief_legend = False


class Mode:
    game: "Game"
    seats: list["Seat"]
    match: "Match | None" = None
    board: "BoardScreen"  # None while it is unloaded
    ready = True  # if not, `replay` has more to do
    panel = "status"  # what stands round the board; or "timeline", or "caption"
    begun: "Steps | None" = None  # the search for the move that is due, if pondering began it
    picks_are_given = False  # has the mode made the picks, so that Back may not undo them?
    pause = 600  # milliseconds before a seat's move: long enough to see the one before

    def __init__(self, shell: "Shell") -> None:
        self.shell, self.route = shell, shell.routes[-1]

    # What each mode says for itself.

    def words(self) -> Words:
        raise NotImplementedError

    def banner(self) -> tuple[str, int | None] | None:
        """Words to stand in the players' place, and the side whose colour they have."""
        return None

    def actions(self) -> list[str]:
        """The ids for the action bar."""
        return []

    def act(self, id: str) -> None:
        """Take an action of the bar, or a key that the board has no use for."""
        if id == BACK:
            self.board.open_actions()

    def is_live(self) -> bool:
        """Is a move due now, from whichever seat?"""
        return self.game.to_move is not None

    def position_shown(self) -> None:
        """The board has taken in a new position."""
        game, mover = self.game, self.game.to_move or 0
        moves_again = self.is_live() and game.history and game.mover_of(-1) == mover
        if moves_again and not (self.board.view.mid_turn() or game.can_move(1 - mover)):
            passing = self.seats[1 - mover].name + " cannot move: pass"
            self.board.notice = self.board.notice or passing

    def end_drawn(self, by_a_move: bool) -> None:
        """The game's last position is on the panel: the time for what must load code first."""

    def picked(self, move: int) -> None:
        """A person has picked a legal move."""
        self.play(move)

    def refused(self, reason: str) -> None:
        """A person has picked a cell that cannot be."""
        self.board.notice = reason

    def play(self, move: int) -> None:
        raise NotImplementedError

    def ponder(self, idle_ms: int) -> bool:
        return False

    def leave(self) -> None:
        """The board is being unloaded."""
        # After `del`, CircuitPython would still hold on to it.
        self.board = self.begun = None  # type: ignore[assignment]

    # Taking turns.

    def seat(self) -> "Seat":
        return self.seats[self.game.to_move or 0]

    def is_picking(self) -> bool:
        return self.is_live() and self.seat().is_person

    def tick(self) -> int:
        if not self.shell.job and self.is_live():
            seat = self.seat()
            steps, self.begun = self.begun or seat.choose(self.game, self.route.shortages), None
            if steps:
                job = Job(self.shell, steps, "Thinking" if seat.searches else "", self.pause)
                job.searches = seat.searches
                self.shell.run(job)
        return IDLE

    def resume(self, result: object) -> None:
        """A seat's move, a hint with any reason, or an action that is still to be taken."""
        if isinstance(result, str):
            self.act(result)
        elif isinstance(result, tuple):
            move, reason = result
            self.board.view.sync()  # the board may be new, and not yet drawn
            self.hint(
                move, "Hint: " + (reason or self.board.view.hint_reason(move) or "it looks best")
            )
        elif isinstance(result, int) and self.is_live() and not self.seat().is_person:
            self.play(result)

    def hint(self, move: int, words: str) -> None:
        self.board.light(move, point=True)
        self.board.notice = words

    def last_move_text(self) -> str:
        game = self.game
        move = game.history[-1]
        game.undo()  # a move has a spelling only where it is legal
        text = game.move_to_text(move)
        game.play(move)
        return text

    def sound_move(self) -> None:
        """For the move that has just been made."""
        self.shell.sound("circle_moves" if self.game.mover_of(-1) else "square_moves")
