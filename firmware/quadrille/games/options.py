"""Reads a game's options from words, and says what is wrong with one. Play does without this."""

from quadrille.games.base import option_word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from quadrille.games.base import Game

    Options = dict[str, int | str]


def objection(rules: "type[Game]", name: str, key: str, value: int | str) -> str:
    """To an option that the rules do not allow."""
    for known, _, values in rules.OPTIONS:
        if known == key and isinstance(values, range) and values.step == 1:
            return f"{key} must be {values[0]} to {values[-1]}, not {repr(value)}"
        if known == key:
            return f"{key} must be {' or '.join(map(str, values))}, not {repr(value)}"
    keys = ", ".join(option[0] for option in rules.OPTIONS) or "none"
    return f"{name} has no option {repr(key)}: it has {keys}"


def from_words(rules: "type[Game]", words: "Sequence[str]") -> "Options":
    options: Options = {}
    for word in words:
        key, _, text = word.partition("=")
        value: int | str = int(text) if text.isdigit() else text
        for known, _, values in rules.OPTIONS:
            if known.lower() == key.lower():
                key, value = known, value if value in values else _spelt(text, values, value)
        options[key] = value
    return options


def _spelt(text: str, values: "Sequence[int | str]", otherwise: int | str) -> int | str:
    """The value that is written so. Thus -1, "2" and "no limit" all come back."""
    wanted = option_word("", text).lower()
    for allowed in values:
        if option_word("", allowed).lower() == wanted:
            return allowed
    return otherwise
