"""A game's own page: go on with it, set up a new one, read its rules or watch a demo."""

from quadrille.app.listing import Listing, cycle
from quadrille.app.loader import lesson_path, view_class
from quadrille.app.match import Match, SetUp, tally
from quadrille.app.shell import Shell
from quadrille.games import TITLES, rules_of
from quadrille.opponents import LEVELS

_PLAYERS = {"first": "you start", "second": "computer starts", "two": "two people"}
_PLAYER_ORDER = ("first", "second", "two")


class Screen(Listing):
    def __init__(self, shell: Shell, name: str, set_up: SetUp | None = None, row: str = "") -> None:
        super().__init__(shell, TITLES[name])
        shell.store.open("")
        self._name = name
        self._presets = view_class(name).PRESETS
        self._set_up = SetUp("first", LEVELS[0], self._complete({}))
        self._resumable = False
        if name in shell.store.games:
            try:
                saved = SetUp.from_text(shell.store.games[name].set_up)
                saved.options = self._complete(saved.options)
                self._set_up, self._resumable = saved, len(shell.store.games[name]) > 0
            except (ValueError, TypeError):
                pass  # saved by a firmware with other options: start from the defaults
        self._set_up = set_up or self._set_up
        if self._set_up.players not in _PLAYERS:
            self._set_up.players = "first"
        if row:
            self.index = [label for label, _ in self.rows()].index(row)

    def _complete(self, options: dict[str, int | str]) -> dict[str, int | str]:
        return rules_of(self._name).complete_options(self._name, options)

    def _preset(self) -> str:
        for label, options in self._presets:
            if self._complete(options) == self._set_up.options:
                return label
        return "custom"

    def rows(self) -> list[tuple[str, str]]:
        set_up = self._set_up
        rows = [("Continue", "")] if self._resumable else []
        rows += [("New game", ""), ("Players", _PLAYERS[set_up.players])]
        if set_up.players != "two":
            won, lost, drawn = tally(self.shell.store, self._name, set_up.level)
            record = f" {won}W {lost}L {drawn}D" if won + lost + drawn else ""
            rows.append(("Level", set_up.level + record))
        if self._presets:
            rows.append(("Preset", self._preset()))
        for key, _, _ in rules_of(self._name).OPTIONS:
            rows.append((key[0].upper() + key[1:], str(set_up.options[key])))
        return rows + ([("Rules", "")] if lesson_path(self._name) else []) + [("Demo", "")]

    def choose(self, label: str, step: int) -> None:
        shell, name, set_up = self.shell, self._name, self._set_up
        here = ("set_up", name, set_up, label)
        if label == "Continue":
            shell.go("opening", name)
        elif label == "New game":
            self._new_game(here)
        elif label == "Rules":
            shell.go("lesson", name, here)
        elif label == "Demo":
            shell.go("opening", name, SetUp("demo", "medium", set_up.options), here)
        elif label == "Players":
            set_up.players = cycle(_PLAYER_ORDER, set_up.players, step)
        elif label == "Level":
            set_up.level = cycle(LEVELS, set_up.level, step)
        elif label == "Preset":
            chosen = cycle([preset[0] for preset in self._presets], self._preset(), step)
            set_up.options = self._complete(dict(self._presets)[chosen])
        else:
            for key, _, values in rules_of(name).OPTIONS:
                if key.lower() == label.lower():
                    set_up.options[key] = cycle(values, set_up.options[key], step)

    def _new_game(self, here: tuple[object, ...]) -> None:
        shell, name = self.shell, self._name
        start = ("opening", name, self._set_up)
        match = Match.resume(shell.store, name) if self._resumable else None
        if match and match.game.to_move is not None:
            answers = [("No, keep it", here), ("Yes, start anew", start)]
            shell.go("question", "Give up this game?", answers, here)
        elif name not in shell.store.games and lesson_path(name):
            answers = [("Show me the rules", ("lesson", name, start)), ("Just play", start)]
            shell.go("question", "First time?", answers, here)
        else:
            shell.go(*start)

    def back(self) -> None:
        self.shell.go("menu", self._name)
