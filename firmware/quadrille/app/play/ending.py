"""What the end of a match brings: the tune, and the player's progress."""

from quadrille.app.play.match import PLAYERS, Match
from quadrille.app.play.progress import DRAWN, LOST, WON, Climb, counted
from quadrille.opponents import LEVELS, RUNG


def news_of_the_ladder(match: Match) -> str:
    """To follow the headline, if this game has moved the player to another rung."""
    level, outcome = match.set_up.level, _outcome(match)
    if level in LEVELS or outcome == DRAWN or not (_counts(match) and _is_counted(match)):
        return ""
    rung = Climb(match.store, match.game.name).rung
    # After an undo, this ending may not be the one that was counted.
    if rung != int(level[len(RUNG) :]) + (1 if outcome == WON else -1):
        return ""
    return f" Now rung {rung}" if outcome == WON else f". Now rung {rung}"


def _outcome(match: Match) -> int:
    """For the person, if there is one."""
    winner = match.game.winner
    if winner is None:
        return DRAWN
    return WON if match.seats[winner].is_person else LOST


def closing_tune(match: Match) -> str:
    return ("win", "loss", "draw")[_outcome(match)]


def _counts(match: Match) -> bool:
    """Is it a person's own game against the computer?"""
    return len(PLAYERS[match.set_up.players]) == 1 and match.is_saved()


def _is_counted(match: Match) -> bool:
    return match.store.values.get("counted." + match.game.name) == str(match.set_up.seed)


def count_result(match: Match) -> None:
    """Count a finished game against the computer: its first ending only."""
    match.save_result()
    store, name, set_up = match.store, match.game.name, match.set_up
    if _counts(match) and not _is_counted(match):
        changes = counted(store, name, set_up.level, _outcome(match))
        changes["counted." + name] = str(set_up.seed)
        store.set_values(changes)
