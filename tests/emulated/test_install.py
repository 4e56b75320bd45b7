"""From a blank Pico to a game and back to a record, through real mpremote."""

import re
import shutil
import sys
import time
from contextlib import ExitStack
from unittest.mock import Mock

import pytest

from desk import desk  # noqa: F401
from downloads import site  # noqa: F401
from quadrille.games import OWN_FOLDERS, TITLES
from quadrille.loader import forget_games
from quadrille_tools.boards import load_board
from quadrille_tools.bundle import make_bundle
from quadrille_tools.cli import main
from quadrille_tools.common.own_games import add_games
from quadrille_tools.common.paths import FIRMWARE_PACKAGE
from quadrille_tools.emulator import Machine, Session, run_files, version_of
from quadrille_tools.emulator.serial_port import serial_port
from quadrille_tools.emulator.session import traced
from quadrille_tools.errors import UserError
from quadrille_tools.install import bootloader
from quadrille_tools.install.flash import flash
from quadrille_tools.install.one_file import one_file, read_image
from quadrille_tools.install.plan import MANIFEST, NOTICE, manifest_of, notice_for
from quadrille_tools.install.repl import Repl, connect
from quadrille_tools.install.target import Checksum
from quadrille_tools.records import move_texts, read_record
from quadrille_tools.saves import saved_records
from support import COLOUR, position

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

BOARD = load_board("pico_lcd_1_3")
OWNERS_FILES = {"code.py": b"print('Hello World!')\n", "settings.toml": b'NAME = "Ann"\n'}


def test_a_bare_pico_becomes_a_running_game_with_one_command(uf2, desk, site, monkeypatch, capsys):
    """A folder stands for the bootloader. The file that lands in it boots, on a blank flash."""
    drive = desk.bootloader()
    site.images["raspberry_pi_pico"] = uf2.read_bytes()
    is_a_pico = read_image(uf2, BOARD).identity.board_id == "raspberry_pi_pico"
    with ExitStack() as running:

        def restart(seconds):
            if desk.drives:
                desk.drives.clear()
                [given] = drive.glob("*.uf2")
                machine = running.enter_context(Machine(given, None, BOARD))
                machine.eject_drive()
                machine.run_for(6000)
                desk.port(running.enter_context(serial_port(machine)))

        monkeypatch.setattr(bootloader, "time", Mock(monotonic=time.monotonic, sleep=restart))
        monkeypatch.setattr(bootloader, "_MOUNT_SECONDS", 0)
        monkeypatch.setattr(bootloader, "_WAIT_SECONDS", 600)
        named = [] if is_a_pico else ["--uf2", str(uf2)]
        assert main(["flash", "--board", "pico_lcd_1_3", "--yes", *named]) == 0
    said = capsys.readouterr().out
    assert f"compiled for CircuitPython {version_of(uf2)}" in said
    assert said.endswith("The game has started.\n")


def test_install_play_update_and_pull(uf2, tmp_path, capsys):
    files = make_bundle(traced(BOARD), version_of(uf2))
    with Machine(uf2, OWNERS_FILES | {"adafruit_st7789.mpy": b"C\5old"}, BOARD) as machine:
        machine.eject_drive()
        machine.run_for(3000)
        session = Session(machine, BOARD)
        with serial_port(machine) as port:
            flash(BOARD, files, port, None)
        said = capsys.readouterr().out
        assert "Moved your code.py to backup/code.py" in said
        assert "Moved your adafruit_st7789.mpy to backup/adafruit_st7789.mpy" in said
        assert said.endswith("The game has started.\n")
        session.await_start()
        menu = session.screenshot()
        for key in ("a", "a", "down", "a", "a"):  # Paces, a new game, no lesson, a move
            session.press(key)
        in_play = session.screenshot()
        assert in_play != menu

        # Now the game is running, with its display set up.
        with serial_port(machine) as port:
            flash(BOARD, files | {"quadrille/new.txt": b"new"}, port, None)
            assert "2 written" in capsys.readouterr().out  # with the manifest
            with connect(port) as repl:
                assert repl.read("backup/code.py") == OWNERS_FILES["code.py"]
                assert repl.read("settings.toml") == OWNERS_FILES["settings.toml"]
                assert repl.run("print(storage.getmount('/').readonly)").strip() == "True"
            assert main(["pull", "--port", port, "--out", str(tmp_path)]) == 0
        assert len(read_record(tmp_path / "paces.txt").game.history) >= 2
        assert saved_records(machine.nvm) == {"paces": (tmp_path / "paces.txt").read_text()}
        session.await_start()
        resumed = session.screenshot()
        session.power_cycle()
        assert session.screenshot() == resumed != menu


