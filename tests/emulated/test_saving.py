"""The library, backup and restore, on real CircuitPython."""

import sys
from contextlib import closing

import pytest

from heap_floor import has_little_heap
from memories import memory_of, save_game, well_used
from quadrille.games import NAMES
from quadrille.saves.library import Library
from quadrille.saves.store import Store
from quadrille_tools.boards import load_board
from quadrille_tools.bundle import make_bundle
from quadrille_tools.cli import main
from quadrille_tools.emulator import Session, version_of
from quadrille_tools.emulator.machine import ENDED, Machine
from quadrille_tools.emulator.serial_port import serial_port
from quadrille_tools.emulator.session import traced
from quadrille_tools.lab.bench.heap import kb_above, taking
from quadrille_tools.saves import saved_records
from quadrille_tools.saves.backups import pack_backup
from support import COLOUR, TESTS

THIRTY = (TESTS / "samples/full/thirty.bin").read_bytes()
COUNTING = b"""
from quadrille.games.base import Game
class Rules(Game):
    OPTIONS = (("goal", 3, range(2, 9)),)
    def set_up(self): print("rules may print")
    def moves_for(self, player): return [65535] * (len(self.history) + 1 < self.options["goal"])
    def apply(self, move, player): return 0
    def judge(self, last_mover): return last_mover
    def move_to_text(self, move): return "n" + str(len(self.history))
"""


def every_game_in(nvm):
    past = Library(Store(bytearray(nvm))).past
    return saved_records(bytes(nvm)), [(game.heading, game.unpack().data) for game in past]


def test_the_library_and_a_rewrite_work_as_in_the_simulator(handheld, uf2):
    memory = well_used(NAMES)
    store = Store(memory)
    while store.limit - store.end > 60:
        store.set_values({"sound": "on"})
        store.flush()
    erases, user = memory.erases, handheld(COLOUR, memory=memory)
    with Session.start(uf2, user.device.board, nvm=bytes(memory.content)) as session:
        for _ in range(2):  # before the rewrite, and after it
            user.choose("Library")
            for action in ("down", "down", "ok", "left", "left"):
                user.act(action)
            user.choose("Play")
            if user.screen == "question":
                user.choose("Yes, play this")
            if user.game.to_move is not None:
                user.play(user.game.legal_moves()[-1])
            user.choose("Menu")
        user.choose("Library")
        for press in user.log:
            session.press(press.button, press.held)
        assert memory.erases == erases + 1
        saves = session.machine.nvm
        assert every_game_in(saves) == every_game_in(memory.content)
        assert saves == memory.content or has_little_heap(uf2)  # which rewrites in the other way
        assert session.screenshot() == user.screenshot()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_backup_restore_and_an_owners_game_over_the_serial_port(uf2, tmp_path, capsys):
    first, second = well_used(NAMES, games=2), well_used(NAMES, games=6)
    save_game(Store(first), "counting", [65535] * 3, 1, "first hard 0 goal=4")
    save_game(Store(first), "broken", [1])
    (tmp_path / "second.bin").write_bytes(second.content)
    files = {"games/counting/rules.py": COUNTING, "games/broken/rules.py": b"1 / 0"}
    store = Store(first)
    store.open("")
    store.flush()
    with Session.start(uf2, load_board(COLOUR), nvm=bytes(first.content), files=files) as session:
        with serial_port(session.machine) as port:
            backup = str(tmp_path / "first.bin")
            assert main(["pull", "--port", port, "--backup", backup, "--out", str(tmp_path)]) == 1
            assert main(["restore", str(tmp_path / "second.bin"), "--port", port]) == 0
        assert session.machine.nvm == second.content
    assert (tmp_path / "first.bin").read_bytes() == pack_backup(bytes(first.content))
    assert (tmp_path / "second-replaced.bin").read_bytes() == pack_backup(bytes(first.content))
    assert (tmp_path / "counting.txt").read_text() == (
        "game: counting\ngoal: 4\nplayers: person, computer (hard)\nresult: 1-0\n\n"
        "1. n0 n1\n2. n2\n"
    )
    assert "Left out broken: the board cannot run its rules" in capsys.readouterr().err


def test_a_full_memory_can_be_cleared(handheld, uf2):
    user = handheld(COLOUR, memory=memory_of(THIRTY))
    for label in ("Settings", "Memory", "Removed games", "Yes, clear them"):
        user.choose(label)
    assert "Removed games" not in dict(user.rows)
    with Session.start(uf2, user.device.board, nvm=THIRTY) as session:
        for press in user.log:
            session.press(press.button, press.held)
        assert session.machine.nvm == user.nvm


@pytest.mark.parametrize("free_kb", [93, 85, 70])
def test_with_far_too_little_heap_each_fault_is_still_reported(uf2, free_kb):
    board, ballast = traced(load_board(COLOUR)), taking(kb_above(uf2, 1024 * free_kb))
    with closing(Machine(uf2, make_bundle(board, version_of(uf2), ballast), board, THIRTY)) as pico:
        pico.start_entry_point()
        for down in (False, True):  # a press tries again
            seen = len(pico.lines)
            pico.set_button("a", down)
            pico.run_for(6000)
            said = [text for _, text in pico.lines[seen:]]
            assert any(text.startswith("Pocket Quadrille: Out of memory") for text in said)
            assert ENDED not in said
            colours = Session(pico, board).screenshot().getcolors()
            assert len(colours) > 1
