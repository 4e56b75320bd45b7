"""Pins and buses, by the names in a board's data."""

import board
import busio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from microcontroller import Pin

    Table = dict[str, Any]


def pin(name: str) -> "Pin":
    if not hasattr(board, name):
        raise ValueError(f"this board has no pin {name}")
    found: Pin = getattr(board, name)
    return found


def optional_pin(table: "Table", key: str) -> "Pin | None":
    return pin(table[key]) if key in table else None


def open_i2c(table: "Table") -> busio.I2C:
    # Not board.I2C(): the Pico lacks it, and at its 100 kHz a frame takes 0.1 s.
    return busio.I2C(pin(table["scl"]), pin(table["sda"]), frequency=table.get("frequency", 400000))


def open_spi(table: "Table") -> busio.SPI:
    return busio.SPI(pin(table["sck"]), pin(table["mosi"]))
