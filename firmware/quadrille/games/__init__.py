"""The rules of every game. Nothing here knows a display, a key, a clock or chance."""

import sys

from quadrille.games.base import Game

# One line a game, in menu order: (name, title). The name is also that of the game's
# module in games/ and in views/, and saves and records store it.
REGISTRY = (
    ("paces", "Paces"),
    ("five_marks", "Five Marks"),
    ("wild", "Wild Tic-Tac-Toe"),
    ("hold_that_line", "Hold That Line"),
    ("borromeo", "Borromeo"),
)
NAMES = tuple(name for name, _ in REGISTRY)
TITLES = dict(REGISTRY)


def rules_of(name: str) -> type[Game]:
    """The class that holds a game's rules, imported on first use."""
    if name not in NAMES:
        raise ValueError(f"unknown game {repr(name)}: the games are {', '.join(NAMES)}")
    module = "quadrille.games." + name
    __import__(module)
    rules: type[Game] = sys.modules[module].Rules
    return rules


def new_game(name: str, **options: int | str) -> Game:
    """A game at its start. ValueError names a bad game, option or value."""
    return rules_of(name)(name, options)
