"""Every button of a build, however it is wired, as one queue of events."""

import keypad

TYPE_CHECKING = False
if TYPE_CHECKING:
    from quadrille.hardware.wing import Wing

    # Each with the names of its keys, by number.
    Scanners = list[tuple[keypad.Keys | keypad.ShiftRegisterKeys, dict[int, str]]]


class Buttons:
    def __init__(self, scanners: "Scanners", wing: "Wing | None") -> None:
        self._scanners, self._wing = scanners, wing
        self._event = keypad.Event()
        self.events: list[tuple[str, bool, int]] = []  # (name, pressed, when), oldest first
        self.names = [name for _, names in scanners for name in names.values()]
        if wing:
            self.names += wing.names

    def poll(self) -> None:
        """Bring `events` up to date.

        keypad scans in the background, so it keeps a press made during a slow refresh. A
        wing sees only presses that are polled in time.
        """
        event = self._event
        for scanner, names in self._scanners:
            while scanner.events.get_into(event):
                if event.key_number in names:
                    self.events.append((names[event.key_number], event.pressed, event.timestamp))
        if self._wing:
            self._wing.poll(self.events)
