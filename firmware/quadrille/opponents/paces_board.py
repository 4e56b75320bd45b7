"""A Paces position for the search, rated by weights learnt from self-play.

A line is a row (0 to size - 1) or a column (size and up), and a place is a square's
position along its line. A rating is the sum of these weights, for the player who moved:

- LINE: for each line, by its empty squares and that player's lead in it;
- MY_LINE, THEIR_LINE: for the lines that each stands in, by the longest move there and
  the same lead;
- MY_MOVES, THEIR_MOVES: by the number of moves that each has;
- START: alone, while the starts are chosen, by their distances from the edges.
"""

from quadrille.opponents.lookahead import POINT, WIN, Board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from quadrille.games.paces import Rules

LEAD = 8  # a greater lead counts as this one
LEADS = 2 * LEAD + 1
LINE = 0
MY_LINE = LINE + 9 * LEADS
THEIR_LINE = MY_LINE + 8 * LEADS
MY_MOVES = THEIR_LINE + 8 * LEADS
THEIR_MOVES = MY_MOVES + 15
START = THEIR_MOVES + 15
WEIGHTS = START + 2 * 16

# For each player, turns Square's lead (a negative index if behind) into their own, plus LEAD.
CLIP = [
    bytes(LEAD + max(-LEAD, min(LEAD, sign * ((index ^ 64) - 64))) for index in range(128))
    for sign in (1, -1)
]


