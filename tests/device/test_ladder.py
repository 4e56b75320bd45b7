"""The ladder: its rungs, and climbing it by play."""

import shutil

import pytest

from quadrille.games import NAMES, TITLES
from quadrille.opponents import choose_move
from quadrille.opponents.ladder import rungs_of
from quadrille.saves.store import Store
from quadrille_sim.loading import load_game
from quadrille_sim.memory import Memory
from quadrille_tools.cli import main
from quadrille_tools.saves import saved_records
from quadrille_tools.study.arena.players import player_named
from quadrille_tools.study.arena.series import Series, play_series
from support import COLOUR, TESTS, THREE_BUTTONS, position


def after_a_game(handheld, memory, level, won):
    """A device that has just seen a game against this level end."""
    load_game(memory, position("wild", "Xa1 Xb1 Xc1"), "first" if won else "second", level)
    user = handheld(COLOUR, memory=memory)
    user.press("left right")  # start-up alone saves nothing
    return user


def level_row(user):
    user.choose("New")
    return dict(user.rows)["Level"], dict(user.rows).get("Best win")


@pytest.mark.parametrize("board", [COLOUR, THREE_BUTTONS])
def test_a_new_player_meets_the_first_rung_and_a_win_climbs(handheld, board):
    user = handheld(board)
    user.choose(TITLES["wild"])
    assert dict(user.rows)["Level"] == "rung 1 of 8"
    for label in ("New game", "Just play"):
        user.choose(label)
    assert "Rung 1" in user.text
    while user.game.to_move is not None:
        user.play(choose_move(user.game, "hard"))
    assert "You win! Now rung 2" in user.text
    user.act("ok")
    user.choose("Play rung 2")
    assert "Rung 2" in user.text and not user.game.history
    user.power_cycle()
    assert level_row(user) == ("rung 2 of 8", "rung 1")


def test_continue_says_that_a_game_is_over(handheld):
    user = after_a_game(handheld, Memory(), "rung1", won=True)
    user.choose("New")
    assert dict(user.rows)["Continue"] == "game over"


def test_a_game_between_two_people_announces_no_rung(handheld):
    memory = Memory()
    after_a_game(handheld, memory, "rung1", won=True)
    load_game(memory, position("wild", "Xa1 Xb1"), "two", "rung1")
    store = Store(memory)  # as when a finished game is played on from the library
    store.set_values({"counted.wild": store.read("wild").set_up.split()[2]})
    store.flush()
    user = handheld(COLOUR, memory=memory)
    user.play("Xc1")
    assert "Square wins" in user.text and "rung" not in user.text


def test_two_losses_step_down_and_the_best_win_is_kept(handheld):
    memory = Memory()
    for rung, won, now, best in [
        (1, False, 1, None),
        (1, False, 1, None),  # there is nothing lower
        (1, True, 2, 1),
        (2, False, 2, 1),
        (2, True, 3, 2),  # which forgives that loss
        (3, False, 3, 2),
        (3, False, 2, 2),
        (1, True, 2, 2),  # not the player's rung
    ]:
        user = after_a_game(handheld, memory, f"rung{rung}", won)
        assert level_row(user) == (f"rung {now} of 8", best and f"rung {best}")


def test_the_top_rung_can_be_beaten_and_a_shorter_ladder_still_opens_its_games(handheld):
    memory = Memory()
    store = Store(memory)
    store.set_values({"ladder.wild": "11 7 0"})
    store.flush()
    assert level_row(after_a_game(handheld, memory, "rung8", True)) == ("rung 8 of 8", "rung 8")
    user = handheld(record="game: wild\nXb2", players="first", level="rung12")
    assert user.game.history[1] == choose_move(position("wild", "Xb2"), "hard")


def test_looking_at_an_old_win_climbs_nothing(handheld):
    memory = Memory()
    after_a_game(handheld, memory, "rung2", True)
    user = after_a_game(handheld, memory, "rung1", True)
    for label in ("Menu", "Library"):
        user.choose(label)
    user.press("down a")
    assert "You win!" in user.text and "Now" not in user.text
    user.act("back")
    assert Store(memory).values["ladder.wild"] == "1 1 0"


