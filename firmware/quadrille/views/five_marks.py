"""Five Marks: Square's marks along the top of a square, Circle's along the bottom."""

from quadrille.games.five_marks import KNIGHT_NAMES, OFF_BOARD, STOP
from quadrille.views.base import GridView
from quadrille.views.fonts import TINY, tallest
from quadrille.views.shapes import (
    LEGAL,
    PAPER,
    SIDE,
    TINT,
    box,
    centred,
    disc,
    outlined,
    text,
    token,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from quadrille.views.base import Picks
    from quadrille.views.shapes import Shape

_ROOMY = 16  # in smaller cells, digits are easier to read than rows of marks


def _knight(knight: int, size: int, width: int) -> "list[Shape]":
    player, corner = knight >> 1, (size + 1 - width) // 2
    letter, font = "EO"[knight & 1], tallest(width * 2 // 3)
    if player and width < 9:  # too small to look round: a letter between two arcs instead
        arcs = [box(x, corner + 2, 1, 3, SIDE[1]) for x in (corner, corner + width - 1)]
        return arcs + [centred(letter, font, corner, corner, width, SIDE[1])]
    return [
        token(player, corner, corner, width, SIDE[player]),
        centred(letter, font, corner, corner, width, PAPER),
    ]


class View(GridView):
    PRESETS = (("Diary", {}), ("Quick", {"size": 5, "marks": 3}))

    def look(self, cell: int) -> int:
        """Three bits each: Square's marks, Circle's, the winner + 1 and the knight + 1."""
        game = self.game
        knight = game.knights.index(cell) + 1 if cell in game.knights else 0
        look: int = game.marks[0][cell] | game.marks[1][cell] << 3 | game.won[cell] << 6
        return look | knight << 9

    def shapes(self, look: int, size: int) -> "list[Shape]":
        counts, winner, knight = (look & 7, look >> 3 & 7), (look >> 6 & 7) - 1, (look >> 9) - 1
        roomy = size >= _ROOMY
        mark = (size - 4) // 7 + (size < 24) if roomy else 1
        edge = 3 if size > 24 else 2 if size > 12 else 1
        width = max(7, size + 1 - 2 * (edge + mark + (size > 24 or not roomy)))
        corner = (size + 1 - width) // 2
        shapes = []
        if winner >= 0:
            shapes.append(box(edge, edge, size + 1 - 2 * edge, size + 1 - 2 * edge, TINT[winner]))
        if knight >= 0:
            shapes += _knight(knight, size, width)
        elif winner >= 0 and not roomy:
            return shapes + [token(winner, corner, corner, width, SIDE[winner])]
        elif winner >= 0:
            shapes += outlined(winner, corner, corner, width, SIDE[winner], TINT[winner])
        for player, count in enumerate(counts):
            if roomy or knight >= 0:
                left = (size + 2 - count * (mark + 1)) // 2
                top = size + 1 - edge - mark if player else edge
                for index in range(count):
                    shapes.append(token(player, left + index * (mark + 1), top, mark, SIDE[player]))
            elif count:
                x, y = (size - 3 - 1, size - 5 - edge + 1) if player else (2, edge)
                shapes.append(text(str(count), TINY, x, y, SIDE[player]))
        return shapes

    def marker(self, size: int) -> "Shape":
        return super().marker(size) if size >= _ROOMY else disc(size - 4, 1, 3, LEGAL)

    def picks(self, move: int) -> "Picks":
        """A square's total says which knight can land on it. To stop, pick the knight."""
        return (self.game.knights[self.game.jumping] if move == STOP else move >> 1,)

    def marked(self, picks: "Picks", choices: list[int]) -> list[int]:
        return [cell for cell in choices if cell not in self.game.knights]

    def suggest(self, picks: "Picks", choices: list[int], near: int) -> int:
        return super().suggest(picks, self.marked(picks, choices), near)

    def mid_turn(self) -> bool:
        return bool(self.game.jumping >= 0)

    def last_cells(self) -> list[int]:
        """The landings of the last run of jumps."""
        game, history = self.game, self.game.history
        end = len(history) - (history[-1] == STOP)
        start = end - 1
        while start > max(0, end - 4) and game.mover_of(start - 1) == game.mover_of(start):
            if history[start - 1] == STOP or (history[start - 1] ^ history[start]) & 1:
                break
            start -= 1
        return [move >> 1 for move in history[start:end]]

    def _parity(self, cell: int) -> int:
        return int(self.game.marks[0][cell] + self.game.marks[1][cell] & 1)

    def prompt(self, picks: "Picks", cursor: int) -> str:
        game, parity = self.game, self._parity(cursor)
        if game.jumping >= 0:
            if cursor == game.knights[game.jumping]:
                return "Stop here"
            return f"Jump on, or pick {'EO'[game.jumping & 1]} to stop"
        if game.won[cursor] or cursor in game.knights:
            return "Jump to a dot"
        waiting = game.knights[2 * game.to_move + parity] == OFF_BOARD
        return KNIGHT_NAMES[parity] + (" enters" if waiting else " jumps")

    def refusal(self, picks: "Picks") -> str:
        game = self.game
        parity = self._parity(picks[0])
        # Blame the knight that the player must have meant: the one a jump away.
        for knight in (2 * game.to_move + 1 - parity, 2 * game.to_move + parity):
            start = game.knights[knight]
            if start != OFF_BOARD and picks[0] in game.leaps[start]:
                parity = knight & 1
        return str(game.objection(2 * picks[0] + parity, game.to_move))

    def winning_cells(self) -> list[int]:
        return [cell for cell, won in enumerate(self.game.won) if won == self.game.winner + 1]

    def verdict(self) -> str:
        return "squares " + super().verdict()
