"""`flash` and `pull` on made-up ports and drives. tests/emulated has the real REPL."""

import ast
import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
import serial
from mpremote.transport import TransportError

from desk import desk  # noqa: F401
from quadrille.app.play.match import Match, SetUp
from quadrille.games import OWN_FOLDERS, TITLES
from quadrille.loader import forget_games
from quadrille.saves.store import Store
from quadrille_tools.boards import board_file, load_board
from quadrille_tools.cli import main
from quadrille_tools.errors import UserError
from quadrille_tools.install import discovery, repl, start_up
from quadrille_tools.install.flash import flash
from quadrille_tools.install.folder import Folder
from quadrille_tools.install.target import Checksum
from quadrille_tools.records import move_texts, read_record

BOARD = load_board("pico_lcd_1_3")
FILES = {"quadrille/a.py": b"a", "code.py": b"start()"}


@pytest.fixture
def far_end(monkeypatch):
    """A board behind mpremote. It answers code that holds a key of `replies` with its value."""
    replies = {"sys.implementation": "circuitpython"}
    replies["repr(identify"] = repr(("9.2.8", "raspberry_pi_pico", "E6"))
    replies["repr(safe_mode"] = "''"
    replies["(*('boot_out.txt',"] = "[None]"
    replies["repr(is_in_pieces"] = "False"
    replies["(*('quadrille/spare.bin',"] = "[None]"
    sums = [tuple(Checksum.of(data)) for data in FILES.values()]
    replies["checksum('/' + each)"] = repr([*sums, None])  # the last is for the notice

    def exec_raw(code, timeout):
        reply = next((replies[key] for key in replies if key in code), "")
        if isinstance(reply, Exception):
            raise reply
        return (reply.pop(0) if isinstance(reply, list) else reply).encode(), b""

    transport = Mock(exec_raw=exec_raw, replies=replies, device_name="PORT")
    transport.read_until = lambda count, ending, timeout_overall: ending
    transport.serial.read.return_value = b"\x1b]0;code.py\x1b\\quadrille: ready\r\n"
    monkeypatch.setattr(repl, "SerialTransport", lambda port: transport)
    monkeypatch.setattr(repl.time, "sleep", lambda seconds: None)
    return transport


@pytest.fixture
def pty():
    if sys.platform == "win32":
        pytest.skip("Windows has no pseudo-terminals")
    ends = os.openpty()
    yield os.ttyname(ends[1])
    for end in ends:
        os.close(end)


def refusal(port=None, drive=None):
    with pytest.raises(UserError) as caught:
        flash(BOARD, FILES, port, drive)
    assert len(str(caught.value).splitlines()) <= 2
    return str(caught.value)


def test_the_command_finds_the_drive_and_installs(desk, capsys):
    drive = desk.drive("9.2.8", "raspberry_pi_pico2_w")
    (drive / "code.py").write_text("print('Hello World!')")
    assert main(["flash", "--board", "pico_lcd_1_3"]) == 0
    assert "quadrille.app" in (drive / "code.py").read_text()
    assert (drive / "lib/adafruit_st7789.mpy").is_file()
    said = capsys.readouterr().out
    assert "Moved your code.py to backup/code.py" in said
    assert "compiled for CircuitPython 9.2.8" in said
    assert "start cannot be checked" in said
    assert "going by its boot_out.txt" in said and "plug the board in again" not in said


@pytest.mark.parametrize(("name", "advice"), [("mine", "replaces"), ("pico_lcd_1_3", "differs")])
def test_with_no_build_named_the_installed_one_is_kept(desk, tmp_path, capsys, name, advice):
    drive, own = desk.drive(), tmp_path / f"{name}.toml"
    own.write_text(board_file("pico_ssd1306").read_text())
    assert main(["flash", "--board", str(own), "--test-card"]) == 0
    expected = json.loads(json.dumps(load_board(own)))
    own.unlink()
    assert main(["new", str(tmp_path / "nim")]) == 0
    assert main(["flash", "--with", str(tmp_path / "nim")]) == 0
    assert json.loads((drive / "quadrille/board.json").read_text()) == expected
    assert (drive / "games/nim/rules.py").is_file()
    [line] = [line for line in capsys.readouterr().out.splitlines() if "installed build" in line]
    assert name in line and advice in line


