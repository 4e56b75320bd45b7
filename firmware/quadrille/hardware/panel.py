"""The display, its light and its sleep."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from quadrille.hardware.wing import Wing


class Panel:
    def __init__(self, display: "Any", bus: "Any", mono: bool, wing: "Wing | None") -> None:
        """A built-in display has no bus of ours."""
        self.display, self._bus, self.mono, self._wing = display, bus, mono, wing

    def light(self, percent: int) -> None:
        """Set the brightness. At 0 the picture is switched off too, and kept."""
        try:
            if self._bus:
                self._bus.send((0xAE if self.mono else 0x28) + (percent > 0), b"")
            if not (self._wing and self._wing.light(percent)):
                self.display.brightness = percent / 100
        except (OSError, RuntimeError):
            pass  # no backlight pin, or a passing bus error: no reason to end a game
