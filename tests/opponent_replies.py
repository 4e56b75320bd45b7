"""Prints the opponents' replies in a game. It runs on CPython and on MicroPython."""

import sys

from quadrille.games import new_game
from quadrille.opponents import LEVELS, choose_move


def replies(name, count):
    """The levels take turns, so each is heard from both seats and all through the game."""
    moves = []
    seed = -5
    while len(moves) < count:
        game = new_game(name)
        while game.to_move is not None and len(moves) < count:
            moves.append(choose_move(game, LEVELS[len(moves) % 3], seed))
            game.play(moves[-1])
        seed = seed * -70001  # soon too large for a small int
    return moves


if __name__ == "__main__":
    print(*replies(sys.argv[1], int(sys.argv[2])))
