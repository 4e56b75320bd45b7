"""The shelf's games on real CircuitPython, with the least heap that a game must play in."""

import pytest

from heap_floor import at_the_floor
from quadrille_tools.boards import load_board
from quadrille_tools.common.shelf import shelf_names
from quadrille_tools.emulator import Session
from quadrille_tools.records import parse_record
from quadrille_tools.saves import saved_records
from repeating import repeat
from shelf_tour import SMALL, play_on, take_the_lesson
from support import COLOUR, MONO


@pytest.mark.parametrize("board", [COLOUR, MONO])
@pytest.mark.parametrize("name", shelf_names())
def test_a_lesson_a_whole_game_a_resume_and_a_record(handheld, uf2, name, board):
    user = handheld(board, games=[name])
    with Session.start(uf2, load_board(board), files=at_the_floor(uf2, name)) as session:
        for _ in take_the_lesson(user, name):
            repeat(session, user)
        user.new_game(name, "first", "medium", SMALL.get(name))
        play_on(user, 1)
        repeat(session, user)
        user.power_cycle()
        session.power_cycle()
        play_on(user)
        user.wait(1)
        repeat(session, user)
        record = saved_records(session.machine.nvm)[name]
    assert parse_record(record, "the record").game.history == user.game.history


@pytest.mark.parametrize("name", shelf_names())
def test_hard_replies_as_on_the_desktop_at_default_options(handheld, uf2, name):
    user = handheld(COLOUR, games=[name])
    user.new_game(name, "second", "hard")
    play_on(user, 3)
    with Session.start(uf2, load_board(COLOUR), files=at_the_floor(uf2, name)) as session:
        repeat(session, user)
