"""Each build that can be emulated has the same wiring there as in the simulator."""

import pytest

from quadrille_sim.device import Device
from quadrille_tools.boards import button_names, load_board
from quadrille_tools.emulator import Session

PICOS = ["pico_lcd_1_3", "pico_lcd_1_14", "pico_display_pack", "pico_ssd1306"]
FEATHERS = ["feather_oled", "feather_oled_joy", "feather_mini_tft"]


@pytest.mark.parametrize("name", PICOS + FEATHERS)
def test_every_button_marks_the_test_card_as_in_the_simulator(uf2, name):
    board = load_board(name) | {"test_card": True}
    device = Device(board).start().settle()
    with Session.start(uf2, board) as session:
        for button in button_names(board):
            before = device.image()
            device.press(button)
            session.press(button)
            assert session.screenshot() == device.image() != before, button
