"""The display: its bus, its driver, its light and its sleep."""

import board

from quadrille.hardware.wiring import open_spi, optional_pin, pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from busio import I2C

    from quadrille.hardware.wing import Wing
    from quadrille.hardware.wiring import Table

# Driver: its module, and whether it has one colour only. Its class is its name in capitals.
DRIVERS = {
    "st7789": ("adafruit_st7789", False),
    "st7735r": ("adafruit_st7735r", False),
    "ssd1306": ("adafruit_displayio_ssd1306", True),
    "sh1106": ("adafruit_displayio_sh1106", True),
    "sh1107": ("adafruit_displayio_sh1107", True),
}
_NOT_FOR_DRIVER = ("driver", "dc", "cs", "reset", "backlight", "address")


def _open_bus(config: "Table", i2c: "I2C | None") -> "Any":
    table = config["display"]
    reset = optional_pin(table, "reset")
    if "dc" in table or i2c is None:
        from fourwire import FourWire

        return FourWire(
            open_spi(config["spi"]),
            command=pin(table["dc"]),
            chip_select=optional_pin(table, "cs"),
            reset=reset,
            baudrate=config["spi"].get("baudrate", 24000000),
        )
    from i2cdisplaybus import I2CDisplayBus  # not on every board, so only when needed

    return I2CDisplayBus(i2c, device_address=table.get("address", 0x3C), reset=reset)


class Panel:
    def __init__(self, config: "Table", i2c: "I2C | None", wing: "Wing | None") -> None:
        table = config["display"]
        self._wing = wing
        self._bus = None
        self.mono = False
        if table["driver"] == "builtin":
            self.display: Any = board.DISPLAY  # type: ignore[attr-defined]
            self.display.auto_refresh = False
            return
        module, self.mono = DRIVERS[table["driver"]]
        driver = getattr(__import__(module), table["driver"].upper())
        options = {key: table[key] for key in table if key not in _NOT_FOR_DRIVER}
        if "backlight" in table:
            options["backlight_pin"] = pin(table["backlight"])
        self._bus = _open_bus(config, i2c)
        self.display = driver(self._bus, auto_refresh=False, **options)

    def light(self, percent: int) -> None:
        """Set the brightness. At 0 the picture is switched off too, and kept."""
        try:
            if self._bus:
                self._bus.send((0xAE if self.mono else 0x28) + (percent > 0), b"")
            if not (self._wing and self._wing.light(percent)):
                self.display.brightness = percent / 100
        except (OSError, RuntimeError):
            pass  # no backlight pin, or a passing bus error: no reason to end a game
