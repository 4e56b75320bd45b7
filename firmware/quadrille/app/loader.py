"""Loads screens and games when they are needed and lets them go, to fit a Pico's heap."""

import gc
import os
import sys

from quadrille import views
from quadrille.games import NAMES, rules_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from quadrille.views.base import GridView


def forget(module: str) -> None:
    """Its code is freed once nothing else refers to it. The next import compiles it again."""
    if sys.modules.pop(module, None):
        package, _, name = module.rpartition(".")
        if hasattr(sys.modules.get(package), name):
            delattr(sys.modules[package], name)


def borrow(module: str, name: str) -> "Any":
    """A class or function from a module whose code lasts only while it is in use."""
    module = "quadrille." + module
    __import__(module)
    found = getattr(sys.modules[module], name)
    forget(module)
    return found


def view_class(name: str) -> "type[GridView]":
    rules_of(name)
    __import__("quadrille.views." + name)
    view: type[GridView] = sys.modules["quadrille.views." + name].View
    return view


def lesson_path(name: str) -> str:
    """The file with a game's illustrated rules, or "" if it has none."""
    path = views.__file__[: -len("__init__.py")] + f"lessons/{name}.txt"
    try:
        os.stat(path)
    except OSError:
        return ""
    return path


def forget_games() -> None:
    """Drop every game's rules, view and opponent."""
    for module in list(sys.modules):
        parts = module.split(".")
        if len(parts) == 3 and parts[0] == "quadrille" and parts[1] != "app":
            of_a_game = any((parts[2] + "_").startswith(name + "_") for name in NAMES)
            if of_a_game or parts[1] == "opponents" and parts[2] != "dice":
                forget(module)
    gc.collect()
