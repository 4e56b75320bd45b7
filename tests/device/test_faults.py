"""What the device does when a game raises, or when memory runs out."""

import codecs
import shutil

import pytest

from memories import memory_of, moves_of
from quadrille import opponents
from quadrille.games.base import Game
from quadrille.games.own import add_game, add_games_in
from quadrille.saves.store import Store
from quadrille.views.shapes import TEXT
from quadrille_sim.loading import load_game
from quadrille_sim.memory import Memory
from quadrille_tools.cli import main
from quadrille_tools.common.paths import FIRMWARE_PACKAGE
from quadrille_tools.lab.bench.scenes import long_game
from quadrille_tools.records import move_texts
from support import COLOUR, MONO, position, sent_again

HUNGRY = """
def think(game, level, dice):
    yield None
    if level > {most}:
        raise MemoryError
    yield game.legal_moves()[-1]
"""


@pytest.fixture
def mine(tmp_path):
    """An owner's copy of Wild Tic-Tac-Toe."""
    folder = tmp_path / "mine"
    ignore = shutil.ignore_patterns("__pycache__")
    shutil.copytree(FIRMWARE_PACKAGE / "collection/wild", folder, ignore=ignore)
    edit(folder / "rules.py", 'Wild Tic-Tac-Toe"\n', 'Mine"\n')
    add_game(str(folder))
    return folder


def edit(path, old, new):
    """Returns the number of the line that was changed."""
    text = path.read_text()
    path.write_text(text.replace(old, new, 1))
    return text[: text.index(old)].count("\n") + 1


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("rules.py", "class Rules(Game):", "class Rules(Game)"),
        ("rules.py", "self.cells = bytearray(9)", "self.cells = bytearay(9)"),
        ("view.py", "return 4, 3", "return 4, 3 // 0"),
    ],
)
def test_a_broken_game_names_its_file_and_line_and_harms_no_other(handheld, mine, file, old, new):
    line = edit(mine / file, old, new)
    user = handheld(COLOUR, record=position("paces", "c3 d4"))
    user.choose("Menu")
    with pytest.raises(RuntimeError, match="fault"):
        user.new_game("mine")
        user.play("Xa1")
    assert user.text.startswith("Fault in mine")
    assert f"{file}, line {line}:" in user.text
    user.device.press("a")
    for label in ("Paces", "Continue"):
        user.choose(label)
    assert len(user.game.history) == 2


def test_a_crash_in_the_firmware_names_its_line_and_can_be_read_later(handheld, tmp_path, capsys):
    user, saves = handheld(COLOUR, record="game: wild\nXb2"), tmp_path / "saves.bin"
    saves.write_bytes(user.nvm)
    assert main(["traceback", "--nvm", str(saves)]) == 0
    assert capsys.readouterr().out == "No crash is on record.\n"
    user.device.firmware.shell.store.game.data = None
    user.play("Oa1")
    source = (FIRMWARE_PACKAGE / "saves/store.py").read_text().splitlines()
    place = f"saves/store.py, line {source.index('        return len(self.data) // 2') + 1}"
    assert f"Something broke {place}: TypeError" in user.text
    user.power_cycle()
    saves.write_bytes(user.nvm)
    capsys.readouterr()
    assert main(["traceback", "--nvm", str(saves)]) == 0
    *_, caller, raiser, cause = capsys.readouterr().out.splitlines()
    assert (caller.split(",")[0], raiser) == ("  app/play/match.py", "  " + place)
    assert cause == "TypeError: object of type 'NoneType' has no len()"


@pytest.mark.parametrize(("size", "saved"), [(4096, True), (0, False)])
def test_a_crash_saves_the_last_move_first_and_says_only_what_is_true(handheld, mine, size, saved):
    width = "width = size + 1 - 2 * edge"
    edit(mine / "view.py", width, width + " + 1 // (look & _IN_TRAY)")  # fails on a symbol played
    memory = Memory(size=size)
    user = handheld(COLOUR, memory=memory)
    user.new_game("mine")
    user.play("Xb2")
    assert user.screen == "fault"
    assert ("Games are saved" in user.text) == saved
    assert ("Not all is saved" in user.text) != saved
    if saved:
        edit(mine / "view.py", " + 1 // (look & _IN_TRAY)", "")
        assert len(handheld(COLOUR, memory=memory).game.history) == 1


