"""Finished and replaced games are kept, and can be opened again."""

import importlib
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memories import memory_of, moves_of, past_games, play_at_random, save_game
from quadrille.app.play.progress import tally
from quadrille.games import NAMES
from quadrille.opponents import LEVELS
from quadrille.saves.store import Store
from quadrille_sim.loading import load_game
from quadrille_sim.memory import Memory
from quadrille_tools.check.fixture import Handheld
from quadrille_tools.records import move_texts
from quadrille_tools.saves.games import pull_games
from support import COLOUR, MONO, TESTS, THREE_BUTTONS, position

WON = "Xa1 Xb1 Xc1"


def in_library(memory, board=THREE_BUTTONS):
    user = Handheld(board, memory=memory)
    if user.screen == "play":
        user.choose("Menu")
    user.choose("Library")
    return user


@pytest.mark.parametrize("board", [COLOUR, THREE_BUTTONS])
def test_one_press_too_many_after_the_result_loses_nothing(handheld, board):
    memory = Memory()
    user = handheld(board, memory=memory)
    assert "Library" not in dict(user.rows)
    user.new_game("wild")
    user.play(WON)
    user.act("ok")
    user.act("ok")
    user = in_library(memory, board)
    assert [said for _, said in user.rows] == ["Square won", ""]
    user.act("ok")
    assert move_texts(user.game) == WON.split()
    user.act("left")
    assert "Move 2 of 3" in user.text
    user.choose("Menu")
    assert [label for label, _ in user.rows][-2:] == ["Library", "Settings"]


def test_rows_give_result_opponent_size_and_length_newest_first():
    memory = Memory()
    load_game(memory, position("wild", WON), "first", "hard")
    load_game(memory, position("wild", WON), "second", "easy")
    load_game(memory, position("hold_that_line", "a1-c1", width=5))
    load_game(memory, position("hold_that_line"))
    load_game(memory, position("paces", "c3 d4", size=5), "first", "medium")
    load_game(memory, position("paces"))
    load_game(memory, position("paces"))  # a game with no move is not worth keeping
    user = in_library(memory)
    assert [(row.label, row.value, row.detail) for row in user.describe().choices] == [
        ("Paces", "unfinished", "5x5, 2 moves, v medium"),
        ("Hold That Line", "unfinished", "5x4, 1 move, two people"),
        ("Wild Tic-Tac-Toe", "lost v easy", "3 moves"),
        ("Wild Tic-Tac-Toe", "won v hard", "3 moves"),
        ("Delete some", "", ""),
    ]
    assert "Paces > unfinished 5x5, 2 moves, v medium" in user.text


def two_games_of_paces():
    """One in the library, at the computer's turn, and one in progress."""
    memory = Memory()
    load_game(memory, position("paces", "c3"), "first")
    load_game(memory, position("paces", "a1 b1"))
    return memory


@pytest.mark.parametrize("board", [COLOUR, THREE_BUTTONS])
def test_back_from_a_past_game_returns_to_its_row_and_has_changed_nothing(board):
    memory = two_games_of_paces()
    load_game(memory, position("wild", WON))
    user = in_library(memory, board)
    user.act("down")
    before, picture = bytes(user.nvm), user.screenshot()
    for action in ("ok", "left", "right", "right"):
        user.act(action)
    assert "Move 1 of 1" in user.text
    user.act("back")
    assert (user.screenshot(), user.nvm) == (picture, before)


@pytest.mark.parametrize("labels", [["Play"], ["Review", "Play"]])
def test_playing_on_asks_before_it_replaces_a_game_in_progress_and_names_it(labels):
    memory = two_games_of_paces()
    user = in_library(memory)
    user.act("ok")
    for answer in ("No, keep it", "Yes, play this"):
        assert moves_of(Store(memory).read("paces")) == position("paces", "a1 b1").history
        for label in labels:
            user.choose(label)
        assert "Paces, move 2 In progress, two people" in user.text
        user.choose(answer)
        is_back_in_review = answer.startswith("No") and "Review" in labels
        assert user.screen == ("review" if is_back_in_review else "play")
        labels = labels[-1:] if is_back_in_review else labels
    if not user.game.history:  # the review stood at the start
        user.play("d4")
    assert moves_of(Store(memory).read("paces")) == user.game.history
    assert len(user.game.history) == 2
    assert past_games(Store(memory))[0] == ("paces", position("paces", "a1 b1").history, 0)


def test_a_rematch_from_the_library_asks_about_the_game_in_progress():
    memory = Memory()
    load_game(memory, position("wild", WON))
    load_game(memory, position("wild", "Xb2"), "second", "hard")
    user = in_library(memory)
    user.act("ok")
    user.choose("Again")
    user.choose("Play again")
    assert "Wild Tic-Tac-Toe, move 1 In progress, v hard" in user.text


