"""The search that a game with no opponent of its own gets."""

import pickle
import random

import pytest

from quadrille.games import NAMES, new_game
from quadrille.games.base import Game
from quadrille.opponents import LEVELS, choose_move, general
from quadrille.opponents.dice import Dice


class Matches(Game):
    """Take one to three matches. Whoever takes the last wins: leave a multiple of four."""

    OPTIONS = (("pile", 10, range(1, 40)),)

    def set_up(self):
        self.left = self.options["pile"]

    def moves_for(self, player):
        return list(range(1, min(self.left, 3) + 1))

    def apply(self, move, player):
        self.left -= move
        return 0

    def revert(self, move, player, note):
        self.left += move

    def judge(self, last_mover):
        return last_mover


def general_move(game, level, seed=0):
    *pauses, move = general.think(game, level, Dice(seed, game.history))
    assert set(pauses) <= {None}
    return move


@pytest.mark.parametrize("pile", [1, 2, 3, 5, 6, 7, 9, 10, 11, 13])
def test_a_new_game_gets_it_and_hard_finds_forced_wins(pile):
    assert choose_move(Matches("matches", {"pile": pile}), "hard") == pile % 4


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_takes_a_win_in_one(level):
    assert {choose_move(Matches("matches", {"pile": 3}), level, seed) for seed in range(9)} == {3}


@pytest.mark.parametrize("moves", [0, 7, 300])
@pytest.mark.parametrize("name", NAMES)
def test_it_copes_with_every_game_in_bounded_work(name, moves, monkeypatch):
    game, chance = new_game(name), random.Random(moves)
    while game.to_move is not None and len(game.history) < moves:
        game.play(chance.choice(game.legal_moves()))
    if game.to_move is None:
        game.undo()
    before, played, play = pickle.dumps(vars(game)), [], Game.play
    monkeypatch.setattr(Game, "play", lambda self, move: played.append(play(self, move)))
    for level in range(len(LEVELS)):
        played.clear()
        assert general_move(game, level) in game.legal_moves()
        assert len(played) < 1500 + len(game.history)
    assert pickle.dumps(vars(game)) == before


@pytest.mark.parametrize("level", range(len(LEVELS)))
def test_each_level_outscores_the_one_below(level):
    points, chance = 0, random.Random(0)
    for number in range(24):
        game, seat = new_game("paces", size=5), number % 2
        while game.to_move is not None:
            mine = level - (game.to_move != seat)
            moves = game.legal_moves()
            game.play(general_move(game, mine, number) if mine >= 0 else chance.choice(moves))
        points += 0.5 if game.winner is None else game.winner == seat
    assert points > 14
