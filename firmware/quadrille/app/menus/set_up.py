"""A game's own page: go on with it or set up a new one; its rules, puzzles and demo."""

from quadrille.app.menus.listing import Listing, cycle
from quadrille.app.play.match import SetUp
from quadrille.app.play.progress import Climb, level_now, tally
from quadrille.app.play.starting import opponent_in, routes_to_new_game, set_up_in
from quadrille.app.shell.choices import Choice
from quadrille.app.shell.loop import Shell
from quadrille.app.shell.screen import Route
from quadrille.games import TITLES, file_of, lesson_path, rules_of
from quadrille.opponents import LEVELS, RUNG
from quadrille.saves.store import Store
from quadrille.views import view_class

_PLAYERS = ("first", "second", "two")
_PLAYER_LABELS = {"first": "you start", "second": "you go second", "two": "two people"}


class SetUpPage(Listing):
    def __init__(self, shell: Shell, name: str) -> None:
        store = shell.store
        store.open("")
        self._name, self._rules, self._presets = name, rules_of(name), view_class(name).PRESETS
        self._has_lesson = bool(lesson_path(name))
        self._has_puzzles = bool(file_of(name, "puzzles.bin"))
        saved = store.read(name)
        self._is_new = saved is None and "read." + name not in store.values
        last = saved.set_up if saved is not None else ""
        self._to_continue = self._read(last) if saved else None
        self._is_over = bool(saved and saved.result and saved.at == len(saved))
        self._set_up = self._read(store.values.get("choice." + name, last)) or SetUp(
            "first", RUNG, self._complete({})
        )
        self._set_up.level = level_now(store, name, self._set_up.level)
        self._set_up.seed = 0
        super().__init__(shell, TITLES[name])

    def _read(self, text: str) -> SetUp | None:
        set_up = set_up_in(self._name, text)
        return set_up if set_up and set_up.players in _PLAYERS else None

    def _complete(self, options: dict[str, int | str]) -> dict[str, int | str]:
        return self._rules.complete_options(self._name, options)

    def _preset(self) -> str:
        for label, options in self._presets:
            if self._complete(options) == self._set_up.options:
                return label
        return "custom"

    def rows(self) -> list[Choice]:
        set_up, rows = self._set_up, []
        if last := self._to_continue:  # the rows below apply only to a new game
            against = opponent_in(last.players, last.level)
            rows.append(Choice("continue", "Continue", "game over" if self._is_over else against))
        rows.append(Choice("new", "New game"))
        rows.append(Choice("players", "Players", _PLAYER_LABELS[set_up.players], setting=True))
        if set_up.players != "two":
            rows += self._level_rows()
        if self._presets:
            rows.append(Choice("preset", "Preset", self._preset(), setting=True))
        for key, _, _ in self._rules.OPTIONS:
            label = key[0].upper() + key[1:]
            rows.append(Choice("option:" + key, label, str(set_up.options[key]), setting=True))
        if self._has_lesson:
            rows.append(Choice("rules", "Rules"))
        if self._has_puzzles:
            rows.append(Choice("puzzles", "Puzzles"))
        return rows + [Choice("demo", "Demo")]

    def _level_rows(self) -> list[Choice]:
        """The level, and any progress that has been made against it."""
        store, level = self.shell.store, self._set_up.level
        if level in LEVELS:
            won, lost, drawn = tally(store, self._name, level)
            progress = Choice("progress", "Tally", f"{won}W {lost}L {drawn}D")
            has_some = won + lost + drawn
        else:
            climb = Climb(store, self._name)
            level, has_some = f"rung {climb.rung} of {climb.count}", climb.beaten
            progress = Choice("progress", "Best win", f"rung {climb.beaten}")
        return [Choice("level", "Level", level, setting=True)] + ([progress] if has_some else [])

    def choose(self, id: str, step: int) -> None:
        shell, name = self.shell, self._name
        if id == "continue":
            shell.push(Route("play", name=name))
        elif id == "new" and self._has_lesson and self._is_new:
            self._offer_lesson()
        elif id == "new":
            shell.start_over(routes_to_new_game(shell, name, self._set_up))
        elif id == "rules":
            shell.store.set_values({"read." + name: "1"})
            shell.push(Route("lesson", name=name))
        elif id == "puzzles":
            shell.push(Route("puzzles", name=name))
        elif id == "demo":
            demo = SetUp("demo", "medium", self._set_up.options)
            shell.push(Route("play", name=name, set_up=demo, store=Store(None)))
        elif id != "progress":
            self._change(id, step)
            shell.store.set_values({"choice." + name: self._set_up.to_text()})

    def _change(self, id: str, step: int) -> None:
        set_up = self._set_up
        if id == "players":
            set_up.players = cycle(_PLAYERS, set_up.players, step)
        elif id == "level":
            levels = (level_now(self.shell.store, self._name, RUNG),) + LEVELS
            set_up.level = cycle(levels, set_up.level, step)
        elif id == "preset":
            chosen = cycle([label for label, _ in self._presets], self._preset(), step)
            set_up.options = self._complete(dict(self._presets)[chosen])
        for key, _, values in self._rules.OPTIONS:
            if id == "option:" + key:
                set_up.options[key] = cycle(values, set_up.options[key], step)

    def _offer_lesson(self) -> None:
        game = Route("play", name=self._name, set_up=self._set_up)
        lesson = Route("lesson", name=self._name)
        answers = [("Show me the rules", [game, lesson]), ("Just play", [game])]
        self.shell.push(Route("question", title="First time?", answers=answers))