@pytest.mark.parametrize("data", ["{", "[]", '{"name": "x"}', json.dumps(load_board("pybadge"))])
def test_an_installed_build_that_is_damaged_or_another_boards_is_not_kept(desk, capsys, data):
    drive = desk.drive()
    (drive / "quadrille").mkdir()
    (drive / "quadrille/board.json").write_text(data)
    assert main(["flash"]) == 1
    assert "Choose with --board" in capsys.readouterr().err


@pytest.mark.parametrize("version", ["9.1.4", "10.1.4", "10.3.1"])
def test_any_9_or_10_gets_compiled_modules(desk, version):
    drive = desk.drive(version)
    assert main(["flash", "--board", "pico_lcd_1_3"]) == 0
    assert (drive / "quadrille/app/main.mpy").read_bytes().startswith(b"C\x06")


@pytest.mark.parametrize(
    ("version", "flags", "why"),
    [("10.2.1", ["--source"], "as --source asks"), ("11.0.0-alpha.1", [], "no compiler for")],
)
def test_source_is_installed_when_asked_for_or_there_is_no_compiler(
    desk, capsys, version, flags, why
):
    drive = desk.drive(version)
    assert main(["flash", "--board", "pico_lcd_1_3", *flags]) == 0
    assert (drive / "quadrille/app/main.py").is_file()
    assert list(drive.rglob("*.mpy")) == []
    said = capsys.readouterr()
    assert why in said.out
    assert ("untested on CircuitPython 11" in said.err) == version.startswith("11")


def test_with_no_build_named_the_only_one_is_taken_or_else_they_are_listed(desk, capsys):
    assert main(["flash", "--drive", str(desk.drive(board_id="pybadge"))]) == 0
    assert "Copied pybadge" in capsys.readouterr().out
    for board_id, expected in (
        ("adafruit_feather_rp2040", "--board: feather_mini_tft, feather_oled, feather_oled_joy"),
        ("teensy41", "no build is for this board, teensy41"),
    ):
        drive = desk.drive(board_id=board_id)
        assert main(["flash", "--drive", str(drive)]) == 1
        assert expected in capsys.readouterr().err
        assert len(list(drive.iterdir())) == 1


@pytest.mark.parametrize(
    ("version", "board_id", "warned"),
    [("9.2.0", "pico2", True), ("9.2.1", "pico2", False), ("9.2.0", "pico", False)],
)
def test_a_pico_2_is_warned_of_the_version_that_crashes(desk, capsys, version, board_id, warned):
    flash(BOARD, FILES, None, desk.drive(version, "raspberry_pi_" + board_id))
    assert ("crashes at the first save" in capsys.readouterr().err) == warned


@pytest.mark.parametrize(
    ("board_id", "module", "warned"),
    [("pico_w", "a.py", True), ("pico_w", "a.mpy", False), ("pico", "a.py", False)],
)
def test_a_pico_w_is_warned_of_source(desk, capsys, board_id, module, warned):
    drive = desk.drive(board_id="raspberry_pi_" + board_id)
    flash(BOARD, {"code.py": b"", f"quadrille/{module}": b""}, None, drive)
    assert ("run out of memory" in capsys.readouterr().err) == warned


def test_no_board(desk):
    desk.port("a mouse", vid=0x046D)
    assert "no board found" in refusal()


def test_two_boards(desk):
    desk.port("FIRST")
    desk.port("SECOND", vid=0x2E8A)
    assert "more than one board is connected: FIRST, SECOND" in refusal()


def test_a_data_port_or_a_probe_is_not_a_second_board(desk):
    desk.port("CONSOLE", interface="CircuitPython CDC control")
    desk.port("DATA", interface="CircuitPython CDC2 control")
    desk.port("PROBE", vid=0x2E8A)
    assert discovery.find_board() == ("CONSOLE", None)


@pytest.mark.parametrize(
    ("console", "data"),
    [
        ({"device": "COM10", "location": None}, {"device": "COM9", "location": "1-2:x.2"}),
        ({"device": "COM10", "location": "1-2:x.0"}, {"device": "COM9", "location": "1-2:x.2"}),
        ({"device": "/dev/cu.usbmodem101"}, {"device": "/dev/cu.usbmodem103"}),
    ],
)
def test_of_a_boards_two_unnamed_ports_the_first_is_the_console(desk, console, data):
    desk.port(**data, serial_number="E6")
    desk.port(**console, serial_number="E6")
    assert discovery.find_board() == (console["device"], None)


