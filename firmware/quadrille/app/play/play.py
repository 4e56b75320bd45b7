"""The mode that plays a match: its turns, its result, and stepping back through it."""

from quadrille import loader
from quadrille.app.play.match import Match, SetUp
from quadrille.app.play.mode import Mode, Words
from quadrille.app.shell.keys import BACK, HINT, OK, STEPS
from quadrille.app.shell.screen import IDLE
from quadrille.hardware import clock
from quadrille.loader import const
from quadrille.saves.store import DRAW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from quadrille.app.play.ponder import Ponderer
    from quadrille.app.shell.loop import Shell
    from quadrille.saves.store import SavedGame, Store

# The least time before the computer moves: in reply, again in its turn, in a demo, after a pass.
_REPLY_MS = const(300)
_AGAIN_MS = const(150)
_DEMO_MS = const(600)
_PASS_MS = const(900)
_PONDER_AFTER_MS = const(600)  # without a press
_SLICE_MS = const(20)
_SLICE_MOVES = const(32)


class Play(Mode):
    match: Match
    _passed_at = -2  # the index of the computer's latest move, if the player had to pass for it

    def __init__(
        self,
        shell: "Shell",
        name: str,
        set_up: SetUp | None = None,
        past: "SavedGame | None" = None,
        store: "Store | None" = None,
        shown: int | None = None,
        playing_on: bool = False,
    ) -> None:
        """Start a game with `set_up`, look at a `past` one, or else go on with the latest.

        A game that is not the player's own, such as a demo, comes with a `store` of its own.
        `shown` is how many moves are on the board, if the player has stepped back.
        `playing_on` says that a past game is no longer only looked at.
        """
        super().__init__(shell)
        seed = shell.seed + (shell.keys.presses if store else 0)  # so that demos differ
        self._store = store = store or shell.store
        if set_up:
            self.match = Match.start(store, name, set_up, seed)
            del self.route.fields["set_up"]
        else:
            saved = store.read(name) if past is None else past
            assert saved is not None
            self.match = Match(store, name, saved, past is not None)
        self.game, self.seats = self.match.game, self.match.seats
        self._demo = self.match.set_up.players == "demo"
        self.match.only_looking &= not playing_on
        self._from_library, self._shown = past is not None, shown
        self._ponderer: Ponderer | None = None
        self._may_ponder = False
        self._save_warning = self._last_move = self._news = ""
        self._risked: int | None = None  # a move that was warned of: picked again, it is played
        self.replay()

    def replay(self) -> None:
        """A slice of the saved moves."""
        began, self.ready = clock.now(), False
        for _ in range(_SLICE_MOVES):
            self.ready = self.match.catch_up()
            if self.ready or clock.since(began) >= _SLICE_MS:
                break
        if self.ready and self._shown is not None:
            self.match.go_to(self._shown)

    def is_browsing(self) -> bool:
        return self._from_library and self.match.only_looking

    def is_live(self) -> bool:
        return self.game.to_move is not None and not self.match.is_looking_back()

    def position_shown(self) -> None:
        super().position_shown()
        match, game, board = self.match, self.game, self.board
        self._ponderer = self._risked = None
        self._last_move = self._news = ""
        self._may_ponder = match.set_up.players != "two" and self.is_picking()
        self._update_route()
        if game.to_move is not None and self.shell.canvas.layout.beside and game.history:
            self._last_move = "last " + self.last_move_text()
        self.pause = _DEMO_MS if self._demo else _AGAIN_MS if game.mid_turn() else _REPLY_MS
        if board.notice:
            self.pause = _PASS_MS
        elif self.is_picking():
            board.notice = "You had to pass" if self._passed_at == len(game.history) - 1 else ""
            if self._warns():
                from .danger import threatened

                board.notice = "Careful: they can win" if threatened(game) else board.notice
        if not self.seat().is_person and (board.notice or self._passed_at == len(game.history) - 1):
            self._passed_at = len(game.history)

    def end_drawn(self, by_a_move: bool) -> None:
        from . import ending

        ending.count_result(self.match)
        if by_a_move:
            self.shell.sound(ending.closing_tune(self.match))
        self._news = ending.news_of_the_ladder(self.match)
        if self._news:
            self.board.panel.position_changed()
            self.shell.stale = True

    def _update_route(self) -> None:
        match = self.match
        shown = len(self.game.history) if match.is_looking_back() else None
        self.route.fields.update(shown=shown, playing_on=not match.only_looking)
        if self._store.game is match.saved:  # a past game has become the latest
            self.route.fields["past"] = None

    def _warns(self) -> bool:
        return self.shell.preferences.get("warnings") == "on"

    def banner(self) -> tuple[str, int | None] | None:
        result = self.match.result()
        if not result:
            return None
        return self.match.headline() + self._news, None if result == DRAW else result - 1

    def words(self) -> Words:
        game, job = self.game, self.shell.job
        if game.to_move is None:
            words = Words(self.board.view.verdict(), "next", arrows="step")
        elif self.match.is_looking_back():
            words = Words(f"Move {len(game.history)} of {len(self.match.saved)}", "play")
            words.arrows = "step"
        elif job or not self.seat().is_person:
            words = Words(("Demo" if self._demo else "Thinking") + (job.dots if job else ""))
        else:
            words = Words()
        if self.match.rules_changed and self.banner():
            words.message = self.match.save_warning()  # a verdict could contradict the banner
        if self._demo:
            words.ok = ""
        elif self.is_browsing():
            words.ok, words.back = "menu", "back"
        words.extra = self._last_move
        return words

    def actions(self) -> list[str]:
        with loader.Briefly():
            from .actions import on_offer

        return on_offer(self)

    def act(self, id: str) -> None:
        self.begun = None  # the position may be about to change
        if self._demo or id == BACK and self.is_browsing():
            self.shell.pop()
        elif id == BACK or id == OK and self.is_browsing():
            self.board.open_actions()
        elif id == HINT:
            if self.is_picking():
                with loader.Briefly():
                    from .hints import search_for_hint

                self._ponderer = None
                search_for_hint(self, self.match.set_up.seed)
        elif id in STEPS:
            if not self.is_live() and self.match.step(STEPS[id]):
                self.board.new_position()
        elif id in ("undo", "redo"):
            with loader.Briefly():
                from .undoing import take

            take(self, id)
        elif id != OK or not self.is_live():
            with loader.Briefly():
                from .actions import take

                meaning_of_ok = "again" if self.game.to_move is None else "play"
                take(self, meaning_of_ok if id == OK else id)

    def resume(self, result: "Any") -> None:
        """A job's result, or else the arguments of `play_on`, by name."""
        if not isinstance(result, dict):
            super().resume(result)
            if isinstance(result, int) and self.route.shortages > 1:
                self.board.notice = "Low memory: weaker move"
            return
        with loader.Briefly():
            from .actions import play_on

            play_on(self, **result)

    def picked(self, move: int) -> None:
        if move != self._risked and self._warns():
            from .danger import lets_them_win

            if lets_them_win(self.game, move):
                self.board.notice, self._risked = "That can lose. Sure?", move
                return
        self.play(move)

    def play(self, move: int) -> None:
        self.begun = self._ponderer.reply_to(move) if self._ponderer else None
        self.shell.job = self._ponderer = None  # which frees the heap for the save
        self.match.play(move)
        self._update_route()
        self.board.new_position(one_move_on=True)
        if self.game.to_move is not None:
            self.sound_move()
        if self.shell.react:
            self.shell.react("move", self.game)
            if self.game.to_move is None:
                self.shell.react("draw" if self.game.winner is None else "win", self.game)

    def tick(self) -> int:
        warning = self.match.save_warning()
        if warning != self._save_warning:
            self._save_warning, self.shell.stale = warning, True
            self.board.notice = warning or self.board.notice
        super().tick()
        if self.shell.job:
            self.shell.job.any_key_stops = self._demo
        return IDLE

    def ponder(self, idle_ms: int) -> bool:
        if idle_ms < _PONDER_AFTER_MS or not self._may_ponder:
            return False
        if not self._ponderer:
            is_slow = self.seats[1 - (self.game.to_move or 0)].is_slow(self.game)
            is_worth_it = is_slow and not self.route.shortages
            self._may_ponder = is_worth_it and loader.has_room(loader.TO_PONDER)
            if not self._may_ponder:
                return False
            from .ponder import Ponderer

            self._ponderer = Ponderer(self.game, self.seats)
        return self._ponderer.work(self.board.picker.pointed_at())

    def leave(self) -> None:
        super().leave()
        self._ponderer = None
