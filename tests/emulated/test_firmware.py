"""The firmware on real CircuitPython: the simulator's pictures, within a Pico's memory."""

import json

import pytest

from heap_floor import at_the_floor, has_little_heap, kb_above_floor
from quadrille.games import NAMES, OWN_FOLDERS, TITLES
from quadrille.games.own import add_game
from quadrille.opponents import choose_move
from quadrille.saves.store import Store
from quadrille_sim.loading import load_game
from quadrille_sim.memory import Memory
from quadrille_tools.boards import load_board
from quadrille_tools.bundle import make_bundle
from quadrille_tools.bundle.images import get_image
from quadrille_tools.bundle.uf2 import PICO, PICO_W
from quadrille_tools.cli import main
from quadrille_tools.emulator import EmulatorError, Session, run_files, version_of
from quadrille_tools.lab.bench import scenes
from quadrille_tools.lab.bench.device import Rig
from quadrille_tools.lab.bench.heap import PICO_FREE, free_at_start
from quadrille_tools.records import parse_record
from quadrille_tools.saves import saved_records
from repeating import repeat
from support import COLOUR, GAMES, TESTS, THREE_BUTTONS, position


def enough(uf2):
    """18 KB of free heap, less whatever this image has less than a Pico on 10.2.1."""
    return 18 * 1024 - max(PICO_FREE - free_at_start(uf2), 0)


def is_a_pico_w(uf2):
    return get_image([PICO, PICO_W], uf2).board_id == PICO_W


def least_free(reactions):
    return min(reaction.free for reaction in reactions)


@pytest.mark.parametrize("name", NAMES)
def test_the_same_keys_give_the_same_pixels_and_a_reset_resumes(handheld, uf2, name):
    user = handheld(COLOUR)
    least = 0 if name == "borromeo" else enough(uf2)  # its planner takes what room there is
    with Session.start(uf2, user.device.board) as session:
        user.new_game(name, "first", "medium")
        game = user.game
        for _ in range(5):
            if game.to_move is not None:
                user.play(choose_move(game, "easy"))
        for label in ("Undo", "Hint"):
            assert least_free(repeat(session, user)) >= least
            user.choose(label)
        assert least_free(repeat(session, user)) >= least // 2  # a hint's reason searches too
        session.power_cycle()
        user = handheld(COLOUR, memory=user.device.circuit.memory)
        user.choose("Redo")
        repeat(session, user)
        assert session.machine.nvm == user.nvm


def test_three_buttons_reach_every_screen(handheld, uf2):
    user = handheld(THREE_BUTTONS)
    with Session.start(uf2, user.device.board) as session:
        user.choose("Settings")
        user.set("Theme", "contrast")
        user.act("back")
        for label in (TITLES["wild"], "Demo"):
            user.choose(label)
        repeat(session, user)
        user.act("ok")
        for label in ("New game", "Show me the rules"):
            user.choose(label)
        repeat(session, user)


def test_a_full_log_is_rewritten_as_in_the_simulator(handheld, uf2):
    memory = Memory()
    while memory.content[-140:] == b"\xff" * 140:
        load_game(memory, position("paces", "c3 d4 d1 c4"))
    user = handheld(COLOUR, memory=memory)
    with Session.start(uf2, user.device.board, nvm=bytes(memory.content)) as session:
        while not memory.erases:
            user.choose("Undo")
            user.choose("Redo")
        repeat(session, user)
        saves = session.machine.nvm
        assert Store(bytearray(saves)).read("paces").at == len(user.game.history)
        assert saves == memory.content or has_little_heap(uf2)  # which rewrites in the other way


def test_reload_a_held_key_the_clocks_wrap_and_macos_litter(handheld, uf2):
    board = load_board(COLOUR)
    litter = {
        "/".join([*name.split("/")[:-1], "._" + name.split("/")[-1]]): b"\0\5\26\7Mac OS X"
        for name in list(make_bundle(board))[:: 8 if is_a_pico_w(uf2) else 1]  # its drive is small
    }
    user = handheld(COLOUR)
    with Session.start(uf2, board, files=litter) as session:
        machine = session.machine
        machine.set_button("a", True)
        session.reload()
        machine.set_button("a", False)
        assert session.screenshot() == user.screenshot()
        # The wrap comes 65.5 s after power-on. Keep the screen awake, and hold keys across it.
        session.wait(40_000 - machine.now)
        user.wait(1)  # for the menu's picture
        user.act("up")
        repeat(session, user)
        session.wait(64_000 - machine.now)
        while machine.now < 67_500:
            session.press("down", hold=True)
            user.device.press("down", hold=True)
        session.wait(1500)
        user.wait(1)
        shown = (0, 0, 130 if has_little_heap(uf2) else 240, 240)  # it may do without the picture
        assert session.screenshot().crop(shown) == user.screenshot().crop(shown)


@pytest.mark.parametrize("board", ["pico_ssd1306", "feather_oled_joy"])
def test_a_passing_i2c_error_leaves_no_trace(handheld, uf2, board):
    user = handheld(board)
    with Session.start(uf2, user.device.board) as session:
        session.machine.fail_i2c(4)
        session.wait(0 if board == "pico_ssd1306" else 300)  # the display's turn, or the wing's
        user.act("down")
        session.press("down")
        session.wait(2500)
        assert session.screenshot() == user.screenshot()