def test_a_picosystem_is_found_and_its_vendors_other_products_are_not(desk):
    desk.port("PICOSYSTEM", vid=0x16D0, pid=0x08C8)
    desk.port("A PRINTER", vid=0x16D0, pid=0x0001)
    assert discovery.find_board() == ("PICOSYSTEM", None)


def test_a_board_of_any_vendor_is_known_by_its_drives_uid(desk):
    desk.port("OURS", vid=0x1209, serial_number="e6")
    desk.port("ANOTHER", serial_number="FF")
    drive = desk.drive()
    assert discovery.find_board() == ("OURS", drive)


def test_two_drives_and_no_ports(desk):
    desk.drive()
    desk.drive(uid="FF")
    assert refusal().endswith("choose one with --drive.")


@pytest.mark.parametrize(
    ("details", "expected"),
    [
        ({"version": "8.2.10"}, "circuitpython.org/board/raspberry_pi_pico/"),
        ({"board_id": "pybadge"}, "Builds for it: pybadge. If you copied boot_out.txt"),
        ({"log": "holiday.txt"}, "not a CIRCUITPY drive"),
    ],
)
def test_an_unsuitable_drive_is_left_untouched(desk, details, expected):
    drive = desk.drive(**details)
    assert expected in refusal(drive=drive)
    assert len(list(drive.iterdir())) == 1


def test_a_display_without_cs_is_refused_where_it_would_stay_dark(desk):
    board = BOARD | {"display": {k: v for k, v in BOARD["display"].items() if k != "cs"}}
    old, newer = desk.drive("9.0.5"), desk.drive("9.1.0", uid="FF")
    with pytest.raises(UserError, match=r"without cs needs 9\.1"):
        flash(board, FILES, None, old)
    assert len(list(old.iterdir())) == 1
    flash(board, FILES, None, newer)
    flash(BOARD, FILES, None, old)


def test_a_read_only_drive(desk, monkeypatch):
    monkeypatch.setattr(Folder, "write", Mock(side_effect=OSError(errno.EROFS, "Read-only")))
    assert "use --port" in refusal(drive=desk.drive())


def test_a_missing_port(tmp_path):
    assert ("missing" if os.name == "nt" else "does not exist") in refusal(str(tmp_path / "tty"))


def test_a_busy_port_is_reported_unless_the_drive_will_do(desk, pty):
    desk.port(pty)
    with serial.Serial(pty, exclusive=True):
        assert "is busy" in refusal()
        drive = desk.drive()
        flash(BOARD, FILES, None, None)
    assert (drive / "code.py").read_bytes() == b"start()"


def test_a_silent_port(pty, monkeypatch):
    monkeypatch.setattr(repl, "_KNOCKS", 1)
    monkeypatch.setattr(repl, "_KNOCK_SECONDS", 0.01)
    assert "no answer" in refusal(pty)


def test_a_micropython_board_is_left_running(far_end):
    far_end.replies["sys.implementation"] = "micropython"
    assert "runs MicroPython" in refusal("PORT")
    far_end.serial.write.assert_called_with(b"\x04")


def test_a_mounted_drive_is_preferred_and_the_port_starts_the_game(desk, far_end):
    drive = desk.drive()
    flash(BOARD, FILES, "PORT", None)
    assert (drive / "code.py").read_bytes() == b"start()"
    far_end.serial.write.assert_called_with(b"\x04")


def test_safe_mode_is_no_success_even_with_only_the_drive_named(desk, far_end, capsys):
    desk.port("PORT", serial_number="E6")
    far_end.replies["repr(safe_mode"] = "'brownout'"
    assert "in safe mode (brownout)" in refusal(drive=desk.drive())
    assert "has started" not in capsys.readouterr().out


