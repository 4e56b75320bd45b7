"""Puts a game in the place of the latest of its name."""

from quadrille.saves.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from quadrille.games.base import Game


def begin(store: Store, game: "Game", set_up: str, has_ended_before: int) -> None:
    """Save `game` with the moves that it has so far."""
    started = store.numbers("started", 1)[0]
    values = {"started": str(started + 1)}
    if started and "library" not in store.values and store.read(game.name):
        values["library"] = "0"  # the replaced game is its first
    if has_ended_before:  # only a game's first ending is tallied
        values["counted." + game.name] = set_up.split(" ")[2]
    store.set_values(values)
    store.open(game.name)
    store.start(set_up)
    for index, move in enumerate(game.history):
        store.play(index, move)