def test_a_hundred_switches_between_games_leak_nothing(handheld, uf2):
    memory = Memory()
    for name in NAMES:
        game = position(name)
        game.play(game.legal_moves()[0])
        load_game(memory, game)
    user, free = handheld(COLOUR, memory=memory), []
    with Session.start(uf2, user.device.board, nvm=bytes(memory.content)) as session:
        for name in NAMES * (100 // len(NAMES)):
            user.act("back")
            user.act("left")
            user.act("ok")
            user.choose(TITLES[name])
            user.choose("Continue")
            free.append(min(session.press(press.button).free for press in user.log))
            user.log.clear()
        assert session.screenshot() == user.screenshot()
    assert min(free) >= enough(uf2)
    assert min(free[-len(NAMES) :]) > min(free[len(NAMES) : 2 * len(NAMES)]) - 4096


@pytest.mark.parametrize("form", ["compiled", "source"])
def test_a_crowded_25x25_game_is_played_at_full_strength(uf2, form):
    if form == "source" and is_a_pico_w(uf2):
        pytest.skip("a Pico W takes a compiled install")
    taken_kb = kb_above_floor(uf2, "borromeo") if form == "compiled" else 0
    longest = max(
        (game for game in GAMES if game["game"] == "borromeo"), key=lambda g: len(g["movers"])
    )
    game, board = position("borromeo", longest["moves"].split()[:300]), load_board(COLOUR)
    scene = scenes.under_pressure(board, game, 0)
    # This raises on a fault, a weaker move, or another picture than the simulator's.
    reactions = Rig(uf2, board, 0, form == "source").play(scene, taken_kb)
    assert len(reactions) == len(scene.presses) + 1


def test_an_owners_game_is_dragged_on_and_a_broken_one_harms_nothing(handheld, uf2, tmp_path):
    assert main(["new", str(tmp_path / "mine")]) == 0
    mine = {path.name: path.read_bytes() for path in (tmp_path / "mine").glob("*.*")}
    files = {f"games/mine/{name}": data for name, data in mine.items()}
    files |= {f"games/Wrong-One/{name}": data for name, data in mine.items()}
    files["games/Wrong-One/view.py"] = b"\n\nView = 1 // 0\n"
    files |= {"games/._mine": b"\0", "games/notes.txt": b"", "games/empty/a.txt": b""}
    add_game(str(tmp_path / "mine"))
    user = handheld(COLOUR)
    user.new_game("mine", "first", "hard")
    user.play(user.game.legal_moves()[0])
    del OWN_FOLDERS["mine"], TITLES["mine"]  # so that only the drive has it
    with Session.start(uf2, user.device.board, files=files) as session:
        repeat(session, user)
        for key in ("b", "left", "a", "down"):
            session.press(key)
        with pytest.raises(EmulatorError, match=r"Fault in wrong_one. view.py, line 3: ZeroDiv"):
            session.press("a")
        assert len(parse_record(saved_with(session.machine.nvm, tmp_path)).game.history) == 2


def saved_with(nvm, folder):
    add_game(str(folder / "mine"))
    return saved_records(nvm)["mine"]


@pytest.mark.parametrize("name", NAMES)
def test_it_plays_in_the_smaller_heap_of_a_pico_w(handheld, uf2, name):
    user = handheld(COLOUR)
    with Session.start(uf2, user.device.board, files=at_the_floor(uf2, name)) as session:
        user.new_game(name, "first", "hard")
        game = user.game
        for _ in range(5):
            if game.to_move is not None:
                user.play(choose_move(game, "easy"))
        user.choose("Undo")
        repeat(session, user)


def test_the_core_replays_whole_25x25_games_beside_a_screen_buffer(uf2):
    games = [game for game in GAMES if (game["game"], game["options"]) == ("borromeo", {})]
    files = make_bundle(load_board(COLOUR), version_of(uf2)) | {
        "games.jsonl": "".join(json.dumps(game) + "\n" for game in games),
        "replay_vectors.py": (TESTS / "replay_vectors.py").read_text(),
        "code.py": """
import displayio, gc, json
screen = displayio.Bitmap(240, 240, 16)
from replay_vectors import check_game
for line in open("games.jsonl"):
    game = check_game(json.loads(line))
    gc.collect()
    print(len(game.history), gc.mem_free())
""",
    }
    run = run_files(uf2, files)
    print(run.text)
    rows = [line.split() for line in run.text.splitlines()]
    assert [int(moves) for moves, _ in rows] == [len(game["movers"]) for game in games]
    assert min(int(free) for _, free in rows) >= enough(uf2)


def test_the_menu_pictures_each_game(handheld, uf2):
    if has_little_heap(uf2):
        pytest.skip("with so little heap the menu may do without")
    user = handheld(COLOUR)
    with Session.start(uf2, user.device.board) as session:
        for _ in NAMES:
            user.wait(1)
            session.wait(1500)
            assert session.screenshot() == user.screenshot()
            user.act("down")
            session.press("down")


@pytest.mark.parametrize("board", [COLOUR, THREE_BUTTONS])
def test_a_new_player_climbs_a_rung_at_the_floor(handheld, uf2, board):
    user = handheld(board)
    with Session.start(uf2, user.device.board, files=at_the_floor(uf2, "wild")) as session:
        for label in (TITLES["wild"], "New game", "Just play"):
            user.choose(label)
        while user.game.to_move is not None:
            user.choose("Hint")
            user.act("ok")
        assert "Now rung 2" in user.text
        repeat(session, user)
        user.act("ok")
        user.choose("Swap: you go second")
        repeat(session, user)
        assert session.machine.nvm == user.nvm
