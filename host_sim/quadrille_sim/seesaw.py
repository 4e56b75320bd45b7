"""The seesaw chip of a FeatherWing, as far as its I2C registers are used here."""

from typing import Any

_STATUS, _GPIO, _TIMER, _ADC = 0x00, 0x01, 0x08, 0x09
_SAMD09 = 0x55
_ANALOG_PINS, _PWM_PINS = (2, 3, 4, 5), (4, 5, 6, 7)


class Seesaw:
    def __init__(self, table: dict[str, Any], pressed: set[str]) -> None:
        self._table, self._pressed = table, pressed
        self._register = (0, 0)
        self.pwm: dict[int, int] = {}  # by pin, 0 to 255

    def write(self, data: bytes) -> None:
        if len(data) >= 2:
            self._register = (data[0], data[1])
            if self._register == (_TIMER, 0x01):
                self.pwm[_PWM_PINS[data[2]]] = data[3]

    def read(self, count: int) -> bytes:
        base, register = self._register
        value = 0
        if (base, register) == (_STATUS, 0x01):
            value = _SAMD09
        elif (base, register) == (_GPIO, 0x04):
            buttons = self._table.get("buttons", {})
            value = 0xFFFFFFFF - sum(
                1 << buttons[name] for name in self._pressed if name in buttons
            )
        elif base == _ADC:
            value = self._stick(_ANALOG_PINS[register - 0x07])
        return value.to_bytes(count)

    def _stick(self, pin: int) -> int:
        stick = self._table["stick"]
        axis, low, high = ("x", "left", "right") if stick["x"] == pin else ("y", "up", "down")
        push = (high in self._pressed) - (low in self._pressed)
        return 512 + 511 * (-push if stick.get(f"flip_{axis}") else push)
