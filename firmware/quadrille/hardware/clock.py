"""Time in milliseconds. The counter wraps at 2**29, first 65 s after power-on."""

import supervisor

_MASK = (1 << 29) - 1
_HALF = 1 << 28


def now() -> int:
    return supervisor.ticks_ms()


def later(moment: int, delay: int) -> int:
    return (moment + delay) & _MASK


def since(moment: int) -> int:
    """Milliseconds since `moment`: negative if it is still to come. Right for three days."""
    return ((supervisor.ticks_ms() - moment + _HALF) & _MASK) - _HALF
