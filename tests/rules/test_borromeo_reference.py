"""Borromeo against a plain second reading of its rules, on games outside the vectors."""

import itertools
import random

import pytest

from quadrille.games import new_game
from quadrille.opponents import choose_move

WAYS = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}


def add(square, way, times=1):
    return square[0] + times * way[0], square[1] + times * way[1]


def spell(square):
    return chr(97 + square[0]) + str(square[1] + 1)


class Line:
    def __init__(self, owner, square):
        self.owner, self.path, self.closed = owner, [square], False

    def segments(self):
        return {frozenset(pair) for pair in itertools.pairwise(self.path)}

    def ends(self):
        return set() if self.closed else {self.path[0], self.path[-1]}

    def run(self, square, way):
        segments = self.segments()
        steps = ({add(square, way, n), add(square, way, n + 1)} for n in itertools.count())
        return next(n for n, step in enumerate(steps) if step not in segments)


class Reference:
    def __init__(self, size, count, ends):
        self.squares = set(itertools.product(range(size), repeat=2))
        self.straight, self.pointed = count == "straight", ends == "pointed"
        self.lines, self.points, self.tops = [], {}, {}

    def moves(self, player):
        """What each legal move does, by its text."""
        own = [line for line in self.lines if line.owner == player and not line.closed]
        empty = self.squares - {square for line in self.lines for square in line.path}
        if len(own) < 3 and empty:
            return {spell(square): (None, [square], None, {}) for square in empty}
        moves = {}
        for line, way in itertools.product(own, WAYS.values()):
            for end in line.ends():
                if self.points.get(end, way) == way and not line.run(end, way):
                    moves |= self.strokes(line, end, way)
        return moves

    def strokes(self, line, end, way):
        back, side, other_side = (-way[0], -way[1]), way[::-1], (-way[1], -way[0])
        path, tops = [end], {}
        while (square := add(path[-1], way)) in self.squares:
            path.append(square)
            text = f"{spell(end)}-{spell(square)}"
            there = [other for other in self.lines if square in other.path]
            if not there and self.pointed:
                return {
                    f"{text}:{letter}": (line, path, point, tops)
                    for letter, point in WAYS.items()
                    if point != back and add(square, point) in self.squares
                }
            if not there:
                return {text: (line, path, None, tops)}
            other = there[0]
            if square in other.ends():
                meets = other.owner == line.owner and self.points.get(square, back) == back
                return {text: (line, path, None, tops)} if meets else {}
            runs = other.run(square, side), other.run(square, other_side)
            if square in self.tops or other is line or not all(runs):
                break
            mine = line.run(end, back) if self.straight else len(line.segments())
            theirs = sum(runs) if self.straight else len(other.segments())
            if mine == theirs:
                break
            tops[square] = way if mine > theirs else side
        return {}

    def play(self, player, line, path, point, tops):
        if line is None:
            self.lines.append(Line(player, path[0]))
            return
        met = next((other for other in self.lines if path[-1] in other.ends()), None)
        line.path = (line.path if line.path[-1] == path[0] else line.path[::-1]) + path[1:]
        self.tops |= tops
        if point:
            self.points[path[-1]] = point
        if met is line:
            line.closed = True
        elif met:
            line.path += (met.path if met.path[0] == path[-1] else met.path[::-1])[1:]
            self.lines.remove(met)

    def linked(self, first, second):
        shared = set(first.path) & set(second.path)
        return {bool(first.run(square, self.tops[square])) for square in shared} == {True, False}

    def winner(self, mover):
        loops = [line for line in self.lines if line.closed]
        owners = {
            int(sum(loop.owner for loop in three) >= 2)
            for three in itertools.combinations(loops, 3)
            if sum(self.linked(*pair) for pair in itertools.combinations(three, 2)) >= 2
        }
        return mover if mover in owners else next(iter(owners), None)


@pytest.mark.parametrize("count", ["line", "straight"])
@pytest.mark.parametrize("ends", ["free", "pointed"])
def test_both_readings_agree(count, ends):
    crossings = 0
    for seed in range(10):
        chance = random.Random(seed)
        game, reference = (
            new_game("borromeo", size=9, count=count, ends=ends),
            Reference(9, count, ends),
        )
        player = 0
        while player is not None:
            moves = reference.moves(player)
            assert game.to_move == player
            assert {game.move_to_text(move) for move in game.legal_moves()} == set(moves)
            # Chance alone hardly ever links loops, so the opponent plays most moves.
            planned = chance.random() < (0.2, 0.95)[(seed + player) % 3 > 0]
            move = choose_move(game, "easy", seed) if planned else chance.choice(game.legal_moves())
            reference.play(player, *moves[game.move_to_text(move)])
            game.play(move)
            assert game.winner == reference.winner(player)
            able = [side for side in (1 - player, player) if reference.moves(side)]
            player = able[0] if able and game.winner is None else None
        assert game.to_move is None
        for (x, y), way in reference.tops.items():
            assert game.sheet.top_axis(9 * y + x) == abs(way[0])
            crossings += 1
    assert crossings > 10
