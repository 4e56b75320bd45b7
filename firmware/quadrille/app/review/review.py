"""Steps through a match with its mistakes marked. OK shows why, a better move, and the next."""

from quadrille.app.play.mode import LOOK, ZOOM, Mode, Words
from quadrille.app.shell.job import Job
from quadrille.app.shell.keys import HINT, OK, STEPS
from quadrille.app.shell.screen import IDLE, WAITING, WORKING, Route
from quadrille.hardware import clock
from quadrille.loader import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from quadrille.app.play.moves_made import MovesMade
    from quadrille.app.review.findings import Findings
    from quadrille.app.shell.loop import Shell
    from quadrille.games.base import Game

_STILL_MS = const(1000)  # without a press, before the board is unloaded for the search
_CHECKED = "checked"  # the job's result


class Review(Mode):
    panel = "timeline"
    # For the timeline: the move that is shown, its name, that with more words, and whose it is.
    number, move, caption = 0, "", ""
    mover: int | None = None

    def __init__(
        self,
        shell: "Shell",
        name: str,
        made: "MovesMade",
        played: int,
        retrying: bool = False,
        findings: "Findings | None" = None,
        advice: int | None = None,
        hint: str = "",
    ) -> None:
        """With `retrying`, it goes on to the player's worst mistakes once it has found them."""
        super().__init__(shell)
        self.made, self.game, self.seats = made, made.game_after(played), made.seats
        if not findings:  # else their code is still loaded, and an import would load it twice
            from .findings import Findings

            findings = self.route.fields["findings"] = Findings(made.count)
        self.findings = findings
        self._advice = advice  # a better move or a hint, lit on the board
        self._hint = hint  # what to call it, if a hint
        self._seeking: int | None = None  # the move from which the next mistake is wanted
        self._none_left = ""  # what the player has been told, if there is no next
        self._want_to_retry(retrying)
        self._pressed = clock.now()

    def _want_to_retry(self, retrying: bool) -> None:
        self.route.fields["retrying"] = retrying
        self._to_retry: list[int] | None = None  # the player's moves, while they are looked at
        if retrying:
            from .looking import persons_moves

            self._to_retry = persons_moves(self)

    def is_live(self) -> bool:
        return False

    def go_to(self, played: int, advice: int | None = None, hint: str = "") -> None:
        job, self._advice, self._hint = self.shell.job, advice, hint
        self.made.go_to(self.game, played)
        self.route.fields.update(played=played, advice=advice, hint=hint)
        self.board.new_position()
        self.shell.job = job  # it works on a game of its own

    def position_shown(self) -> None:
        game, move = self.game, ""
        self.number, self.mover = len(game.history), None
        if self._advice is not None:
            self.number += 1
            self.mover, move = game.to_move, game.move_to_text(self._advice)
            self.board.light(self._advice)
        elif game.history:
            self.mover, move = game.mover_of(-1), self.last_move_text()
        self.move = self.caption = move
        if self.mover is not None:
            whose = self.seats[self.mover].name + ": "
            self.caption = (whose if self._advice is None else "Try ") + move

    def _at_a_mistake(self) -> bool:
        return len(self.game.history) - 1 in self.findings.better and self._advice is None

    def _is_hinting(self) -> bool:
        return bool(self.shell.job and self.shell.job.asked_by)

    def _is_looking(self) -> bool:
        return self._seeking is not None or self._to_retry is not None

    def _message(self) -> str:
        findings, played = self.findings, len(self.game.history)
        if self._none_left:
            return self._none_left
        if self._is_looking():
            return "Looking..."
        if self._is_hinting():
            return "Thinking..."
        if self._advice is not None:
            return self._hint or ("Proved better" if findings.proved(played) else "Likely better")
        if played:
            return findings.words(played - 1)
        return f"Mistakes: {len(findings.better)}" + (" so far" if findings.left else "")

    def words(self) -> Words:
        is_shown = self._at_a_mistake() and not self._none_left
        words = Words(self._message(), "why" if is_shown else "find", arrows="step")
        words.urgent = is_shown
        return words

    def actions(self) -> list[str]:
        why = ["why"] if self._at_a_mistake() or self._advice is not None and not self._hint else []
        play = [] if self.game.to_move is None else ["play", HINT]
        return play + why + ["retry", ZOOM, LOOK, "done"]

    def act(self, id: str) -> None:
        findings, played, start_again = self.findings, len(self.game.history), self._none_left
        self._none_left, self._seeking, self._pressed = "", None, clock.now()
        self._want_to_retry(id == "retry")
        if self._is_hinting():
            self.shell.job = None
        if id in STEPS:
            self.go_to(max(0, min(played + STEPS[id], findings.total)))
        elif id == "why" or id == OK and self._at_a_mistake() and not start_again:
            self._show_why(played if self._advice is not None else played - 1)
        elif id == "best":
            self.go_to(played - 1, findings.better[played - 1])
        elif id == "find":
            self._seeking = played + 1
        elif id == OK:
            has_seen_this_one = self._advice is not None and not self._hint
            self._seeking = 0 if start_again else played + has_seen_this_one
        elif id == HINT and self.game.to_move is not None:
            from quadrille.app.play.hints import search_for_hint

            search_for_hint(self, self.made.seed)
        elif id == "play":
            # Only a past game asks a question, and the heap may lack room for this mode meanwhile.
            review = self.route if self.shell.routes[-2].fields.get("past") else None
            self.route.mode = None
            self.shell.pop({"played": played, "better": self._advice, "review": review})
        elif id == "done":
            self.shell.pop()
        else:
            super().act(id)

    def route_to(self, screen: str, **fields: object) -> Route:
        return Route(screen, self.route.place, name=self.made.name, made=self.made, **fields)

    def _show_why(self, index: int) -> None:
        proved = self.findings.proved(index)
        self.shell.push(self.route_to("why", index=index, better=self._advice, proved=proved))

    def resume(self, result: object) -> None:
        if isinstance(result, dict):  # the player has agreed to play on
            self.shell.pop(result)
        elif result != _CHECKED:
            super().resume(result)

    def hint(self, move: int, words: str) -> None:
        self.go_to(len(self.game.history), move, words)

    def wanted(self) -> int:
        """The move whose assessment the player is waiting for, or would like first."""
        if self._to_retry is not None:
            return self.findings.first_waiting(self._to_retry)
        if self._seeking is None:
            return max(0, int(self.route.fields["played"]) - 1)
        return self.findings.next_suspect(self._seeking)

    def lend_game(self) -> "Game":
        """With the board unloaded, a search takes this game, as there is no room for a copy."""
        self.ready = False
        return self.game

    def replay(self) -> None:
        """Take the game back, perhaps with moves on it that the search was trying."""
        same = 0
        history, made = self.game.history, self.made
        while same < min(len(history), made.count) and history[same] == made.move(same):
            same += 1
        made.go_to(self.game, same)
        made.go_to(self.game, self.route.fields["played"])
        self.ready = True

    def tick(self) -> int:
        shell, findings = self.shell, self.findings
        if self._is_looking() and not findings.waiting(self.wanted()):
            from .looking import show_what_was_found

            index, moves, self._seeking = self.wanted(), self._to_retry, None
            self._want_to_retry(False)
            self._none_left = show_what_was_found(self, index, moves)
            return WORKING
        if shell.job or not findings.left:
            return IDLE
        is_still = self._is_looking() or clock.since(self._pressed) >= _STILL_MS
        must_unload = shell.is_short_of_heap()
        if must_unload and not is_still:
            return WAITING
        keeps_them_waiting = must_unload and findings.waiting(self.wanted())
        job = Job(shell, self._check_moves(), "Checking" if keeps_them_waiting else "")
        job.any_key_stops = True
        shell.run(job)
        return WORKING

    def _check_moves(self) -> "Iterator[str | None]":
        from .checking import check_moves

        yield from check_moves(self)
        yield _CHECKED