def test_writes_that_the_computer_holds_back_are_waited_for(desk, far_end, capsys, monkeypatch):
    desk.drive()
    arrived = far_end.replies["checksum('/' + each)"]
    far_end.replies["checksum('/' + each)"] = [
        "[None, None, (9, 9)]",
        arrived[:-5] + "(9, 9)]",
        "[None]",
    ]
    flash(BOARD, FILES, "PORT", None)
    assert capsys.readouterr().out.count("Waiting for the computer") == 1
    far_end.replies["checksum('/' + each)"] = "[None, None, None]"
    monkeypatch.setattr("quadrille_tools.install.flash._DELAY_SECONDS", -1)
    assert "code.py has not reached the board" in refusal("PORT")


@pytest.mark.parametrize(
    ("console", "expected"),
    [
        (
            '  File "app/main.py", line 3, in <module>|ImportError: no|Code done running.',
            r"\(app/main.py, line 3\): ImportError: no",
        ),
        ("Pocket Quadrille: Fault in [i2c]. No pull up", r"said: Fault in \[i2c\]"),
        ("Code done running.|quadrille: ready", "ended at once"),
        ("Code stopped by auto-reload.|OSError: 5|Code done running.|quadrille: ready", "OSError"),
        ("||", "drawn nothing"),
    ],
)
def test_a_start_that_fails_is_reported(console, expected):
    with pytest.raises(UserError, match=expected):
        start_up.watch_start(console.split("|"))


def test_a_reload_by_a_late_write_is_no_failure():
    lines = ["Code stopped by auto-reload. Reloading soon.", "quadrille: ready", "later"]
    console = iter(lines)
    start_up.watch_start(console)
    assert list(console) == ["later"]


def test_another_boards_drive_is_never_written(desk, far_end):
    drive = desk.drive()
    far_end.replies["repr(identify"] = repr(("9.2.8", "raspberry_pi_pico", "FF"))
    far_end.replies["repr(take_drive"] = "None"
    assert "eject it" in refusal("PORT")
    desk.port("PORT")
    assert "more than one board" in refusal()
    assert not (drive / "code.py").exists()


def sees_log_of(far_end, drive):
    log = Checksum.of((drive / "boot_out.txt").read_bytes())
    far_end.replies["(*('boot_out.txt',"] = repr([tuple(log)])


@pytest.mark.parametrize("way", ["found", "--drive", "--port"])
def test_the_board_is_believed_over_a_log_copied_from_another(desk, far_end, capsys, way):
    drive = desk.drive("8.2.10", "pybadge", uid="FF")
    desk.port("PORT", serial_number="E6")
    sees_log_of(far_end, drive)
    flash(BOARD, FILES, "PORT" if way == "--port" else None, drive if way == "--drive" else None)
    assert "raspberry_pi_pico with CircuitPython 9.2.8" in capsys.readouterr().out
    assert (drive / "code.py").is_file()


def test_a_copied_log_is_named_where_the_board_cannot_settle_it(desk, far_end, monkeypatch):
    original, copy = desk.drive(), desk.drive()
    desk.port("PORT", serial_number="E6")
    assert f"{copy / 'boot_out.txt'} seems to be a copy" in refusal(drive=copy)
    desk.drives.remove(original)
    desk.ports[0].serial_number = "FF"
    monkeypatch.setattr(repl, "SerialTransport", Mock(side_effect=TransportError("busy")))
    assert refusal(drive=copy).startswith(f"{copy / 'boot_out.txt'} seems to be a copy")
    assert [len(list(drive.iterdir())) for drive in (original, copy)] == [1, 1]


def test_a_named_drive_is_used_alone_if_the_only_port_is_another_boards(desk, far_end, capsys):
    drive = desk.drive(uid="FF")
    desk.port("PORT", serial_number="E6")
    flash(BOARD, FILES, None, drive)
    assert "start cannot be checked" in capsys.readouterr().out


@pytest.mark.parametrize(("version", "mpy_format"), [("11.0.0", 6), ("10.9.0", 7)])
def test_the_format_that_the_board_reports_decides(desk, far_end, monkeypatch, version, mpy_format):
    monkeypatch.setattr("quadrille_tools.install.flash._await_writes", Mock())
    drive = desk.drive(version)
    far_end.replies["repr(identify"] = repr((version, "raspberry_pi_pico", "E6", mpy_format))
    assert main(["flash", "--board", "pico_lcd_1_3", "--port", "PORT"]) == 0
    assert (drive / "quadrille/app/main.mpy").exists() == (mpy_format == 6)