def test_an_ending_that_is_not_counted_announces_no_rung(handheld):
    memory = Memory()
    for rung, won in ((1, True), (2, True), (3, False), (3, False)):
        user = after_a_game(handheld, memory, f"rung{rung}", won)
    assert "Rung 3 wins. Now rung 2" in user.text
    user.choose("Undo")
    user.play("Oc1")
    while user.game.to_move is not None:
        user.play(choose_move(user.game, "hard"))
    assert user.game.winner != 1 or "Now" not in user.text
    for label in ("Menu", "Library"):
        user.choose(label)
    user.press("up up a left")  # the win on rung 1, before its last move
    user.choose("Play")
    user.play("Xc1")
    assert "You win!" in user.text and "Now" not in user.text
    assert Store(memory).values["ladder.wild"] == "1 2 0"


def test_the_levels_follow_the_ladder_and_keep_their_tally(handheld):
    user = after_a_game(handheld, Memory(), "easy", True)
    user.choose("New")
    assert dict(user.rows)["Tally"] == "1W 0L 0D"
    seen = []
    for _ in range(4):
        user.choose("Level")
        seen.append(dict(user.rows)["Level"])
    assert seen == ["medium", "hard", "rung 1 of 8", "easy"]


def test_a_rematch_offers_to_swap_who_starts(handheld):
    user = after_a_game(handheld, Memory(), "medium", True)
    user.act("ok")
    user.choose("Swap: you go second")
    assert (len(user.game.history), user.game.to_move) == (1, 1) and "Medium" in user.text


def test_the_library_and_a_record_name_the_rung(handheld):
    user = after_a_game(handheld, Memory(), "rung3", False)
    assert "players: computer (rung3), person" in saved_records(bytes(user.nvm))["wild"]
    for label in ("Menu", "Library"):
        user.choose(label)
    assert user.rows[0] == (TITLES["wild"], "lost v rung 3")


def test_the_device_plays_as_match_does_and_an_owners_game_has_a_ladder(handheld):
    user = handheld(games=[TESTS.parent / "docs/example/obstruction"])
    user.choose("Obstruction")
    assert dict(user.rows)["Level"] == "rung 1 of 6"
    user.set("Players", "you go second")
    user.choose("New game")
    user.choose(user.rows[1][0])  # no lesson first
    while (game := user.game).to_move is not None:
        user.play(game.legal_moves()[0])
    while game.history:
        move = game.history[-1]
        game.undo()
        assert game.to_move or move == player_named("rung1", "obstruction")(game, 0)


@pytest.mark.parametrize("name", NAMES)
def test_each_ladder_ends_in_hard(name):
    assert rungs_of(name)[-1] == "hard" and len(rungs_of(name)) <= 8


@pytest.mark.parametrize("name", ["wild", "hold_that_line"])
def test_a_greedy_player_beats_the_first_rung_and_each_rung_the_one_below(name):
    """docs/performance.md has the figures for every game, from more games."""
    pairs = [("greedy", "rung1")] + [(f"rung{n + 1}", f"rung{n}") for n in range(1, 8)]
    for pair in pairs:
        results = play_series(Series(name, {}, pair, 2400), 100, jobs=1)
        assert sum(result.points for result in results) > (62 if "greedy" in pair else 50), pair


def test_match_names_the_rungs_that_there_are(capsys):
    assert main(["match", "wild", "rung9", "easy"]) == 1
    assert "Its ladder is rung1 to rung8" in capsys.readouterr().err


@pytest.mark.parametrize(
    "ladder", ["()", '("easy", "expert")', '(("easy", "random", 0.5),)', '"easy"']
)
def test_check_finds_a_bad_ladder(tmp_path, capsys, ladder):
    folder = shutil.copytree(TESTS.parent / "docs/example/obstruction", tmp_path / "mine")
    with (folder / "rules.py").open("a") as rules:
        rules.write(f"\nRules.OPPONENT_LADDER = {ladder}\n")
    assert main(["check", str(folder)]) == 1
    assert "OPPONENT_LADDER" in "".join(capsys.readouterr())