def test_an_interrupted_install_is_mended_and_a_full_drive_refused(uf2, monkeypatch, capsys):
    files = {"quadrille/big.bin": bytes(range(256)) * 40, "code.py": b"print('quadrille: ready')\n"}
    filler = bytes(read_image(uf2, BOARD).drive_size - 100_000)
    with Machine(uf2, {"filler": filler}) as machine:
        machine.eject_drive()
        machine.run_for(3000)
        with serial_port(machine) as port:
            assert main(["flash", "--board", "pico_lcd_1_3", "--port", port]) == 1
            assert "too full" in capsys.readouterr().err
            with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
                patch.setattr(Repl, "move", Mock(side_effect=KeyboardInterrupt))
                flash(BOARD, files, port, None)
            with connect(port) as repl:
                assert repl.run("print(storage.getmount('/').readonly)").strip() == "True"
                assert repl.checksums(["code.py"]) == {}
            flash(BOARD, files, port, None)
            with pytest.raises(
                UserError, match=r"not start \(code.py, line 2\): ZeroDivisionError"
            ):
                flash(BOARD, files | {"code.py": b"\n1 / 0\n"}, port, None)


def test_the_reason_for_safe_mode_is_read(uf2):
    """Only a hard reset enters safe mode, and that is not emulated: `runtime` is a stand-in."""
    stand_in = """class supervisor:
 class runtime:
  safe_mode_reason = supervisor.SafeModeReason.HARD_FAULT
"""
    with Machine(uf2, {}) as machine:
        machine.run_for(3000)
        with serial_port(machine) as port, connect(port) as repl:
            assert repl.call("safe_mode") == ""
            repl.run(stand_in)
            assert repl.call("safe_mode") == "hard fault"


def test_one_file_boots_into_the_game_keeps_the_saves_and_can_be_updated(
    handheld, uf2, tmp_path, capsys
):
    user = handheld(COLOUR, record=position("paces", "c3 d4", size=5))
    game = tmp_path / "game.uf2"
    files = make_bundle(traced(BOARD), version_of(uf2))
    game.write_bytes(one_file(read_image(uf2, BOARD), files))
    with Machine(game, None, BOARD, bytes(user.nvm)) as machine:
        session = Session(machine, BOARD)
        session.power_cycle()
        assert session.screenshot() == user.device.settle().image()
        machine.power_cycle()
        machine.eject_drive()
        machine.run_for(3000)
        with serial_port(machine) as port:
            flash(BOARD, files, port, None)
    assert ": 0 written and verified" in capsys.readouterr().out


@pytest.mark.parametrize("size", [508 << 10, 7 << 20, 15 << 20], ids=["508K", "7M", "15M"])
def test_circuitpython_reads_the_drives_of_other_boards(uf2, tmp_path, size):
    code = b"""import os, time
time.sleep(1)
facts = os.statvfs("/")
print("found", facts[0] * facts[2], sum(open("/a/b.bin", "rb").read()))
"""
    image = read_image(uf2, BOARD)._replace(drive_size=size)
    files = {"code.py": code, "a/b.bin": bytes(range(256)) * 40}
    (tmp_path / "game.uf2").write_bytes(one_file(image, files))
    with Machine(tmp_path / "game.uf2", None) as machine:
        machine.run_to_line("found")
    [(_, room, total)] = [text.split() for _, text in machine.lines if text.startswith("found")]
    assert size - (32 << 10) <= int(room) < size
    assert int(total) == sum(files["a/b.bin"])


def advice_shown(uf2, board, files):
    """The cause that the console is given. The screen must have words below the logo too."""
    with Machine(uf2, files, board) as machine:
        machine.run_to_line("`quadrille flash`")  # from power-on: the console is opened late
        machine.run_for(2500)
        picture = Session(machine, board).screenshot().convert("L")
    words = picture.crop((0, 16, *picture.size))
    assert 300 < sum(count for count, shade in words.getcolors() if shade > 128) < 4000
    return [text for _, text in machine.lines if text][-3]