@pytest.mark.parametrize(("most", "reply"), [(0, "Oc3"), (-1, "Xb1")])
def test_an_opponent_that_runs_out_of_memory_costs_only_that_answer(handheld, mine, most, reply):
    (mine / "opponent.py").write_text(HUNGRY.format(most=most))
    user = handheld(COLOUR)
    user.new_game("mine", "first", "hard")
    user.play("Xa1")
    assert move_texts(user.game)[-1] == reply
    assert "Low memory" in user.text
    user.choose("Hint")
    assert "Low memory" in user.text
    assert user.screenshot() == sent_again(user)
    user.act("ok")
    assert len(user.game.history) >= 3


@pytest.mark.parametrize("failures", [1, 4, 5])
@pytest.mark.parametrize(
    "labels",
    [[], ["Rules"], ["Menu"], ["New"], ["New", "Puzzles", "3 easy"], ["Menu", "Settings", "About"]],
    ids=["play", "lesson", "games", "set_up", "puzzle", "about"],
)
def test_any_screen_that_runs_out_of_memory_is_rebuilt_as_it_was(
    handheld, monkeypatch, labels, failures
):
    user = handheld(COLOUR, record="game: wild\nXb2")
    for label in labels:
        user.choose(label)
    screen, picture, canvas = user.screen, user.screenshot(), user.device.firmware.canvas
    show, errors = canvas.show, [MemoryError()] * failures

    def fail(shapes):
        if errors:
            raise errors.pop()
        show(shapes)

    monkeypatch.setattr(canvas, "show", fail)
    user.device.firmware.shell.rebuild()
    user.wait(1)
    assert not errors
    if failures == 5 and labels:  # it restarts, in the game if one was open
        assert user.screen == ("play" if labels == ["Rules"] else "games")
    elif failures == 5:  # with no press since the start, a restart would not help
        assert (user.screen, "Out of memory" in user.text) == ("fault", True)
    else:
        assert (user.screen, user.screenshot()) == (screen, picture)
    user.power_cycle()
    assert moves_of(Store(user.nvm).read("wild")) == position("wild", "Xb2").history


@pytest.mark.parametrize("stage", ["replay", "search"])
def test_after_other_games_it_restarts_in_this_one_and_plays_no_weaker(
    handheld, monkeypatch, capsys, stage
):
    game = position("five_marks", "Ec3 Ea1 Eb5")
    memory = Memory()
    load_game(memory, game, ("second", "first")[game.to_move], "hard")
    reply = handheld(COLOUR, memory=memory_of(memory.content)).game.history
    store = Store(memory)
    store.open("")
    store.flush()
    user = handheld(COLOUR, memory=memory)
    user.choose("Paces")
    user.act("back")
    firmware = user.device.firmware
    owner, name = (Game, "is_legal") if stage == "replay" else (opponents, "opponent_for")
    works = getattr(owner, name)

    def fails_until_a_restart(*arguments):
        if user.device.firmware is firmware:
            raise MemoryError
        return works(*arguments)

    user.choose("Five Marks")
    monkeypatch.setattr(owner, name, fails_until_a_restart)
    user.choose("Continue")
    assert capsys.readouterr().out.count("short of memory") == 2
    assert user.game.history == reply != game.history


def run_out_of_memory_once(user, monkeypatch):
    def fail(shapes):
        monkeypatch.undo()
        raise MemoryError

    monkeypatch.setattr(user.device.firmware.canvas, "show", fail)
    user.device.firmware.shell.stale = True
    user.wait(1)


@pytest.mark.parametrize("place", ["a puzzle", "a game that is not saved"])
def test_after_other_games_it_does_not_restart_where_that_loses_the_place(
    handheld, monkeypatch, place
):
    user = handheld(COLOUR, memory=Memory() if place == "a puzzle" else memory_of(b"PQd\x02"))
    if user.screen == "question":
        user.choose("Keep, play unsaved")
    user.choose("Paces")
    user.act("back")
    if place == "a puzzle":
        for label in ("Five Marks", "Puzzles", "3 easy"):
            user.choose(label)
    else:
        user.new_game("five_marks")
        user.play("Ec3")
    before = user.screen, list(user.game.history)
    for _ in range(2):
        run_out_of_memory_once(user, monkeypatch)
    assert (user.screen, user.game.history) == before


def test_a_shortage_keeps_a_puzzles_moves_and_the_zoom(handheld, monkeypatch):
    user = handheld(MONO)
    for label in ("Borromeo", "Puzzles"):
        user.choose(label)
    user.choose(next(label for label, task in user.rows if task != "win in 1"))
    start = len(user.game.history)
    user.choose("Hint")
    user.act("ok")
    user.choose("Zoom")
    user.act("back")
    moves, size = list(user.game.history), user.rectangle_of(user.board.picker.cursor)[2]
    assert len(moves) > start
    run_out_of_memory_once(user, monkeypatch)
    assert user.game.history == moves
    assert user.rectangle_of(user.board.picker.cursor)[2] == size


