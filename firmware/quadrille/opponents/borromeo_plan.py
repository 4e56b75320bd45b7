"""Finds the strokes that would make a Borromeo chain if the other player did nothing.

A plan grows round a core: up to three lines that are woven together, and that are closed
or can be. The quickest plan on a clear sheet takes 25 turns: a spine of five segments,
two flat rings round it, and the spine's return through both.
"""

from quadrille.opponents.borromeo_draft import UNDER, WOVEN
from quadrille.opponents.borromeo_ideas import NEW_LINE, growths, releases, ring_turns, rings
from quadrille.opponents.borromeo_pen import close

TYPE_CHECKING = False
if TYPE_CHECKING:
    from quadrille.opponents.borromeo_draft import Draft, Gate, Steps
    from quadrille.opponents.borromeo_ideas import Idea

NEVER = 99  # the turns of a player who has no plan
_KEPT = 20  # ideas that wait to be tried
_PER_GATE = 4  # the turns that a missing gate is taken to cost


class Planner:
    """A best-first search over ideas. `turns` and `moves` are the best plan so far."""

    def __init__(self, draft: "Draft", player: int, site: int) -> None:
        self.draft, self.player, self.site = draft, player, site
        self.turns, self.moves, self.complete = NEVER, draft.history[:], False
        self.core: tuple[int, ...] = ()
        self._waiting: list[tuple[int, list[int], tuple[int, ...], Idea | None]] = []
        self._serial = 0
        self._given = len(draft.history)
        self._seen: list[tuple[int, ...]] = []

    def _offer(
        self, turns: int, moves: list[int], core: tuple[int, ...], idea: "Idea | None"
    ) -> None:
        self._serial += 1  # among equals the newest goes first, which finishes plans
        self._waiting.append((turns * 4096 - self._serial, moves, core, idea))

    def search(self, work: int) -> "Steps[None]":
        draft, player, waiting = self.draft, self.player, self._waiting
        sheet, given, limit = draft.sheet, self.moves, draft.work + work
        mover, draft.to_move = draft.to_move, player
        self._offer(2 * ring_turns(draft, 0) + 15, given, (), None)
        for line in range(1, len(sheet.owner)):
            if line in draft.open[player]:
                self._offer(0, given, (line,), None)
            elif sheet.length[line] > 4 and line not in draft.open[1 - player]:
                self._offer(2 * ring_turns(draft, line) + 6, given, (line,), None)
        for pair in draft.linked:
            if player + 1 in (sheet.owner[pair[0]], sheet.owner[pair[1]]):
                self._offer(0, given, pair, None)
        draft.work += 30
        while waiting and draft.work < limit:
            yield None
            waiting.sort()
            del waiting[_KEPT:]
            key, moves, core, idea = waiting.pop(0)
            if self.complete and key >> 12 > self.turns + 2:
                break
            yield from draft.redraw(moves)
            if idea and not (yield from idea[1](draft, *idea[2])):
                continue
            # Every dot that is due takes a turn, whether or not the plan has a use for it.
            spent = len(draft.history) - len(given) + 3 - len(draft.open[player])
            if not draft.chain:
                yield from self._expand(core, spent)
            elif draft.winner == player and (not self.complete or spent - 1 < self.turns):
                self.turns, self.moves, self.complete = spent - 1, draft.history[:], True
                self.core = core
        waiting.clear()
        yield from draft.redraw(given)
        self.moves = self.moves[len(given) :]
        draft.to_move = mover

    def _expand(self, start: tuple[int, ...], spent: int) -> "Steps[None]":
        draft, player = self.draft, self.player
        sheet, ours = draft.sheet, draft.open[player]
        if not start and len(ours) < 3:
            if self.site < 0 or sheet.lines[0][self.site]:
                return
            draft.play(self.site)
            start = (sheet.lines[0][self.site],)
        core: list[int] = []
        surveys: list[tuple[list[Gate], dict[int, int]]] = []
        closing, woven = {}, list(start)
        for line in woven:
            theirs = sum(sheet.owner[other] != player + 1 for other in core + [line])
            if len(core) == 3 or theirs > 1 or line in draft.open[1 - player]:
                continue
            if line in ours:
                first, second = draft.tips(line)
                turns = len((yield from draft.route(first, second))) if first != second else 2
                if not turns:
                    if line in start:
                        return
                    continue
                closing[line] = turns + 1
            core.append(line)
            surveys.append((yield from draft.survey(line)))
            sides = surveys[-1][1]
            woven += sorted(
                other for other in sides if sides[other] == WOVEN and other not in woven
            )
        moves = draft.history[:]
        mark = (len(moves) and moves[-1], spent) + tuple(sorted(core))
        if mark in self._seen:
            return
        self._seen.append(mark)
        spent += sum(closing.values()) - 1
        ideas: list[Idea] = []
        missing = 3 - len(core)
        ring = min([ring_turns(draft, line) for line in core] or [ring_turns(draft, 0) + 1])
        spare = [line for line in ours if line not in core]
        free = sum(
            not (sheet.lines[0][a] or sheet.lines[0][b])
            for gates, _ in surveys
            for a, _, b in gates
        )
        later = (missing - 1) * ring
        wanted = 2 if sheet.straight else 2 * missing
        for line, (gates, sides) in zip(core, surveys):
            if not missing:
                if line in ours:
                    ideas.append((0, close, (line,)))
                continue
            for other in spare + [NEW_LINE] * (len(ours) < 3):
                side = sides.get(other, 0)
                if side != WOVEN:
                    short = _PER_GATE * max(
                        0, wanted - 1 - (side > 0) - free - (other > 0) + (not side) * 0
                    )
                    for turns, piece, arguments in (
                        yield from rings(draft, other, line, gates, side)
                    ):
                        ideas.append((turns + later + short, piece, arguments))
            if line not in ours:
                continue
            if free < wanted:
                for turns, piece, arguments in growths(draft, line, wanted):
                    ideas.append((turns + later + ring, piece, arguments))
            for other in sorted(sides):
                if sides[other] != WOVEN and other not in core + draft.open[1 - player]:
                    gates = (yield from draft.survey(other))[0]
                    extra = later - closing[line]
                    if other in ours:
                        extra += draft.distance(*draft.tips(other)) + 1
                    for turns, piece, arguments in (
                        yield from rings(draft, line, other, gates, WOVEN - sides[other])
                    ):
                        ideas.append((turns + extra, piece, arguments))
        if missing and len(ours) == 3:
            for turns, piece, arguments in releases(draft, spare):
                ideas.append(
                    (
                        turns
                        + later
                        + ring
                        + 1
                        + _PER_GATE * max(0, wanted - free) // (1 if core else 4),
                        piece,
                        arguments,
                    )
                )
            for line in core:
                if line in ours and len(spare) > 1:
                    ideas.append((later + ring + missing * (closing[line] + 1), close, (line,)))
        for idea in ideas:
            self._offer(spent + idea[0], moves, tuple(core), idea)
        if ideas and not self.complete and len(moves) > self._given:
            turns = spent + min(idea[0] for idea in ideas)
            if turns <= self.turns:
                self.turns, self.moves, self.core = turns, moves, tuple(core)