@pytest.mark.parametrize("leaves_mount_point", [False, True])
@pytest.mark.parametrize("writes", [0, 1, 3])
def test_a_drive_that_vanishes_is_not_made_again(desk, monkeypatch, leaves_mount_point, writes):
    drive, write, done = desk.drive(), Folder.write, []

    def pull_the_cable(self, path, data):
        if len(done) == writes:
            shutil.rmtree(drive)
            if leaves_mount_point:
                drive.mkdir()
        done.append(write(self, path, data))

    monkeypatch.setattr(Folder, "write", pull_the_cable)
    assert "the drive has gone" in refusal(drive=drive)
    assert list(desk.root.rglob("*")) == [drive] * leaves_mount_point


@pytest.mark.parametrize(
    ("version", "flags", "cause", "cure"),
    [
        ("10.2.1", ["--source"], "too small for source", "beside its .mpy"),
        ("11.0.0", [], "too small for source", "own mpy-cross"),
        ("10.2.1", [], "too full", "Move some files"),
    ],
)
def test_a_drive_too_small_is_refused_with_the_cure(
    desk, monkeypatch, capsys, version, flags, cause, cure
):
    drive = desk.drive(version)
    monkeypatch.setattr(Folder, "space", lambda self: (200 * 1024, 512))
    assert main(["flash", "--board", "pico_lcd_1_3", *flags]) == 1
    said = capsys.readouterr().err
    assert cause in said and cure in said
    assert len(list(drive.iterdir())) == 1


def test_work_done_on_the_drive_outlives_with(desk, tmp_path):
    def quadrille(*arguments):
        for name in list(OWN_FOLDERS):  # as a run of its own
            forget_games()
            del OWN_FOLDERS[name], TITLES[name]
        assert main(list(map(str, arguments))) == 0

    drive = desk.drive()
    quadrille("new", tmp_path / "nim")
    quadrille("flash", "--board", "pico_lcd_1_3", "--with", tmp_path / "nim")
    with (drive / "games/nim/rules.py").open("a") as file:
        file.write("# an evening's work\n")
    quadrille("flash", "--board", "pico_lcd_1_3", "--with", drive / "games/nim")
    quadrille("flash", "--board", "pico_lcd_1_3", "--with", tmp_path / "nim")
    assert "an evening's work" in (drive / "backup/games/nim/rules.py").read_text()


def test_ctrl_c_says_how_to_finish(desk, monkeypatch, capsys):
    desk.drive()
    monkeypatch.setattr(Folder, "move", Mock(side_effect=KeyboardInterrupt))
    assert main(["flash", "--board", "pico_lcd_1_3"]) == 130
    assert "half done. Run this again" in capsys.readouterr().err


@pytest.fixture
def unread():
    """A pipe whose reader has left, as `head` does."""
    if sys.platform == "win32":
        pytest.skip("Windows reports this as another error")
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "w", buffering=1) as pipe:
        yield pipe


@pytest.mark.parametrize("has_port", [False, True])
def test_an_install_outlasts_its_reader(desk, far_end, capsys, unread, monkeypatch, has_port):
    monkeypatch.setattr("quadrille_tools.install.flash._await_writes", Mock())
    drive = desk.drive()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", unread)
        assert main(["flash", "--board", "pico_lcd_1_3", *["--port", "PORT"] * has_port]) == 0
    assert (drive / "code.py").is_file() and not (drive / "code.txt").exists()
    assert capsys.readouterr().err == ""


def test_a_listing_stops_quietly_without_a_reader(unread):
    command = [sys.executable, "-m", "quadrille_tools", "boards"]
    done = subprocess.run(command, stdout=unread, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "")


def test_a_pulled_cable(far_end):
    far_end.replies["repr(take_drive"] = TransportError("timeout")
    assert "lost touch" in refusal("PORT")


class Storage:
    """As shared-module/storage/__init__.c behaves while the computer has not ejected the drive."""

    def __init__(self, version, by_usb, protected):
        self.version, self.by_usb, self.protected, self.visible = version, by_usb, protected, True
        if version >= (10, 3):
            self.unsafe_disable_usb_drive = lambda: vars(self).update(by_usb=False, visible=False)
            self.enable_usb_drive = lambda: vars(self).update(by_usb=True, visible=True)

    @property
    def readonly(self):
        return self.protected and self.by_usb

    @property
    def computer_writes(self):
        return self.visible and (self.by_usb or not self.protected)

    def getmount(self, path):
        return self

    def remount(self, path, readonly):
        if self.version < (10,) or self.computer_writes or not self.visible:
            raise RuntimeError("Cannot remount path when visible via USB.")
        self.by_usb, self.protected = readonly, True