def test_another_ending_is_kept_too_but_not_tallied(handheld):
    memory = Memory()
    user = handheld(MONO, memory=memory, record=position("wild", WON), players="first")
    for way_in in ([], ["Library"]):
        for label in way_in:
            user.choose("Menu")
            user.choose(label)
            user.act("down")
            user.act("ok")
            user.act("left")
            user.choose("Play")
        if not way_in:
            user.choose("Undo")
        user.play("Oc1" if way_in else "Oc3")
        while user.game.to_move is not None:
            user.play(user.game.legal_moves()[0])
    past = past_games(Store(memory))
    assert (len(past), past[-1][1]) == (3, position("wild", WON).history)
    assert tally(Store(memory), "wild", "easy") == [1, 0, 0]


def test_a_past_game_that_is_not_installed_says_so():
    memory = Memory()
    store = Store(memory)
    save_game(store, "chess", [1, 2], 1)
    store.save_now(rewrite=True)
    user = in_library(memory)
    user.act("ok")
    assert "Not installed" in user.text


def test_the_last_20_games_of_40_moves_are_kept_beside_all_else():
    """At its worst: moves of 16 bits, five games in progress, and every tally in use."""
    memory, dice, played = Memory(), random.Random(1), []
    store = Store(memory)
    for name in NAMES:
        store.set_values({f"tally.{name}.{level}": "10 10 10" for level in LEVELS})
        store.set_values({f"choice.{name}": "second medium 0 size=5", f"counted.{name}": "9999999"})
        save_game(store, name + "_", range(40), 0, "second medium 9999999 size=5")
    for number in range(45):
        name, moves = NAMES[number % 5], [dice.randrange(65536) for _ in range(40)]
        save_game(store, name, moves, 1, f"first {LEVELS[number % 2]} 9999999 size=5")
        played.insert(0, (name, moves, 1))
        assert past_games(Store(memory))[:20] == played[:20]
    assert all(len(Store(memory).read(name + "_")) == 40 for name in NAMES)


def test_the_oldest_finished_game_goes_first_and_never_one_in_progress():
    memory = Memory(size=512)
    store = Store(memory)
    save_game(store, "paces", range(30))
    save_game(store, "wild", [7])
    for number in range(12):
        save_game(store, "wild", [60000 + number] * 40, 1)
    store.save_now(rewrite=True)
    firsts = [moves[0] for _, moves, _ in past_games(Store(memory))]
    assert firsts == [60011, 60010, 60009, 7]
    assert len(Store(memory).read("paces")) == 30


@pytest.mark.parametrize(("sample", "least"), [(None, 130), ("full/veteran.bin", 35)])
def test_rewrites_are_rare_with_a_full_library(sample, least):
    """docs/performance.md quotes these figures: run it with -s."""
    memory = memory_of((TESTS / "samples" / sample).read_bytes() if sample else b"")
    store, dice, gaps = Store(memory), random.Random(1), [0]
    store.set_values({"unfinished": "may go"})
    for number in range(120):
        store.open("")
        for _ in play_at_random(store, NAMES[number % 5], dice, 40, "first", dice.choice(LEVELS)):
            store.rest(3000)
            gaps += [0] * (memory.erases + 1 - len(gaps))
            gaps[-1] += 1
    gaps = gaps[4:-1]
    print(f"moves between rewrites: {min(gaps)} to {max(gaps)}, mean {sum(gaps) // len(gaps)}")
    print(f"games in the library: {len(past_games(store))}")
    assert min(gaps) >= least
    assert len(past_games(store)) >= 20


@given(st.lists(st.integers(0, 65535), min_size=1, max_size=300), st.integers(0, 300))
def test_any_moves_and_any_set_up_come_back(moves, words):
    memory, set_up = Memory(), "two easy 0" + " a=b" * words
    store = Store(memory)
    save_game(store, "chess", moves, 3, set_up[:600])
    before = past_games(store)
    assert store.save_now(rewrite=True)
    assert past_games(Store(memory)) == before == [("chess", moves, 3)]
    assert Store(memory).read("chess").set_up == set_up[:600]


def test_the_sample_with_a_library_opens_whole():
    """Never make it again. Some of its past games are packed, and some still in the log."""
    memory = memory_of((TESTS / "samples/nvm-1-library.bin").read_bytes())
    records = [game.record for game in pull_games(bytes(memory.content))]
    assert "\n".join(records) == (TESTS / "samples/nvm-1-library.txt").read_text()


@pytest.mark.parametrize("way", ["snapshot", "squeeze"])
def test_a_log_that_ends_just_where_the_library_starts_is_told_from_it(way):
    memory = Memory(size=512)
    store = Store(memory)
    save_game(store, "wild", [1, 2, 3], 1)
    store.open("")
    store.save_now(rewrite=True)
    save_game(store, "paces", range(20))
    store.set_values({"a": "b" * (store.limit - store.end - 6)})
    store.flush()
    assert store.end == store.limit
    store = Store(memory)
    assert past_games(store) == [("wild", [1, 2, 3], 1)]
    assert importlib.import_module("quadrille.saves." + way).rewrite(store)
    assert past_games(Store(memory)) == [("wild", [1, 2, 3], 1)]
    assert memory.content.count(b"wild two easy") == 1
