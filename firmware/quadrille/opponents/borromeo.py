"""Borromeo's opponent: it plans a chain, plans the other side's too, and races or blocks."""

from quadrille.games.borromeo import Rules
from quadrille.games.borromeo_strokes import SQUARE, STROKE
from quadrille.opponents.borromeo_block import block
from quadrille.opponents.borromeo_draft import Draft
from quadrille.opponents.borromeo_plan import Planner
from quadrille.opponents.dice import Dice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from quadrille.opponents.borromeo_draft import Steps

# By level: work on its own plan; work on the other side's; how many turns from its end
# their plan must be to be noticed; and how many turns in 12 go on a stray stroke.
STYLES = ((1800, 0, 0, 4), (4500, 1500, 5, 1), (9000, 4500, 20, 0))


def think(game: Rules, level: int, dice: Dice) -> "Iterator[int | None]":
    yield (yield from choose(game, STYLES[level], dice))


def choose(game: Rules, style: tuple[int, int, int, int], dice: Dice) -> "Steps[int]":
    work, watch, alarm, strays = style
    player = game.to_move or 0
    draft = Draft(game)
    yield None
    site = yield from _clear_site(draft, player, dice)
    ours = Planner(draft, player, site)
    yield from ours.search(work)
    move = _first_move(draft, ours.moves)
    if watch and (ours.turns > 1 or move < 0):
        theirs = Planner(draft, 1 - player, -1)
        yield from theirs.search(watch)
        if move < 0 or theirs.turns <= alarm and theirs.turns < ours.turns + theirs.turns // 6:
            answer = yield from block(draft, theirs, ours, watch)
            move = move if answer < 0 else answer
    if game.dot_due(player):
        return site if move < 0 else move
    if move < 0 or ours.turns > 2 and dice.below(12) < strays:
        stray = yield from _stray(draft, ours.moves, dice)
        if move < 0 or stray >= 0:
            move = stray
    if move < 0:
        return game.legal_moves()[0]
    return _pointed(draft, move, ours.moves)


def _first_move(draft: Draft, plan: list[int]) -> int:
    """How a plan starts, or -1. A dot that is due cannot wait for the strokes before it."""
    due = draft.dot_due(draft.to_move or 0)
    for move in plan:
        if due != bool(move & STROKE):
            return move
    return -1


def _clear_site(draft: Draft, player: int, dice: Dice) -> "Steps[int]":
    """An empty square with room round it, far from the other side's ends; -1 if none is empty."""
    size, lines = draft.size, draft.sheet.lines[0]
    ends, best, site = draft.ends(1 - player), -1, -1
    for _ in range(12):
        row, column = 2 + dice.below(size - 4), 2 + dice.below(size - 4)
        square, room = row * size + column, 0
        if not lines[square]:
            left, right = max(column - 4, 0), min(column + 5, size)
            for start in range(max(row - 4, 0) * size, min(row + 5, size) * size, size):
                room += bytes(lines[start + left : start + right]).count(b"\0")
            room += 2 * min([12] + [draft.distance(square, end) for end in ends])
            if room > best:
                best, site = room, square
            yield None
    return site if site >= 0 else bytes(lines).find(b"\0")


def _stray(draft: Draft, plan: list[int], dice: Dice) -> "Steps[int]":
    """Any stroke that neither loses at once nor moves an end that the plan needs; else -1."""
    player, needed = draft.to_move or 0, [move & SQUARE for move in plan]
    strokes = []
    for end in draft.ends(player):
        for way in range(4):
            stop = -1 if end in needed else draft.stroke(end, way)
            if stop >= 0:
                if draft.winner != 1 - player and stop not in needed:
                    strokes.append(draft.history[-1])
                draft.undo()
        yield None
    return strokes[dice.below(len(strokes))] if strokes else -1


def _pointed(draft: Draft, move: int, plan: list[int]) -> int:
    """A stroke with the direction that its new end must name, if the rules ask for one."""
    sheet, way = draft.sheet, move >> 10 & 3
    stop = sheet.trace(move & SQUARE, way)
    if not sheet.pointed or sheet.lines[0][stop]:
        return move
    for later in plan if plan and plan[0] == move else (move,):
        if later & STROKE:
            way = later >> 10 & 3
            if later & SQUARE == stop:
                return move | (way + 1) << 13
            if sheet.lines[0][stop] and sheet.trace(later & SQUARE, way) == stop:
                return move | ((way ^ 2) + 1) << 13
        draft.play(later)
    # The plan is silent, so point where there is most room.
    best = (-1, 0)
    for way in range(4):
        if way != (move >> 10 & 3) ^ 2 and not sheet.links[stop] & 16 << way:
            room, square = 0, stop
            while (
                not sheet.links[square] & 16 << way
                and not sheet.lines[0][square + sheet.steps[way]]
            ):
                room, square = room + 1, square + sheet.steps[way]
            best = max(best, (room, way))
    return move | (best[1] + 1) << 13