def start_weight(square: int, size: int) -> int:
    down = min(square // size, size - 1 - square // size)
    across = min(square % size, size - 1 - square % size)
    return START + 4 * min(down, across) + max(down, across)


class PacesBoard(Board):
    STEP = POINT

    def __init__(self, game: "Rules", weights: "array[int]", scope: bytearray) -> None:
        """`scope[place << 8 | marked]` is 8 * the longest move + the number of moves."""
        self.size = size = game.size
        self.weights = weights
        self.scope = scope
        self.mover = game.to_move or 0
        self.at = list(game.at)
        self.leads = list(game.lead)
        self.marked = [256 - (1 << size)] * (2 * size)  # a bit a place; set if off the board
        self.shelf = [LINE + size * LEADS] * (2 * size)  # where the line's LINE weights start
        self.diagonals = game.diagonal_leads()
        for square in range(size * size):
            if game.owner[square]:
                for line, place in (
                    (square // size, square % size),
                    (size + square % size, square // size),
                ):
                    self.marked[line] |= 1 << place
                    self.shelf[line] -= LEADS
        # To Square. LINE weights change sign with the lead, so Circle's total is the opposite.
        self.total = sum(
            weights[self.shelf[line] + CLIP[0][self.leads[line]]] for line in range(2 * size)
        )

    def rate(self, out: list[int], end: int, enough: int) -> int:
        if self.at[0] < 0:
            return self._rate_starts(out, end)
        size, weights, scope = self.size, self.weights, self.scope
        marked, leads, shelf = self.marked, self.leads, self.shelf
        me = self.mover
        clip = CLIP[me]
        sign = 1 - 2 * me
        total = sign * self.total
        here, there = self.at[me], self.at[1 - me]
        theirs = self._their_stance(there, clip)
        # Along the row, then with rows and columns swapped, along the column.
        offset, place, stride = here // size, here % size, 1
        their_offset, their_place = there // size, there % size
        line, crossing = offset, size
        for _ in (0, 1):
            marks, lead = marked[line], leads[line]
            rest = total - weights[shelf[line] + clip[lead]]
            next_shelf = shelf[line] - LEADS
            for step in (-1, 1):
                to, even = place + step, True
                while 0 <= to < size:
                    if marks >> to & 1:
                        even = not even
                    elif even:
                        paces = (to - place) * step * sign
                        cross = crossing + to
                        cross_marks, cross_lead = marked[cross], leads[cross]
                        along, across = clip[lead + paces], clip[cross_lead + paces]
                        ahead = scope[to << 8 | marks]
                        aside = scope[offset << 8 | cross_marks]
                        cross_shelf = shelf[cross]
                        value = (
                            rest
                            + weights[next_shelf + along]
                            + weights[cross_shelf - LEADS + across]
                            - weights[cross_shelf + clip[cross_lead]]
                            + weights[MY_LINE + (ahead >> 3) * LEADS + along]
                            + weights[MY_LINE + (aside >> 3) * LEADS + across]
                            + weights[MY_MOVES + (ahead & 7) + (aside & 7)]
                        )
                        if offset == their_offset:  # the move changes a line of theirs
                            marked[line], leads[line] = marks | 1 << to, lead + paces
                            value += self._their_stance(there, clip)
                            marked[line], leads[line] = marks, lead
                        elif to == their_place:
                            marked[cross] |= 1 << offset
                            leads[cross] += paces
                            value += self._their_stance(there, clip)
                            marked[cross], leads[cross] = cross_marks, cross_lead
                        else:
                            value += theirs
                        out[end] = value << 7 | here + (to - place) * stride
                        end += 1
                        if value >= enough:
                            return end
                    to += step
            line, crossing, stride = size + place, 0, size
            offset, place = place, offset
            their_offset, their_place = their_place, their_offset
        return end

    def _their_stance(self, square: int, clip: bytes) -> int:
        size, weights = self.size, self.weights
        row, column = square // size, square % size
        across = self.scope[column << 8 | self.marked[row]]
        down = self.scope[row << 8 | self.marked[size + column]]
        return (
            weights[THEIR_LINE + (across >> 3) * LEADS + clip[self.leads[row]]]
            + weights[THEIR_LINE + (down >> 3) * LEADS + clip[self.leads[size + column]]]
            + weights[THEIR_MOVES + (across & 7) + (down & 7)]
        )

    def _rate_starts(self, out: list[int], end: int) -> int:
        taken = self.at[1]
        given = self.weights[start_weight(taken, self.size) + 16] if taken >= 0 else 0
        for square in range(self.size * self.size):
            if square != taken:
                out[end] = self.weights[start_weight(square, self.size)] + given << 7 | square
                end += 1
        return end

    def play(self, move: int) -> int:
        at = self.at
        player = self.mover
        self.mover = 1 - player
        if at[0] < 0:
            player = 1 - player  # a start is chosen for the opponent
        start = at[player]
        at[player] = move
        self._mark(move, start, player, 1)
        return start + 1 << 1 | player

    def undo(self, move: int, note: int) -> None:
        self.at[note & 1] = start = (note >> 1) - 1
        self._mark(move, start, note & 1, -1)

    def _mark(self, square: int, start: int, player: int, sign: int) -> None:
        """Write the move from `start` to `square`, or with a `sign` of -1 rub it out."""
        size, weights, leads, shelf = self.size, self.weights, self.leads, self.shelf
        row, column = square // size, square % size
        paces = abs(row - start // size + column - start % size) * sign if start >= 0 else 0
        if player:
            paces = -paces
        if row == column:
            self.diagonals[0] += paces
        if row + column == size - 1:
            self.diagonals[1] += paces
        self.marked[row] ^= 1 << column
        column += size
        self.marked[column] ^= 1 << row
        clip = CLIP[0]
        old = weights[shelf[row] + clip[leads[row]]] + weights[shelf[column] + clip[leads[column]]]
        shelf[row] -= sign * LEADS
        shelf[column] -= sign * LEADS
        leads[row] += paces
        leads[column] += paces
        new = weights[shelf[row] + clip[leads[row]]] + weights[shelf[column] + clip[leads[column]]]
        self.total += new - old

    def outcome(self) -> int:
        lines = _balance(self.leads)
        verdict = lines or _balance(self.diagonals)
        return lines * POINT + WIN * ((verdict > 0) - (verdict < 0))


def _balance(leads: list[int]) -> int:
    balance = 0
    for lead in leads:
        balance += (lead > 0) - (lead < 0)
    return balance
