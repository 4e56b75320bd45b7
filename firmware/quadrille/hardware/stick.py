"""A thumb stick, as four arrow buttons."""

from quadrille.hardware import clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from quadrille.hardware import PinFinder, Section
    from quadrille.hardware.buttons import Events

_MIDDLE = 32768
# The share of the range that a stick covers, from end to end. With this, one that covers half
# still gets past `_PUSHED`, and one that covers it all is not set off by a resting thumb.
_TRAVEL = 0.7
_PUSHED, _RETURNED = 0.6, 0.4  # of a full push; apart, so that the stick cannot chatter
_NEAR = 0.1  # of a full push: two readings this close are taken for the same place
# From the middle. Beyond that, the stick is probably being held. It is less than a push, so that
# letting go of a stick that was half held gives no arrow.
_FURTHEST_CENTRE = 13000
_REST_MS, _STUCK_MS = 200, 4000
_POLL_MS = 8


def _from_middle(x: int, y: int) -> int:
    return max(abs(x - _MIDDLE), abs(y - _MIDDLE))


class Stick:
    """One arrow at a time is down, so a push a little off line makes one step and not two.

    Its centre is where it is at power-on, but a thumb may have been on it then. So until it has
    come back to rest there after a push, any place where it stays for four seconds is the centre,
    unless the stick has been pushed outwards to there.
    """

    def __init__(self, table: "Section") -> None:
        self.names = ["left", "right", "up", "down"]
        self._flip_x, self._flip_y = table.get("flip_x"), table.get("flip_y")
        full_push = _MIDDLE * table.get("travel", _TRAVEL)
        self._pushed, self._returned = int(full_push * _PUSHED), int(full_push * _RETURNED)
        self._near = int(full_push * _NEAR)
        self._centre: tuple[int, int] | None = None
        self._centre_is_proved = self._centre_is_guessed = self._was_pushed = False
        self._still_at, self._still_since = (_MIDDLE, _MIDDLE), clock.now()
        self._down: str | None = None

    def move_to(self, x: int, y: int, events: "Events") -> None:
        """Each axis runs from 0 to 65535."""
        if not self._centre:
            self._centre_is_guessed = _from_middle(x, y) > _FURTHEST_CENTRE
            self._centre = (_MIDDLE, _MIDDLE) if self._centre_is_guessed else (x, y)
        centre_x, centre_y = self._centre
        right = centre_x - x if self._flip_x else x - centre_x
        down = centre_y - y if self._flip_y else y - centre_y
        pushes = (-right, right, -down, down)  # as `names`
        if self._down:
            if pushes[self.names.index(self._down)] <= self._returned:
                events.append((self._down, False, clock.now()))
                self._down = None
        elif max(pushes) > self._pushed:
            self._down, self._was_pushed = self.names[pushes.index(max(pushes))], True
            events.append((self._down, True, clock.now()))
        if not self._centre_is_proved:
            is_outwards = _from_middle(x, y) > _from_middle(centre_x, centre_y)
            if self._down and is_outwards and not self._centre_is_guessed:
                self._still_at, self._still_since = (x, y), clock.now()  # a long push is no rest
            else:
                self._check_centre(x, y, max(pushes) <= self._near)

    def _check_centre(self, x: int, y: int, is_at_centre: bool) -> None:
        still_x, still_y = self._still_at
        if max(abs(x - still_x), abs(y - still_y)) > self._near:
            self._still_at, self._still_since = (x, y), clock.now()
        elif is_at_centre:
            has_rested = clock.since(self._still_since) >= _REST_MS
            self._centre_is_proved = self._was_pushed and has_rested
        elif clock.since(self._still_since) >= _STUCK_MS:
            self._centre, self._was_pushed, self._centre_is_guessed = (x, y), False, False


class AnalogStick(Stick):
    """A stick on the board's own pins."""

    def __init__(self, table: "Section", pin: "PinFinder") -> None:
        from analogio import AnalogIn

        super().__init__(table)
        self._x, self._y = AnalogIn(pin(table, "x")), AnalogIn(pin(table, "y"))
        self._polled = clock.later(clock.now(), -_POLL_MS)

    def poll(self, events: "Events") -> None:
        if not 0 <= clock.since(self._polled) < _POLL_MS:
            self._polled = clock.now()
            self.move_to(self._x.value, self._y.value, events)
