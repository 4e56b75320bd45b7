"""A game being played: who plays it, and the moves that were saved, undone ones included."""

from quadrille.app.play.seats import Computer, Seat
from quadrille.games import OWN_FOLDERS, new_game, rules_of
from quadrille.games.base import option_word
from quadrille.loader import Briefly
from quadrille.opponents import LEVELS, RUNG
from quadrille.saves.store import DRAW, SavedGame, Store
from quadrille.views.shapes import SIDE_NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from quadrille.games.base import Game

# Who plays, as saves spell it, and the sides that the computer then takes.
PLAYERS = {"first": (1,), "second": (0,), "two": (), "demo": (0, 1)}


class SetUp:
    def __init__(self, players: str, level: str, options: dict[str, int | str]) -> None:
        self.players, self.level, self.options = players, level, options
        self.seed = 0

    def seats(self) -> list[Seat]:
        computers = PLAYERS[self.players]
        seats = [Seat("You" if computers else side) for side in SIDE_NAMES]
        for side in computers:
            seats[side] = Computer(self.level, self.seed)
            if len(computers) == 2:
                seats[side].name = SIDE_NAMES[side]
        return seats

    def to_text(self) -> str:
        options = [option_word(key, self.options[key]) for key in sorted(self.options)]
        return " ".join([self.players, self.level, str(self.seed)] + options)

    @staticmethod
    def from_text(name: str, text: str) -> "SetUp":
        """ValueError if this firmware cannot make sense of it."""
        players, level, seed, *options = text.split(" ")
        is_a_rung = level.startswith(RUNG) and level[len(RUNG) :].isdigit()
        if players not in PLAYERS or not (level in LEVELS or is_a_rung):
            raise ValueError(text)
        set_up = SetUp(players, level, rules_of(name).read_options(name, options))
        set_up.seed = int(seed)
        return set_up


def result_of(game: "Game") -> int:
    """As SavedGame.result has it."""
    if game.to_move is not None:
        return 0
    return DRAW if game.winner is None else game.winner + 1


class Match:
    """Every change goes to the store, in which `catch_up` or `start` opens the game.

    A game from the library is only looked at, in a store that saves nothing, until a new move
    is played. It then takes the place of the latest game, which goes to the library.
    """

    def __init__(self, store: Store, name: str, saved: SavedGame, past: bool = False) -> None:
        """At the start position. ValueError if this firmware cannot make sense of the set-up."""
        self._home = store
        self.store = Store(None) if past else store
        self.only_looking = past
        self.saved = saved
        self.set_up = SetUp.from_text(name, saved.set_up)
        self.seats = self.set_up.seats()
        self.game = new_game(name, **self.set_up.options)
        self.rules_changed = False  # so that the saved moves or their result are not as they were
        self._spelling = None
        if name in OWN_FOLDERS:
            from quadrille.saves.spelling import Spelling

            self._spelling = Spelling()

    @staticmethod
    def start(store: Store, name: str, set_up: SetUp, seed: int) -> "Match":
        """A new game in place of the latest. No two in a row get the same seed."""
        set_up.seed = seed + store.numbers("started", 1)[0]
        match = Match(store, name, SavedGame(set_up.to_text()))  # rules that fail replace nothing
        match._begin()
        return match

    def _begin(self) -> None:
        store = self._home
        with Briefly():
            from quadrille.saves.starting import begin

            begin(store, self.game, self.set_up.to_text(), self.saved.result)
        self.store, self.saved, self.rules_changed = store, store.game, False

    def is_saved(self) -> bool:
        """Is it the latest game of its kind, rather than a past one that is looked at?"""
        return self.store is self._home

    def catch_up(self) -> bool:
        """Replay one saved move. True once the match is ready to be played."""
        if len(self.game.history) < self.saved.at:
            if self._replay_one():
                return False
            self.rules_changed = True
        if self.rules_changed or self.stored_result() not in (0, result_of(self.game)):
            # Playing on must not cut short what was saved.
            self.store, self.only_looking, self.rules_changed = Store(None), True, True
            whole, self.saved = self.saved, SavedGame(self.saved.set_up)
            self.saved.put(0, bytes(whole.data))
            self.saved.at, self.saved.result = len(self.game.history), whole.result
        self.store.open(self.game.name, self.saved)
        return True

    def stored_result(self) -> int:
        """That of the position on the board, as SavedGame.result has it."""
        is_the_end = len(self.game.history) == len(self.saved) or self.game.to_move is None
        return self.saved.result if is_the_end else 0  # changed rules may end it sooner

    def result(self) -> int:
        """As SavedGame.result has it. A stored result stands, whatever the rules now say."""
        return self.stored_result() or result_of(self.game)

    def headline(self) -> str:
        """Of a game that has a result."""
        if self.result() == DRAW:
            return "A draw"
        name = self.seats[self.result() - 1].name
        return "You win!" if name == "You" else name + " wins"

    def _spell(self, move: int) -> None:
        """Before it is played."""
        if self._spelling:
            self._spelling.add(len(self.game.history), self.game.move_to_text(move))

    def _save_check(self) -> None:
        if self._spelling and self.game.history:
            self.store.set_check(self._spelling.check(len(self.game.history)))

    def _replay_one(self) -> bool:
        game, index = self.game, len(self.game.history)
        if index == len(self.saved) or not game.is_legal(self.saved.move(index)):
            return False
        self._spell(self.saved.move(index))
        game.play(self.saved.move(index))
        if self._spelling and self.saved.checked() == index + 1:
            self.rules_changed |= self._spelling.check(index + 1) != self.saved.check
        return True

    def save_warning(self) -> str:
        """What is amiss with the saves, or "" if nothing is."""
        store, kept = self.store, self.saved.kept
        if self.rules_changed:
            return "Rules changed since this game"
        if not self.is_saved() or self.set_up.players == "demo":
            return ""
        if store.newer or not store.memory:
            return "Game not saved"
        if kept is not None:
            return "Memory full: " + ("not saved" if kept < 0 else f"saved to move {kept}")
        if store.failed:
            return "Last moves not saved yet"
        return "Memory nearly full: old games will go" if store.is_short_of_room() else ""

    def play(self, move: int) -> None:
        index = len(self.game.history)
        self._spell(move)
        self.game.play(move)
        if index < len(self.saved) and self.saved.move(index) == move:
            self.store.seek(index + 1)  # the same as before, so what followed can be redone
        elif self.is_saved():
            self.store.play(index, move)
        else:
            self.set_up.seed = self._home.numbers("started", 1)[0]
            self.seats[:] = self.set_up.seats()
            self._begin()
        self._save_check()
        self.save_result()

    def save_result(self) -> None:
        game, store = self.game, self.store
        if game.to_move is None and not self.saved.result and len(game.history) == len(self.saved):
            if "library" not in store.values:
                store.set_values({"library": "0"})
            store.seek(len(game.history), result_of(game))

    def step(self, direction: int) -> bool:
        """Look one move back (-1) or forward (1), if there is one. This is not saved."""
        if direction < 0 and self.game.history:
            self.game.undo()
            return True
        return direction > 0 and self._replay_one()

    def go_to(self, played: int) -> None:
        """Look at the position after so many moves."""
        while len(self.game.history) > played:
            self.game.undo()
        while len(self.game.history) < played and self._replay_one():
            pass

    def is_looking_back(self) -> bool:
        game = self.game
        return len(game.history) < self.saved.at or (self.only_looking and game.to_move is not None)

    def play_from_here(self) -> None:
        self.only_looking = False
        self.store.seek(len(self.game.history))
        self._save_check()