def on_board(storage, boot_code):
    tree = ast.parse(Path(repl.__file__).with_name("on_board.py").read_text())
    tree.body = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    board = {"storage": storage, "sys": Mock(**{"implementation.version": storage.version})}
    exec(compile(tree, "on_board.py", "exec"), board)
    board["boot_code"] = lambda: boot_code
    return board


@pytest.mark.parametrize("broken_off", [False, True])
def test_circuitpython_10_3_takes_the_drive_without_an_eject_and_gives_it_back(broken_off):
    storage = Storage((10, 3), by_usb=True, protected=True)
    board = on_board(storage, b"")
    if broken_off:
        board["take_drive"]()
    undo = board["take_drive"]()
    assert not storage.readonly and not storage.computer_writes
    exec(undo, board)
    assert storage.readonly and storage.computer_writes


@pytest.mark.parametrize("version", [(9, 2), (10, 2), (10, 3)])
@pytest.mark.parametrize("protected", [True, False])
def test_the_board_never_writes_while_a_boot_py_lets_the_computer_write_too(version, protected):
    storage = Storage(version, by_usb=False, protected=protected)
    code = b"storage.remount('/', False)"
    if not protected:
        code = b"storage.remount('/', False, disable_concurrent_write_protection=True)"
    is_taken = on_board(storage, code)["take_drive"]() is not None
    assert is_taken == (protected or version == (10, 3))
    assert is_taken != storage.computer_writes


def test_pull_writes_a_record_a_game_and_overwrites_nothing(tmp_path, capsys):
    memory = bytearray(b"\xff" * 4096)
    store = Store(memory)
    for name, options, moves in (("paces", {"size": 5}, ["c3", "d4"]), ("wild", {}, ["Ob2"])):
        match = Match.start(store, name, SetUp("second", "hard", options), 0)
        for move in moves:
            match.play(match.game.move_from_text(move))
    store.flush()
    (tmp_path / "nvm").write_bytes(memory)
    out = tmp_path / "games"
    out.mkdir()
    (out / "paces.txt").write_text("mine")
    for _ in range(2):
        assert main(["pull", "--nvm", str(tmp_path / "nvm"), "--out", str(out)]) == 0
    assert sorted(path.name for path in out.iterdir()) == ["paces-2.txt", "paces.txt", "wild.txt"]
    assert (out / "paces.txt").read_text() == "mine"
    record = read_record(out / "paces-2.txt")
    assert (record.game.options, move_texts(record.game)) == ({"size": 5}, ["c3", "d4"])
    assert record.notes == {"players": "computer (hard), person"}
    assert capsys.readouterr().out.count("there already") == 2


def test_pull_from_a_board_with_no_saves(desk, far_end, tmp_path, capsys):
    desk.port("PORT")
    far_end.replies["repr(read_nvm"] = "b'////'"
    assert main(["pull", "--out", str(tmp_path / "games")]) == 0
    assert "no saved game" in capsys.readouterr().out
    far_end.serial.write.assert_called_with(b"\x04")


@pytest.mark.parametrize(
    ("version", "warned"), [("9.2.4", True), ("9.2.5", False), ("10.0.0", False)]
)
def test_a_pico_w_is_warned_of_a_circuitpython_that_leaves_little_heap(
    desk, capsys, version, warned
):
    flash(BOARD, {"code.py": b""}, None, desk.drive(version, "raspberry_pi_pico_w"))
    advice = "update it from https://circuitpython.org/board/raspberry_pi_pico_w/"
    assert (advice in capsys.readouterr().err) == warned


def test_a_touch_build_is_refused_such_a_circuitpython(desk):
    drive = desk.drive("9.2.4", "raspberry_pi_pico_w")
    with pytest.raises(UserError, match="too little memory for a touch screen"):
        flash(load_board("pico_restouch_2_8"), {"code.py": b""}, None, drive)
