"""The parts that a board file can name, each through the firmware that drives it."""

import itertools
import re
from types import SimpleNamespace

import pytest

from quadrille import __version__
from quadrille.views.fonts import MEDIUM, SMALL
from quadrille_sim.build import BUTTONS, CLICKS, revised
from quadrille_sim.device import Device
from quadrille_sim.memory import Memory
from quadrille_sim.scripted_player import ScriptedPlayer
from quadrille_tools.boards import button_names, load_board
from quadrille_tools.check.fixture import Handheld
from support import COLOUR, MONO, TESTS, position, row_of, vector

NAME = "([ABCXY]|press|start|select|up|down|left|right)"
MOVING = f"[ABCXY]<>[ABCXY]|{NAME} next|{NAME}/{NAME} move"
LEGEND = f"(({MOVING})  ?)?{NAME} (ok|done)(  ((hold )?{NAME}|hold:) (back|menu))?"


def case(name):
    return TESTS / "samples" / "boards" / f"{name}.toml"


ENCODER, STICK, MATRIX = map(case, ("encoder", "stick", "matrix"))
ARROWS = ("left", "right", "up", "down")
EACH_ARROW = [(arrow, down) for arrow in ARROWS for down in (True, False)]


def later_mini_tft():
    """The shipped build's data, on the later revision of its wing."""
    board = load_board("feather_mini_tft")
    device = Device(revised(board))
    device.config = board | {"seed": 0}
    return ScriptedPlayer(device.start())


@pytest.mark.parametrize(
    "name",
    [
        "ili9341",
        "macropad-builtin",
        "matrix",
        "no-cs",
        "own-st7789",
        "round",
        "sh1107-128",
        "stick",
    ],
)
def test_each_sample_build_plays(handheld, name):
    user = handheld(case(name))
    display = user.device.board["display"]
    assert user.screenshot().size == (display["width"], display["height"])
    user.new_game("wild")
    user.play("Xa1 Xb1 Xc1")
    assert "wins" in user.text


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("paces", {"size": 4}),
        ("five_marks", {"size": 4, "marks": 4}),
        ("wild", {"three": "loses"}),
        ("hold_that_line", {}),
        ("borromeo", {"size": 9, "ends": "pointed"}),
    ],
)
def test_a_knob_its_push_and_one_button_play_every_game(handheld, name, options):
    user, game = handheld(ENCODER), vector(name, **options)
    user.new_game(name, options=options)
    user.play(game["moves"])
    assert (user.game.to_move, user.game.winner) == (None, game["winner"])
    assert {press.button for press in user.log} <= {"cw", "ccw", "press"}


@pytest.mark.parametrize("keys", [{}, {"flip": True, "divisor": 2}])
def test_every_click_of_a_quick_turn_counts(handheld, keys):
    user = handheld(load_board(ENCODER) | {"encoder": load_board(ENCODER)["encoder"] | keys})
    for name in ("cw", "cw", "cw", "cw", "ccw"):
        user.device.circuit.set_button(name, True)
    assert row_of(user.device.settle()) == 3


def test_flip_turns_a_knob_round():
    device = Device(load_board(ENCODER))
    device.config["encoder"] = device.board["encoder"] | {"flip": True}
    device.start().press("ccw")
    assert row_of(device) == 1


def test_a_stick_has_a_dead_zone_and_makes_one_step_a_push(handheld):
    device = handheld(STICK).device
    volts, steps = {"GP26": 1.65, "GP27": 1.65, "VOLTAGE_MONITOR": 1.4}, []
    device.circuit.volts_at = volts.get
    # Its y is flipped: low is down. Drift; a push; a tremble; back; a push a little off line.
    for x, y in [(2.3, 1.0), (1.65, 0.5), (1.65, 0.9), (1.65, 0.5), (1.65, 1.65), (2.8, 0.1)]:
        volts |= {"GP26": x, "GP27": y}
        device.run_for(40)
        steps.append(row_of(device))
    assert steps == [0, 1, 1, 1, 1, 2]
    assert device.firmware.shell.keys.presses == 2


def arrows_seen(device):
    """Push the stick each way in turn. Returns what the firmware makes of it."""
    seen, buttons = [], device.firmware.handheld.buttons
    for arrow in ARROWS:
        for down in (True, False):
            device.circuit.set_button(arrow, down)
            for _ in range(60):
                device.circuit.milliseconds += 1
                buttons.poll()
        seen += [event[:2] for event in buttons.events]
        buttons.events.clear()
    return seen


def with_stick(board, stick_range, held=None):
    device = Device(load_board(board))
    device.circuit.stick_range = stick_range
    if held:
        device.circuit.set_button(held, True)
    return device.start().settle()


