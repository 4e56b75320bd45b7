"""Finds a hint, and words its reason: what is proved of it, or else what its game can say."""

from quadrille.app.play.seats import Computer
from quadrille.app.shell.job import Job
from quadrille.app.shell.keys import HINT
from quadrille.loader import TO_PONDER, Briefly, has_room
from quadrille.opponents import opponent_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from quadrille.app.play.mode import Mode
    from quadrille.games.base import Game


def search_for_hint(mode: "Mode", seed: int) -> None:
    job = Job(mode.shell, _steps(mode.game, seed, mode.route.shortages), "Thinking")
    job.asked_by = HINT
    mode.shell.run(job)
    job.aside |= not has_room(TO_PONDER)  # a reason too takes a second copy of the game


def _steps(game: "Game", seed: int, shortages: int) -> "Iterator[tuple[int, str] | None]":
    for move in Computer("hard", seed).choose(game, shortages):
        if move is not None:
            break
        yield None
    assert move is not None
    yield (
        (move, "a rough one. Low memory")
        if shortages > 1
        else (yield from _with_reason(game, move))
    )


def _with_reason(game: "Game", move: int) -> "Generator[None, None, tuple[int, str]]":
    if its_own := getattr(opponent_for(game.name), "hint_reason", None):
        return move, (yield from its_own(game, move))
    with Briefly():
        from quadrille.opponents.assessment import appraiser
        from quadrille.opponents.coach import copy_of, proved_hint

        appraise = appraiser(game.name)
    return (yield from proved_hint((yield from copy_of(game)), move, appraise))
