"""Puts a build's parts together."""

import displayio
import microcontroller

from quadrille.hardware.buttons import Buttons
from quadrille.hardware.panel import Panel
from quadrille.hardware.wiring import open_i2c

TYPE_CHECKING = False
if TYPE_CHECKING:
    from quadrille.hardware.buzzer import Buzzer
    from quadrille.hardware.wiring import Table


class Handheld:
    """Only a failing display raises. Other faults are kept, so that it can show them."""

    def __init__(self, config: "Table") -> None:
        self.memory = microcontroller.nvm
        self.fault: tuple[str, Exception] | None = None  # the part's table, and what went wrong
        self.buzzer: Buzzer | None = None
        external = config["display"]["driver"] != "builtin"
        if external:
            displayio.release_displays()  # a reload leaves their pins claimed
        i2c = wing = None
        part = "i2c"
        try:
            if part in config:
                i2c = open_i2c(config[part])
            part = "seesaw"
            if i2c and part in config:
                from quadrille.hardware.wing import Wing

                wing = Wing(config[part], i2c)
        except Exception as error:
            if i2c is None and external and "dc" not in config["display"]:
                raise  # the display is on that bus
            self.fault = (part, error)
        self.panel = Panel(config, i2c, wing)
        part = "buttons"
        try:
            self.buttons = Buttons(config, wing)
            part = "sound"
            if part in config:
                from quadrille.hardware import buzzer

                self.buzzer = buzzer.Buzzer(config[part]["pin"])
        except Exception as error:
            self.fault = self.fault or (part, error)
