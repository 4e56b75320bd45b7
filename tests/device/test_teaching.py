"""Rules, demo, hints, refusals, undo, review and set-up, on the richest and barest builds."""

import pytest

from quadrille.app.loader import lesson_path
from quadrille.games import NAMES, TITLES
from quadrille.opponents import choose_move
from quadrille_sim.memory import Memory
from support import COLOUR, MONO, THREE_BUTTONS, position, switch_on, words_on

both_builds = pytest.mark.parametrize("board", [COLOUR, THREE_BUTTONS])
WILD_WON = "Xa1 Xb1 Xc1"


@pytest.mark.parametrize("name", [name for name in NAMES if lesson_path(name)])
@pytest.mark.parametrize("board", [COLOUR, THREE_BUTTONS, "feather_mini_tft"])
def test_the_rules_are_offered_once_and_shown_whole(board, name):
    hands = switch_on(board)
    for label in (TITLES[name], "New game", "Show me the rules"):
        hands.choose(label)
    read = ""
    while hands.screen_name == "lesson":
        read += " ".join(hands.screen.pages[hands.screen.index][2]) + " "
        assert hands.screen.pages[hands.screen.index][2][0] in words_on(hands)
        hands.act("ok")
    with open(lesson_path(name)) as file:
        written = [line.split(": ", 1)[1] for line in file if line[0].isdigit()]
    assert read.split() == " ".join(written).split()
    assert hands.screen_name == "play"
    hands.use("New")
    hands.choose("New game")
    assert hands.screen_name == "play"


@both_builds
def test_the_rules_can_be_read_in_mid_game(board):
    hands = switch_on(board, game=position("wild", "Xb2"))
    before = hands.device.image()
    hands.use("Rules")
    hands.act("back")
    assert hands.device.image() == before


@both_builds
def test_the_demo_plays_itself_and_leaves_the_saved_game_alone(board):
    hands = switch_on(board, game=position("wild", "Xb2"))
    hands.use("New")
    hands.choose("Demo")
    assert hands.screen.match.game.to_move is None
    hands.act("ok")
    hands.choose("Continue")
    assert hands.screen.match.game.history == position("wild", "Xb2").history


@both_builds
@pytest.mark.parametrize(
    ("name", "moves"), [("paces", "c3 d4"), ("hold_that_line", ""), ("wild", "")]
)
def test_a_hint_is_the_hard_opponents_move_and_one_press_plays_it(board, name, moves):
    game = position(name, moves)
    hands, move = switch_on(board, game=game), choose_move(game, "hard")
    hands.use("Hint")
    assert f"Hint: {game.move_to_text(move)}" in words_on(hands)
    hands.act("ok")
    assert hands.screen.match.game.history == [*game.history, move]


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
def test_a_refused_move_says_why(board, name, moves, cells, reason):
    game = position(name, moves)
    hands = switch_on(board, game=game)
    for cell in cells:
        hands.point_at(cell)
        hands.act("ok")
    assert reason in words_on(hands)
    assert hands.screen.match.game.history == game.history


@both_builds
def test_undo_and_redo_step_over_the_computers_reply(board):
    hands = switch_on(board)
    hands.new_game("paces", "first")
    game, lengths = hands.screen.match.game, []
    for _ in range(3):
        hands.play(game.legal_moves()[0])
    played = list(game.history)
    for label in ["Undo"] * 4 + ["Redo"] * 4:
        hands.use(label)
        lengths.append(len(game.history))
    assert lengths == [4, 2, 0, 0, 2, 4, 6, 6]
    assert game.history == played


@both_builds
@pytest.mark.parametrize("label", ["Undo", "Redo"])
def test_one_press_too_many_on_undo_or_redo_does_no_harm(board, label):
    hands = switch_on(board, game=position("wild", WILD_WON))
    hands.use("Undo")
    hands.act("back")
    if label == "Redo":
        hands.act("right")
    for _ in range(8):
        hands.act("ok")
    assert f"Nothing to {label.lower()}" in words_on(hands)
    assert len(hands.device.firmware.shell.store.games["wild"]) == 3


def test_looking_back_through_a_game_does_not_shorten_it():
    memory = Memory()
    hands = switch_on(memory=memory, game=position("wild", WILD_WON))
    hands.act("left")
    hands.use("Rules")
    hands.act("back")
    assert "Move 2 of 3" in words_on(hands)
    assert "Square wins" in words_on(switch_on(memory=memory))


def test_after_a_hint_three_buttons_can_still_pick_by_rows():
    hands = switch_on(THREE_BUTTONS, game=position("borromeo"))
    hands.use("Hint")
    hands.act("back")
    assert "Pick a row" in words_on(hands)


def test_set_up_remembers_without_a_game_and_does_not_offer_rules_just_read():
    memory = Memory()
    hands = switch_on(memory=memory)
    hands.choose("Paces")
    hands.set("Level", "hard")
    hands.choose("Rules")
    hands = switch_on(memory=memory)
    for label in ("Paces", "New game"):
        hands.choose(label)
    assert hands.screen.match.set_up.level == "hard"


def test_keys_work_while_the_computer_thinks():
    hands = switch_on()
    hands.new_game("five_marks", "first", "hard")
    for button in ("a", "b"):
        hands.device.tap(button)
    assert hands.screen.match.computers_turn()
    assert "Undo" in words_on(hands)
    hands.act("ok")
    assert hands.screen.match.game.history == []


@both_builds
def test_a_finished_game_can_be_stepped_through_and_played_on(board):
    hands = switch_on(board, game=position("wild", WILD_WON))
    for action in ("left", "left", "left", "right"):
        hands.act(action)
    assert "Move 1 of 3" in words_on(hands)
    hands.act("ok")
    hands.play_text("Ob1")
    assert hands.screen.match.game.history == position("wild", "Xa1 Ob1").history


@both_builds
def test_a_rematch_is_one_press(board):
    hands = switch_on(board, game=position("wild", WILD_WON, three="loses"))
    hands.act("ok")
    game = hands.screen.match.game
    assert (game.history, game.options) == ([], {"three": "loses"})


def test_a_press_on_the_heels_of_the_last_move_only_ends_the_animation():
    hands = switch_on(game=position("wild", "Xa1 Xb1"))
    hands.point_at(2)
    for _ in range(3):
        hands.device.tap("a")
    assert not hands.screen.table.animating()
    assert "Square wins" in words_on(hands)


@both_builds
def test_giving_up_a_game_takes_more_than_repeating_one_button(board):
    hands = switch_on(board, game=position("wild", "Xb2"))
    hands.use("New")
    hands.go_to("New game")
    for _ in range(6):
        hands.act("ok")
    assert len(hands.device.firmware.shell.store.games["wild"]) == 1
    hands.choose("New game")
    hands.choose("Yes, start anew")
    assert hands.screen.match.game.history == []


@pytest.mark.parametrize(
    ("name", "preset", "options"),
    [("five_marks", "Quick", {"size": 5, "marks": 3}), ("borromeo", "Small", {"size": 15})],
)
def test_a_preset_sets_the_options_and_is_remembered(name, preset, options):
    memory = Memory()
    hands = switch_on(THREE_BUTTONS, memory)
    hands.choose(TITLES[name])
    hands.set("Preset", preset)
    hands.set("Level", "hard")
    for label in ("New game", "Just play"):
        hands.choose(label)
    assert hands.screen.match.game.options.items() >= options.items()
    hands = switch_on(THREE_BUTTONS, memory)
    hands.use("New")
    assert dict(hands.screen.rows()).items() >= {"Preset": preset, "Level": "hard"}.items()