@pytest.mark.parametrize(
    ("board", "stick_range"),
    [
        (case("feather-s2"), (556, 51157)),
        (case("short-throw"), (16384, 49152)),
        (case("short-throw"), (4000, 36000)),  # at rest, 12,768 from the middle
        ("feather_oled_joy", (24000, 56000)),
    ],
)
def test_a_stick_that_misses_the_ends_gives_four_arrows(board, stick_range):
    assert arrows_seen(with_stick(board, stick_range)) == EACH_ARROW


def test_travel_suits_a_stick_that_the_defaults_miss(tmp_path):
    assert arrows_seen(with_stick(case("short-throw"), (24000, 40000))) == []
    mine = tmp_path / "mine.toml"
    mine.write_text(case("short-throw").read_text().replace("[stick]", "[stick]\ntravel = 0.25"))
    assert arrows_seen(with_stick(mine, (24000, 40000))) == EACH_ARROW


@pytest.mark.parametrize("held_ms", [1000, 20000])
@pytest.mark.parametrize("stick_range", [(0, 65535), (16384, 49152), (18000, 47000)])
def test_a_stick_held_at_power_on_finds_its_centre_afterwards(stick_range, held_ms):
    device = with_stick(case("short-throw"), stick_range, held="left")
    device.run_for(held_ms)
    device.circuit.set_button("left", False)
    device.run_for(4500)
    assert arrows_seen(device) == EACH_ARROW


@pytest.mark.parametrize("is_used_at_once", [False, True])
@pytest.mark.parametrize("held_by", [3000, 8000, 12900, 14500])
def test_a_stick_half_held_at_power_on_gives_no_arrow_and_loses_none(held_by, is_used_at_once):
    device = with_stick(case("short-throw"), (32768 - held_by, 32768 - held_by))
    before = device.firmware.shell.keys.presses
    device.circuit.stick_range = (16384, 49152)
    device.run_for(500)
    assert device.firmware.shell.keys.presses == before
    if is_used_at_once:
        arrows_seen(device)
    device.run_for(4500)
    assert arrows_seen(device) == EACH_ARROW


def test_a_stick_far_off_centre_settles_and_a_long_push_does_not_move_its_centre():
    device = with_stick(case("short-throw"), (0, 30000))
    device.run_for(4500)
    assert arrows_seen(device) == EACH_ARROW
    device.run_for(300)
    device.circuit.set_button("right", True)
    device.run_for(10000)
    device.circuit.set_button("right", False)
    device.run_for(100)
    assert arrows_seen(device) == EACH_ARROW


@pytest.mark.parametrize("arrow", ARROWS)
def test_a_long_first_push_does_not_move_a_sticks_centre(arrow):
    device = with_stick(case("short-throw"), (16384, 49152))
    device.run_for(1000)
    device.circuit.set_button(arrow, True)
    device.run_for(4500)
    device.circuit.set_button(arrow, False)
    device.run_for(100)
    assert not device.firmware.shell.keys.held
    assert arrows_seen(device) == EACH_ARROW


def test_a_matrix_read_against_its_diodes_gives_no_keys():
    for agrees in (True, False):
        device = Device(load_board(MATRIX))
        device.config["matrix"] = device.board["matrix"] | {"columns_to_anodes": agrees}
        device.start().press("down")
        assert row_of(device) == agrees


def test_a_monochrome_built_in_display_is_drawn_as_an_oled(handheld):
    oled = load_board(case("sh1107-128")) | {"display": load_board(MONO)["display"]}
    expected = Device(oled).start().settle().image()
    assert handheld(case("macropad-builtin")).device.image() == expected


def test_an_st7789_of_ones_own_is_upright_and_without_cs_is_in_mode_3(handheld):
    upright = handheld(
        load_board(COLOUR) | {"buttons": load_board(case("own-st7789"))["buttons"]}
    ).device.image()
    for name, mode in (("own-st7789", 0), ("no-cs", 3)):
        device = handheld(case(name)).device
        assert (device.image(), device.circuit.spi_mode) == (upright, mode)
    lit = load_board(case("own-st7789"))["display"] | {"backlight": "GP13"}
    assert handheld(load_board(case("own-st7789")) | {"display": lit}).device.image() == upright


def test_a_square_sh1107_has_offset_0(handheld):
    display = load_board(case("sh1107-128"))["display"]
    images = [
        handheld(load_board(case("sh1107-128")) | {"display": display | keys}).device.image()
        for keys in ({}, {"display_offset": 0}, {"display_offset": 0x60})
    ]
    assert images[0] == images[1] != images[2]


