"""Every button of a build, however it is wired, as one queue of events."""

import keypad

from quadrille.hardware.wiring import pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from quadrille.hardware.wing import Wing
    from quadrille.hardware.wiring import Table

_SCAN_SECONDS = 0.01  # longer than a switch bounces, shorter than a player notices


class Buttons:
    def __init__(self, config: "Table", wing: "Wing | None") -> None:
        self.events: list[tuple[str, bool, int]] = []  # (name, pressed, when), oldest first
        self._wing = wing
        self._event = keypad.Event()
        # keypad scans in the background, so a press during a slow refresh is kept.
        self._scanners: list[tuple[keypad.Keys | keypad.ShiftRegisterKeys, dict[int, str]]] = []
        for key, level in (("buttons", False), ("buttons_active_high", True)):
            names = list(config.get(key, ()))
            if names:
                pins = [pin(config[key][name]) for name in names]
                keys = keypad.Keys(pins, value_when_pressed=level, interval=_SCAN_SECONDS)
                self._scanners.append((keys, dict(enumerate(names))))
        if "shift_register" in config:
            table = config["shift_register"]
            by_number = {number: name for name, number in table["buttons"].items()}
            register = keypad.ShiftRegisterKeys(
                clock=pin(table["clock"]),
                data=pin(table["data"]),
                latch=pin(table["latch"]),
                key_count=max(by_number) + 1,
                value_when_pressed=table.get("active_high", False),
                interval=_SCAN_SECONDS,
            )
            self._scanners.append((register, by_number))
        self.names = [name for _, names in self._scanners for name in names.values()]
        if wing:
            self.names += wing.names

    def poll(self) -> None:
        """Bring `events` up to date. A wing sees only presses that are polled in time."""
        event = self._event
        for scanner, names in self._scanners:
            while scanner.events.get_into(event):
                if event.key_number in names:
                    self.events.append((names[event.key_number], event.pressed, event.timestamp))
        if self._wing:
            self._wing.poll(self.events)
