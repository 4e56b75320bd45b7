"""Getting in the way of the other side's Borromeo plan."""

from quadrille.games.borromeo_strokes import SQUARE, STROKE
from quadrille.opponents.borromeo_ideas import fewest, releases
from quadrille.opponents.borromeo_plan import Planner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from quadrille.opponents.borromeo_draft import Draft, Steps

_TRIES = 3  # blocks that are judged by planning the other side's way round them


def _needed(draft: "Draft", theirs: Planner) -> "Steps[list[tuple[int, int]]]":
    """(square, turn) for the empty squares of their plan. Those beside a crossing come first."""
    sheet, player = draft.sheet, draft.to_move
    draft.to_move = theirs.player
    squares: list[int] = []
    vital: list[int] = []
    for move in theirs.moves:
        stop = move & SQUARE
        if move & STROKE:
            stop = sheet.trace(stop, move >> 10 & 3)
            if draft.distance(move & SQUARE, stop) > 1:
                vital += (move & SQUARE, stop)
        squares.append(stop)
        draft.play(move)
        if not len(squares) & 3:
            yield None
    yield from draft.redraw(())
    draft.to_move = player
    needed = [(square, turn) for turn, square in enumerate(squares) if not sheet.lines[0][square]]
    needed = [pair for pair in needed if squares.index(pair[0]) == pair[1]]
    return [pair for pair in needed if pair[0] in vital] + [
        pair for pair in needed if pair[0] not in vital
    ]


def block(draft: "Draft", theirs: Planner, ours: Planner, work: int) -> "Steps[int]":
    """A move that delays their plan, or that brings an end in time to do so; else -1."""
    sheet, player = draft.sheet, ours.player
    needed = yield from _needed(draft, theirs)
    due, ends = draft.dot_due(player), draft.ends(player)
    blocks = []
    if due:
        blocks = [square for square, _ in needed]
    else:
        strokes = [STROKE | way << 10 | end for end in ends for way in range(4)]
        stops = [sheet.trace(move & SQUARE, move >> 10 & 3) for move in strokes]
        for square, _ in needed:
            if square in stops:
                blocks.append(strokes[stops.index(square)])
    best, longest = -1, -1 if due else theirs.turns
    for move in blocks[:_TRIES]:
        draft.play(move)
        detour = Planner(draft, theirs.player, -1)
        yield from detour.search(work * 2 // 3)
        draft.undo()
        if detour.turns > longest:
            best, longest = move, detour.turns
    if best >= 0 or due:
        return best
    # Nothing is in reach. Send an end, and rather one that our own plan can spare.
    trips = []
    for end in ends:
        loss = 3 * (sheet.lines[0][end] in ours.core)
        for rank, (square, turn) in enumerate(needed):
            far = draft.distance(end, square)
            if 1 < far <= turn + 1:
                trips.append((4 * (far + loss) + rank // 2, end, square))
        yield None
    trips.sort()
    # Closing or joining spare lines earns a dot, which can land anywhere.
    spare = [line for line in draft.open[player] if line not in ours.core]
    for turns, piece, arguments in fewest(releases(draft, spare), 2):
        if best < 0 and turns < theirs.turns and (not trips or 4 * turns < trips[0][0] - 4):
            if (yield from piece(draft, *arguments)) and not draft.chain:
                best = draft.history[0]
            yield from draft.redraw(())
    for _, end, square in trips[:_TRIES]:
        if best < 0:
            strokes = yield from draft.route(end, square)
            if 0 < len(strokes) <= draft.distance(end, square) + 2:
                best = strokes[0]
    return best