def test_a_round_display_shows_the_whole_frame_of_the_wiring_test(handheld):
    device = handheld(load_board(case("round")) | {"test_card": True}).device
    image, side = device.image(), device.firmware.canvas.width
    first, last = (240 - side) // 2, (240 + side) // 2 - 1
    corners = {image.getpixel(corner) for corner in itertools.product((first, last), repeat=2)}
    assert corners == {image.getpixel((120, first))} != {image.getpixel((0, 0))}


def test_the_later_mini_tft_wing_is_told_apart_and_plays(handheld):
    user = later_mini_tft()
    assert user.device.image() == handheld("pico_lcd_1_14").device.image()
    user = later_mini_tft()
    user.new_game("wild")
    user.play("Xa1 Xb1 Xc1")
    assert "wins" in user.text
    assert user.device.circuit.brightness() == 1
    user.device.run_for(181000)
    assert user.device.circuit.seesaw.outputs[7] == 1


WINGS = [lambda: Handheld("feather_oled_joy"), lambda: Handheld("feather_mini_tft")]


@pytest.mark.parametrize("start", [*WINGS, later_mini_tft])
def test_a_tap_on_a_wing_while_the_firmware_is_busy_counts_once(start):
    device = start().device
    for phase in range(40):  # at every point in the round of reads
        device.run_for(60 + phase)
        before = device.firmware.shell.keys.presses
        for down in (True, False):
            device.circuit.milliseconds += 36
            device.circuit.set_button("b", down)
        device.run_for(150)
        assert device.firmware.shell.keys.presses == before + 1, phase


def test_an_attinys_tap_between_two_slow_looks_is_kept():
    device = later_mini_tft().device
    circuit, buttons = device.circuit, device.firmware.handheld.buttons
    circuit.milliseconds += 20
    buttons.poll()  # takes levels that are 20 ms old or more, and asks again
    for down in (True, False):
        circuit.set_button("b", down)
    for ms in (25, 10, 10, 10):
        circuit.milliseconds += ms
        buttons.poll()
    assert [event[:2] for event in buttons.events] == [("b", True), ("b", False)]


def test_a_wings_switch_that_bounces_during_the_redraw_is_one_press(handheld):
    device = handheld("feather_oled_joy").device
    device.circuit.set_button("b", True)
    while not device.firmware.shell.keys.presses:
        device.run_for(1)
    for down in (False, True):
        device.circuit.set_button("b", down)
    device.circuit.milliseconds += 73
    device.run_for(150)
    assert device.firmware.shell.keys.presses == 1


def test_a_wing_is_given_its_time_without_blocking(handheld):
    device = handheld("feather_oled_joy").device
    circuit, log = device.circuit, []
    wing, (write, read) = circuit.seesaw, (circuit.seesaw.write, circuit.seesaw.read)
    wing.write = lambda data: (log.append((data[0], circuit.milliseconds)), write(data))
    wing.read = lambda count: (log.append(("read", circuit.milliseconds)), read(count))[1]
    device.run_for(300)
    waits = {"read": [], 0x09: [], 0x01: []}  # before a read, an ADC request and a GPIO one
    for (_, before), (what, after) in itertools.pairwise(log):
        waits[what].append(after - before)
    # Virtual time passes only between turns of the loop, so a wait that blocked would show as 0.
    assert min(waits["read"]) >= 8
    assert min(waits[0x09]) >= 1


@pytest.mark.parametrize("board", ["macropad", "pygamer"])
def test_a_speaker_is_enabled_only_while_it_plays(handheld, board):
    user = handheld(board, record=position("wild"))
    assert not user.device.circuit.levels["SPEAKER_ENABLE"]
    user.play("Xa1")
    assert user.device.circuit.tones == [784]
    assert not user.device.circuit.levels["SPEAKER_ENABLE"]


def test_the_gauge_follows_the_battery_and_warns_once_each_time_it_runs_low(handheld):
    user = handheld(STICK)
    device, warnings = user.device, []
    user.choose("Settings")
    for volts, percent in [(3.75, 50), (3.345, 5), (3.0, 0), (3.435, 15), (5, 100), (3.3, 0)]:
        device.circuit.battery_volts = volts
        device.run_for(10100)
        warnings.append("Battery low" in user.text)
        user.act("down")
        assert ("Battery", f"{percent}%") in user.rows
    assert warnings == [False, True, False, False, False, True]


def test_settings_show_the_version_and_only_what_the_build_has(handheld):
    user = handheld("wio_terminal")
    user.choose("Settings")
    assert list(dict(user.rows)) == [
        "Theme",
        "Sound",
        "Warnings",
        "Memory",
        "About",
        "Wiring test",
    ]
    user.go_to("About")
    assert (user.screen, __version__ in user.text) == ("settings", True)
    user.device.run_for(100000)
    assert user.device.circuit.brightness() == 1  # dimmed, its light would be off