def test_a_hint_that_never_fits_ends_in_a_rough_one_even_in_a_long_game(handheld, monkeypatch):
    def never_fits(*_):
        raise MemoryError

    user = handheld(COLOUR, record=long_game("borromeo", 0))
    monkeypatch.setattr("quadrille.opponents.think", never_fits)
    monkeypatch.setattr("quadrille.app.play.seats.think", never_fits)
    user.choose("Hint")
    assert "Hint: a rough one. Low memory" in user.text


def test_a_move_that_runs_out_of_memory_half_way_leaves_a_sound_game(handheld, monkeypatch):
    user = handheld(COLOUR, record="game: wild\nXb2")
    rules = type(user.game)
    apply = rules.apply

    def fail_once(game, move, player):
        apply(game, move, player)
        monkeypatch.undo()
        raise MemoryError

    monkeypatch.setattr(rules, "apply", fail_once)
    user.play("Oa1")
    assert vars(user.game) == vars(position("wild", "Xb2"))
    user.play("Oa1")
    assert move_texts(user.game) == ["Xb2", "Oa1"]


@pytest.mark.parametrize(
    "failing", ["quadrille.saves.store.Store.save_now", "traceback.print_exception"]
)
def test_a_fault_is_reported_even_if_that_runs_out_of_memory_too(handheld, monkeypatch, failing):
    def fail(*_):
        raise MemoryError

    user = handheld(COLOUR, record="game: wild\nXb2")
    monkeypatch.setattr(failing, fail)
    monkeypatch.setattr(type(user.game), "apply", lambda *_: 1 // 0)
    user.play("Oa1")
    assert user.text == "Out of memory. Press a button."
    monkeypatch.undo()
    user.press("a")
    user.choose("Wild Tic-Tac-Toe")
    user.choose("Continue")
    assert move_texts(user.game) == ["Xb2"]


def test_a_press_of_back_outlasts_a_shortage(handheld, monkeypatch):
    def fail_once(_):
        monkeypatch.undo()
        raise MemoryError

    user = handheld(COLOUR, record=long_game("borromeo", 0))  # which takes time to replay
    monkeypatch.setattr(type(user.device.firmware.shell.routes[-1].mode), "actions", fail_once)
    user.act("back")
    assert user.device.firmware.shell.routes[-1].shortages == 1
    assert "Undo" in user.text


def test_the_choice_of_a_row_outlasts_a_shortage(handheld, monkeypatch):
    user = handheld()
    user.go_to("Borromeo")
    shell = user.device.firmware.shell

    def fail_once(route):
        monkeypatch.undo()
        raise MemoryError

    monkeypatch.setattr(shell, "push", fail_once)
    user.act("ok")
    assert user.describe().title == "Borromeo" and shell.routes[0].shortages


def test_an_opponents_illegal_move_is_not_played(handheld, mine, capsys):
    (mine / "opponent.py").write_text("def think(game, level, dice):\n    yield 0\n")
    user = handheld(COLOUR)
    user.new_game("mine", "first")
    game = user.game
    user.play("Xa1")
    assert len(game.history) == 1
    assert "mine's opponent chose the illegal move 0" in capsys.readouterr().out


def test_a_long_title_is_cut_at_the_edge_of_the_menu(handheld, mine):
    edit(mine / "rules.py", 'Mine"\n', 'Mine has a title far too long for any screen"\n')
    add_game(str(mine))
    user = handheld(COLOUR)
    canvas = user.device.firmware.canvas
    (row,) = (shape for shape in canvas.shapes if shape[0] == TEXT and "Mine has" in shape[6][0])
    assert row[6][0].startswith("Mine has a title") and row[1] + row[3] <= canvas.width


@pytest.mark.parametrize("board", [COLOUR, MONO])
def test_the_menu_says_why_a_dragged_folder_is_left_out(handheld, tmp_path, board):
    assert main(["new", str(tmp_path / "snort")]) == 0
    rules = tmp_path / "snort/rules.py"
    rules.write_bytes(codecs.BOM_UTF8 + rules.read_bytes())
    add_games_in(str(tmp_path))
    user = handheld(board)
    assert ("snort", "left out") in user.rows
    user.choose("snort")
    assert "Save rules.py as UTF-8 with no BOM" in user.text
    user.choose("Back")
    assert user.chosen == "snort"
