"""Rules, demo, hints, refusals, undo, review and set-up, on the richest and barest builds."""

import re
from importlib import import_module
from pathlib import Path

import pytest

from quadrille.games import TITLES
from quadrille.opponents import choose_move
from quadrille.saves.store import Store
from quadrille_sim.memory import Memory
from quadrille_tools.cli import main
from support import COLOUR, MONO, TESTS, THREE_BUTTONS, position

both_builds = pytest.mark.parametrize("board", [COLOUR, THREE_BUTTONS])
WILD_WON = "Xa1 Xb1 Xc1"


@both_builds
def test_the_rules_can_be_read_in_mid_game(handheld, board):
    user = handheld(board, record=position("wild", "Xb2"))
    before = user.screenshot()
    user.choose("Rules")
    user.act("back")
    assert user.screenshot() == before


@both_builds
def test_the_demo_plays_itself_and_leaves_the_saved_game_alone(handheld, board):
    user = handheld(board, record=position("wild", "Xb2"))
    user.choose("New")
    user.choose("Demo")
    assert user.game.to_move is None
    user.act("ok")
    user.choose("Continue")
    assert user.game.history == position("wild", "Xb2").history


@both_builds
@pytest.mark.parametrize(
    ("name", "moves"), [("paces", "c3 d4"), ("hold_that_line", ""), ("wild", "")]
)
def test_a_hint_is_the_hard_opponents_move_and_one_press_plays_it(handheld, board, name, moves):
    game = position(name, moves)
    user, move = handheld(board, record=game), choose_move(game, "hard")
    user.choose("Hint")
    assert "Hint: it" in user.text
    user.act("ok")
    assert user.game.history == [*game.history, move]


@pytest.mark.parametrize("board", [COLOUR, MONO])
@pytest.mark.parametrize(
    ("name", "moves", "cells", "reason"),
    [
        ("paces", "c3 a3", [15], "passes 1 mark: must be even"),
        ("five_marks", "Ec3 Ea1", [15], "not a knight's jump for Even"),
        ("wild", "Xb2", [5], "that square is taken"),
        ("hold_that_line", "a1-b2 b2-b1", [1, 4], "crosses a diagonal"),
        ("borromeo", "a1 b1 c5 e5 g5 i5", [0, 1], "runs into the opponent's end"),
    ],
)
def test_a_refused_move_says_why(handheld, board, name, moves, cells, reason):
    game = position(name, moves)
    user = handheld(board, record=game)
    for cell in cells:
        user.point_at(cell)
        user.act("ok")
    assert reason in user.text
    assert user.game.history == game.history


@both_builds
def test_undo_and_redo_step_over_the_computers_reply(handheld, board):
    user = handheld(board)
    user.new_game("paces", "first")
    game, lengths = user.game, []
    for _ in range(3):
        user.play(game.legal_moves()[0])
    played = list(game.history)
    for label in ["Undo"] * 4 + ["Redo"] * 4:
        user.choose(label)
        lengths.append(len(game.history))
    assert lengths == [4, 2, 0, 0, 2, 4, 6, 6]
    assert game.history == played


@both_builds
@pytest.mark.parametrize("label", ["Undo", "Redo"])
def test_one_press_too_many_on_undo_or_redo_does_no_harm(handheld, board, label):
    user = handheld(board, record=position("wild", WILD_WON))
    user.choose("Undo")
    user.act("back")
    if label == "Redo":
        user.act("right")
    for _ in range(8):
        user.act("ok")
    assert f"Nothing to {label.lower()}" in user.text
    assert len(Store(user.nvm).read("wild")) == 3


def test_looking_back_through_a_game_does_not_shorten_it(handheld):
    memory = Memory()
    user = handheld(MONO, memory=memory, record=position("wild", WILD_WON))
    user.act("left")
    user.choose("Rules")
    user.act("back")
    assert "Move 2 of 3" in user.text
    assert "Square wins" in handheld(MONO, memory=memory).text


def test_after_a_hint_three_buttons_can_still_pick_by_rows(handheld):
    user = handheld(THREE_BUTTONS, record=position("borromeo"))
    user.choose("Hint")
    user.act("back")
    assert "Pick a part" in user.text


def test_set_up_remembers_without_a_game_and_does_not_offer_rules_just_read(handheld):
    memory = Memory()
    user = handheld(MONO, memory=memory)
    user.choose("Paces")
    user.set("Level", "hard")
    user.choose("Rules")
    user = handheld(MONO, memory=memory)
    for label in ("Paces", "New game"):
        user.choose(label)
    assert "Hard" in user.text