@pytest.mark.parametrize(
    ("board", "chip_sleeps"),
    [
        (COLOUR, True),
        ("pico_oled_1_3", True),
        ("feather_reverse_tft", False),
        (ENCODER, True),
        (STICK, True),
        (MATRIX, True),
        ("pygamer", False),
        ("feather_oled_joy", False),
    ],
)
def test_sleep_loses_nothing_and_a_button_wakes_it_without_a_move(handheld, board, chip_sleeps):
    memory = Memory()
    user = handheld(board, memory=memory, record=position("wild"))
    user.play("Xb2")
    device, awake = user.device, user.screenshot()
    for button in [name for name in button_names(device.board) if name in ("press", "a", "b")]:
        device.circuit.milliseconds += 180000
        device.run_for(100)
        assert (device.circuit.chip_asleep, device.circuit.panel.on) == (chip_sleeps, False)
        assert getattr(device.circuit.panel, "asleep", True)
        saved = bytes(memory.content), bytes(memory.drive.spare)
        device.press(button, hold=button == "b")
        device.run_for(300)
        assert (device.circuit.chip_asleep, device.image()) == (False, awake), button
    user.play("Oa1")
    assert len(user.game.history) == 2
    memory.content[:], memory.drive.spare[:] = saved
    assert len(handheld(board, memory=memory).game.history) == 1


def test_a_button_held_down_does_not_keep_it_awake(handheld):
    device = handheld(MONO).device
    device.circuit.set_button("b", True)
    device.run_for(181000)
    assert device.circuit.chip_asleep


def test_a_chip_without_alarm_sleeps_its_panel_alone():
    device = Device(load_board(COLOUR) | {"board": ["raspberry_pi_pico2"]}).start()
    device.run_for(181000)
    assert (device.circuit.chip_asleep, device.circuit.panel.asleep) == (False, True)
    device.press("down")
    assert (device.circuit.brightness(), row_of(device)) == (1, 0)


@pytest.mark.parametrize(
    ("chip", "version", "sleeps"),
    [("RP2040", (9, 2, 4, ""), False), ("RP2040", (9, 2, 5, ""), True), ("ESP32", (9, 0, 0), True)],
)
def test_light_sleep_is_left_out_where_it_would_break_pwm(
    handheld, monkeypatch, chip, version, sleeps
):
    handheld = handheld(COLOUR).device.firmware.handheld
    from quadrille.hardware import sleep

    system = SimpleNamespace(platform=chip, implementation=SimpleNamespace(version=version))
    monkeypatch.setattr(sleep, "sys", system)
    assert bool(sleep.begin(handheld, False)) == sleeps


def test_two_buttons_reach_both_ways_and_back(handheld):
    device = handheld("pico_oled_1_3").device
    places = []
    for key in [("b", False), ("b", False), ("b", True), ("a", False), ("a", True)]:
        device.press(*key)
        places.append((ScriptedPlayer(device).screen, row_of(device)))
    assert [name for name, _ in places] == ["games"] * 3 + ["set_up", "games"]
    assert [index for _, index in places[:3]] == [1, 2, 1]


def test_any_buttons_reach_every_action_and_have_a_legend_that_fits_and_is_true(handheld):
    column = handheld(MONO).device.firmware.canvas.layout.words[2]
    from quadrille.app.shell import keys as keys_module
    from quadrille.app.shell.roles import plan_keys

    sets = [list(s) for count in range(1, 13) for s in itertools.combinations(BUTTONS, count)]
    for names in [s for s in sets if len(s) > 1] + [[*s, *CLICKS] for s in sets]:
        keys = keys_module.Keys(SimpleNamespace(names=names))
        plan_keys(keys)
        actions = {*keys.roles.values(), *keys.holds.values()}
        assert actions >= {"ok", "back"}
        assert actions >= {"previous", "next"} or actions >= {"up", "down", "left", "right"}
        for action in ("ok", "back"):
            *held, name = keys.labels[action].lower().split()
            role = keys.roles[name]
            assert (keys.holds[role] if held else role) == action
        for words in (("done", ""), ("ok", "back"), ("ok", "menu")):
            entries = keys.legend(*words)
            line = "  ".join(entries)
            assert re.fullmatch(LEGEND, line), names
            assert max(map(SMALL.width, entries)) <= column, line
            assert SMALL.width(line) <= 125 and MEDIUM.width(line) <= 235, line
