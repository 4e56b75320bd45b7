"""The touch build on real CircuitPython, by touches alone, through a virtual XPT2046."""

import pytest

import finger
from finger import TOUCH, choose, tap_key
from heap_floor import has_little_heap
from quadrille.games import TITLES
from quadrille_sim.loading import load_game
from quadrille_sim.memory import Memory
from quadrille_tools.cli import main
from quadrille_tools.emulator import Session
from repeating import repeat
from support import COLOUR, GAMES, position, tap_cell, tap_label


def repeat_touches(session, user):
    assert all(press.button.startswith("tap:") for press in user.log)
    repeat(session, user)


def test_a_lesson_a_game_a_review_and_a_puzzle_by_touches(handheld, uf2):
    user = handheld(TOUCH)
    with Session.start(uf2, user.device.board) as session:
        for label in (TITLES["wild"], "Rules"):
            choose(user, label)
        while user.screen == "lesson":
            repeat_touches(session, user)
            mode = user.board.mode
            if mode.is_picking():
                finger.play(user, mode.example.next_move())
            else:
                tap_key(user, "ok", mode.words().ok)
        choose(user, "New game")
        while user.game.to_move is not None:
            finger.play(user, user.game.legal_moves()[0])
        repeat_touches(session, user)
        tap_key(user, "ok", "next")
        choose(user, "Review")
        tap_key(user, "ok", "find")
        assert "mistake" in user.text
        repeat_touches(session, user)
        for label in ("Done", "New", "Puzzles"):
            choose(user, label)
        tap_label(user, user.rows[0][0])
        while user.board.mode.is_picking():
            choose(user, "Hint")
            tap_key(user, "ok", "ok")
        assert "solved" in user.text
        repeat_touches(session, user)
        assert session.machine.nvm == user.nvm


def test_a_crowded_25x25_game_is_played_by_touches(handheld, uf2):
    if has_little_heap(uf2):
        pytest.skip("flash refuses a touch screen so little heap")
    memory, moves = Memory(), max((game["moves"].split() for game in GAMES), key=len)
    load_game(memory, game := position("borromeo", moves[:300]), ("first", "second")[game.to_move])
    nvm, user = bytes(memory.content), handheld(TOUCH, memory=memory)
    with Session.start(uf2, user.device.board, nvm=nvm) as session:
        for _ in range(2):
            tap_cell(user, user.game.history[0])  # which is taken
            finger.play(user, user.game.legal_moves()[0])
        choose(user, "Undo")
        repeat_touches(session, user)
        assert len(user.game.history) > 300


def test_emulate_takes_taps_only_on_a_touch_build(uf2, capsys):
    crosses = "tap:24,24 tap:216,24 tap:24,216 tap:216,216"
    assert main(["emulate", "--uf2", str(uf2), "--board", TOUCH, "--keys", crosses + " down"]) == 0
    assert "tap:216,216" in capsys.readouterr().out
    assert main(["emulate", "--uf2", str(uf2), "--board", COLOUR, "--keys", crosses]) != 0
    assert "no touch screen" in capsys.readouterr().err