def test_continue_says_whom_it_is_against_and_a_changed_row_is_kept_at_once(handheld):
    user = handheld(record="game: paces\nc3 d4", players="first", level="medium")
    user.choose("New")
    user.set("Level", "hard")
    user.set("Size", 5)
    user.power_cycle()
    user.choose("Paces")
    assert dict(user.rows).items() >= {"Continue": "v medium", "Level": "hard", "Size": "5"}.items()


def test_an_owners_option_may_share_a_name_with_one_of_our_rows(handheld, tmp_path):
    assert main(["new", str(tmp_path / "mine")]) == 0
    rules = tmp_path / "mine/rules.py"
    rules.write_text(rules.read_text().replace("OPTIONS = (", 'OPTIONS = (("level", 1, (1, 2)), '))
    user = handheld(games=[tmp_path / "mine"])
    user.choose("Mine")
    user.go_to("Level")
    user.press("down a")
    assert [value for label, value in user.rows if label == "Level"] == ["rung 1 of 6", "2"]


def test_keys_work_while_the_computer_thinks(handheld):
    user = handheld(MONO)
    user.new_game("five_marks", "first", "hard")
    for button in ("a", "b"):
        user.device.tap(button)
    assert user.game.to_move == 1
    assert "Undo" in user.text
    user.act("ok")
    assert user.game.history == []


@both_builds
def test_a_finished_game_can_be_stepped_through_and_played_on(handheld, board):
    user = handheld(board, record=position("wild", WILD_WON))
    for action in ("left", "left", "left", "right"):
        user.act(action)
    assert "Move 1 of 3" in user.text
    user.act("ok")
    user.play("Ob1")
    assert user.game.history == position("wild", "Xa1 Ob1").history


@both_builds
def test_ok_twice_is_a_rematch(handheld, board):
    user = handheld(board, record=position("wild", WILD_WON, three="loses"))
    user.act("ok")
    user.act("ok")
    game = user.game
    assert (game.history, game.options) == ([], {"three": "loses"})


def test_a_press_on_the_heels_of_the_last_move_only_ends_the_animation(handheld):
    user = handheld(MONO, record=position("wild", "Xa1 Xb1"))
    user.point_at(2)
    for _ in range(3):
        user.device.tap("a")
    picture = user.screenshot()
    user.wait(1)
    assert user.screenshot() == picture
    assert "Square wins" in user.text


@both_builds
def test_giving_up_a_game_takes_more_than_repeating_one_button(handheld, board):
    user = handheld(board, record=position("wild", "Xb2"))
    user.choose("New")
    user.go_to("New game")
    for _ in range(6):
        user.act("ok")
    assert len(Store(user.nvm).read("wild")) == 1
    user.choose("New game")
    user.choose("Yes, start anew")
    assert user.game.history == []


@pytest.mark.parametrize(
    ("name", "preset", "options"),
    [("five_marks", "Quick", {"size": 5, "marks": 3}), ("borromeo", "Small", {"size": 15})],
)
def test_a_preset_sets_the_options_and_is_remembered(handheld, name, preset, options):
    memory = Memory()
    user = handheld(THREE_BUTTONS, memory=memory)
    user.choose(TITLES[name])
    user.set("Preset", preset)
    user.set("Level", "hard")
    for label in ("New game", "Just play"):
        user.choose(label)
    assert user.game.options.items() >= options.items()
    user = handheld(THREE_BUTTONS, memory=memory)
    user.choose("New")
    assert dict(user.rows).items() >= {"Preset": preset, "Level": "hard"}.items()


def test_the_docs_new_screen_takes_one_file_and_one_row(handheld, tmp_path, monkeypatch):
    page = (TESTS.parent / "docs/architecture.md").read_text(encoding="utf-8")
    screen, row = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    user = handheld()
    menus, routes = (import_module("quadrille.app." + name) for name in ("menus", "routes"))
    (tmp_path / "started.py").write_text(screen)
    monkeypatch.setattr(menus, "__path__", [*menus.__path__, str(tmp_path)])
    edited = {"__name__": routes.__name__, "__package__": routes.__package__}
    exec(Path(routes.__file__).read_text().replace("    else:\n", row + "    else:\n"), edited)
    monkeypatch.setattr(routes, "_class_of", edited["_class_of"])
    user.device.firmware.shell.push(import_module("quadrille.app.shell.screen").Route("started"))
    user.wait(0.1)
    assert "Games started" in user.text and user.rows == [("So far", "0")]
    user.press("a")
    assert user.screen == "games"