@pytest.mark.parametrize("build", ["pico_lcd_1_3", "pico_oled_1_3", "pico_ili9341"])
def test_a_half_installed_board_says_so_with_no_other_file(uf2, build):
    board = load_board(build)
    notice = notice_for(make_bundle(board, version_of(uf2)))
    assert advice_shown(uf2, board, OWNERS_FILES | {NOTICE: notice}) == "Half installed."


def test_firmware_that_cannot_be_loaded_brings_advice_on_the_screen(uf2):
    board = load_board("pico_ssd1306")
    files = make_bundle(board, version_of(uf2))
    others = {name: b"C\5" + data[2:] for name, data in files.items() if name.endswith(".mpy")}
    assert advice_shown(uf2, board, files | others) == "New CircuitPython?"
    del files["quadrille/app/main.mpy"]
    assert advice_shown(uf2, board, files) == "A file is missing."


def test_an_edited_module_beside_the_compiled_one_is_run_and_then_backed_up(uf2, capsys):
    files, path = make_bundle(BOARD, version_of(uf2)), "quadrille/app/main.py"
    edited = (FIRMWARE_PACKAGE.parent / path).read_bytes() + b"print('my edit')\n"
    manifest = manifest_of({name: Checksum.of(data) for name, data in files.items()})
    with Machine(uf2, files | {MANIFEST: manifest, path: edited}, BOARD) as machine:
        machine.eject_drive()
        machine.start_entry_point()
        machine.run_to_line("quadrille: ready")
        assert "my edit" in [text for _, text in machine.lines]
        with serial_port(machine) as port:
            flash(BOARD, files, port, None)
    assert f"Moved your {path} to backup/{path}" in capsys.readouterr().out


def test_a_traceback_from_a_compiled_module_names_its_file_and_line(uf2):
    code = b"from quadrille.games import new_game\nnew_game('chess')\n"
    run = run_files(uf2, make_bundle(BOARD, version_of(uf2), {"code.py": code}))
    path, line = re.findall(r'File "(.+)", line (\d+)', run.text)[-1]
    source = (FIRMWARE_PACKAGE.parent / path).with_suffix(".py").read_text().splitlines()
    assert "unknown game" in source[int(line) - 1]


def test_a_new_game_is_flashed_played_kept_and_pulled(handheld, uf2, tmp_path, monkeypatch, capsys):
    def quadrille(*arguments):
        """As a run of its own, which knows no game but those that it is given."""
        for name in list(OWN_FOLDERS):
            forget_games()
            del OWN_FOLDERS[name], TITLES[name]
        assert main(list(map(str, arguments))) == 0, capsys.readouterr().err

    folder = tmp_path / "snort"
    quadrille("new", folder)
    add_games([folder])
    user = handheld(COLOUR)
    user.new_game("snort", "first", "easy", {"size": 4})
    game = user.game
    while game.to_move is not None:
        user.play(game.legal_moves()[0])
    moves, last_picture = move_texts(game), user.screenshot()

    build = traced(BOARD) | {"board": BOARD["board"]}  # for a Pico W's image too
    monkeypatch.setattr("quadrille_tools.commands.flash.load_board", lambda name: build)
    with Machine(uf2, OWNERS_FILES, BOARD) as machine:
        machine.eject_drive()
        machine.run_for(3000)
        session = Session(machine, BOARD)
        with serial_port(machine) as port:
            quadrille("flash", "--board", COLOUR, "--port", port, "--with", folder)
        session.await_start()
        for press in user.log:
            session.press(press.button, press.held)
        assert session.screenshot() == last_picture
        shutil.rmtree(folder)
        with serial_port(machine) as port:
            quadrille("flash", "--board", COLOUR, "--port", port)
            assert "Kept your games/snort." in capsys.readouterr().out
            quadrille("pull", "--port", port, "--out", tmp_path)
    record = (tmp_path / "snort.txt").read_text()
    assert re.findall(r"\b[a-d][1-4]\b", record) == moves
    assert "size: 4" in record
