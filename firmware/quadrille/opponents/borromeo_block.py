"""Getting in the way of the other side's Borromeo plan."""

from quadrille.games.borromeo_strokes import SQUARE, STROKE
from quadrille.opponents.borromeo_ideas import fewest, releases
from quadrille.opponents.borromeo_plan import Plan

TYPE_CHECKING = False
if TYPE_CHECKING:
    from quadrille.opponents.borromeo_draft import Draft, Steps
    from quadrille.opponents.borromeo_plan import Needs


_TRIES = 3  # blocks that are judged by planning the other side's way round them
_MINOR = 6  # the steps that it is worth walking to block a crossing rather than a path


def block(draft: "Draft", theirs: Plan, ours: Plan, work: int) -> "Steps[list[int]]":
    """Moves that delay their plan, or that bring an end in time to do so; [] if none do."""
    needs = yield from theirs.needs()
    due = draft.dot_due(ours.player)
    blocks = [need[2] for need in needs]
    if due:
        kept = [need[2] for need in (yield from ours.needs())]
        blocks = [square for square in blocks if square not in kept]
    else:
        reach = {}
        # Where two ends reach a square, the one that our own plan can spare comes last and stays.
        for in_core in (True, False):
            for end in draft.ends(ours.player):
                if (draft.sheet.lines[0][end] in ours.core) == in_core:
                    for way in range(4):
                        reach[draft.sheet.trace(end, way)] = STROKE | way << 10 | end
        blocks = [reach[square] for square in blocks if square in reach]
    best, longest = [], 0 if due else theirs.turns
    for move in blocks[:_TRIES]:
        draft.play(move)
        detour = Plan(draft, theirs.player)
        yield from detour.search(work)
        draft.undo()
        if detour.turns > longest:
            best, longest = [move], detour.turns
    return best if best or due else (yield from _approach(draft, needs, ours, theirs.turns))


def is_gift(draft: "Draft", move: int, work: int) -> "Steps[bool]":
    """Whether a stroke closes a loop with which the other side soon makes its own chain."""
    player, sheet = draft.to_move or 0, draft.sheet
    draft.play(move)
    gift = False
    if not draft.chain and sheet.lines[0][move & SQUARE] not in draft.open[player]:
        theirs = Plan(draft, 1 - player)
        yield from theirs.search(work, 3)
        gift = theirs.turns <= 3 and sheet.lines[0][move & SQUARE] in theirs.core
    draft.undo()
    return gift


def _approach(draft: "Draft", needs: "Needs", ours: Plan, turns_left: int) -> "Steps[list[int]]":
    """Walk an end to a square before they take it, or earn a dot, which can land anywhere."""
    trips: list[tuple[int, int, int]] = []
    for end in draft.ends(ours.player):
        loss = 3 * (draft.sheet.lines[0][end] in ours.core)
        for minor, turn, square in needs:
            far = draft.distance(end, square)
            if 1 < far <= turn + 1:
                trips.append((far + loss + _MINOR * minor, end, square))
        trips = sorted(trips)[:_TRIES]
        yield None
    spare = [line for line in draft.open[ours.player] if line not in ours.core]
    for turns, piece, arguments in fewest(releases(draft, spare), 2):
        if turns < turns_left and (not trips or turns + 1 < trips[0][0]):
            drawn = (yield from piece(draft, *arguments)) and not draft.chain
            moves = draft.history[:]
            yield from draft.redraw(())
            if drawn and len(moves) < turns_left:
                return moves
    for _, end, square in trips:
        moves = yield from draft.route(end, square)
        if 0 < len(moves) <= draft.distance(end, square) + 2:
            return moves
    return []
